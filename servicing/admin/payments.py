"""Payments: what was heard, how it was normalised, what was read back and what was confirmed."""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from actions.models import PendingAction
from audit.models import Event
from servicing.admin.access import record_access
from servicing.admin.actions import consent, state_of, status_badge
from servicing.admin.markup import badge, link, moment
from servicing.admin.payment_story import story_of
from servicing.admin.search import CustomerRecordAdmin
from servicing.models import Conversation, PaymentAttempt, ReadBack, Turn

NOT_READ_BACK = "not_read_back"


@admin.register(PaymentAttempt)
class PaymentAdmin(CustomerRecordAdmin):
    list_display = ["started", "customer_id", "purpose", "read_backs", "state"]
    list_display_links = ["started", "customer_id"]
    list_filter = ["purpose", "started_at"]
    ordering = ["-started_at"]
    search_fields = ["id", "conversation_id"]
    search_help_text = "Customer or reference"
    page_template = "admin/kestrel/payment.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[PaymentAttempt]:
        last = ReadBack.objects.filter(attempt=OuterRef("pk")).order_by("-number")[:1]
        attempts: QuerySet[PaymentAttempt] = super().get_queryset(request)
        return attempts.annotate(shown=Subquery(last.values("number")), status=Subquery(last.values("action__status")))

    def matching(self, term: str, customer_ids: set[str]) -> Q:
        paid = ReadBack.objects.filter(action__reference__in={term, term.upper()})
        return Q(customer_id__in=customer_ids) | Q(id__in=paid.values("attempt"))

    @admin.display(ordering="started_at")
    def started(self, attempt: PaymentAttempt) -> str:
        return moment(attempt.started_at)

    @admin.display(description="read-backs")
    def read_backs(self, attempt: Any) -> int:
        return attempt.shown or 0

    @admin.display(description="status")
    def state(self, attempt: Any) -> str:
        return badge(state_of(attempt.status or NOT_READ_BACK))

    def page(self, request: HttpRequest, obj: PaymentAttempt) -> dict[str, Any]:
        reveal = "reveal" in request.GET
        story = story_of(obj, reveal=reveal)
        final = story.confirmed or next(reversed(story.read_backs), None)
        action = final.row.action if final else None
        ids: dict[str, UUID] = {"conversation_id": obj.conversation_id} | ({"action_id": action.id} if action else {})
        record_access(request, obj.customer_id, "payment in full" if reveal else "payment", **ids)
        agreed = action and Event.objects.filter(action_id=action.id, kind="action.confirmed").first()
        return {
            "attempt": obj,
            "story": story,
            "revealed": reveal,
            "action": action,
            "status": status_badge(action) if action else badge(NOT_READ_BACK),
            "consent": action and consent(request, action, agreed or None),
            "scenes": [
                (
                    scene,
                    link(request, Turn, scene.turn.id, scene.turn),
                    [(each, link(request, PendingAction, each.row.action_id, "Action")) for each in scene.read_backs],
                )
                for scene in story.scenes
            ],
            "conversation_link": link(request, Conversation, obj.conversation_id, obj.customer_id),
        }
