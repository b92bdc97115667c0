import pickle
from datetime import datetime
from decimal import Decimal

import pytest

from finance.terms import MAX_AMOUNT, MAX_EVENTS, Conventions, Prepayment, RateChange, Step, Terms, TermsError
from tests.finance.loans import day, loan, prepay

GOOD = {"principal": 100_000_00, "annual_rate_pct": Decimal(12), "start_date": day("2026-01-05"), "instalments": 12}


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("principal", [0, -1, MAX_AMOUNT + 1, 100.0, True]),
        ("annual_rate_pct", [12.5, *map(Decimal, ["-0.01", "200.01", "NaN", "sNaN", "Infinity", "1e-999999"])]),
        ("start_date", [day("1949-12-31"), day("9999-12-31"), datetime.fromisoformat("2026-01-05T00:00Z")]),
        ("instalments", [None, 0, 1201, 10**100, 12.0]),
        ("emi", [0, MAX_AMOUNT + 1]),
        ("period_days", [0, 367]),
        ("due_day", [0, 32, 6]),
        ("disbursed_on", [day("2026-02-05"), day("2024-01-05")]),
        ("interest_only_periods", [-1, 12]),
        ("interest_deferred_periods", [-1, 12]),
        ("events", [(prepay(1, 1),) * (MAX_EVENTS + 1)]),
    ],
)
def test_a_value_past_its_limit_is_refused_by_name(field, values):
    for value in values:
        with pytest.raises(TermsError, match=f"^{field}: ") as refusal:
            Terms(**GOOD | {field: value})
        assert refusal.value.field == field


@pytest.mark.parametrize(
    ("field", "build"),
    [
        ("amount", lambda: Prepayment(0, "change_emi", n=1)),
        ("then", lambda: Prepayment(1, "keep_emi", n=1)),
        ("date", lambda: Prepayment(1, "change_emi")),
        ("date", lambda: Prepayment(1, "change_emi", day("2026-02-05"), 1)),
        ("n", lambda: RateChange(Decimal(9), "change_emi", n=0)),
        ("annual_rate_pct", lambda: RateChange(Decimal(-9), "change_emi", n=1)),
        ("day_count", lambda: Conventions(day_count="30/360")),
        ("emi_step", lambda: Conventions(emi_step="10")),
    ],
)
def test_events_and_conventions_are_checked_too(field, build):
    with pytest.raises(TermsError, match=f"^{field}: "):
        build()


def test_the_limits_themselves_are_allowed():
    assert loan(10**11, "1", 1200, "2199-12-31").instalments == 1200
    assert loan(10**11, "200", 4000, period_days=1, emi_rounding="ceiling", emi_basis="annuity").rows[-1].balance == 0
    assert loan("0.01", "200", 1).total_payment == 1


def test_a_step_may_be_written_as_any_equal_number():
    assert Step("1.00") is Step(1) is Step(Decimal(1)) is Step.RUPEE


def test_a_refusal_can_cross_a_process_boundary():
    assert pickle.loads(pickle.dumps(TermsError("emi", "too low"))).field == "emi"
