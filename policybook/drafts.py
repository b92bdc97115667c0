"""The steps of a draft. Each names the revision that its person saw, and a step taken twice counts once."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.contrib.auth.models import User
from django.db import transaction

from finance.calendar import format_date
from policybook.clock import business_date
from policybook.draft_history import described, record_step
from policybook.models import DraftState, PolicyDraft
from policybook.parameters import Policy
from policybook.rebasing import changes_between, rebase_needed
from policybook.versions import (
    PolicyError,
    check_duty,
    check_line,
    checked_date,
    load_policy,
    policy_in_force,
    publish,
    revised,
    scheduled_after,
)


class Outdated(PolicyError):
    """The draft was edited after this person saw it."""


@dataclass(frozen=True)
class Proposal:
    changes: Mapping[str, object]
    effective_on: date | None = None
    note: str = ""
    # The scheduled versions that the author agrees to cancel.
    may_replace: Collection[int] = ()


def find(number: int, *, lock: bool = False) -> PolicyDraft:
    drafts = PolicyDraft.objects.select_for_update() if lock else PolicyDraft.objects.all()
    if draft := drafts.filter(pk=number).first():
        return draft
    raise PolicyError(f"There is no draft {number}.")


@transaction.atomic
def start(
    base: int, proposal: Proposal, author: User, now: datetime, key: UUID | None = None, restores: int | None = None
) -> PolicyDraft:
    """The same proposal sent again with the same `key` returns the draft that it made."""
    check_duty(author, "draft")
    content = _content(load_policy(base), proposal, business_date(now))
    if restores and content["changes"] != changes_between(
        load_policy(base).parameters, load_policy(restores).parameters
    ):
        restores = None
    key = uuid5(key or uuid4(), repr((author.pk, content)))
    rest = {"author": author, "restores_id": restores, "created_at": now, "updated_at": now}
    draft, created = PolicyDraft.objects.get_or_create(key=key, defaults=content | rest)
    if created:
        draft.editors.add(author)
        record_step(draft, "drafted", author, now, described(draft))
    return draft


def roll_back(to: int, proposal: Proposal, author: User, now: datetime, key: UUID | None = None) -> PolicyDraft:
    """A draft with an earlier version's values, in place of the proposal's changes."""
    values = load_policy(to).parameters.model_dump()
    base = policy_in_force(checked_date(proposal.effective_on, business_date(now))).version
    note = proposal.note or f"Roll back to version {to}"
    return start(base, Proposal(values, proposal.effective_on, note, proposal.may_replace), author, now, key, to)


@transaction.atomic
def edit(number: int, revision: int, proposal: Proposal, editor: User, now: datetime) -> PolicyDraft:
    """Replaces the draft's changes. A submitted draft has to be submitted again."""
    check_duty(editor, "draft")
    draft = find(number, lock=True)
    _check_open(draft)
    content = _content(draft.base_policy, proposal, business_date(now))
    if all(getattr(draft, name) == value for name, value in content.items()):
        return draft
    _check_seen(draft, revision)
    if content["changes"] != draft.changes:
        draft.restores = None
    return _revise(draft, content, "edited", editor, now)


@transaction.atomic
def rebase(number: int, revision: int, editor: User, now: datetime, onto: int | None = None) -> PolicyDraft:
    """Carries the changes over to the version that overtook the draft. `onto` is the one that the editor was shown."""
    check_duty(editor, "draft")
    draft = find(number, lock=True)
    _check_open(draft)
    plan = rebase_needed(draft, business_date(now))
    if plan is None:
        return draft
    _check_seen(draft, revision)
    if onto not in (None, plan.onto.version):
        raise PolicyError(f"Version {plan.onto.version} has been published since you looked. Read what it changed.")
    changes = changes_between(plan.onto.parameters, plan.proposed)
    if not changes and not plan.replaces:
        raise PolicyError(f"Version {plan.onto.version} already has these values, so withdraw this draft.")
    content = {"changes": changes, "effective_on": plan.effective_on, "replaces": plan.replaces}
    return _revise(draft, content | {"base_id": plan.onto.version}, "rebased", editor, now)


@transaction.atomic
def submit(number: int, revision: int, editor: User, now: datetime) -> PolicyDraft:
    check_duty(editor, "draft")
    draft = find(number, lock=True)
    _check_open(draft)
    _check_seen(draft, revision)
    if draft.state != DraftState.SUBMITTED:
        _check_current(draft, business_date(now))
        draft.editors.add(editor)
        draft.reviewer, draft.reason = None, ""
        _move(draft, DraftState.SUBMITTED, now)
        record_step(draft, "submitted", editor, now)
    return draft


