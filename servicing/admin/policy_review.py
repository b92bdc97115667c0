"""What a reader is told about drafts: what one changes, where it stands, and which wait for them."""

from datetime import date
from typing import Any

from django.http import HttpRequest
from django.utils.html import format_html

from finance.calendar import format_date
from policybook.comparison import changed_clauses
from policybook.draft_history import history
from policybook.models import OPEN_STATES, DraftState, PolicyDraft, PolicyVersion
from policybook.parameters import Parameters, Policy
from policybook.rebasing import rebase_needed
from policybook.versions import differences
from servicing.admin.policy import reading

MAY_DRAFT, MAY_APPROVE = "policybook.draft_policy", "policybook.approve_policy"
MAX_WAITING = 20
STANDINGS = {
    "editing": ("plain", "Not submitted"),
    "submitted": ("note", "Waiting for approval"),
    "sent_back": ("warn", "Sent back"),
    "overtaken": ("bad", "Needs rebasing"),
    "late": ("bad", "Its date has passed"),
    "published": ("good", "Published"),
    "withdrawn": ("plain", "Withdrawn"),
}
STEP_WORDS = {
    "policy.drafted": "Drafted",
    "policy.edited": "Edited",
    "policy.rebased": "Rebased",
    "policy.submitted": "Submitted",
    "policy.sent_back": "Sent back",
    "policy.withdrawn": "Withdrawn",
    "policy.published": "Approved and published",
}


def position(draft: PolicyDraft, today: date) -> str:
    if draft.is_open and rebase_needed(draft, today):
        return "overtaken"
    return "late" if draft.is_open and (draft.effective_on or today) < today else draft.state


def standing(place: str) -> str:
    return format_html('<span class="k-badge k-{}">{}</span>', *STANDINGS[place])


def starts(draft: PolicyDraft) -> str:
    day = draft.published.effective_on if draft.published else draft.effective_on
    return format_date(day) if day else "On approval"


def changed_parameters(before: Policy, after: Policy) -> list[tuple[str | None, str, str]]:
    old, new = before.parameters, after.parameters
    return [
        (Parameters.model_fields[name].title, reading(getattr(old, name), name), reading(getattr(new, name), name))
        for name in differences(old, new)
    ]


def review(request: HttpRequest, draft: PolicyDraft, today: date) -> dict[str, Any]:
    base, proposed = draft.base_policy, draft.proposed_policy
    editors = list(draft.editors.order_by("username"))
    context = {
        "draft": draft,
        "position": position(draft, today),
        "standing": standing(position(draft, today)),
        "starts": starts(draft),
        "editors": editors,
        "clauses": changed_clauses(base, proposed),
        "parameters": changed_parameters(base, proposed),
        "cancelled": PolicyVersion.objects.filter(number__in=draft.replaces),
        "history": [(STEP_WORDS[event.kind], event) for event in history(draft).filter(kind__in=STEP_WORDS)],
        "may_edit": draft.is_open and request.user.has_perm(MAY_DRAFT),
        "may_review": request.user.has_perm(MAY_APPROVE) and request.user not in editors,
    }
    if draft.is_open and (plan := rebase_needed(draft, today)):
        context |= {
            "rebase": plan,
            "rival": PolicyVersion.objects.get(number=plan.onto.version),
            "rival_name": f"Version {plan.onto.version}",
            "rival_clauses": changed_clauses(base, plan.onto),
            "clashes": [
                (
                    Parameters.model_fields[name].title,
                    *(reading(getattr(p, name), name) for p in (plan.onto.parameters, plan.proposed)),
                )
                for name in plan.clashes
            ],
        }
    return context


def waiting(request: HttpRequest, today: date) -> dict[str, Any]:
    """The open drafts, split into those that this person can move on and the rest."""
    yours: list[tuple[PolicyDraft, str]] = []
    others: list[tuple[PolicyDraft, str]] = []
    drafts = PolicyDraft.objects.filter(state__in=OPEN_STATES).select_related("author", "base")
    for draft in drafts.prefetch_related("editors"):
        place, worked_on = position(draft, today), request.user in draft.editors.all()
        if place == DraftState.SUBMITTED:
            mine = request.user.has_perm(MAY_APPROVE) and not worked_on
        else:
            mine = request.user.has_perm(MAY_DRAFT) and worked_on
        (yours if mine else others).append((draft, standing(place)))
    return {"yours": yours, "others": others[:MAX_WAITING]}
