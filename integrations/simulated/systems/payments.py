from collections.abc import Iterator
from datetime import date

from finance.ledger import Row
from integrations.contracts.snapshots import BounceReason, PaymentKind, PaymentSnapshot
from integrations.simulated.models import Loan, Origin, Payment
from integrations.simulated.systems.loans import loan_snapshot
from policybook.rules import bounce_terms
from policybook.versions import policy_in_force


def payments(customer_id: str) -> tuple[PaymentSnapshot, ...]:
    loans = Loan.objects.filter(customer_id=customer_id).order_by("id").prefetch_related("events", "payments")
    history = [payment for loan in loans for payment in _history(loan)]
    return tuple(sorted(history, key=_when))[::-1]


def record_bounce(loan: Loan, row: Row, reason: BounceReason) -> None:
    terms = bounce_terms(reason is BounceReason.TECHNICAL, policy_in_force(row.due_date))
    Payment.objects.create(
        loan=loan,
        kind=PaymentKind.EMI,
        on=row.due_date,
        amount=row.payment,
        instalment=row.n,
        bounce_reason=reason,
        charge=terms.charge,
        gst=terms.gst,
        origin=Origin.DAILY,
    )


def _when(payment: PaymentSnapshot) -> tuple[date, bool, bool]:
    """Within a day, a bounce comes before the EMI that is paid, and a prepayment follows both."""
    return payment.on, payment.kind is PaymentKind.PREPAYMENT, payment.bounce_reason is None


def _history(loan: Loan) -> Iterator[PaymentSnapshot]:
    stored = sorted(loan.payments.all(), key=lambda payment: payment.pk)
    for event in loan.events.all():
        if event.amount and event.origin == Origin.IMPORTED:
            yield PaymentSnapshot(loan.id, PaymentKind.PREPAYMENT, event.on, event.amount)
    yield from map(_snapshot, stored)
    # Where our schedule is not the lender's, its amounts are not what the customer paid.
    if not loan.unreconciled:
        yield from _settled_emis(loan, stored)


def _settled_emis(loan: Loan, stored: list[Payment]) -> Iterator[PaymentSnapshot]:
    for row in loan_snapshot(loan).schedule.rows[: loan.emis_paid]:
        attempts = [payment for payment in stored if payment.instalment == row.n]
        if all(attempt.bounce_reason for attempt in attempts):
            on = max([row.due_date, *(attempt.on for attempt in attempts)])
            yield PaymentSnapshot(loan.id, PaymentKind.EMI, on, row.payment, row.n)


def _snapshot(payment: Payment) -> PaymentSnapshot:
    return PaymentSnapshot(
        loan_id=payment.loan_id,
        kind=PaymentKind(payment.kind),
        on=payment.on,
        amount=payment.amount,
        instalment=payment.instalment,
        bounce_reason=BounceReason(payment.bounce_reason) if payment.bounce_reason else None,
        reference=payment.reference,
        charge=payment.charge,
        gst=payment.gst,
    )
