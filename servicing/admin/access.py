"""Who read a customer's records. The event is written before the page is built: no event, no page."""

from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone

from audit.log import Entry, customer_chain, record

VIEWED = "staff.viewed"


def record_access(request: HttpRequest, customer_id: str, page: str, **ids: UUID) -> None:
    entry = Entry(VIEWED, {"page": page}, actor=request.user.get_username(), **ids)
    record(customer_chain(customer_id), [entry], timezone.now())
