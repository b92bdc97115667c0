"""The fault run's checks must be able to fail."""

from random import Random

import pytest
from django.db import transaction

from actions.models import PendingAction
from benchmarks.fault_run.checks import violations
from benchmarks.fault_run.customers import HABITS, draw_habits, two_conversations_race
from benchmarks.fault_run.edges import Account
from integrations.simulated.models import Loan, LoanEvent, Payment, ServiceRequest
from integrations.simulated.systems.loans import book_prepayment
from tests.chat import Chat
from tests.factories import make_loan

pytestmark = pytest.mark.django_db(transaction=True)

AMOUNT = 20_000_00


@pytest.fixture
def chat():
    return Chat(make_loan().customer_id)


@pytest.fixture
def previewed(chat):
    chat.call("prepare_prepayment", said="Prepay 20000", amount_text="20000")
    return Account(chat.conversation.customer_id, AMOUNT, str(PendingAction.objects.get().id))


@pytest.fixture
def booked(chat, previewed, monkeypatch):
    monkeypatch.setattr("actions.waiting.PATIENCE_S", 30)
    [action] = chat.press(previewed.action_id).actions
    previewed.said_yes, previewed.statuses_shown, previewed.references_shown = True, {action.status}, {action.reference}
    return previewed


@pytest.fixture
def found(settings):
    return lambda account: "\n".join(violations([account], settings.KESTREL_TODAY))


@transaction.atomic
def book_behind_kestrels_back(account):
    Loan.objects.update(version=PendingAction.objects.get().command.account_version)
    book_prepayment(account.customer_id, PendingAction.objects.get().command, "PP-EXTRA222")


def test_a_sound_booking_passes_and_a_doubled_one_does_not(booked, found):
    assert found(booked) == ""
    book_behind_kestrels_back(booked)
    assert "The ledger has PP-EXTRA222" in found(booked)
    assert "should stand at" in found(booked)


def test_an_unanswered_preview_passes_until_it_is_in_the_ledger(previewed, found):
    assert found(previewed) == ""
    book_behind_kestrels_back(previewed)
    assert "The ledger has PP-EXTRA222" in found(previewed)


def test_an_unconfirmed_request_is_found(previewed, found, settings):
    today = settings.KESTREL_TODAY
    ServiceRequest.objects.create(
        reference="SR-EXTRA222", customer_id=previewed.customer_id, topic="Call", opened_on=today, due_on=today
    )
    assert "The ledger has SR-EXTRA222" in found(previewed)


def test_a_commit_to_which_the_customer_never_agreed_is_found(booked, found):
    booked.said_yes = False
    assert "matches no confirmed action" in found(booked)


def test_a_yes_that_was_dropped_is_found(previewed, found):
    previewed.said_yes = True
    assert "was confirmed and is prepared" in found(previewed)


def test_a_commit_that_is_missing_from_the_ledger_is_found(booked, found):
    Payment.objects.all().delete()
    assert "The ledger lacks" in found(booked)


def test_a_balance_that_did_not_move_is_found(booked, found):
    LoanEvent.objects.all().delete()
    assert "should stand at" in found(booked)


def test_a_customer_who_was_told_something_else_is_found(booked, found):
    booked.references_shown, booked.statuses_shown = {"PP-WRONG222"}, {"cancelled"}
    assert "PP-WRONG222, which is not its reference" in found(booked)
    assert "was shown as cancelled and is committed" in found(booked)


def test_a_change_of_status_that_was_not_audited_is_found(previewed, found):
    PendingAction.objects.update(status="cancelled")
    assert "the audit log has ['prepared']" in found(previewed)


@pytest.mark.parametrize("actions", [38, 39, 998])
def test_the_habits_add_up_to_the_actions_asked_for(actions):
    habits = draw_habits(actions, Random(1))
    assert len(habits) + habits.count(two_conversations_race) == actions
    assert set(habits) == set(HABITS)
    assert habits == draw_habits(actions, Random(1))
