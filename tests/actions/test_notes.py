"""Every committed action leaves one note in the CRM, whatever fails on the way."""

from datetime import timedelta

import pytest
from django.utils import timezone

from actions import tasks
from actions.models import PendingAction
from actions.notes import leave_note, notes_due
from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway import CustomerSystems
from integrations.sealing import seal
from integrations.simulated.models import CustomerNote
from tests.chat import Chat
from tests.factories import make_loan, make_staff

pytestmark = pytest.mark.django_db(transaction=True)


def prepared():
    chat = Chat(make_loan().customer_id)
    chat.call("prepare_prepayment", "Prepay 20,000", amount_text="20,000")
    return chat, PendingAction.objects.get()


@pytest.fixture
def committed(monkeypatch):
    """Its worker died between the receipt and the note."""
    chat, action = prepared()
    monkeypatch.setattr(tasks, "leave_note", lambda action_id, now: None)
    assert chat.press(action.id).actions[0].status == "committed"
    action.refresh_from_db()
    return action


def test_the_sweeper_finds_the_note_and_it_holds_what_was_agreed(committed):
    later = timezone.now() + timedelta(minutes=1)
    assert notes_due(later) == [committed.id]
    assert notes_due(later) == []
    leave_note(committed.id, later)
    note = CustomerNote.objects.get(key=committed.id)
    assert note.customer_id == committed.customer_id
    assert committed.reference in note.text
    assert "Prepayment: ₹20,000" in note.text
    assert notes_due(later + timedelta(days=1)) == []


def test_a_lost_reply_makes_no_second_note(committed, monkeypatch):
    add_note = CustomerSystems.add_note

    async def lose_the_reply(systems, text, key):
        await add_note(systems, text, key)
        raise SystemUnavailable(System.CRM)

    with monkeypatch.context() as patch:
        patch.setattr(CustomerSystems, "add_note", lose_the_reply)
        leave_note(committed.id, timezone.now())
    assert notes_due(timezone.now() + timedelta(minutes=1)) == [committed.id]
    leave_note(committed.id, timezone.now())
    assert CustomerNote.objects.filter(key=committed.id).count() == 1
    assert PendingAction.objects.get().noted_at


def test_the_worker_leaves_a_note_only_for_what_was_committed():
    chat, action = prepared()
    tasks.complete_action(seal(str(action.id)))
    assert not CustomerNote.objects.filter(key=action.id).exists()
    chat.press(action.id)
    tasks.complete_action(seal(str(action.id)))
    assert CustomerNote.objects.filter(key=action.id).count() == 1


def test_staff_see_the_note_and_whether_the_crm_has_it(committed, client):
    client.force_login(make_staff("Support"))
    page, owed = f"/admin/actions/pendingaction/{committed.id}/change/", "/admin/actions/pendingaction/?attention=note"
    assert "Not yet written" in client.get(page).text
    assert committed.reference in client.get(owed).text
    leave_note(committed.id, timezone.now())
    assert "Prepayment: ₹20,000" in client.get(page).text
    assert "Not yet written" not in client.get(page).text
    assert committed.reference not in client.get(owed).text
