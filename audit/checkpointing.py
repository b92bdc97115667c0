"""Signs the chain heads that have moved, but never one that contradicts what was signed before."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db import connection

from audit.checkpoints import CHECKPOINT_CHAIN, WRITTEN, Checkpoint, History, Restart, read_history, store
from audit.hashing import GENESIS
from audit.log import Entry, record
from audit.models import Event
from audit.verification import links_by_chain, verify_chains, walk

# A writer reads back only as far as the last checkpoint that holds every head.
FULL_EVERY = 500
CHAINS_AT_ONCE = 500
MAX_NAME, MAX_REASON = 150, 500
HEADS = """
    SELECT event.chain, event.sequence, event.hash FROM audit_event event
    JOIN (SELECT chain, MAX(sequence) AS sequence FROM audit_event GROUP BY chain) head
    ON event.chain = head.chain AND event.sequence = head.sequence
"""

Heads = dict[str, tuple[int, str]]


class Refused(Exception):
    pass


@dataclass(frozen=True)
class Signing:
    # None if no head had moved.
    checkpoint: Checkpoint | None
    # Chains that are broken or contradict a checkpoint. Their signed heads stay where they were.
    left_out: list[str]


def write_checkpoint(now: datetime) -> Signing:
    while True:
        history = read_history(since_last_full=True)
        if history.faults:
            raise Refused(f"No checkpoint was written. {history.faults[0]} Run verify_audit.")
        signed = {chain: history.head(chain) for chain, marks in history.marks.items() if marks}
        moved, left_out = _compare(signed)
        if not moved.keys() - {CHECKPOINT_CHAIN}:
            return Signing(None, left_out)
        full = history.count % FULL_EVERY == 0
        # The loser of a race starts again from the winner's checkpoint.
        if checkpoint := _append(history, now, signed | moved if full else moved, full):
            return Signing(checkpoint, left_out)


def accept_log(by: str, reason: str, now: datetime) -> Checkpoint:
    """Goes on from the log as it stands, after a restore. What was given up stays on record."""
    by, reason = " ".join(by.split()), " ".join(reason.split())
    if not (0 < len(by) <= MAX_NAME and 0 < len(reason) <= MAX_REASON and (by + reason).isprintable()):
        raise Refused(f"Give a name of up to {MAX_NAME} characters, and a reason of up to {MAX_REASON}.")
    while True:
        history, agreed_until = read_history(), {}
        for report in verify_chains(history.marks):
            if bad := report.first_break:
                if bad.agreed_until is None:
                    raise Refused(f"{report.chain!r} is broken in itself, which no restore explains. Run verify_audit.")
                agreed_until[report.chain] = bad.agreed_until
        if not agreed_until and not history.faults:
            raise Refused("The log agrees with its checkpoints, so there is nothing to accept.")
        heads, broken = _compare({})
        if broken:
            raise Refused(f"{broken[0]!r} is broken in itself, which no restore explains. Run verify_audit.")
        restart = Restart(by=by, reason=reason, agreed_until=agreed_until, faults=history.faults)
        if checkpoint := _append(history, now, heads, True, restart):
            return checkpoint


def _compare(signed: Heads) -> tuple[Heads, list[str]]:
    """The heads that follow soundly from those signed, and the chains whose heads do not."""
    with connection.cursor() as cursor:
        cursor.execute(HEADS)
        heads: Heads = {chain: (sequence, hash) for chain, sequence, hash in cursor}
    changed = [chain for chain in heads.keys() | signed.keys() if heads.get(chain) != signed.get(chain)]
    moved = dict(_followed(changed, signed))
    return moved, sorted(str(chain) for chain in changed if chain not in moved)


def _followed(chains: list[str], signed: Heads) -> Iterator[tuple[str, tuple[int, str]]]:
    by_start = defaultdict(list)
    for chain in chains:
        by_start[signed.get(chain, (0, GENESIS))[0]].append(chain)
    for start, alike in by_start.items():
        for at in range(0, len(alike), CHAINS_AT_ONCE):
            newer = Event.objects.filter(chain__in=alike[at : at + CHAINS_AT_ONCE], sequence__gt=start)
            for chain, links in links_by_chain(newer):
                head, bad = walk(links, signed.get(chain, (0, GENESIS)), {})
                if not bad:
                    yield chain, head


def _append(
    history: History, now: datetime, heads: Heads, full: bool, restart: Restart | None = None
) -> Checkpoint | None:
    previous = history.last.digest if history.last else GENESIS
    number = history.last_number + 1
    checkpoint = Checkpoint(number=number, at=now, previous=previous, full=full, heads=heads, restart=restart)
    if not store(checkpoint):
        return None
    data = {"number": number, "digest": checkpoint.digest, "chains": len(heads)}
    entry = Entry(WRITTEN, data)
    if restart:
        entry = Entry("checkpoint.restarted", data | {"reason": restart.reason}, actor=restart.by)
    record(CHECKPOINT_CHAIN, [entry], now)
    return checkpoint
