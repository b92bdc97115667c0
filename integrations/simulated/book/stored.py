"""What the systems already hold for the loans and customers in a file."""

from collections.abc import Collection
from dataclasses import dataclass, field, fields
from datetime import date
from typing import Any

from django.db.models import F
from django.db.models.functions import Upper

from integrations.simulated.book.records import BOUNCE, BookCustomer, BookEvent, BookLoan
from integrations.simulated.models import Customer, Loan, LoanEvent, Origin, Payment

LOAN_COLUMNS = [column.name for column in fields(BookLoan) if column.name != "row"]
EVENT_COLUMNS = ("kind", "on", "annual_rate_pct", "amount", "then", "reason", "emi", "instalments")


@dataclass(slots=True)
class StoredLoan:
    loan: BookLoan
    version: int
    imported_emis_paid: int | None
    closed_on: date | None
    events: list[BookEvent] = field(default_factory=list)
    # The last instalment that the customer paid here, if any.
    paid_here: int = 0

    def events_from(self, *origins: Origin) -> list[BookEvent]:
        return [event for event in self.events if event.origin in origins]


def stored_loans(keys: Collection[str]) -> dict[str, StoredLoan]:
    """By their ids in capitals."""
    rows = Loan.objects.alias(key=Upper("id")).filter(key__in=keys)
    found = {
        columns[0]: StoredLoan(BookLoan(*columns), version, imported_emis_paid, closed_on)
        for version, imported_emis_paid, closed_on, *columns in rows.values_list(
            "version", "imported_emis_paid", "closed_on", *LOAN_COLUMNS
        )
    }
    events = LoanEvent.objects.filter(loan__in=list(found)).order_by("id")
    for event in events.values("loan", "origin", *EVENT_COLUMNS, stored_id=F("id")):
        columns: dict[str, Any] = dict(event)
        found[columns.pop("loan")].events.append(BookEvent(**columns))
    bounces = Payment.objects.filter(loan__in=list(found)).exclude(bounce_reason="")
    for loan_id, stored_id, origin, on, reason in bounces.values_list("loan", "id", "origin", "on", "bounce_reason"):
        found[loan_id].events.append(BookEvent(BOUNCE, on, reason=reason, stored_id=stored_id, origin=origin))
    paid = Payment.objects.filter(loan__in=list(found), origin=Origin.BOOKED).exclude(instalment=None)
    for loan_id, instalment in paid.order_by("instalment").values_list("loan", "instalment"):
        found[loan_id].paid_here = instalment or 0
    return {loan_id.upper(): stored for loan_id, stored in found.items()}


def stored_customers(keys: Collection[str]) -> dict[str, tuple[BookCustomer, bool]]:
    """By their ids in capitals, each with whether it is a fictional one."""
    rows = Customer.objects.alias(key=Upper("id")).filter(key__in=keys)
    return {
        columns[0].upper(): (BookCustomer(*columns), fictional)
        for fictional, *columns in rows.values_list("fictional", *BookCustomer._fields)
    }
