import pytest
from django.utils import timezone

from actions import waiting
from servicing.planners.local import recogniser
from servicing.support import tickets
from servicing.support.duty import start_duty
from tests.chat import Chat
from tests.factories import make_loan, make_staff


@pytest.fixture
def chat(transactional_db, monkeypatch):
    monkeypatch.setattr(recogniser, "load_encoder", lambda: None)
    return Chat(make_loan().customer_id)


@pytest.fixture
def colleague(transactional_db):
    user = make_staff("Support")
    user.first_name = "Tester"
    user.save()
    start_duty(user, timezone.now())
    return user


@pytest.fixture
def no_worker(monkeypatch):
    """The broker loses every message, and a turn does not wait for its ticket."""
    monkeypatch.setattr(tickets, "send_to_worker", lambda hand_off_id: None)
    monkeypatch.setattr(waiting, "PATIENCE_S", 0)
