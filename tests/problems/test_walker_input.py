"""What a maze file may hold, as the validator and the walker run by hand both see it."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
INVALID = ROOT / "tests/fixtures/walker_invalid"
EXAMPLE = ROOT / "cases/recurrent_maze/sample/example.in"
ANSWER = EXAMPLE.with_suffix(".ans").read_bytes()
CAUSES = {
    "huge_header": "line 1: a maze has at most 10,000,000 cells",
    "no_count": "line 1: the header needs three numbers",
    "only_walls": "line 3: the first grid is walls only",
    "short_row": "line 3: a short row",
    "start_on_wall": "line 4: the start, column 0 row 0, is on a wall",
    "too_few_grids": "line 3: too few rows",
    "two_mazes": "line 5: more rows than the 2",
    "unknown_cell": "line 2: unknown cell 'x'",
}
GRID = "2 1 1\n1 #\n"


@pytest.fixture(scope="module")
def validate(load):
    return load("cases/recurrent_maze/validator.py")["validate"]


@pytest.mark.parametrize("path", sorted(INVALID.iterdir()), ids=lambda path: path.stem)
def test_an_invalid_file_is_refused_with_its_line_and_cause(validate, walk, path):
    with pytest.raises(ValueError, match=CAUSES[path.stem]) as refusal:
        validate(path.read_text())
    result = walk("in_memory.py", path)
    assert (result.returncode, result.stdout) == (2, b"")
    assert result.stderr.decode() == f"{path}: {refusal.value}\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1: .* an empty file"),
        ("\n\n0 1 1\n", "line 3: the header's width must be a number from 1 to 1,000"),
        ("1 1001 1\n", "line 1: the header's height"),
        ("1 1 0\n", "line 1: .* count of grids"),
        ("1 1 " + "9" * 5000, r"line 1: .* not '9{30}\.\.\.'"),
        ("1000 1000 10\n", "line 1: too few rows"),
        ("2 1 1\r\n\r\n1 2 3\r\n", "line 3: a long row"),
        ("2 1 1\n1 1000\n", "line 2: unknown cell '1000'"),
        ("2 1 1\n1 -1\n", "line 2: unknown cell '-1'"),
        ("2 1 1\n1 ٣\n", "line 2: unknown cell"),
        ("2 1 1\n1\u00a02\n", r"line 2: unknown cell '1\\xa02'"),
        ("2 2 1\n1 2\nseed 4\n", "line 3: too few rows"),
        (GRID + "seed 1\n\nseed 1\n", "line 5: 'seed' is also on line 3"),
        (GRID + f"seed {2**64}\n", "line 3: the seed must be"),
        (GRID + "turns 1000000001\n", "line 3: turns must be"),
        (GRID + "start 0\n", "line 3: expected 'start COLUMN ROW'"),
        (GRID + "start 2 0\n", "line 3: the start is outside .* column"),
        (GRID + "start 0 1\n", "line 3: the start is outside .* row"),
        (GRID + "start 1 0\n", "line 3: .* on a wall"),
        (GRID + "Seed 4\n", "line 3: unknown line 'Seed 4'.* lower case"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_other_mistakes_are_refused(validate, text, cause):
    with pytest.raises(ValueError, match=cause):
        validate(text)


def test_every_stored_case_and_every_bound_is_valid(validate):
    texts = [path.read_bytes().decode() for path in EXAMPLE.parents[1].glob("*/*.in")]
    texts.append(GRID + f"turns {10**9}\nseed {2**64 - 1}\nstart 0 0")
    texts.append("1000 1000 2\n" + ("999 # * 0 " * 250 + "\n") * 2000)
    assert [validate(text) for text in texts] == [None] * len(texts)


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\n \n" + data.replace(b" ", b"\t ").rstrip(),
    ],
    ids=["windows", "carriage returns", "loose spacing"],
)
def test_the_way_a_file_is_saved_changes_nothing(walk, write, resave):
    data = resave(EXAMPLE.read_bytes())
    assert walk("in_memory.py", write({"input.data": data}) / "input.data").stdout == ANSWER
    assert walk("in_memory.py", "-", input=data).stdout == ANSWER
    assert walk("in_memory.py", input=data).stdout == ANSWER
    assert walk("on_disk.py", input=data).stdout == ANSWER


def test_flags_replace_the_files_seed_and_start(walk, write):
    text = EXAMPLE.read_text().replace("3524809", "1").replace("start 0 0", "start 1 2")
    folder = write({"input.data": text})
    result = walk("in_memory.py", "--seed", "3524809", "--start", "0", "0", cwd=folder)
    assert (result.returncode, result.stdout, result.stderr) == (0, ANSWER, b"")
    assert walk("in_memory.py", EXAMPLE, "--seed", "1", "--start", "1", "2").stdout == (
        walk("in_memory.py", input=text.encode()).stdout
    )


def test_the_trace_has_a_line_for_each_act_and_leaves_the_output_alone(walk):
    result = walk("in_memory.py", EXAMPLE, "--trace")
    trace = result.stderr.decode().splitlines()
    assert result.stdout == ANSWER
    assert trace[0] == "turn 0: grid 1, column 0, row 0, cell now 1, lives 10, bag 1"
    assert sum("cell now *" in line for line in trace) == 3
    assert trace[-1].startswith(f"turn {len(trace) - 1}: grid 2")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.data"], "missing.data: No such file"),
        (["."], "Is a directory"),
        (["wide.data"], "save it as UTF-8"),
        (["--seed", "-1"], "--seed must be 0 to"),
        (["--start", "1", "0"], "on a wall"),
        (["--start", "0", "1"], "outside the grid"),
        (["--start", "-1", "0"], "outside the grid"),
    ],
)
def test_a_mistake_by_hand_gets_one_line(walk, write, arguments, cause):
    folder = write({"input.data": GRID, "wide.data": GRID.encode("utf-16")})
    result = walk("in_memory.py", *arguments, cwd=folder)
    (line,) = result.stderr.decode().splitlines()
    assert result.returncode == 2 and cause in line


@pytest.mark.parametrize("path", sorted(INVALID.iterdir()), ids=lambda path: path.stem)
def test_an_invalid_file_on_standard_input_is_not_walked(walk, path):
    result = walk("in_memory.py", input=path.read_bytes())
    assert (result.returncode, result.stdout) == (1, b"")
    assert result.stderr.startswith(b"the input is not a valid maze")


def test_a_judged_run_does_not_import_the_command_line(walk):
    options = ("-S", "-X", "importtime")
    imports = walk("in_memory.py", input=EXAMPLE.read_bytes(), options=options).stderr
    assert b"_splitmix" in imports and b"argparse" not in imports
