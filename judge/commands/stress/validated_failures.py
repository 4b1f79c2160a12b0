"""Tells the user how far a package's validators vouch for the inputs in a report."""

from judge.commands.package_validators import PackageValidators, ValidateInput
from judge.model.notes import Note
from judge.model.stress import StressReport
from judge.model.verdict import Verdict
from judge.workers.pool import Pool, perform_all


def with_validation(pool: Pool, report: StressReport) -> StressReport:
    """Marks each failure that all the validators accept, and notes those that could not run."""
    validators = PackageValidators.of(report.problem)
    if not validators.validators or report.interrupted:
        return report
    failures, notes = [], list(report.notes)
    for failure in report.failures:
        if failure.result.verdict is not Verdict.CE:
            [validation] = perform_all(pool, [ValidateInput(validators, failure.case)])
            failure = failure._replace(is_validated=validation.is_confirmed)
            notes += [Note(str(each), path=each.path) for each in validation.not_run]
        failures.append(failure)
    return report._replace(failures=tuple(failures), notes=tuple(dict.fromkeys(notes)))
