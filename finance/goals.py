"""Working backwards from what a borrower wants to the prepayment that gets it."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from finance.money import PAISE_PER_RUPEE, Paise
from finance.position import Position, position
from finance.schedule import Schedule, with_prepayment
from finance.terms import Prepayment, Then


@dataclass(frozen=True, slots=True)
class FinishBy:
    """The last instalment falls on or before this day."""

    on: date
    then: ClassVar[Then] = Then.CHANGE_TENURE

    def is_met(self, loan: Position) -> bool:
        return loan.ends_on <= self.on


@dataclass(frozen=True, slots=True)
class EmiUnder:
    """The EMI is less than this amount."""

    amount: Paise
    then: ClassVar[Then] = Then.CHANGE_EMI

    def is_met(self, loan: Position) -> bool:
        return loan.emi < self.amount


Goal = FinishBy | EmiUnder


def prepayment_needed(schedule: Schedule, on: date, goal: Goal) -> Paise | None:
    """The smallest whole-rupee prepayment on that day: zero if the goal is met, and None if only closing meets it."""
    due = schedule.due_by(on)
    now = position(schedule, due, on)
    if goal.is_met(now):
        return 0

    def is_enough(amount: Paise) -> bool:
        return goal.is_met(position(with_prepayment(schedule, Prepayment(amount, goal.then, on=on)), due, on))

    # Each try goes through the engine that books it, so the answer holds under any convention.
    amounts = range(PAISE_PER_RUPEE, now.outstanding, PAISE_PER_RUPEE)
    first = bisect_left(amounts, True, key=is_enough)
    return amounts[first] if first < len(amounts) else None
