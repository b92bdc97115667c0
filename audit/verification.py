"""Walks the chains and finds where each one first breaks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast

from audit.hashing import GENESIS, HASHED_COLUMNS, ID_COLUMNS, hash_event
from audit.models import Event

# Read as text and parsed here, so that a mangled value is reported as a bad event and does not stop the walk.
TEXT_COLUMNS = ("at", *ID_COLUMNS)


@dataclass(frozen=True)
class Break:
    event_id: int
    sequence: int
    reason: str


@dataclass(frozen=True)
class ChainReport:
    chain: str
    sound_events: int
    first_break: Break | None


def verify_chains() -> Iterator[ChainReport]:
    """One report for each chain, holding only a batch of rows in memory."""
    rows = Event.objects.order_by("chain", "sequence").values(
        "id",
        "hash",
        *(name for name in HASHED_COLUMNS if name not in TEXT_COLUMNS),
        **{f"{name}_text": Cast(name, TextField()) for name in TEXT_COLUMNS},
    )
    for chain, links in groupby(rows.iterator(), key=itemgetter("chain")):
        yield _verify(chain, links)


def _verify(chain: str, rows: Iterable[dict[str, Any]]) -> ChainReport:
    sound, previous_hash = 0, GENESIS
    for row in rows:
        if reason := _fault(row, sound + 1, previous_hash):
            return ChainReport(chain, sound, Break(row["id"], row["sequence"], reason))
        sound, previous_hash = sound + 1, row["hash"]
    return ChainReport(chain, sound, None)


def _fault(row: dict[str, Any], sequence: int, previous_hash: str) -> str | None:
    if row["sequence"] != sequence:
        return f"event {sequence} should be here"
    if row["previous_hash"] != previous_hash:
        return "it does not follow from the event before it"
    try:
        at = datetime.fromisoformat(row["at_text"])
        ids = {name: None if (text := row[f"{name}_text"]) is None else UUID(text) for name in ID_COLUMNS}
        expected = hash_event(row | ids | {"at": at if at.tzinfo else at.replace(tzinfo=UTC)})
    except (ValueError, OverflowError):
        return "its time or one of its ids cannot be read"
    return None if row["hash"] == expected else "its contents do not match its hash"
