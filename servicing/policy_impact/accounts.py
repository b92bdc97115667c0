"""The loans behind a run's totals. They are named by account id alone."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Abs

from finance.money import plain
from policybook.rules import Obstacle
from servicing.models import ImpactRun, LoanChange
from servicing.policy_impact.comparison import Measure, Standing
from servicing.policy_impact.summary import ELIGIBILITY, MEASURES, figure

TITLES: dict[str, str] = {
    **{measure.value: title for measure, (title, _) in MEASURES.items()},
    Standing.UNRECONCILED.value: "Not compared: unreconciled",
    Standing.UNREADABLE.value: "Not compared: no schedule",
}
OBSTACLES: dict[str, str] = {
    Obstacle.LOCK_IN: "Lock-in",
    Obstacle.YEARLY_LIMIT: "Prepayments in the year",
    Obstacle.TOO_SMALL_A_BALANCE: "No amount fits the limits",
}
HEADINGS = ["Loan", "What changes", "Before", "After", "Change", "Unit", "Because of"]
ROWS_A_QUERY = 2_000


def matching(run: ImpactRun, measure: str = "", direction: str = "", loan: str = "") -> QuerySet[LoanChange]:
    changes = run.changes.all()
    if measure:
        changes = changes.filter(measure=measure)
    if direction:
        changes = changes.filter(Q(after__gt=F("before")) if direction == "up" else Q(after__lt=F("before")))
    return changes.filter(loan_id__icontains=loan) if loan else changes


def in_order(changes: QuerySet[LoanChange], largest_first: bool) -> QuerySet[LoanChange]:
    by_size = [Abs(F("after") - F("before")).desc()] if largest_first else []
    return changes.order_by(*by_size, "loan_id", "measure")


@dataclass(frozen=True)
class Line:
    loan_id: str
    title: str
    before: str = ""
    after: str = ""
    change: str = ""
    because: str = ""


def line(row: LoanChange) -> Line:
    if row.before is None or row.after is None:
        return Line(row.loan_id, TITLES[row.measure])
    rises = row.after > row.before
    if row.measure in ELIGIBILITY:
        change = "Gains" if rises else "Loses"
    else:
        change = ("+" if rises else "−") + figure(row.measure, abs(row.after - row.before))
    because = "; ".join(OBSTACLES.get(name, name.replace("_", " ")) for name in row.obstacles.split())
    before, after = figure(row.measure, row.before), figure(row.measure, row.after)
    return Line(row.loan_id, TITLES[row.measure], before, after, change, because)


def csv_rows(changes: QuerySet[LoanChange]) -> Iterator[list[object]]:
    """In short queries, so that a slow download holds no cursor open."""
    last = 0
    while batch := list(changes.filter(pk__gt=last).order_by("pk")[:ROWS_A_QUERY]):
        yield from map(_cells, batch)
        last = batch[-1].pk


def _cells(row: LoanChange) -> list[object]:
    if row.before is None or row.after is None or row.measure in ELIGIBILITY:
        shown = line(row)
        return [shown.loan_id, shown.title, shown.before, shown.after, shown.change, "", shown.because]
    write, unit = (str, "days") if row.measure == Measure.LOCK_IN_LEFT else (plain, "rupees")
    return [row.loan_id, TITLES[row.measure], *map(write, (row.before, row.after, row.after - row.before)), unit, ""]
