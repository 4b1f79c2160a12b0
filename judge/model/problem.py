"""A problem as the engine sees it, whichever layout it was read from."""

from enum import StrEnum
from typing import NamedTuple

from judge.model.blob import Blob
from judge.model.limits import Limits
from judge.model.notes import Note
from judge.model.program import Program
from judge.model.scoring import ScoreGroup
from judge.model.verdict import FAILURES, Expectation, Verdict


class CompareMode(StrEnum):
    TOKENS = "tokens"
    LINES = "lines"
    EXACT = "exact"
    UNORDERED = "unordered"
    UNORDERED_DEEP = "unordered_deep"


class Comparison(NamedTuple):
    mode: CompareMode = CompareMode.TOKENS
    absolute_tolerance: float | None = None  # when both are given, either suffices
    relative_tolerance: float | None = None
    ignore_case: bool = False  # ASCII letters only
    same_spacing: bool = False  # tokens, with all white space identical too


class Protocol(StrEnum):
    """How a checker, validator, interactor or generator is called."""

    FUNCTION = "function"  # Python that defines its role's function
    TESTLIB = "testlib"  # a program; for a validator, exit 0 means valid
    KATTIS = "kattis"  # a program; 42 accepts
    CMS = "cms"  # a checker program that prints a share of the points, from 0 to 1


PROGRAM_PROTOCOLS = (Protocol.TESTLIB, Protocol.KATTIS, Protocol.CMS)  # what `protocol` may be


class Tool(NamedTuple):
    """A checker, validator or interactor."""

    program: Program
    protocol: Protocol


class PackageValidator(NamedTuple):
    """An input validator that came with a package. `judge run` never builds or runs one."""

    path: str  # as shown to the user
    tool: Tool | None  # Kattis's protocol or testlib's; None if it cannot be run
    # By the name of a group, or of a case that differs from its group. List every group, or none.
    arguments: tuple[tuple[str, tuple[str, ...]], ...] = ()
    why_not: str = ""  # why there is no `tool`: "it is in no known language"

    def arguments_for(self, *names: str) -> tuple[str, ...]:
        """Returns the arguments of the first of these cases and groups that is listed."""
        listed = dict(self.arguments)
        return next((listed[name] for name in names if name in listed), ())


class GeneratorKind(StrEnum):
    FUNCTION = "function"  # generate(rng) or generate(rng, size)
    STRATEGY = "strategy"  # a Hypothesis strategy named `strategy`
    SCRIPT = "script"  # a Python program that draws from `random`, and so can be recorded
    PROGRAM = "program"  # gets the seed as its argument
    RANDOM = "random"  # constraints.py, drawn at random
    BOUNDARY = "boundary"  # constraints.py, at its bounds


class Generator(NamedTuple):
    name: str  # also the group of its cases
    program: Program
    kind: GeneratorKind
    cases: int = 20  # how many it adds to a run
    arguments: tuple[str, ...] = ()  # for a program or a script, before the seed

    @property
    def is_constraints(self) -> bool:
        return self.kind in (GeneratorKind.RANDOM, GeneratorKind.BOUNDARY)

    @property
    def seeding_advice(self) -> str:
        """What to tell the author of a generator that ignores its seed."""
        if self.kind is GeneratorKind.PROGRAM:
            return "seed it with its last argument"
        if self.kind is GeneratorKind.SCRIPT:
            return "draw only from `random`, and do not give it a fixed seed"
        return "draw only from `rng`"

    def case_name(self, number: int) -> str:
        return f"{self.name}/{number}"

    @property
    def case_names(self) -> list[str]:
        return [self.case_name(number) for number in range(1, self.cases + 1)]


class CaseRules(NamedTuple):
    """The settings of one group or case. Cases share one instance."""

    comparison: Comparison | None = None  # None for the problem's own
    checker_arguments: tuple[str, ...] = ()  # for the interactor too
    solution_arguments: tuple[str, ...] = ()
    files: tuple[tuple[str, Blob], ...] = ()  # put in the solution's scratch folder
    validators: tuple[Tool, ...] = ()  # from the folders of its groups, beyond the problem's own
    constraints: tuple[Program, ...] = ()  # likewise
    ends_group: frozenset[Verdict] = frozenset({Verdict.TLE})  # the rest of the group is SKIP
    points: float | None = None  # what a case is worth, if its group does not say
    pass_number: int = 1  # each later pass of a multi-pass case is judged as a case of its own
    feedback: tuple[tuple[str, Blob], ...] = ()  # what the validator wrote in the earlier passes


class Case(NamedTuple):
    name: str  # unique in its problem: "sample/1"
    group: str  # "sample"; "" at the top of the folder
    input: Blob
    answer: Blob | None = None
    origin: str = ""  # the input file, or the generator and its seed, as shown to the user
    rules: CaseRules = CaseRules()
    is_repeated: bool = False  # another case has the same `run_key`, so one run serves for both

    @property
    def run_key(self) -> tuple[object, ...]:
        """All of the case that a result depends on."""
        rules = self.rules
        arguments = rules.checker_arguments, rules.solution_arguments
        return self.input, self.answer, rules.comparison, rules.files, arguments


class ToolTest(NamedTuple):
    """A package's own test of its checker or of one of its validators."""

    case: Case
    must_accept: bool
    output: Blob | None = None  # for the checker
    validators: tuple[PackageValidator, ...] = ()  # for an input, which any of them may refuse


