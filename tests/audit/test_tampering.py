from datetime import UTC, datetime, timedelta
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from audit.hashing import HASHED_COLUMNS, hash_event
from audit.log import Entry, record
from audit.models import Event
from audit.verification import verify_chains

pytestmark = pytest.mark.django_db

NOW = datetime(2026, 10, 5, 9, 30, tzinfo=UTC)
COLUMNS = "chain, sequence, kind, at, actor, data, previous_hash, hash"
EDITS = {
    "chain": "c",
    "sequence": 9,
    "kind": "edited",
    "at": NOW + timedelta(microseconds=1),
    "actor": "someone else",
    "conversation_id": uuid4(),
    "turn_id": None,
    "action_id": uuid4(),
    "data": {"amount": "2"},
    "previous_hash": "f" * 64,
    "hash": "f" * 64,
}


@pytest.fixture(autouse=True)
def two_chains(db):
    for chain in "ab":
        record(chain, [Entry("noted", {"amount": number}, turn_id=uuid4()) for number in (1, 2, 3)], NOW)


def event(sequence, chain="a"):
    return Event.objects.filter(chain=chain, sequence=sequence)


def breaks():
    return {report.chain: report.first_break.sequence for report in verify_chains() if report.first_break}


def execute(statement):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)


REFUSED = {
    "sqlite": [
        f"INSERT OR REPLACE INTO audit_event ({COLUMNS}) SELECT {COLUMNS} FROM audit_event",
        f"REPLACE INTO audit_event (id, {COLUMNS}) SELECT id, 'new' || {COLUMNS} FROM audit_event",
    ],
    "postgresql": [
        "TRUNCATE audit_event",
        f"INSERT INTO audit_event ({COLUMNS}) SELECT {COLUMNS} FROM audit_event "
        "ON CONFLICT (chain, sequence) DO UPDATE SET kind = 'edited'",
    ],
}


@pytest.mark.parametrize(
    "statement", ["UPDATE audit_event SET kind = 'edited'", "DELETE FROM audit_event", *REFUSED[connection.vendor]]
)
def test_the_database_refuses_changes(statement):
    before = list(Event.objects.order_by("id").values())

    with pytest.raises(IntegrityError, match="append-only"):
        execute(statement)

    assert list(Event.objects.order_by("id").values()) == before


@pytest.mark.parametrize("column", [field.name for field in Event._meta.fields if not field.primary_key])
def test_an_edit_to_any_column_is_found(column, without_triggers):
    with without_triggers():
        event(3).update(**{column: EDITS[column]})

    assert breaks() == {"chain": {"c": 3}, "sequence": {"a": 9}}.get(column, {"a": 3})


@pytest.mark.parametrize("sequence", [1, 2])
def test_a_removed_event_is_found(sequence, without_triggers):
    with without_triggers():
        event(sequence).delete()

    assert breaks() == {"a": sequence + 1}


def test_an_edit_with_a_fresh_hash_breaks_the_next_link(without_triggers):
    forged = event(2).values(*HASHED_COLUMNS).get() | {"kind": "edited"}
    with without_triggers():
        event(2).update(kind="edited", hash=hash_event(forged))

    assert breaks() == {"a": 3}


@pytest.mark.parametrize(
    "edit",
    {
        "sqlite": ["at = 'soon'", "turn_id = 'nonsense'", "data = '[]'", "kind = x'ff'", "chain = x'61'"],
        "postgresql": ["at = 'infinity'", "data = '[]'"],
    }[connection.vendor],
)
def test_an_unreadable_value_is_reported_and_the_walk_goes_on(edit, without_triggers):
    with without_triggers():
        execute(f"UPDATE audit_event SET {edit} WHERE sequence = 3 AND chain = 'a'")
        event(1, "b").update(kind="edited")

    assert sorted(breaks().values()) == [1, 3]


def test_the_command_counts_a_whole_log(capsys):
    call_command("verify_audit")

    assert capsys.readouterr().out.startswith("Every chain is whole. Chains: 2. Events: 6.\nThere is no checkpoint yet")


def test_the_command_names_the_first_bad_event_of_each_chain(without_triggers):
    with without_triggers():
        Event.objects.filter(chain="a", sequence__gte=2).update(kind="edited")
        event(1, "b").delete()
    out = StringIO()

    with pytest.raises(CommandError, match="Broken chains: 2 of 2"):
        call_command("verify_audit", stdout=out)

    assert out.getvalue().splitlines()[:2] == [
        f"'a' breaks at event 2 (row {event(2).get().id}): its contents do not match its hash.",
        f"'b' breaks at event 2 (row {event(2, 'b').get().id}): event 1 should be here.",
    ]
