"""Multi-pass problems: the case for the next pass, and the result of all the passes."""

from typing import NamedTuple

from judge.model.blob import Blob
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import FAILURES


class NextPass(NamedTuple):
    """What a checker or an interactor leaves for another run of the solution."""

    input: Blob
    feedback: tuple[tuple[str, Blob], ...] = ()  # a Kattis validator's files, by name

    def after(self, case: Case) -> Case:
        """Returns the case to judge next. Its answer stays the same."""
        rules = case.rules._replace(pass_number=case.rules.pass_number + 1, feedback=self.feedback)
        return case._replace(input=self.input, rules=rules)


def over_passes(earlier: Result, later: Result, later_number: int) -> Result:
    """Returns the later pass's verdict, with the most time and memory that either pass took."""
    message = later.message
    if later.verdict in FAILURES and not message.startswith("in pass "):
        message = f"in pass {later_number}: {message}"
    return later._replace(
        cpu_s=max(earlier.cpu_s, later.cpu_s),
        wall_s=max(earlier.wall_s, later.wall_s),
        memory_mib=max(earlier.memory_mib, later.memory_mib),
        message=message,
    )
