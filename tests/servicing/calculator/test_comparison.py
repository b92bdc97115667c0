"""The products' rules. Expected figures come from the textbook formula."""

from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finance.currency import format_money
from finance.words.amounts import read_amount
from policybook.parameters import Parameters, Policy
from servicing.calculator.checks import Unworkable
from servicing.calculator.comparison import compare
from servicing.calculator.products import KNOWN_CURRENCIES, Frequency, Product, StudyInterest
from servicing.calculator.question import Option, Question, Tenure, Unit
from servicing.calculator.table import lines_of

TODAY = date(2026, 10, 5)


def worked(rupees=6_00_000, rate=12, months=24, policy=None, **fields):
    option = Option(rupees and rupees * 100, Decimal(rate), Tenure(Decimal(months), Unit.MONTH))
    return compare(Question((option,), **fields), Policy(1, TODAY, Parameters(**policy or {})), TODAY)


def annuity(paise, rate_a_period, periods):
    return round(paise * rate_a_period / (1 - (1 + rate_a_period) ** -periods))


@pytest.mark.parametrize(
    ("frequency", "days", "count"), [("daily", 1, 730), ("weekly", 7, 104), ("fortnightly", 14, 52)]
)
def test_a_business_loan_is_repaid_at_its_own_interval(frequency, days, count):
    (loan,) = worked(product=Product.BUSINESS, frequency=Frequency(frequency)).scenarios
    assert (loan.instalments, loan.emi) == (count, annuity(6_00_000_00, Decimal("0.12") * days / 365, count))


def test_the_interest_of_a_course_is_added_or_paid():
    course = {"product": Product.EDUCATION, "course_months": 24, "moratorium_months": 6}
    (added,), (paid,) = worked(**course).scenarios, worked(**course, study_interest=StudyInterest.PAID).scenarios
    assert (added.added_interest, added.emi) == (1_80_000_00, annuity(7_80_000_00, Decimal("0.01"), 24))
    assert (paid.study_payment, paid.emi) == (6_000_00, annuity(6_00_000_00, Decimal("0.01"), 24))
    assert added.schedule.ends_on == paid.schedule.ends_on == date(2031, 4, 5)


def test_gold_lends_what_the_policy_allows():
    gold = {"product": Product.GOLD, "gold_grams": Decimal(48), "gold_carat": 22}
    assert worked(None, **gold).scenarios[0].principal == 3_30_000_00
    policy = {"gold_price_rupees": 9_000, "gold_ltv_pct": 50}
    assert worked(None, policy=policy, **gold).scenarios[0].principal == 1_98_000_00
    with pytest.raises(Unworkable, match="at most 75%"):
        worked(3_30_001, **gold)


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"rupees": 999}, "amount"),
        ({"rupees": 100_00_00_001}, "amount"),
        ({"rate": 61}, "rate"),
        ({"months": 121, "product": Product.CAR}, "tenure"),
        ({"frequency": Frequency.WEEKLY, "product": Product.HOME}, "frequency"),
        ({"course_months": 12}, "course_months"),
        ({"product": Product.GOLD, "gold_grams": Decimal(9), "gold_carat": 25}, "gold_carat"),
        ({"product": Product.GOLD, "gold_grams": Decimal(9), "gold_carat": 22, "currency": "USD"}, "currency"),
        ({"rupees": 1_000, "rate": 60, "months": 480}, "instalment"),
    ],
)
def test_a_field_out_of_range_is_named(fields, fault):
    with pytest.raises(Unworkable) as raised:
        worked(**fields)
    assert raised.value.field == fault


@given(st.integers(10_000, 5_00_00_000), st.integers(0, 24), st.integers(1, 120), st.integers(0, 60), st.booleans())
def test_the_lines_add_up_to_the_totals(rupees, rate, months, course, paid):
    how = StudyInterest.PAID if paid else None
    (loan,) = worked(
        rupees, rate, months, product=Product.EDUCATION, course_months=course, study_interest=how
    ).scenarios
    lines = lines_of(loan)
    assert sum(Decimal(line.payment) for line in lines) * 100 == loan.total_payment
    assert sum(Decimal(line.interest) for line in lines) * 100 == loan.total_interest
    assert (Decimal(lines[0].opening), lines[-1].balance) == (rupees, "0.00")


@given(st.integers(1, 10**12), st.sampled_from(KNOWN_CURRENCIES))
def test_money_reads_back_in_its_own_currency(hundredths, currency):
    amount = read_amount(format_money(hundredths, currency))
    assert (amount.paise, amount.currency) == (hundredths, currency)
