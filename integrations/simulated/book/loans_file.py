"""The loans file: its rows as loans and customers, checked against each other."""

from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any

from finance.terms import EmiBasis
from integrations.simulated.book import values
from integrations.simulated.book.columns import CONVENTIONS, LOANS
from integrations.simulated.book.date_order import DateOf, settle_date_order
from integrations.simulated.book.options import Options
from integrations.simulated.book.reading.dates import read_date
from integrations.simulated.book.reading.problems import Unreadable, quoted
from integrations.simulated.book.reading.rows import Reader, read_rows
from integrations.simulated.book.reading.table import Progress, Table
from integrations.simulated.book.records import BookCustomer, BookLoan

USUAL_FIRST_PERIOD_DAYS = range(15, 63)
USUAL_ARREARS_DAYS = 100


@dataclass
class LoansFile:
    """Keys are ids in capitals, as the systems ignore their case."""

    table: Table
    loans: dict[str, BookLoan] = field(default_factory=dict)
    customers: dict[str, BookCustomer] = field(default_factory=dict)
    # Rows with errors are here too, so that their events are not reported as strays.
    loan_rows: dict[str, int] = field(default_factory=dict)
    customer_rows: dict[str, int] = field(default_factory=dict)


def read_loans(table: Table, options: Options, today: date, progress: Progress) -> LoansFile:
    if not table.rows and not table.problems.count:
        raise Unreadable("There are no loans below the header.", table.header.row)
    file = LoansFile(table)
    rows = read_rows(table, _readers(table, options, today), LOANS.required)
    for row, found, complete in progress(rows, "Checking rows", len(table.rows)):
        key = found.get("loan_id", "").upper()
        if key and (first := file.loan_rows.setdefault(key, row)) != row:
            table.complain(row, "loan_id", f"Loan {found['loan_id']} is also in row {first}.")
        elif complete:
            loan = _loan(row, found, _add_customer(file, row, found), options)
            if _in_order(table, loan, today):
                file.loans[key] = loan
    table.rows.clear()
    return file


def _readers(table: Table, options: Options, today: date) -> dict[str, Reader]:
    numeric = ("principal", "annual_rate_pct", "emi", "outstanding", "emi_step", "interest_step")
    figures = values.Figures.of(table, numeric, options)
    order = settle_date_order(
        table, ("disbursed_on", "first_due_on"), options.date_order, partial(_sense, table, today)
    )
    return {
        "customer_id": values.identifier,
        "customer_name": values.name,
        "mobile": values.mobile,
        "email": values.email,
        "loan_id": values.identifier,
        "product": values.product,
        "rate_type": values.RATE_TYPE,
        "principal": figures.amount,
        "annual_rate_pct": figures.rate,
        "tenure_months": figures.months,
        "disbursed_on": partial(read_date, order=order),
        "first_due_on": partial(read_date, order=order),
        "emis_paid": figures.months,
        "emi": figures.stated_amount,
        "outstanding": figures.stated_amount,
        "day_count": values.DAY_COUNT,
        "emi_basis": values.Keywords(EmiBasis),
        "emi_step": figures.step,
        "emi_rounding": values.ROUNDING,
        "interest_step": figures.step,
    }


def _sense(table: Table, today: date, date_of: DateOf) -> int:
    """A first EMI usually falls about a month after disbursal, and most loans are paid about up to date."""
    points = 0
    for disbursed, due, paid in zip(*map(table.column, ("disbursed_on", "first_due_on", "emis_paid")), strict=True):
        if (disbursed_on := date_of(disbursed)) and (due_on := date_of(due)):
            points += (due_on - disbursed_on).days in USUAL_FIRST_PERIOD_DAYS
            if str(paid).isdecimal():
                points += abs((today - due_on).days - int(str(paid)) * 365 // 12) < USUAL_ARREARS_DAYS
    return points


def _add_customer(file: LoansFile, row: int, found: dict[str, Any]) -> str:
    """A customer's rows must agree, though a mobile or an email may be left out of some."""
    key = found["customer_id"].upper()
    contacts = {name: found[name] or "" if name in found else None for name in ("mobile", "email")}
    given = BookCustomer(found["customer_id"], found["customer_name"], **contacts)
    known = file.customers.setdefault(key, given)
    first = file.customer_rows.setdefault(key, row)
    if known != given:
        for column, here, there in zip(("customer_name", "mobile", "email"), given[1:], known[1:], strict=True):
            if here and there and here.casefold() != there.casefold():
                message = (
                    f"Customer {known.id}, first in row {first}, has {quoted(there)} above and {quoted(here)} here."
                )
                file.table.complain(row, column, message)
        file.customers[key] = known._replace(mobile=known.mobile or given.mobile, email=known.email or given.email)
    return known.id


def _loan(row: int, found: dict[str, Any], customer_id: str, options: Options) -> BookLoan:
    conventions: dict[str, Any] = {name: found.get(name) or options.conventions.get(name, "") for name in CONVENTIONS}
    return BookLoan(
        id=found["loan_id"],
        customer_id=customer_id,
        product=found.get("product") or "",
        rate_type=found["rate_type"],
        principal=found["principal"],
        annual_rate_pct=found["annual_rate_pct"],
        tenure_months=found["tenure_months"],
        disbursed_on=found["disbursed_on"],
        first_due_on=found["first_due_on"],
        emis_paid=found["emis_paid"],
        stated_emi=found.get("emi"),
        stated_outstanding=found.get("outstanding"),
        row=row,
        **conventions,
    )


def _in_order(table: Table, loan: BookLoan, today: date) -> bool:
    before = table.problems.count
    if loan.disbursed_on > today:
        table.complain(loan.row, "disbursed_on", f"{loan.disbursed_on} is after today, {today}.")
    if loan.first_due_on <= loan.disbursed_on:
        message = f"The first EMI, on {loan.first_due_on}, must come after the disbursal, on {loan.disbursed_on}."
        table.complain(loan.row, "first_due_on", message)
    if not loan.tenure_months:
        table.complain(loan.row, "tenure_months", "The tenure must be at least one month.")
    return table.problems.count == before
