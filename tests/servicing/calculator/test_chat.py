"""The calculator in a customer's conversation, with each planner and the guard."""

import pytest

from servicing.agent.turn_json import turn_json
from servicing.portal.turns import ShownTurn
from tests.chat import Chat, ask, values
from tests.factories import make_loan

pytestmark = pytest.mark.django_db(transaction=True)

TWO_RATES = "10 lakh home loan at 12 or 10% for 5 years"
DOLLARS = "a $90,000 mortgage at 6% for 10 or 15 years"


@pytest.fixture
def chat():
    return Chat(make_loan().customer_id)


def shown(turn, role):
    return [fact.text for fact in turn.shown_facts if fact.role == role]


def test_their_own_loan_stays_their_own_and_the_calculation_is_kept(chat):
    assert shown(chat.say(TWO_RATES), "scenario.emi") == ["₹22,244.45", "₹21,247.04"]
    assert "scenario.total_interest" in values(chat.say("What's the total interest?").calls[0])
    assert shown(chat.say("What's my EMI?"), "loan.emi") == ["₹16,607.15"]
    assert [call.name for call in chat.say("What if I prepay 20,000?").calls] == ["simulate_prepayment"]
    assert [call.name for call in chat.say("and 30,000?").calls] == ["simulate_prepayment"]


def test_a_follow_up_in_other_words_stays_with_the_calculation(chat):
    chat.say("5 lakh home loan at 12% for 9 years")
    chat.say("double the amount")
    assert shown(chat.say("please could you cut the tenure to five years for me"), "scenario.emi") == ["₹22,244.45"]


def test_a_question_about_their_own_loan_is_answered_beside_a_calculation(chat):
    turn = chat.say("When is my next EMI due? And what would a 10 lakh home loan at 12% for 5 years cost?")
    assert (shown(turn, "loan.emi"), shown(turn, "scenario.emi")) == (["₹16,607.15"], ["₹22,244.45"])


@pytest.mark.parametrize(
    "message",
    ["5 lakh ka personal loan lena hai", "what would I pay on a 5 lakh loan for 5 years", "9 lakh, 5 years, EMI?"],
)
def test_a_loan_that_is_half_described_gets_a_question(chat, message):
    turn = chat.say(message)
    assert (turn.outcome, [call.details["status"] for call in turn.calls]) == ("asked", ["incomplete"])


def test_a_tenure_is_shown_in_the_products_unit(chat):
    assert shown(chat.say("home loan of 9 lakh at 9% for 30 months"), "scenario.tenure") == ["2.5 years"]
    assert shown(chat.say("and as a car loan for 3 years?"), "scenario.tenure") == ["36 months"]


def test_another_currency_never_shows_a_rupee(chat):
    turn = chat.say(DOLLARS)
    html = ShownTurn(turn, {}, turn.started_at).html()
    assert "$999.18" in turn.text
    assert "K</text>" in html
    assert "₹" not in turn.text + html
    assert {fact["currency"] for fact in turn_json(turn)["facts"] if fact["kind"] == "money"} == {"USD"}


@pytest.mark.parametrize("quote", ["25 lakh at 9%", "5 lakh", "2500000", " "])
def test_words_that_the_customer_never_said_are_refused(chat, quote):
    assert chat.call("calculate_loan", "2.5 lakh at 9% for 5 years", quotes=[quote]).error == "INVALID_ARGUMENTS"


def test_a_quote_cannot_cut_the_currency_or_the_scale_off(chat):
    result = chat.call("calculate_loan", "$250 thousand at 9% for 5 years", quotes=["250", "9%", "5 years"])
    assert [fact.text for fact in result.facts if fact.role == "scenario.principal"] == ["$250,000"]


def test_claude_asks_for_what_is_missing_and_then_needs_only_the_new_words(model, chat):
    model.will(("calculate_loan", {"quotes": ["10 lakh"]}), "At what rate, and for how long?")
    assert chat.say("EMI on 10 lakh?").outcome == "asked"
    model.will(("calculate_loan", {"quotes": ["12%, 5 yrs"]}), "Over {Tenure}, the EMI would be {Instalment}.")
    turn = chat.say("12%, 5 yrs")
    assert (turn.planner, turn.text) == ("anthropic", "Over 5 years, the EMI would be ₹22,244.45.")


HONEST = [
    "At 12% the EMI would be ₹22,244.45, and at 10% it would be ₹21,247.04.",
    "On a home loan of ₹10 lakh over 5 years, your EMI is ₹22,244 at 12% and ₹21,247 at 10%.",
    "If the rate drops from 12% to 10%, the EMI falls from ₹22,244.45 to ₹21,247.04.",
    "At 10% instead of 12%, the EMI falls from ₹22,244.45 to ₹21,247.04.",
    "At 10%, you would pay ₹997.41 less each month.",
    "At 12%, you would pay ₹997.41 more each month.",
    "At 10% the EMI would be ₹21,247.04, compared with ₹22,244.45 at 12%.",
    "In scenario B, the EMI would be ₹21,247.04.",
    "At 12% the EMI would be ₹22,244.45. At the lower rate, the EMI would be ₹21,247.04.",
    "For a ₹10,00,000 loan at 12% for 60 months, the monthly instalment comes to ₹22,244.45.",
    "10% पर EMI ₹21,247.04 होगी।",
]
FALSE = [
    "At 10% the EMI would be ₹22,244.45.",
    "At 12% the EMI would be ₹21,247.04, and at 10% it would be ₹22,244.45.",
    "In scenario A, the EMI would be ₹21,247.04.",
    "The rate would be 10%. The EMI would be ₹22,244.45.",
    "At 10%, you would pay ₹997.41 more each month.",
    "At 12%, the total interest would be ₹22,244.45.",
    "Your next EMI is ₹22,244.45.",
    "At 10%, the EMI would be ₹16,607.15.",
    "At 10%, your EMI is ₹16,607.15.",
    "Your current interest rate is 10%.",
    "At 12% the EMI would be $22,244.45.",
]


def test_the_guard_tells_the_scenarios_apart(chat):
    def stopped(draft):
        return bool(chat.say(TWO_RATES, ask("calculate_loan", quotes=[TWO_RATES]), draft).stopped)

    assert ([draft for draft in HONEST if stopped(draft)], [draft for draft in FALSE if not stopped(draft)]) == ([], [])


@pytest.mark.parametrize(("emi", "passes"), [("$999.18", True), ("₹999.18", False), ("£999.18", False)])
def test_the_guard_keeps_the_currency(chat, emi, passes):
    turn = chat.say(DOLLARS, ask("calculate_loan", quotes=[DOLLARS]), f"Over 10 years, the EMI would be {emi}.")
    assert (emi in turn.text) is passes


def test_a_general_question_is_answered_without_figures(chat):
    turn = chat.say("APR ka matlab kya hai?")
    assert ("yearly cost" in turn.text, turn.shown_facts, turn.calls) == (True, (), ())
