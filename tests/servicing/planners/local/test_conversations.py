"""Whole conversations, with the embedding model and without it."""

import pytest

from tests.chat import Chat
from tests.servicing.planners.local.turns import calls, shown, statuses, tools

pytestmark = pytest.mark.usefixtures("demo", "either_model")


def test_questions_that_the_context_answers_call_no_tool():
    chat = Chat("C-1001")
    for message, roles in {
        "wen is my nxt instalmnt": {"loan.emi", "loan.next_due_on"},
        "how much do I still owe?": {"loan.outstanding"},
        "what's my balance, interest rate and when does it end": {
            "loan.outstanding",
            "loan.annual_rate_pct",
            "loan.ends_on",
        },
        "agli kist kab hai aur kitna loan baaki hai": {"loan.next_due_on", "loan.outstanding"},
        "मेरी अगली किस्त कितनी है": {"loan.emi"},
    }.items():
        turn = chat.say(message)
        assert (turn.calls, turn.planner, turn.outcome) == ((), "local", "answered"), message
        assert roles <= shown(turn).keys(), message


def test_two_questions_then_follow_ups_to_a_booking():
    chat = Chat("C-1001")
    turn = chat.say("My instalment went up. Why? Also, if I prepay ₹40,000, what do I save?")
    assert calls(turn) == [("explain_emi_change", {}), ("simulate_prepayment", {"amount_text": "₹40,000"})]
    assert calls(chat.say("and 25k?")) == [("simulate_prepayment", {"amount_text": "25k"})]
    assert "If you keep your EMI" not in chat.say("what if I lower the EMI instead?").text
    turn = chat.say("book it")
    assert (statuses(turn), turn.calls[0].details["option"]) == (["prepared"], "keep_tenure")
    turn = chat.say("Yes, but make it twelve thousand")
    assert (statuses(turn), turn.calls[0].details["option"]) == (["superseded", "prepared"], "keep_tenure")
    first, second = chat.say("yes, prepay it"), chat.say("yes")
    assert (statuses(first), shown(first)["prepayment.amount"]) == (["committed"], "12000.00")
    assert (statuses(second), shown(second)["action.reference"]) == ([], first.actions[0].reference)


def test_a_yes_to_an_offer_follows_the_offer_and_confirms_nothing():
    chat = Chat("C-1002")
    chat.say("Please prepay 20,000")
    chat.say("What if I prepay 90,000?")
    assert calls(chat.say("yes")) == [("simulate_prepayment", {"loan_id": "PL-1002", "use_maximum": True})]
    turn = chat.say("yes")
    assert (statuses(turn), shown(turn)["prepayment.amount"]) == (["superseded", "prepared"], "39486.00")


def test_which_loan_and_how_much_resume_the_request():
    chat = Chat("C-1005")
    assert chat.say("I want to make a prepayment").outcome == "asked"
    assert chat.say("the first one").outcome == "asked"
    assert calls(chat.say("15000")) == [("prepare_prepayment", {"loan_id": "PL-1005", "amount_text": "15000"})]
    chat.say("no")
    assert {fact.subject for fact in chat.say("what is my interest rate").shown_facts} == {"PL-1005"}
    assert {fact.subject for fact in chat.say("what about my other loan?").shown_facts} == {"VL-1005"}


def test_each_figure_stands_under_the_name_of_its_own_loan():
    turn = Chat("C-1005").say("what is my interest rate and how much do I owe")
    facts = [turn.facts[part.fact] for sentence in turn.sentences for part in sentence.parts if part.fact]
    roles = ("loan.id", "loan.annual_rate_pct", "loan.outstanding")
    stated = [(fact.subject, fact.role) for fact in facts if fact.role in roles]
    assert stated == [(loan, role) for loan in ("PL-1005", "VL-1005") for role in roles]


def test_a_question_about_arrears_covers_every_loan():
    chat = Chat("C-1005")
    chat.say("balance of my personal loan")
    assert shown(chat.say("is anything overdue?"))["loan.emis_overdue"] == "1"


