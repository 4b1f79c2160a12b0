"""An input that was found valid is not validated again, unless it or a validator changes."""

import pytest

import judge
from judge.engine.validation import InputRules
from judge.model.errors import InputError

FILES = {
    "cases/p/constraints.py": "def constraints(i):\n    i.int('once', 1, 5)\n",
    "cases/p/1.in": "4\n",
    "cases/p/1.ans": "4\n",
    "solutions/p/a.py": "print(input())\n",
}


@pytest.fixture
def validated(write, monkeypatch, tmp_path):
    """Saves files and runs the problem. Returns the names of the cases that were validated."""
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / ".cache"))
    names, violations = [], InputRules.violations

    def counted(rules, worker, cases):
        names.extend(case.name for case in cases)
        return violations(rules, worker, cases)

    monkeypatch.setattr(InputRules, "violations", counted)

    def run(files):
        names.clear()
        judge.run("p", cwd=write(files))
        return names

    return run


def test_only_new_and_changed_inputs_are_validated(validated):
    assert "1" in validated(FILES)
    assert validated({}) == []
    with pytest.raises(InputError, match="above its maximum"):
        validated({"cases/p/1.in": "6\n"})
    with pytest.raises(InputError, match="above its maximum"):
        validated({})


def test_changed_constraints_validate_everything_again(validated):
    validated(FILES)
    narrower = FILES["cases/p/constraints.py"].replace("5", "3")
    with pytest.raises(InputError, match="above its maximum"):
        validated({"cases/p/constraints.py": narrower})
