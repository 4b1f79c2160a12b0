from judge.commands.scaffold.infer_signature import Base, Kind, find_signature
from judge.languages.table import LanguageTable
from judge.loaders.reader import Reader

CONSTRAINTS = """def constraints(i):
    def build(h):
        return {"word": h.string("hidden", 3)}

    i.grid("board", (1, 6), (1, 6), "a-z", chars=True)
    i.witness(build)
    i.word("word", "[a-z]{3}")
    i.binary_tree("root", (0, 9), 1, 9)
    i.strings("names", (1, 9), (1, 9))
    i.rows("ranges", (1, 9), l=(1, 9), r=("l", 9))
"""


def test_each_visible_variable_is_a_parameter_with_its_type(tmp_path):
    (tmp_path / "constraints.py").write_text(CONSTRAINTS)
    assert find_signature(Reader(tmp_path, LanguageTable(())), "f", [], tmp_path).parameters == (
        ("board", Kind(Base.CHAR, 2)),
        ("word", Kind(Base.STRING)),
        ("root", Kind(Base.TREE_NODE)),
        ("names", Kind(Base.STRING, 1)),
        ("ranges", Kind(Base.LONG, 2)),
    )
