"""A draft's impact: the panel on the draft's page, and the accounts behind it."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseNotAllowed
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils import timezone

from audit.log import POLICY_CHAIN, Entry, record
from policybook.models import PolicyDraft
from policybook.versions import PolicyError
from servicing.admin.markup import link, page_url
from servicing.admin.readonly import ReadOnlyAdmin
from servicing.admin.spreadsheet import csv_response
from servicing.models import ImpactRun, LoanChange, RunState
from servicing.policy_impact import accounts
from servicing.policy_impact.runs import may_start, start_run
from servicing.templatetags.policy_impact import may_ask

ROWS_A_PAGE = 50
# A loan can have several rows, and a spreadsheet holds little more than this.
MAX_CSV_ROWS = 1_000_000


class Filters(forms.Form):
    measure = forms.ChoiceField(required=False, choices=[("", "Every change"), *accounts.TITLES.items()])
    direction = forms.ChoiceField(
        required=False, choices=[("", "Either way"), ("up", "Rises or gains"), ("down", "Falls or loses")]
    )
    loan = forms.CharField(required=False, max_length=60, widget=forms.TextInput({"placeholder": "Loan id"}))

    def of(self, run: ImpactRun) -> QuerySet[LoanChange]:
        return accounts.matching(run, **self.cleaned_data) if self.is_valid() else LoanChange.objects.none()


@admin.register(ImpactRun)
class ImpactAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "state", "compared_on", "done"]
    page_template = "admin/kestrel/impact/accounts.html"

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        """Keeps it out of the sidebar: an impact is reached from its draft."""
        return {}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("draft/<int:number>/", view(self.panel), name="impact_panel"),
            path("draft/<int:number>/start/", view(self.start), name="impact_start"),
            path("<int:number>/csv/", view(self.download), name="impact_csv"),
            *super().get_urls(),
        ]

    def page(self, request: HttpRequest, obj: ImpactRun) -> dict[str, Any]:
        context = {"draft_link": link(request, PolicyDraft, obj.draft_id, f"Draft {obj.draft_id}")}
        if not _is_whole(obj):
            return context
        filters = Filters(request.GET)
        changes = filters.of(obj)
        # Sizes compare only within one measure.
        ordered = accounts.in_order(changes, largest_first=bool(filters.cleaned_data.get("measure")))
        page = Paginator(ordered, ROWS_A_PAGE).get_page(request.GET.get("page", "")[:9])
        lines = [accounts.line(row) for row in page]
        has_reasons = any(line.because for line in lines)
        return context | {"filters": filters, "rows": page, "lines": lines, "has_reasons": has_reasons}

    def panel(self, request: HttpRequest, number: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        draft = get_object_or_404(PolicyDraft, pk=number)
        if request.GET.get("revision", str(draft.revision)) != str(draft.revision):
            # Another revision's figures must not appear beside the clauses that the page was drawn with.
            return render(request, "admin/kestrel/impact/outdated.html")
        return render(request, "admin/kestrel/impact/state.html", {"draft": draft})

    def start(self, request: HttpRequest, number: int) -> HttpResponse:
        if not may_ask(request):
            raise PermissionDenied
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        draft, now = get_object_or_404(PolicyDraft, pk=number), timezone.now()
        try:
            if may_start(draft, now):
                with transaction.atomic():
                    details = {"impact_of": draft.pk, "revision": start_run(draft, now).revision}
                    asked = Entry("policy.impact_requested", details, actor=request.user.get_username())
                    record(POLICY_CHAIN, [asked], now)
        except PolicyError as error:
            self.message_user(request, str(error), "warning")
        return redirect(f"{page_url(PolicyDraft, draft.pk)}#impact")

    def download(self, request: HttpRequest, number: int) -> HttpResponseBase:
        if not self.has_view_permission(request):
            raise PermissionDenied
        run, filters = get_object_or_404(ImpactRun, pk=number), Filters(request.GET)
        if not _is_whole(run):
            raise Http404
        if not filters.is_valid():
            return HttpResponseBadRequest(filters.errors.as_text(), content_type="text/plain")
        details = {"impact_of": run.draft_id, "revision": run.revision, **filters.cleaned_data}
        record(POLICY_CHAIN, [Entry("policy.impact_exported", details, request.user.get_username())], timezone.now())
        name = f"impact-draft-{run.draft_id}-revision-{run.revision}.csv"
        return csv_response(name, accounts.HEADINGS, accounts.csv_rows(filters.of(run)), MAX_CSV_ROWS)


def _is_whole(run: ImpactRun) -> bool:
    """A part of the list, or the list of an earlier revision, would be mistaken for the draft's."""
    return run.state == RunState.FINISHED and run.revision == run.draft.revision
