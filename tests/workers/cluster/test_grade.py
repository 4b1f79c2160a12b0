from tests.commands.grade.conftest import CASES
from tests.commands.grade.test_submissions import HALF, RIGHT, in_class


def test_a_class_is_graded_on_a_cluster(cluster, start_judge, write):
    write(CASES | in_class({"ada.py": RIGHT, "bo/a.py": HALF, "cy.py": "("}))
    words = ("grade", "class", "--cases-dir", "tests", "--cluster", cluster.address)
    status, report, _ = start_judge(*words).finish()
    assert (status, [each["verdict"] for each in report["submitters"]]) == (0, ["AC", "WA", "CE"])
    assert report["submitters"][0]["cases"][0]["worker"]
