"""Reads what a package expects of each submission: from its folder, and from submissions.yaml."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.loaders.kattis.data import Group
from judge.loaders.kattis.grading import overall_grading, score_range, sets_grader_flags
from judge.loaders.kattis.metadata import Metadata
from judge.loaders.kattis.yaml_files import Document
from judge.model.errors import InputError, suggestion
from judge.model.notes import Note
from judge.model.verdict import FAILURES, Expectation, Verdict

# The format knows no MLE or OLE. Its tools enforce both limits by making the program crash.
VERDICTS = {
    "AC": {Verdict.AC},
    "WA": {Verdict.WA},
    "TLE": {Verdict.TLE},
    "RTE": {Verdict.RE, Verdict.MLE, Verdict.OLE},
}
ANY_VERDICT = frozenset().union(*VERDICTS.values())
_FOLDERS: dict[str, dict[str, str]] = {
    "accepted": {"permitted": "AC"},
    "wrong_answer": {"permitted": "AC WA", "required": "WA"},
    "time_limit_exceeded": {"permitted": "AC TLE", "required": "TLE"},
    "run_time_error": {"permitted": "AC RTE", "required": "RTE"},
    "rejected": {"required": "WA TLE RTE"},
    "brute_force": {"permitted": "AC TLE RTE", "required": "TLE RTE"},
    "partially_accepted": {"required": "AC"},
}
_LEGACY_FOLDERS = _FOLDERS | {
    "wrong_answer": _FOLDERS["wrong_answer"] | {"use_for_time_limit": "false"},
    "time_limit_exceeded": {"permitted": "AC WA TLE", "required": "TLE"},
    "run_time_error": {"required": "RTE"},
}
VERDICT_FOLDERS = tuple(_FOLDERS)
STANDARD_FOLDERS = ("accepted", "wrong_answer", "time_limit_exceeded", "run_time_error")
_RULE_KEYS = ("permitted", "required", "score", "message", "use_for_time_limit")
_PROGRAM_KEYS = ("language", "entrypoint", "authors", "model_solution")
_STRICTLY = 0.001  # turns "below the best score" into an inclusive range


class SubmissionRules(NamedTuple):
    """Everything that applies to one submission."""

    expectations: tuple[Expectation, ...] = ()
    # Where its time is a lower bound on the time limit; None among them stands for every case.
    timed_on: tuple[frozenset[str] | None, ...] = ()
    language: str = ""
    entry: str = ""


class RuleSet:
    def __init__(self, document: Document, metadata: Metadata, data: Group) -> None:
        folders = _FOLDERS if metadata.is_final else _LEGACY_FOLDERS
        self._rules: list[tuple[str, re.Pattern[str], SubmissionRules]] = []
        self._unused = dict.fromkeys(document.values)
        self._name = document.name
        self._data = data
        self._scored, self._interactive = metadata.scored, metadata.interactive
        self.notes: list[Note] = []
        self._defaults = folders.keys() - document.values.keys()
        self._grader_is_strict = sets_grader_flags(data)
        grading = overall_grading(data, metadata)
        for glob in folders | document.values:
            section = document.section(glob)
            section = section._replace(values=folders.get(glob, {}) | section.values)
            if glob == "partially_accepted" and not section.has("score"):
                section.values["score"] = _partial_score_range(data, metadata)
            rules = self._read_rules(section)
            if glob in self._defaults and glob in (*STANDARD_FOLDERS, "partially_accepted"):
                verdicts, *scores = rules.expectations
                rules = rules._replace(expectations=(verdicts._replace(grading=grading), *scores))
            self._rules.append((glob, _compile(document, glob), rules))

    def rules_for(self, submission: str, tag: Expectation | None) -> SubmissionRules | None:
        """Combines all the rules that match a submission. Returns None if none does.

        A `tag` in its source replaces what its folder means by default.
        """
        matching = [SubmissionRules((tag,))] if tag else []
        for glob, pattern, rules in self._rules:
            if pattern.match(submission) and not (tag and glob in self._defaults):
                self._unused.pop(glob, None)
                matching.append(rules)
        if not matching:
            return None
        return SubmissionRules(
            tuple(rule for each in matching for rule in each.expectations),
            tuple(cases for each in matching for cases in each.timed_on),
            next((each.language for each in matching if each.language), ""),
            next((each.entry for each in matching if each.entry), ""),
        )

    def continues_after(self, expectations: Sequence[Expectation]) -> frozenset[Verdict]:
        """Returns the failures that must not end a group, as a later case may be required.

        A legacy time_limit_exceeded submission, say, may be wrong on a case before it is slow on
        one, unless the package's own grader flags say which failure counts.
        """
        verdicts: frozenset[Verdict] = frozenset()
        for rule in expectations:
            whole_groups = all(name.startswith(f"{rule.group}/") for name in rule.cases or ())
            if rule.message or (rule.required and not whole_groups):
                return FAILURES
            if rule.grading and self._grader_is_strict:
                continue
            if rule.required & FAILURES or (rule.required and rule.cases):
                verdicts |= rule.permitted - rule.required
        return verdicts & FAILURES

    def notes_on_unused(self) -> list[Note]:
        """Notes the patterns that matched nothing. Raises InputError if one names a single file."""
        for glob in self._unused:
            if "/" in glob and "*" not in glob:
                raise InputError(
                    f"{self._name}: no submission is named {glob}; correct or remove it"
                )
        unused = ", ".join(glob for glob in self._unused if glob not in _FOLDERS)
        return [Note(f"{self._name}: no submission matches {unused}")] if unused else []

    def _read_rules(self, section: Document) -> SubmissionRules:
        expectations, timed_on = [], []
        for rule, cases, label in self._scopes(section):
            expectation, is_timed = _expectation(rule, cases, label)
            if expectation != Expectation(ANY_VERDICT, cases=cases, group=label):
                expectations.append(expectation)
            # A solution that an interactor has rejected may spin on, and that time means nothing.
            if is_timed and not (self._interactive and Verdict.WA in expectation.permitted):
                timed_on.append(cases)
            if self._scored and (score := _score(rule)):
                groups = self._groups_named(section, label) if label else [""]
                expectations += [
                    Expectation(ANY_VERDICT, cases=cases, score=score, group=name)
                    for name in groups
                ]
        language, entry = section.text("language"), section.text("entrypoint")
        return SubmissionRules(tuple(expectations), tuple(timed_on), language, entry)

    def _scopes(self, section: Document) -> Iterator[tuple[Document, frozenset[str] | None, str]]:
        """Yields the rule for all cases, and then each one nested under a glob of cases."""
        yield section, None, ""
        for glob in section.values:
            if glob in _RULE_KEYS or glob in _PROGRAM_KEYS:
                continue
            if not glob.startswith(("sample", "secret", "*", "{")):
                advice = suggestion(glob, (*_RULE_KEYS, *_PROGRAM_KEYS, "sample", "secret"))
                raise section.error(repr(glob), f"is neither a key nor a set of cases; {advice}")
            pattern = _compile(section, glob)
            cases = frozenset(case.name for case in self._data.cases() if pattern.match(case.name))
            if not cases and "*" not in glob and glob != "sample":
                raise section.error(repr(glob), "matches no case; correct or remove it")
            if not cases:
                self.notes.append(Note(f"{section.name}: no case matches {glob}"))
            nested = section.section(glob)
            self.notes += nested.unknown_keys(_RULE_KEYS)
            yield nested, cases, glob

    def _groups_named(self, section: Document, glob: str) -> list[str]:
        pattern = _compile(section, glob)
        names = [group.name for group in self._data.walk()]
        return [name for name in names if (found := pattern.match(name)) and found[1] == name]


def _expectation(
    rule: Document, cases: frozenset[str] | None, label: str
) -> tuple[Expectation, bool]:
    """Reads a rule's verdicts, and whether its run times are a lower bound on the limit."""
    permitted = _verdicts(rule, "permitted") or ANY_VERDICT
    required = _verdicts(rule, "required")
    use = rule.choice("use_for_time_limit", ("true", "false", "lower", "upper"), "true")
    if use == "lower":
        permitted -= {Verdict.TLE}
    elif use == "upper":
        if required and Verdict.TLE not in required:
            raise rule.error("use_for_time_limit", "is upper, but TLE is not required; add it")
        required = frozenset({Verdict.TLE})
    expectation = Expectation(permitted, required, cases, group=label, message=rule.text("message"))
    return expectation, use != "false" and Verdict.TLE not in permitted


