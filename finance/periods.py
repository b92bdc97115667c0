"""A loan's periods, and what share of a year any run of days is worth under its day count."""

from calendar import isleap
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import pairwise
from typing import Self

from finance.calendar import monthly_dates
from finance.terms import DayCount, Terms

_BOTH_YEAR_LENGTHS = 365 * 366
_MONTH = Fraction(1, 12)


@dataclass(frozen=True, slots=True)
class Periods:
    """Period n is the days (due_dates[n - 1], due_dates[n]], and is worth weights[n] / year of a year.

    Whole periods share one denominator so that the engine's inner loop needs only integers.
    """

    due_dates: tuple[date, ...]
    weights: tuple[int, ...]
    year: int

    @classmethod
    def of(cls, terms: Terms, count: int) -> Self:
        if terms.period_days:
            due_dates = tuple(map(terms.due_date, range(count + 1)))
        else:
            due_dates = monthly_dates(terms.start_date, count, terms.due_day)
        day_count = terms.conventions.day_count
        if day_count is DayCount.PERIODIC:
            weight, year = nominal_period(terms).as_integer_ratio()
            return cls(due_dates, (0, *[weight] * count), year)
        weights = (_weight(day_count, after, until) for after, until in pairwise(due_dates))
        return cls(due_dates, (0, *weights), _year(day_count))

    @property
    def count(self) -> int:
        return len(self.due_dates) - 1


def nominal_period(terms: Terms) -> Fraction:
    """One period as the textbook sees it, in years."""
    if terms.period_days is None:
        return _MONTH
    return Fraction(terms.period_days, 360 if terms.conventions.day_count is DayCount.ACT_360 else 365)


def period_of(terms: Terms, on: date) -> int:
    """The period that holds a day. Days up to `start_date` belong to period 0, the broken period."""
    start = terms.start_date
    if on <= start:
        return 0
    if terms.period_days:
        return -((start - on).days // terms.period_days)
    months = (on.year - start.year) * 12 + on.month - start.month
    return months if on <= terms.due_date(months) else months + 1


def year_fraction(terms: Terms, n: int, after: date, until: date) -> Fraction:
    """The days (after, until] of period n, in years."""
    day_count = terms.conventions.day_count if n else DayCount.ACT_365
    if day_count is DayCount.PERIODIC:
        whole = terms.due_date(n) - terms.due_date(n - 1)
        return nominal_period(terms) * Fraction((until - after).days, whole.days)
    return Fraction(_weight(day_count, after, until), _year(day_count))


def _year(day_count: DayCount) -> int:
    if day_count is DayCount.ACT_ACT:
        return _BOTH_YEAR_LENGTHS
    return 360 if day_count is DayCount.ACT_360 else 365


def _weight(day_count: DayCount, after: date, until: date) -> int:
    if day_count is not DayCount.ACT_ACT:
        return (until - after).days
    weight = 0
    for year in range(after.year, until.year + 1):
        year_end = min(until, date(year, 12, 31))
        weight += (year_end - after).days * _BOTH_YEAR_LENGTHS // (366 if isleap(year) else 365)
        after = year_end
    return weight
