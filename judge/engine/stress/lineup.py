"""Decides who is tested against whom, and builds them."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.engine.building import build_all
from judge.engine.pool import Pool
from judge.engine.selection import Selection, require_matches
from judge.engine.stress.contest import Contest
from judge.model.errors import InputError, JudgeError
from judge.model.problem import Problem, Solution
from judge.model.result import Result
from judge.model.verdict import Verdict


class Lineup(NamedTuple):
    contest: Contest
    uncompiled: dict[str, Result]  # the suspects with CE, by name
    notes: tuple[str, ...]

    @property
    def against(self) -> str:
        contest = self.contest
        if contest.judging.interactor:
            return "the interactor"
        if contest.judging.checkers:
            return "the checker"
        if contest.reference:
            return contest.reference.name
        others = [peer.name for peer in contest.peers if peer not in contest.suspects]
        return ", ".join(others) or "each other"


def line_up(pool: Pool, problem: Problem, patterns: Sequence[str]) -> Lineup:
    """Raises JudgeError if there is nothing to test, or nothing to compare with."""
    require_matches("-s", patterns, (each.name for each in Selection().shown(problem)))
    asked_for = bool(patterns or problem.named)
    chosen = [s for s in Selection(tuple(patterns)).shown(problem) if asked_for or s.must_not_fail]
    judging = problem.judging
    has_judge = bool(judging.checkers or judging.interactor)
    trusted = _trusted(problem)
    unbuilt = build_all(pool, problem, list({s.name: s for s in (*trusted, *chosen)}.values()))

    notes = []
    for name, result in unbuilt.items():
        if name == problem.reference and not judging.interactor:
            words = result.evidence.stderr.decode(errors="replace") if result.evidence else ""
            cause = f"{result.message}\n{words}".rstrip()
            raise JudgeError(f"JE: the reference, {name}, cannot run: {cause}")
        if result.verdict is Verdict.SKIP and asked_for and any(s.name == name for s in chosen):
            raise InputError(f"{name} was asked for, but cannot run: {result.message}")
        notes.append(f"{name} was skipped: {result.message}")
    uncompiled = {
        s.name: unbuilt[s.name]
        for s in chosen
        if s.name in unbuilt and unbuilt[s.name].verdict is Verdict.CE
    }
    peers = tuple(s.program for s in trusted if s.name not in unbuilt)
    reference = peers[0] if len(peers) == 1 else None
    suspects = tuple(s.program for s in chosen if s.name not in unbuilt)
    if has_judge and suspects == (reference,):
        reference = None  # it is what is being tested
    suspects = tuple(program for program in suspects if program is not reference)
    contest = Contest(
        judging,
        suspects,
        reference,
        peers if len(peers) > 1 else (),
        problem.constraints,
        problem.validators,
    )
    if not uncompiled and not (suspects and contest.is_checked):
        if patterns and reference:
            raise InputError(f"-s: {reference.name} is the reference; name another solution")
        raise InputError(
            f"{problem.name}: stress has nothing to compare with; add a second solution that "
            "must not fail, such as a brute force, or a checker"
        )
    return Lineup(contest, uncompiled, () if uncompiled else tuple(notes))


def _trusted(problem: Problem) -> list[Solution]:
    """Those whose outputs make the answer."""
    if problem.judging.interactor:
        return []
    if problem.reference or problem.judging.checkers:
        return [each for each in problem.solutions if each.name == problem.reference]
    return [each for each in problem.solutions if each.must_not_fail]
