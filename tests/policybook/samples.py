"""A policy and a loan to vary, one detail at a time."""

from datetime import date

from hypothesis import strategies as st

from finance.calendar import add_months
from finance.money import to_paise
from policybook.parameters import Parameters, Policy
from policybook.rules import LoanFacts, RateType

TODAY = date(2026, 10, 5)


def policy(**changes):
    return Policy(1, date.min, Parameters(**changes))


def loan(rate_type="fixed", *, paid=12, unpaid=0, owes=2_00_000, months=48, prepaid_on=()):
    """EMIs fall on the first of the month, and the latest one fell due on 1 October 2026."""
    disbursed_on = add_months(date(2026, 10, 1), -(paid + unpaid))
    due_dates = tuple(add_months(disbursed_on, n) for n in range(1, months + 1))
    return LoanFacts(rate_type, to_paise(owes), paid, unpaid, disbursed_on, due_dates, tuple(prepaid_on))


def percentages(low, high):
    return st.decimals(low, high, places=2)


@st.composite
def slabs(draw):
    ends = sorted(draw(st.sets(st.integers(0, 60), max_size=3)))
    rates = draw(st.sets(percentages("0.01", 10), min_size=len(ends), max_size=len(ends)))
    return [{"up_to_emis": end, "charge_pct": pct} for end, pct in zip(ends, sorted(rates)[::-1], strict=True)]


policies = st.builds(
    policy,
    lock_in_emis=st.integers(0, 24),
    prepayment_min_rupees=st.integers(0, 50_000),
    prepayment_max_pct=percentages("0.01", 100),
    prepayments_per_year=st.integers(1, 4),
    prepayment_limits_cover=st.lists(st.sampled_from(RateType), unique=True),
    prepayment_charge_pct=percentages(0, 10),
    foreclosure_slabs=slabs(),
    gst_pct=percentages(0, 50),
    cooling_off_days=st.integers(1, 90),
    bounce_charge_rupees=st.integers(0, 10_000),
    bounce_charge_gst=st.booleans(),
    penal_charge_rupees=st.integers(0, 10_000),
    penal_charge_gst=st.booleans(),
    payment_dispute_days=st.integers(1, 730),
    payment_dispute_working_days=st.integers(1, 90),
    request_working_days=st.integers(1, 90),
    ombudsman_after_days=st.integers(1, 90),
)
loans = st.builds(
    loan,
    st.sampled_from(RateType),
    paid=st.integers(0, 40),
    unpaid=st.integers(0, 2),
    owes=st.decimals(0, 50_00_000, places=2),
    prepaid_on=st.lists(st.dates(date(2026, 1, 1), TODAY), max_size=4),
)
