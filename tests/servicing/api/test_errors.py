from servicing.api import conversations
from servicing.api.bodies import MAX_BODY_BYTES
from servicing.models import Turn
from servicing.text import MAX_MESSAGE_LENGTH
from tests.servicing.api.conftest import failure

BAD_BODIES = [
    ('{"message": ', 400, "MALFORMED_JSON"),
    (b'{"message": "\xff"}', 400, "MALFORMED_JSON"),
    ("[" * 10_000, 400, "MALFORMED_JSON"),
    ('{"message": ' + "9" * 10_000 + "}", 400, "MALFORMED_JSON"),
    ("null", 400, "MALFORMED_JSON"),
    (["hello"], 400, "MALFORMED_JSON"),
    ("", 400, "INVALID_REQUEST"),
    ({}, 400, "INVALID_REQUEST"),
    *(({"message": bad}, 400, "INVALID_REQUEST") for bad in (" \n", None, ["a"], "a\0", "\ud800")),
    ({"message": "a" * (MAX_MESSAGE_LENGTH + 1)}, 400, "INVALID_REQUEST"),
    ({"message": "a" * MAX_BODY_BYTES}, 413, "BODY_TOO_LARGE"),
    ({"message": "a" * 1_000_000}, 413, "BODY_TOO_LARGE"),
]


def test_a_bad_body_is_refused_and_stores_nothing(caller):
    turns = f"{caller.start()}/turns"
    for body, status, code in BAD_BODIES:
        response = caller.send(turns, body)
        assert failure(response) == (status, code), str(body)[:40]
        assert list(response.json()["error"].get("fields", [])) == (["message"] if code == "INVALID_REQUEST" else [])
    for content_type in ("text/plain", "application/x-www-form-urlencoded", "multipart/form-data", "*/*", ""):
        assert failure(caller.send(turns, "message=hi", content_type=content_type)) == (415, "UNSUPPORTED_MEDIA_TYPE")
    assert not Turn.objects.exists()


def test_the_longest_message_fits_however_it_is_escaped(caller):
    message = "🙂" * MAX_MESSAGE_LENGTH
    assert caller.send(f"{caller.start()}/turns", {"message": message}).json()["message"] == message


def test_failures_outside_a_view_have_the_same_format(caller, monkeypatch):
    for path in ("/api/", "/api/v2/session", "/api/v1/session/", "/api/v1/conversations/1/turns"):
        assert failure(caller.get(path)) == failure(caller.post(path)) == (404, "NOT_FOUND")
    for method in ("GET", "PUT", "PATCH", "DELETE", "OPTIONS"):
        response = caller.send("conversations", method=method)
        assert (*failure(response), response["Allow"]) == (405, "METHOD_NOT_ALLOWED", "POST")
    assert failure(caller.send("session", method="GET", Accept="text/html")) == (406, "NOT_ACCEPTABLE")
    assert failure(caller.send("session", method="GET", Host="elsewhere.example")) == (400, "BAD_REQUEST")

    def crash(customer_id):
        raise RuntimeError("a secret")

    monkeypatch.setattr(conversations, "start_conversation", crash)
    response = caller.send("conversations")
    assert failure(response) == (500, "INTERNAL_SERVER_ERROR")
    assert "secret" not in response.text
