"""A scenario's schedule from the day that the money goes out, as rows and as a spreadsheet."""

import csv
import io
from dataclasses import asdict, dataclass, fields
from datetime import date

from finance.money import plain
from servicing.calculator.comparison import Comparison, Scenario


@dataclass(frozen=True)
class Line:
    n: int
    due_date: date
    opening: str
    principal: str
    interest: str
    payment: str
    balance: str


def lines_of(scenario: Scenario) -> list[Line]:
    """Line 0, where there is one, adds the interest of a course to the loan."""
    schedule, added = scenario.schedule, scenario.added_interest
    lines = [
        Line(row.n, row.due_date, *map(plain, (row.opening, row.principal, row.interest, row.payment, row.balance)))
        for row in schedule.rows
    ]
    if added:
        amounts = (scenario.principal, 0, added, 0, schedule.terms.principal)
        lines.insert(0, Line(0, schedule.terms.start_date, *map(plain, amounts)))
    return lines


def as_csv(comparison: Comparison) -> str:
    """No cell holds a customer's words or a minus sign, so none can be read as a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["scenario", "currency", *(field.name for field in fields(Line))])
    for scenario in comparison.scenarios:
        start = (scenario.name, comparison.question.currency)
        writer.writerows((*start, *asdict(line).values()) for line in lines_of(scenario))
    return text.getvalue()
