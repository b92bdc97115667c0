import csv
import io
import json
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from finance.terms import TermsError
from kestrel.schedule.reply import answer
from kestrel.schedule.request import MAX_REQUEST_BYTES, RequestError, ScheduleRequest, read_json

LOAN = {"principal": "20000", "annual_rate_pct": "15", "instalments": 24, "start_date": "2026-01-05"}
PREPAYMENT = {"type": "prepayment", "amount": "5000", "n": 6, "then": "change_emi"}


@pytest.fixture
def run(monkeypatch):
    def run(*flags, stdin=b""):
        raw = stdin if isinstance(stdin, bytes) else json.dumps(stdin).encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(raw)))
        out = io.StringIO()
        call_command("schedule", *flags, stdout=out)
        return out.getvalue()

    return run


def test_a_plain_loan_has_only_the_plain_fields(run):
    reply = json.loads(run("--json", stdin=LOAN))
    assert list(reply) == ["emi", "final_emi", "instalments", "total_interest", "total_payment", "rows"]
    assert reply["rows"][0] == {
        "n": 1,
        "due_date": "2026-02-05",
        "opening": "20000.00",
        "principal": "719.73",
        "interest": "250.00",
        "payment": "969.73",
        "prepaid": "0.00",
        "balance": "19280.27",
        "annual_rate_pct": "15",
    }


def test_the_reply_adds_what_was_asked_for(run):
    more = {"upfront_fees": "400", "payoff_date": "2026-01-20", "disbursed_on": "2025-12-26", "events": [PREPAYMENT]}
    plain, reply = (json.loads(run("--json", stdin=request)) for request in (LOAN, LOAN | more))
    assert (reply["apr_pct"], reply["net_disbursed"], reply["broken_period_interest"]) == ("17.07", "19600.00", "82.19")
    assert reply["payoff"] == {"principal": "20000.00", "interest": "120.97", "total": "20120.97"}
    assert (reply["emi"], reply["final_emi"], reply["instalments_saved"]) == ("969.73", "657.81", 0)
    interest = [int(text.replace(".", "")) for text in (reply["total_interest"], reply["interest_saved"])]
    assert sum(interest) == int(plain["total_interest"].replace(".", ""))


def test_flags_say_the_same_as_json(run, settings):
    settings.KESTREL_TODAY = date(2026, 1, 5)
    flags = "--principal 20000 --annual-rate-pct 15 --instalments 24 --day-count act/365"
    events = "--prepayment 5000 6 change_emi --rate-change 16 2026-09-10 change_tenure"
    reset = {"type": "rate_change", "annual_rate_pct": "16", "date": "2026-09-10", "then": "change_tenure"}
    request = LOAN | {"day_count": "act/365", "events": [PREPAYMENT, reset]}
    assert run("--json", *flags.split(), *events.split()) == run("--json", stdin=request)


def test_the_table_shows_a_column_only_when_it_has_something(run):
    assert run(stdin=LOAN).split()[:8] == ["No.", "Due", "Opening", "Principal", "Interest", "Payment", "Balance", "1"]
    table = run(stdin=LOAN | {"events": [PREPAYMENT], "upfront_fees": "400"})
    lines = [" ".join(line.split()) for line in table.splitlines()]
    assert lines[1] == "1 2026-02-05 20,000.00 719.73 250.00 969.73 0.00 19,280.27"
    assert {"EMI ₹969.73", "EMI after events ₹657.81", "APR 17.07%"} <= set(lines)


def test_csv_holds_the_rows_of_the_json(run):
    rows = json.loads(run("--json", stdin=LOAN))["rows"]
    assert list(csv.DictReader(io.StringIO(run("--csv", stdin=LOAN)))) == [row | {"n": str(row["n"])} for row in rows]


def test_a_terminal_without_the_rupee_sign_still_gets_its_table():
    out = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    call_command("schedule", "--principal=20000", "--annual-rate-pct=15", "--instalments=24", stdout=out)
    out.seek(0)
    assert "Rs 969.73" in out.read()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_is_read(run, encoding):
    assert run(stdin=json.dumps(LOAN).encode(encoding)) == run(stdin=LOAN)


