"""How a package's groups are scored, and which verdicts end one early."""

import math

from judge.loaders.kattis.data import LEGACY_SETTINGS, SETTINGS, Group
from judge.loaders.kattis.metadata import Metadata
from judge.model.errors import suggestion
from judge.model.problem import CaseRules
from judge.model.scoring import Acceptance, Aggregation, ScoreGroup
from judge.model.verdict import FAILURES, Verdict

_SCORE_MODES = ("sum", "avg", "min", "max")
_VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
_GRADER_FLAGS = (*_SCORE_MODES, *_VERDICT_MODES, "ignore_sample", "accept_if_any_accepted")
_DEFAULT_TOTAL = 100


def uses_legacy_grader(data: Group, metadata: Metadata) -> bool:
    """Tests for legacy scoring by the files first, as many packages are half converted."""
    files = {group.settings_file for group in data.walk()}
    return SETTINGS not in files and (LEGACY_SETTINGS in files or not metadata.is_final)


def verdicts_ending_groups(data: Group, metadata: Metadata) -> dict[str, frozenset[Verdict]]:
    """Returns, for each group, the verdicts after which the rest of it is not judged."""
    if uses_legacy_grader(data, metadata):
        return {group.name: FAILURES if _breaks(group) else frozenset() for group in data.walk()}
    ending = {}

    def descend(group: Group, each_case_scores: bool) -> None:
        if metadata.scored and _is_scored_group(group):
            each_case_scores = _aggregation(group) is Aggregation.SUM
        ending[group.name] = frozenset() if each_case_scores else CaseRules().ends_group
        for subgroup in group.subgroups:
            descend(subgroup, each_case_scores)

    descend(data, False)
    return ending


def score_tree(data: Group, metadata: Metadata) -> ScoreGroup | None:
    if not metadata.scored:
        return None
    if uses_legacy_grader(data, metadata):
        return _legacy_group(data)
    sample = ScoreGroup("sample", checker_scores=False, counts=False)
    secret = [_group(group, ["sample"]) for group in data.subgroups if group.name == "secret"]
    return ScoreGroup("", (sample, *secret), maximum=secret[0].maximum if secret else None)


def overall_grading(data: Group, metadata: Metadata) -> ScoreGroup | None:
    """Returns the groups by which a legacy package finds a submission's overall verdict."""
    is_graded = metadata.is_legacy and uses_legacy_grader(data, metadata)
    return _legacy_group(data) if is_graded else None


def sets_grader_flags(data: Group) -> bool:
    return any(group.chain[0].has("grader_flags") for group in data.walk())


def score_range(group: Group) -> tuple[float, float]:
    source = group.setting("range")
    bounds = source.numbers("range") or [-math.inf, math.inf]
    if len(bounds) != 2 or bounds[0] > bounds[1]:
        raise source.error("range", "must be two numbers, the lower first")
    return bounds[0], bounds[1]


def _breaks(group: Group) -> bool:
    return group.setting("on_reject").choice("on_reject", ("break", "continue"), "break") == "break"


def _legacy_group(group: Group) -> ScoreGroup:
    source = group.setting("grader_flags")
    flags = source.words("grader_flags")
    for flag in flags:
        if flag not in _GRADER_FLAGS:
            advice = suggestion(flag, _GRADER_FLAGS)
            raise source.error("grader_flags", f"has the unknown flag {flag!r}; {advice}")

    def last_of(modes: tuple[str, ...]) -> str:
        return next((flag for flag in reversed(flags) if flag in modes), modes[0])

    acceptance = Acceptance.ANY if "accept_if_any_accepted" in flags else Acceptance.ALL
    ignored = "sample" if "ignore_sample" in flags else None
    highest = score_range(group)[1]
    return ScoreGroup(
        group.name,
        tuple(_legacy_group(sub)._replace(counts=sub.name != ignored) for sub in group.subgroups),
        Aggregation(last_of(_SCORE_MODES)),
        maximum=highest if math.isfinite(highest) else None,
        accept_score=group.setting("accept_score").number("accept_score", 1),
        reject_score=group.setting("reject_score").number("reject_score", 0),
        acceptance=Acceptance.ALWAYS if last_of(_VERDICT_MODES) == "always_accept" else acceptance,
        stops_at_rejection=_breaks(group),
        first_error=last_of(_VERDICT_MODES) == "first_error",
    )


def _is_scored_group(group: Group) -> bool:
    return group.name == "secret" or (
        group.name.startswith("secret/") and group.settings_file is not None
    )


def _aggregation(group: Group) -> Aggregation:
    default = "sum" if group.name == "secret" else "pass-fail"
    return Aggregation(
        group.chain[0].choice("score_aggregation", ("pass-fail", "sum", "min"), default)
    )


def _group(group: Group, earlier: list[str]) -> ScoreGroup:
    """Reads a 2025-09 group's scoring. `earlier` lists the finished groups, and gains this one."""
    own = group.chain[0]
    aggregation = _aggregation(group)
    maximum: float | None = _DEFAULT_TOTAL if group.name == "secret" else None
    if own.has("max_score"):
        maximum = (
            None if own.text("max_score") == "unbounded" else own.number("max_score", 0, 0, 1e18)
        )
    if maximum is None and aggregation is Aggregation.PASS_FAIL:
        raise own.error("max_score", "must be a number, as the group is pass-fail; add one")
    requires = own.words("require_pass")
    for name in requires:
        if name not in earlier:
            advice = suggestion(name, earlier)
            raise own.error("require_pass", f"names {name!r}, not an earlier group; {advice}")
    subgroups = [subgroup for subgroup in group.subgroups if _is_scored_group(subgroup)]
    if subgroups and len(subgroups) < len(group.parts):
        stray = next(p for p in group.parts if not (isinstance(p, Group) and _is_scored_group(p)))
        raise own.error(
            stray.name, f"lies beside groups but is not one; put it in one with {SETTINGS}"
        )
    worth = maximum
    if maximum is not None and aggregation is Aggregation.SUM:
        worth = maximum / sum(1 for _ in group.cases())
    children = tuple(_group(subgroup, earlier) for subgroup in subgroups)
    earlier.append(group.name)
    return ScoreGroup(
        group.name,
        children,
        aggregation,
        maximum,
        accept_score=worth,
        checker_scores=aggregation is not Aggregation.PASS_FAIL,
        requires=requires,
    )
