"""Celery's entry point."""

import logging

from celery import shared_task
from django.utils import timezone

from audit.checkpointing import Refused, write_checkpoint

logger = logging.getLogger(__name__)


@shared_task  # type: ignore[untyped-decorator]
def checkpoint_audit() -> None:
    try:
        if left_out := write_checkpoint(timezone.now()).left_out:
            logger.error(
                "Chains that could not be signed: %d, such as %r. Run verify_audit.", len(left_out), left_out[0]
            )
    except Refused as refusal:
        logger.error("%s", refusal)
