import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

import pytest
from django.core.cache import cache
from django.db import IntegrityError, connection, transaction
from redis.exceptions import ConnectionError as RedisDown

from actions import lifecycle, tasks
from actions.claims import claim
from actions.completion import FLAG_AFTER, SWEEP_AFTER, action_ended, complete, sweep
from actions.lifecycle import LIFETIME, ConfirmedTooSoon, NoSuchAction, Occasion
from actions.models import PendingAction, Reason, Status
from audit.models import Event
from finance.terms import Then
from integrations.contracts.commands import BookPrepayment
from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway import CustomerSystems
from integrations.simulated.models import LoanEvent
from tests.factories import make_loan, make_prepayment

pytestmark = pytest.mark.django_db(transaction=True)

NOW = datetime(2026, 10, 5, 6, tzinfo=UTC)
TODAY = date(2026, 10, 5)
BY_BUTTON = {"by": "button"}


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    """The tests play the worker themselves."""
    messages = []
    monkeypatch.setattr(lifecycle, "send_to_worker", messages.append)
    return messages


@pytest.fixture
def loan():
    return make_loan()


def prepared(loan, conversation_id=None):
    occasion = Occasion(loan.customer_id, conversation_id or uuid4(), uuid4(), NOW, TODAY, 1)
    command = BookPrepayment(loan.id, loan.version, TODAY, 20_000_00, 400_00, 72_00, Then.CHANGE_TENURE)
    return lifecycle.prepare(occasion, command, loan.id, {})[-1]


def later(action, **changes):
    return replace(Occasion(action.customer_id, action.conversation_id, uuid4(), NOW, TODAY, 1), **changes)


def confirmed(loan):
    action = prepared(loan)
    return lifecycle.confirm(later(action), action.id, BY_BUTTON)


def bookings(loan):
    return LoanEvent.objects.filter(loan=loan, kind="prepayment").count()


def stored(action):
    return PendingAction.objects.get(id=action.id)


def trail(action):
    return list(Event.objects.filter(action_id=action.id).order_by("sequence").values_list("kind", flat=True))


def lose_replies(monkeypatch, *, applied):
    execute = CustomerSystems.execute

    async def unanswered(systems, command, key):
        if applied:
            await execute(systems, command, key)
        raise SystemUnavailable(System.LOANS)

    monkeypatch.setattr(CustomerSystems, "execute", unanswered)


def test_a_prepared_action_moves_nothing_even_if_a_worker_is_told_to(loan):
    action = prepared(loan)
    complete(action.id, NOW)
    assert (stored(action).status, bookings(loan)) == (Status.PREPARED, 0)


def test_a_confirmed_action_commits_once_however_often_it_is_confirmed_and_sent(loan, sent):
    action = confirmed(loan)
    for _ in range(2):
        complete(action.id, NOW)
        again = lifecycle.confirm(later(action), action.id, BY_BUTTON)
    assert (again.status, bookings(loan), sent) == (Status.COMMITTED, 1, [action.id])
    assert again.reference
    assert trail(action) == ["action.prepared", "action.confirmed", "action.committed"]


def test_the_turn_that_prepared_an_action_cannot_confirm_it(loan):
    action = prepared(loan)
    with pytest.raises(ConfirmedTooSoon):
        lifecycle.confirm(later(action, turn_id=action.prepared_in), action.id, BY_BUTTON)
    assert stored(action).status == Status.PREPARED


@pytest.mark.parametrize("other", [{"conversation_id": uuid4()}, {"customer_id": "someone-else"}])
def test_an_action_belongs_to_its_conversation(loan, other):
    action = prepared(loan)
    with pytest.raises(NoSuchAction):
        lifecycle.confirm(later(action, **other), action.id, BY_BUTTON)
    with pytest.raises(NoSuchAction):
        lifecycle.cancel(later(action, **other), action.id)


@pytest.mark.parametrize(
    ("change", "status", "reason"),
    [
        ({"now": NOW + LIFETIME - timedelta(seconds=1)}, Status.CONFIRMED, ""),
        ({"now": NOW + LIFETIME}, Status.EXPIRED, ""),
        ({"today": TODAY + timedelta(days=1)}, Status.SUPERSEDED, Reason.DAY_CHANGED),
    ],
)
def test_a_preview_holds_for_ten_minutes_and_one_business_day(loan, change, status, reason):
    action = prepared(loan)
    action = lifecycle.confirm(later(action, **change), action.id, BY_BUTTON)
    assert (action.status, action.reason) == (status, reason)


def test_a_new_preview_replaces_the_last_one_in_that_conversation_only(loan):
    first, elsewhere = prepared(loan), prepared(loan)
    second = prepared(loan, first.conversation_id)
    assert [stored(a).status for a in (first, second, elsewhere)] == ["superseded", "prepared", "prepared"]
    assert lifecycle.actions_of(first.conversation_id) == [first, second]


def test_an_account_that_changed_after_the_preview_rejects_it(loan):
    action = confirmed(loan)
    make_prepayment(loan, TODAY, 10_000_00)
    complete(action.id, NOW)
    assert (stored(action).status, stored(action).reason, bookings(loan)) == ("rejected", "account_changed", 1)


def test_a_confirmed_action_cannot_be_cancelled(loan):
    action = confirmed(loan)
    assert lifecycle.cancel(later(action), action.id).status == Status.CONFIRMED


