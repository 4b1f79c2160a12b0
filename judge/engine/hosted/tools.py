"""Calls the functions of a generator, validator, checker, visualizer or constraints file."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from judge.engine.hosted.loading import lent_bytes, load_namespace

Lent = bytes | str


class _Tool:
    def __init__(self, path: str) -> None:
        self._namespace = load_namespace(path)
        self._cases: Iterator[tuple[str, bytes]] = iter(())

    def begin_cases(self, request: tuple[str, str, int, int, bool]) -> None:
        from judge.inputs.generating import run_cases
        from judge.model.problem import GeneratorKind

        kind, name, seed, count, function = request
        self._cases = run_cases(
            self._namespace,
            GeneratorKind(kind),
            name=name,
            seed=seed,
            count=count,
            function=function,
        )

    def next_case(self, _: None) -> tuple[str, bytes] | None:
        return next(self._cases, None)

    def constrain(self, request: tuple[Lent, bool]) -> str | None:
        from judge.inputs.validating import validate

        return validate(self._namespace, lent_bytes(request[0]), function=request[1])

    def validate(self, request: tuple[Lent, bool]) -> str | None:
        """The complaint, if there is one."""
        try:
            returned = self._namespace["validate"](_text(request[0]))
        except ValueError as error:
            return str(error) or "validate() raised ValueError"
        # Returning False or a message is a natural slip, and must not pass every input.
        if returned is not None and returned is not True:
            raise TypeError(f"validate() returned {returned!r:.60}; raise ValueError to refuse")
        return None

    def check(self, request: tuple[Lent, Lent, Lent | None]) -> str | None:
        """Why the output is rejected, if it is."""
        try:
            returned = self._namespace["check"](*map(_text, request))
        except AssertionError as error:
            return str(error) or _failed_line(error)
        if type(returned).__name__ not in ("bool", "bool_"):  # NumPy has its own
            raise TypeError(f"check() returned {returned!r:.60}; it must return True or False")
        return None if returned else "the checker returned False"

    def draw(self, request: tuple[Lent, Lent | None, Lent | None]) -> list[str]:
        texts = [_text(part) for part in request]
        drawers = [self._namespace.get(name) for name in ("draw_text", "draw_svg")]
        return [str(drawer(*texts) or "") if drawer else "" for drawer in drawers]


def operations(path: str) -> Mapping[str, Callable[[Any], Any]]:
    tool = _Tool(path)
    return {name: getattr(tool, name) for name in vars(_Tool) if not name.startswith("_")}


def _text(lent: Lent | None) -> str | None:
    return None if lent is None else lent_bytes(lent).decode(errors="replace")


def _failed_line(error: AssertionError) -> str:
    import traceback

    return f"the checker failed at: {traceback.extract_tb(error.__traceback__)[-1].line}"
