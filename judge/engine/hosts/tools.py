"""Calls the function of a checker, validator or visualizer, or validates with constraints.py."""

from collections.abc import Callable

from judge.engine.hosts.forked import call_in_fork
from judge.engine.hosts.loading import Passed, load_namespace, read_passed

# Whether the checker accepts (None if it failed), its message, and its traceback if it raised.
CheckReply = tuple[bool | None, str, str]


class ToolHost:
    def __init__(self, path: str) -> None:
        self._namespace = load_namespace(path)

    def check_constraints(self, data: Passed, is_function: bool) -> str | None:
        """Returns why the input breaks the constraints, or None if it does not."""
        from judge.inputs.constraints.validate import validate

        return validate(self._namespace, read_passed(data), function=is_function)

    def check_strictly(self, data: Passed, blank_lines: bool) -> str | None:
        """Like `check_constraints`, but refuses stray white space and numbers such as 007."""
        from judge.inputs.constraints.validate import validate_strictly

        return validate_strictly(self._namespace, read_passed(data), blank_lines)

    def validate(self, data: Passed, is_function: bool) -> str | None:
        """Returns why `validate(text)` refuses the input, or None if it does not."""
        try:
            returned = self._namespace["validate"](_text(data))
        except ValueError as error:
            return str(error) or "validate() raised ValueError"
        except AssertionError as error:
            import traceback

            return str(error) or f"failed at: {traceback.extract_tb(error.__traceback__)[-1].line}"
        # Returning False or a message is a natural slip, and must not pass every input.
        if returned is not None and returned is not True:
            raise TypeError(f"validate() returned {returned!r:.60}; raise ValueError to refuse")
        return None

    def check(self, data: Passed, output: Passed | None, answer: Passed | None) -> CheckReply:
        """Calls `check(text, output, answer)` in a fork, so no call affects the next."""
        texts = _text(data), _text(output), _text(answer)
        reply: CheckReply = call_in_fork(lambda: _checked(self._namespace["check"], texts))
        return reply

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


def _checked(check: Callable[..., object], texts: tuple[str | None, ...]) -> CheckReply:
    try:
        returned = check(*texts)
    except BaseException as error:
        import traceback

        frames = traceback.extract_tb(error.__traceback__)[1:]
        if isinstance(error, AssertionError):
            return False, str(error) or f"the checker failed at: {frames[-1].line}", ""
        summary = f"{type(error).__name__}: {error}".removesuffix(": ")[:1000]
        return None, summary, "".join([*traceback.format_list(frames), summary])
    if type(returned).__name__ not in ("bool", "bool_"):  # NumPy has its own
        return None, f"check() returned {returned!r:.60}; it must return True or False", ""
    return bool(returned), "" if returned else "the checker returned False", ""
