"""Lets any page that has a draft show its impact."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.utils import timezone

from policybook.models import PolicyDraft
from servicing.models import ImpactRun, RunState
from servicing.policy_impact.runs import may_start, run_of
from servicing.policy_impact.summary import summarise

register = template.Library()


def may_ask(request: HttpRequest) -> bool:
    return any(request.user.has_perm(f"policybook.{duty}_policy") for duty in ("draft", "approve"))


@register.simple_tag
def impact_of(draft: PolicyDraft, request: HttpRequest) -> dict[str, Any]:
    run = run_of(draft)
    return {
        "run": run,
        "summary": summarise(run) if run and run.state == RunState.FINISHED else None,
        "is_queued": run and ImpactRun.objects.filter(state=RunState.RUNNING, pk__lt=run.pk).exists(),
        "may_start": may_ask(request) and may_start(draft, timezone.now()),
    }
