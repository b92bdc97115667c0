"""Finds lengths of time, from days to years."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from finance.words.figures import Kind, find_figures
from finance.words.folding import fold
from finance.words.units import AND


class Unit(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"


_UNITS = {unit.value: (unit, 1) for unit in Unit} | {
    "working day": (Unit.DAY, 1),
    "fortnight": (Unit.WEEK, 2),
    "decade": (Unit.YEAR, 10),
}
_MONTHS_IN_A_YEAR = 12


@dataclass(frozen=True, slots=True)
class Duration:
    value: Decimal
    unit: Unit
    start: int
    end: int
    working: bool = False  # "7 working days"


def find_durations(text: str) -> list[Duration]:
    """Each in the unit that was written, except that "2 years and 6 months" is one duration of 30 months."""
    durations: list[Duration] = []
    for figure in find_figures(text):
        if figure.kind is not Kind.DURATION or figure.value is None or figure.ordinal or figure.unit not in _UNITS:
            continue
        unit, multiple = _UNITS[figure.unit]
        duration = Duration(figure.value * multiple, unit, figure.start, figure.end, figure.unit == "working day")
        if durations and _are_years_and_months(text, durations[-1], duration):
            years = durations.pop()
            duration = Duration(years.value * _MONTHS_IN_A_YEAR + duration.value, unit, years.start, duration.end)
        durations.append(duration)
    return durations


def _are_years_and_months(text: str, first: Duration, second: Duration) -> bool:
    if (first.unit, second.unit) != (Unit.YEAR, Unit.MONTH) or not 0 < second.value < _MONTHS_IN_A_YEAR:
        return False
    between = fold(text[first.end : second.start]).strip()
    return not between or between in AND
