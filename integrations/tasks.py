"""The Celery tasks of the simulated systems. Beat sends the daily jobs every minute; most runs find nothing to do."""

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from integrations.simulated.daily import cards, loans, service_ops
from integrations.simulated.transport import answer_read
from policybook.clock import business_date

__all__ = ["answer_read", "catch_up", "resolve_requests", "service_cards", "service_loans"]


@shared_task  # type: ignore[untyped-decorator]
def service_loans() -> None:
    loans.service_loans(business_date(timezone.now()))


@shared_task  # type: ignore[untyped-decorator]
def service_cards() -> None:
    cards.service_cards(business_date(timezone.now()))


@shared_task  # type: ignore[untyped-decorator]
def resolve_requests() -> None:
    service_ops.resolve_requests(business_date(timezone.now()))


def catch_up() -> None:
    """Embedded mode has no beat while it is stopped, so it runs the missed days here before it answers anyone."""
    if settings.EMBEDDED:
        for job in (service_loans, service_cards, resolve_requests):
            job.run()
