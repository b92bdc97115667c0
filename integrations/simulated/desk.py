"""The simulated service desk's own page, where Support sees and resolves requests. A lender has its own."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldBooleanWidget

from audit.log import Entry, customer_chain, digest, record
from integrations.gateway import invalidate
from integrations.simulated.models import ServiceRequest
from integrations.simulated.models.fields import TEXT_LENGTH
from policybook.clock import business_date

SOON_DAYS = 3
DEADLINES = {
    "overdue": ("Overdue", "bad"),
    "soon": (f"Due within {SOON_DAYS} days", "warn"),
    "later": ("Due later", "accent"),
}


def statuses(today: date) -> dict[str, Q]:
    unresolved, soon = Q(resolved_on=None), today + timedelta(SOON_DAYS)
    return {
        "open": unresolved,
        "overdue": unresolved & Q(due_on__lt=today),
        "soon": unresolved & Q(due_on__range=(today, soon)),
        "later": unresolved & Q(due_on__gt=soon),
        "resolved": ~unresolved,
    }


class StatusFilter(admin.SimpleListFilter):
    title = "status"
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", "Open"), *((name, label) for name, (label, _) in DEADLINES.items()), ("resolved", "Resolved")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(statuses(business_date(timezone.now())).get(self.value() or "", Q()))


class RequestForm(forms.ModelForm[ServiceRequest]):
    resolution = forms.CharField(
        required=False,
        max_length=TEXT_LENGTH,
        widget=UnfoldAdminTextareaWidget({"rows": 3}),
        help_text="The customer reads this, word for word, once the request is resolved.",
    )
    resolve = forms.BooleanField(label="Resolve it today", required=False, widget=UnfoldBooleanWidget)

    def clean(self) -> None:
        if self.cleaned_data.get("resolve") and self.cleaned_data.get("resolution") == "":
            self.add_error("resolution", "Say what was done before resolving it.")


class ServiceRequestAdmin(ModelAdmin):  # type: ignore[misc]
    form = RequestForm
    actions = None
    list_display = ["reference", "customer_id", "category", "topic", "owner", "due_on", "status"]
    list_filter = [StatusFilter, "category"]
    search_fields = ["=reference", "=customer__id"]
    search_help_text = "Reference or customer id"
    ordering = [F("resolved_on").desc(nulls_first=True), "due_on"]
    readonly_fields = ["reference", "customer_id", "category", "topic", "details", "briefing", "due_on", "status"]

    def deadlines(self, today: date) -> list[tuple[str, str, int, dict[str, str]]]:
        """For the dashboard: a label, its tone, a count, and the filters that list those requests."""
        counts = {name: ServiceRequest.objects.filter(statuses(today)[name]).count() for name in DEADLINES}
        return [
            (f"Requests {label.lower()}", tone, counts[name], {"status": name})
            for name, (label, tone) in DEADLINES.items()
        ]

    def get_fields(self, request: HttpRequest, obj: ServiceRequest | None = None) -> list[str]:
        last = "resolve" if self.has_change_permission(request, obj) else "resolved_on"
        return [*self.readonly_fields, "opened_on", "owner", "resolution", last]

    def get_readonly_fields(self, request: HttpRequest, obj: ServiceRequest | None = None) -> list[str]:
        return [*self.readonly_fields, "opened_on"]

    @admin.display
    def status(self, row: ServiceRequest) -> str:
        return "Resolved" if row.resolved_on else "Overdue" if row.due_on < business_date(timezone.now()) else "Open"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: ServiceRequest | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: ServiceRequest | None = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.resolved_on)

    def render_change_form(self, request: HttpRequest, context: Any, **options: Any) -> HttpResponse:
        audit(request, options["obj"], "staff.viewed", page="request")
        response: HttpResponse = super().render_change_form(request, context, **options)
        return response

    def save_model(self, request: HttpRequest, obj: ServiceRequest, form: RequestForm, change: bool) -> None:
        resolved_on = max(obj.opened_on, business_date(timezone.now())) if form.cleaned_data["resolve"] else None
        # Conditional, so that a page that was open while a colleague resolved it cannot reopen it.
        unresolved = ServiceRequest.objects.filter(pk=obj.pk, resolved_on=None)
        if unresolved.update(owner=obj.owner, resolution=obj.resolution, resolved_on=resolved_on):
            kind = "request.resolved" if resolved_on else "request.updated"
            audit(request, obj, kind, owner=obj.owner, resolution=digest(obj.resolution))
            invalidate(obj.customer_id)


def audit(request: HttpRequest, row: ServiceRequest, kind: str, **data: str) -> None:
    entry = Entry(kind, {"reference": row.reference, **data}, actor=request.user.get_username())
    record(customer_chain(row.customer_id), [entry], timezone.now())
