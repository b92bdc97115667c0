import gc
import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from io import TextIOWrapper
from pathlib import Path
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone
from tqdm import tqdm

from integrations.simulated.book import display
from integrations.simulated.book.options import Options, RateUnit, read_columns, read_conventions
from integrations.simulated.book.plan import Plan, plan_import
from integrations.simulated.book.reading.cells import Source
from integrations.simulated.book.reading.dates import DateOrder
from integrations.simulated.book.reading.numbers import DecimalMark
from integrations.simulated.book.report import Json, report
from integrations.simulated.book.write import Overtaken, apply_plan
from policybook.clock import business_date

T = TypeVar("T")


class Command(BaseCommand):
    help = "Loads a lender's loans from CSV, TSV or XLSX into the simulated loan system: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("loans", type=Path, metavar="LOANS", help="the loans file")
        add("--events", type=Path, metavar="FILE", help="rate changes, prepayments and bounces")
        add("--dry-run", action="store_true", help="show what was read and what would change, and write nothing")
        add("--json", action="store_true", help="print the report as JSON")
        add("--date-order", choices=[*map(str, DateOrder)], help="how 04/05/26 is meant (default: day-first)")
        add("--month-first", dest="date_order", action="store_const", const="month-first", help="the same, for short")
        add("--decimal-mark", choices=[*map(str, DecimalMark)], help="default: as the file's numbers show")
        add("--rate-unit", choices=[*map(str, RateUnit)], help="whether a bare 0.12 is 0.12%% or 12%%")
        add("--encoding", default="", help="of a text file (default: UTF-8, UTF-16 or Windows-1252, as detected)")
        add("--sheet", default="", metavar="NAME", help="the sheet that holds the loans")
        add("--events-sheet", default="", metavar="NAME", help="the sheet that holds the events")
        add("--column", action="append", default=[], metavar="NAME=TITLE", help='such as "principal=Net Amount"')
        add("--convention", action="append", default=[], metavar="NAME=VALUE", help="for rows that do not give it")
        add("--replace-events", action="store_true", help="drop imported events that the events file leaves out")

    def handle(self, *args: Any, **given: Any) -> None:
        if isinstance(sys.stdout, TextIOWrapper):
            # A name that the terminal cannot show must not fail an import that has already been written.
            sys.stdout.reconfigure(errors="backslashreplace")
        # A large book is millions of objects that all stay alive, so collecting often would only waste time.
        gc.set_threshold(50_000)
        events = _source(given["events"]) if given["events"] else None
        plan = plan_import(_source(given["loans"]), events, _options(given), business_date(timezone.now()), _progress)
        imported = not (given["dry_run"] or plan.problems.count)
        if imported:
            try:
                apply_plan(plan, "operator", timezone.now())
            except Overtaken as error:
                raise CommandError(error) from None
        for note in plan.notes:
            self.stderr.write(note, style_func=str)
        if given["json"]:
            self.stdout.write(json.dumps({"imported": imported, **report(plan)}, indent=2))
        if plan.problems.count:
            raise CommandError(_refusal(plan))
        if not given["json"]:
            self.stdout.write("\n".join(_lines(report(plan), imported)))


def _source(path: Path) -> Source:
    try:
        return Source.from_path(path)
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from None


def _options(given: dict[str, Any]) -> Options:
    try:
        pairs = {"columns": read_columns(given["column"]), "conventions": read_conventions(given["convention"])}
    except ValueError as error:
        raise CommandError(error) from None
    return Options.of(given | pairs)


def _progress(items: Iterable[T], step: str, total: int | None, /) -> Iterable[T]:
    # With disable=None, tqdm draws only on a terminal.
    return tqdm(items, desc=step, total=total, unit=" rows", leave=False, disable=None, delay=0.2)


def _refusal(plan: Plan) -> str:
    shown, count = plan.problems.kept[: display.MAX_ERRORS_SHOWN], plan.problems.count
    lines = [f"Nothing was imported: {count:,} error{'s' if count > 1 else ''}.", *map(str, shown)]
    if count > len(shown):
        lines.append(f"... and {count - len(shown):,} more. --json lists {len(plan.problems.kept):,}.")
    return "\n".join(lines)


def _lines(report: Json, imported: bool) -> Iterable[str]:
    yield "Imported." if imported else "Dry run: nothing was written."
    yield from (f"{label}: {text}" for label, text in display.totals(report))
    yield f"Digest of the values read: {report['values_digest']}"
    yield f"Reconciliation: {display.reconciliation_sentence(report)}"
    for listing in display.reconciliation_listings(report) + ([] if imported else display.row_listings(report)):
        yield f"\n{listing.title}"
        rows = [listing.header, *listing.rows]
        widths = [max(len(cell.text) for cell in column) for column in zip(*rows, strict=True)]
        for row in rows:
            cells = (
                cell.text.rjust(width) if cell.kind == "number" else cell.text.ljust(width)
                for cell, width in zip(row, widths, strict=True)
            )
            yield "  ".join(cells).rstrip()
        if listing.more:
            yield f"... and {listing.more:,} more"
