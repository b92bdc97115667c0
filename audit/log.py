"""Appends events to the hash chains."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction

from audit.hashing import GENESIS, ID_COLUMNS, digest, hash_event, salted_digest, storable, storable_text
from audit.models import Event

__all__ = ["POLICY_CHAIN", "Entry", "customer_chain", "digest", "record", "salted_digest"]

POLICY_CHAIN = "policy"
MAX_DATA_BYTES = 1_000_000


@dataclass(frozen=True)
class Entry:
    """Something that happened. `data` is JSON without floats; decimals, dates and UUIDs are stored as strings."""

    kind: str
    data: Mapping[str, Any]
    actor: str = "system"
    conversation_id: UUID | None = None
    turn_id: UUID | None = None
    action_id: UUID | None = None


def customer_chain(customer_id: str) -> str:
    return f"customer:{customer_id}"


def record(chain: str, entries: Iterable[Entry], at: datetime) -> list[Event]:
    """Appends the entries, all or none, inside the caller's transaction if there is one."""
    if at.utcoffset() is None:
        raise ValueError("An event's time needs a time zone.")
    chain = _label("chain", chain)
    rows = [{"chain": chain, "at": at, **_columns(entry)} for entry in entries]
    if not rows:
        return []
    with transaction.atomic():
        head = _head(chain)
        while True:
            try:
                with transaction.atomic():
                    return Event.objects.bulk_create(_linked(rows, *head))
            except IntegrityError:
                # The unique link lets one of two racing writers through; the other follows on from the new head.
                # Each retry means that somebody has committed, so the loop cannot spin.
                tried, head = head, _head(chain)
                if head == tried:
                    raise


def _head(chain: str) -> tuple[int, str]:
    links = Event.objects.filter(chain=chain).order_by("-sequence").values_list("sequence", "hash")
    return links.first() or (0, GENESIS)


def _linked(rows: list[dict[str, Any]], last_sequence: int, last_hash: str) -> list[Event]:
    events = []
    for sequence, row in enumerate(rows, start=last_sequence + 1):
        link = row | {"sequence": sequence, "previous_hash": last_hash}
        last_hash = hash_event(link)
        events.append(Event(**link, hash=last_hash))
    return events


def _columns(entry: Entry) -> dict[str, Any]:
    if not isinstance(entry.data, Mapping):
        raise TypeError(f"An event's data must be a mapping, not a {type(entry.data).__name__}.")
    data = storable(entry.data)
    if len(json.dumps(data)) > MAX_DATA_BYTES:
        raise ValueError(f"An event's data can be at most {MAX_DATA_BYTES:,} bytes of JSON.")
    ids = {name: None if (value := getattr(entry, name)) is None else UUID(str(value)) for name in ID_COLUMNS}
    return {"kind": _label("kind", entry.kind), "actor": _label("actor", entry.actor), "data": data, **ids}


def _label(column: str, text: str) -> str:
    # SQLite ignores a column's length, and PostgreSQL would trim trailing spaces to fit and so break the hash.
    text = storable_text(text)
    limit = getattr(Event, column).field.max_length
    if not 0 < len(text) <= limit:
        raise ValueError(f"An event's {column} must be 1 to {limit} characters long.")
    return text
