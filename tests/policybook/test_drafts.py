from datetime import date
from uuid import uuid4

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone
from hypothesis import given, settings

from audit.models import Event
from policybook import drafts
from policybook.book import CLAUSES
from policybook.comparison import changed_clauses, marked
from policybook.draft_history import history
from policybook.drafts import Outdated, Proposal
from policybook.guide import GUIDE
from policybook.models import PolicyDraft, PolicyVersion
from policybook.parameters import Parameters, Policy
from policybook.rebasing import rebase_needed
from policybook.versions import PolicyError, load_policy, policy_in_force, publish, scheduled_after
from tests.policybook.conftest import staff
from tests.policybook.samples import policies

NOW, TODAY, LATER = timezone.now(), date(2026, 10, 5), date(2026, 11, 1)


def submitted(author, on=None, **changes):
    draft = drafts.start(policy_in_force(TODAY).version, Proposal(changes, on), author, NOW)
    return drafts.submit(draft.pk, 1, author, NOW)


def approve(draft, approver, finished=True):
    return drafts.approve(draft.pk, draft.revision, approver, NOW, lambda _: finished)


def test_each_step_taken_twice_counts_once_and_is_on_the_chain(author, approver):
    key = uuid4()

    def start():
        return drafts.start(1, Proposal({"lock_in_emis": 12}), author, NOW, key)

    number = start().pk
    for step in [
        start,
        lambda: drafts.submit(number, 1, author, NOW),
        lambda: drafts.send_back(number, 1, "Too long", approver, NOW),
        lambda: drafts.edit(number, 1, Proposal({"lock_in_emis": 9}), author, NOW),
        lambda: drafts.submit(number, 2, author, NOW),
        lambda: drafts.approve(number, 2, approver, NOW, lambda _: True),
    ]:
        assert policy_in_force(TODAY).version == 1
        assert step().pk == step().pk == number

    steps = [event.kind.removeprefix("policy.") for event in history(drafts.find(number))]
    assert steps == ["drafted", "submitted", "sent_back", "edited", "submitted", "published"]
    assert (Event.objects.count(), PolicyVersion.objects.count()) == (6, 2)
    assert policy_in_force(TODAY).parameters == Parameters(lock_in_emis=9)


def test_approval_needs_a_second_person_the_revision_seen_and_its_impact(author, approver):
    both = staff("both", "Policy authors")
    both.groups.add(Group.objects.get(name="Policy approvers"))
    seen = submitted(author, lock_in_emis=9)
    with pytest.raises(PolicyError, match="impact of revision 1"):
        approve(seen, approver, finished=False)

    edited = drafts.edit(seen.pk, 1, Proposal({"lock_in_emis": 60}), both, NOW)
    with pytest.raises(Outdated):
        drafts.edit(seen.pk, 1, Proposal({"lock_in_emis": 7}), author, NOW)
    with pytest.raises(PolicyError, match="submit it first"):
        approve(edited, approver)
    drafts.submit(seen.pk, 2, author, NOW)
    with pytest.raises(Outdated):
        approve(seen, approver)
    with pytest.raises(PolicyError, match="both worked on this draft"):
        approve(edited, both)
    drafts.withdraw(seen.pk, 2, author, NOW)
    with pytest.raises(PolicyError, match="already been withdrawn"):
        approve(edited, approver)
    assert PolicyVersion.objects.count() == 1


def test_the_later_of_two_drafts_is_stopped_and_rebased(author, approver):
    first, second = submitted(author, lock_in_emis=9, gst_pct=12), submitted(author, lock_in_emis=3, cooling_off_days=5)
    approve(first, approver)
    with pytest.raises(PolicyError, match="version 2 has overtaken it"):
        approve(second, approver)
    assert rebase_needed(second, TODAY).clashes == ["lock_in_emis"]

    rebased = drafts.rebase(second.pk, 1, author, NOW, onto=2)
    assert (rebased.revision, rebased.state) == (2, "editing")
    approve(drafts.submit(second.pk, 2, author, NOW), approver)
    assert load_policy(3).parameters == Parameters(lock_in_emis=3, gst_pct=12, cooling_off_days=5)


@pytest.mark.parametrize("rival_day", [TODAY, date(2026, 10, 20)])
def test_a_version_published_during_the_approval_stops_it(author, approver, rival_day):
    publish({"gst_pct": 5}, author, approver, NOW, LATER)
    draft = drafts.start(1, Proposal({"lock_in_emis": 9}, may_replace=[2]), author, NOW)
    drafts.submit(draft.pk, 1, author, NOW)

    def rival(_):
        return publish({"gst_pct": 12}, author, approver, NOW, rival_day, replace_scheduled=True)

    with pytest.raises(PolicyError, match="ersion 3"):
        drafts.approve(draft.pk, 1, approver, NOW, rival)
    assert PolicyDraft.objects.get().state == "submitted"


def test_a_draft_cancels_a_scheduled_version_only_if_its_author_chose_to(author, approver):
    earlier = submitted(author, gst_pct=12)
    approve(submitted(author, LATER, lock_in_emis=9), approver)
    assert policy_in_force(TODAY).version == 1
    with pytest.raises(PolicyError, match="overtaken"):
        approve(earlier, approver)
    with pytest.raises(PolicyError, match="scheduled for 1 November 2026"):
        submitted(author, cooling_off_days=5)
    assert drafts.rebase(earlier.pk, 1, author, NOW).effective_on == LATER

    cancelling = drafts.start(1, Proposal({}, may_replace=[2]), author, NOW)
    approve(drafts.submit(cancelling.pk, 1, author, NOW), approver)
    assert (scheduled_after(TODAY), policy_in_force(LATER).parameters) == ([], Parameters())


def test_a_draft_whose_date_has_passed_is_not_backdated(author, approver, monkeypatch):
    draft = submitted(author, TODAY, lock_in_emis=9)
    monkeypatch.setattr(drafts, "business_date", lambda now: LATER)
    with pytest.raises(PolicyError, match="backdated"):
        approve(draft, approver)


def test_a_rollback_publishes_a_new_version_with_the_old_values(author, approver):
    publish({"lock_in_emis": 9, "foreclosure_slabs": []}, author, approver, NOW)
    draft = drafts.roll_back(1, Proposal({}), author, NOW)
    publish({"gst_pct": 12}, author, approver, NOW)
    assert rebase_needed(draft, TODAY).clashes == ["gst_pct"]

    drafts.rebase(draft.pk, 1, author, NOW)
    assert approve(drafts.submit(draft.pk, 2, author, NOW), approver).published_id == 4
    assert policy_in_force(TODAY).parameters == load_policy(1).parameters


def test_the_guide_puts_each_parameter_under_one_clause():
    assert sorted(name for meanings in GUIDE.values() for name in meanings) == sorted(Parameters.model_fields)


def test_a_figure_is_marked_whole():
    assert marked("At least ₹10,000.", "At least ₹10,500.")[1] == [
        ("At least ", False),
        ("₹10,500", True),
        (".", False),
    ]


@settings(max_examples=15)
@given(policies)
def test_marking_keeps_both_texts_and_leaves_only_shared_words_unmarked(policy):
    first = Policy(1, TODAY, Parameters())
    for clause in changed_clauses(first, policy):
        sides = clause.before, clause.after
        assert ["".join(piece for piece, _ in side) for side in sides] == [
            CLAUSES[clause.id].cite(p).text for p in (first, policy)
        ]
        old, new = ("".join(piece for piece, changed in side if not changed).replace(" ", "") for side in sides)
        assert old == new
