from datetime import timedelta
from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from actions import lifecycle, waiting
from actions.completion import FLAG_AFTER, sweep
from actions.models import PendingAction
from audit.models import Event
from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway.entry import Gateway
from servicing.admin.markup import list_url, page_url
from servicing.models import Conversation, Turn
from tests.chat import Chat, ask
from tests.factories import make_loan, publish_changes
from tests.servicing.admin.conftest import FALSE_DRAFT
from tests.servicing.admin.pages import listed, text_of


def another_customer():
    chat = Chat(make_loan().customer_id)
    chat.say("Prepay 20,000", ask("prepare_prepayment", amount_text="20,000"), FALSE_DRAFT)
    return chat


def test_search_finds_a_customer_by_any_of_their_names(story, as_role, monkeypatch):
    another_customer()
    client, customer, conversation = as_role("Compliance"), story.loan.customer, story.chat.conversation.id

    def found(model, term):
        return listed(client.get(list_url(model, q=term)))

    for term in (customer.id, customer.id.lower(), customer.mobile, customer.email, f" {conversation} "):
        assert found(Conversation, term) == [conversation]
        assert found(Turn, term) == [story.confirmed.id, story.prepared.id, story.asked.id]
        assert found(PendingAction, term) == [story.action.id]
        assert set(Event.objects.filter(pk__in=found(Event, term)).values_list("chain")) == {
            (f"customer:{customer.id}",)
        }
    assert found(PendingAction, story.action.reference) == found(PendingAction, story.loan.id) == [story.action.id]
    assert found(Conversation, "nobody' OR 1=1 --") == found(Conversation, "x" * 300) == []

    async def down(self, identifier):
        raise SystemUnavailable(System.CRM)

    monkeypatch.setattr(Gateway, "find_customer", down)
    page = client.get(list_url(Conversation, q=customer.id))
    assert listed(page) == [conversation]
    assert "only ids were searched" in text_of(page)


def test_filters_and_the_overviews_counts_agree_with_their_lists(story, as_role):
    Chat(make_loan().customer_id).say("Hello", "Hello.")
    client = as_role("Compliance")
    assert listed(client.get(list_url(Turn, verdict__exact="replaced"))) == [story.asked.id]
    assert listed(client.get(list_url(Turn, planner="local"))) == []
    assert listed(client.get(list_url(Conversation, **{"with": "action"}))) == [story.chat.conversation.id]
    assert listed(client.get(list_url(Conversation, **{"with": "declined"}))) == []
    stops = Event.objects.filter(kind="guard.stopped").values_list("pk", flat=True)
    assert set(listed(client.get(list_url(Event, topic="guard")))) == set(stops)

    Turn.objects.filter(id=story.prepared.id).update(started_at=timezone.now() - timedelta(hours=25))
    tiles = client.get("/admin/").context["tiles"]
    assert [tile.count for tile in tiles] == [3, 1, 0, 2, 1, 0]
    assert [len(listed(client.get(tile.url))) for tile in tiles] == [tile.count for tile in tiles]


def test_more_rows_take_no_more_queries(story, as_role):
    client = as_role("Compliance")
    urls = ["/admin/", *map(list_url, [Conversation, Turn, PendingAction, Event]), "/admin/policybook/policyversion/"]
    urls.append(page_url(Conversation, story.chat.conversation.id))

    def queries(url):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(url).status_code == 200
        return len(captured)

    before = [queries(url) for url in urls]
    for emis in (7, 8):
        another_customer()
        story.chat.say("Prepay 20,000", ask("prepare_prepayment", amount_text="20,000"))
        publish_changes(lock_in_emis=emis)
    assert [queries(url) for url in urls] == before


def test_operations_lands_on_the_actions_that_cannot_end(as_role, monkeypatch):
    monkeypatch.setattr(lifecycle, "send_to_worker", lambda action_id: None)
    monkeypatch.setattr(waiting, "PATIENCE_S", 0)
    another_customer().say("Yes", ask("confirm_action"))
    client, action, now = as_role("Operations"), PendingAction.objects.get(), timezone.now()
    assert "None stuck" in text_of(client.get("/admin/"))

    PendingAction.objects.update(confirmed_at=now - timedelta(minutes=2))
    assert "1 confirmed action has no outcome" in text_of(client.get("/admin/"))
    assert listed(client.get(list_url(PendingAction, attention="stuck"))) == [action.id]
    assert listed(client.get(list_url(PendingAction, attention="flagged"))) == []

    sweep(now + FLAG_AFTER)
    assert "no outcome, 1 flagged" in text_of(client.get("/admin/"))
    assert listed(client.get(list_url(PendingAction, attention="flagged"))) == [action.id]
    assert "do not book it by hand" in text_of(client.get(page_url(PendingAction, action.id)))


def test_an_action_shows_its_preview_even_if_its_turn_was_cut_off(story, as_role):
    client, url = as_role("Operations"), page_url(PendingAction, story.action.id)
    preview = text_of(client.get(url), "preview")
    assert all(f"{fact.label} {fact.text}" in preview for fact in story.prepared.cards[0].facts)

    Turn.objects.filter(id=story.prepared.id).update(calls=[], outcome="")
    assert "prepayment.amount 50000.00" in text_of(client.get(url), "preview")


def test_a_record_that_does_not_exist_is_said_not_to(as_role):
    client = as_role("Compliance")
    for model in (Turn, Event):
        for pk in (uuid4(), "nonsense", 10**30):
            assert "There is no such" in text_of(client.get(page_url(model, pk), follow=True))
