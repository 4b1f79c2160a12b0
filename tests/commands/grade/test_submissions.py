"""Whose each file is, and which of someone's files is their program."""

import io
import os
import struct
import unicodedata
import zipfile

import pytest

from tests.benchmarks.grade_class import zipped

RIGHT = "print(sum(map(int, input().split())))\n"
HALF = "input()\nprint(3)\n"
C_MAIN = (
    '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }'
)
C_ADD = "int add(int a, int b) { return a + b; }\n"


def in_class(files):
    return {f"class/{name}": content for name, content in files.items()}


@pytest.fixture(params=["folder", "zip", "wrapped zip"])
def handed_in(request, rows):
    """Grades the same files as a folder and as a zip."""

    def grade(files):
        if request.param == "folder":
            return rows(in_class(files))
        wrapped = in_class(files) | {"__MACOSX/class/._a.py": "\0"}
        return rows({"c.zip": zipped(files if request.param == "zip" else wrapped)}, "c.zip")

    return grade


def test_each_file_folder_and_zip_gets_a_row(handed_in):
    files = {
        "ada.py": RIGHT,
        "_bo.py.txt": HALF,
        "cy/hw/main.py": RIGHT,
        "cy/__MACOSX/hw/._main.py": "\0",
        "di.zip": zipped({"x.py": HALF}),
        "ed.pdf": "%PDF",
        "flo/.git/hooks/check.py": RIGHT,
        "gus.zip": "not a zip",
        "hal/a.py": RIGHT,
        "hal/pictures.zip": "not a zip",
        ".DS_Store": "\0",
    }
    assert handed_in(files) == {
        "ada": "AC 2",
        "_bo": "WA 1",
        "cy": "AC 2",
        "di": "WA 1",
        "ed": "no source found 0",
        "flo": "no source found 0",
        "gus": "unreadable 0",
        "hal": "AC 2",
    }


def test_moodle_names(handed_in):
    files = {
        "Ada Park_11_assignsubmission_file_/a.py": RIGHT,
        "Ada Park_11_assignsubmission_onlinetext_/onlinetext.html": "<p>",
        "Ada Park_12_assignsubmission_file/a.py": HALF,
        "Bo Li_13_assignsubmission_file_main.py": "import adding",
        "Bo Li_13_assignsubmission_file_adding.py": RIGHT,
    }
    assert handed_in(files) == {"Ada Park (11)": "AC 2", "Ada Park (12)": "WA 1", "Bo Li": "AC 2"}


def test_canvas_names_and_resubmissions(handed_in):
    files = {
        "parkada_11_900_main-1.py": "import adding",
        "parkada_11_901_adding-2.py": RIGHT,
        "libo_12_99_a.py": RIGHT,
        "libo_LATE_12_905_a-1.py": HALF,
        "kimcy_13_text.html": "<p>",
        "anon_x7Yz2_907_hw.zip": zipped({"a.py": RIGHT}),
    }
    expected = {"parkada": "AC 2", "libo": "WA 1", "kimcy": "no source found 0"}
    assert handed_in(files) == expected | {"anon_x7Yz2": "AC 2"}


def test_numbered_names_are_not_taken_for_one_person(rows):
    files = {"hw_1_2041_ada.py": RIGHT, "hw_1_2042_bo.py": HALF}
    assert rows(in_class(files)) == {"hw_1_2041_ada": "AC 2", "hw_1_2042_bo": "WA 1"}


def test_namesakes_keep_their_own_rows(rows):
    files = {"ada.py": RIGHT, "ada/a.py": HALF, "ada.zip": zipped({})}
    assert rows(in_class(files)) == {
        "ada.py": "AC 2",
        "ada": "WA 1",
        "ada.zip": "no source found 0",
    }


def test_a_class_of_one(rows):
    assert rows({"c.zip": zipped({"ada/main.py": RIGHT})}, "c.zip") == {"ada": "AC 2"}
    assert rows({"class/ada/hw.py": RIGHT}) == {"ada": "AC 2"}
    beside = ("README.md", "LICENSE", "notes.txt", "report.pdf")
    assert rows({f"class/ada/{name}": "" for name in beside}) == {"ada": "AC 2"}


