"""Conventions, and the faults that other lending systems have had. Amounts are paise, written rupees_paise."""

import pytest

from finance.money import plain
from finance.terms import TermsError
from tests.finance.loans import day, loan


def test_the_textbook_loan():
    schedule = loan(500_000, "12", 36)
    assert schedule.emi == 16_607_15
    assert schedule.rows[0][:7] == (1, day("2026-02-05"), 500_000_00, 11_607_15, 5_000_00, 16_607_15, 488_392_85)
    assert (schedule.instalments, schedule.ends_on) == (36, day("2029-01-05"))


def test_the_last_instalment_takes_up_the_rounding():
    assert [row.payment for row in loan(200, "0", 3).rows] == [66_67, 66_67, 66_66]


@pytest.mark.parametrize(
    ("day_count", "interest"),
    [
        ("periodic", 10_000_00),
        ("act/365", 10_191_78),  # 1,20,000 × 31/365
        ("act/360", 10_333_33),
        ("act/act", 10_178_31),  # 16 days of 2027 and 15 of the leap year
    ],
)
def test_the_day_count_decides_the_interest(day_count, interest):
    assert loan(1_000_000, "12", 12, "2027-12-15", day_count=day_count).rows[0].interest == interest


def test_actual_periods_match_a_published_schedule():
    # Apache Fineract, EMICalculation-Part1.feature.
    schedule = loan(10_000, "12", 6, "2023-12-12", day_count="act/act", emi_basis="actual_periods")
    assert (schedule.emi, schedule.total_interest, schedule.rows[-1].payment) == (1_725_56, 353_39, 1_725_59)


@pytest.mark.parametrize(
    ("principal", "rounding", "emi"),
    [(1010, "half_up", 253), (1010, "half_even", 252), (1014, "half_even", 254), (1001, "ceiling", 251)],
)
def test_emi_rounding(principal, rounding, emi):
    assert loan(principal, "0", 4, emi_step="1", emi_rounding=rounding).emi == emi * 100


@pytest.mark.parametrize("basis", ["annuity", "actual_periods"])
def test_an_emi_that_is_exactly_on_a_step_is_not_rounded_up(basis):
    assert loan(20_100, "12", 2, emi_step="1", emi_rounding="ceiling", emi_basis=basis).emi == 10_201_00


def test_interest_can_be_rounded_to_the_rupee():
    assert loan(10_050, "12", 12, interest_step="1").rows[0].interest == 101_00


@pytest.mark.parametrize(
    ("principal", "instalments", "rounding", "emi", "ends_at"),
    [(700, 60, "half_up", 16, 58), (500, 60, "ceiling", 12, 55), (100_000, 360, "half_up", 1029, 359)],
)
def test_an_emi_in_rupees_is_rounded_as_the_lender_rounds_it(principal, instalments, rounding, emi, ends_at):
    schedule = loan(principal, "12", instalments, emi_step="1", emi_rounding=rounding)
    assert (schedule.instalments, schedule.emi) == (ends_at, emi * 100)


def test_rounding_to_the_paisa_does_not_shorten_the_loan():
    schedule = loan(10, "0", 60)
    assert (schedule.instalments, schedule.emi, schedule.rows[-1].payment) == (60, 16, 56)


@pytest.mark.parametrize("instalments", range(1, 50))
def test_a_loans_own_emi_gives_back_its_tenure(instalments):
    emi = loan(275_000, "13.5", instalments).emi
    assert loan(275_000, "13.5", None, emi=plain(emi)).instalments == instalments


def test_a_given_emi_stands():
    assert [row.payment for row in loan(1000, "0", None, emi=300).rows] == [300_00, 300_00, 300_00, 100_00]
    assert [row.payment for row in loan(1000, "0", 3, emi=100).rows] == [100_00, 100_00, 800_00]
    assert [row.payment for row in loan(1000, "0", 6, emi=600).rows] == [600_00, 400_00]


def test_the_due_day_comes_back_after_february():
    due_dates = [str(row.due_date) for row in loan(instalments=3, start="2027-01-31").rows]
    assert due_dates == ["2027-02-28", "2027-03-31", "2027-04-30"]


def test_due_day_restores_a_day_that_the_first_month_lacks():
    due_dates = [str(row.due_date) for row in loan(instalments=3, start="2027-02-28", due_day=31).rows]
    assert due_dates == ["2027-03-31", "2027-04-30", "2027-05-31"]


@pytest.mark.parametrize("emi", [4_999, 5_000])
@pytest.mark.parametrize("instalments", [None, 36])
def test_an_emi_at_or_below_the_interest_is_refused(emi, instalments):
    with pytest.raises(TermsError, match="does not exceed the interest of ₹5,000") as refusal:
        loan(500_000, "12", instalments, emi=emi)
    assert refusal.value.field == "emi"


def test_an_emi_that_would_take_centuries_is_refused():
    with pytest.raises(TermsError, match=r"emi: .* limit of 1200 instalments"):
        loan(500_000, "0", None, emi=1)


def test_ten_days_earn_ten_days_of_interest():
    assert loan(310_000, "12", disbursed_on=day("2026-01-26")).rows[0].interest == 1_000_00
    assert loan(365_000, "10", disbursed_on=day("2026-01-26"), day_count="act/365").rows[0].interest == 1_000_00


def test_a_broken_period_is_charged_apart():
    schedule = loan(365_000, "10", disbursed_on=day("2025-12-26"), day_count="act/360")
    assert schedule.broken_period_interest == 1_000_00
    assert schedule.rows == loan(365_000, "10", day_count="act/360").rows


def test_weekly_instalments():
    first = loan(365_000, "10", 52, period_days=7).rows[0]
    assert (first.due_date, first.interest) == (day("2026-01-12"), 700_00)


def test_a_moratorium_defers_interest_without_compounding():
    schedule = loan(100_000, "12", 16, interest_only_periods=4, interest_deferred_periods=2)
    assert [row.payment for row in schedule.rows[:5]] == [0, 0, 3_000_00, 1_000_00, 8_884_88]
    assert schedule.emi == loan(100_000, "12", 12).emi


def test_deferred_interest_comes_on_top_of_the_first_emi():
    schedule = loan(100_000, "12", 14, interest_deferred_periods=2)
    assert [row.payment for row in schedule.rows[:4]] == [0, 0, 10_884_88, 8_884_88]
