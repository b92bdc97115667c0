"""The page behind a turn's Replay button."""

from uuid import UUID

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from policybook.models import PolicyVersion
from servicing.admin.markup import can_view, link, page_url
from servicing.models import Turn
from servicing.replay.replaying import note_replay, replay


@require_http_methods(["GET", "POST"])
def replay_page(request: HttpRequest, id: UUID) -> HttpResponse:
    if not can_view(request, Turn):
        raise PermissionDenied
    if request.method == "GET":
        # A bookmark, or the way back from signing in. Only the button replays.
        return redirect(page_url(Turn, id))
    row = get_object_or_404(Turn, id=id)
    found = replay(row)
    note_replay(row, found, request.user.get_username(), timezone.now())
    page = {
        "opts": Turn._meta,
        "original": row,
        "title": f"Replay of turn {row.number} with {row.conversation.customer_id}",
        "replay": found,
        "customer": row.conversation.customer_id,
        "turn_url": page_url(Turn, id),
        "policy_link": link(request, PolicyVersion, row.policy_version, f"Version {row.policy_version}"),
    }
    return TemplateResponse(request, "admin/kestrel/replay.html", admin.site.each_context(request) | page)
