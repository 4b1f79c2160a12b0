import json

TESTS = """def constraints(i):
    for _ in i.tests("t", 1, 50, total={"n": 100}):
        i.ints("a", i.int("n", 1, 100), 1, 9)
"""


def test_fits_only_if_it_also_passes_with_the_most_tests(write, judge):
    write(
        {
            "cases/p/constraints.py": TESTS,
            "solutions/p/few.py": "assert int(input()) < 50",
            "solutions/p/many.py": "input()",
        }
    )
    few, many = json.loads(judge("scale", "p", "--json").stdout)["solutions"]
    assert (few["fits"], few["breaks"]) == (False, "RE")
    assert "with t as large as allowed, it got RE" in few["remarks"]
    assert many["fits"]
