"""An action that needs a one-time code, from the lifecycle out to the REST API."""

from datetime import timedelta
from functools import partial
from uuid import UUID, uuid4

import pytest
from asgiref.sync import async_to_sync
from django.core import mail
from django.db import IntegrityError
from django.utils import timezone

from actions import codes, lifecycle
from actions.models import ConfirmationCode, PendingAction
from actions.one_time import SpentCode, TooManyCodes, WrongCode
from audit.models import Event
from servicing.agent.turn import press
from servicing.models import Turn
from servicing.portal import codes as sign_in_codes
from servicing.records import Button, Choice
from servicing.workflows.proposals import propose
from tests.chat import Chat, ask
from tests.codes import latest_code, mail_at_once, other_than
from tests.factories import make_loan
from tests.servicing.api.conftest import Caller, failure


@pytest.fixture(autouse=True)
def requests_need_a_code(monkeypatch):
    monkeypatch.setattr("servicing.workflows.general.requests.propose", partial(propose, needs_code=True))
    mail_at_once(monkeypatch)


@pytest.fixture
def chat(transactional_db):
    return Chat(make_loan().customer_id, "api")


def prepared(chat):
    turn = chat.say("Go on", ask("prepare_service_request"))
    return PendingAction.objects.get(id=turn.awaiting[0])


def confirm(action, code, after=timedelta()):
    now, today = timezone.now() + after, action.business_date
    occasion = lifecycle.Occasion(action.customer_id, action.conversation_id, uuid4(), now, today, 1)
    return lifecycle.confirm(occasion, action.id, {"by": "button"}, code)


def enter(chat, action, code):
    return async_to_sync(press)(chat.conversation, Button(action.id, Choice.CONFIRM), timezone.now(), code=code)


def test_only_the_card_with_the_right_code_confirms(chat):
    action = prepared(chat)
    code = latest_code()
    assert "Request about" in mail.outbox[-1].body

    for turn in (chat.say("yes"), chat.say(code), chat.say(f"yes, the OTP is {code}"), chat.press(action.id)):
        assert turn.text.endswith("Type it into the confirmation card, not into the chat.")
        assert (turn.awaiting, turn.actions, turn.stopped) == ((str(action.id),), (), ())
    wrong = enter(chat, action, other_than(code))
    assert "That code is not right. Tries left: 2." in wrong.text
    assert [state.status for state in enter(chat, action, f"{code[:3]} {code[3:]}").actions] == ["committed"]
    assert chat.say(f"thanks, it was {code}").message == "thanks, it was ••••••"
    assert chat.say(f"prepay {other_than(code)}").message == f"prepay {other_than(code)}"

    assert len(mail.outbox) == 1
    assert code not in str([list(model.objects.values()) for model in (Turn, Event, ConfirmationCode)])


def test_no_other_code_fits(chat):
    action, now = prepared(chat), timezone.now()
    replaced = latest_code()
    own = codes.issue(action, now)
    prepared(Chat(action.customer_id, "api"))
    sign_in = sign_in_codes.issue("someone", "", action.customer_id, now).code

    for left, code in zip((2, 1, 0), (replaced, latest_code(), sign_in), strict=True):
        with pytest.raises(WrongCode) as refusal:
            confirm(action, code)
        assert refusal.value.tries_left == left
    with pytest.raises(SpentCode):
        confirm(action, own)
    assert "can no longer be used" in enter(chat, action, own).text

    last = codes.issue(action, now)
    with pytest.raises(SpentCode):
        confirm(action, last, after=timedelta(minutes=5))
    with pytest.raises(TooManyCodes):
        codes.issue(action, now)


def test_new_previews_do_not_bring_endless_guesses(chat, monkeypatch):
    monkeypatch.setattr(codes, "MAX_FOR_ONE_CUSTOMER", 2)
    turns = [chat.say("Go on", ask("prepare_service_request")) for _ in range(3)]
    assert ["cannot email it just now" in turn.text for turn in turns] == [False, False, True]
    assert len(mail.outbox) == 2


def test_the_database_refuses_a_confirmation_without_the_code(chat):
    row = PendingAction.objects.filter(id=prepared(chat).id)
    with pytest.raises(IntegrityError, match="action_moves_only_with_its_code"):
        row.update(status="confirmed", confirmed_in=uuid4(), confirmed_at=timezone.now())


def test_an_operator_is_told_that_it_cannot_be_confirmed_in_the_terminal(chat):
    terminal = Chat(chat.conversation.customer_id)
    action = prepared(terminal)
    assert "an operator cannot confirm it here" in terminal.say("yes").text
    action.refresh_from_db()
    assert (action.status, mail.outbox) == ("prepared", [])


def test_over_rest(chat):
    action, caller = prepared(chat), Caller(chat.conversation.customer_id)
    path = f"conversations/{action.conversation_id}/actions/{action.id}"
    assert caller.read(path).json()["needs_code"] is True
    assert caller.send(f"{path}/confirm").json()["actions"] == []
    assert failure(caller.send(f"{path}/confirm", {"code": "12"})) == (400, "INVALID_REQUEST")
    assert failure(Caller("C-OTHER").send(f"{path}/code")) == (404, "NOT_FOUND")
    assert caller.send(f"{path}/code").json() == {"expires_in": 300}

    first, again = (caller.send(f"{path}/confirm", {"code": latest_code()}).json() for _ in range(2))
    assert UUID(first["actions"][0]["id"]) == action.id
    assert first["actions"][0]["reference"] in again["text"]
    assert failure(caller.send(f"{path}/code")) == (409, "NO_CODE_NEEDED")
