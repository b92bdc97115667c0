"""Chart geometry. Positions are percentages of the plot, so that a chart fits any width and its text stays sharp."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import count

from django.utils.dateformat import format as format_day
from django.utils.translation import gettext as _

from finance.currency import RUPEES, format_money, sign_of
from finance.money import PAISE_PER_RUPEE, Paise, to_paise

# An ISO date and an amount in rupees, as a tool stores them.
Points = Sequence[Sequence[str]]

MAX_INTERVALS = 4
LAKH = 1_00_000 * PAISE_PER_RUPEE
CRORE = 100 * LAKH


@dataclass(frozen=True)
class Tick:
    at: str
    label: str


@dataclass(frozen=True)
class Line:
    name: str
    path: str


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    amounts: list[Tick]
    dates: list[Tick]


@dataclass(frozen=True)
class Plot:
    first: date
    last: date
    levels: range
    currency: str = RUPEES

    def x(self, day: date) -> str:
        return f"{100 * (day - self.first).days / max(1, (self.last - self.first).days):.2f}"

    def y(self, amount: Paise) -> str:
        return f"{100 * (self.levels[-1] - amount) / (self.levels[-1] - self.levels[0]):.2f}"

    def chart(self, lines: list[Line], days: Sequence[date]) -> Chart:
        amounts = [Tick(self.y(level), short_amount(level, self.levels.step, self.currency)) for level in self.levels]
        return Chart(lines, amounts, [Tick(self.x(day), format_day(day, "M Y")) for day in dict.fromkeys(days)])


def step_chart(points: Points) -> Chart:
    """An amount that holds until it changes. The axis is cut to the range, where a small change can be seen."""
    steps = read(points)
    days, amounts = [day for day, _amount in steps], [amount for _day, amount in steps]
    margin = max((max(amounts) - min(amounts)) // 4, PAISE_PER_RUPEE)
    plot = Plot(days[0], days[-1], levels(max(0, min(amounts) - margin), max(amounts) + margin))
    path = f"M0 {plot.y(amounts[0])}" + "".join(f"H{plot.x(day)}V{plot.y(amount)}" for day, amount in steps) + "H100"
    return plot.chart([Line("steps", path)], [days[0], days[len(days) // 2], days[-1]])


def line_chart(series: Mapping[str, Points], currency: str = RUPEES) -> Chart:
    lines = {name: read(points) for name, points in series.items()}
    days, amounts = zip(*(point for line in lines.values() for point in line), strict=True)
    plot = Plot(min(days), max(days), levels(0, max(amounts)), currency)
    paths = [
        Line(name, "M" + "L".join(f"{plot.x(day)} {plot.y(amount)}" for day, amount in line))
        for name, line in lines.items()
    ]
    return plot.chart(paths, [plot.first, plot.first + (plot.last - plot.first) / 2, plot.last])


def read(points: Points) -> list[tuple[date, Paise]]:
    return [(date.fromisoformat(day), to_paise(amount)) for day, amount in points]


def levels(low: Paise, high: Paise) -> range:
    """Round amounts that enclose the two."""
    steps = (PAISE_PER_RUPEE * digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if -(-high // step) - low // step <= MAX_INTERVALS)
    bottom = low // step * step
    return range(bottom, max(high, bottom + 1) + step, step)


def short_amount(amount: Paise, step: Paise, currency: str = RUPEES) -> str:
    abroad = ((10 * LAKH, f"{sign_of(currency)}%sM"), (LAKH // 100, f"{sign_of(currency)}%sK"))
    for unit, wording in ((CRORE, _("₹%s cr")), (LAKH, _("₹%s L"))) if currency == RUPEES else abroad:
        if amount >= unit and step * 10 >= unit:
            return wording % format(Decimal(amount) / unit, "f")
    return format_money(amount, currency)
