"""Replays one turn."""

from servicing.models import Turn
from servicing.replay.report import Replay


def replay(row: Turn) -> Replay:
    """Blocks. It only reads, calls no system of record and no model, and does not raise for a damaged row."""
    return Replay(row.id, row.number, row.business_date, row.policy_version, (), ("Nothing has been recomputed.",))
