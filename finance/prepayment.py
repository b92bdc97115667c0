"""A part-prepayment's two options, side by side."""

from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from finance.money import Paise
from finance.position import position
from finance.schedule import Schedule, with_prepayment
from finance.terms import Prepayment, Then, check_amount

Booking = TypeVar("Booking", Prepayment, None)


@dataclass(frozen=True, slots=True)
class Outcome(Generic[Booking]):
    """The loan from the day of the prepayment on. What is "left" falls due after that day."""

    schedule: Schedule
    event: Booking  # what to book to get exactly this schedule
    emi: Paise
    emis_left: int
    emis_saved: int
    ends_on: date
    interest_left: Paise
    interest_saved: Paise  # before charges
    net_saving: Paise  # after the charge and its GST, so it can be negative


@dataclass(frozen=True, slots=True)
class PrepaymentComparison:
    baseline: Outcome[None]
    keep_emi: Outcome[Prepayment]
    keep_tenure: Outcome[Prepayment]


def compare_prepayment(
    schedule: Schedule, amount: Paise, on: date, charge: Paise = 0, gst: Paise = 0
) -> PrepaymentComparison:
    """A prepayment on a due date follows that day's instalment. Raises TermsError if it cannot be made."""
    check_amount("charge", charge, least=0)
    check_amount("gst", gst, least=0)
    due = schedule.due_by(on)

    def outcome(after: Schedule, event: Booking, cost: Paise) -> Outcome[Booking]:
        now = position(after, due, on)
        saved = after.interest_saved_against(schedule)
        return Outcome(
            schedule=after,
            event=event,
            emi=now.emi,
            emis_left=now.emis_left,
            emis_saved=schedule.instalments - after.instalments,
            ends_on=after.ends_on,
            interest_left=after.interest_after(due),
            interest_saved=saved,
            net_saving=saved - cost,
        )

    def option(then: Then) -> Outcome[Prepayment]:
        event = Prepayment(amount, then, on=on)
        return outcome(with_prepayment(schedule, event), event, charge + gst)

    return PrepaymentComparison(outcome(schedule, None, 0), option(Then.CHANGE_TENURE), option(Then.CHANGE_EMI))
