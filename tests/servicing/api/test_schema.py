from io import StringIO

from django.core.management import call_command
from jsonschema import Draft202012Validator

from servicing.api import urls
from tests.servicing.api.conftest import Caller
from tests.servicing.api.test_conversations import prepare


def test_the_schema_is_valid_and_generates_with_no_warning():
    written = StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=written)
    assert written.getvalue().count("\n  /api/v1/") == len(urls.urlpatterns) - 1


def test_real_answers_match_the_schema_field_for_field(caller):
    components = Caller().read("schema").json()["components"]
    for shape in components["schemas"].values():
        if "properties" in shape:
            shape["additionalProperties"] = False
    conversation, action = prepare(caller)
    for name, response in [
        ("Session", caller.read("session")),
        ("Conversation", caller.send("conversations")),
        ("Action", caller.read(action)),
        ("Turn", caller.send(f"{action}/confirm")),
        ("Action", caller.read(action)),
        ("Transcript", caller.read(f"{conversation}/turns")),
        ("Error", caller.send(f"{conversation}/turns", {})),
    ]:
        schema = {"$ref": f"#/components/schemas/{name}", "components": components}
        assert [error.message for error in Draft202012Validator(schema).iter_errors(response.json())] == []
