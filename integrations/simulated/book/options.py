"""What a person can say about a file that does not say it itself."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any

from integrations.simulated.book.columns import CONVENTIONS, EVENTS, LOANS
from integrations.simulated.book.reading.dates import DateOrder
from integrations.simulated.book.reading.numbers import DecimalMark
from integrations.simulated.book.reading.problems import quoted

EVENTS_PREFIX = "events."


class RateUnit(StrEnum):
    PERCENT = "percent"
    FRACTION = "fraction"


@dataclass(frozen=True)
class Options:
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    rate_unit: RateUnit | None = None
    encoding: str = ""
    sheet: str = ""
    events_sheet: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    conventions: Mapping[str, str] = field(default_factory=dict)
    replace_events: bool = False

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Options":
        """From a form's or a command's values, under the same names, with the choices still as text."""
        choices = {"date_order": DateOrder, "decimal_mark": DecimalMark, "rate_unit": RateUnit}
        chosen: dict[str, Any] = {name: kind(given[name]) if given[name] else None for name, kind in choices.items()}
        return cls(**{option.name: given[option.name] for option in fields(cls)} | chosen)

    @property
    def loan_columns(self) -> dict[str, str]:
        return {name: title for name, title in self.columns.items() if not name.startswith(EVENTS_PREFIX)}

    @property
    def event_columns(self) -> dict[str, str]:
        names = self.columns.keys() - self.loan_columns.keys()
        return {name.removeprefix(EVENTS_PREFIX): self.columns[name] for name in names}


def read_columns(settings: Iterable[str]) -> dict[str, str]:
    names = [*LOANS.required, *LOANS.optional, *(EVENTS_PREFIX + name for name in [*EVENTS.required, *EVENTS.optional])]
    return _pairs(settings, names)


def read_conventions(settings: Iterable[str]) -> dict[str, str]:
    conventions = _pairs(settings, list(CONVENTIONS))
    for name, value in conventions.items():
        try:
            conventions[name] = CONVENTIONS[name](value.lower()).value
        except ValueError:
            raise ValueError(f"{name} must be one of {', '.join(CONVENTIONS[name])}, not {quoted(value)}.") from None
    return conventions


def _pairs(settings: Iterable[str], names: list[str]) -> dict[str, str]:
    pairs = {}
    for setting in filter(str.strip, settings):
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not equals or name not in names:
            raise ValueError(f"{quoted(setting)} must be NAME=VALUE, where NAME is one of {', '.join(names)}.")
        pairs[name] = value
    return pairs
