"""Whether other versions have overtaken a draft, and what the draft would be on top of them."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from policybook.models import PolicyDraft
from policybook.parameters import Parameters, Policy
from policybook.versions import differences, policy_in_force, revised, scheduled_after


@dataclass(frozen=True)
class Rebase:
    onto: Policy
    effective_on: date | None
    replaces: list[int]
    proposed: Parameters
    # Parameters that were changed since the draft's base, and that the rebased draft would change again.
    clashes: list[str]


def changes_between(base: Parameters, proposed: Parameters) -> dict[str, Any]:
    return {name: change["after"] for name, change in differences(base, proposed).items()}


def rebase_needed(draft: PolicyDraft, today: date) -> Rebase | None:
    day = draft.first_day(today)
    onto, hidden = policy_in_force(day), scheduled_after(day)
    effective_on, replaces = draft.effective_on, [version.number for version in hidden]
    if (onto.version, replaces) == (draft.base_id, draft.replaces):
        return None
    if not set(replaces) <= set(draft.replaces):
        # Coming into force first would cancel a version that the draft's author never chose to cancel.
        onto, effective_on, replaces = hidden[-1].policy, hidden[-1].effective_on, []
    proposed = draft.restores.policy.parameters if draft.restores else revised(onto.parameters, draft.changes)
    theirs = differences(draft.base_policy.parameters, onto.parameters)
    clashes = [name for name in differences(onto.parameters, proposed) if name in theirs]
    return Rebase(onto, effective_on, replaces, proposed, clashes)
