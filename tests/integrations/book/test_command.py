import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from audit.models import Event
from integrations.simulated.models import Loan
from tests.integrations.book.books import BOOK, FIXED, as_csv

pytestmark = pytest.mark.django_db

SAMPLES = Path(__file__).parents[3] / "docs" / "samples"


@pytest.fixture
def run(tmp_path, capsys):
    def run(rows, *options):
        (tmp_path / "book.csv").write_text(as_csv(rows), encoding="utf-8")
        call_command("import_book", tmp_path / "book.csv", *options)
        return capsys.readouterr().out

    return run


def test_a_dry_run_shows_the_rows_and_writes_nothing(run):
    events = Event.objects.count()
    assert "₹12,50,000.50  10.35%      48  10 Jun 2025" in run(BOOK, "--dry-run")
    assert (Loan.objects.count(), Event.objects.count()) == (0, events)


def test_options_reach_the_import(run):
    row = FIXED | {"disbursed_on": "7/3/2026", "first_due_on": "8/3/2026", "annual_rate_pct": "0,12", "Net": "9.000"}
    options = ["--month-first", "--rate-unit=fraction", "--decimal-mark=comma", "--column=principal=Net"]
    report = json.loads(run([row], *options, "--convention=day_count=ACT/365", "--json"))
    loan = Loan.objects.get()
    assert report["imported"]
    assert (loan.disbursed_on.month, loan.annual_rate_pct, loan.principal, loan.day_count) == (
        7,
        12,
        900_000,
        "act/365",
    )


def test_errors_are_capped_in_text_and_listed_in_json(run, capsys):
    with pytest.raises(CommandError, match=r"(?s)59 errors.*book\.csv, row 52, [^\n]*\n\.\.\. and 9 more"):
        run([FIXED] * 60, "--json")
    report = json.loads(capsys.readouterr().out)
    assert (report["imported"], len(report["errors"]), report["errors"][-1]["row"]) == (False, 59, 61)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--events=/no/such/file", "cannot be read"),
        ("--convention=day_count=daily", "must be one of periodic"),
        ("--column=amount", "NAME=VALUE"),
        ("--encoding=klingon", "not an encoding"),
        ("--sheet=Loans", "it is a text file"),
    ],
)
def test_bad_options(run, option, message):
    with pytest.raises(CommandError, match=message):
        run(BOOK, option)


def test_the_sample_book_does_what_the_manual_says(capsys):
    call_command("import_book", SAMPLES / "loans.csv", "--events", SAMPLES / "events.csv")
    manual = (SAMPLES.parent / "loan-book.md").read_text(encoding="utf-8")
    assert capsys.readouterr().out in manual