def test_a_loan_that_is_not_theirs_is_never_answered_with_their_own():
    chat = Chat("C-1001")
    for message in ("What is the balance of PL-1002?", "next EMI for loan number 7788", "foreclose pl1003"):
        turn = chat.say(message)
        assert ([call.error for call in turn.calls], turn.shown_facts) == (["FORBIDDEN"], ()), message
    for message in ("what is my sister's next EMI", "what is the balance on my home loan"):
        assert not any(fact.kind == "money" for fact in chat.say(message).shown_facts), message


def test_nothing_is_prepared_on_a_refusal_a_doubt_or_a_later_date():
    for message in (
        "I don't want to prepay 20,000",
        "Do not prepay 20,000",
        "20000 prepay mat karo",
        "Prepay 20,000 but don't book it yet",
        "Prepay 20,000 next month",
        "Prepay 20,000 on 15 November",
        "Prepay 20,000 or 30,000",
        "Prepay 20",
        "Should I prepay 20,000?",
        "Pay 20,000 to the decorator",
        "I do not need an agent",
    ):
        assert Chat("C-1001").say(message).actions == (), message


def test_an_old_instruction_does_not_make_a_stray_amount_a_booking():
    chat = Chat("C-1001")
    chat.say("Prepay 500")
    chat.say("what is my interest rate")
    assert tools(chat.say("20000")) == ["simulate_prepayment"]


def test_refusing_the_deed_cancels_its_preview():
    chat = Chat("C-1001")
    chat.say("Prepay 20,000")
    turn = chat.say("I don't want to prepay any more, just tell me my balance")
    assert (statuses(turn), "loan.outstanding" in shown(turn)) == (["cancelled"], True)


def test_with_two_actions_open_naming_one_asks_again():
    chat = Chat("C-1001")
    prepayment = chat.say("Prepay 20,000").actions[0].id
    chat.say("Please raise a ticket")
    assert chat.say("yes").actions == ()
    turn = chat.say("the prepayment")
    assert (calls(turn), turn.awaiting) == ([("confirm_action", {"action_id": prepayment})], (prepayment,))
    assert [(action.id, action.status) for action in chat.say("yes").actions] == [(prepayment, "committed")]


def test_a_bare_why_explains_the_last_answer():
    chat = Chat("C-1001")
    chat.say("what is my interest rate")
    assert tools(chat.say("Why?")) == ["explain_emi_change"]


def test_small_talk_policy_and_off_topic():
    chat = Chat("C-1003")
    assert "an AI assistant" in chat.say("are you a robot?").text
    turn = chat.say("what is the charge for a bounce?")
    assert turn.citations[0].id == "POL-PL-006"
    assert "₹500" in turn.text
    turn = chat.say("recommend a good recipe for dinner")
    assert (turn.outcome, turn.calls, "what I can do" in turn.text) == ("declined", (), True)


def test_the_readmes_question_gets_both_answers():
    question = "My EMI went up this month. Why? And if I prepay ₹50,000 today, how much interest do I save?"
    assert tools(Chat("C-1001").say(question)) == ["explain_emi_change", "simulate_prepayment"]


def test_a_what_if_that_only_says_pay_is_not_lost_beside_another_question():
    turn = Chat("C-1001").say("My monthly payment has gone up, can you explain? Also, what happens if I pay ₹75,000?")
    assert tools(turn) == ["explain_emi_change", "simulate_prepayment"]


@pytest.mark.parametrize(
    ("message", "tool"),
    [
        ("Book ₹20,000 as a prepayment with the same EMI", "prepare_prepayment"),
        ("Book a 25k part payment, keep the EMI unchanged", "prepare_prepayment"),
        ("foreclosure quote please", "quote_foreclosure"),
        ("I want to pay off the whole loan. What will it cost?", "quote_foreclosure"),
    ],
)
def test_an_instruction_is_prepared_and_a_price_is_only_quoted(message, tool):
    assert tools(Chat("C-1001").say(message)) == [tool]
