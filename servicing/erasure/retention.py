"""Erases what is older than the retention period."""

import logging
from datetime import datetime

from servicing.erasure.erasing import ErasureRefusal, cut_off, erase, previews_before

logger = logging.getLogger(__name__)


def apply_retention(days: int | None, now: datetime) -> None:
    """A customer whose words are still needed is passed over until the next run."""
    if days is None:
        return
    for erasable in previews_before(cut_off(days, now), now):
        try:
            erase(erasable, by="system", reason=f"The retention period of {days} days has passed.", now=now)
        except ErasureRefusal as refusal:
            logger.info("The words of %s are kept for now: %s", erasable.customer_id, refusal)
