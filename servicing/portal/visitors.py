"""Who is at the public page, and how much they may ask. The address itself is never stored."""

import ipaddress
import math
from contextlib import suppress
from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from servicing.models import Channel, Conversation, Turn
from servicing.portal.cookies import cookie_flags

COOKIE = "kestrel_calculator"
KEPT = timedelta(days=1)
HOUR = timedelta(hours=1)
MAX_AN_HOUR = 120


def visitor_of(request: HttpRequest) -> str:
    """Stands where a customer's id would, so that the count of messages and the audit chain follow the address."""
    address = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        # One IPv6 subscriber has a whole /64.
        ip = ipaddress.IPv6Address(address)
        address = str(ip.ipv4_mapped or ipaddress.ip_network((ip, 64), strict=False))
    return f"visitor-{salted_hmac(COOKIE, address, algorithm='sha256').hexdigest()[:16]}"


def conversation_of(request: HttpRequest) -> Conversation | None:
    id = request.get_signed_cookie(COOKIE, None, max_age=KEPT)
    return Conversation.objects.filter(id=id, channel=Channel.PUBLIC).first() if id else None


def remember(request: HttpRequest, response: HttpResponse, conversation: Conversation) -> None:
    response.set_signed_cookie(COOKIE, str(conversation.id), **cookie_flags(request))


def wait_for_the_hour(visitor: str, now: datetime) -> int:
    """The seconds until the hour's limit lets another message through. The minute's limit is every customer's."""
    recent = Turn.objects.filter(conversation__customer_id=visitor, started_at__gt=now - HOUR).order_by("-started_at")
    oldest = recent.values_list("started_at", flat=True)[MAX_AN_HOUR - 1 :].first()
    return math.ceil((oldest + HOUR - now).total_seconds()) if oldest else 0
