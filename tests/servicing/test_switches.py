from datetime import date
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from actions import lifecycle
from actions.completion import complete
from actions.models import PendingAction, Switch
from audit.models import Event
from integrations.contracts.commands import OpenRequest
from servicing import partners
from servicing.admin.markup import list_url
from servicing.models import Turn
from servicing.records import Choice
from servicing.replay.replaying import replay
from servicing.switchboard import switch
from servicing.workflows.registry import TOOL_NAMES, WORKFLOWS
from tests.chat import Chat, ask
from tests.factories import make_loan, make_staff
from tests.servicing.api.conftest import Caller, failure
from tests.servicing.workflows.cards.cards import make_card

PREPAY = ask("prepare_prepayment", amount_text="50,000")
SORRY = "Sorry, that is unavailable for now."


def turn_off(name, off=True):
    switch(name, off=off, by="operations", reason="An incident", now=timezone.now())


def all_replay():
    return all(replay(row).matches for row in Turn.objects.all())


@pytest.fixture
def loan(transactional_db):
    return make_loan()


@pytest.fixture
def chat(loan):
    return Chat(loan.customer_id)


def test_every_tool_that_prepares_an_action_goes_with_its_switch():
    named = {name for workflow in WORKFLOWS for action in workflow.actions for name in action.tools}
    assert named == {name for name in TOOL_NAMES if name.startswith("prepare_")}


def test_actions_itself_refuses_to_prepare():
    today = date(2026, 10, 5)
    occasion = lifecycle.Occasion("C-1", uuid4(), uuid4(), timezone.now(), today, 1, frozenset({"service_request"}))
    with pytest.raises(lifecycle.SwitchedOff):
        lifecycle.prepare(occasion, OpenRequest("A call", today, today), "", {})


@pytest.mark.parametrize("name", ["action:part_prepayment", "workflow:loans"])
def test_what_is_off_is_neither_confirmed_nor_prepared_but_is_cancelled_and_finished(loan, name, monkeypatch):
    monkeypatch.setattr(lifecycle, "send_to_worker", lambda action_id: None)
    monkeypatch.setattr("actions.waiting.PATIENCE_S", 0)
    chats = said, pressed, cancelled, confirmed = [Chat(loan.customer_id) for _ in range(4)]
    ids = [chat.say("Prepay 50,000", PREPAY).awaiting[0] for chat in chats]
    confirmed.press(ids[3])
    turn_off(name)

    for turn in (said.say("yes"), pressed.press(ids[1]), said.say("Prepay 50,000 and keep my EMI the same")):
        assert (turn.outcome, turn.awaiting, turn.switched_off) == ("unavailable", (), (name,))
        assert SORRY in turn.text
    assert "won't go ahead" in cancelled.press(ids[2], Choice.CANCEL).text
    complete(ids[3], timezone.now())
    ended = [PendingAction.objects.get(id=id) for id in ids]
    assert [action.status for action in ended] == ["superseded", "superseded", "cancelled", "committed"]
    assert ended[3].reference in confirmed.press(ids[3]).text

    turn_off(name, off=False)
    assert said.say("Prepay 50,000", PREPAY).awaiting
    assert all_replay()


def test_a_workflow_that_is_off_is_unavailable_and_not_lacking(loan, chat):
    make_card(customer=loan.customer)
    assert chat.say("I want to prepay").outcome == "asked"
    turn_off("workflow:loans")
    for message in ("50,000", "What is my EMI?", "Pay my EMI now", "Send me my interest certificate"):
        turn = chat.say(message)
        assert (turn.text, turn.shown_facts) == (f"{SORRY}\n\nWould you like a colleague to get in touch?", ())
    assert chat.say("What is my credit card limit?").outcome == "answered"
    assert "couldn't check everything" in chat.say("What should I do next?").text
    assert "अभी उपलब्ध नहीं" in chat.say("मेरी EMI कितनी है?").text
    assert chat.say("हाँ").outcome == "handed_off"
    assert all_replay()


