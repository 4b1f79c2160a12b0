"""No slip with one file lets a wrong solution pass while the run says that all was checked."""

import shutil
from contextlib import suppress

import pytest

import judge
from judge.model.errors import JudgeError

RIGHT = "a, b = map(int, input().split())\nprint(a + b)\n"
WRONG = "a, b = map(int, input().split())\nprint(a + b if a < 5 else a + b + 1)\n"
RIGHT_FUNCTION = "def total(a, b):\n    return a + b\n"
WRONG_FUNCTION = "def total(a, b):\n    return a + b if a < 5 else a + b + 1\n"
# With these checkers the wrong solution prints the right number, and only the checker objects.
PADDED = "a, b = map(int, input().split())\nprint(a + b if a < 5 else f' {a + b}')\n"
NO_PADDING = (
    "def check(text, output, answer):\n"
    "    a, b = map(int, text.split())\n"
    "    return output == f'{a + b}\\n'\n"
)
FLOAT_FUNCTION = "def total(a, b):\n    return a + b if a < 5 else float(a + b)\n"
NO_FLOATS = (
    "def check(text, output, answer):\n"
    "    a, b = map(int, text.split())\n"
    "    return output.strip() == str(a + b)\n"
)
KATTIS_NO_PADDING = (
    "import sys\n"
    "answer = open(sys.argv[2]).read()\n"
    "sys.exit(42 if sys.stdin.read() == answer else 43)\n"
)
FUNCTION = 'function = "total"\n'


def cases(folder, answer):
    data = {"1": ("1 2\n", "3\n"), "2": ("17 20\n", "37\n")}
    files = {f"{folder}{name}.in": text for name, (text, _) in data.items()}
    return files | {f"{folder}{name}.{answer}": text for name, (_, text) in data.items()}


def workspace(right, wrong, **special):
    files = {
        "solutions/p/right.py": right,
        "solutions/p/wrong.py": wrong,
        **cases("cases/p/", "ans"),
    }
    names = {"settings": "problem.toml", "checker": "checker.py"}
    return files | {f"cases/p/{names[role]}": text for role, text in special.items()}, ["p"]


def loose(right, wrong, **special):
    files = {"right.py": right, "wrong.py": wrong, **cases("", "out")}
    names = {"settings": "problem.toml", "checker": "checker.py"}
    return files | {names[role]: text for role, text in special.items()}, ["right.py", "wrong.py"]


def package(wrong, checker=None):
    files = {
        "p/problem.yaml": "name: Sum\nlimits: {time_limit: 2}\n",
        "p/submissions/accepted/right.py": RIGHT,
        "p/submissions/accepted/wrong.py": wrong,
        **cases("p/data/secret/", "ans"),
    }
    if checker:
        files["p/problem.yaml"] += "validation: custom\n"
        files["p/output_validators/exact/exact.py"] = checker
    return files, ["p"]


PROBLEMS = {
    "workspace": workspace(RIGHT, WRONG),
    "workspace, function": workspace(RIGHT_FUNCTION, WRONG_FUNCTION, settings=FUNCTION),
    "workspace, checker": workspace(RIGHT, PADDED, checker=NO_PADDING),
    "workspace, function and checker": workspace(
        RIGHT_FUNCTION, FLOAT_FUNCTION, settings=FUNCTION, checker=NO_FLOATS
    ),
    "loose": loose(RIGHT, WRONG),
    "loose, function": loose(RIGHT_FUNCTION, WRONG_FUNCTION, settings=FUNCTION),
    "loose, checker": loose(RIGHT, PADDED, checker=NO_PADDING),
    "loose, function and checker": loose(
        RIGHT_FUNCTION, FLOAT_FUNCTION, settings=FUNCTION, checker=NO_FLOATS
    ),
    "package": package(WRONG),
    "package, checker": package(PADDED, KATTIS_NO_PADDING),
}


def transposed(word):
    """The word with its second and third letters swapped; if it is short, with one doubled."""
    return word[0] + word[2] + word[1] + word[3:] if len(word) > 2 else word + word[-1]


def slips(name, text):
    """Each slip with one file, as its new name and content."""
    folder, _, file = name.rpartition("/")
    stem, _, extension = file.rpartition(".")
    start = f"{folder}/" if folder else ""
    yield f"{start}{transposed(stem)}.{extension}", text
    yield f"{start}{stem}.{transposed(extension)}", text
    yield f"{name}.txt", text
    yield name, ""
    yield name, text[: len(text) // 2]
    for function in ("total", "check"):
        if f"def {function}" in text or f'"{function}"' in text:
            yield name, text.replace(function, transposed(function))


def passes_as_checked(report):
    verdicts = {result.verdict for each in report.solutions for result in each.results}
    return report.status == 0 and verdicts == {"AC"}


@pytest.mark.parametrize("layout", PROBLEMS)
def test_no_slip_hides_the_wrong_solution(write, tmp_path, layout):
    files, targets = PROBLEMS[layout]

    def run(files):
        shutil.rmtree(tmp_path)
        return judge.run(*targets, cwd=write(files))

    assert run(files).status == 1
    hidden_by = []
    for name, text in files.items():
        if name.endswith("wrong.py"):
            continue
        others = {other: content for other, content in files.items() if other != name}
        for new_name, new_text in slips(name, text):
            with suppress(JudgeError):  # a refusal is a good outcome, and a crash is not
                if passes_as_checked(run(others | {new_name: new_text})):
                    hidden_by.append((name, new_name, new_text))
    assert hidden_by == []
