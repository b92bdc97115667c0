from decimal import Decimal

import pytest

from finance.apr import Apr, apr
from finance.terms import TermsError
from tests.finance.loans import day, loan, prepay


def test_the_rbi_illustration():
    schedule = loan(20_000, "15", 24)
    assert schedule.emi == 969_73
    assert apr(schedule.terms, 400_00) == Apr(19_600_00, Decimal("17.07"))


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"emi_step": "1", "emi_rounding": "ceiling"},
        {"period_days": 7},
        {"interest_only_periods": 6},
        {"disbursed_on": day("2026-01-30")},
        {"emi": 10_000},
        {"events": [prepay(100_000, 2)]},
    ],
)
def test_without_fees_it_is_the_rate(more):
    assert apr(loan(rate="12", **more).terms, 0).apr_pct == 12


def test_a_tie_rounds_up():
    assert apr(loan(rate="10.125").terms, 0).apr_pct == Decimal("10.13")


def test_a_no_cost_loan_with_a_fee_has_a_cost():
    assert str(apr(loan(10_100, "0", 1).terms, 0).apr_pct) == "0.00"
    assert apr(loan(10_100, "0", 1).terms, 100_00).apr_pct == 12


def test_fees_of_nearly_everything_still_give_an_answer():
    assert apr(loan(100, "0", 1).terms, 99_00).apr_pct == 118_800


@pytest.mark.parametrize("fees", [-1, 500_000_00])
def test_impossible_fees_are_refused(fees):
    with pytest.raises(TermsError, match="upfront_fees"):
        apr(loan().terms, fees)
