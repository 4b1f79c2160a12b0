"""The command line of in_memory.py."""

from __future__ import annotations

import argparse
import io
import runpy
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from _maze_file import MazeReader, to_text
from _splitmix import MASK, SplitMix64

if TYPE_CHECKING:
    from in_memory import Walk

# Run by hand, the walker is not confined, so the problem's own validator can explain a bad file.
VALIDATOR = Path(__file__).resolve().parent / "../../cases/recurrent_maze/validator.py"


def walk_by_hand(walker: type[Walk]) -> None:
    parser = _parser()
    options = parser.parse_args()
    try:
        walk = walker(MazeReader(io.StringIO(_valid_text(options.file), newline=None)))
        if options.start:
            walk.start_at(*options.start)
        seed = walk.settings.seed if options.seed is None else options.seed
        if not 0 <= seed <= MASK:
            raise ValueError(f"--seed must be 0 to {MASK}, not {seed}")
    except ValueError as error:
        parser.exit(2, f"{options.file}: {error}\n")
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `| head` ends the walk quietly
    walk.report(walk.play(SplitMix64(seed).draw, _trace if options.trace else None))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="Walk a recurrent maze, and print the summary and the final grids.",
        epilog="example: %(prog)s input.data --seed 3524809 --start 0 0 --trace",
    )
    add = parser.add_argument
    add("file", nargs="?", default="input.data", help="input.data unless given; - for stdin")
    add("--seed", type=int, metavar="N", help="replaces the file's seed")
    add("--start", type=int, nargs=2, metavar=("COLUMN", "ROW"), help="replaces the file's start")
    add("--trace", action="store_true", help="describe every act on stderr")
    return parser


def _valid_text(name: str) -> str:
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise ValueError(f"{error.strerror}; name a maze file, or - for stdin") from None
    except UnicodeDecodeError:
        raise ValueError("this is not UTF-8 text; save it as UTF-8") from None
    if VALIDATOR.is_file():
        runpy.run_path(str(VALIDATOR))["validate"](text)
    return text


def _trace(walk: Walk) -> None:
    grid, within = divmod(walk.position, walk.area)
    row, column = divmod(within, walk.maze.width)
    cell = walk.cells[walk.position]
    print(
        f"turn {walk.turns}: grid {grid + 1}, column {column}, row {row}, "
        f"cell now {to_text(cell)}, lives {walk.lives}, bag {walk.bag}",
        file=sys.stderr,
    )
