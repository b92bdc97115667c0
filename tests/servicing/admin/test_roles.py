import re

import pytest
from django.contrib.auth.models import User

from actions.models import PendingAction
from audit.models import Event
from audit.verification import verify_chains
from policybook.models import PolicyVersion
from servicing.admin.markup import list_url, page_url
from servicing.models import Conversation, Turn
from tests.servicing.admin.conftest import FALSE_DRAFT
from tests.servicing.admin.pages import text_of

RECORDS = [Conversation, Turn, PendingAction, Event, PolicyVersion]
MAY_READ = {
    "Compliance": RECORDS,
    "Support": [Conversation, PendingAction],
    "Operations": [PendingAction],
    "Policy authors": [PolicyVersion],
    "Policy approvers": [PolicyVersion],
    "No role": [],
}


def page_of(model):
    return page_url(model, model.objects.first().pk)


@pytest.mark.slow
def test_no_page_offers_a_link_that_its_reader_cannot_open(story, as_role):
    for role, allowed in MAY_READ.items():
        client = as_role(role)
        pages = ["/admin/", *(page_of(model) for model in allowed)]
        links = {link for url in pages for link in re.findall(r'href="(/admin/[^"]*)"', client.get(url).text)}
        assert {list_url(model) for model in allowed} <= links
        for link in links:
            assert client.get(link.replace("&amp;", "&"), follow=True).status_code == 200, (role, link)


def test_nobody_can_change_a_record_not_even_a_superuser(story, admin_client):
    for model in RECORDS:
        page = page_of(model)
        assert admin_client.post(page, {"customer_id": "someone else"}).status_code == 405
        assert admin_client.post(page.replace("/change/", "/delete/"), {"post": "yes"}).status_code == 403
        assert admin_client.post(list_url(model) + "add/").status_code == 403


def test_an_administrator_can_add_staff(transactional_db, admin_client):
    password = "a long enough phrase"
    form = {"username": "new.colleague", "password1": password, "password2": password, "usable_password": "true"}
    added = admin_client.post("/admin/auth/user/add/", form, follow=True)
    assert "new.colleague" in text_of(added)
    assert User.objects.get(username="new.colleague").check_password(password)


def test_support_reads_the_transcript_without_the_stopped_draft(story, as_role):
    text = text_of(as_role("Support").get(page_url(Conversation, story.chat.conversation.id)))
    for turn in (story.asked, story.prepared, story.confirmed):
        assert turn.message in text
        assert all(sentence.text in text for sentence in turn.sentences)
    assert FALSE_DRAFT not in text


def test_operations_sees_how_consent_was_given_but_not_the_words(story, as_role):
    page = page_url(PendingAction, story.action.id)
    assert "in their own words: Yes, go ahead" in text_of(as_role("Support").get(page))
    text = text_of(as_role("Operations").get(page))
    assert "in their own words" in text
    assert "Yes, go ahead" not in text


def test_opening_a_customers_record_is_audited_and_a_refusal_or_a_list_is_not(story, as_role):
    conversation, compliance = story.chat.conversation.id, as_role("Compliance")
    as_role("Operations").get(page_url(Conversation, conversation))
    for model, pk in [(Conversation, conversation), (Turn, story.asked.id), (PendingAction, story.action.id)]:
        assert story.asked.message not in text_of(compliance.get(list_url(model)))
        compliance.get(page_url(model, pk))

    events = Event.objects.filter(kind="staff.viewed").order_by("sequence")
    assert [(event.data["page"], event.turn_id, event.action_id) for event in events] == [
        ("conversation", None, None),
        ("turn", story.asked.id, None),
        ("action", None, story.action.id),
    ]
    assert {(event.chain, event.actor, event.conversation_id) for event in events} == {
        (f"customer:{story.loan.customer_id}", compliance.user.username, conversation)
    }
    assert not any(report.first_break for report in verify_chains())
