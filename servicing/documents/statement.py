"""The statement of account, for a financial year or for the whole loan."""

from collections.abc import Iterator
from datetime import date

from django.utils.translation import gettext as _

from finance.calendar import FinancialYear, format_date
from finance.money import format_pct
from finance.terms import RateChange, Rescheduling
from integrations.contracts.snapshots import BounceReason, PaymentSnapshot
from servicing.documents import roles
from servicing.documents.account import Posting, total
from servicing.documents.kinds import DocumentKind
from servicing.documents.loan_file import LoanFile
from servicing.documents.parts import Written, amounts, loan_document, payment_name, payment_notes, rupees, short_date
from servicing.stationery.content import Block, Column, Heading, Highlights, Notice, Table, Text

Line = tuple[date, tuple[str, ...]]


def statement(file: LoanFile, year: FinancialYear | None) -> Written:
    loan = file.loan
    first, last = year or (date.min, date.max)
    within = [posting for posting in file.postings if first <= posting.on <= last]
    opening = loan.terms.principal - total(each for each in file.postings if each.on < first).principal
    paid = total(within)
    closing = opening - paid.principal
    since, until = max(first, loan.disbursed_on), min(last, max([file.today, *(each.on for each in within)]))

    start = _("Loan disbursed") if since == loan.disbursed_on else _("Brought forward")
    lines: list[Line] = [(since, (start, "", "", "", "", rupees(opening)))]
    lines += sorted([*_changes(file), *_payments(file)], key=lambda line: line[0])
    transactions = Table(
        (
            Column(_("Date")),
            Column(_("Particulars"), wraps=True),
            *amounts(_("Paid"), _("Principal"), _("Interest"), _("Charges"), _("Balance")),
        ),
        tuple((short_date(on), *cells) for on, cells in lines if first <= on <= last),
        ("", _("Total"), *map(rupees, (paid.amount, paid.principal, paid.interest, paid.charges, closing))),
    )
    summary = (
        (_("Opening balance"), rupees(opening)),
        (_("Principal repaid"), rupees(paid.principal)),
        (_("Interest paid"), rupees(paid.interest)),
        (_("Closing balance"), rupees(closing)),
    )
    legend = _(
        "The balance is the principal outstanding, and charges include GST. A bounce charge is shown beside the "
        "failed payment. It is in the Charges column only if it was paid in closing the loan."
    )
    blocks = [
        Highlights(summary),
        *(_standing(file) if file.today <= last else ()),
        Heading(_("Transactions")),
        transactions,
        Text(legend, small=True),
        *payment_notes(file),
    ]
    period = _("From %(first)s to %(last)s") % {"first": format_date(since), "last": format_date(until)}
    return Written(
        loan_document(file, DocumentKind.STATEMENT, period, blocks), [(roles.FROM, since), (roles.TO, until)]
    )


def _standing(file: LoanFile) -> Iterator[Block]:
    now = file.position
    if now.closed:
        yield Text(_("This loan is fully repaid."))
        return
    text = _("You have paid %(paid)d of %(all)d EMIs. The interest rate is %(rate)s a year, and the EMI is %(emi)s.")
    figures = {"rate": format_pct(now.annual_rate_pct), "emi": rupees(now.emi)}
    yield Text(text % {"paid": now.emis_paid, "all": now.emis_paid + now.emis_left, **figures})
    if (dues := file.dues) and dues.instalments:
        text = _(
            "%(total)s is overdue: %(emis)s in EMIs, the oldest due on %(since)s, and %(charges)s in penal and "
            "bounce charges, with GST."
        )
        owed = {"total": dues.total, "emis": dues.principal + dues.interest, "charges": dues.charges}
        since = format_date(dues.instalments[0].due_date)
        yield Notice(text % ({name: rupees(amount) for name, amount in owed.items()} | {"since": since}))


def _payments(file: LoanFile) -> Iterator[Line]:
    for posting in file.postings:
        payment = posting.payment
        if not payment.bounce_reason:
            yield posting.on, _paid(file, posting)
            continue
        yield posting.on, (_failure(payment),)
        if payment.dispute and payment.dispute.reversal:
            text = _("The bounce charge of %(amount)s on EMI %(number)s was reversed (%(reference)s).")
            words = {"number": payment.instalment, "reference": payment.dispute.reference}
            yield payment.dispute.opened_on, (text % {"amount": rupees(payment.dispute.reversal), **words},)


def _paid(file: LoanFile, posting: Posting) -> tuple[str, ...]:
    paid, name, reference = posting.paid, payment_name(file, posting.payment), posting.payment.reference
    parts = (rupees(part) if part else "" for part in (paid.amount, paid.principal, paid.interest, paid.charges))
    return (f"{name} ({reference})" if reference else name, *parts, rupees(posting.balance))


def _failure(payment: PaymentSnapshot) -> str:
    if payment.bounce_reason is BounceReason.TECHNICAL:
        text = _("EMI %(number)s failed because of a technical fault.") % {"number": payment.instalment}
    else:
        text = _("EMI %(number)s failed for lack of funds.") % {"number": payment.instalment}
    if not payment.charge:
        return text
    return " ".join([text, _("The bounce charge was %(amount)s.") % {"amount": rupees(payment.charge + payment.gst)}])


def _changes(file: LoanFile) -> Iterator[Line]:
    for change in file.loan.schedule.changes:
        if change.on > file.today:
            continue
        if isinstance(change.event, RateChange):
            text = _("The rate changed from %(before)s to %(after)s.")
            rates = {"before": format_pct(change.rate_before), "after": format_pct(change.rate_after)}
            yield change.on, (text % rates,)
        elif isinstance(change.event, Rescheduling):
            text = _("The loan was rescheduled to an EMI of %(emi)s, with %(count)d EMIs in all.")
            yield change.on, (text % {"emi": rupees(change.emi_after), "count": change.instalments_after},)
