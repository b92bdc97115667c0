"""A small fictional book, and ways to save it."""

import csv
import io
from datetime import UTC, date, datetime

import openpyxl

from integrations.simulated.book.options import Options
from integrations.simulated.book.plan import plan_import
from integrations.simulated.book.reading.cells import Source
from integrations.simulated.book.report import report
from integrations.simulated.book.write import apply_plan

TODAY = date(2026, 10, 5)
NOW = datetime(2026, 10, 5, 6, tzinfo=UTC)

FIXED = {
    "customer_id": "K-1",
    "customer_name": "Renée D'Cruz",
    "mobile": "9000000011",
    "email": "k1@example.com",
    "loan_id": "L-1",
    "product": "personal",
    "rate_type": "fixed",
    "principal": "100000",
    "annual_rate_pct": "12",
    "tenure_months": "12",
    "disbursed_on": "2026-07-03",
    "first_due_on": "2026-08-03",
    "emis_paid": "3",
}
# By hand, at 1% a month: interest of 1,000.00, 921.15 and 841.51 in the first three EMIs.
FIXED_FIGURES = {"emi": "8884.88", "outstanding": "76108.02"}
FLOATING = FIXED | {
    "customer_id": "K-2",
    "customer_name": "Farid Khan",
    "mobile": "9000000012",
    "email": "k2@example.com",
    "loan_id": "L-2",
    "rate_type": "floating",
    "principal": "1250000.5",
    "annual_rate_pct": "10.35",
    "tenure_months": "48",
    "disbursed_on": "2025-06-10",
    "first_due_on": "2025-07-10",
    "emis_paid": "15",
}
BOOK = [FIXED, FLOATING]


def event(day, kind, value="", detail="", loan_id="L-2", **more):
    return {"loan_id": loan_id, "date": day, "event": kind, "value": value, "detail": detail, **more}


RESET = event("2026-01-11", "rate_change", "10.85", "Benchmark raised")
PREPAYMENT = event("2026-03-20", "prepayment", "100000", "keep_emi")
BOUNCE = event("2026-02-10", "bounce", detail="technical")
EVENTS = [RESET, PREPAYMENT, BOUNCE]


def grid(rows):
    names = list(dict.fromkeys(name for row in rows for name in row))
    return [names, *([row.get(name, "") for name in names] for row in rows)]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(grid(rows))
    return text.getvalue()


def as_xlsx(sheets, adjust=lambda workbook: None):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    adjust(workbook)
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def source(name, content):
    content = as_csv(content) if isinstance(content, list) else content
    return Source(name, content.encode() if isinstance(content, str) else content)


def plan(loans, events=None, today=TODAY, **options):
    events = None if events is None else source("events", events)
    return plan_import(source("loans", loans), events, Options(**options), today)


def preview(loans, events=None, **options):
    planned = plan(loans, events, **options)
    assert list(map(str, planned.problems.kept)) == []
    return report(planned)


def load(loans, events=None, **options):
    planned = plan(loans, events, **options)
    assert list(map(str, planned.problems.kept)) == []
    apply_plan(planned, "tester", NOW)
    return report(planned)


def errors(loans, events=None, **options):
    return list(map(str, plan(loans, events, **options).problems.kept))


def the_error(loans, events=None, **options):
    (error,) = errors(loans, events, **options)
    return error


def read(loans, events=None, **options):
    summary = preview(loans, events, **options)
    return summary["first_loans"], summary["first_events"]
