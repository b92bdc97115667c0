from decimal import Decimal

import pytest

from finance.payoff import PayOff, foreclosure_quote, pay_off
from finance.terms import TermsError
from tests.finance.loans import day, loan, prepay, reset


def quote(schedule, emis_paid, on, charge_pct=0):
    return foreclosure_quote(schedule, emis_paid, day(on), Decimal(charge_pct), Decimal(18))


@pytest.mark.parametrize(("on", "interest"), [("2026-01-05", 0), ("2026-01-15", 1_000_00), ("2026-02-05", 3_100_00)])
def test_only_the_days_used_are_charged(on, interest):
    assert pay_off(loan(310_000), day(on)) == PayOff(310_000_00, interest, 310_000_00 + interest)


@pytest.mark.parametrize("on", ["2026-01-04", "2029-01-06"])
def test_a_day_outside_the_loan_is_refused(on):
    with pytest.raises(TermsError, match="payoff_date"):
        pay_off(loan(), day(on))


def test_the_charge_is_on_the_principal_and_gst_is_on_the_charge():
    found = quote(loan(310_000), 0, "2026-01-15", charge_pct=4)
    assert (found.days, found.accrued_interest, found.charge, found.gst) == (10, 1_000_00, 12_400_00, 2_232_00)
    assert found.total == 325_632_00


def test_events_after_the_day_play_no_part():
    events = [prepay(155_000, "2026-01-10"), reset("24", "2026-01-16"), prepay(1_000, "2026-01-16")]
    found = quote(loan(310_000, events=events), 0, "2026-01-15")
    assert (found.principal, found.accrued_interest) == (155_000_00, 5 * 100_00 + 5 * 50_00)


def test_an_overdue_loan_counts_its_principal_once():
    found = quote(loan(), 0, "2026-02-19")
    assert (found.principal, found.unpaid_interest, found.days) == (500_000_00, 5_000_00, 14)
    assert found.accrued_interest == 2_441_96  # half of February on the scheduled 4,88,392.85
    assert found.total == 507_441_96


def test_a_loan_past_its_last_date_owes_just_its_instalments():
    schedule = loan()
    assert quote(schedule, 34, "2029-06-01").total == sum(row.payment for row in schedule.rows[34:])


def test_deferred_interest_is_collected():
    assert quote(loan(100_000, interest_deferred_periods=6), 2, "2026-03-05").accrued_interest == 2_000_00


def test_an_instalment_paid_early_gives_back_its_unused_days():
    schedule = loan(310_000)
    found = quote(schedule, 1, "2026-02-03")
    assert (found.accrued_interest, found.interest_refund) == (0, 200_00)
    assert found.total == schedule.rows[0].balance - 200_00


def test_a_closed_loan_costs_nothing():
    assert quote(loan(), 36, "2029-01-05", charge_pct=4).total == 0
