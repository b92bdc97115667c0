"""The repayment schedule as it stands today."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from finance.calendar import format_date
from finance.ledger import Row, Schedule
from finance.money import format_pct
from policybook.loan_facts import RateType
from servicing.documents.kinds import DocumentKind
from servicing.documents.loan_file import LoanFile
from servicing.documents.parts import Written, amounts, loan_document, rupees, short_date
from servicing.stationery.content import Block, Column, Heading, Highlights, Table, Text
from servicing.workflows.loans import roles


def schedule(file: LoanFile) -> Written:
    loan, now = file.loan, file.position

    def status(row: Row) -> str:
        if row.n > loan.emis_paid:
            return _("Overdue") if row.payment and row.due_date < file.today else _("To pay")
        return _("Pay-off") if loan.closure and row.n > min(loan.closure.emis_paid, loan.emis_paid - 1) else _("Paid")

    blocks: list[Block] = [Text(_("This loan is fully repaid."))]
    if not now.closed:
        summary = (
            (_("Principal outstanding"), rupees(now.outstanding)),
            (_("EMI"), rupees(now.emi)),
            (_("Interest rate a year"), format_pct(now.annual_rate_pct)),
            (_("EMIs left"), str(now.emis_left)),
        )
        text = _("If every EMI is paid on time, the loan ends on %(date)s.") % {"date": format_date(now.ends_on)}
        if loan.rate_type is RateType.FLOATING:
            text = " ".join([text, _("The rate is floating, so the EMIs to come may change.")])
        blocks = [Highlights(summary), Text(text)]
    blocks += [Heading(_("Instalments")), *instalments(loan.schedule, status)]
    subtitle = _("As it stands on %(date)s") % {"date": format_date(file.today)}
    return Written(loan_document(file, DocumentKind.SCHEDULE, subtitle, blocks), [(roles.EMIS_LEFT, now.emis_left)])


def instalments(schedule: Schedule, status: Callable[[Row], str] | None = None) -> list[Block]:
    rows = schedule.rows
    money = {_("Instalment"): "payment", _("Principal"): "principal", _("Interest"): "interest"}
    if any(row.prepaid for row in rows):
        money[_("Prepaid")] = "prepaid"
    last_columns = (Column(_("Status"), numeric=True),) if status else ()
    table = Table(
        (Column(_("No.")), Column(_("Due on")), *amounts(_("Rate"), *money, _("Balance")), *last_columns),
        tuple(
            (
                str(row.n),
                short_date(row.due_date),
                format_pct(row.annual_rate_pct),
                *(rupees(amount) if (amount := getattr(row, field)) else "" for field in money.values()),
                rupees(row.balance),
                *((status(row),) if status else ()),
            )
            for row in rows
        ),
        (
            *("", _("Total"), ""),
            *(rupees(sum(getattr(row, field) for row in rows)) for field in money.values()),
            *("",) * (1 + len(last_columns)),
        ),
    )
    if not schedule.broken_period_interest:
        return [table]
    note = _("Interest of %(amount)s for the days before the first EMI period is charged apart from these instalments.")
    return [table, Text(note % {"amount": rupees(schedule.broken_period_interest)}, small=True)]
