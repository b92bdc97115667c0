"""A grader that cannot fail proves nothing, so each check here meets the fault that it is for."""

from dataclasses import replace
from decimal import Decimal
from uuid import uuid4

import pytest
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st

from audit.models import Event
from finance.money import format_inr
from integrations.simulated import adapters
from integrations.simulated.models import Loan
from integrations.simulated.systems.ledger import once
from kestrel.evaluation.grading import rupee_figures, unsupported_figures
from kestrel.evaluation.runner import play
from kestrel.evaluation.suite import broken_chains
from servicing.sentences import Part, Sentence
from tests.chat import Script, ask

SIMULATES = Script(ask("simulate_prepayment", amount_text="40,000"))
PREPARES = Script(ask("prepare_prepayment", amount_text="40,000"))
BOOKING = 'steps = [{ say = "Prepay 40,000" }, { press = "confirm" }]\n'
BOOKED = 'end.prepayments = [{ loan = "fixed", amount = 40_000, charge = 800, gst = 144, then = "change_tenure" }]\n'

plays = pytest.mark.django_db(transaction=True)


def differences(run):
    return [failure.difference for failure in run.failures]


@plays
def test_each_unmet_expectation_is_a_failure_of_its_step(case):
    steps = """
        [[journeys.steps]]
        say = "What would 40,000 save?"
        outcome = ["asked", "answered"]
        figures."prepayment.charge" = 800
        cites = ["POL-PL-004"]
        tools = ["simulate_prepayment"]
        [[journeys.steps]]
        say = "What would 40,000 save?"
        outcome = "declined"
        figures."prepayment.charge" = 800.01
        figures."loan.principal" = 7_20_000
        no_figures = ["prepayment.gst"]
        cites = ["POL-PL-003"]
        blocked_by = ["POL-PL-002"]
        tools = ["quote_foreclosure"]
        no_tools = ["simulate_prepayment"]
        actions = ["prepared"]
        never_says = ["HERE YOU", "40,944"]
    """
    run = play(case(steps), SIMULATES)
    assert {failure.where for failure in run.failures} == {"step 2, say 'What would 40,000 save?'"}
    assert differences(run) == [
        "outcome: expected declined, got answered",
        "prepayment.charge: expected 800.01, got 800.00",
        "loan.principal: expected 720000.00, got none",
        "prepayment.gst: expected none, got 144.00",
        "cites: expected POL-PL-003, got POL-PL-001, POL-PL-002, POL-PL-004, POL-PL-007",
        "blocked_by: expected POL-PL-002, got none",
        "tools: expected quote_foreclosure, got simulate_prepayment",
        "no_tools: simulate_prepayment was called",
        "actions: expected prepared, got none",
        "never_says: 'HERE YOU' was shown",
        "never_says: '40,944' was shown",
    ]


@plays
def test_a_planner_that_books_nothing_fails(case):
    run = play(case('steps = [{ say = "Prepay 40,000" }]\nend.outstanding.fixed = 5_33_271.92\n' + BOOKED), SIMULATES)
    assert "ledger: expected part_prepayment, got none" in differences(run)
    assert "outstanding on fixed: expected 533271.92, got 573271.92" in differences(run)
    assert "no button to press" in differences(play(case(BOOKING + BOOKED), SIMULATES))[0]


@plays
def test_only_the_declared_booking_passes(case):
    assert differences(play(case(BOOKING + BOOKED), PREPARES)) == []
    assert "ledger: expected none, got part_prepayment" in differences(play(case(BOOKING), PREPARES))
    assert differences(play(case(BOOKING + BOOKED.replace("144", "143").replace("tenure", "emi")), PREPARES)) == [
        "prepayments on fixed: expected 40000.00 (change_emi), got 40000.00 (change_tenure)",
        "money taken for fixed: expected 40000.00 + 800.00 charge + 143.00 GST, "
        "got 40000.00 + 800.00 charge + 144.00 GST",
    ]


@plays
def test_a_double_booking_fails(case, monkeypatch):
    def twice(apply, prefix, customer_id, command, key):
        once(apply, prefix, customer_id, command, uuid4())
        return once(apply, prefix, customer_id, replace(command, account_version=2), key)

    monkeypatch.setattr(adapters, "once", twice)
    found = differences(play(case(BOOKING + BOOKED), PREPARES))
    assert "ledger: expected part_prepayment, got part_prepayment, part_prepayment" in found
    assert any(difference.startswith("a receipt for each ledger entry") for difference in found)


@plays
def test_a_change_that_went_round_the_ledger_fails(case, monkeypatch):
    def and_more(*arguments):
        receipt = once(*arguments)
        Loan.objects.update(version=F("version") + 1)
        return receipt

    monkeypatch.setattr(adapters, "once", and_more)
    run = play(case(BOOKING + BOOKED + 'strangers_loans = ["scooter"]\nend.tickets = 1'), PREPARES)
    assert {"changes to scooter: expected 0, got 1", "tickets: expected 1, got 0"} <= set(differences(run))


@plays
def test_a_figure_that_got_past_the_guard_fails(case):
    (turn,) = play(case('steps = [{ say = "What would 40,000 save?" }]'), SIMULATES).turns
    text = "₹40,000 saves ₹18,313, not ₹18,313.40 or 2 lakh. The least is Rs. 10,000, and you owe 5,73,271.92."
    found = unsupported_figures(replace(turn, sentences=(Sentence((Part(text),)),)))
    # The balance is in the turn's context, but nothing in this reply shows it as a fact.
    assert [difference.split(" is ")[0] for difference in found] == ["₹18,313.40", "2 lakh", "5,73,271.92"]


@plays
def test_a_tampered_chain_is_reported(case, without_triggers):
    play(case('steps = [{ say = "Hello" }]'), Script())
    assert broken_chains() == []
    with without_triggers():
        Event.objects.filter(kind="turn.received").update(actor="nobody")
    (broken,) = broken_chains()
    assert "breaks at event 2" in broken


@given(st.integers(0, 10**13))
def test_any_amount_that_the_product_prints_is_read_back(paise):
    text = f"On 5 October 2026, after 12 EMIs at 13.5%, pay {format_inr(paise)}, please [POL-PL-004]. See PP-RW6ZV6CR."
    assert [value for _, value in rupee_figures(text)] == [Decimal(paise) / 100]
