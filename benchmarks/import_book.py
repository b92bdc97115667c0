"""Times `kestrel import_book` on a generated, fictional book: `python benchmarks/import_book.py [--loans N]`.

Each import is its own process on a freshly migrated SQLite database, so its figures include starting up.
"""

import argparse
import csv
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

import openpyxl

from finance.calendar import add_months
from finance.money import to_rupees
from finance.position import position
from finance.schedule import build_schedule
from finance.terms import Conventions, DayCount, RateChange, Terms, Then

TODAY = date(2026, 10, 5)
TENURES = (12, 24, 36, 36, 48, 48, 60, 60, 84, 240)
TERMS = (
    "customer_id customer_name mobile email loan_id product rate_type principal annual_rate_pct tenure_months "
    "disbursed_on first_due_on emis_paid"
)
# The day count behind the lender's figures. The import assumes the periodic one.
BOOKS = {"terms only": None, "all reconcile": DayCount.PERIODIC, "none reconcile": DayCount.ACT_365}
FORMATS = ("csv", "xlsx")


def loans(count: int, day_count: DayCount | None) -> Iterator[tuple[list[Any], list[Any] | None]]:
    """Each loan's row, and for one loan in ten the row of its rate change."""
    chance = random.Random(1)
    for n in range(count):
        tenure, rupees = chance.choice(TENURES), chance.randrange(50_000, 5_000_000, 100)
        rate, paid = Decimal(chance.randrange(800, 1800, 5)) / 100, chance.randrange(2, min(tenure, 60))
        start = add_months(TODAY, -paid - 1, day=chance.randrange(6, 29))
        reset = RateChange(rate + Decimal("0.25"), Then.CHANGE_EMI, on=start + timedelta(40)) if n % 10 == 0 else None
        row = [f"B-{n}", f"Borrower {n}", f"9{n:09}", f"b{n}@example.com", f"L-{n}", "personal"]
        row += ["floating" if reset else "fixed", rupees, rate, tenure, start, add_months(start, 1), paid]
        if day_count:
            events = (reset,) if reset else ()
            terms = Terms(rupees * 100, rate, start, tenure, conventions=Conventions(day_count), events=events)
            standing = position(build_schedule(terms), paid, TODAY)
            row += [to_rupees(standing.emi), to_rupees(standing.outstanding)]
        yield row, [f"L-{n}", reset.on, "rate_change", reset.annual_rate_pct, "Benchmark raised"] if reset else None


def write_book(folder: Path, count: int, day_count: DayCount | None, formats: Sequence[str]) -> None:
    book = list(loans(count, day_count))
    tables = {
        "loans": [TERMS.split() + (["emi", "outstanding"] if day_count else []), *(row for row, _ in book)],
        "events": [["loan_id", "date", "event", "value", "detail"], *(event for _, event in book if event)],
    }
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(rows)
        if "xlsx" not in formats:
            continue
        workbook = openpyxl.Workbook(write_only=True)
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
        workbook.save(folder / f"{name}.xlsx")


def kestrel(home: Path, *arguments: str) -> tuple[str, str]:
    """The command's output, and its wall time, CPU time and peak memory as table cells."""
    settings = {"KESTREL_HOME": str(home), "KESTREL_TODAY": str(TODAY), "DATABASE_URL": "", "REDIS_URL": ""}
    command = [sys.executable, "-c", "from kestrel.cli import main; main()", *arguments]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, env=os.environ | settings, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if status:
            sys.exit(errors.read())
        megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        return output.read(), f"{wall:.0f} s | {usage.ru_utime + usage.ru_stime:.0f} s | {megabytes:.0f} MB"


def measure(label: str, folder: Path, suffix: str, home: Path) -> None:
    files = [str(folder / f"loans.{suffix}"), "--events", str(folder / f"events.{suffix}")]
    output, cost = kestrel(home, "import_book", *files, "--json")
    report = json.loads(output)
    written = report["loans"]["new"] + report["loans"]["changed"]
    print(
        f"| {label} | {suffix.upper()} | {written:,} | {report['reconciliation']['differing']:,} | {cost} |", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loans", type=int, default=100_000)
    parser.add_argument("--book", choices=BOOKS, action="append", help="default: all of them")
    parser.add_argument("--format", choices=FORMATS, action="append", help="default: both")
    given = parser.parse_args()
    formats = given.format or FORMATS
    print("| Book | Format | Loans written | Differing | Wall | CPU | Peak memory |\n|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        kestrel(folder / "empty", "migrate")
        for label in given.book or BOOKS:
            # In another process, because a child's peak memory starts from that of its parent.
            with ProcessPoolExecutor(1) as writer:
                writer.submit(write_book, folder, given.loans, BOOKS[label], formats).result()
            for suffix in formats:
                measure(label, folder, suffix, shutil.copytree(folder / "empty", folder / f"{label} {suffix}"))
            if label == "terms only" and not given.book and "csv" in formats:
                measure("the same again", folder, "csv", folder / "terms only csv")


if __name__ == "__main__":
    main()
