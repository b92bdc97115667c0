"""Finds the day by which something is to be finished: "by March 2028", "in two years", "six months sooner"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from finance.calendar import add_months
from finance.words.dates import DateParts, find_dates
from finance.words.folding import fold
from finance.words.tenures import Unit, find_durations

MAX_MONTHS = 1200
_DAY = timedelta(days=1)
_YEAR = re.compile(r"(?<![\d,.₹/-])(?<!rs )(?<!rs\. )20\d\d(?![\d/-]|[,.]\d| ?(?:rupees|rs)\b)")
_NEAR_YEAR = re.compile(r"\b(?:(?P<next>next|agle) (?:year|saal)|this year|is saal|year end|end of the year)\b")
_A_YEAR = re.compile(r"\b(?:a|an) year\b")
_BEFORE = re.compile(r"\bbefore (?:the )?(?:year )?$")
_BEFORE_IN_HINDI = re.compile(r" (?:se pehle|से पहले)")
_SOONER = re.compile(r" (?:early|earlier|sooner|faster|ahead|before|pehle|jaldi|पहले|जल्दी)")
_CUT_BY = re.compile(r"\b(?:cut|reduc|shorten|trim|shave|knock)\w* (?:(?:\w+ ){0,3}by )?$")


@dataclass(frozen=True, slots=True)
class Deadline:
    on: date
    # The date or the length of time alone, without the words that say how it is meant.
    words: str


def find_deadlines(text: str, today: date, ends_on: date) -> list[Deadline]:
    """A month or a year runs to its last day. `ends_on` is what "sooner" is counted back from."""
    text = " ".join(fold(text).split())
    return [*_dates(text, today), *_lengths(text, today, ends_on)] or list(_years(text, today))


def _dates(text: str, today: date) -> Iterator[Deadline]:
    for parts in find_dates(text):
        end = parts.end
        if parts.year is None and (year := _NEAR_YEAR.match(text, end + 1)):
            parts, end = replace(parts, year=today.year + bool(year["next"])), year.end()
        if span := _span(parts, today):
            yield _deadline(text, parts.start, end, *span)


def _span(parts: DateParts, today: date) -> tuple[date, date] | None:
    """The first and last day that the parts can mean. Without a year, the next time that they come round."""
    if parts.month is None:
        return (date(parts.year, 1, 1), date(parts.year, 12, 31)) if parts.year else None
    year = parts.year or today.year + ((parts.month, parts.day or 31) < (today.month, today.day))
    month = date(year, parts.month, 1)
    return add_months(month, 0, parts.day or 1), add_months(month, 0, parts.day or 31)


def _deadline(text: str, start: int, end: int, first: date, last: date) -> Deadline:
    before = _BEFORE.search(text, 0, start) or _BEFORE_IN_HINDI.match(text, end)
    return Deadline(first - _DAY if before else last, text[start:end])


def _lengths(text: str, today: date, ends_on: date) -> Iterator[Deadline]:
    lengths = [
        (each.value * (12 if each.unit is Unit.YEAR else 1), each.start, each.end)
        for each in find_durations(text)
        if each.unit in (Unit.MONTH, Unit.YEAR)
    ]
    for months, start, end in lengths or [(Decimal(12), *found.span()) for found in _A_YEAR.finditer(text)]:
        if 0 < months <= MAX_MONTHS and months == int(months):
            sooner = _SOONER.match(text, end) or _CUT_BY.search(text, 0, start)
            on = add_months(ends_on, -int(months)) if sooner else add_months(today, int(months))
            yield Deadline(on, text[start:end])


def _years(text: str, today: date) -> Iterator[Deadline]:
    years = [(int(found[0]), found) for found in _YEAR.finditer(text)]
    years += [(today.year + bool(found["next"]), found) for found in _NEAR_YEAR.finditer(text)]
    for year, found in years:
        yield _deadline(text, *found.span(), date(year, 1, 1), date(year, 12, 31))