def _verdicts(rule: Document, key: str) -> frozenset[Verdict]:
    verdicts: set[Verdict] = set()
    for word in rule.words(key):
        if word.upper() not in VERDICTS:
            raise rule.error(key, f"has the unknown verdict {word!r}; {suggestion(word, VERDICTS)}")
        verdicts |= VERDICTS[word.upper()]
    return frozenset(verdicts)


def _score(rule: Document) -> tuple[float, float] | None:
    bounds = rule.numbers("score")
    if len(bounds) > 2 or bounds != sorted(bounds):
        raise rule.error("score", "must be a number, or a list of the lowest and the highest")
    return (bounds[0], bounds[-1]) if bounds else None


def _partial_score_range(data: Group, metadata: Metadata) -> str:
    """Returns the range of scores of a partly accepted submission: above 0, below the best."""
    low, high = score_range(data)
    if metadata.minimises:
        return f"{low + _STRICTLY} {math.inf}"
    return f"{_STRICTLY if low >= 0 else low} {high - _STRICTLY}" if high > 2 * _STRICTLY else ""


def _compile(document: Document, glob: str) -> re.Pattern[str]:
    """Compiles a glob that matches a path or a folder above it. Group 1 is what matched."""
    pattern, depth = "", 0
    for piece in re.findall(r"\*+|\S", glob.rstrip("/")):
        depth += (piece == "{") - (piece == "}")
        if depth < 0:
            break
        if piece[0] == "*":
            pattern += "[^/]*"
        elif piece == "," and depth:
            pattern += "|"
        else:
            pattern += {"{": "(?:", "}": ")"}.get(piece) or re.escape(piece)
    if depth or glob.count("{") > 50:
        raise document.error(repr(glob), "has braces that do not pair up; correct them")
    return re.compile(rf"({pattern})(?:/|\Z)")
