"""The way from an action or a turn to its payment's evidence."""

from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest

from servicing.admin.markup import can_view, link
from servicing.models import Observation, PaymentAttempt, ReadBack, Resolution


def payments_of_action(request: HttpRequest, action_id: UUID) -> list[str]:
    return links(request, Q(id__in=ReadBack.objects.filter(action_id=action_id).values("attempt")))


def payments_of_turn(request: HttpRequest, turn_id: UUID) -> list[str]:
    steps = [model.objects.filter(turn_id=turn_id) for model in (Observation, Resolution, ReadBack)]
    steps.append(ReadBack.objects.filter(action__confirmed_in=turn_id))
    return links(request, Q(*(("id__in", rows.values("attempt")) for rows in steps), _connector=Q.OR))


def links(request: HttpRequest, condition: Q) -> list[str]:
    found = PaymentAttempt.objects.filter(condition).order_by("number") if can_view(request, PaymentAttempt) else ()
    return [link(request, PaymentAttempt, attempt.id, "What was heard and read back") for attempt in found]
