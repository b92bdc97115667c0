"""The days that the dashboard covers, and the columns into which its charts divide them."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from django.utils import dateformat

from servicing.admin.days import DaysForm, midnight

USUAL_DAYS = 7
MAX_DAYS = 366
MAX_DAILY_COLUMNS = 31


@dataclass(frozen=True)
class Span:
    label: str
    start: datetime
    end: datetime

    def on(self, column: str) -> dict[str, str]:
        """Filters that suit both a query and the address of a list."""
        return {f"{column}__gte": self.start.isoformat(), f"{column}__lt": self.end.isoformat()}


@dataclass(frozen=True)
class Period:
    since: date
    until: date

    @property
    def days(self) -> int:
        return (self.until - self.since).days + 1

    @property
    def whole(self) -> Span:
        return Span("", midnight(self.since), midnight(self.until, days_later=1))

    @property
    def unit(self) -> str:
        return "hour" if self.days == 1 else "day" if self.days <= MAX_DAILY_COLUMNS else "week"

    @property
    def columns(self) -> list[Span]:
        step, whole = timedelta(**{f"{self.unit}s": 1}), self.whole
        starts = (whole.start + step * n for n in range(-((whole.start - whole.end) // step)))
        style = "H:i" if self.unit == "hour" else "j M"
        return [Span(dateformat.format(start, style), start, min(start + step, whole.end)) for start in starts]


def last_days(days: int, today: date) -> Period:
    return Period(today - timedelta(days - 1), today)


class PeriodForm(DaysForm):
    def __init__(self, query: Any, today: date) -> None:
        usual = last_days(USUAL_DAYS, today)
        super().__init__({name: query.get(name) or getattr(usual, name).isoformat() for name in ("since", "until")})
        for field in self.fields.values():
            field.required = True

    def clean(self) -> dict[str, Any]:
        asked = super().clean()
        if not self.errors and Period(**asked).days > MAX_DAYS:
            self.add_error("until", f"A period can have up to {MAX_DAYS} days.")
        return asked
