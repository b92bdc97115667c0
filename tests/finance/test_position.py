import pytest

from finance.position import position
from finance.terms import TermsError
from tests.finance.loans import day, loan, prepay, reset


def test_a_loan_that_is_up_to_date():
    now = position(loan(), 6, day("2026-07-05"))
    assert (now.outstanding, now.emi, now.next_payment) == (428_592_64, 16_607_15, 16_607_15)
    assert (now.next_due_on, now.ends_on) == (day("2026-08-05"), day("2029-01-05"))
    assert (now.emis_paid, now.emis_left, now.emis_unpaid, now.closed) == (6, 30, 0, False)


@pytest.mark.parametrize(
    ("on", "unpaid", "overdue"), [("08-04", 0, 0), ("08-05", 1, 0), ("08-06", 1, 1), ("09-05", 2, 1)]
)
def test_an_instalment_is_overdue_from_the_day_after(on, unpaid, overdue):
    now = position(loan(), 6, day(f"2026-{on}"))
    assert (now.emis_unpaid, now.emis_overdue, now.outstanding) == (unpaid, overdue, 428_592_64)


def test_an_event_counts_from_its_own_day():
    schedule = loan(events=[prepay(50_000, "2026-07-15"), reset("13", "2026-07-15")])
    before, after = (position(schedule, 6, day(on)) for on in ("2026-07-14", "2026-07-15"))
    assert (before.outstanding, before.annual_rate_pct) == (428_592_64, 12)
    assert (after.outstanding, after.annual_rate_pct) == (378_592_64, 13)


def test_a_reset_in_a_later_period_does_not_change_todays_emi():
    assert position(loan(events=[reset("15", 12)]), 6, day("2026-07-20")).emi == 16_607_15


def test_an_overdue_loan_owes_the_old_emi_next_and_the_new_one_from_now():
    schedule = loan(events=[reset("15", 8)])
    now = position(schedule, 6, day("2026-08-20"))
    assert (now.next_payment, now.emi) == (16_607_15, schedule.final_emi)


def test_a_deferred_instalment_cannot_be_missed():
    now = position(loan(interest_deferred_periods=3), 0, day("2026-04-20"))
    assert (now.emis_overdue, now.next_due_on) == (0, day("2026-05-05"))


def test_a_closed_loan_asks_for_nothing():
    now = position(loan(), 36, day("2030-01-01"))
    assert (now.closed, now.outstanding, now.emi, now.emis_left) == (True, 0, 0, 0)
    assert now.next_due_on is now.next_payment is None


@pytest.mark.parametrize("emis_paid", [-1, 37])
def test_an_impossible_count_is_refused(emis_paid):
    with pytest.raises(TermsError, match="emis_paid"):
        position(loan(), emis_paid, day("2026-07-05"))
