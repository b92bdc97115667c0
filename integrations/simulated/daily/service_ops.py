"""The resolving of service requests."""

from datetime import date

from django.db import transaction
from django.db.models import F

from integrations.gateway import invalidate
from integrations.simulated.models import ServiceRequest


def resolve_requests(today: date) -> None:
    """Each is resolved on its due date, however late this runs."""
    due = ServiceRequest.objects.filter(resolved_on=None, opened_on__lt=today, due_on__lte=today)
    for customer_id in set(due.values_list("customer_id", flat=True)):
        with transaction.atomic():
            due.filter(customer_id=customer_id).update(resolved_on=F("due_on"))
            invalidate(customer_id)
