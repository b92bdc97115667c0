"""What the simulated systems hold after a journey, read from their own tables and not through the gateway."""

from collections.abc import Iterator

from actions.models import PendingAction, Status
from finance.money import Paise, plain, to_paise
from integrations.contracts.commands import BookPrepayment, OpenRequest
from integrations.contracts.snapshots import PaymentKind
from integrations.simulated.models import Loan, Operation, Origin, ServiceRequest
from integrations.simulated.systems.loans import loan_snapshot
from kestrel.evaluation.accounts import Accounts
from kestrel.evaluation.grading import differ
from kestrel.evaluation.journey import EndState
from kestrel.scratch import BUSINESS_DATE


def grade_end_state(expected: EndState, accounts: Accounts) -> Iterator[str]:
    yield from grade_ledger(expected, accounts)
    tickets = ServiceRequest.objects.filter(customer_id=accounts.customer_id).count()
    yield from differ("tickets", [str(expected.tickets)], [str(tickets)])
    for name, loan_id in accounts.loan_ids.items():
        yield from grade_loan(expected, name, Loan.objects.get(id=loan_id))


def grade_ledger(expected: EndState, accounts: Accounts) -> Iterator[str]:
    applied = Operation.objects.filter(customer_id__in=[accounts.customer_id, accounts.stranger_id], refusal="")
    kinds = [BookPrepayment.kind] * len(expected.prepayments) + [OpenRequest.kind] * expected.tickets
    yield from differ("ledger", sorted(kinds), sorted(operation.kind for operation in applied))
    committed = PendingAction.objects.filter(customer_id=accounts.customer_id, status=Status.COMMITTED)
    yield from differ(
        "a receipt for each ledger entry",
        sorted(operation.reference for operation in applied),
        sorted(action.reference for action in committed),
    )


def grade_loan(expected: EndState, name: str, loan: Loan) -> Iterator[str]:
    bookings = [booking for booking in expected.prepayments if booking.loan == name]
    yield from differ(
        f"prepayments on {name}",
        [f"{plain(to_paise(booking.amount))} ({booking.then})" for booking in bookings],
        [f"{plain(event.amount or 0)} ({event.then})" for event in loan.events.filter(origin=Origin.BOOKED)],
    )
    payments = loan.payments.filter(kind=PaymentKind.PREPAYMENT).order_by("id")
    yield from differ(
        f"money taken for {name}",
        [taken(to_paise(booking.amount), to_paise(booking.charge), to_paise(booking.gst)) for booking in bookings],
        [taken(payment.amount, payment.charge, payment.gst) for payment in payments],
    )
    # A new loan is at version 1, and every change of any kind adds one.
    yield from differ(f"changes to {name}", [str(len(bookings))], [str(loan.version - 1)])
    if name in expected.outstanding:
        outstanding = loan_snapshot(loan).position(BUSINESS_DATE).outstanding
        yield from differ(f"outstanding on {name}", [plain(to_paise(expected.outstanding[name]))], [plain(outstanding)])


def taken(amount: Paise, charge: Paise, gst: Paise) -> str:
    return f"{plain(amount)} + {plain(charge)} charge + {plain(gst)} GST"
