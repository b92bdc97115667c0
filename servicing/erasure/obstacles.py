"""Why a customer's words are still needed. Each reason is a sentence for staff."""

import time
from datetime import datetime

from asgiref.sync import async_to_sync
from django.db.models import Q, QuerySet

from actions.models import NOTE_OWED, PendingAction, Status
from integrations.contracts.errors import Forbidden, SystemUnavailable
from integrations.contracts.snapshots import RequestCategory, RequestSnapshot
from integrations.gateway import gateway
from servicing.models import Channel, Conversation, HandOff, Turn
from servicing.models.support import OPEN, TICKET_OWED
from servicing.portal.turns import CUT_OFF_AFTER

PATIENCE_S = 8


def work_under_way(conversations: QuerySet[Conversation], now: datetime) -> list[str]:
    under_way = Q(status=Status.CONFIRMED) | Q(status=Status.PREPARED, expires_at__gt=now) | NOTE_OWED
    actions = PendingAction.objects.filter(under_way, conversation_id__in=conversations.values("id"))
    found = [f"An action is under way: {action.kind.replace('_', ' ')}." for action in actions]
    if HandOff.objects.filter(Q(status__in=OPEN) | TICKET_OWED, conversation__in=conversations).exists():
        found.append("A hand-off is open.")
    if Turn.objects.filter(conversation__in=conversations, outcome="", started_at__gt=now - CUT_OFF_AFTER).exists():
        found.append("A message is being answered.")
    return list(dict.fromkeys(found))


def open_cases(customer_id: str, conversations: QuerySet[Conversation]) -> list[str]:
    """Any of the customer's words may be evidence in one. It asks Service Ops, so call it outside a transaction."""

    async def read() -> list[RequestSnapshot]:
        return list(await gateway().bind(customer_id, deadline=time.monotonic() + PATIENCE_S).requests())

    if not conversations.exclude(channel=Channel.PUBLIC).exists():
        return []
    try:
        requests = async_to_sync(read)()
    except Forbidden:
        # Transcripts outlive a customer's entry in the lender's systems.
        return []
    except SystemUnavailable:
        return ["Service Ops is not answering, so open complaints and disputes cannot be checked."]
    return [
        f"{request.category.capitalize()} {request.reference} is open."
        for request in requests
        if request.category is not RequestCategory.TICKET and not request.resolved_on
    ]
