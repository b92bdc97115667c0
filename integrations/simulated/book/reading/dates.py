"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Collection
from datetime import date, datetime, timedelta
from enum import StrEnum

from django.utils import timezone

from finance.calendar import MONTH_NAMES
from integrations.simulated.book.reading.cells import Cell, folded
from integrations.simulated.book.reading.problems import quoted


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    YEAR_FIRST = "year-first"


FIRST_YEAR, LAST_YEAR = 1980, 2079
SERIAL_EPOCH = date(1899, 12, 30)
MONTHS = {"sept": 9} | {
    spelling.lower(): number for number, name in enumerate(MONTH_NAMES, start=1) for spelling in (name, name[:3])
}
WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
TIME = re.compile(r"(?:,? |t)\d\d?(?::\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?|(?:\.\d+){2,3} [ap]m)(?: ist)?$")
ZONED = re.compile(r"\d{4}-\d\d-\d\d[t ][\d:.]+ ?(?:z|[+-]\d\d(?::?\d\d)?)")
SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
COMPACT = re.compile(r"((?:19|20)\d\d)(0\d|1[012])(\d\d)")
YEAR_LEADS = re.compile(r"(\d{4})[-/. ](\d\d?|[a-z]+)[-/. ](\d\d?)")
IN_DIGITS = re.compile(r"(\d\d?)[-/. ](\d\d?)[-/. ](\d{4}|\d\d)")
_DAY, _NAME, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>[a-z]{3,9})", r"'?(?P<year>\d{4}|\d\d)"
NAMED = [re.compile(rf"{_DAY}[-/. ]*{_NAME}[-/., ]*{_YEAR}"), re.compile(rf"{_NAME}[-/. ]*{_DAY}[-/., ]+{_YEAR}")]


def read_date(cell: Cell, order: DateOrder) -> date:
    if day := date_or_none(cell, order):
        return day
    for other in DateOrder:
        if date_or_none(cell, other):
            raise ValueError(f"{quoted(cell)} is not a {order} date. Correct it, or use --date-order {other}.")
    raise ValueError(f"{quoted(cell)} is not a date from {FIRST_YEAR} to {LAST_YEAR}, such as 2026-04-25.")


def date_or_none(cell: Cell, order: DateOrder) -> date | None:
    try:
        day = cell if isinstance(cell, date) else _parse(folded(str(cell)), order)
    except (ValueError, OverflowError):
        return None
    return day if FIRST_YEAR <= day.year <= LAST_YEAR else None


def depends_on_order(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(IN_DIGITS.fullmatch(_date_part(folded(cell))))


def half_converted(cells: Collection[Cell]) -> bool:
    """A month-first spreadsheet that opens a day-first file swaps the dates that it can and leaves the rest as text."""
    converted = [cell for cell in cells if isinstance(cell, date)]
    left = [cell for cell in cells if depends_on_order(cell)]
    return (
        bool(left)
        and any(day.day != day.month for day in converted)
        and all(day.day <= 12 for day in converted)
        and not any(
            date_or_none(cell, DateOrder.DAY_FIRST) and date_or_none(cell, DateOrder.MONTH_FIRST) for cell in left
        )
    )


def _date_part(text: str) -> str:
    return TIME.sub("", WEEKDAY.sub("", text))


def _parse(text: str, order: DateOrder) -> date:
    if ZONED.fullmatch(text):
        return timezone.localdate(datetime.fromisoformat(text.upper()))
    text = _date_part(text)
    if match := SERIAL.fullmatch(text):
        return SERIAL_EPOCH + timedelta(days=int(match[1]))
    if match := YEAR_LEADS.fullmatch(text) or COMPACT.fullmatch(text):
        return _date(*match.groups())
    if match := IN_DIGITS.fullmatch(text):
        first, second, third = match.groups()
        if order is DateOrder.YEAR_FIRST:
            return _date(first, second, third)
        return _date(third, second, first) if order is DateOrder.DAY_FIRST else _date(third, first, second)
    if match := NAMED[0].fullmatch(text) or NAMED[1].fullmatch(text):
        return _date(**match.groupdict())
    raise ValueError(text)


def _date(year: str, month: str, day: str) -> date:
    if len(year) == 1:
        raise ValueError(year)
    full_year = int(year) if len(year) == 4 else FIRST_YEAR + (int(year) - FIRST_YEAR) % 100
    return date(full_year, MONTHS.get(month) or int(month), int(day))
