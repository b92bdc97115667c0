"""A draft's steps, as they are written to the audit chain and read back."""

from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from audit.log import POLICY_CHAIN, Entry, record
from audit.models import Event
from policybook.models import PolicyDraft
from policybook.versions import differences


def history(draft: PolicyDraft) -> QuerySet[Event]:
    return Event.objects.filter(chain=POLICY_CHAIN, data__draft=draft.pk).order_by("sequence")


def described(draft: PolicyDraft) -> dict[str, Any]:
    return {
        "based_on": draft.base_id,
        "changes": differences(draft.base_policy.parameters, draft.proposed_policy.parameters),
        "effective_on": draft.effective_on,
        "replaces": draft.replaces,
        "restores": draft.restores_id,
        "note": draft.note,
    }


def record_step(draft: PolicyDraft, step: str, person: User, now: datetime, more: dict[str, Any] | None = None) -> None:
    details = {"draft": draft.pk, "revision": draft.revision, **(more or {})}
    record(POLICY_CHAIN, [Entry(f"policy.{step}", details, actor=person.username)], now)
