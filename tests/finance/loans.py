"""Loans for the tests: written by hand in rupees, or drawn across every convention."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from hypothesis import assume
from hypothesis import strategies as st

from finance.money import to_paise
from finance.schedule import build_schedule
from finance.terms import (
    Conventions,
    DayCount,
    EmiBasis,
    Prepayment,
    RateChange,
    Rounding,
    Step,
    Terms,
    TermsError,
    Then,
)

day = date.fromisoformat


def loan(principal=500_000, rate="12", instalments=36, start="2026-01-05", *, events=(), emi=None, **more):
    conventions = Conventions(**{name: more.pop(name) for name in Conventions.__slots__ if name in more})
    emi = emi and to_paise(emi)
    terms = Terms(to_paise(principal), Decimal(rate), day(start), instalments, emi, conventions=conventions, **more)
    return build_schedule(replace(terms, events=events))


def prepay(rupees, when, then="change_tenure"):
    return Prepayment(to_paise(rupees), then, **_placed(when))


def reset(rate, when, then="change_emi"):
    return RateChange(Decimal(rate), then, **_placed(when))


def _placed(when):
    return {"n": when} if isinstance(when, int) else {"on": day(when)}


rates = st.just(Decimal(0)) | st.decimals("0.01", "30", places=3)
conventions = st.builds(Conventions, *map(st.sampled_from, (DayCount, EmiBasis, Step, Rounding, Step)))
starts = st.sampled_from([day("2027-12-31"), day("2028-01-30"), day("2028-02-29")]) | st.dates(
    day("2023-01-01"), day("2029-12-31")
)


@st.composite
def schedules(draw, max_events=4):
    """Any repayable loan. Each event is drawn inside the loan as it then stands, and edges are favoured."""
    start, instalments = draw(starts), draw(st.integers(1, 36))
    period_days = draw(st.sampled_from([None, None, None, 1, 7, 15]))
    moratorium = st.just(0) | st.integers(0, min(6, instalments - 1))
    terms = Terms(
        principal=draw(st.integers(to_paise(10_000), to_paise(10**7))),
        annual_rate_pct=draw(rates),
        start_date=start,
        instalments=instalments,
        period_days=period_days,
        disbursed_on=start + timedelta(draw(st.just(0) | st.integers(-40, (period_days or 28) - 1))),
        interest_only_periods=draw(moratorium),
        interest_deferred_periods=draw(moratorium),
        conventions=draw(conventions),
    )
    schedule = _built(terms)
    for _ in range(draw(st.integers(0, max_events))):
        then = draw(st.sampled_from(Then))
        when = draw(st.fixed_dictionaries({"on": days_in(schedule)}) | st.fixed_dictionaries({"n": rows_in(schedule)}))
        amounts = st.integers(1, terms.principal // instalments) | st.integers(1, terms.principal // 2)
        event = (
            Prepayment(draw(amounts), then, **when) if draw(st.booleans()) else RateChange(draw(rates), then, **when)
        )
        try:
            schedule = build_schedule(schedule.terms.with_event(event))
        except TermsError:
            continue
    return schedule


def rows_in(schedule):
    return st.integers(1, schedule.instalments)


def days_in(schedule):
    first, last = schedule.terms.interest_from, schedule.ends_on
    edges = [first, last, *(change.on for change in schedule.changes), *(row.due_date for row in schedule.rows[:3])]
    return st.dates(first, last) | st.sampled_from(edges)


def _built(terms):
    try:
        return build_schedule(terms)
    except TermsError:
        assume(False)