def test_json_numbers_are_read_exactly_and_null_is_absent(run):
    numbers = {"principal": 20000.10, "annual_rate_pct": 15.1, "instalments": "24", "emi_step": 1, "day_count": None}
    strings = {"principal": "20000.10", "annual_rate_pct": "15.1", "emi_step": "1"}
    assert run(stdin=LOAN | numbers) == run(stdin=LOAN | strings)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"principal": None}, "principal: is required"),
        ({"principal": "-5"}, "principal: must be from ₹0.01"),
        ({"principal": "1.234"}, "principal: .* two decimal places"),
        ({"principal": "20,000"}, "principal: .* no commas"),
        ({"principal": True}, "principal: must be a plain number"),
        ({"principal": 10**400}, "principal: must be a plain number"),
        ({"annual_rate_pct": 0.1 + 0.2}, "annual_rate_pct: .* 6 decimal places"),
        ({"annual_rate_pct": float("nan")}, "annual_rate_pct: must be a plain number"),
        ({"instalments": 12.5}, "instalments: must be a whole number"),
        ({"instalments": 10**9}, "instalments: .* from 1 to 1200"),
        ({"start_date": "05/01/2026"}, "start_date: .* YYYY-MM-DD"),
        ({"start_date": "2026-02-30"}, "start_date: day"),
        ({"payoff_date": "0001-01-01"}, "payoff_date: must be from 2026-01-05"),
        ({"day_count": "30/360"}, "day_count: must be 'periodic'"),
        ({"installments": 12}, "installments: is not a known field"),
        ({"\x1b[2J": 1}, r"^\\u001b\[2J: is not a known field"),
        ({"emi": "250"}, "emi: .* interest"),
        ({"events": {}}, "events: .* list"),
        ({"events": [PREPAYMENT] * 501}, "events: .* at most 500"),
        ({"events": [{"type": "holiday"}]}, r"events\[0\].type: must be"),
        ({"events": [PREPAYMENT, PREPAYMENT | {"amount": "x"}]}, r"events\[1\].amount: must be a plain number"),
        ({"events": [PREPAYMENT | {"amount": "0"}]}, r"events\[0\].amount: must be from"),
        ({"events": [PREPAYMENT | {"date": "2026-03-01"}]}, r"events\[0\].date: .* one of the two"),
        ({"events": [PREPAYMENT | {"annual_rate_pct": "9"}]}, r"events\[0\].annual_rate_pct: is not a known field"),
    ],
)
def test_a_bad_field_is_refused_by_name(run, change, message):
    with pytest.raises(CommandError, match=message):
        run("--json", stdin=LOAN | change)


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b" \n", "no request"),
        (b'{"principal": ', "not JSON: .* line 1"),
        (b"[]", "the request: must be a JSON object"),
        (b'{"a": "\xff\xff"}', "not text"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"emi": "1", "emi": "2"}', "emi: is given twice"),
        (b" " * (MAX_REQUEST_BYTES + 1), "limit of 256 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_request_is_refused(run, raw, message):
    with pytest.raises(CommandError, match=message):
        run(stdin=raw)


scalars = st.none() | st.booleans() | st.integers(-2, 40) | st.floats() | st.text(max_size=5) | st.dates().map(str)
events = st.dictionaries(st.sampled_from([*PREPAYMENT, "date"]), scalars, max_size=2).map(PREPAYMENT.__or__)
values = scalars | st.lists(events | scalars, max_size=2)


@given(st.dictionaries(st.sampled_from(list(ScheduleRequest.model_fields)), values, max_size=2))
def test_any_request_gets_a_schedule_or_a_refusal(change):
    try:
        outcome = answer(read_json(json.dumps(LOAN | change).encode())).schedule.rows[-1].balance == 0
    except (RequestError, TermsError) as refusal:
        outcome = any(str(refusal).startswith(name) for name in ScheduleRequest.model_fields)
    assert outcome
