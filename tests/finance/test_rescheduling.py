"""Choices after a reset, pay-offs as schedules, and goal seeking, against the day-by-day ledger."""

from decimal import Decimal

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from finance.goals import EmiUnder, FinishBy, prepayment_needed
from finance.payoff import closed_on, foreclosure_quote
from finance.position import position
from finance.resets import is_answered, latest_reset, reset_options
from finance.schedule import build_schedule
from finance.terms import Prepayment, Rescheduling, TermsError
from tests.finance import day_by_day
from tests.finance.loans import day, days_in, loan, prepay, reset, schedules
from tests.finance.test_properties import TERMS

TODAY = day("2026-10-15")


@settings(max_examples=50)
@given(schedules(max_events=2), st.data())
def test_a_rescheduled_loan_agrees_with_the_ledger_and_keeps_its_past(schedule, data):
    on = data.draw(days_in(schedule))
    emis = st.integers(schedule.final_emi * 4 // 5 + 1, schedule.final_emi * 2)
    event = data.draw(
        st.builds(Rescheduling, st.just(on), emi=emis)
        | st.builds(Rescheduling, st.just(on), instalments=st.integers(1, 48))
    )
    try:
        after = build_schedule(TERMS.validate_json(TERMS.dump_json(schedule.terms.with_event(event))))
    except TermsError:
        assume(False)
    assume(after.instalments <= 100)
    due, carried = schedule.due_by(on), 0
    assert after.rows[:due] == schedule.rows[:due]
    assert sum(row.principal + row.prepaid for row in after.rows) == after.terms.principal
    for row in after.rows:
        assert row.interest + row.deferred_interest == day_by_day.interest(after, row.n) + carried
        assert 0 <= row.balance <= row.opening
        carried = row.deferred_interest
    if after.changes[-1].event == event:
        assert after.final_emi == event.emi if event.emi else after.instalments <= event.instalments


@pytest.mark.parametrize(
    ("event", "words"),
    [
        ({"on": TODAY, "emi": 3_000_00}, "does not exceed the interest"),
        ({"on": TODAY, "instalments": 9}, "from 10 to 1200"),
        ({"on": day("2029-01-05"), "emi": 1_000_00}, "no instalment to change"),
        ({"on": day("2029-03-01"), "emi": 1_000_00}, "after the last instalment"),
        ({"on": TODAY}, "one of the two"),
    ],
)
def test_an_impossible_rescheduling_is_refused(event, words):
    with pytest.raises(TermsError, match=words):
        loan(events=[Rescheduling(**event)])


def options_after(rate, then="change_emi", longest=600, mix_emi=None, **terms):
    schedule = loan(events=[reset(rate, 9, then)], **terms)
    return reset_options(schedule, latest_reset(schedule, TODAY), TODAY, longest, mix_emi)


@pytest.mark.parametrize("then", ["change_emi", "change_tenure"])
def test_the_options_after_a_rise_trade_emi_for_tenure(then):
    options = options_after("24", then)
    higher, mix, longer = options.keep_tenure, options.mix, options.keep_emi
    assert (longer.emi, higher.schedule.instalments) == (16_607_15, 36)
    assert longer.emi < mix.emi < higher.emi
    assert higher.emis_left < mix.emis_left < longer.emis_left
    assert higher.interest_left < mix.interest_left < longer.interest_left
    assert (higher if then == "change_emi" else longer).event is None


def test_after_a_fall_the_old_emi_ends_the_loan_sooner():
    assert options_after("4").keep_emi.schedule.instalments < 36


def test_no_option_lets_the_balance_grow_or_the_loan_run_too_long():
    assert options_after("14", instalments=360).keep_emi is None
    assert options_after("24", longest=37).keep_emi is None
    assert options_after("24", mix_emi=16_607_15).mix is None


@pytest.mark.parametrize(
    ("later", "answered"),
    [(prepay(10_000, "2026-10-10"), True), (Rescheduling(TODAY, emi=17_000_00), True), (reset("15", 20), False)],
)
def test_a_reset_is_answered_only_by_the_borrower(later, answered):
    schedule = loan(events=[reset("14", 9), later])
    assert is_answered(schedule, latest_reset(schedule, TODAY)) is answered


@given(schedules(max_events=2), st.data())
def test_a_closed_loan_adds_up_to_what_was_paid(schedule, data):
    on = data.draw(days_in(schedule))
    paid = data.draw(st.integers(0, schedule.due_by(on)))
    closed = closed_on(schedule, on)
    quote = foreclosure_quote(schedule, paid, on, Decimal(0), Decimal(0))
    assert sum(row.payment for row in closed.rows[paid:]) == quote.total
    assert sum(row.principal + row.prepaid for row in closed.rows) == schedule.terms.principal
    assert closed.ends_on == on
    assert position(closed, closed.instalments, on).closed


@settings(max_examples=60)
@given(schedules(max_events=1), st.data())
def test_the_amount_found_meets_the_goal_and_a_rupee_less_does_not(schedule, data):
    on = data.draw(days_in(schedule))
    assume(all(change.on <= on for change in schedule.changes))
    goal = data.draw(st.builds(FinishBy, days_in(schedule)) | st.builds(EmiUnder, st.integers(1, schedule.final_emi)))
    due = schedule.due_by(on)

    def meets(amount):
        after = build_schedule(schedule.terms.with_event(Prepayment(amount, goal.then, on=on))) if amount else schedule
        return goal.is_met(position(after, due, on))

    needed = prepayment_needed(schedule, on, goal)
    if needed is None:
        assert not meets(max(0, position(schedule, due, on).outstanding - 1) // 100 * 100)
    else:
        assert needed % 100 == 0
        assert meets(needed)
        assert not needed or not meets(needed - 100)