@pytest.mark.parametrize("name", ["action:card_block", "workflow:cards"])
def test_a_customer_whose_card_is_stolen_is_sent_to_a_person(loan, chat, name):
    make_card(customer=loan.customer)
    previewed = Chat(loan.customer_id)
    waiting = previewed.say("My card was stolen, block it").awaiting[0]
    turn_off(name)
    for turn in (previewed.press(waiting), chat.say("Someone stole my credit card")):
        assert "I can't block a card here right now" in turn.text
        assert "press Talk to a person now" in turn.text
    assert "इंतज़ार न करें" in chat.say("मेरा कार्ड चोरी हो गया, ब्लॉक कर दो").text
    assert chat.say("हाँ").outcome == "handed_off"


def test_the_model_is_told_where_to_send_a_stolen_card(loan, chat, model):
    make_card(customer=loan.customer)
    turn_off("workflow:cards")
    model.will(reply := "I can't block a card here right now. Press Talk to a person now.")
    assert chat.say("My card was stolen").text == reply
    assert "press Talk to a person now" in str(model.requests[0]["system"])


def test_the_model_loses_the_tools_and_can_itself_be_switched_off(chat, model):
    turn_off("workflow:loans")
    model.will(("prepare_prepayment", {"amount_text": "50,000"}), SORRY)
    turn = chat.say("Prepay 50,000")
    assert (turn.text, turn.calls[0].error) == (SORRY, "SWITCHED_OFF")
    assert "prepare_prepayment" not in [tool["name"] for tool in model.requests[0]["tools"]]
    assert "switched off for now" in str(model.requests[0]["system"])
    turn_off("model")
    assert (chat.say("What is a lock-in?").planner, len(model.requests)) == ("local", 2)


def test_the_calculator_and_documents_stop_outside_the_chat_too(loan):
    caller, asked = Caller(loan.customer_id), {"kind": "schedule", "loan_id": loan.id}
    key = partners.issue("acme", "operations", timezone.now())
    turn_off("workflow:calculator")
    turn_off("workflow:documents")
    for response in (
        caller.send("documents", asked),
        caller.read("documents/DOC-000000000000"),
        Caller().send("calculator", {}, Authorization=f"Bearer {key}"),
    ):
        assert failure(response) == (503, "SWITCHED_OFF")
    for page in (
        caller.get("/documents/"),
        caller.get("/documents/DOC-000000000000/"),
        Client().post("/calculator/", {"message": "EMI on 40 lakh at 8.5% for 20 years"}, follow=True),
    ):
        assert SORRY in page.text


def test_the_page_and_the_command_record_who_and_why(transactional_db):
    operations, compliance, url = Client(), Client(), list_url(Switch)
    operations.force_login(user := make_staff("Operations"))
    compliance.force_login(reader := make_staff("Compliance"))
    form = {"name": "workflow:cards", "state": "off", "reason": "<b>Wrong fees"}
    assert compliance.post(url, form).status_code == 403
    for fault in ({"name": "workflow:general"}, {"state": "of"}, {"reason": " "}, {"reason": "x" * 301}):
        assert operations.post(url, form | fault).status_code == 400
    assert "Off with Cards" in operations.post(url, form, follow=True).text
    assert "&lt;b&gt;Wrong fees" in compliance.get("/admin/").text

    out = StringIO()
    with pytest.raises(CommandError):
        call_command("switch", "on", "workflow:cards", by=reader.username, reason="Mended")
    for _ in range(2):
        call_command("switch", "on", "workflow:cards", by=user.username, reason="Mended", stdout=out)
    assert out.getvalue() == "workflow:cards is now on.\nworkflow:cards is already on.\n"
    assert "Switched off" not in operations.get("/admin/").text
    events = Event.objects.filter(chain="operations").order_by("sequence")
    assert [(event.kind, event.actor, event.data["reason"]) for event in events] == [
        ("switch.off", user.username, "<b>Wrong fees"),
        ("switch.on", user.username, "Mended"),
    ]
