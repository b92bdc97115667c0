"""A report's tables and sentences for people, shared by the terminal and the upload page."""

from dataclasses import asdict
from datetime import date
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from finance.calendar import format_date
from finance.money import format_inr, format_pct, to_paise
from integrations.simulated.book.columns import CONVENTIONS
from integrations.simulated.book.plan import DEFAULTS
from integrations.simulated.book.reading.problems import Problems
from integrations.simulated.book.report import Json

MAX_ERRORS_SHOWN = 50
MAX_DIFFERENCES_SHOWN = 20

TITLES = {
    "loan_id": "Loan",
    "customer_id": "Customer",
    "customer_name": "Name",
    "annual_rate_pct": "Rate",
    "rate_type": "Type",
    "tenure_months": "Months",
    "disbursed_on": "Disbursed",
    "first_due_on": "First due",
    "emis_paid": "Paid",
}
MONEY = {"principal", "amount", "emi", "outstanding", "their_emi", "our_emi", "their_outstanding", "our_outstanding"}
DATES = {"disbursed_on", "first_due_on", "date"}
NUMBERS = MONEY | {"annual_rate_pct", "tenure_months", "emis_paid", "row", "loans"}
SENTENCES = {"message", "cause", "reason"}


class Shown(NamedTuple):
    text: str
    kind: Literal["word", "number", "sentence"]


class Listing(NamedTuple):
    title: str
    header: list[Shown]
    rows: list[list[Shown]]
    more: int


def listing(title: str, items: list[Json], total: int) -> Listing:
    """Leaves out the columns that say nothing: empty ones, and conventions that are all the default."""
    names = [name for name in (items[0] if items else ()) if any(_says_something(name, item[name]) for item in items)]
    titles = [TITLES.get(name) or name.replace("_", " ").capitalize().replace("emi", "EMI") for name in names]
    header = [Shown(text.replace("Emi", "EMI"), _kind(name)) for name, text in zip(names, titles, strict=True)]
    rows = [[Shown(_text(name, item[name]), _kind(name)) for name in names] for item in items]
    return Listing(title, header, rows, total - len(items))


def error_listing(problems: Problems) -> Listing:
    return listing("Errors", [asdict(problem) for problem in problems.kept[:MAX_ERRORS_SHOWN]], problems.count)


def reconciliation_listings(report: Json) -> list[Listing]:
    found = report["reconciliation"]
    if not found["differing"]:
        return []
    causes = [{"loans": each["loans"], "cause": each["cause"]} for each in found["causes"]]
    return [
        listing("Why loans differ", causes[:MAX_DIFFERENCES_SHOWN], len(causes)),
        listing("Loans that differ", found["differences"][:MAX_DIFFERENCES_SHOWN], found["differing"]),
    ]


def row_listings(report: Json) -> list[Listing]:
    listings = [
        listing("Loans as read", report["first_loans"], sum(report["loans"].values())),
        listing("Events as read", report["first_events"], report["events_read"]),
    ]
    return [each for each in listings if each.rows]


def totals(report: Json) -> list[tuple[str, str]]:
    groups = [
        (group.capitalize(), ", ".join(f"{count:,} {name}" for name, count in report[group].items()))
        for group in ("loans", "customers", "events")
    ]
    return [*groups, ("Principal", _text("principal", report["total_principal"]))]


def reconciliation_sentence(report: Json) -> str:
    compared, differing = report["reconciliation"]["compared"], report["reconciliation"]["differing"]
    if not compared:
        return "Nothing to compare, as the file gives no EMI or outstanding."
    sentence = f"{compared - differing:,} of {compared:,} loans match the lender's figures to the paisa."
    if differing:
        sentence += " For the rest, the assistant states the lender's figures and makes no projections."
    return sentence


def _kind(name: str) -> Literal["word", "number", "sentence"]:
    return "number" if name in NUMBERS else "sentence" if name in SENTENCES else "word"


def _says_something(name: str, value: Any) -> bool:
    return value not in (None, "") and not (name in CONVENTIONS and value == DEFAULTS[name])


def _text(name: str, value: Any) -> str:
    if value is None:
        return ""
    if name in MONEY:
        return format_inr(to_paise(value))
    if name in DATES:
        day, month, year = format_date(date.fromisoformat(value)).split()
        return f"{day} {month[:3]} {year}"
    if name == "annual_rate_pct":
        return format_pct(Decimal(value))
    return f"{value:,}" if name == "loans" else str(value)
