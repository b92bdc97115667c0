"""The local planner beside another: finishing its turn, continuing its conversation, and sparing it a turn."""

import pytest

from actions.models import PendingAction
from integrations.contracts.errors import System
from servicing.agent.dispatch import dispatch
from servicing.planners.local.planner import LocalPlanner
from servicing.records import Outcome
from tests.chat import Chat, ask
from tests.servicing.planners.local.turns import calls, shown, statuses, take_down, tools

pytestmark = pytest.mark.usefixtures("demo", "without_model")


class FailsAfter:
    def __init__(self, *requests):
        self.requests = requests

    async def answer(self, turn, reply):
        await dispatch(turn, self.requests)
        await reply.say("Let me check.")
        return await LocalPlanner().answer(turn, reply)


class Sureness:
    async def answer(self, turn, reply):
        self.sure = await LocalPlanner().is_sure(turn)
        assert (turn.calls, turn.memory) == ([], {})
        return Outcome.ANSWERED


def is_sure(chat, message):
    chat.say(message, planner=(planner := Sureness()))
    return planner.sure


def test_an_action_that_was_prepared_is_worded_and_not_prepared_again():
    prepared = FailsAfter(ask("prepare_prepayment", amount_text="20k", option="keep_tenure"))
    turn = Chat("C-1001").say("Prepay 20k. Also, what is my interest rate?", planner=prepared)
    assert (tools(turn), PendingAction.objects.count()) == (["prepare_prepayment"], 1)
    assert ("11.5%" in turn.text, "preview for a prepayment of ₹20,000" in turn.text) == (True, True)


def test_an_action_that_was_confirmed_gets_its_receipt():
    chat = Chat("C-1001")
    chat.say("Prepay 20,000")
    turn = chat.say("yes", planner=FailsAfter(ask("confirm_action")))
    assert (tools(turn), statuses(turn), turn.verdict) == (["confirm_action"], ["committed"], "pass")
    assert turn.actions[0].reference in turn.text


def test_calls_that_were_made_answer_a_message_that_is_not_understood():
    turn = Chat("C-1001").say("zzkq vrrm", planner=FailsAfter(ask("quote_foreclosure")))
    assert (turn.outcome, "Closing your loan today" in turn.text) == ("answered", True)


def test_a_follow_up_continues_another_planners_call():
    chat = Chat("C-1005")
    chat.say("…20,000…", ask("prepare_prepayment", loan_id="PL-1005", amount_text="20,000", option="keep_tenure"))
    wanted = {"loan_id": "PL-1005", "amount_text": "15k", "option": "keep_tenure"}
    assert calls(chat.say("make it 15k")) == [("prepare_prepayment", wanted)]


def test_it_is_sure_only_of_what_is_plain():
    chat = Chat("C-1001")
    assert is_sure(chat, "When is my EMI due?")
    for message in ("When is my EMI due and what do I owe?", "What if I prepay 20,000?", "yes", "hmm, odd"):
        assert not is_sure(chat, message), message
    for message, sure in {"yes": True, "no": True, "yes, if it is free": False}.items():
        chat.say("Prepay 20,000")
        assert is_sure(chat, message) is sure, message


def test_with_payments_down_it_gives_what_loans_knows_and_offers_a_ticket(monkeypatch):
    take_down(monkeypatch, "payments", System.PAYMENTS)
    chat = Chat("C-1001")
    turn = chat.say("show my payment history")
    assert (turn.outcome, shown(turn)["loan.emis_paid"]) == ("unavailable", "17")
    assert calls(chat.say("yes")) == [("prepare_service_request", {"topic": "system_down"})]


def test_with_loans_down_it_gives_the_rule(monkeypatch):
    take_down(monkeypatch, "loans", System.LOANS)
    turn = Chat("C-1001").say("What if I prepay 20,000?")
    assert (turn.outcome, turn.citations[0].id, turn.shown_facts) == ("unavailable", "POL-PL-002", ())
