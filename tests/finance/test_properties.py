"""What must hold for every loan, across conventions, moratoria, broken periods and events."""

from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from finance.payoff import foreclosure_quote, pay_off
from finance.position import position
from finance.prepayment import compare_prepayment
from finance.schedule import build_schedule
from finance.terms import Conventions, Terms, TermsError, Then
from tests.finance import day_by_day
from tests.finance.loans import days_in, schedules

TERMS = TypeAdapter(Terms)
FEW = settings(max_examples=50)  # each example is a whole loan, checked row by row


@FEW
@given(schedules())
def test_the_rows_add_up_and_end_at_zero(schedule):
    terms, rows = schedule.terms, schedule.rows
    assert sum(row.principal + row.prepaid for row in rows) == terms.principal
    assert sum(row.payment + row.prepaid for row in rows) == schedule.total_payment
    assert [row.n for row in rows] == list(range(1, len(rows) + 1))
    assert [row.opening for row in rows] == [terms.principal, *(row.balance for row in rows[:-1])]
    assert rows[-1].balance == rows[-1].deferred_interest == 0
    for row in rows:
        assert row.due_date == day_by_day.due_date(terms, row.n)
        assert row.payment == row.principal + row.interest
        assert row.balance == row.opening - row.principal - row.prepaid
        assert min(row.principal, row.interest, row.prepaid, row.balance) >= 0


@FEW
@given(schedules())
def test_every_row_agrees_with_a_day_by_day_ledger(schedule):
    terms, carried = schedule.terms, 0
    assert schedule.broken_period_interest == day_by_day.interest(schedule, 0)
    for row in schedule.rows:
        earned = day_by_day.interest(schedule, row.n)
        assert row.interest + row.deferred_interest == earned + carried
        carried = row.deferred_interest
        if row.n < schedule.instalments:
            assert row.principal == (0 if row.n <= terms.moratorium else max(0, row.emi - earned))
            assert row.n > terms.interest_deferred_periods or row.payment == 0


@FEW
@given(schedules(max_events=0))
def test_the_emi_is_the_exact_level_payment_rounded(schedule):
    terms = schedule.terms
    exact = day_by_day.opening_emi(terms)
    if schedule.emi != exact:
        assert schedule.emi == exact - 1
        assert build_schedule(replace(terms, emi=exact)).instalments < schedule.instalments == terms.instalments


@FEW
@given(schedules())
def test_levelled_payments_leave_only_rounding_for_the_last_instalment(schedule):
    events = tuple(replace(event, then=Then.CHANGE_EMI) for event in schedule.terms.events)
    conventions = Conventions(schedule.terms.conventions.day_count, "actual_periods")
    try:
        levelled = build_schedule(replace(schedule.terms, conventions=conventions, events=events))
    except TermsError:
        assume(False)
    last = levelled.rows[-1]
    assume(last.principal and levelled.instalments > levelled.terms.moratorium + 1)
    assert last.n == levelled.terms.instalments
    assert abs(last.payment - levelled.final_emi) <= 2 * last.n


@FEW
@given(schedules(), st.data())
def test_booking_a_preview_gives_exactly_the_previewed_schedule(schedule, data):
    on = data.draw(days_in(schedule))
    amount = data.draw(st.integers(1, schedule.terms.principal // schedule.instalments))
    try:
        comparison = compare_prepayment(schedule, amount, on, 0, 0)
    except TermsError:
        assume(False)
    for option in (comparison.keep_emi, comparison.keep_tenure):
        stored = TERMS.dump_json(schedule.terms.with_event(option.event))
        booked = build_schedule(TERMS.validate_json(stored))
        assert booked == option.schedule
        paid = booked.due_by(on)
        before, after = position(schedule, paid, on), position(booked, paid, on)
        assert after.outstanding == before.outstanding - amount
        assert after.emi == option.emi


@pytest.mark.parametrize(("option", "gap"), [("keep_emi", 1), ("keep_tenure", 50_000)])
@FEW
@given(schedule=schedules(max_events=0), data=st.data())
def test_a_larger_prepayment_never_saves_less(option, gap, schedule, data):
    """With the tenure kept, amounts must differ by more than the rounding of the new EMI can hide."""
    on = data.draw(days_in(schedule))
    outstanding = position(schedule, schedule.due_by(on), on).outstanding
    assume(outstanding > gap)
    smaller = data.draw(st.integers(1, outstanding - gap))
    larger = data.draw(st.integers(smaller + gap, outstanding))
    less, more = (getattr(compare_prepayment(schedule, amount, on), option) for amount in (smaller, larger))
    assert less.interest_saved <= more.interest_saved
    assert less.emis_saved >= 0


@FEW
@given(schedules(), st.data())
def test_a_pay_off_charges_the_days_used_and_no_more(schedule, data):
    terms, on = schedule.terms, data.draw(days_in(schedule))
    earlier = [row for row in schedule.rows if row.due_date < on]
    periods = range(1, len(earlier) + 2) if on > terms.start_date else [0]
    earned = sum(day_by_day.interest(schedule, n, until=on) for n in periods)
    payoff = pay_off(schedule, on)
    assert payoff.interest == earned - sum(row.interest for row in earlier)
    assert payoff.principal == terms.principal - sum(r.principal for r in earlier) - day_by_day.prepaid_by(terms, on)


@FEW
@given(schedules(), st.data())
def test_closing_costs_the_same_however_many_instalments_were_missed(schedule, data):
    on = data.draw(days_in(schedule))
    due = schedule.due_by(on)
    paid = data.draw(st.integers(0, due))
    late, punctual = (foreclosure_quote(schedule, count, on, Decimal(0), Decimal(0)) for count in (paid, due))
    assert late.total == punctual.total + sum(row.payment for row in schedule.rows[paid:due])


@FEW
@given(schedules())
def test_terms_survive_json_and_can_key_a_cache(schedule):
    restored = TERMS.validate_json(TERMS.dump_json(schedule.terms))
    assert {schedule.terms: "found"}[restored] == "found"
