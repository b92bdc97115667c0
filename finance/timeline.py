"""Events in the order they take effect, and interest over a period that they split."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction

from finance.money import Paise, divide_half_up
from finance.periods import period_of, year_fraction
from finance.terms import Event, Prepayment, RateChange, Terms, TermsError

_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class PlacedEvent:
    event: Event
    on: date  # the day of a prepayment or a rescheduling, or the first day of a rate
    cut: date  # the last day that earns interest on the old balance or at the old rate
    n: int  # the row that records it
    follows_instalment: bool  # a prepayment or a rescheduling on a due date

    def __str__(self) -> str:
        return f"the {self.event.type.replace('_', ' ')} on {self.on}"


def timeline(terms: Terms) -> list[PlacedEvent]:
    """Of two rates for one day, only the later given counts. Other events of one day keep the order given."""
    others, rates = [], {}
    for event in terms.events:
        placed = _place(terms, event)
        if isinstance(event, RateChange):
            rates[placed.on] = placed
        else:
            others.append(placed)
    return sorted([*others, *rates.values()], key=lambda placed: placed.cut)


def accrue(terms: Terms, n: int, balance: Paise, rate: Decimal, events: Iterable[PlacedEvent], until: date) -> Fraction:
    """Unrounded interest from the start of period n to `until`, given the balance and rate that it opened with."""
    after = max(terms.due_date(n - 1), terms.interest_from) if n else terms.interest_from
    total = Fraction(0)
    for placed in events:
        if placed.cut >= until:
            break
        if placed.cut > after:
            total += balance * Fraction(rate) * year_fraction(terms, n, after, placed.cut)
            after = placed.cut
        if isinstance(placed.event, Prepayment):
            balance -= placed.event.amount
        elif isinstance(placed.event, RateChange):
            rate = placed.event.annual_rate_pct
    if until > after:
        total += balance * Fraction(rate) * year_fraction(terms, n, after, until)
    return total / 100


def round_interest(terms: Terms, interest: Fraction) -> Paise:
    step = terms.conventions.interest_step.paise
    return divide_half_up(interest.numerator, interest.denominator * step) * step


def _place(terms: Terms, event: Event) -> PlacedEvent:
    ends_its_day = not isinstance(event, RateChange)
    if event.on is not None:
        on = event.on
        if on < terms.interest_from:
            raise TermsError("events", f"the date {on} is before the loan began, on {terms.interest_from}")
    else:
        n = event.n or 0
        on = terms.due_date(n) if ends_its_day else max(terms.due_date(n - 1), terms.interest_from) + _DAY
    n = max(1, period_of(terms, on))
    return PlacedEvent(event, on, on if ends_its_day else on - _DAY, n, ends_its_day and on == terms.due_date(n))
