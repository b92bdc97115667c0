"""Operations' switches."""

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from actions.models import Switch
from servicing.admin.single_page import SinglePageAdmin
from servicing.switchboard import MAX_REASON_LENGTH, SwitchRefusal, positions, switch


@admin.register(Switch)
class SwitchAdmin(SinglePageAdmin):
    page_template = "admin/kestrel/switches.html"

    def respond(self, request: HttpRequest) -> HttpResponse:
        may_switch = request.user.has_perm("actions.change_switch")
        shown = {"title": "Switches", "positions": positions(), "may_switch": may_switch, "limit": MAX_REASON_LENGTH}
        if request.method != "POST":
            return self.show(request, 200, **shown)
        if not may_switch:
            raise PermissionDenied
        name, state, reason = (request.POST.get(field, "") for field in ("name", "state", "reason"))
        try:
            if state not in ("on", "off"):
                raise SwitchRefusal("A switch is either on or off.")
            changed = switch(
                name, off=state == "off", by=request.user.get_username(), reason=reason, now=timezone.now()
            )
        except SwitchRefusal as refusal:
            messages.error(request, str(refusal))
            return self.show(request, 400, **shown, tried=name, reason=reason)
        label = next(position.label for position in positions() if position.name == name)
        messages.success(request, f"“{label}” is {'now' if changed else 'already'} {state}.")
        return redirect(request.path)
