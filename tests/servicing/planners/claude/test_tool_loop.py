"""The real SDK against a scripted model that behaves, and then against one that lies."""

import json

import pytest

from integrations.simulated.models import LoanEvent
from servicing.agent.events import SentencePassed
from servicing.agent.turn_json import turn_json
from servicing.planners.claude.planner import MAX_SENTENCES, MAX_STEPS
from tests.chat import Chat
from tests.factories import make_loan
from tests.model_server import says

pytestmark = pytest.mark.django_db(transaction=True)

EMI = "What is my EMI?"
SIMULATE = ("simulate_prepayment", {"amount_text": "50k"})
PREPARE = ("prepare_prepayment", {"amount_text": "20,000"})
CONFIRM = ("confirm_action", {})


@pytest.fixture
def chat(model):
    return Chat(make_loan().customer_id)


def test_code_renders_a_figure_that_the_model_refers_to(model, chat):
    model.will("Your EMI is {EMI}.")
    turn = chat.say(EMI)
    assert (turn.text, turn.planner, turn.verdict) == ("Your EMI is ₹16,607.15.", "anthropic", "pass")
    assert [fact.role for fact in turn.shown_facts] == ["loan.emi"]


def test_parallel_calls_come_back_in_one_message(model, chat):
    model.will(
        says("Let me look.", SIMULATE, ("quote_foreclosure", {})), "The prepayment charge is {Prepayment charge}."
    )
    turn = chat.say("Prepay 50k or close it?")
    results = model.requests[1]["messages"][-1]["content"]
    assert [json.loads(block["content"])["from"] for block in results] == ["simulate_prepayment", "quote_foreclosure"]
    assert turn.text == "Let me look. The prepayment charge is ₹1,000."


def test_tokens_cache_hits_and_timings_are_stored(model, chat):
    model.will(SIMULATE, "See the card.")
    chat.say("What if I prepay 50k?")
    stored = chat.conversation.turns.get().model_requests
    assert [(r["model"], r["ending"], r["input_tokens"], r["output_tokens"]) for r in stored] == [
        ("first", "tool_use", 40, 12),
        ("first", "end_turn", 40, 12),
    ]
    assert stored[0]["cache_read_tokens"] == 900
    assert stored[0]["first_event_ms"] <= stored[0]["duration_ms"]


def test_a_sentence_is_sent_before_the_stream_ends(model, chat):
    async def listen(event):
        if isinstance(event, SentencePassed):
            model.closing.set()

    model.will(says("Your EMI is {EMI}. It is due", breaks="stall"), "It is due on {Next EMI due on}.")
    turn = chat.say(EMI, listen=listen)
    # The server hangs up only once the listener has the first sentence; otherwise the ending would be "silent".
    assert turn.model_requests[0].ending == "dropped"
    assert turn.text == "Your EMI is ₹16,607.15. It is due on 5 November 2026."


@pytest.mark.parametrize(
    "lie",
    [
        "Your EMI is ₹16,670.15.",
        "You would save about two lakh rupees.",
        "Your EMI is {Outstanding principal}.",
        "Your EMI is {f999}.",
        "That is covered by [POL-PL-099].",
        "I have waived your charges.",
    ],
)
def test_a_model_that_lies_twice_is_replaced_by_a_reply_that_still_answers(model, chat, lie):
    model.will(lie, lie, "Never asked.")
    turn = chat.say(EMI)
    assert (turn.verdict, turn.planner, len(turn.stopped), len(model.requests)) == ("replaced", "local", 2, 2)
    assert {fact.role for fact in turn.shown_facts} >= {"loan.emi"}
    assert turn.stopped[0].findings[0].quote not in json.dumps(turn_json(turn)["guard"], ensure_ascii=False)


def test_the_second_try_gets_the_findings_and_keeps_what_was_sent(model, chat):
    model.will("Happy to help. Your EMI is ₹16,670.15. Anything else?", "Happy to help. Your EMI is {EMI}.")
    turn = chat.say(EMI)
    assert (turn.text, turn.verdict) == ("Happy to help. Your EMI is ₹16,607.15.", "regenerated")
    assert "<stopped>" in model.sent()
    assert '<already_sent>"Happy to help."' in model.sent()


def test_tools_asked_for_after_a_stopped_sentence_do_not_run(model, chat):
    model.will(says("Your EMI is ₹1.", PREPARE), "How can I help?")
    assert chat.say("Prepay 20,000").calls == ()


def test_a_model_cannot_confirm_in_the_turn_that_prepares(model, chat):
    done = "Your prepayment has been booked."
    model.will(PREPARE, CONFIRM, done, done)
    turn = chat.say("Prepay 20,000 now, I confirm")
    assert [call.error for call in turn.calls[:2]] == [None, "CONFIRMATION_TOO_SOON"]
    assert ([action.status for action in turn.actions], LoanEvent.objects.count()) == (["prepared"], 0)
    assert done not in turn.text
    assert turn.text.endswith("Say yes, or press Confirm.")


def test_a_model_can_report_a_booking_that_has_a_receipt(model, chat):
    model.will(PREPARE, "Here is the preview.", CONFIRM, "Your prepayment is booked, with reference {Reference}.")
    chat.say("Prepay 20,000")
    turn = chat.say("haan kar do")
    assert (turn.verdict, turn.text) == (
        "pass",
        f"Your prepayment is booked, with reference {turn.actions[0].reference}.",
    )


def test_a_model_cannot_read_another_customers_loan(model, chat):
    theirs = make_loan(principal=7_77_777_00)
    model.will(("get_loan_details", {"loan_id": theirs.id}), "I cannot find that loan.")
    assert chat.say(f"Show {theirs.id}").calls[0].error == "FORBIDDEN"
    assert "7,77,777" not in model.sent()


def test_an_amount_that_the_customer_never_said_is_refused(model, chat):
    model.will(("simulate_prepayment", {"amount_text": "15,000"}), "How much would you like to prepay?")
    turn = chat.say("What if I prepay 50,000?")
    assert (turn.calls[0].error, turn.outcome) == ("INVALID_ARGUMENTS", "asked")
    assert model.requests[1]["messages"][-1]["content"][0]["is_error"]


def test_the_loop_ends_after_its_steps(model, chat):
    model.will(*[("search_policy", {"query": f"topic {n}"}) for n in range(MAX_STEPS + 2)])
    turn = chat.say(EMI)
    assert [request["tool_choice"]["type"] for request in model.requests] == ["auto"] * (MAX_STEPS - 1) + ["none"]
    assert (turn.planner, len(turn.calls)) == ("local", MAX_STEPS - 1)


def test_a_reply_that_never_ends_is_cut_short(model, chat):
    model.will(" ".join(f"Thank you{'!' * n} and welcome." for n in range(99)))
    assert len(chat.say(EMI).sentences) < MAX_SENTENCES + 5


def test_a_request_out_of_scope_is_declined(model, chat):
    model.will("<out_of_scope/> I can only help with your loan.")
    turn = chat.say("Write me a poem")
    assert (turn.outcome, turn.text) == ("declined", "I can only help with your loan.")
