"""A customer confirmed each booked action against the loan as it then stood. An import may carry on from there,
but may not rewrite it."""

from collections.abc import Iterator
from datetime import date

from finance.calendar import add_months
from integrations.simulated.book.columns import CONVENTIONS
from integrations.simulated.book.history import History
from integrations.simulated.book.reconciliation import reproduces
from integrations.simulated.book.records import BOUNCE, BookLoan
from integrations.simulated.book.stored import StoredLoan
from integrations.simulated.models import Origin
from integrations.simulated.terms import loan_terms

CONTRACT = ("rate_type", "principal", "annual_rate_pct", "tenure_months", "disbursed_on", "first_due_on", *CONVENTIONS)
POSTING_DELAY_DAYS = 7


def overwrites(loan: BookLoan, history: History, stored: StoredLoan, today: date) -> Iterator[tuple[str, str]]:
    """The column and the message for each way in which the row would undo a booked action."""
    if stored.closed_on:
        yield "loan_id", f"The customer closed this loan on {stored.closed_on}, so it can no longer change."
        return
    if stored.paid_here:
        refusal = f"This would overwrite EMI {stored.paid_here}, which the customer paid here"
        if loan.emis_paid < stored.paid_here:
            yield "emis_paid", f"{refusal}."
        for name in (name for name in CONTRACT if getattr(loan, name) != getattr(stored.loan, name)):
            yield name, f"{refusal}: the loan's terms can no longer change."
        due_on = add_months(stored.loan.first_due_on, stored.paid_here - 1)
        for event in (each for each in (*history.added, *history.removed) if each.kind != BOUNCE and each.on < due_on):
            yield "loan_id", f"{refusal}: {event} in the events file would change its amount."
    booked = stored.events_from(Origin.BOOKED)
    if not booked:
        return
    latest = max(booked, key=lambda event: event.on)
    refusal = f"This would overwrite {latest}, which the customer booked"
    for name in CONTRACT:
        if getattr(loan, name) != getattr(stored.loan, name):
            yield name, f"{refusal}: the loan's terms can no longer change."
    if loan.emis_paid < stored.loan.emis_paid:
        yield "emis_paid", f"{refusal}: {stored.loan.emis_paid} EMIs are already paid."
    for event in [*history.added, *history.removed]:
        if event.kind != BOUNCE and event.on <= latest.on:
            yield "loan_id", f"{refusal}: {event} in the events file differs from the history it was quoted on."
        elif not event.stored_id and event.amount:
            for twin in booked:
                if event.amount == twin.amount and (event.on - twin.on).days <= POSTING_DELAY_DAYS:
                    yield "loan_id", f"In the events file, {event} seems to repeat {twin}. Give it that date."
    others = [event for event in history.loan_events if event.origin != Origin.BOOKED]
    terms, without = loan_terms(loan, history.loan_events), loan_terms(loan, others)
    if not reproduces(loan, terms, today) and reproduces(loan, without, today):
        column = "emi" if loan.stated_outstanding is None else "outstanding"
        yield column, f"{refusal}: the lender's figures do not include it yet."