@pytest.mark.parametrize("applied", [True, False])
def test_an_unknown_outcome_is_tried_again_with_the_same_key(loan, applied):
    action = confirmed(loan)
    with pytest.MonkeyPatch.context() as patch:
        lose_replies(patch, applied=applied)
        waits = [complete(action.id, NOW).total_seconds() for _ in range(3)]
    assert (waits, stored(action).status, bookings(loan)) == ([1, 2, 4], Status.CONFIRMED, applied)
    assert complete(action.id, NOW) is None
    assert (stored(action).status, bookings(loan)) == (Status.COMMITTED, 1)


def test_the_sweeper_finds_an_action_whose_message_was_lost(loan):
    action = confirmed(loan)
    assert sweep(NOW) == []
    assert sweep(NOW + SWEEP_AFTER) == [action.id]
    assert sweep(NOW + SWEEP_AFTER) == []
    assert sweep(NOW + 2 * SWEEP_AFTER) == [action.id]


def test_an_action_that_cannot_end_is_flagged_once_and_still_tried(loan):
    action = confirmed(loan)
    sweep(NOW + FLAG_AFTER)
    assert sweep(NOW + 2 * FLAG_AFTER) == [action.id]
    assert stored(action).flagged_at == NOW + FLAG_AFTER
    assert trail(action).count("action.flagged") == 1


def test_endings_are_announced_once(loan):
    heard = []

    def listen(action, **_):
        heard.append(action.status)

    action_ended.connect(listen)
    waiting, action = prepared(loan), confirmed(loan)
    for _ in range(2):
        complete(action.id, NOW)
        sweep(NOW + LIFETIME)
    assert heard == [Status.COMMITTED, Status.EXPIRED]
    assert stored(waiting).ended_at == NOW + LIFETIME


def test_a_claimed_action_is_left_to_the_worker_that_holds_it(loan):
    action = confirmed(loan)
    with claim(action.id):
        complete(action.id, NOW)
        assert bookings(loan) == 0
    complete(action.id, NOW)
    assert bookings(loan) == 1


def test_racing_confirmations_commit_once_with_the_cache_down(loan, sent, monkeypatch):
    def down(*args, **kwargs):
        raise RedisDown

    action = prepared(loan)
    monkeypatch.setattr(type(cache._connections["default"]), "add", down)

    def confirm_and_complete(_):
        try:
            lifecycle.confirm(later(action), action.id, BY_BUTTON)
            complete(action.id, NOW)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(confirm_and_complete, range(6)))
    assert (stored(action).status, bookings(loan), sent) == (Status.COMMITTED, 1, [action.id])
    assert trail(action) == ["action.prepared", "action.confirmed", "action.committed"]


def test_a_dead_broker_leaves_the_action_to_the_sweeper(monkeypatch, caplog):
    def down(*args, **kwargs):
        raise RedisDown

    monkeypatch.setattr(tasks.complete_action, "apply_async", down)
    tasks.send_to_worker(uuid4())
    assert "left for the sweeper" in caplog.text


@pytest.mark.parametrize(
    "columns",
    [
        {"status": "confirmed"},
        {"status": "committed", "reference": "R-1"},
        {"status": "committed", "confirmed_in": uuid4(), "confirmed_at": NOW},
        {"status": "rejected", "confirmed_in": uuid4(), "confirmed_at": NOW},
        {"reference": "R-1"},
        {"status": "paid"},
    ],
)
def test_the_database_refuses_an_impossible_action(loan, columns):
    action = prepared(loan)
    with pytest.raises(IntegrityError), transaction.atomic():
        PendingAction.objects.filter(id=action.id).update(**columns)


def test_the_database_refuses_a_confirmation_in_the_preparing_turn(loan):
    action = prepared(loan)
    with pytest.raises(IntegrityError), transaction.atomic():
        PendingAction.objects.update(status="confirmed", confirmed_in=action.prepared_in, confirmed_at=NOW)


@pytest.mark.parametrize("seed", range(8))
def test_any_order_of_events_books_exactly_the_committed_actions(loan, seed):
    chance, conversation_id, now = random.Random(seed), uuid4(), NOW
    actions, consented = [prepared(loan, conversation_id)], set()
    for _ in range(40):
        action = chance.choice(actions[-3:])
        match chance.choice(["prepare", "confirm", "confirm", "cancel", "complete", "lose", "sweep"]):
            case "prepare":
                loan.refresh_from_db()
                actions.append(prepared(loan, conversation_id))
            case "confirm":
                lifecycle.confirm(later(action, now=now), action.id, BY_BUTTON)
                consented.add(action.id)
            case "cancel":
                lifecycle.cancel(later(action, now=now), action.id)
            case "complete":
                complete(action.id, now)
            case "lose":
                with pytest.MonkeyPatch.context() as patch:
                    lose_replies(patch, applied=chance.random() < 0.5)
                    complete(action.id, now)
            case "sweep":
                now += timedelta(minutes=2)
                sweep(now)
    for action_id in sweep(now + timedelta(days=1)):
        complete(action_id, now)

    committed = {action.id for action in actions if stored(action).status == Status.COMMITTED}
    assert committed <= consented
    assert bookings(loan) == len(committed)
    for action in actions:
        moves = [kind.removeprefix("action.") for kind in trail(action) if kind != "action.flagged"]
        assert moves[1:] in (
            ["confirmed", "committed"],
            ["confirmed", "rejected"],
            ["cancelled"],
            ["expired"],
            ["superseded"],
        )
