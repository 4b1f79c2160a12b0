import io
import subprocess
from contextlib import redirect_stdout
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

ROOT = Path(__file__).parents[2]
CASES = sorted((ROOT / "cases/recurrent_maze").glob("*/*.ans"))
ENDINGS = {
    "cleared": "victory cleared",
    "trapped": "stopped trapped",
    "dead": "defeat dead",
    "empty_lap": "victory empty-lap",
    "turn_limit": "stopped turn-limit",
}


@pytest.fixture(scope="module")
def in_memory(load):
    return load("solutions/recurrent_maze/in_memory.py")


@pytest.fixture(scope="module")
def play(in_memory):
    """The reference's output, without starting a process."""

    def output(text, watch=None):
        walk = in_memory["Walk"](in_memory["MazeReader"](text.splitlines()))
        with redirect_stdout(io.StringIO()) as printed:
            walk.report(walk.play(in_memory["SplitMix64"](walk.settings.seed).draw, watch))
        return printed.getvalue()

    return output


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    program = tmp_path_factory.mktemp("build") / "walker"
    source = ROOT / "solutions/recurrent_maze/walker.cpp"
    subprocess.run(["g++", "-std=c++17", "-o", program, source], check=True)
    return lambda data: (
        subprocess.run([program], input=data, capture_output=True, check=True).stdout
    )


@st.composite
def mazes(draw):
    width, height, count = (draw(st.integers(1, most)) for most in (5, 5, 3))
    grids = []
    for _ in range(count):
        cell = st.sampled_from(["0", "1", "#", "*", "3", "999"])
        row = st.lists(cell, min_size=width, max_size=width)
        grid = draw(st.lists(row, min_size=height, max_size=height))
        if draw(st.booleans()):  # chance alone would seldom build a trap
            grid = [["#", *row[1:-1], "#"][:width] for row in grid]
            grid[0], grid[-1] = ["#"] * width, ["#"] * width
        grids.append(grid)
    grids[0][height // 2][width // 2] = draw(st.sampled_from("20*"))
    rows = [" ".join(row) for grid in grids for row in grid]
    seed, turns = draw(st.integers(0, 2**64 - 1)), draw(st.integers(0, 300))
    return "\n".join([f"{width} {height} {count}", *rows, f"seed {seed}", f"turns {turns}", ""])


def test_splitmix64_gives_the_published_values(in_memory):
    random = in_memory["SplitMix64"](0)
    values = [random.draw(2**64) for _ in range(3)]
    assert values == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


def test_the_scripted_diagonal_walk(in_memory):
    maze = ["3 3 1", "2 # *", "4 * #", "# # 0", "turns 2"]
    walk = in_memory["Walk"](in_memory["MazeReader"](maze))
    down_and_right = 8
    walk.play(lambda choices: down_and_right)
    assert (walk.position, walk.lives, walk.bag, walk.cells[0]) == (8, 9, 1, 1)


@pytest.mark.parametrize("name", ["in_memory.py", "on_disk.py"])
def test_the_python_walkers_give_every_stored_answer(walk, name):
    for answer in CASES:
        result = walk(name, input=answer.with_suffix(".in").read_bytes())
        assert result.stdout == answer.read_bytes(), answer.stem


@pytest.mark.needs("g++")
def test_the_cpp_walker_gives_every_stored_answer(compiled):
    for answer in CASES:
        assert compiled(answer.with_suffix(".in").read_bytes()) == answer.read_bytes(), answer.stem


def test_the_stored_cases_have_all_five_endings():
    results = {answer.read_text().splitlines()[0] for answer in CASES}
    assert results == {f"result {ending}" for ending in ENDINGS.values()}


@settings(max_examples=40)
@given(mazes())
def test_the_walker_on_disk_agrees(play, walk, text):
    assert walk("on_disk.py", input=text.encode()).stdout.decode() == play(text)


@pytest.mark.needs("g++")
@given(mazes())
def test_the_cpp_walker_agrees(play, compiled, text):
    assert compiled(text.encode()).decode() == play(text)


@pytest.mark.needs("g++")
def test_a_walk_lasts_a_million_turns_unless_told_otherwise(in_memory, compiled):
    """Too slow in Python to be a stored case."""
    room = ["# " * 42, *["# " + "999 " * 40 + "#"] * 40, "# " * 42]
    text = "\n".join(["42 42 1", *room, ""])
    output = compiled(text.encode())
    assert output.startswith(b"result stopped turn-limit\n")
    assert output == compiled(f"{text}turns 1000000\n".encode())
    assert in_memory["Walk"](in_memory["MazeReader"](text.splitlines())).settings.turns == 10**6


@given(mazes())
def test_the_report_accounts_for_everything(load, play, text):
    load("cases/recurrent_maze/validator.py")["validate"](text)
    states = []
    lines = play(text, lambda walk: states.append((walk.lives, walk.bag))).splitlines()
    result = lines[0].removeprefix("result ")
    steps, items, unexplored, dangers, lives = (int(line.split()[1]) for line in lines[1:6])
    header, *rows, _, turns_line = (line.split() for line in text.splitlines())
    width, turns = int(header[0]), int(turns_line[1])
    cells = [
        cell
        for before, after in zip(rows, filter(None, map(str.split, lines[7:])), strict=True)
        for cell in zip(before, after[:width], after[width:], strict=True)
    ]
    piles = [(int(before), int(after), flag) for before, after, flag in cells if before.isdigit()]

    assert all(before == after for before, after, _ in cells if not before.isdigit())
    assert all(flag == "0" for before, _, flag in cells if before == "#")
    assert all((after < before) == (flag == "1" and before > 0) for before, after, flag in piles)
    assert items == sum(before - after for before, after, _ in piles)
    assert unexplored == sum(flag == "0" for *_, flag in cells)
    assert all(0 <= lives <= 10 and 0 <= bag < 4 for lives, bag in states)
    assert 10 - dangers <= lives <= 10 - dangers + items // 4
    assert steps <= turns and items + dangers <= len(states) <= turns + 1
    assert (result == "defeat dead") == (lives == 0)
    assert (result == "victory cleared") == (lives > 0 and not any(after for _, after, _ in piles))
    assert result != "stopped turn-limit" or len(states) == turns + 1


@pytest.mark.parametrize("builder", ENDINGS)
def test_each_builder_always_reaches_its_ending(load, play, builder):
    build = load("generators/recurrent_maze/endings.py")[builder]
    validate = load("cases/recurrent_maze/validator.py")["validate"]
    for seed in range(200):
        text = build(Random(seed))
        validate(text)
        assert play(text).startswith(f"result {ENDINGS[builder]}\n"), text


def test_the_generators_reach_all_five_endings_with_valid_mazes(load, play):
    endings = load("generators/recurrent_maze/endings.py")["generate"]
    mixed = load("generators/recurrent_maze/mixed.py")["generate"]
    validate = load("cases/recurrent_maze/validator.py")["validate"]
    for texts in (
        [endings(Random(seed)) for seed in range(40)],
        [mixed(Random(size), size) for size in (*range(1, 101), 10_000)],
    ):
        for text in texts:
            validate(text)
        results = {play(text).splitlines()[0].removeprefix("result ") for text in texts}
        assert results == set(ENDINGS.values())


def test_the_wrong_variant_is_stopped_by_a_door_at_a_corner(walk):
    case = ROOT / "cases/recurrent_maze/edge/door_at_a_corner.in"
    assert b"trapped" not in case.with_suffix(".ans").read_bytes()
    assert b"stopped trapped" in walk("four_directions.py", input=case.read_bytes()).stdout