class Solution(NamedTuple):
    program: Program
    expectations: tuple[Expectation, ...] = (Expectation(),)
    # Taken out of every case's `ends_group` for this solution, which must still fail another way.
    continues_after: frozenset[Verdict] = frozenset()
    is_graded: bool = False  # a student's: its output never becomes an answer

    @property
    def name(self) -> str:
        return self.program.name

    @property
    def may_be_wrong(self) -> bool:
        """True if it is allowed a wrong answer, and not only a crash or a broken limit."""
        return all(Verdict.WA in rule.permitted for rule in self.expectations if rule.cases is None)

    @property
    def must_not_fail(self) -> bool:
        return not self.is_graded and any(
            rule.cases is None and not rule.permitted & FAILURES for rule in self.expectations
        )


class TimeRule(NamedTuple):
    """How to derive the time limit: the slowest of `solutions` times `multiplier`, rounded up."""

    solutions: tuple[str, ...]
    multiplier: float
    resolution: float = 1.0
    # Further solutions that count, each on only the named cases. It may be too slow on the rest.
    partial: tuple[tuple[str, frozenset[str]], ...] = ()


class InputCommand(NamedTuple):
    """A run of a package's generator that makes one case's input. No seed is added."""

    program: Program
    arguments: tuple[str, ...]
    file: str = ""  # the file that it writes the input to; "" for stdout


class CaseRecipe(NamedTuple):
    """How to make the inputs and answers that a package leaves out."""

    inputs: tuple[tuple[str, InputCommand], ...]  # by the name of the case
    main: Program | None = None  # it answers the cases that have no answer
    limits: Limits = Limits()  # for `main`


class Judging(NamedTuple):
    """All that a worker needs to judge one output of a problem."""

    limits: Limits = Limits()
    comparison: Comparison = Comparison()
    function: str | None = None  # cases hold arguments, and outputs are JSON values
    checkers: tuple[Tool, ...] = ()  # all must accept
    checker_needs_answer: bool | None = None  # None until the checker has been tried
    interactor: Tool | None = None
    input_file: str | None = None  # solutions also find the input under this name
    output_file: str | None = None  # and may write their output under this one
    tool_limits: Limits = Limits(time_s=10, memory_mib=2048, output_mib=1024, scratch_mib=4096)
    passes: int = 1  # the most runs of a solution on one case
    later_passes_interact: bool = True  # if not, only the first pass has the interactor
    sought_messages: tuple[str, ...] = ()  # kept in a checker's message, however long that is

    def with_time_limit(self, seconds: float) -> "Judging":
        return self._replace(limits=self.limits._replace(time_s=seconds))

    @property
    def checker_judges_alone(self) -> bool:
        """True if there is a checker that needs no answer."""
        return bool(self.checkers) and not self.checker_needs_answer

    def interacts_on(self, case: Case) -> bool:
        return bool(self.interactor) and (self.later_passes_interact or case.rules.pass_number == 1)

    def without_checkers(self) -> "Judging":
        return self._replace(checkers=())


class Problem(NamedTuple):
    name: str
    solutions: tuple[Solution, ...]
    cases: tuple[Case, ...]  # the stored ones, in order; a group's cases need not be adjacent
    judging: Judging = Judging()
    title: str = ""
    reference: str | None = None  # the name of one of `solutions`
    generators: tuple[Generator, ...] = ()  # the two made from `constraints` included
    constraints: Program | None = None
    draft: Program | None = None  # a guessed constraints.py, which only stress and scale draw from
    validators: tuple[Tool, ...] = ()
    package_validators: tuple[PackageValidator, ...] = ()
    tool_tests: tuple[ToolTest, ...] = ()  # only `audit` runs them
    unused_parts: tuple[str, ...] = ()  # a package's cases and tools that no command runs
    group_rules: tuple[tuple[str, CaseRules], ...] = ()  # by group; for its generated cases too
    visualizer: Program | None = None
    scoring: ScoreGroup | None = None
    time_rule: TimeRule | None = None  # when set, it replaces `judging.limits.time_s`
    case_folder: str | None = None  # new cases are saved under it; None if never written to
    target: tuple[str, ...] = ()  # the words after `judge run` that name this problem again
    private: tuple[str, ...] = ()  # absolute folders that hold answers: no program may read them
    notes: tuple[Note, ...] = ()  # what was skipped or assumed while it was read
    # Solutions that the user named as files. If there are any, only they are shown, as under -s
    # (the rest still serve as the reference or as peers), and a missing toolchain is an error.
    named: tuple[str, ...] = ()
    skipped_solutions: tuple[str, ...] = ()  # a package's submissions that cannot be judged
    reuses_results: bool = False  # a solution is run only once on cases that are identical
    recipe: CaseRecipe | None = None  # while it is set, some of `cases` are only placeholders

    @property
    def tools(self) -> tuple[Tool, ...]:
        """The checkers, the interactor and the validators."""
        judging = self.judging
        return tuple(filter(None, (*judging.checkers, judging.interactor, *self.validators)))

    @property
    def programs(self) -> list[Program]:
        """Every solution, generator and tool, those of the groups included."""
        return [
            *(solution.program for solution in self.solutions),
            *(generator.program for generator in self.generators),
            *(tool.program for tool in self.tools),
            *filter(None, (self.constraints, self.draft, self.visualizer)),
            *(tool.program for _, rules in self.group_rules for tool in rules.validators),
            *(program for _, rules in self.group_rules for program in rules.constraints),
        ]
