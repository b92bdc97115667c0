"""The policy owners' pages: the list of drafts, the form, and a draft with the steps open to its reader."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast
from uuid import UUID, uuid4

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from finance.calendar import format_date
from policybook import drafts
from policybook.clock import business_date
from policybook.models import PolicyDraft
from policybook.parameters import Policy
from policybook.versions import PolicyError, load_policy, policy_in_force
from servicing.admin.markup import moment, page_url
from servicing.admin.policy_form import MAX_SLABS, DraftForm, initial_values
from servicing.admin.policy_review import MAY_APPROVE, MAY_DRAFT, position, review, standing, starts
from servicing.admin.readonly import ReadOnlyAdmin
from servicing.policy_impact.runs import impact_finished, start_run

STEPS = {
    "submit": MAY_DRAFT,
    "withdraw": MAY_DRAFT,
    "rebase": MAY_DRAFT,
    "approve": MAY_APPROVE,
    "send_back": MAY_APPROVE,
}
DONE = {
    "submit": "Submitted. It now waits for an approver.",
    "withdraw": "Withdrawn. The policy is unchanged.",
    "rebase": "Rebased. Read the changes again, then submit it.",
    "send_back": "Sent back to its author.",
}


def number_in(request: HttpRequest, name: str) -> int:
    text = request.POST.get(name) or request.GET.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise BadRequest(f"No {name} was given.")
    return int(text)


def policy_in(request: HttpRequest, name: str) -> Policy:
    try:
        return load_policy(number_in(request, name))
    except PolicyError:
        raise Http404 from None


@admin.register(PolicyDraft)
class PolicyDraftAdmin(ReadOnlyAdmin):
    list_display = ["draft", "status", "note", "effective", "author", "updated"]
    list_filter = ["state"]
    list_select_related = ["author", "base"]
    list_before_template = "admin/kestrel/policy/new.html"
    page_template = "admin/kestrel/policy/draft.html"

    @admin.display(ordering="id")
    def draft(self, draft: PolicyDraft) -> str:
        return str(draft)

    @admin.display(ordering="state")
    def status(self, draft: PolicyDraft) -> str:
        return standing(position(draft, business_date(timezone.now())))

    @admin.display
    def effective(self, draft: PolicyDraft) -> str:
        return starts(draft)

    @admin.display(ordering="updated_at")
    def updated(self, draft: PolicyDraft) -> str:
        return moment(draft.updated_at)

    def get_urls(self) -> list[URLPattern]:
        form = require_http_methods(["GET", "HEAD", "POST"])
        own = [
            path("new/", self.guarded(form(self.new), MAY_DRAFT), name="policy_draft_new"),
            path("<int:number>/edit/", self.guarded(form(self.edit), MAY_DRAFT), name="policy_draft_edit"),
        ]
        for step, needs in STEPS.items():
            view = self.guarded(require_POST(self.take_step), needs)
            own.append(path(f"<int:number>/{step}/", view, {"step": step}, name=f"policy_draft_{step}"))
        return [*own, *super().get_urls()]

    def guarded(self, view: Callable[..., HttpResponse], permission: str) -> Any:
        def allowed(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not request.user.has_perm(permission):
                raise PermissionDenied
            return view(request, **arguments)

        return self.admin_site.admin_view(allowed)

    def page(self, request: HttpRequest, obj: PolicyDraft) -> dict[str, Any]:
        return review(request, obj, business_date(timezone.now()))

    def new(self, request: HttpRequest) -> HttpResponse:
        now = timezone.now()
        today, title = business_date(now), "New policy draft"
        restored = policy_in(request, "restore") if "restore" in request.GET else None
        if restored:
            title = f"Roll back to version {restored.version}"
        if request.method != "POST":
            base = policy_in_force(today)
            initial = initial_values((restored or base).parameters) | {"note": title if restored else ""}
            return self.form_page(request, DraftForm(base, today, initial=initial), title, key=uuid4())
        try:
            key = UUID(request.POST.get("key", ""))
        except ValueError:
            raise BadRequest("No key was given.") from None
        form = DraftForm(policy_in(request, "base"), today, request.POST)
        if form.is_valid():
            try:
                author, restores = cast(User, request.user), restored.version if restored else None
                return self.saved(request, drafts.start(form.base.version, form.proposal(), author, now, key, restores))
            except PolicyError as refusal:
                form.add_error(None, str(refusal))
        return self.form_page(request, form, title, key=key)

    def edit(self, request: HttpRequest, number: int) -> HttpResponse:
        now, draft = timezone.now(), get_object_or_404(PolicyDraft, pk=number)
        today, title = business_date(now), f"Edit draft {number}"
        if request.method != "POST":
            if not draft.is_open:
                messages.warning(request, f"{draft} has already been {draft.state}.")
                return redirect(page_url(PolicyDraft, number))
            about = {"note": draft.note, "effective_on": draft.effective_on, "may_replace": draft.replaces}
            form = DraftForm(draft.base_policy, today, initial=initial_values(draft.proposed_policy.parameters) | about)
            return self.form_page(request, form, title, draft=draft, revision=draft.revision)
        form, revision = DraftForm(policy_in(request, "base"), today, request.POST), number_in(request, "revision")
        if form.is_valid():
            try:
                return self.saved(
                    request, drafts.edit(number, revision, form.proposal(), cast(User, request.user), now)
                )
            except drafts.Outdated:
                draft.refresh_from_db()
                theirs = review(request, draft, today)["parameters"]
                return self.form_page(
                    request, form, title, draft=draft, revision=draft.revision, outdated=True, theirs=theirs
                )
            except PolicyError as refusal:
                form.add_error(None, str(refusal))
        return self.form_page(request, form, title, draft=draft, revision=revision)

    def saved(self, request: HttpRequest, draft: PolicyDraft) -> HttpResponse:
        if draft.is_open:
            start_run(draft, timezone.now())
        messages.success(request, f"{draft} is saved. Customers see nothing of it until it is approved.")
        return redirect(page_url(PolicyDraft, draft.pk))

    def form_page(self, request: HttpRequest, form: DraftForm, title: str, **more: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        context = {**self.admin_site.each_context(request), "opts": self.opts, "title": title, "max_slabs": MAX_SLABS}
        return TemplateResponse(request, "admin/kestrel/policy/form.html", context | {"form": form, **more})

    def take_step(self, request: HttpRequest, number: int, step: str) -> HttpResponse:
        draft = get_object_or_404(PolicyDraft, pk=number)
        revision, person, now = number_in(request, "revision"), cast(User, request.user), timezone.now()
        reason = " ".join(request.POST.get("reason", "").split())
        try:
            if step == "approve":
                version = drafts.approve(number, revision, person, now, partial(impact_finished, now=now)).published
                assert version
                messages.success(
                    request, f"Published version {version.number}, effective from {format_date(version.effective_on)}."
                )
                return redirect(page_url(PolicyDraft, number))
            if step == "send_back":
                drafts.send_back(number, revision, reason, person, now)
            elif step == "withdraw":
                drafts.withdraw(number, revision, person, now)
            else:
                if step == "rebase":
                    draft = drafts.rebase(number, revision, person, now, number_in(request, "onto"))
                else:
                    draft = drafts.submit(number, revision, person, now)
                start_run(draft, now)
            messages.success(request, DONE[step])
        except PolicyError as refusal:
            messages.error(
                request, f"{refusal} Your reason was not saved: “{reason[:1000]}”" if reason else str(refusal)
            )
        return redirect(page_url(PolicyDraft, number))
