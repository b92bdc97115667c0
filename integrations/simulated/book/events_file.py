"""The events file: each loan's rate changes, prepayments and bounces."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any

from finance.terms import MAX_EVENTS
from integrations.simulated.book import values
from integrations.simulated.book.date_order import DateOf, settle_date_order
from integrations.simulated.book.loans_file import LoansFile
from integrations.simulated.book.options import Options
from integrations.simulated.book.reading.cells import Cell
from integrations.simulated.book.reading.dates import read_date
from integrations.simulated.book.reading.problems import quoted
from integrations.simulated.book.reading.rows import Reader, read_rows
from integrations.simulated.book.reading.table import Progress, Table
from integrations.simulated.book.records import BOUNCE, BookEvent
from integrations.simulated.models import LoanEvent
from policybook.parameters import Policy


@dataclass
class EventsFile:
    table: Table
    by_loan: dict[str, list[BookEvent]] = field(default_factory=lambda: defaultdict(list))
    # Loans whose history is incomplete because of an error, so that checking it would only add false ones.
    spoiled: set[str] = field(default_factory=set)


class _Refused(Exception):
    """Holds a column and a message."""


def read_events(
    table: Table,
    book: LoansFile,
    options: Options,
    today: date,
    policy_on: Callable[[date], Policy],
    progress: Progress,
) -> EventsFile:
    figures = values.Figures.of(table, ("value",), options)
    order = settle_date_order(table, ("date",), options.date_order, partial(_sense, table, book, today))
    readers: dict[str, Reader] = {
        "loan_id": values.identifier,
        "date": partial(read_date, order=order),
        "event": values.EVENT,
        "value": lambda cell: cell,
        "detail": values.text,
        "then": values.THEN,
    }
    file = EventsFile(table)
    rows = read_rows(table, readers, required=("loan_id", "date", "event"))
    for row, found, complete in progress(rows, "Checking events", len(table.rows)):
        key = found.get("loan_id", "").upper()
        try:
            if key and key not in book.loan_rows:
                raise _Refused("loan_id", f"Loan {found['loan_id']} is not in {book.table.file}.")
            if complete:
                event = _event(row, found, figures, policy_on(found["date"]))
                if loan := book.loans.get(key):
                    _check(event, file.by_loan[key], loan.disbursed_on, today)
                    file.by_loan[key].append(event)
                continue
        except _Refused as refusal:
            table.complain(row, *refusal.args)
        file.spoiled.add(key)
    table.rows.clear()
    return file


def _sense(table: Table, book: LoansFile, today: date, date_of: DateOf) -> int:
    """Events lie within their loan's life so far, and an EMI usually bounces on its due day."""
    points = 0
    for loan_id, cell, kind in zip(*map(table.column, ("loan_id", "date", "event")), strict=True):
        if (loan := book.loans.get(str(loan_id).upper())) and (on := date_of(cell)):
            points += loan.disbursed_on <= on <= today
            points += on.day == loan.first_due_on.day and values.EVENT.find(kind) == BOUNCE
    return points


def _event(row: int, found: dict[str, Any], figures: values.Figures, policy: Policy) -> BookEvent:
    event = BookEvent(found["event"], found["date"], row=row)
    detail, then = found.get("detail") or "", found.get("then")
    if event.kind == BOUNCE:
        event.reason = _read("detail", values.BOUNCE_REASON, detail)
    elif event.kind == LoanEvent.PREPAYMENT:
        event.amount = _read("value", figures.amount, found["value"])
        chosen = values.THEN.find(detail) if then else detail and _read("detail", _prepayment_option, detail)
        if then and chosen and then != chosen:
            raise _Refused("then", f"This says {then}, but the detail says {quoted(detail)}.")
        event.then = then or chosen or values.THEN(policy.parameters.prepayment_default)
    else:
        rate: Decimal = _read("value", figures.rate, found["value"])
        if detail.rstrip("% ").isdecimal():
            message = f"{quoted(detail)} is not a reason. If it is the rate's decimals, put the whole rate in quotes."
            raise _Refused("detail", message)
        chosen = values.THEN.find(detail)
        event.annual_rate_pct, event.reason = rate, "" if chosen else detail
        event.then = then or chosen or policy.parameters.reset_default
    return event


def _prepayment_option(cell: Cell) -> str:
    if then := values.THEN.find(cell):
        return then
    raise ValueError(f"{quoted(cell)} must be keep_emi or keep_tenure, or empty for the policy's default.")


def _read(column: str, reader: Reader, cell: Cell | None) -> Any:
    if cell is None or cell == "":
        raise _Refused(column, "A value is needed here for this kind of event.")
    try:
        return reader(cell)
    except ValueError as error:
        raise _Refused(column, str(error)) from None


def _check(event: BookEvent, earlier: list[BookEvent], disbursed_on: date, today: date) -> None:
    if event.on < disbursed_on:
        raise _Refused("date", f"{event.on} is before the loan was disbursed, on {disbursed_on}.")
    if event.on > today and event.kind != LoanEvent.RATE_CHANGE:
        raise _Refused("date", f"{event.on} is after today, {today}. Only a rate change can be in the future.")
    if len(earlier) >= MAX_EVENTS:
        raise _Refused("loan_id", f"A loan can have at most {MAX_EVENTS} events.")
    for other in earlier:
        if event.same_occasion(other):
            advice = "If there really were two, give their sum." if event.amount else "Keep one."
            raise _Refused("date", f"Row {other.row} already has {event}. {advice}")
