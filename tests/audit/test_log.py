from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from enum import Enum
from threading import Barrier
from uuid import UUID, uuid4

import pytest
from django.db import connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from audit.hashing import GENESIS
from audit.log import MAX_DATA_BYTES, POLICY_CHAIN, Entry, customer_chain, digest, record
from audit.models import Event
from audit.verification import ChainReport, verify_chains

pytestmark = pytest.mark.django_db

NOW = datetime(2026, 10, 5, 9, 30, tzinfo=UTC)


def test_each_chain_links_its_own_events_in_order():
    record("a", [Entry("first", {}), Entry("second", {})], NOW)
    record("b", [Entry("other", {})], NOW)
    record("a", [Entry("third", {})], NOW)

    events = list(Event.objects.filter(chain="a").order_by("sequence"))
    assert [(event.sequence, event.kind) for event in events] == [(1, "first"), (2, "second"), (3, "third")]
    assert [event.previous_hash for event in events] == [GENESIS, events[0].hash, events[1].hash]
    assert list(verify_chains()) == [ChainReport("a", 3, None), ChainReport("b", 1, None)]


def test_the_hash_is_the_documented_one():
    # Stored logs depend on this form: changing it would make every one of them fail verification.
    [event] = record("policy", [Entry("noted", {"b": "₹", "a": [1, None]}, turn_id=UUID(int=1))], NOW)

    assert event.hash == digest(
        '{"action_id":null,"actor":"system","at":"2026-10-05T09:30:00.000000+00:00","chain":"policy",'
        '"conversation_id":null,"data":{"a":[1,null],"b":"\\u20b9"},"kind":"noted",'
        f'"previous_hash":"{"0" * 64}","sequence":1,"turn_id":"00000000-0000-0000-0000-000000000001"}}'
    )


def test_a_digest_is_sha_256_of_any_text():
    assert digest("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert digest("\ud800") != digest("\ud801")


def test_no_customer_shares_the_policy_chain():
    assert customer_chain(POLICY_CHAIN) != POLICY_CHAIN


def test_events_are_rolled_back_with_the_callers_transaction():
    with transaction.atomic():
        record("a", [Entry("undone", {})], NOW)
        transaction.set_rollback(True)

    assert not Event.objects.exists()


def test_richer_values_are_stored_as_text():
    colour = Enum("Colour", {"RED": "red"})
    data = {"rate": Decimal("11.50"), "on": date(2026, 1, 2), "id": UUID(int=0), "pair": (colour.RED, "a\0b\ud800")}

    record("a", [Entry("noted", data, actor="x\0")], NOW)

    event = Event.objects.get()
    assert event.actor == "x\\x00"
    assert event.data == {"rate": "11.50", "on": "2026-01-02", "id": str(UUID(int=0)), "pair": ["red", r"a\x00b\ud800"]}


def nested(depth):
    return {"a": nested(depth - 1)} if depth else {}


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (Entry("k", {"calls": [{"ms": 1.0}]}), r"data.calls\[0\].ms is a float"),
        (Entry("k", {"a": b"bytes"}), "data.a is a bytes"),
        (Entry("k", {1: "a"}), "not a string"),
        (Entry("k", {"\0": 1, "\\x00": 2}), "the same once escaped"),
        (Entry("k", ["a"]), "must be a mapping"),
        (Entry("k", nested(40)), "nested at most"),
        (Entry("k", {"a": "x" * MAX_DATA_BYTES}), "at most 1,000,000 bytes"),
        (Entry("", {}), "kind must be 1 to 100"),
        (Entry("k", {}, actor=" " * 201), "actor must be 1 to 200"),
        (Entry("k", {}, turn_id="7"), "UUID"),
    ],
)
def test_a_bad_entry_is_refused_with_its_whole_batch(entry, message):
    with pytest.raises((TypeError, ValueError), match=message):
        record("a", [Entry("fine", {}), entry], NOW)

    assert not Event.objects.exists()


def test_a_time_without_a_zone_is_refused():
    with pytest.raises(ValueError, match="time zone"):
        record("a", [Entry("k", {})], NOW.replace(tzinfo=None))


any_text = st.text(st.characters() | st.sampled_from("\0\ud83d\ude00\\\"'"), min_size=1, max_size=12)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**40), 10**40) | any_text,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(any_text, inner, max_size=4),
    max_leaves=10,
)


@settings(max_examples=60)
@given(
    data=st.dictionaries(any_text, json_values, max_size=4),
    label=any_text,
    turn_id=st.none() | st.uuids(),
    elapsed=st.timedeltas(timedelta(0), timedelta(days=9999)),
    offset=st.integers(-720, 720),
)
def test_any_event_still_verifies_after_the_round_trip(data, label, turn_id, elapsed, offset):
    at = (NOW + elapsed).astimezone(timezone(timedelta(minutes=offset)))
    with transaction.atomic():
        record(label, [Entry(label, data, actor=label, turn_id=turn_id)], at)

        assert [(report.sound_events, report.first_break) for report in verify_chains()] == [(1, None)]
        transaction.set_rollback(True)


@pytest.mark.django_db(transaction=True)
def test_concurrent_writers_lose_nothing_and_keep_their_batches_together():
    writers, batches = 6, 10
    start = Barrier(writers)

    def write(_):
        start.wait()
        try:
            for _ in range(batches):
                turn_id = uuid4()
                with transaction.atomic():
                    record("a", [Entry("began", {}, turn_id=turn_id), Entry("ended", {}, turn_id=turn_id)], NOW)
        finally:
            connection.close()

    with ThreadPoolExecutor(writers) as pool:
        list(pool.map(write, range(writers)))

    assert list(verify_chains()) == [ChainReport("a", writers * batches * 2, None)]
    turns = list(Event.objects.order_by("sequence").values_list("turn_id", flat=True))
    assert turns[::2] == turns[1::2]
