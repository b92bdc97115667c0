"""What a figure is."""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    MONEY = "money"
    RATE = "rate"
    COUNT = "count"
    DURATION = "duration"
    DATE = "date"
    REFERENCE = "reference"
    NUMBER = "number"  # nothing says what it measures


class Flaw(StrEnum):
    """Why a number has no value."""

    VAGUE = "vague"  # "a few thousand"; "two lakh fifty", which may be 2,00,050 or 2,50,000
    MALFORMED = "malformed"  # "50,00", "1.2.3", "⑦"
    TOO_LONG = "too_long"


@dataclass(frozen=True, slots=True)
class DateParts:
    """As much of a date as was written."""

    day: int | None
    month: int | None
    year: int | None
    start: int
    end: int

    @property
    def exists(self) -> bool:
        """Whether some calendar day has these parts."""
        leap_year = 2000
        year, month, day = (
            default if part is None else part
            for part, default in ((self.year, leap_year), (self.month, 1), (self.day, 1))
        )
        try:
            datetime.date(year, month, day)
        except ValueError:
            return False
        return True

    def matches(self, date: datetime.date) -> bool:
        return self.day in (None, date.day) and self.month in (None, date.month) and self.year in (None, date.year)


class Figure(NamedTuple):
    """A quantity, date or reference, with its currency or unit inside `start:end`.

    | Kind | `value` | `unit` |
    |---|---|---|
    | money | rupees, or whole units of another currency | the ISO code, if a currency was named |
    | rate | per cent, also for basis points | percent, percentage point, basis point, or None if implied |
    | duration | as written | second, minute, hour, day, working day, week, fortnight, month, year |
    | count | as written | a singular noun: emi (any instalment), payment, loan, time, score, ... |
    | date, reference | None: see `date` and `reference` | None |

    A quantity that cannot be read exactly has no value, and `flaw` says why.
    """

    kind: Kind
    value: Decimal | None
    start: int
    end: int
    unit: str | None = None
    ordinal: bool = False
    scale: int = 1  # the largest scale word used: 100_000 for "2.5 lakh"
    paise_given: bool = False
    flaw: Flaw | None = None
    date: DateParts | None = None
    reference: str | None = None  # in capitals and ASCII digits

    @property
    def scaled(self) -> bool:
        return self.scale > 1