@transaction.atomic
def withdraw(number: int, revision: int, editor: User, now: datetime) -> PolicyDraft:
    check_duty(editor, "draft")
    draft = find(number, lock=True)
    if draft.state != DraftState.WITHDRAWN:
        _check_open(draft)
        _check_seen(draft, revision)
        _move(draft, DraftState.WITHDRAWN, now)
        record_step(draft, "withdrawn", editor, now)
    return draft


@transaction.atomic
def send_back(number: int, revision: int, reason: str, approver: User, now: datetime) -> PolicyDraft:
    draft = _for_review(number, revision, approver)
    if (draft.state, draft.reviewer, draft.reason) == (DraftState.SENT_BACK, approver, reason):
        return draft
    _check_submitted(draft)
    if not reason.strip():
        raise PolicyError("Give a reason, so that the author knows what to change.")
    check_line("reason", reason)
    draft.reviewer, draft.reason = approver, reason
    _move(draft, DraftState.SENT_BACK, now)
    record_step(draft, "sent_back", approver, now, {"reason": reason})
    return draft


@transaction.atomic
def approve(
    number: int, revision: int, approver: User, now: datetime, impact_finished: Callable[[PolicyDraft], bool]
) -> PolicyDraft:
    """Publishes exactly that revision, on exactly the version that it was compared with."""
    draft = _for_review(number, revision, approver)
    if (draft.state, draft.reviewer) == (DraftState.PUBLISHED, approver):
        return draft
    _check_submitted(draft)
    _check_current(draft, business_date(now))
    if not impact_finished(draft):
        raise PolicyError(
            f"The impact of revision {revision} has not been worked out on today's book. Read it before you approve."
        )
    policy = publish(
        draft.changes,
        draft.author,
        approver,
        now,
        draft.effective_on,
        note=draft.note,
        replace_scheduled=bool(draft.replaces),
        base=draft.base_id,
        origin={"draft": draft.pk, "revision": revision, "editors": sorted(map(str, draft.editors.all()))},
    )
    # A rival published between the check and now. Raising undoes this version.
    if policy.version != max([draft.base_id, *draft.replaces]) + 1:
        raise PolicyError(f"Version {policy.version - 1} was published a moment ago, so {draft} must be rebased.")
    draft.reviewer, draft.published_id = approver, policy.version
    _move(draft, DraftState.PUBLISHED, now)
    return draft


def _content(base: Policy, proposal: Proposal, today: date) -> dict[str, Any]:
    check_line("note", proposal.note)
    hidden = scheduled_after(checked_date(proposal.effective_on, today))
    if kept := [version for version in hidden if version.number not in proposal.may_replace]:
        raise PolicyError(
            f"Version {kept[-1].number} is scheduled for {format_date(kept[-1].effective_on)}. "
            "Choose that date or a later one, or cancel the scheduled version."
        )
    changes = changes_between(base.parameters, revised(base.parameters, proposal.changes))
    if not changes and not hidden:
        raise PolicyError(f"Nothing would change: version {base.version} already has these values.")
    return {
        "base_id": base.version,
        "changes": changes,
        "effective_on": proposal.effective_on,
        "replaces": [version.number for version in hidden],
        "note": proposal.note,
    }


def _revise(draft: PolicyDraft, content: dict[str, Any], step: str, editor: User, now: datetime) -> PolicyDraft:
    for name, value in content.items():
        setattr(draft, name, value)
    draft.revision += 1
    draft.editors.add(editor)
    _move(draft, DraftState.EDITING, now)
    record_step(draft, step, editor, now, described(draft))
    return draft


def _move(draft: PolicyDraft, state: DraftState, now: datetime) -> None:
    draft.state, draft.updated_at = state, now
    draft.save()


def _for_review(number: int, revision: int, approver: User) -> PolicyDraft:
    draft = find(number, lock=True)
    if draft.editors.contains(approver):
        raise PolicyError(f"{approver.username} worked on this draft, so a different person must review it.")
    check_duty(approver, "approve")
    _check_seen(draft, revision)
    return draft


def _check_seen(draft: PolicyDraft, revision: int) -> None:
    if revision != draft.revision:
        raise Outdated(f"{draft} is now at revision {draft.revision}, and you saw revision {revision}. Read it again.")


def _check_open(draft: PolicyDraft) -> None:
    if not draft.is_open:
        raise PolicyError(f"{draft} has already been {draft.state}.")


def _check_submitted(draft: PolicyDraft) -> None:
    _check_open(draft)
    if draft.state != DraftState.SUBMITTED:
        raise PolicyError(f"{draft} is with its author, who has to submit it first.")


def _check_current(draft: PolicyDraft, today: date) -> None:
    if plan := rebase_needed(draft, today):
        raise PolicyError(
            f"{draft} was made from version {draft.base_id}, and version {plan.onto.version} has overtaken it. "
            "An author must rebase it, and then it is approved afresh."
        )
    checked_date(draft.effective_on, today)
