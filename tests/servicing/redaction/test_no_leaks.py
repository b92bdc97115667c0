"""Plays the payment journeys with every logger at DEBUG and the log's filter off, and looks for their secrets."""

import logging
import re
from uuid import UUID

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

from actions import codes
from actions.keys import key_hash
from actions.models import PendingAction
from audit.models import Event
from integrations.simulated.demo import load_demo
from kestrel.evaluation.loading import load_cases
from kestrel.evaluation.runner import play
from servicing.agent.turn import press
from servicing.models import Turn
from servicing.records import Button, Choice
from tests.chat import Chat
from tests.codes import latest_code, mail_at_once, other_than

ACCOUNT, UPI_ID, CARD = "50100234567891", "asha.rao@okexample", "4111111111111111"
TOPICS = {"transfers", "bills"}
PAYMENT_DETAIL = re.compile(r"\d{9,}|[\w.]+@[a-z]+")


@pytest.fixture
def log(caplog, monkeypatch, settings):
    # The worker sets Django up again as it starts, which would drop the capturing handler.
    settings.LOGGING_CONFIG = None
    caplog.set_level(logging.DEBUG)
    for name, logger in [*logging.root.manager.loggerDict.items()]:
        if getattr(logger, "level", 0):
            caplog.set_level(logging.DEBUG, name)
    for handler in logging.root.handlers:
        monkeypatch.setattr(handler, "filters", [])
    return caplog


def leaks(secrets, log):
    kept = {"log": log.text, "audit": str([*Event.objects.values()]), "turns": str([*Turn.objects.values()])}
    return [
        (place, secret)
        for place, text in kept.items()
        for secret in secrets
        if secret in text and re.search(rf"(?<![\w.]){re.escape(secret)}(?!\w)", text)
    ]


def test_the_search_sees_a_leak_that_the_filter_would_hide(db, log):
    logging.getLogger("servicing").debug("Paying %s", ACCOUNT)
    assert leaks([ACCOUNT], log) == [("log", ACCOUNT)]


def test_no_secret_of_a_payment_is_logged_or_stored(transactional_db, log, monkeypatch, settings):
    mail_at_once(monkeypatch)
    load_demo(settings.KESTREL_TODAY)
    chat, secrets = Chat("C-1001", "api"), {ACCOUNT, UPI_ID, CARD, "meena.iyer@okexample"}
    chat.say(f"my card number is {CARD}")
    chat.say(f"Send 900 to Asha Rao, account {ACCOUNT}, IFSC HDFC0001234")
    chat.say("cancel")
    preview = chat.say(f"Send 700 to Asha Rao, UPI ID {UPI_ID}")
    assert preview.awaiting, preview.text
    button = Button(UUID(preview.awaiting[0]), Choice.CONFIRM)
    code = latest_code()
    chat.say(code)
    for typed in (other_than(code), code):
        secrets.add(typed)
        turn = async_to_sync(press)(chat.conversation, button, timezone.now(), code=typed)
    assert [action.status for action in turn.actions] == ["committed"]

    issued, issue = [], codes.issue
    monkeypatch.setattr(codes, "issue", lambda *given: issued.append(issue(*given)) or issued[-1])
    cases = [case for case in load_cases() if case.topic in TOPICS]
    assert {case.topic for case in cases} == TOPICS
    for case in cases:
        secrets.update(*(PAYMENT_DETAIL.findall(step.say or "") for step in case.journey.steps))
        assert play(case).failures == []
    secrets.update(issued)

    assert leaks(secrets, log) == []
    assert f"action.committed key={key_hash(button.action_id)} " in log.text
    assert [id for id in PendingAction.objects.values_list("id", flat=True) if str(id) in log.text] == []
