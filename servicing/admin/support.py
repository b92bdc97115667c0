"""The live queue, and the desk at which one person answers one customer.

Both pages ask for their own contents every few seconds. That request is also the heartbeat that keeps a duty going.
"""

from datetime import datetime, timedelta
from typing import Any, cast
from uuid import UUID

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.http import require_POST

from audit.log import customer_chain
from audit.models import Event
from servicing.admin.access import VIEWED, record_access
from servicing.admin.exchange import exchanges_in
from servicing.admin.markup import list_url, page_url
from servicing.admin.readonly import ReadOnlyAdmin
from servicing.models import Channel, HandOff, Reason, Stage
from servicing.models.support import DISTRESS, OPEN
from servicing.portal.turns import current_conversation
from servicing.support import duty, hand_offs
from servicing.text import MAX_MESSAGE_LENGTH, InvalidMessage

MAY_ANSWER = "servicing.answer_handoff"
MAX_QUEUED = 100
MAX_ENDED = 10
# A page that stays open is recorded again this often.
ACCESS_LASTS = timedelta(minutes=15)
URGENCY = Case(*(When(reason=reason, then=at) for at, reason in enumerate(DISTRESS)), default=len(DISTRESS))


def presence(request: HttpRequest, now: datetime) -> dict[str, Any]:
    return {
        "now": now,
        "a_minute_ago": now - timedelta(minutes=1),
        "distress": DISTRESS,
        "may_answer": request.user.has_perm(MAY_ANSWER),
        "on_duty": duty.still_here(cast(User, request.user), now),
        "colleagues": duty.on_duty(now).count(),
    }


def queue(request: HttpRequest) -> dict[str, Any]:
    rows = HandOff.objects.select_related("taken_by")
    waiting = rows.filter(status=Stage.WAITING)
    return presence(request, timezone.now()) | {
        "count": waiting.count(),
        # Somebody who is in the chat now comes before those who already have a ticket.
        "waiting": waiting.order_by(URGENCY, Case(When(ticket_due_on=None, then=0), default=1), "opened_at")[
            :MAX_QUEUED
        ],
        "taken": rows.filter(status=Stage.TAKEN).order_by("opened_at")[:MAX_QUEUED],
        "ended": rows.exclude(status__in=OPEN).order_by("-ended_at")[:MAX_ENDED],
    }


def desk(request: HttpRequest, hand_off: HandOff) -> dict[str, Any]:
    now, conversation = timezone.now(), hand_off.conversation
    in_portal = conversation.channel == Channel.PORTAL
    return presence(request, now) | {
        "hand_off": hand_off,
        "mine": hand_off.status == Stage.TAKEN and hand_off.taken_by == request.user,
        "in_danger": hand_off.reason == Reason.SAFETY,
        "moved_on": in_portal and current_conversation(hand_off.customer_id, now) != conversation,
        "exchanges": exchanges_in(conversation),
        "max_length": MAX_MESSAGE_LENGTH,
    }


def parts(request: HttpRequest, context: dict[str, Any], *names: str, **more: Any) -> JsonResponse:
    drawn = {name: render_to_string(f"admin/kestrel/support/{name}.html", context, request) for name in names}
    return JsonResponse({"parts": drawn, **more})


@admin.register(HandOff)
class HandOffAdmin(ReadOnlyAdmin):
    page_template = "admin/kestrel/support/desk.html"

    def get_urls(self) -> list[URLPattern]:
        views = [
            ("live/", self.live_queue, "live", "servicing.view_handoff"),
            ("duty/", self.switch_duty, "duty", MAY_ANSWER),
            ("<uuid:id>/live/", self.live_desk, "desk_live", "servicing.view_handoff"),
            ("<uuid:id>/take/", self.take, "take", MAY_ANSWER),
            ("<uuid:id>/reply/", self.reply, "reply", MAY_ANSWER),
            ("<uuid:id>/hand-back/", self.hand_back, "hand_back", MAY_ANSWER),
        ]
        own = [path(url, self.guarded(view, needs), name=f"support_{name}") for url, view, name, needs in views]
        return [*own, *super().get_urls()]

    def guarded(self, view: Any, permission: str) -> Any:
        @require_POST
        def allowed(request: HttpRequest, id: UUID | None = None) -> HttpResponse:
            if not request.user.has_perm(permission):
                raise PermissionDenied
            response: HttpResponse = view(request, get_object_or_404(HandOff, id=id)) if id else view(request)
            return response

        return self.admin_site.admin_view(allowed)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        context = {**self.admin_site.each_context(request), "opts": self.opts, "title": "Live queue"}
        return TemplateResponse(request, "admin/kestrel/support/queue.html", context | queue(request))

    def page(self, request: HttpRequest, obj: HandOff) -> dict[str, Any]:
        record_access(request, obj.customer_id, "hand_off", conversation_id=obj.conversation_id)
        return desk(request, obj)

    def live_queue(self, request: HttpRequest) -> HttpResponse:
        context = queue(request)
        return parts(request, context, "duty", "rows", waiting=context["count"])

    def live_desk(self, request: HttpRequest, hand_off: HandOff) -> HttpResponse:
        recorded = Event.objects.filter(
            chain=customer_chain(hand_off.customer_id),
            conversation_id=hand_off.conversation_id,
            kind=VIEWED,
            actor=request.user.get_username(),
            at__gt=timezone.now() - ACCESS_LASTS,
        )
        context = desk(request, hand_off) if recorded.exists() else self.page(request, hand_off)
        return parts(request, context, "standing", "facts", "transcript", mine=context["mine"])

    def switch_duty(self, request: HttpRequest) -> HttpResponse:
        user, now = cast(User, request.user), timezone.now()
        if request.POST.get("duty") == "on":
            duty.start_duty(user, now)
        else:
            duty.end_duty(user, now)
            hand_offs.sweep(now)
        return redirect(list_url(HandOff))

    def take(self, request: HttpRequest, hand_off: HandOff) -> HttpResponse:
        try:
            hand_offs.take(hand_off.id, cast(User, request.user), timezone.now())
        except hand_offs.NotPossible as refusal:
            messages.warning(request, str(refusal))
            return redirect(list_url(HandOff))
        return redirect(page_url(HandOff, hand_off.id))

    def reply(self, request: HttpRequest, hand_off: HandOff) -> HttpResponse:
        try:
            key = UUID(request.POST.get("key", ""))
        except ValueError:
            return JsonResponse({"error": "The message has no key. Reload the page."}, status=400)
        try:
            hand_offs.write(hand_off.id, cast(User, request.user), request.POST.get("text", ""), key, timezone.now())
        except (InvalidMessage, hand_offs.NotPossible) as refusal:
            return JsonResponse({"error": str(refusal)}, status=400 if isinstance(refusal, InvalidMessage) else 409)
        return self.live_desk(request, hand_off)

    def hand_back(self, request: HttpRequest, hand_off: HandOff) -> HttpResponse:
        try:
            hand_offs.hand_back(hand_off.id, cast(User, request.user), timezone.now())
            ticket = hand_off.ticket_reference and f" Resolve ticket {hand_off.ticket_reference} if that settled it."
            messages.success(request, f"{hand_off.customer_id} is back with the assistant.{ticket}")
        except hand_offs.NotPossible as refusal:
            messages.warning(request, str(refusal))
        return redirect(list_url(HandOff))
