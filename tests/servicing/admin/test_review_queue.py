import pytest
from django.db import IntegrityError
from django.utils import timezone

from audit.models import Event
from servicing.admin.markup import list_url, page_url
from servicing.erasure.erasing import erase_conversation
from servicing.models import Decision, DraftReview
from servicing.oversight import review_draft
from tests.servicing.admin.conftest import FALSE_DRAFT
from tests.servicing.admin.pages import text_of


def test_a_stopped_draft_is_decided_once_with_a_note(story, as_role):
    client, review = as_role("Compliance"), DraftReview.objects.get()
    page, decide = page_url(DraftReview, review.pk), f"{list_url(DraftReview)}{review.pk}/decide/"
    decision = {"decision": "false_alarm", "note": "The customer had said this figure"}
    assert "1 stopped draft awaits review" in text_of(client.get("/admin/"), "reviews")
    assert FALSE_DRAFT in text_of(client.get(page), "draft")
    with pytest.raises(IntegrityError):
        DraftReview.objects.update(decision="false_alarm")

    assert as_role("Support").post(decide, decision).status_code == 403
    text = text_of(client.post(decide, decision | {"decision": "waiting"}), "decision")
    assert "Select a valid choice" in text
    assert decision["note"] in text
    assert client.post(decide, decision).url == list_url(DraftReview)
    late = text_of(client.post(decide, {"decision": "rightly_stopped", "note": "Too late"}), "decision")
    assert f"False alarm, decided by {client.user}" in late
    assert "not saved: Too late" in late

    event = Event.objects.get(kind="guard.reviewed")
    assert (event.actor, event.turn_id, event.data["decision"]) == (client.user.username, story.asked.id, "false_alarm")
    assert decision["note"] not in str(event.data)

    erase_conversation(story.chat.conversation, timezone.now())
    text = text_of(client.get(page))
    assert FALSE_DRAFT not in text
    assert decision["note"] not in text


def test_no_note_is_kept_about_an_erased_conversation(story, as_role):
    client, review = as_role("Compliance"), DraftReview.objects.get()
    erase_conversation(story.chat.conversation, timezone.now())
    assert "no note is kept" in text_of(client.get(page_url(DraftReview, review.pk)), "decision")

    # As if the erasure came after the form was checked.
    assert review_draft(review, Decision.RIGHT, "They said that they were ill", client.user, timezone.now())
    assert DraftReview.objects.get().note == ""
