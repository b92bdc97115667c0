"""Partners' keys, without their secrets. `kestrel partner_keys` changes them."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from servicing.admin.markup import badge, list_url
from servicing.admin.readonly import ReadOnlyAdmin
from servicing.models import PartnerKey


@admin.register(PartnerKey)
class PartnerKeyAdmin(ReadOnlyAdmin):
    list_display = ["id", "partner", "status", "calls_a_minute", "created_at", "expires_at", "last_used_at"]
    list_display_links = None
    list_filter = ["partner"]
    list_select_related = ["partner"]
    ordering = ["partner__name", "-created_at"]

    def status(self, key: PartnerKey) -> str:
        return badge(key.status(timezone.now()))

    def calls_a_minute(self, key: PartnerKey) -> int:
        return key.partner.calls_a_minute

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request) or request.method not in ("GET", "HEAD"):
            return super().change_view(request, object_id)
        # The list has all that there is to see.
        return redirect(list_url(PartnerKey))
