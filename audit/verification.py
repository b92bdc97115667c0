"""Walks the chains and finds where each one first breaks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain as chained
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from audit.hashing import GENESIS, HASHED_COLUMNS, ID_COLUMNS, hash_event
from audit.models import Event

# Read as text and parsed here, so that a mangled value is reported as a bad event and does not stop the walk.
TEXT_COLUMNS = ("at", *ID_COLUMNS)

Link = dict[str, Any]


@dataclass(frozen=True)
class Break:
    # None if the event is gone.
    event_id: int | None
    sequence: int
    reason: str
    # Set if only a checkpoint shows the break: the last event that one vouches for. Any since may be the first bad one.
    agreed_until: int | None = None

    @property
    def place(self) -> str:
        if self.agreed_until is not None and self.agreed_until + 1 < self.sequence:
            return f"somewhere from event {self.agreed_until + 1} to event {self.sequence}"
        return f"at event {self.sequence}" + (f" (row {self.event_id})" if self.event_id else "")


@dataclass(frozen=True)
class ChainReport:
    chain: str
    sound_events: int
    first_break: Break | None


def verify_chains(marks: Mapping[str, Mapping[int, str]] | None = None) -> Iterator[ChainReport]:
    """One report for each chain, holding only a batch of rows in memory. `marks` are the checkpoints' hashes."""
    unseen = {chain: signed for chain, signed in (marks or {}).items() if signed}
    for chain, links in chained(links_by_chain(Event.objects.all()), _gone(unseen)):
        (sound, _), bad = walk(links, (0, GENESIS), unseen.pop(chain, {}))
        yield ChainReport(chain, sound, bad)


def _gone(unseen: Mapping[str, object]) -> Iterator[tuple[str, Iterable[Link]]]:
    # A generator, so that it looks only once the database's own chains have been struck off.
    for chain in sorted(unseen):
        yield chain, ()


def links_by_chain(events: QuerySet[Event]) -> Iterator[tuple[str, Iterable[Link]]]:
    rows = events.order_by("chain", "sequence").values(
        "id",
        "hash",
        *(name for name in HASHED_COLUMNS if name not in TEXT_COLUMNS),
        **{f"{name}_text": Cast(name, TextField()) for name in TEXT_COLUMNS},
    )
    return groupby(rows.iterator(), key=itemgetter("chain"))


def walk(rows: Iterable[Link], head: tuple[int, str], marks: Mapping[int, str]) -> tuple[tuple[int, str], Break | None]:
    """Follows a chain on from `head`. Gives the sequence and hash that it reached, and what stopped it."""
    agreed = head[0]
    for row in rows:
        sequence = head[0] + 1
        if reason := _fault(row, sequence, head[1]):
            return head, Break(row["id"], row["sequence"], reason)
        if sequence in marks:
            if marks[sequence] != row["hash"]:
                return head, Break(row["id"], sequence, "a checkpoint signed a different history", agreed)
            agreed = sequence
        head = sequence, row["hash"]
    if (last := max(marks, default=0)) > head[0]:
        left = f"it now ends at event {head[0]}" if head[0] else "the whole chain is gone"
        return head, Break(None, head[0] + 1, f"a checkpoint signed it up to event {last}, but {left}", agreed)
    return head, None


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
