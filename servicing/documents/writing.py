"""Writes any one of the loan documents."""

from finance.calendar import FinancialYear, financial_year
from servicing.documents.account import RecordsDisagree
from servicing.documents.certificates import interest_certificate, no_dues_certificate
from servicing.documents.eligibility import NotAvailable, Obstacle, obstacle_to
from servicing.documents.foreclosure_letter import foreclosure_letter
from servicing.documents.key_facts import key_facts
from servicing.documents.kinds import BY_YEAR, DocumentKind
from servicing.documents.loan_file import LoanFile
from servicing.documents.parts import Written
from servicing.documents.schedule import schedule
from servicing.documents.statement import statement


def year_covered(kind: DocumentKind, file: LoanFile, asked: FinancialYear | None) -> FinancialYear | None:
    """With no year, a statement covers the whole loan, and a certificate its latest year."""
    if kind is DocumentKind.INTEREST_CERTIFICATE:
        return asked or next(iter(file.years), financial_year(file.today))
    return asked if kind in BY_YEAR else None


def write(kind: DocumentKind, file: LoanFile, year: FinancialYear | None) -> Written:
    """Raises `NotAvailable`. `year` is as `year_covered` gives it."""
    if obstacle := obstacle_to(kind, file, year):
        raise NotAvailable(obstacle)
    try:
        match kind:
            case DocumentKind.STATEMENT:
                return statement(file, year)
            case DocumentKind.SCHEDULE:
                return schedule(file)
            case DocumentKind.INTEREST_CERTIFICATE:
                assert year
                return interest_certificate(file, year)
            case DocumentKind.FORECLOSURE_LETTER:
                assert file.closing
                return foreclosure_letter(file, file.closing)
            case DocumentKind.KEY_FACTS:
                return key_facts(file)
            case DocumentKind.NO_DUES_CERTIFICATE:
                return no_dues_certificate(file)
    except RecordsDisagree:
        raise NotAvailable(Obstacle.RECORDS_DISAGREE) from None
