"""The resolving of service requests."""

from datetime import date

from django.db import transaction
from django.db.models import F

from integrations.contracts.snapshots import RequestCategory
from integrations.gateway import invalidate
from integrations.simulated.models import ServiceRequest


def resolve_requests(today: date) -> None:
    """Each is resolved on its due date, however late this runs. A complaint waits for a person's answer."""
    due = ServiceRequest.objects.filter(resolved_on=None, opened_on__lt=today, due_on__lte=today)
    due = due.exclude(category=RequestCategory.COMPLAINT)
    for customer_id in set(due.values_list("customer_id", flat=True)):
        with transaction.atomic():
            due.filter(customer_id=customer_id).update(resolved_on=F("due_on"))
            invalidate(customer_id)
