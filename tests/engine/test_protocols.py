"""Programs that speak testlib's protocol, in a workspace and as flags, through the real command."""

ADD = "print(sum(map(int, input().split())))\n"
TESTLIB = {"cases/add/problem.toml": 'protocol = "testlib"\n[subtasks]\nmain = 80'}
CASE = {"cases/add/main/1.in": "1 2\n", "cases/add/main/1.ans": "3\n"}
CHECKER = """import sys
text, output, answer = (open(path).read().strip() for path in sys.argv[1:4])
said, status = {
    answer: ("ok", 0),
    "points": ("points 20", 7),
    "half": ("partially correct (50) nearly", 50),
    "fail": ("FAIL the answer is wrong", 3),
}.get(output, ("wrong answer", 1))
print(said, file=sys.stderr)
sys.exit(status)
"""
INTERACTOR = """import sys
print(open(sys.argv[1]).read().strip(), flush=True)
open(sys.argv[2], "w").write(input())
"""


def test_a_checker_gives_whole_and_partial_points(write, judged):
    sources = {
        "a": ADD,
        "half": "print('half')  # judge: expect WA",
        "points": "print('points')",
        "wrong": "print(4)  # judge: expect WA",
    }
    write(TESTLIB | CASE | {"cases/add/checker.py": CHECKER})
    write({f"solutions/add/{name}.py": source for name, source in sources.items()})
    assert [each["score"] for each in judged("add").values()] == [80, 40, 20, 0]


def test_a_checkers_own_failure_is_not_the_solutions(write, judged):
    write({"1.in": "1 2", "1.out": "3", "check.py": CHECKER, "a.py": "print('fail')"})
    solutions = judged("a.py", "--checker", "check.py", "--protocol", "testlib", status=2)
    assert solutions["a.py"]["verdict"] == "JE"


def test_an_interactor_hands_its_file_to_the_checker(write, judged):
    write(TESTLIB | CASE | {"cases/add/checker.py": CHECKER, "cases/add/interactor.py": INTERACTOR})
    write({"solutions/add/a.py": ADD, "solutions/add/b.py": "print(4)  # judge: expect WA"})
    assert [each["verdict"] for each in judged("add").values()] == ["AC", "WA"]


def test_a_validator_program_refuses_a_case_by_name(write, judge):
    validator = "import sys\nsys.exit('FAIL too small' if input() < '2' else 0)"
    write(TESTLIB | CASE | {"cases/add/validator.py": validator, "solutions/add/a.py": ADD})
    done = judge("run", "add")
    assert done.returncode == 2
    assert "cases/add/main/1.in" in done.stderr and "too small" in done.stderr


def test_with_no_checker_an_interactors_file_is_compared_with_the_answer(write, judged):
    write(TESTLIB | CASE | {"cases/add/interactor.py": INTERACTOR})
    write({"solutions/add/a.py": ADD, "solutions/add/b.py": "print(4)  # judge: expect WA"})
    assert [each["verdict"] for each in judged("add").values()] == ["AC", "WA"]
