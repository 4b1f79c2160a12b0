"""Source code in any role, and the language that it is written in."""

from typing import NamedTuple

from judge.model.shape import Shape


class Language(NamedTuple):
    """One row of the language table. Commands are templates; see `judge.languages.table`."""

    name: str
    extensions: tuple[str, ...]
    run: tuple[str, ...]
    compile: tuple[str, ...] = ()
    # Whose rules for imports, builds and function drivers it follows: "python" (PyPy too), "c",
    # "cpp", "java", "javascript", "rust" or "scripts". With none, the templates are all there is.
    family: str = ""
    readable: tuple[str, ...] = ()  # folders that its toolchain needs beyond the system's own
    environment: tuple[tuple[str, str], ...] = ()
    template: str = ""  # the user's file that `judge add` starts from
    interpreter: str = ""  # for reports: the Python that was chosen for a program


class Program(NamedTuple):
    """A program with all that it needs. It holds content, not paths, so it runs anywhere."""

    name: str  # as the user knows it: "bfs.py", "accepted/dp.cpp"
    language: Language
    entry: str  # the key of the main file in `files`
    files: tuple[tuple[str, bytes], ...]  # relative path and content, helpers included
    folder: str = ""  # where the relative paths start on the user's disk; for messages only
    function: str | None = None  # a solution's function to call; None to run it as a program
    units: tuple[str, ...] = ()  # keys in `files` that are compiled along with the entry
    shape: Shape = Shape()  # what `function` takes and returns
    start: str = ""  # the key of a grader in `files`, if a run starts there and not at `entry`
    # The key of the jury's file that it is linked with, and where that is on the user's disk.
    grader: tuple[str, str] | None = None
    working_files: tuple[tuple[str, bytes], ...] = ()  # every run finds these in its folder
    runs_once: bool = False  # so a launcher in another Python would not repay its start

    @property
    def source(self) -> bytes:
        return dict(self.files)[self.entry]

    @property
    def path(self) -> str:
        """The main file, for messages."""
        return f"{self.folder}/{self.entry}" if self.folder else self.entry