def test_names_from_windows_and_macos(rows):
    data = zipped({"AAAAAA.py": RIGHT, "MBller.py": RIGHT, "CCCCCC.py": RIGHT})
    data = data.replace(b"AAAAAA", "김똠수".encode("cp949")).replace(b"CCCCCC", "이준".encode())
    data = data.replace(b"MBller", "Müller".encode("cp437"))
    assert set(rows({"c.zip": data}, "c.zip")) == {"김똠수", "Müller", "이준"}
    on_disk = [unicodedata.normalize("NFD", "박서연"), os.fsdecode("최유리".encode("cp949"))]
    assert set(rows({f"class/{name}.py": RIGHT for name in on_disk})) == {"박서연", "최유리"}


def test_a_repository_s_starter_files_are_passed_over(graded):
    starter = {"main.py": "print('TODO')", "test_main.py": RIGHT, "tests/run.py": RIGHT}
    starter |= {"run": "#!/bin/sh\necho 3", ".venv/lib/a.py": RIGHT, "README.md": "hw"}
    files = {f"hw-{who}/{name}": text for who in ("ada", "bo") for name, text in starter.items()}
    grades = graded(
        {f"hw-submissions/{n}": t for n, t in (files | {"hw-ada/add.py": RIGHT}).items()},
        "hw-submissions",
    )
    assert (grades["hw-ada"].passed, grades["hw-bo"].passed) == (2, 0)
    assert grades["hw-ada"].notes == ("judged add.py, and not main.py",)


def test_among_equally_likely_programs_the_best_counts_unless_one_is_named(graded):
    files = in_class({"ada/p1.py": HALF, "ada/p2.py": RIGHT})
    best = graded(files)["ada"]
    assert (best.passed, best.notes) == (2, ("p2.py did best of p1.py, p2.py",))
    assert graded(files, entry="p1.*")["ada"].passed == 1
    assert graded(in_class({"ada/main.py": HALF}))["ada"].passed == 1


@pytest.mark.needs("gcc")
def test_programs_of_several_files(rows):
    files = {
        "ada/src/main.c": '#include "add.h"\n' + C_MAIN,
        "ada/lib/add.c": C_ADD,
        "ada/include/add.h": "int add(int, int);",
        "ada/tests/test_add.c": "int main() {}",
        "bo/hw.c": '#include "add.c"\n' + C_MAIN,
        "bo/add.c": C_ADD,
        "cy/hw.py": "from lib import add\nprint(add.total(input()) + int(open('zero.txt').read()))",
        "cy/lib/add.py": "def total(line): return sum(map(int, line.split()))",
        "cy/zero.txt": "0",
    }
    assert set(rows(in_class(files)).values()) == {"AC 2"}


def test_the_archive_limits_hold_for_inner_zips(graded, tmp_path):
    bomb = bytearray(zipped({"a.py": RIGHT}))
    struct.pack_into("<I", bomb, bomb.index(b"PK\1\2") + 24, 3 << 30)
    deep = zipped({"a.py": RIGHT})
    for _ in range(3):
        deep = zipped({"in.zip": deep})
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.py", RIGHT)
    files = {"bomb.zip": bytes(bomb), "deep.zip": deep, "bz.zip": packed.getvalue()}
    files |= {"out.zip": zipped({"../a.py": RIGHT}), "long.zip": zipped({"a" * 300 + ".py": RIGHT})}
    grades = graded({"c.zip": zipped(files | {"ada.py": RIGHT, "bo/../ada.py": HALF})}, "c.zip")
    assert grades.pop("ada").passed == 2
    assert {each.verdict for each in grades.values()} == {"unreadable"}
    causes = {"bomb": "2 GiB", "deep": "other zips", "out": "outside", "bo": "outside"}
    causes |= {"long": "too long", "bz": "unusual"}
    assert all(cause in grades[name].notes[0] for name, cause in causes.items())


