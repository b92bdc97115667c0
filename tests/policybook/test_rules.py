"""The rules as tables. Today is Monday 5 October 2026; a loan owes ₹2,00,000 after 12 of 48 EMIs unless it says not."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finance.money import to_paise
from policybook.rules import (
    Obstacle,
    bounce_terms,
    complaint_terms,
    dispute_terms,
    foreclosure_terms,
    penal_terms,
    prepayment_terms,
    reset_terms,
)
from tests.policybook.samples import TODAY, loan, loans, policies, policy

THIS_YEAR = [date(2026, 4, 1), date(2026, 9, 1)]
ACROSS_YEARS = [date(2026, 3, 31), date(2026, 9, 1)]
FIXED_ONLY = {"prepayment_limits_cover": ["fixed"]}


def paise(rupees):
    return None if rupees is None else to_paise(rupees)


def cited(terms):
    """The last digits of each clause id, starred if the clause blocks."""
    return " ".join(citation.id[-3:] + "*" * citation.blocks for citation in terms.citations)


# fmt: off
PREPAYMENTS = [
    # loan                                     rupees       policy             obstacles
    (loan(),                                   10_000,      {},                ""),
    (loan(),                                   "9999.99",   {},                "below_minimum"),
    (loan(),                                   0,           {},                "below_minimum"),
    (loan(),                                   -20_000,     {},                "below_minimum"),
    (loan(),                                   50_000,      {},                ""),
    (loan(),                                   "50000.01",  {},                "above_maximum"),
    (loan(),                                   None,        {},                ""),
    (loan(paid=5),                             20_000,      {},                "lock_in"),
    (loan(paid=5),                             None,        {},                "lock_in"),
    (loan(paid=6),                             20_000,      {},                ""),
    (loan("floating", paid=0),                 20_000,      {},                ""),
    (loan(paid=0),                             20_000,      {"lock_in_emis": 0}, ""),
    (loan(prepaid_on=THIS_YEAR),               20_000,      {},                "yearly_limit"),
    (loan(prepaid_on=ACROSS_YEARS),            20_000,      {},                ""),
    (loan(unpaid=1),                           20_000,      {},                "emi_unpaid"),
    (loan(owes=40_000),                        10_000,      {},                ""),
    (loan(owes=39_999),                        10_000,      {},                "too_small_a_balance"),
    (loan(owes=0),                             None,        {},                "too_small_a_balance"),
    (loan(paid=2, unpaid=1),                   60_000,      {},                "lock_in emi_unpaid above_maximum"),
    (loan("floating"),                         60_000,      {},                "above_maximum"),
    (loan("floating", prepaid_on=THIS_YEAR),   1_99_999,    FIXED_ONLY,        ""),
    (loan("floating"),                         1,           FIXED_ONLY,        ""),
    (loan("floating"),                         2_00_000,    FIXED_ONLY,        "above_maximum"),
    (loan("floating", unpaid=1),               20_000,      FIXED_ONLY,        "emi_unpaid"),
    (loan(),                                   2_00_000,    {"prepayment_max_pct": 100}, "above_maximum"),
]

PREPAYMENT_COSTS = [
    # loan             rupees      charge     GST       clauses
    (loan(),           50_000,     "1000.00", "180.00", "001 002 004 007"),
    (loan(),           "12345.25", "246.91",  "44.44",  "001 002 004 007"),
    (loan(paid=3),     20_000,     "400.00",  "72.00",  "001* 002 004 007"),
    (loan(),           9_000,      "180.00",  "32.40",  "002* 001 004 007"),
    (loan("floating"), 50_000,     "0.00",    "0.00",   "002 003 007"),
]

FORECLOSURES = [
    # loan                      charge %  locked in until     next drop on        to %  clauses
    (loan(paid=5),              4,        date(2026, 11, 1),  date(2028, 5, 1),   2,    "001* 004"),
    (loan(paid=4, unpaid=3),    4,        TODAY,              date(2028, 3, 1),   2,    "001* 004"),
    (loan(paid=1, months=3),    4,        date(2026, 12, 1),  None,               None, "001* 004"),
    (loan(paid=6),              4,        None,               date(2028, 4, 1),   2,    "004 001"),
    (loan(paid=23),             4,        None,               date(2026, 11, 1),  2,    "004 001"),
    (loan(paid=23, months=24),  4,        None,               None,               None, "004 001"),
    (loan(paid=24),             2,        None,               date(2027, 10, 1),  0,    "004 001"),
    (loan(paid=35),             2,        None,               date(2026, 11, 1),  0,    "004 001"),
    (loan(paid=36),             0,        None,               None,               None, "004 001"),
    (loan("floating", paid=1),  0,        None,               None,               None, "003"),
]
# fmt: on


@pytest.mark.parametrize(("facts", "rupees", "changes", "obstacles"), PREPAYMENTS)
def test_what_stands_in_the_way_of_a_prepayment(facts, rupees, changes, obstacles):
    terms = prepayment_terms(facts, paise(rupees), policy(**changes), TODAY)

    assert (terms.allowed, " ".join(terms.obstacles)) == (not obstacles, obstacles)


@pytest.mark.parametrize(("facts", "rupees", "charge", "gst", "clauses"), PREPAYMENT_COSTS)
def test_what_a_prepayment_costs(facts, rupees, charge, gst, clauses):
    terms = prepayment_terms(facts, paise(rupees), policy(), TODAY)

    assert (terms.charge, terms.gst, cited(terms)) == (paise(charge), paise(gst), clauses)


def test_a_refused_prepayment_says_what_would_be_allowed():
    terms = prepayment_terms(loan(paid=4, owes="123459.99", prepaid_on=THIS_YEAR), paise(90_000), policy(), TODAY)

    assert (terms.min_allowed, terms.max_allowed) == (paise(10_000), paise(30_864))
    assert (terms.lock_in_ends_on, terms.next_allowed_on) == (date(2026, 12, 1), date(2027, 4, 1))


@pytest.mark.parametrize(("facts", "pct", "locked_until", "drop_on", "drop_to", "clauses"), FORECLOSURES)
def test_foreclosure(facts, pct, locked_until, drop_on, drop_to, clauses):
    terms = foreclosure_terms(facts, policy(), TODAY)

    assert (terms.allowed, terms.lock_in_ends_on, terms.charge_pct) == (locked_until is None, locked_until, pct)
    assert (terms.next_slab_on, terms.next_slab_pct, cited(terms)) == (drop_on, drop_to, clauses)


@pytest.mark.parametrize(
    ("days_since_disbursal", "allowed", "pct", "clauses"),
    [(0, True, 0, "010"), (3, True, 0, "010"), (4, False, 4, "001* 004")],
)
def test_cooling_off_overrides_the_lock_in_and_the_charge(days_since_disbursal, allowed, pct, clauses):
    new = loan(paid=0)
    today = new.disbursed_on + timedelta(days=days_since_disbursal)

    terms = foreclosure_terms(new, policy(), today)

    assert (terms.allowed, terms.cooling_off, terms.charge_pct, cited(terms)) == (allowed, allowed, pct, clauses)
    assert prepayment_terms(new, paise(20_000), policy(), today).obstacles == (Obstacle.LOCK_IN,)


@pytest.mark.parametrize(("technical", "reversible"), [(True, True), (False, False)])
def test_a_bounce_costs_500_and_gst(technical, reversible):
    terms = bounce_terms(technical, policy())

    assert (terms.charge, terms.gst, terms.total) == (paise(500), paise(90), paise(590))
    assert (terms.reversible, cited(terms)) == (reversible, "006 008")


def test_an_overdue_emi_costs_a_flat_300():
    assert penal_terms(policy()).total == paise(300)


def test_by_default_a_reset_changes_the_emi_and_a_prepayment_keeps_it():
    assert reset_terms(policy()).default_option == "change_emi"
    assert prepayment_terms(loan(), None, policy(), TODAY).default_option == "keep_emi"


@pytest.mark.parametrize(("days_ago", "allowed", "clauses"), [(90, True, "008"), (91, False, "008*")])
def test_the_time_to_dispute_a_payment(days_ago, allowed, clauses):
    terms = dispute_terms(TODAY - timedelta(days=days_ago), policy(), TODAY)

    assert (terms.allowed, terms.resolve_by, cited(terms)) == (allowed, date(2026, 10, 14), clauses)


@pytest.mark.parametrize(
    ("raised_on", "resolve_by", "ombudsman_after"),
    [
        (date(2026, 10, 5), date(2026, 10, 8), date(2026, 11, 4)),  # Monday to Thursday
        (date(2026, 10, 8), date(2026, 10, 13), date(2026, 11, 7)),  # Thursday to Tuesday
        (date(2026, 10, 10), date(2026, 10, 14), date(2026, 11, 9)),  # Saturday to Wednesday
    ],
)
def test_the_deadlines_on_a_complaint(raised_on, resolve_by, ombudsman_after):
    terms = complaint_terms(raised_on, policy())

    assert (terms.resolve_by, terms.ombudsman_after) == (resolve_by, ombudsman_after)


def test_an_unknown_rate_type_is_refused():
    with pytest.raises(ValueError, match="Fixed"):
        loan("Fixed")


@given(loans, st.none() | st.integers(-100, 10**9), policies)
def test_a_refusal_cites_a_clause_and_its_alternative_works(facts, amount, rules):
    terms = prepayment_terms(facts, amount, rules, TODAY)
    closing = foreclosure_terms(facts, rules, TODAY)

    assert terms.citations[0].blocks != terms.allowed
    assert closing.citations[0].blocks != closing.allowed
    if Obstacle.TOO_SMALL_A_BALANCE not in terms.obstacles:
        day = max(terms.lock_in_ends_on or TODAY, terms.next_allowed_on or TODAY)
        on_time = replace(facts, emis_unpaid=0, emis_paid=sum(due <= day for due in facts.due_dates))
        assert prepayment_terms(on_time, terms.min_allowed, rules, day).allowed
        assert prepayment_terms(on_time, terms.max_allowed, rules, day).allowed
        assert not prepayment_terms(on_time, terms.max_allowed + 1, rules, day).allowed
        assert terms.max_allowed < facts.outstanding


@given(loans, policies)
def test_no_policy_can_charge_or_lock_in_a_floating_rate_loan(facts, rules):
    facts = replace(facts, rate_type="floating")
    terms = prepayment_terms(facts, paise(20_000), rules, TODAY)
    closing = foreclosure_terms(facts, rules, TODAY)

    assert (terms.charge, terms.gst, terms.lock_in_ends_on) == (0, 0, None)
    assert (closing.allowed, closing.charge_pct) == (True, Decimal(0))
