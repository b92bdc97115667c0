"""The signed-in pages."""

from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from policybook.clock import business_date
from policybook.versions import version_in_force
from servicing.agent.turn import open_conversation
from servicing.consumers.pushes import push_from_thread
from servicing.models import Channel, Conversation
from servicing.portal.panels import load_panels
from servicing.portal.session import for_customers, keep_alive
from servicing.portal.turns import current_conversation, shown_turns
from servicing.text import MAX_MESSAGE_LENGTH


@require_safe
@for_customers
def home(request: HttpRequest, session: SessionBase, customer_id: str) -> HttpResponse:
    """Waits for no system of record: the page fetches its panels afterwards."""
    keep_alive(session)
    now = timezone.now()
    conversation = current_conversation(customer_id, now) or begin(customer_id)
    page = {
        "customer_id": customer_id,
        "holder": session.get("holder"),
        "demo": settings.KESTREL_DEMO,
        "conversation": conversation,
        "turns": shown_turns(conversation, now),
        "max_length": MAX_MESSAGE_LENGTH,
    }
    return render(request, "portal/home.html", page)


@require_safe
@for_customers
def panels(request: HttpRequest, session: SessionBase, customer_id: str) -> HttpResponse:
    today = business_date(timezone.now())
    found = async_to_sync(load_panels)(customer_id, today, version_in_force(today))
    return render(request, "portal/panels.html", {"panels": found})


@require_POST
@for_customers
def new_conversation(request: HttpRequest, session: SessionBase, customer_id: str) -> HttpResponse:
    current = current_conversation(customer_id, timezone.now())
    if current and current.turns.exists():
        begin(customer_id)
        push_from_thread(customer_id)
    return redirect(reverse("portal:home") + "#chat")


def begin(customer_id: str) -> Conversation:
    return async_to_sync(open_conversation)(customer_id, Channel.PORTAL, timezone.now())
