"""Tasks that find a right output for a case, and get the tools' verdicts on other outputs."""

from typing import NamedTuple

from judge.checking.verdicts.bad_outputs import Damage
from judge.engine.checker import check
from judge.engine.interactive import interact
from judge.engine.judge_case import Submission, judge_case
from judge.languages.table import load_languages
from judge.model.blob import Blob
from judge.model.problem import Case, Judging
from judge.model.program import Program
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.workers.worker import Worker

_LONGEST_OUTPUT = 1 << 20
_REPLAYED_FILE = "replayed"
# It discards the interactor's replies meanwhile, or both might block on full pipes.
_REPLAYER = f"""
import os, sys, threading
def discard():
    while os.read(0, 65536): pass
threading.Thread(target=discard, daemon=True).start()
sys.stdout.buffer.write(open({_REPLAYED_FILE!r}, "rb").read())
sys.stdout.flush()
os._exit(0)
"""


class RightOutput(NamedTuple):
    case: Case  # of a multi-pass problem, the last pass
    output: bytes  # to an interactor, all that the solution says
    score: float | None


class FindRightOutput(NamedTuple):
    judging: Judging
    case: Case
    accepted: Program | None  # for a case whose answer file is missing, or is no output

    def perform(self, worker: Worker) -> RightOutput | None:
        judging = self.judging
        is_plain = not judging.interactor and judging.passes == 1
        if is_plain and (found := self._if_right(worker, self.case, self.case.answer)):
            return found
        if self.accepted is None:
            return None
        return self._if_right(worker, *self._last_pass(worker, self.accepted))

    def _last_pass(self, worker: Worker, program: Program) -> tuple[Case, Blob | None]:
        """Runs a solution through the passes, and returns the last with its output."""
        judging, case = self.judging, self.case
        while True:
            clean = worker.clean_case(case)
            output: Blob | None
            if judging.interacts_on(case):
                interaction = interact(worker, judging, program, clean, record=True)
                output, next_pass = Blob.of(interaction.said), interaction.result.next_pass
            else:
                alone = Submission(judging.without_checkers(), program, keep_output=True)
                output = judge_case(worker, alone, case._replace(answer=None)).output
                next_pass = check(worker, judging, clean, output).next_pass if output else None
            if next_pass is None:
                return case, output
            case = next_pass.after(case)

    def _if_right(self, worker: Worker, case: Case, output: Blob | None) -> RightOutput | None:
        if output is None or output.size > _LONGEST_OUTPUT:
            return None
        data = worker.clean(output).read()
        result = _judge_output(worker, self.judging, case, data)
        if data.strip() and result.verdict is Verdict.AC and result.score != 0:
            return RightOutput(case, data, result.score)
        return None


class TryOutputs(NamedTuple):
    """Returns each output's result, which is AC only if it does as well as the right one."""

    judging: Judging
    case: Case
    outputs: dict[Damage, bytes]
    right_score: float | None

    def perform(self, worker: Worker) -> dict[Damage, Result]:
        results = {}
        for damage, output in self.outputs.items():
            result = _judge_output(worker, self.judging, self.case, output)
            if result.verdict is Verdict.AC and result.score != self.right_score:
                result = Result(Verdict.WA)
            results[damage] = result
        return results


def _judge_output(worker: Worker, judging: Judging, case: Case, output: bytes) -> Result:
    """Judges a solution that prints this output, whatever it is given."""
    if judging.interactor or judging.passes > 1:
        python = load_languages().named("python")
        assert python
        replayer = Program("replay.py", python, "replay.py", (("replay.py", _REPLAYER.encode()),))
        files = (*case.rules.files, (_REPLAYED_FILE, Blob.of(output)))
        case = case._replace(rules=case.rules._replace(files=files))
        return judge_case(worker, Submission(judging, replayer), case)
    judgement = check(worker, judging, worker.clean_case(case), Blob.of(output)).judgement
    return Result(judgement.verdict, message=judgement.message, score=judgement.score)
