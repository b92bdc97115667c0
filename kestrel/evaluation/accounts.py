"""Gives each run of a journey a fictional customer and accounts of its own."""

from dataclasses import dataclass

from django.db import transaction

from finance.money import to_paise
from integrations.simulated.models import Customer, Loan, LoanEvent, Origin
from integrations.simulated.systems.loans import loan_snapshot
from integrations.simulated.systems.payments import record_bounce
from kestrel.evaluation.journey import PLACEHOLDER, LoanFixture
from kestrel.evaluation.loading import Case
from kestrel.scratch import BUSINESS_DATE

FIRST_NUMBER = 700_001


@dataclass(frozen=True)
class Accounts:
    customer_id: str
    stranger_id: str
    # By the name that the journey uses.
    loan_ids: dict[str, str]

    def fill(self, text: str) -> str:
        return PLACEHOLDER.sub(lambda found: self.loan_ids[found[1]], text)


@transaction.atomic
def open_accounts(case: Case) -> Accounts:
    customer, stranger = add_customer("Fictional Borrower"), add_customer("Fictional Stranger")
    loan_ids = {
        name: add_loan(customer if name in case.journey.loans else stranger, fixture)
        for name, fixture in case.loans.items()
    }
    return Accounts(customer.id, stranger.id, loan_ids)


def add_customer(name: str) -> Customer:
    number = FIRST_NUMBER + Customer.objects.count()
    return Customer.objects.create(
        id=f"C-{number}", name=name, mobile=f"9000{number}", email=f"c{number}@example.com", fictional=True
    )


def add_loan(customer: Customer, fixture: LoanFixture) -> str:
    stated = fixture.stated_outstanding
    loan = Loan.objects.create(
        id=f"LN-{FIRST_NUMBER + Loan.objects.count()}",
        customer=customer,
        principal=to_paise(fixture.principal),
        loaded_on=BUSINESS_DATE,
        stated_outstanding=None if stated is None else to_paise(stated),
        unreconciled=stated is not None,
        **fixture.model_dump(exclude={"principal", "stated_outstanding", "rate_changes", "prepayments", "bounces"}),
    )
    for change in fixture.rate_changes:
        loan.events.create(kind=LoanEvent.RATE_CHANGE, origin=Origin.IMPORTED, **change.model_dump())
    for past in fixture.prepayments:
        amount = to_paise(past.amount)
        loan.events.create(kind=LoanEvent.PREPAYMENT, origin=Origin.IMPORTED, on=past.on, amount=amount, then=past.then)
    rows = loan_snapshot(loan).schedule.rows
    for bounce in fixture.bounces:
        record_bounce(loan, rows[bounce.instalment - 1], bounce.reason)
    return loan.id
