"""Rate changes and prepayments, alone and together."""

import pytest

from finance.money import plain
from finance.position import emi_changes
from finance.terms import TermsError
from tests.finance.loans import day, loan, prepay, reset


def test_a_rate_change_covers_all_of_its_period_and_none_of_the_one_before():
    before, after = loan(), loan(events=[reset("15", 7)])
    assert after.rows[:6] == before.rows[:6]
    assert after.rows[6].payment == after.final_emi == loan(plain(before.rows[5].balance), "15", 30).emi
    assert (after.emi, after.instalments) == (before.emi, 36)
    assert loan(events=[reset("15", "2026-07-06")]).rows == after.rows


def test_a_rate_change_in_mid_period_matches_a_published_schedule():
    # Apache Fineract, LoanInterestRateChange.feature.
    schedule = loan(100, "7", 6, "2024-01-01", events=[reset("4", "2024-02-16")], emi_basis="actual_periods")
    assert [row.interest for row in schedule.rows] == [58, 38, 22, 17, 11, 6]
    assert schedule.final_emi == 16_90


def test_a_rate_that_starts_on_a_due_date_applies_to_that_one_day():
    assert loan(310_000, events=[reset("24", "2026-02-05")]).rows[0].interest == 3_200_00


def test_keeping_the_emi_moves_the_tenure_either_way():
    dearer, cheaper = (loan(events=[reset(rate, 2, "change_tenure")]) for rate in ("18", "6"))
    assert dearer.final_emi == cheaper.final_emi == 16_607_15
    assert (dearer.instalments, cheaper.instalments) == (41, 33)


def test_a_prepayment_follows_its_instalment():
    before, after = loan(), loan(events=[prepay(50_000, 6, "change_emi")])
    assert after.rows[5] == before.rows[5]._replace(prepaid=50_000_00, balance=378_592_64)
    assert after.rows[6].payment == 14_669_75
    assert loan(events=[prepay(50_000, "2026-07-05", "change_emi")]).rows == after.rows


def test_a_prepayment_in_mid_period_saves_interest_from_the_next_day():
    row = loan(620_000, events=[prepay(310_000, "2026-01-15")]).rows[0]
    assert (row.interest, row.prepaid) == (10 * 200_00 + 21 * 100_00, 310_000_00)


def test_a_late_prepayment_on_a_long_loan_never_capitalises_interest():
    schedule = loan(5_000_000, "9", 360, events=[prepay(1_250_000, "2026-02-04", "change_emi")])
    first, second = schedule.rows[:2]
    assert (first.principal, first.balance) == (0, 3_750_000_00)
    assert first.payment > second.payment == loan(3_750_000, "9", 359).emi
    assert schedule.instalments == 360


@pytest.mark.parametrize("when", [4, "2026-05-17"])
@pytest.mark.parametrize("then", ["change_emi", "change_tenure"])
def test_two_prepayments_on_one_day_equal_their_sum(when, then):
    apart = loan(events=[prepay(15_000, when, then), prepay(45_000, when, then)])
    assert apart.rows == loan(events=[prepay(60_000, when, then)]).rows


def test_of_two_rates_for_one_day_the_later_counts():
    twice = loan(events=[reset("90", "2026-05-17", "change_tenure"), reset("11", "2026-05-17")])
    assert twice.rows == loan(events=[reset("11", "2026-05-17")]).rows


def test_events_can_be_given_in_any_order():
    events = [prepay(20_000, 3), reset("14", "2026-06-20"), prepay(30_000, "2026-06-20"), reset("9", 20)]
    assert loan(events=events).rows == loan(events=events[::-1]).rows


def test_a_later_reset_keeps_the_tenure_that_a_prepayment_shortened():
    shortened = loan(events=[prepay(100_000, 6)])
    assert loan(events=[prepay(100_000, 6), reset("13", 12)]).instalments == shortened.instalments < 36


def test_a_tiny_prepayment_cannot_add_an_instalment():
    assert loan(300_000, "12", 24).rows[-1].payment > loan(300_000, "12", 24).emi
    assert loan(300_000, "12", 24, events=[prepay("0.01", 3)]).instalments == 24


