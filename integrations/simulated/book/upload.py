"""The upload page: preview a book, then import exactly what was previewed.

The browser sends the files again to confirm, so the server keeps no copy of a book that is never imported.
"""

from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from integrations.simulated.book import display
from integrations.simulated.book.form import UploadForm
from integrations.simulated.book.plan import Plan, plan_import
from integrations.simulated.book.report import report
from integrations.simulated.book.write import Overtaken, apply_plan
from policybook.clock import business_date

STALE = "The files, the options or the stored loans have changed since the preview. Nothing was imported."


def page_context(request: HttpRequest) -> dict[str, Any]:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    return {"title": "Import a loan book", "form": form} | (_outcome(request, form) if form.is_valid() else {})


def _outcome(request: HttpRequest, form: UploadForm) -> dict[str, Any]:
    loans, events = form.cleaned_data["loans"], form.cleaned_data["events"]
    plan = plan_import(loans, events, form.options(), business_date(timezone.now()))
    if plan.problems.count:
        return {"plan": plan, "errors": display.error_listing(plan.problems)}
    previewed = request.POST.get("confirm")
    if previewed is None:
        return _summary(plan)
    if previewed != plan.fingerprint:
        return _summary(plan) | {"warning": f"{STALE} Check this new preview."}
    try:
        apply_plan(plan, request.user.get_username(), timezone.now())
    except Overtaken:
        return {"warning": f"{STALE} Preview again."}
    return _summary(plan) | {"imported": True}


def _summary(plan: Plan) -> dict[str, Any]:
    summary = report(plan)
    return {
        "plan": plan,
        "totals": display.totals(summary),
        "reconciliation": display.reconciliation_sentence(summary),
        "listings": display.reconciliation_listings(summary) + display.row_listings(summary),
    }
