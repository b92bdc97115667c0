"""The queue, the desk, the service desk's page, and the API's view of them."""

from uuid import uuid4

from django.test import Client
from django.urls import reverse

from audit.models import Event
from integrations.simulated.models import ServiceRequest
from servicing.admin.markup import list_url, page_url
from servicing.models import Duty, HandOff
from tests.chat import Chat, ask, values
from tests.factories import make_staff
from tests.servicing.api.conftest import Caller

MARKUP = "<img src=x onerror=alert(1)>"


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def url(name, *args):
    return reverse(f"admin:support_{name}", args=args)


def test_support_answers_compliance_reads_and_nobody_else_sees(chat, colleague):
    chat.say("agent please")
    id = HandOff.objects.get().id
    deeds = [url("duty"), url("take", id), url("reply", id), url("hand_back", id)]
    for group, reads in [("Compliance", 200), ("Operations", 403), ("Policy authors", 403)]:
        client = signed_in(make_staff(group))
        pages = [client.get(each) for each in (list_url(HandOff), page_url(HandOff, id), list_url(ServiceRequest))]
        pages += [client.post(url("live")), client.post(url("desk_live", id))]
        assert {page.status_code for page in pages} == {reads}, group
        assert {client.post(deed).status_code for deed in deeds} == {403}, group
    assert {signed_in(colleague).get(deed).status_code for deed in deeds} == {405}
    assert Client().post(url("live")).url.startswith("/admin/login/")
    assert HandOff.objects.get().status == "waiting"


def test_the_queue_puts_distress_first_and_holds_no_words(chat, colleague):
    chat.say("agent please")
    Chat(chat.conversation.customer_id).say("I lost my job at the mill")
    rows = signed_in(colleague).post(url("live")).json()["parts"]["rows"]
    assert rows.index("Hardship") < rows.index("Asked for a person")
    assert ("Accounts: " in rows, "mill" in rows) == (True, False)


def test_a_reply_stays_text_reaches_the_api_and_going_off_duty_releases_it(chat, colleague, no_worker):
    caller, client = Caller(chat.conversation.customer_id), signed_in(colleague)
    path = caller.start()
    assert caller.read(f"{path}/hand-off").status_code == 404
    caller.send(f"{path}/turns", {"message": "agent please"})
    id = HandOff.objects.get().id

    def reply(text):
        return client.post(url("reply", id), {"text": text, "key": uuid4()})

    assert reply("Too soon").status_code == 409
    client.post(url("take", id))
    assert reply("x" * 1001).status_code == 400
    assert "&lt;img" in reply(MARKUP).json()["parts"]["transcript"]
    client.post(url("desk_live", id))
    assert Event.objects.filter(kind="staff.viewed").count() == 1

    polled = caller.read(f"{path}/hand-off").json()
    assert (polled["status"], polled["support_messages"][-1]["text"]) == ("taken", MARKUP)
    assert colleague.username not in str(polled)
    turn = caller.send(f"{path}/turns", {"message": "Thanks"}).json()
    assert (turn["text"], turn["support_messages"]) == ("", polled["support_messages"])
    assert caller.read(f"{path}/turns").json()["turns"][-1] == turn
    assert Caller("somebody else").read(f"{path}/hand-off").status_code == 404

    client.post(url("duty"), {"duty": "off"})
    released = HandOff.objects.get()
    assert (Duty.objects.count(), released.status, released.ticket_owed) == (0, "waiting", True)


def test_a_complaint_is_resolved_once_with_an_answer_that_the_customer_reads(chat, colleague):
    chat.say(f"I want to complain about {MARKUP}", ask("prepare_complaint", said_in="this_message"))
    reference = chat.say("yes").actions[0].reference
    client, page = signed_in(colleague), page_url(ServiceRequest, reference)
    assert "complain about &lt;img" in client.get(page).text
    form = {"owner": "Branch manager", "resolution": "", "resolve": "on"}
    assert "Say what was done" in client.post(page, form).text
    assert client.post(page, form | {"resolution": "We have apologised."}).status_code == 302
    assert client.post(page, form | {"resolution": "Something else."}).status_code == 403
    assert client.get(page).status_code == 200

    turn = chat.say(f"{reference.lower()}?")
    told = values(turn.cards[0])
    assert (turn.verdict, "was resolved" in turn.text) == ("pass", True)
    assert (told["request.status"], told["request.owner"]) == ("resolved", "Branch manager")
    assert told["request.resolution"] == "We have apologised."
    assert Event.objects.get(kind="request.resolved").actor == colleague.username
