from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from policybook.rules.transfers import Rail, RailObstacle, needs_code, rail_terms, safeguard_terms
from tests.policybook.samples import policy

UPI, IMPS = Rail.UPI, Rail.IMPS
BOTH = [UPI, IMPS]
OVER, UNREACHABLE = RailObstacle.OVER_DAILY_LIMIT, RailObstacle.UNREACHABLE


@pytest.mark.parametrize(
    ("amount", "asked", "reachable", "sent", "expected"),
    [
        (1_00_000_00, None, BOTH, {}, (UPI, None, 1_00_000_00, None)),
        (1_00_000_01, None, BOTH, {}, (IMPS, None, 5_00_000_00, None)),
        (50_000_00, None, BOTH, {UPI: 60_000_00}, (IMPS, None, 5_00_000_00, None)),
        (5_000_00, None, [IMPS], {}, (IMPS, None, 5_00_000_00, None)),
        (50_000_00, UPI, BOTH, {UPI: 60_000_00}, (UPI, OVER, 40_000_00, IMPS)),
        (1_50_000_00, None, [UPI], {}, (UPI, OVER, 1_00_000_00, None)),
        (6_00_000_00, None, BOTH, {}, (IMPS, OVER, 5_00_000_00, None)),
        (2_00_000_00, None, BOTH, {IMPS: 4_50_000_00}, (UPI, OVER, 1_00_000_00, None)),
        (1_00, UPI, [UPI], {UPI: 2_00_000_00}, (UPI, OVER, 0, None)),
        (5_000_00, UPI, [IMPS], {}, (UPI, UNREACHABLE, 1_00_000_00, IMPS)),
    ],
)
def test_the_rail_and_what_a_refusal_offers(amount, asked, reachable, sent, expected):
    terms = rail_terms(amount, asked, reachable, sent, policy())

    assert (terms.rail, terms.obstacle, terms.max_allowed, terms.other_rail) == expected
    assert [(each.id, each.blocks) for each in terms.citations] == [("POL-PY-001", terms.obstacle is OVER)]


paise = st.integers(1, 7_00_000_00)


@given(
    paise, st.sampled_from([None, *Rail]), st.sets(st.sampled_from(Rail)), st.dictionaries(st.sampled_from(Rail), paise)
)
def test_nothing_passes_a_limit_and_whatever_is_offered_is_allowed(amount, asked, reachable, sent):
    terms = rail_terms(amount, asked, reachable, sent, policy())

    assert asked in (None, terms.rail)
    assert terms.allowed == (terms.rail in reachable and sent.get(terms.rail, 0) + amount <= terms.daily_limit)
    if terms.other_rail:
        assert rail_terms(amount, terms.other_rail, reachable, sent, policy()).allowed
    if terms.obstacle is OVER and terms.max_allowed:
        assert rail_terms(terms.max_allowed, terms.rail, reachable, sent, policy()).allowed


def test_a_code_is_needed_for_a_new_payee_or_above_the_threshold():
    assert not needs_code(25_000_00, False, policy())
    assert needs_code(25_000_01, False, policy())
    assert needs_code(1_00, True, policy())
    assert needs_code(10_001_00, False, policy(transfer_code_above_rupees=10_000))


def test_a_repeat_looks_back_to_yesterday():
    assert safeguard_terms(policy(), date(2026, 10, 1)).repeat_since == date(2026, 9, 30)
