"""Where a loan stands on a day, given how many instalments have been settled."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from operator import attrgetter

from finance.ledger import EmiChange, Row, Schedule
from finance.money import Paise
from finance.terms import Prepayment, check_count

__all__ = ["EmiChange", "Position", "emi_changes", "position", "unpaid_rows"]


@dataclass(frozen=True, slots=True)
class Position:
    outstanding: Paise  # principal, with the principal of unpaid instalments in it
    emi: Paise  # the level EMI of the coming instalment; nothing once the principal is repaid
    annual_rate_pct: Decimal
    next_due_on: date | None  # of the oldest unpaid instalment, so in the past on an overdue loan
    next_payment: Paise | None
    emis_paid: int
    emis_left: int
    emis_unpaid: int  # due on or before the day
    emis_overdue: int  # due before the day
    ends_on: date
    closed: bool


def position(schedule: Schedule, emis_paid: int, on: date) -> Position:
    unpaid = unpaid_rows(schedule, emis_paid, on)
    left = schedule.rows[emis_paid:]
    outstanding = schedule.terms.principal - sum(map(attrgetter("principal"), schedule.rows[:emis_paid]))
    rate = schedule.terms.annual_rate_pct
    for change in schedule.changes:
        if change.on <= on:
            rate = change.rate_after
            outstanding -= change.event.amount if isinstance(change.event, Prepayment) else 0
    next_row = next((row for row in left if row.payment), None)
    coming = next((row for row in left if row.due_date >= on), schedule.rows[-1])
    closed = next_row is None and not outstanding
    return Position(
        outstanding=outstanding,
        emi=coming.emi if outstanding else 0,
        annual_rate_pct=rate,
        next_due_on=next_row.due_date if next_row else None,
        next_payment=next_row.payment if next_row else None,
        emis_paid=emis_paid,
        emis_left=0 if closed else len(left),
        emis_unpaid=len(unpaid),
        emis_overdue=sum(row.due_date < on for row in unpaid),
        ends_on=schedule.ends_on,
        closed=closed,
    )


def unpaid_rows(schedule: Schedule, emis_paid: int, on: date) -> list[Row]:
    """Instalments due on or before a day and not settled. One that asks for nothing cannot be missed."""
    check_count("emis_paid", emis_paid, 0, schedule.instalments)
    return [row for row in schedule.rows[emis_paid : schedule.due_by(on)] if row.payment]


def emi_changes(schedule: Schedule) -> tuple[EmiChange, ...]:
    """The events that moved the EMI or the tenure, oldest first."""
    return tuple(
        change
        for change in schedule.changes
        if change.emi_before != change.emi_after or change.instalments_before != change.instalments_after
    )
