"""Suggests flags for named files or a looser comparison, after trying them on a failed run."""

import re
from collections.abc import Iterator

from judge.engine.judge_case import Submission, difference
from judge.engine.result_cache import ResultCache
from judge.engine.schedule import Assignment, judge_all
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.problem import Case, CompareMode, Comparison, Judging
from judge.model.program import Program
from judge.model.result import Evidence, Excerpt, Result
from judge.model.verdict import FAILURES, Verdict
from judge.workers.pool import Pool

_LARGEST_BYTES = 4 << 20  # of an answer that is compared again
# Any call that opens a file: freopen, open, ifstream, FileReader, readFileSync and their kin.
_OPENS = (
    rb"(?i)(open|stream|file|reader|writer|create|path)\w*(?:\s+\w+)?\s*\(\s*"
    rb"""["'](?:\./)?([\w-]+\.(?:txt|in|inp|out|dat|ans))["']\s*(,\s*["'][wa])?"""
)


def hint_for(
    pool: Pool, judging: Judging, program: Program, case: Case, result: Result, cache: ResultCache
) -> str:
    """Returns a hint that names the flags that may fix this failure, or "" if none would help."""
    is_package = case.rules.comparison is not None  # which takes no such flags
    if is_package or judging.interactor or result.verdict in (Verdict.CE, Verdict.JE):
        return ""

    def run_again(changed: Judging) -> Result:
        assignment = Assignment(Submission(changed, program, keep_output=True), [case])
        return judge_all(pool, [assignment], cache=cache)[0][0]

    evidence = result.evidence or Evidence()
    if result.verdict in FAILURES and (named := _with_named_files(judging, program)) != judging:
        again = run_again(named)
        was_silent = not (evidence.actual and evidence.actual.size)
        printed = again.output is not None and again.output.size > 0
        if again.verdict not in FAILURES or (was_silent and printed):
            return f"it uses named files: give {_file_flags(judging, named)}"
    if result.verdict not in (Verdict.WA, Verdict.DIFF) or judging.checkers:
        return ""
    expected, actual = evidence.expected, evidence.actual
    if not (expected and actual) or expected.size > _LARGEST_BYTES:
        return ""
    if not expected.size // 2 - 8 <= actual.size <= 2 * expected.size + 8:
        return ""  # more than spacing sets them apart
    answer = _whole(expected) or case.answer
    output = answer and (_whole(actual) or run_again(judging).output)
    if not (answer and output):
        return ""
    for flags, comparison in _looser_comparisons(judging.comparison):
        try:
            if not difference(judging._replace(comparison=comparison), case, answer, output):
                return f"this output would pass with {flags}, if the problem allows that"
        except JudgeError:
            continue  # too large for that comparison
    return ""


def _whole(excerpt: Excerpt) -> Blob | None:
    return Blob.of(excerpt.data) if len(excerpt.data) == excerpt.size else None


def _looser_comparisons(own: Comparison) -> Iterator[tuple[str, Comparison]]:
    """Yields looser comparisons than `own`, each with its flags, the strictest first."""
    yield "--ignore-case", own._replace(ignore_case=True)
    for ignore_case, flag in ((own.ignore_case, ""), (True, " --ignore-case")):
        for mode in (CompareMode.UNORDERED, CompareMode.UNORDERED_DEEP):
            yield f"--compare {mode}{flag}", own._replace(mode=mode, ignore_case=ignore_case)


def _with_named_files(judging: Judging, program: Program) -> Judging:
    """Fills in the names of the files that a source seems to read and write."""
    if judging.function:
        return judging
    read: list[str] = []
    written: list[str] = []
    for call, name, for_writing in re.findall(_OPENS, program.source):
        is_written = for_writing or b"out" in name.lower() or call.lower() in (b"writer", b"create")
        (written if is_written else read).append(name.decode())
    # USACO's usual `setIO("gift")`, which adds the endings itself.
    for stem in re.findall(rb'(?i)\bset_?io\s*\(\s*"(\w+)"', program.source):
        read.append(f"{stem.decode()}.in")
        written.append(f"{stem.decode()}.out")
    read = [name for name in read if name not in written and not name.startswith("_")]
    return judging._replace(
        input_file=judging.input_file or next(iter(read), None),
        output_file=judging.output_file or next(iter(written), None),
    )


def _file_flags(own: Judging, named: Judging) -> str:
    flags = []
    if named.input_file != own.input_file:
        flags.append(f"--input-file {named.input_file}")
    if named.output_file != own.output_file:
        flags.append(f"--output-file {named.output_file}")
    return " ".join(flags)
