"""What was really paid on a loan, each payment split as the schedule splits it. Pure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from finance.money import Paise
from finance.payoff import foreclosure_quote
from integrations.contracts.snapshots import LoanSnapshot, PaymentKind, PaymentSnapshot, cached_schedule


class RecordsDisagree(Exception):
    """The payments do not add up to where the loan stands."""


@dataclass(frozen=True)
class Split:
    principal: Paise = 0
    interest: Paise = 0
    charges: Paise = 0  # with GST

    @property
    def amount(self) -> Paise:
        return self.principal + self.interest + self.charges


@dataclass(frozen=True)
class Posting:
    """One attempt to pay. A failed one moves nothing."""

    payment: PaymentSnapshot
    paid: Split
    balance: Paise  # the principal outstanding afterwards

    @property
    def on(self) -> date:
        return self.payment.on


def postings(loan: LoanSnapshot, payments: Sequence[PaymentSnapshot], today: date) -> list[Posting]:
    """Oldest first, from the customer's payments as the system gives them: newest first."""
    own = [payment for payment in reversed(payments) if payment.loan_id == loan.loan_id and payment.amount]
    if loan.closure:
        # An EMI that was paid ahead is on record under its due date, but it was paid before the pay-off.
        own = [replace(payment, on=min(payment.on, loan.closure.on)) for payment in own]
        own.sort(key=lambda payment: payment.kind is PaymentKind.CLOSURE)
    found, balance = [], loan.terms.principal
    for payment in own:
        paid = Split() if payment.bounce_reason else _split(loan, payment)
        balance -= paid.principal
        found.append(Posting(payment, paid, balance))
    if balance != loan.position(today).outstanding:
        raise RecordsDisagree
    return found


def total(some: Iterable[Posting]) -> Split:
    splits = [posting.paid for posting in some]
    return Split(sum(s.principal for s in splits), sum(s.interest for s in splits), sum(s.charges for s in splits))


def _split(loan: LoanSnapshot, payment: PaymentSnapshot) -> Split:
    # Not `loan.schedule`, where a pay-off has taken the place of any instalments that were paid ahead.
    schedule, charges = cached_schedule(loan.terms), payment.charge + payment.gst
    if payment.kind is PaymentKind.PREPAYMENT:
        return Split(payment.amount, 0, charges)
    if payment.kind is PaymentKind.CLOSURE and loan.closure:
        owed = foreclosure_quote(schedule, loan.closure.emis_paid, loan.closure.on, Decimal(0), Decimal(0))
        if payment.amount >= owed.total:
            return Split(owed.principal, owed.total - owed.principal, charges + payment.amount - owed.total)
    if payment.kind is PaymentKind.EMI and payment.instalment and payment.instalment <= schedule.instalments:
        row = schedule.rows[payment.instalment - 1]
        if payment.amount == row.payment:
            return Split(row.principal, row.interest, charges)
    raise RecordsDisagree
