"""What Operations staff can do to the simulated systems. Every change is audited."""

from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.utils import timezone
from unfold.admin import ModelAdmin

from audit.log import Entry, record
from integrations.simulated.book.admin import LoanBookAdmin
from integrations.simulated.desk import ServiceRequestAdmin
from integrations.simulated.models import BenchmarkChange, FaultSwitch, ServiceRequest
from integrations.simulated.models.loans import LoanBook
from policybook.clock import business_date

SYSTEMS_CHAIN = "systems"


def _audit(request: HttpRequest, kind: str, data: dict[str, Any]) -> None:
    record(SYSTEMS_CHAIN, [Entry(kind, data, actor=request.user.get_username())], timezone.now())


def _is_ahead(on: date) -> bool:
    return on > business_date(timezone.now())


@admin.register(FaultSwitch)
class FaultSwitchAdmin(ModelAdmin):  # type: ignore[misc]
    list_display = ["__str__", "in_force"]
    fields = ["in_force", "mode"]
    readonly_fields = ["in_force"]
    radio_fields = {"mode": admin.VERTICAL}
    actions = None

    @admin.display(description="In force")
    def in_force(self, switch: FaultSwitch) -> str:
        return switch.mode or f"{settings.KESTREL_FAULTS} (from KESTREL_FAULTS)"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: FaultSwitch | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: FaultSwitch, form: Any, change: bool) -> None:
        before = FaultSwitch.objects.select_for_update().get().mode
        if obj.mode != before:
            obj.save()
            _audit(request, "faults.switched", {"before": before or None, "after": obj.mode or None})


class BenchmarkChangeForm(forms.ModelForm[BenchmarkChange]):
    def clean_on(self) -> date:
        on: date = self.cleaned_data["on"]
        if not _is_ahead(on):
            raise forms.ValidationError("Choose a day after the business date: today's resets have already run.")
        return on


@admin.register(BenchmarkChange)
class BenchmarkChangeAdmin(ModelAdmin):  # type: ignore[misc]
    form = BenchmarkChangeForm
    fields = list_display = ["on", "basis_points", "reason"]
    ordering = ["-on"]
    actions = None

    def has_change_permission(self, request: HttpRequest, obj: BenchmarkChange | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: BenchmarkChange | None = None) -> bool:
        return super().has_delete_permission(request, obj) and (obj is None or _is_ahead(obj.on))

    def save_model(self, request: HttpRequest, obj: BenchmarkChange, form: Any, change: bool) -> None:
        obj.save()
        _audit(request, "benchmark.scheduled", forms.model_to_dict(obj, self.fields))

    def delete_model(self, request: HttpRequest, obj: BenchmarkChange) -> None:
        obj.delete()
        _audit(request, "benchmark.withdrawn", forms.model_to_dict(obj, self.fields))


admin.site.register(LoanBook, LoanBookAdmin)
admin.site.register(ServiceRequest, ServiceRequestAdmin)
