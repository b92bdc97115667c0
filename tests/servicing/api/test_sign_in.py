import pytest
from django.contrib.auth.models import User

from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway.entry import Gateway
from servicing.portal import codes, sign_in
from servicing.portal.session import COOKIE
from tests.servicing.api.conftest import Caller, failure


@pytest.fixture
def outbox(monkeypatch):
    sent = []
    monkeypatch.setattr(sign_in, "send_code", lambda address, code: sent.append((address, code)))
    return sent


def test_a_code_is_exchanged_for_a_session_once(loan, outbox):
    caller = Caller()
    assert failure(caller.send("session", {"code": "123456"})) == (400, "NO_USABLE_CODE")
    sent = caller.send("session/code", {"identifier": loan.customer.mobile})
    assert (sent.status_code, sent.json()) == (202, {"expires_in": 300})
    [(address, code)] = outbox
    assert address == loan.customer.email
    assert failure(caller.send("conversations")) == (401, "NOT_SIGNED_IN")
    assert failure(caller.send("session", {"code": "12"})) == (400, "INVALID_REQUEST")

    before = caller.cookies[COOKIE].value
    assert caller.send("session", {"code": code}).json()["customer_id"] == loan.customer_id
    key = caller.cookies[COOKIE].value
    assert key != before
    assert caller.send("conversations").status_code == 201
    assert failure(caller.send("session", {"code": code})) == (400, "NO_USABLE_CODE")

    assert caller.send("session", method="DELETE").status_code == 204
    caller.cookies[COOKIE] = key
    assert failure(caller.send("conversations")) == (401, "NOT_SIGNED_IN")


def test_guesses_and_codes_are_limited_alike_for_a_customer_and_a_stranger(loan, outbox):
    def answers(identifier):
        caller = Caller()
        sent = [caller.send("session/code", {"identifier": identifier}) for _ in range(codes.MAX_FOR_ONE_CUSTOMER + 1)]
        wrong = "000000" if outbox[-1][1] != "000000" else "111111"
        guesses = [caller.send("session", {"code": wrong}) for _ in range(codes.MAX_ATTEMPTS)]
        assert failure(sent[-1]) == (429, "TOO_MANY_CODES")
        assert [failure(guess)[1] for guess in guesses[-2:]] == ["WRONG_CODE", "NO_USABLE_CODE"]
        return [(response.status_code, response.json()) for response in sent + guesses]

    assert answers(loan.customer_id) == answers("nobody@example.com")


def test_only_the_demo_shows_the_code(loan, outbox, settings):
    settings.KESTREL_DEMO = True
    assert Caller().send("session/code", {"identifier": loan.customer_id}).json()["demo_code"] == outbox[0][1]


def test_every_change_needs_the_csrf_token_and_our_own_origin(caller, loan):
    for path, method in [
        ("session/code", "POST"),
        ("session", "POST"),
        ("session", "DELETE"),
        ("conversations", "POST"),
    ]:
        for headers in ({"X-CSRFToken": ""}, {"Origin": "https://elsewhere.example"}):
            assert failure(caller.send(path, method=method, **headers)) == (403, "CSRF_FAILED")
    assert caller.read("session").json()["customer_id"] == loan.customer_id


def test_staff_are_not_customers(transactional_db):
    caller = Caller()
    caller.force_login(User.objects.create_superuser("root"))
    assert failure(caller.send("conversations")) == (401, "NOT_SIGNED_IN")


def test_signing_in_says_when_the_customer_system_is_down(transactional_db, monkeypatch):
    async def down(self, identifier):
        raise SystemUnavailable(System.CRM)

    monkeypatch.setattr(Gateway, "find_customer", down)
    assert failure(Caller().send("session/code", {"identifier": "C-1"})) == (503, "SYSTEM_UNAVAILABLE")
