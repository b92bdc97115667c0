"""What the loan documents have in common."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from finance.calendar import MONTH_NAMES, format_date
from finance.money import Paise, format_inr
from integrations.contracts.snapshots import ClosureKind, PaymentKind, PaymentSnapshot
from policybook.clauses import Citation
from policybook.loan_facts import RateType
from policybook.rules.documents import DOCUMENTS
from servicing.documents.kinds import DocumentKind
from servicing.documents.loan_file import LoanFile
from servicing.facts import Reading
from servicing.stationery.content import Block, Column, Definitions, Document, Text


@dataclass(frozen=True)
class Written:
    document: Document
    # Its main figures, for the reply that offers it.
    facts: Sequence[Reading] = ()


def rupees(amount: Paise) -> str:
    return format_inr(amount, always_paise=True)


def short_date(on: date) -> str:
    return f"{on.day:02d} {MONTH_NAMES[on.month - 1][:3]} {on.year}"


def amounts(*titles: str) -> tuple[Column, ...]:
    return tuple(Column(title, numeric=True) for title in titles)


def quoted(citations: Iterable[Citation]) -> Definitions:
    return Definitions(tuple((clause.title, f"{clause.text} ({clause.id})") for clause in citations))


def payment_name(file: LoanFile, payment: PaymentSnapshot) -> str:
    if payment.kind is PaymentKind.EMI:
        return _("EMI %(number)s") % {"number": payment.instalment}
    if payment.kind is PaymentKind.PREPAYMENT:
        return _("Part-prepayment")
    closure = file.loan.closure
    return _("Cooling-off exit") if closure and closure.kind is ClosureKind.COOLING_OFF else _("Foreclosure")


def payment_notes(file: LoanFile) -> list[Block]:
    """What a reader who adds up the payments has to know."""
    notes = []
    if broken := file.loan.schedule.broken_period_interest:
        note = _(
            "Interest of %(amount)s for the days before the first EMI period is charged apart from the EMIs. "
            "Our payment records do not hold it, so it is not counted here."
        )
        notes.append(note % {"amount": rupees(broken)})
    if any(posting.on > file.today for posting in file.postings):
        notes.append(_("An EMI that was paid ahead is counted on its due date."))
    return [Text(note, small=True) for note in notes]


def loan_document(file: LoanFile, kind: DocumentKind, subtitle: str, blocks: Iterable[Block]) -> Document:
    loan, profile = file.loan, file.profile
    product = _("%(product)s, fixed rate") if loan.rate_type is RateType.FIXED else _("%(product)s, floating rate")
    free = DOCUMENTS.cite(file.policy)
    closing = _("This document was produced by computer from our records, under version %(version)d of our policy.")
    return Document(
        title=str(kind.label),
        subtitle=subtitle,
        dated=format_date(file.today),
        particulars=(
            (_("Borrower"), profile.name),
            (_("Customer ID"), profile.customer_id),
            (_("Loan account"), loan.loan_id),
            (_("Type of loan"), product % {"product": capfirst(loan.product.replace("_", " "))}),
            (_("Amount borrowed"), rupees(loan.terms.principal)),
            (_("Disbursed on"), format_date(loan.disbursed_on)),
        ),
        blocks=(*blocks, Text(f"{closing % {'version': file.policy.version}} {free.text} ({free.id})", small=True)),
        caution=_("Specimen. This customer is fictional, and this is not a real account.") if profile.fictional else "",
    )
