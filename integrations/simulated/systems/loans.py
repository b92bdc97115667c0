from finance.prepayment import compare_prepayment
from finance.terms import TermsError
from integrations.contracts.commands import BookPrepayment
from integrations.contracts.errors import Refusal, RefusalCode
from integrations.contracts.snapshots import LoanSnapshot, PaymentKind, RateReset, StatedFigures
from integrations.simulated.models import Loan, LoanEvent, Origin, Payment
from integrations.simulated.terms import loan_terms
from policybook.loan_facts import RateType


def loans(customer_id: str) -> tuple[LoanSnapshot, ...]:
    # Loans are read before their events, so a booking in between leaves an old version, which a write refuses.
    rows = Loan.objects.filter(customer_id=customer_id).order_by("disbursed_on", "id").prefetch_related("events")
    return tuple(loan_snapshot(loan) for loan in rows)


def loan_snapshot(loan: Loan) -> LoanSnapshot:
    events = list(loan.events.all())
    by_date = sorted(events, key=lambda event: event.on)
    return LoanSnapshot(
        loan_id=loan.id,
        product=loan.product,
        rate_type=RateType(loan.rate_type),
        terms=loan_terms(loan, events),
        disbursed_on=loan.disbursed_on,
        emis_paid=loan.emis_paid,
        version=loan.version,
        resets=tuple(
            RateReset(event.on, event.annual_rate_pct, event.reason)
            for event in by_date
            if event.annual_rate_pct is not None
        ),
        prepaid_on=tuple(event.on for event in by_date if event.kind == LoanEvent.PREPAYMENT),
        stated=StatedFigures(loan.stated_emi, loan.stated_outstanding, loan.loaded_on) if loan.unreconciled else None,
    )


def book_prepayment(customer_id: str, command: BookPrepayment, reference: str) -> None:
    loan = Loan.objects.select_for_update().filter(pk=command.loan_id, customer_id=customer_id).first()
    if loan is None:
        raise Refusal(RefusalCode.NO_SUCH_ACCOUNT)
    if loan.version != command.account_version:
        raise Refusal(RefusalCode.ACCOUNT_CHANGED)
    if not _can_prepay(loan_snapshot(loan), command):
        raise Refusal(RefusalCode.NOT_POSSIBLE)
    booking = {"loan": loan, "on": command.on, "amount": command.amount, "origin": Origin.BOOKED}
    LoanEvent.objects.create(kind=LoanEvent.PREPAYMENT, then=command.then, **booking)
    Payment.objects.create(
        kind=PaymentKind.PREPAYMENT, charge=command.charge, gst=command.gst, reference=reference, **booking
    )
    loan.version += 1
    loan.save(update_fields=["version"])


def _can_prepay(loan: LoanSnapshot, command: BookPrepayment) -> bool:
    """Only whether the ledger can take it. What a customer is allowed to do is for the policy to say."""
    rewrites_a_settled_emi = loan.schedule.due_by(command.on) < loan.emis_paid
    if rewrites_a_settled_emi or not loan.reconciled:
        return False
    try:
        compare_prepayment(loan.schedule, command.amount, command.on, command.charge, command.gst)
    except TermsError:
        return False
    return True
