import csv
import io
import random
from datetime import timedelta
from uuid import uuid4

from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from audit.log import Entry, customer_chain, record
from audit.models import Event
from servicing.admin.markup import list_url
from servicing.admin.timeline import paging
from servicing.admin.timeline.filters import TimelineForm
from servicing.admin.timeline.scope import of_action, of_conversation, of_customer
from servicing.erasure.erasing import erase_conversation
from servicing.models import Dashboard, DraftReview, HandOff, Timeline
from servicing.support import duty, hand_offs
from tests.chat import Chat
from tests.factories import make_loan, make_staff, publish_changes
from tests.servicing.admin.pages import text_of

EXPORT = list_url(Timeline) + "export/"


def episodes(scope, **filters):
    form = TimelineForm(filters, scope)
    assert form.is_valid(), form.errors
    return list(paging.Pages(scope, form).everything())


def lines(scope, **filters):
    return [line for episode in episodes(scope, **filters) for line in episode.lines]


def everything_but_the_log():
    models = [model for model in apps.get_models() if not issubclass(model, Event)]
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def test_it_tells_the_story_and_reading_changes_nothing_but_the_record_of_access(story, as_role):
    customer, client = story.loan.customer, as_role("Compliance")
    Chat(make_loan().customer_id).say("Somebody else's words", "Hello.")
    story.chat.say("=HYPERLINK(1) <b>bold</b>", "Hello.")
    before, last = everything_but_the_log(), Event.objects.latest("id").id

    page = client.get(list_url(Timeline, find=customer.mobile), follow=True)
    text = text_of(page, "timeline")
    for words in (story.asked.message, story.confirmed.text, story.action.reference, "<b>bold</b>", "guard stopped"):
        assert words in text
    assert "consented to “part prepayment” by typing their agreement" in text
    assert "Somebody else" not in text
    for term in (story.action.reference.lower(), str(story.action.id)):
        assert client.get(list_url(Timeline, find=term)).url == list_url(Timeline, action=str(story.action.id))

    response = client.post(f"{EXPORT}?customer={customer.pk}&topic=turn&q=hyperlink")
    rows = list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))
    assert [row["Words"] for row in rows] == ["'=HYPERLINK(1) <b>bold</b>", "Hello. Here you are."]
    for model in (Dashboard, DraftReview):
        assert story.asked.message not in text_of(client.get(list_url(model)))

    assert everything_but_the_log() == before
    added = Event.objects.filter(id__gt=last).order_by("id")
    assert [(event.kind, event.chain, event.actor) for event in added] == [
        (kind, customer_chain(customer.pk), client.user.username) for kind in ("staff.viewed", "staff.exported")
    ]
    assert "hyperlink" not in str(added[1].data)
    assert as_role("Support").post(f"{EXPORT}?customer={customer.pk}").status_code == 403


def test_scopes_filters_search_and_erasure(story):
    publish_changes(lock_in_emis=9)
    story.chat.say("मेरी किस्त", "Hello.")
    publish_changes(lock_in_emis=10)
    whole, action = of_conversation(story.chat.conversation.id), of_action(story.action.id)

    def turns(scope=whole, **filters):
        return [episode.turn["number"] for episode in episodes(scope, **filters) if episode.turn]

    assert [line.event.data["version"] for line in lines(whole, topic="policy")] == [2]
    assert turns(action) == [2, 3]
    assert not lines(action, topic="policy")
    assert "action.committed" in [line.event.kind for line in episodes(action)[1].lines]
    assert turns(order="newest") == [4, 3, 2, 1]
    assert turns(topic="guard") == [1]
    assert {line.event.kind for line in lines(action, actor="customer")} == {"turn.received", "action.confirmed"}
    assert [line.event.kind for line in lines(whole, actor=":staff")] == ["policy.published"]
    today = timezone.localdate(story.asked.started_at)
    assert (turns(since=today)[0], turns(until=today)[0], turns(until=today - timedelta(1))) == (1, 1, [])

    assert turns(q="AHEAD go") == turns(q=story.action.reference) == [3]
    assert turns(q="किस्त") == [4]
    assert turns(q="₹50000.00") == turns(q="Rs. 50,000") == [1, 2, 3]
    assert turns(q="5,000") == turns(q="duration_ms") == []
    assert 1 in turns(q=story.asked.citations[0].id.lower())

    erase_conversation(story.chat.conversation, timezone.now())
    assert {line.words for line in lines(whole)} == {"", "(erased)"}
    assert turns(q="ahead") == []


