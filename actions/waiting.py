"""Lets a confirming turn report the outcome when it comes quickly."""

import asyncio
import time

from actions.models import PendingAction, Status
from integrations.database import off_loop
from integrations.stand_ins import replaceable

PATIENCE_S = 5.0


@replaceable
async def wait_for_outcome(action: PendingAction) -> None:
    """Brings `action` up to date. It is still confirmed if the outcome is not yet known."""
    give_up, pause = time.monotonic() + PATIENCE_S, 0.02
    while action.status == Status.CONFIRMED and time.monotonic() < give_up:
        await asyncio.sleep(pause)
        pause = min(pause * 1.5, 0.25)
        await off_loop(action.refresh_from_db)()
