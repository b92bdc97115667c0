"""When a document cannot be had, and why."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from finance.calendar import FinancialYear
from policybook.rules import foreclosure_terms
from servicing.documents.kinds import DocumentKind
from servicing.documents.loan_file import LoanFile


class Obstacle(models.TextChoices):
    NOT_RECONCILED = (
        "not_reconciled",
        _("This loan's figures need a check by a colleague, so we cannot put them in a document yet."),
    )
    RECORDS_DISAGREE = (
        "records_disagree",
        _("Our payment records and our loan records do not agree, so a colleague needs to check them first."),
    )
    LOAN_RUNNING = "loan_running", _("A no-dues certificate is available once the loan is fully repaid.")
    LOAN_CLOSED = "loan_closed", _("This loan is fully repaid, so there is nothing to foreclose.")
    LOCK_IN = "lock_in", _("This loan is still in its lock-in, so it cannot be foreclosed yet.")
    YEAR_NOT_BEGUN = "year_not_begun", _("That financial year has not begun.")
    YEAR_OUTSIDE_LOAN = "year_outside_loan", _("This loan was not running in that financial year.")


class NotAvailable(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle


def obstacle_to(kind: DocumentKind, file: LoanFile, year: FinancialYear | None = None) -> Obstacle | None:
    if not file.loan.reconciled:
        return Obstacle.NOT_RECONCILED
    if kind is DocumentKind.NO_DUES_CERTIFICATE and not file.position.closed:
        return Obstacle.LOAN_RUNNING
    if kind is DocumentKind.FORECLOSURE_LETTER:
        if file.position.closed:
            return Obstacle.LOAN_CLOSED
        if not foreclosure_terms(file.loan.facts(file.today), file.policy, file.today).allowed:
            return Obstacle.LOCK_IN
    if year and year not in file.years:
        return Obstacle.YEAR_NOT_BEGUN if year.start > file.today else Obstacle.YEAR_OUTSIDE_LOAN
    return None