def test_a_reset_that_outruns_the_emi_is_refused_unless_a_prepayment_cures_it():
    rise = reset("11", "2026-02-06", "change_tenure")
    with pytest.raises(TermsError, match=r"events: after the rate change on 2026-02-06, .* the interest"):
        loan(3_000_000, "8", 300, events=[rise])
    with pytest.raises(TermsError, match="the interest"):
        loan(3_000_000, "8", 300, events=[rise, prepay(1_000_000, 5)])
    assert loan(3_000_000, "8", 300, events=[rise, prepay(1_000_000, "2026-02-06")]).instalments < 300


def test_a_tenure_that_has_run_away_cannot_be_kept():
    runaway = reset("6", 1, "change_tenure")
    with pytest.raises(TermsError, match="limit of 1200 instalments"):
        loan(100_000, "0", 200, emi="500.50", events=[runaway, reset("5", 300)])


def test_a_moratorium_with_a_reset_and_a_prepayment():
    events = [reset("24", 2), prepay(50_000, 2, "change_emi")]
    schedule = loan(100_000, "12", 16, interest_only_periods=4, interest_deferred_periods=3, events=events)
    assert [row.payment for row in schedule.rows[:4]] == [0, 0, 0, 1_000_00 + 2_000_00 + 1_000_00 + 1_000_00]
    assert schedule.rows[4].payment == loan(50_000, "24", 12).emi


def test_events_in_the_broken_period_change_its_interest():
    events = [prepay(182_500, "2025-12-28", "change_emi"), reset("20", "2026-01-03")]
    schedule = loan(365_000, "10", disbursed_on=day("2025-12-26"), events=events)
    assert schedule.broken_period_interest == 2 * 100_00 + 5 * 50_00 + 3 * 100_00
    assert schedule.final_emi == loan(182_500, "20").emi


def test_prepaying_everything_closes_the_loan():
    assert loan(events=[prepay("428592.64", 6)]).instalments == 6
    (row,) = loan(310_000, events=[prepay(310_000, "2026-01-15", "change_emi")]).rows
    assert (row.payment, row.balance) == (1_000_00, 0)


def test_prepaying_everything_does_not_lose_deferred_interest():
    schedule = loan(100_000, interest_deferred_periods=6, events=[prepay(100_000, 2)])
    assert [row.payment for row in schedule.rows] == [0, 0, 2_000_00]


def test_a_rate_change_that_the_loan_no_longer_reaches_is_harmless():
    assert loan(events=[prepay(400_000, 1), reset("20", 30)]).rows == loan(events=[prepay(400_000, 1)]).rows


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([prepay("428592.65", 6)], "more than the ₹4,28,592.64 outstanding"),
        ([prepay(300_000, "2026-01-10")] * 2, "more than the ₹2,00,000 outstanding"),
        ([prepay(1, 36)], "more than the ₹0 outstanding"),
        ([prepay(1, 37)], "after the last instalment"),
        ([reset("9", "2029-01-06")], "after the last instalment"),
        ([prepay(1, "2026-01-04")], "before the loan began"),
    ],
)
def test_an_event_that_cannot_happen_is_refused(events, cause):
    with pytest.raises(TermsError, match=cause) as refusal:
        loan(events=events)
    assert refusal.value.field == "events"


def test_emi_changes_tell_before_from_after_and_skip_what_moved_nothing():
    events = [prepay(10, 2), reset("15", "2026-07-20"), prepay(100_000, 9)]
    schedule = loan(events=events)
    rise, prepayment = emi_changes(schedule)
    assert (rise.event, rise.on, rise.first_due_on) == (events[1], day("2026-07-20"), day("2026-08-05"))
    assert (rise.rate_before, rise.rate_after) == (12, 15)
    assert (rise.emi_before, rise.emi_after) == (schedule.rows[5].payment, schedule.rows[6].payment)
    assert prepayment.first_due_on == day("2026-11-05")
    assert (prepayment.instalments_before, prepayment.instalments_after) == (36, schedule.instalments)