def test_a_hand_off_has_the_words_of_the_person_who_answered(transactional_db):
    chat, person, now = Chat(make_loan().customer_id), make_staff("Support"), timezone.now()
    duty.start_duty(person, now)
    chat.say("I want to talk to a person")
    hand_offs.take(HandOff.objects.get().id, person, timezone.now())
    for words in ("I am here.", "How can I help?"):
        hand_offs.write(HandOff.objects.get().id, person, words, uuid4(), timezone.now())
    told = lines(of_conversation(chat.conversation.id), topic="hand_off")
    assert [line.words for line in told] == ["", "", "I am here.", "How can I help?"]
    assert told[0].told.sentence == "The conversation joined the queue for a person: asked for a person."


def overlapping_turns(count):
    chance, start = random.Random(1), timezone.now()
    for n in range(count):
        ids = {"conversation_id": uuid4(), "turn_id": uuid4()}
        for step in range(chance.randrange(1, 9)):
            entry = Entry("tool.called", {"tool": f"tool_{n % 2}"}, **ids)
            record(customer_chain("C-1"), [entry], start + timedelta(seconds=3 * n + step // 2 * 2))
    return of_customer("C-1")


def test_pages_hold_each_event_once_however_turns_overlap(db, monkeypatch):
    scope = overlapping_turns(10)
    monkeypatch.setattr(paging, "EVENTS_SHOWN", 5)
    monkeypatch.setattr(paging, "EVENTS_SEARCHED", 12)
    for filters in ({"order": "oldest"}, {"order": "newest"}, {"q": "tool_1"}):
        form = TimelineForm(filters, scope)
        assert form.is_valid()
        pages, seen, place = paging.Pages(scope, form), [], None
        while place or not seen:
            page = pages.after(place)
            seen += [line.event.pk for episode in page.episodes for line in episode.lines]
            link = TimelineForm({"after": str(page.rest or "")}, scope)
            assert link.is_valid()
            place = link.cleaned_data["after"]
        wanted = scope.events().filter(**{"data__tool": "tool_1"} if "q" in filters else {})
        assert sorted(seen) == sorted(wanted.values_list("pk", flat=True))


def test_a_page_takes_few_queries_and_none_reads_the_whole_log(story, as_role):
    client, now, customer = as_role("Compliance"), timezone.now(), story.loan.customer_id
    ids = {"conversation_id": story.chat.conversation.id}
    record(customer_chain(customer), [Entry("tool.called", {}, turn_id=uuid4(), **ids) for _ in range(120)], now)
    for url in (
        list_url(Timeline, customer=customer),
        list_url(Timeline, conversation=str(story.chat.conversation.id), topic="guard", q="stopped"),
        list_url(Timeline, action=str(story.action.id)),
        list_url(Event, topic="turn"),
        list_url(Event, q=str(story.action.id), topic="action"),
    ):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        assert len(queries) <= 26, url
        reads = [query["sql"] for query in queries if 'FROM "audit_event"' in query["sql"]]
        assert reads
        assert not any("COUNT(" in sql for sql in reads)
        # PostgreSQL rightly scans so small a table. The benchmark covers it.
        for sql in reads if connection.vendor == "sqlite" else ():
            plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
            assert "SCAN audit_event" not in plan, sql


def test_bad_input_gets_a_plain_answer(as_role):
    client, _ = as_role("Compliance"), overlapping_turns(1)
    for query in ({"customer": "C-\x00"}, {"action": "nonsense"}, {"find": "x" * 300}):
        assert "Nothing is recorded under that" in text_of(client.get(list_url(Timeline, **query)))
    assert not Event.objects.filter(kind="staff.viewed").exists()
    text = text_of(client.get(list_url(Timeline, customer="C-1", after="1-2", until="9999-12-31", q="x" * 300)))
    for words in ("does not lead to a page", "less than or equal to", "at most 254"):
        assert words in text
