"""However the models fail, the customer is answered."""

import pytest

from servicing.agent import turn as turns
from servicing.planners.claude import chain, planner, streaming
from tests.chat import Chat
from tests.factories import make_loan
from tests.model_server import fails, says

pytestmark = pytest.mark.django_db(transaction=True)

EMI = "What is my EMI?"
ANSWER = "Your EMI is {EMI}."


@pytest.fixture
def chat(model):
    return Chat(make_loan().customer_id)


def route(turn):
    return [(request.model, request.ending) for request in turn.model_requests]


@pytest.mark.parametrize(
    ("failure", "ending"),
    [
        (fails(429, retry_after="0"), "http_429"),
        (fails(500), "http_500"),
        (fails(529, retry_after="soon"), "http_529"),
        (says("Your EMI is ₹16,6", breaks="overload"), "stream_error"),
        (says("Your EMI is ₹16,6", breaks="drop"), "dropped"),
    ],
)
def test_a_passing_fault_is_retried_on_the_same_model(model, chat, failure, ending):
    model.will(failure, ANSWER)
    turn = chat.say(EMI)
    assert route(turn) == [("first", ending), ("first", "end_turn")]
    assert (turn.text, turn.verdict) == ("Your EMI is ₹16,607.15.", "pass")


@pytest.mark.parametrize(
    ("failure", "ending"),
    [
        (fails(404), "http_404"),
        (fails(429, retry_after="3600"), "http_429"),
        (says("I will not", stop_reason="refusal"), "refusal"),
        (says("Your EMI is ₹16,6", stop_reason="max_tokens"), "max_tokens"),
        (says(breaks="garble"), "unreadable"),
        (says(), "end_turn"),
    ],
)
def test_any_other_fault_moves_on_to_the_next_model(model, chat, failure, ending):
    model.will(failure, ANSWER)
    turn = chat.say(EMI)
    assert (route(turn), turn.text) == ([("first", ending), ("second", "end_turn")], "Your EMI is ₹16,607.15.")


def test_a_silent_model_is_abandoned(model, chat, monkeypatch):
    monkeypatch.setattr(streaming, "SILENCE_S", 1)
    model.will(says("Your", breaks="stall"), ANSWER)
    assert route(chat.say(EMI))[0] == ("first", "silent")


def test_the_models_get_no_more_than_the_turns_budget(model, chat, monkeypatch):
    monkeypatch.setattr(turns, "TURN_LIMIT_S", planner.RESERVE_S + 1)
    model.will(says(breaks="stall"), ANSWER)
    turn = chat.say(EMI)
    assert ("second" in dict(route(turn)), turn.planner) == (False, "local")


def test_a_cut_off_tool_call_does_not_run(model, chat):
    model.will(says(("prepare_prepayment", '{"amount_text": "20000"'), stop_reason="max_tokens"), "How can I help?")
    assert chat.say("Prepay 20000 or 200000").calls == ()


def test_when_every_model_is_down_the_local_planner_answers(model, chat):
    model.will(*[fails(503)] * 6)
    turn = chat.say(EMI)
    assert [name for name, _ in route(turn)] == ["first"] * 3 + ["second"] * 3
    assert (turn.planner, turn.outcome, turn.verdict) == ("local", "answered", "pass")
    assert "₹16,607.15" in turn.text


def test_models_that_keep_failing_are_rested_and_then_tried_again(model, chat):
    model.will(*[fails(503)] * 6 * chain.OUTAGES_TO_REST, ANSWER)
    for _ in range(chain.OUTAGES_TO_REST):
        chat.say(EMI)
    assert route(chat.say(EMI)) == []
    chain.resting_until.clear()
    assert chat.say(EMI).planner == "anthropic"


def test_the_next_model_gets_the_results_so_far_and_no_thinking(model, chat):
    thinking = {"type": "thinking", "thinking": "private", "signature": "first-only"}
    model.will(says(thinking, ("quote_foreclosure", {})), fails(404), "Closing costs {Total to close the loan}.")
    turn = chat.say("What does it cost to close?")
    assert "first-only" in model.sent(1)
    assert "first-only" not in model.sent(2)
    assert (len(turn.calls), turn.planner, turn.verdict) == (1, "anthropic", "pass")


def test_the_local_planner_does_not_prepare_again_what_a_model_prepared(model, chat):
    model.will(("prepare_prepayment", {"amount_text": "twenty thousand", "option": "keep_emi"}))
    turn = chat.say("Book a prepayment of twenty thousand")
    assert (turn.planner, [action.status for action in turn.actions], len(turn.cards)) == ("local", ["prepared"], 1)


def test_schemas_that_a_model_refuses_are_sent_again_without_strict(model, chat):
    model.will(fails(400), ANSWER)
    assert route(chat.say(EMI)) == [("first", "http_400"), ("first", "end_turn")]
    assert [any(tool.get("strict") for tool in request["tools"]) for request in model.requests] == [True, False]


def test_a_missing_key_never_stops_the_service(model, chat, settings):
    settings.ANTHROPIC_API_KEY = ""
    assert (chat.say(EMI).planner, model.requests) == ("local", [])


def test_auto_mode_skips_the_model_only_for_a_simple_question(model, chat, settings):
    settings.KESTREL_PLANNER = "auto"
    model.will("It depends on what else you could do with the money.")
    assert chat.say("When is my next EMI due?").planner == "local"
    assert chat.say("My brother thinks that I should rather invest my bonus, is he right?").planner == "anthropic"


def test_a_button_never_waits_for_a_model(model, chat):
    model.will(("prepare_prepayment", {"amount_text": "20,000"}), "Here is the preview.")
    turn = chat.press(chat.say("Prepay 20,000").actions[0].id)
    assert (turn.actions[0].status, len(model.requests)) == ("committed", 2)