@pytest.mark.needs("gcc", "javac")
def test_untidy_projects(rows):
    java = (
        "public class Test { public static void main(String[] words) {"
        "var in = new java.util.Scanner(System.in);"
        "System.out.println(Calc.add(in.nextInt(), in.nextInt())); } }"
    )
    files = {
        "ada/src/Test.java": java,
        "ada/src/Sums.java": "class Calc { static int add(int a, int b) { return a + b; } }",
        "ada/src/module-info.java": "module hw {}",
        "bo/test/hw.c": "int add(int, int);\n" + C_MAIN,
        "bo/test/add.c": C_ADD,
        "cy/hw.c": C_ADD + C_MAIN,
        "cy/notes.c": "to do",
        "di/test.py": "import calc\nprint(calc.total(input()))",
        "di/calc.py": "def total(line): return sum(map(int, line.split()))",
        "ed/main.py": HALF,
        "ed/main (1).py": RIGHT,
    }
    assert rows(in_class(files)) == dict.fromkeys(("ada", "bo", "cy", "di", "ed"), "AC 2")


@pytest.mark.parametrize(
    "names",
    [
        ("2023_10417_kim", "2023_10418_lee", "2022_10001_park"),
        ("kim_2023_10417_hw", "kim_2023_10418_hw", "lee_2023_10419_hw"),
        ("kim_20231234_1_hw", "kim_20231234_2_hw", "lee_20231235_1_hw"),
        tuple(f"hw1_20240301_2023000{n}_main" for n in range(5)),
    ],
)
def test_students_own_numbers_do_not_merge_their_rows(rows, names):
    assert set(rows({f"class/{name}.py": RIGHT for name in names})) == set(names)


def test_canvas_names_with_marks_and_numbered_exercises(rows):
    files = {
        "สมศักดิ์_11_900_main.py": "import adding",
        "สมศักดิ์_11_901_adding.py": RIGHT,
        "li--bo_late_12_902_hw-1.py": RIGHT,
        "li--bo_late_12_903_hw-2.py": HALF,
    }
    assert rows(in_class(files), entry="hw-1.py") == {"สมศักดิ์": "AC 2", "li--bo": "AC 2"}
    assert rows({}, entry="HW-2.*")["li--bo"] == "WA 1"


@pytest.mark.parametrize(
    "files",
    [
        {"class/ada.py": RIGHT, "class/bo.py": HALF},
        {"hw1/ada/a.py": RIGHT, "hw1/bo.zip": zipped({"a.py": HALF})},
        {"submissions.zip": zipped({"ada.py": RIGHT, "bo.py": HALF})},
        {"hw1.zip": zipped({"hw1/ada/main.py": RIGHT, "hw1/bo/main.py": HALF})},
    ],
)
def test_a_class_one_level_down_is_not_one_submitter(rows, files):
    assert rows(in_class(files)) == {"ada": "AC 2", "bo": "WA 1"}


def test_a_lone_zip_may_be_one_submitter_s(rows):
    assert rows({"class/ada.zip": zipped({"hw.py": RIGHT})}) == {"ada": "AC 2"}
    assert rows({"class/ada.zip": "not a zip"}) == {"ada": "unreadable 0"}


def test_a_row_without_a_program_has_its_name_and_cause(graded):
    grades = graded(in_class({"J. Park": "", "ada.tar.gz": "", "bo/hw.rb": "", "bo/a.pdf": ""}))
    assert {name: each.notes[0] for name, each in grades.items()} == {
        "J. Park": "it holds only J. Park",
        "ada": "it holds only ada.tar.gz",
        "bo": "the judge lacks the language of hw.rb",
    }


def test_a_virtual_environment_s_tools_are_not_programs(graded):
    files = {"hw.py": HALF, "env/pyvenv.cfg": "", "env/Scripts/tool.py": RIGHT}
    grade = graded({"class/ada.zip": zipped(files)})["ada"]
    assert (grade.passed, grade.notes) == (1, ())
