import json
from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from actions.models import PendingAction
from integrations.simulated.models import LoanEvent
from servicing.agent import transcript
from servicing.agent.turn_json import turn_json
from servicing.models import Conversation, Turn
from tests.chat import Chat
from tests.factories import make_loan
from tests.servicing.api.conftest import Caller, failure

PREPAY = {"message": "Please book a prepayment of ₹50,000"}


def prepare(caller):
    conversation = caller.start()
    (action,) = caller.send(f"{conversation}/turns", PREPAY).json()["actions"]
    return conversation, f"{conversation}/actions/{action['id']}"


def reference_in(turn):
    return next(fact["value"] for fact in turn["facts"] if fact["role"] == "action.reference")


def test_a_message_gets_the_turn_that_is_stored(caller, loan):
    conversation = caller.start()
    reply = caller.send(f"{conversation}/turns", {"message": "What is my EMI?", "customer_id": make_loan().customer_id})

    stored = Conversation.objects.get()
    assert (stored.customer_id, stored.channel) == (loan.customer_id, "api")
    assert reply.json() == json.loads(json.dumps(turn_json(transcript.load_turns(stored)[0])))
    assert {(fact["value"], fact["subject"]) for fact in reply.json()["facts"] if fact["role"] == "loan.emi"} == {
        ("16607.15", loan.id)
    }
    assert "no-store" in reply["Cache-Control"]
    assert caller.read(f"{conversation}/turns").json() == {"turns": [reply.json()]}


def test_confirming_twice_books_once_and_gives_one_reference(caller):
    _, action = prepare(caller)
    assert caller.read(action).json()["status"] == "prepared"
    assert not LoanEvent.objects.exists()

    first, second, cancelled = (caller.send(f"{action}/{verb}").json() for verb in ("confirm", "confirm", "cancel"))
    now = caller.read(action).json()
    assert now["status"] == first["actions"][0]["status"] == "committed"
    assert now["reference"] == first["actions"][0]["reference"] == reference_in(second) == reference_in(cancelled)
    assert now["reference"] in second["text"]
    assert [event.amount for event in LoanEvent.objects.all()] == [50_000_00]


def test_a_cancelled_action_cannot_be_confirmed(caller):
    _, action = prepare(caller)
    assert caller.send(f"{action}/cancel").json()["actions"][0]["status"] == "cancelled"
    assert caller.send(f"{action}/confirm").json()["actions"] == []
    assert caller.read(action).json()["status"] == "cancelled"
    assert not LoanEvent.objects.exists()


def test_what_is_someone_elses_is_the_same_as_what_does_not_exist(caller):
    conversation, action = prepare(caller)
    stranger, action_id = Caller(make_loan().customer_id), action.rpartition("/")[2]
    nothing = caller.read(f"conversations/{uuid4()}/turns")
    assert failure(nothing) == (404, "NOT_FOUND")

    answers = [stranger.read(f"{conversation}/turns"), stranger.send(f"{conversation}/turns", PREPAY)]
    for who, path in [
        (stranger, action),
        (stranger, f"{stranger.start()}/actions/{action_id}"),
        (caller, f"{caller.start()}/actions/{action_id}"),
        (caller, f"{conversation}/actions/{uuid4()}"),
        (caller, f"{conversation}/actions/nonsense"),
    ]:
        answers += [who.read(path), who.send(f"{path}/confirm"), who.send(f"{path}/cancel")]
    assert all((answer.status_code, answer.json()) == (404, nothing.json()) for answer in answers)
    assert (PendingAction.objects.get().status, Turn.objects.count()) == ("prepared", 1)


def test_the_limit_counts_a_customers_turns_on_every_channel(caller, loan, monkeypatch):
    monkeypatch.setattr("servicing.agent.pace.MAX_A_MINUTE", 2)
    Chat(loan.customer_id).say("Hello", "Hello.", now=timezone.now() - timedelta(seconds=30))
    conversation, action = prepare(caller)

    for refused in (caller.send(f"{conversation}/turns", PREPAY), caller.send(f"{action}/confirm")):
        assert failure(refused) == (429, "RATE_LIMITED")
        assert 0 < int(refused["Retry-After"]) <= 30
    assert failure(caller.send("conversations")) == (429, "RATE_LIMITED")
    assert Turn.objects.count() == 2
    assert Caller(make_loan().customer_id).send("conversations").status_code == 201

    Turn.objects.update(started_at=timezone.now() - timedelta(seconds=61))
    assert caller.send(f"{action}/cancel").status_code == 200


def test_a_full_conversation_says_so(caller, monkeypatch):
    monkeypatch.setattr(transcript, "MAX_TURNS", 1)
    conversation, _ = prepare(caller)
    assert failure(caller.send(f"{conversation}/turns", PREPAY)) == (409, "CONVERSATION_FULL")
