"""Digressing and resuming, saying something again, and correcting the loan."""

from datetime import date

import pytest

from actions.models import PendingAction
from integrations.simulated.models import Loan
from tests.chat import Chat
from tests.factories import make_prepayment
from tests.servicing.planners.local.turns import calls, shown, statuses

pytestmark = pytest.mark.usefixtures("demo", "without_model")


def test_a_side_question_recalls_the_preview_but_a_bare_yes_still_gets_a_question():
    chat = Chat("C-1001")
    action = chat.say("Prepay 20,000").actions[0].id
    aside = chat.say("what is my interest rate")
    assert ("still waiting" in aside.text, aside.awaiting) == (True, ())
    for said in ("yes", "what is my balance", "continue", "what is my balance", "OK, back to the prepayment"):
        turn = chat.say(said)
        assert turn.actions == ()
    assert (turn.awaiting, statuses(chat.say("yes"))) == ((action,), ["committed"])


def test_an_open_question_is_put_again_once_and_can_be_gone_back_to():
    chat = Chat("C-1001")
    question = chat.say("I want to make a prepayment").sentences[-1].text
    asides = [chat.say(said).text.endswith(question) for said in ("what is my interest rate", "what is my balance")]
    assert asides == [True, False]
    assert chat.say("where were we?").text.endswith(question)
    assert statuses(chat.say("15000")) == ["prepared"]


def test_never_mind_drops_an_open_question():
    chat = Chat("C-1001")
    for said in ("I want to make a prepayment", "never mind"):
        chat.say(said)
    assert not chat.say("what is my balance").text.endswith("?")
    assert chat.say("where were we?").calls == ()


def test_a_repeat_is_worked_out_afresh():
    chat = Chat("C-1001")
    assert chat.say("repeat that").outcome == "asked"
    before = shown(chat.say("what is my balance"))["loan.outstanding"]
    make_prepayment(Loan.objects.get(id="PL-1001"), date(2026, 10, 5), 10_000_00)
    assert (before, shown(chat.say("Sorry, say that again"))["loan.outstanding"]) == ("653527.71", "643527.71")


def test_a_repeat_never_prepares_confirms_or_books():
    chat = Chat("C-1001")
    for said in ("Prepay 20,000", "yes"):
        chat.say(said)
        for _ in range(2):
            turn = chat.say("once more please")
            assert (turn.actions, shown(turn)["prepayment.amount"]) == ((), "20000.00")
    assert PendingAction.objects.get().status == "committed"


def test_a_number_in_a_loans_name_is_not_an_amount():
    chat = Chat("C-1005")
    chat.say("Prepay 20,000")
    assert calls(chat.say("the 2-wheeler loan")) == [
        ("prepare_prepayment", {"loan_id": "VL-1005", "amount_text": "20,000"})
    ]


def test_a_follow_up_may_suppose_in_the_past_tense_and_then_give_the_order():
    chat = Chat("C-1001")
    chat.say("What if I prepay 20,000?")
    assert chat.say("and if I kept the same tenure?").actions == ()
    turn = chat.say("Make that prepayment")
    assert (statuses(turn), turn.calls[0].details["option"]) == (["prepared"], "keep_tenure")


@pytest.mark.parametrize("said", ["no, the other loan", "wrong loan", "sorry, I meant the bike loan", "not that one"])
def test_correcting_the_loan_cancels_the_wrong_preview(said):
    chat = Chat("C-1005")
    chat.say("Prepay 20,000 on my personal loan")
    turn = chat.say(said)
    assert statuses(turn) == ["cancelled"]
    assert calls(turn)[-1] == ("prepare_prepayment", {"loan_id": "VL-1005", "amount_text": "20,000"})
