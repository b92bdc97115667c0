"""A repayment schedule as a value: its rows, its totals and what each event did to it."""

from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple

from finance.money import Paise
from finance.periods import Periods
from finance.terms import Event, Terms
from finance.timeline import PlacedEvent


class Row(NamedTuple):
    """One instalment. payment = principal + interest, and balance = opening - principal - prepaid."""

    n: int
    due_date: date
    opening: Paise
    principal: Paise
    interest: Paise
    payment: Paise
    balance: Paise
    prepaid: Paise  # during the period, or straight after its instalment
    annual_rate_pct: Decimal  # on the due date
    emi: Paise  # the level EMI in force; a moratorium's payments and the last one differ from it
    deferred_interest: Paise  # earned so far and left for a later row


@dataclass(frozen=True, slots=True)
class EmiChange:
    """The loan just before an event and just after it. Instalments count the whole loan."""

    placed: PlacedEvent
    first_due_on: date
    emi_before: Paise
    emi_after: Paise
    rate_before: Decimal
    rate_after: Decimal
    instalments_before: int
    instalments_after: int

    @property
    def event(self) -> Event:
        return self.placed.event

    @property
    def on(self) -> date:
        return self.placed.on


@dataclass(frozen=True, slots=True)
class Schedule:
    terms: Terms
    rows: tuple[Row, ...] = field(repr=False)
    emi: Paise  # as signed
    final_emi: Paise  # after every event
    broken_period_interest: Paise  # charged apart, so in no row and no total
    changes: tuple[EmiChange, ...]  # one for each event that took effect, in order
    periods: Periods = field(repr=False, compare=False)

    @property
    def instalments(self) -> int:
        return len(self.rows)

    @property
    def ends_on(self) -> date:
        return self.rows[-1].due_date

    @property
    def total_interest(self) -> Paise:
        return self.interest_after(0)

    @property
    def total_payment(self) -> Paise:
        """Instalments and prepayments together."""
        return self.terms.principal + self.total_interest

    def interest_after(self, n: int) -> Paise:
        """The interest in the instalments that follow instalment n."""
        return sum(map(attrgetter("interest"), self.rows[n:]))

    def interest_saved_against(self, other: "Schedule") -> Paise:
        """How much less interest this schedule charges, the broken period included."""
        return other.total_interest + other.broken_period_interest - self.total_interest - self.broken_period_interest

    def due_by(self, on: date) -> int:
        """How many instalments fall on or before a day."""
        return bisect_right(self.rows, on, key=attrgetter("due_date"))
