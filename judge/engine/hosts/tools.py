"""Calls the function of a checker, validator or visualizer, or validates with constraints.py."""

from judge.engine.hosts.loading import Passed, load_namespace, read_passed


class ToolHost:
    def __init__(self, path: str) -> None:
        self._namespace = load_namespace(path)

    def check_constraints(self, data: Passed, is_function: bool) -> str | None:
        """Returns why the input breaks the constraints, or None if it does not."""
        from judge.inputs.constraints.validate import validate

        return validate(self._namespace, read_passed(data), function=is_function)

    def validate(self, data: Passed, is_function: bool) -> str | None:
        """Returns why `validate(text)` refuses the input, or None if it does not."""
        try:
            returned = self._namespace["validate"](_text(data))
        except ValueError as error:
            return str(error) or "validate() raised ValueError"
        # Returning False or a message is a natural slip, and must not pass every input.
        if returned is not None and returned is not True:
            raise TypeError(f"validate() returned {returned!r:.60}; raise ValueError to refuse")
        return None

    def check(self, data: Passed, output: Passed | None, answer: Passed | None) -> str | None:
        """Returns why `check(text, output, answer)` rejects the output, or None if it accepts."""
        try:
            returned = self._namespace["check"](_text(data), _text(output), _text(answer))
        except AssertionError as error:
            return str(error) or _failed_line(error)
        if type(returned).__name__ not in ("bool", "bool_"):  # NumPy has its own
            raise TypeError(f"check() returned {returned!r:.60}; it must return True or False")
        return None if returned else "the checker returned False"

    def draw(self, data: Passed, output: Passed | None, answer: Passed | None) -> list[str]:
        """Returns the visualizer's text and SVG pictures; "" for one that it does not draw."""
        texts = _text(data), _text(output), _text(answer)
        pictures = []
        for name in ("draw_text", "draw_svg"):
            draw = self._namespace.get(name)
            pictures.append(str(draw(*texts) or "") if draw else "")
        return pictures


def _text(passed: Passed | None) -> str | None:
    return None if passed is None else read_passed(passed).decode(errors="replace")


def _failed_line(error: AssertionError) -> str:
    import traceback

    return f"the checker failed at: {traceback.extract_tb(error.__traceback__)[-1].line}"
