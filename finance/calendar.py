"""Due dates, financial years and dates in words."""

from calendar import isleap
from datetime import date
from functools import cache
from itertools import chain
from typing import NamedTuple

MONTH_NAMES = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
_MONTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class FinancialYear(NamedTuple):
    """1 April to 31 March, both included. Two dates in one year give equal values."""

    start: date
    end: date

    @property
    def label(self) -> str:
        return f"{self.start.year}-{self.end.year % 100:02d}"


def add_months(anchor: date, months: int, day: int | None = None) -> date:
    """The anchor's day (or `day`) in a later or earlier month, clamped to that month's end.

    Always count from the anchor: stepping from a clamped date would stick on the 28th.
    """
    year, month = divmod(anchor.year * 12 + anchor.month - 1 + months, 12)
    last = 29 if month == 1 and isleap(year) else _MONTH_DAYS[month]
    return date(year, month + 1, min(day or anchor.day, last))


def monthly_dates(anchor: date, months: int, day: int | None = None) -> tuple[date, ...]:
    """What `add_months` gives for each of 0 to `months`."""
    first, day = anchor.month - 1, day or anchor.day
    years = range(anchor.year, anchor.year + (first + months) // 12 + 1)
    return tuple(chain.from_iterable([_each_month(year, day) for year in years]))[first : first + months + 1]


@cache
def _each_month(year: int, day: int) -> tuple[date, ...]:
    return tuple(add_months(date(year, 1, day), month) for month in range(12))


def financial_year(on: date) -> FinancialYear:
    year = on.year if on.month >= 4 else on.year - 1
    return FinancialYear(date(year, 4, 1), date(year + 1, 3, 31))


def format_date(on: date) -> str:
    """As in "5 November 2026", whatever the machine's locale."""
    return f"{on.day} {MONTH_NAMES[on.month - 1]} {on.year}"


def format_months(months: int, *, in_years: bool) -> str:
    """For people: "30 months", or in years "2.5 years" and "1 year 8 months"."""
    years, rest = divmod(months, 12) if in_years else (0, months)
    if years and rest == 6:
        return f"{years}.5 years"
    parts = ((years, "year"), (rest, "month"))
    return " ".join(f"{count} {unit}{'' if count == 1 else 's'}" for count, unit in parts if count)
