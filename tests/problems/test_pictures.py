import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

EXAMPLE = Path(__file__).parents[2] / "cases/recurrent_maze/sample/example.in"
MAZE, REPORT = EXAMPLE.read_text(), EXAMPLE.with_suffix(".ans").read_text()
SHAPES = {"svg", "title", "rect", "text", "path", "circle"}


@pytest.fixture(scope="module")
def draw(load):
    """Both pictures, checked for what every picture promises."""

    def pictures(problem, *arguments):
        visualizer = load(f"cases/{problem}/visualizer.py")
        text, svg = visualizer["draw_text"](*arguments), visualizer["draw_svg"](*arguments)
        assert text.isascii() and text.replace("\n", "").isprintable()
        assert len(text) < 12_000 and len(svg) < 300_000
        elements = list(ElementTree.fromstring(svg).iter())
        assert {element.tag.split("}")[1] for element in elements} <= SHAPES
        return text, [element for element in elements if "stroke-dasharray" in element.attrib]

    return pictures


def test_a_right_path_is_drawn_with_no_fork(draw):
    text, dashed = draw("maze_escape", "3 4 1 4 2 1 6\n", '"ddlllu"', '"ddlllu"')
    assert ". . . S\nE . . v\n^ < < <" in text
    assert not dashed


def test_a_wrong_path_is_marked_where_it_leaves_the_right_one(draw):
    text, (ring,) = draw("maze_escape", "3, 3, 1, 1, 3, 3, 4", '"drrd"', '"ddrr"')
    assert "they part at move 2, in row 2, column 1" in text
    assert "S . .\nX > v\no o E" in text
    assert float(ring.get("cx")) < 24 + 56  # in the first column


@pytest.mark.parametrize(
    ("output", "caption"),
    [
        ('"du"', "output: du\n"),
        ('"dd"', "move 2 leaves the grid"),
        ('"d<"', "move 2 is '<'"),
        ('"drl"', "3 moves, not 2"),
        ('"impossible"', "output: impossible"),
        ('""', "no moves"),
        ("[" * 100_000, "not a string"),
    ],
    ids=lambda value: value[:12],
)
def test_the_caption_says_what_is_wrong_with_a_path(draw, output, caption):
    text, dashed = draw("maze_escape", "2 2 1 1 2 2 2", output, '"dr"')
    assert caption in text and len(dashed) == 1


def test_the_longest_path_is_summed_up_within_80_columns(draw):
    answer = json.dumps("d" * 49 + "rl" * 1201 + "r" * 49)
    text, _ = draw("maze_escape", "50 50 1 1 50 50 2500", json.dumps("du" * 10**6), answer)
    assert "answer: d*49 rl*1201 r*49" in text
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(("output", "answer"), [(REPORT, REPORT), (REPORT, None), (None, REPORT)])
def test_a_walk_shows_walls_dangers_items_and_visits(draw, output, answer):
    text, dashed = draw("recurrent_maze", MAZE, output, answer)
    assert "victory empty-lap" in text and not dashed
    assert [line.split() for line in text.splitlines() if "[0]" in line] == [
        ["(0)", "[0]", "#", "#", "#", "[0]"],
        ["4", "[0]", "[0]", "[0]", "[0]", "#"],
        ["[0]", "[2]", "#", "[*]", "[0]", "[3]"],
    ]


def test_an_input_alone_is_drawn_as_it_is(draw):
    assert "(2)  1   #" in draw("recurrent_maze", MAZE, None, None)[0]
    assert " . S .\nE . . ." in draw("maze_escape", "3 4 2 3 3 1 5", None, None)[0]


def test_a_large_maze_is_cut_down_to_where_the_output_differs(draw):
    header, row = "100 100 20\n", "999 " * 100
    rows = [row + "0 " * 100] * 2000
    answer = "result x\n" * 6 + header + "\n".join(rows)
    rows[1870] = row + "0 " * 99 + "1"
    output = "result x\n" * 6 + header + "\n".join(rows)
    text, dashed = draw("recurrent_maze", header + f"{row}\n" * 2000, output, answer)
    assert "grid 19, columns 88-99, rows 62-77" in text and "6 of the 20 grids" in text
    assert text.count("[999]!") == len(dashed) == 1
    assert max(map(len, text.splitlines())) <= 80


GARBAGE = st.text() | st.sampled_from(["<script>&", "\x1b[2J\x00", "9" * 5000, "\ud800"])


@given(GARBAGE, st.integers(0, len(REPORT)))
def test_garbage_in_an_output_is_survived(draw, garbage, place):
    for output in (garbage, REPORT[:place] + garbage + REPORT[place + 1 :]):
        assert "grid 2" in draw("recurrent_maze", MAZE, output, REPORT)[0]
    for output in (garbage, json.dumps("dl" + garbage)):
        assert "answer: dllrl" in draw("maze_escape", "3 4 2 3 3 1 5", output, '"dllrl"')[0]
