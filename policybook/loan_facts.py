"""All that the rules need to know about a loan."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from finance.money import Paise


class RateType(StrEnum):
    FIXED = "fixed"
    FLOATING = "floating"


@dataclass(frozen=True)
class LoanFacts:
    rate_type: RateType
    outstanding: Paise  # principal only
    emis_paid: int
    emis_unpaid: int  # fallen due and not yet paid
    disbursed_on: date
    due_dates: tuple[date, ...]  # of every instalment, paid or not, in order
    prepayment_dates: tuple[date, ...] = ()

    def __post_init__(self) -> None:
        # A mistyped rate type must fail here, not pass for a loan without a lock-in or a charge.
        object.__setattr__(self, "rate_type", RateType(self.rate_type))

    def will_have_paid_on(self, emis: int, today: date) -> date:
        """The day on which that many EMIs will have been paid, if arrears are cleared today and the rest on time."""
        return max([today, *self.due_dates[:emis]])
