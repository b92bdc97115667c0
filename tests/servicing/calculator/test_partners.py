"""The endpoint for partners, and their keys."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone
from jsonschema import Draft202012Validator

from audit.models import Event
from servicing import partners
from servicing.api import wrong_keys
from servicing.models import PartnerKey
from servicing.portal.session import COOKIE, new_session
from tests.factories import make_staff
from tests.servicing.api.conftest import failure

ONE = {"amount": "1000000", "annual_rate_pct": "12", "tenure_years": 5}


@pytest.fixture
def keys(db):
    by = make_staff("Operations").username

    def run(*arguments):
        printed = StringIO()
        call_command("partner_keys", *arguments, *([] if arguments[0] == "list" else ["--by", by]), stdout=printed)
        return printed.getvalue().strip()

    return run


@pytest.fixture
def key(keys):
    return keys("issue", "acme")


def calculate(key, client=None, **body):
    client = client or Client(enforce_csrf_checks=True)
    headers = {"Authorization": f"Bearer {key}"}
    return client.post("/api/v1/calculator", {"scenarios": [ONE]} | body, "application/json", headers=headers)


def test_scenarios_are_compared_in_the_shape_of_the_schema(key):
    other = {"amount": 1_000_000, "annual_rate_pct": 10.0, "tenure_months": 60}
    answer = calculate(key, product="home", currency="USD", scenarios=[ONE, other], include_schedule=True).json()
    first, second = answer["scenarios"]
    assert (answer["currency"], first["emi"], second["difference"]["emi"]) == ("USD", "22244.45", "-997.41")
    assert (len(first["schedule"]), first["schedule"][0]["interest"]) == (60, "10000.00")
    components = Client().get("/api/v1/schema").json()["components"]
    Draft202012Validator({"$ref": "#/components/schemas/Calculation", "components": components}).validate(answer)
    assert Event.objects.get(kind="partner.calculated").actor == f"key:{key.split('_')[1]}"


def test_gold_is_valued_with_its_clause(key):
    scenario = {"annual_rate_pct": "12", "instalments": 12}
    answer = calculate(key, product="gold", gold_grams="48", gold_carat=22, scenarios=[scenario]).json()
    assert (answer["scenarios"][0]["principal"], answer["citations"][0]["id"]) == ("330000.00", "POL-GL-001")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"scenarios": [ONE] * 4}, "scenarios"),
        ({"scenarios": []}, "scenarios"),
        ({"scenarios": [ONE, ONE | {"amount": "5"}]}, "scenarios.1.amount"),
        ({"scenarios": [ONE | {"amount": "1e9"}]}, "scenarios.0.amount"),
        ({"scenarios": [{"annual_rate_pct": 9, "tenure_years": 5}]}, "scenarios.0.amount"),
        ({"scenarios": [ONE | {"annual_rate_pct": 61}]}, "scenarios.0.annual_rate_pct"),
        ({"scenarios": [ONE | {"tenure_months": 6}]}, "scenarios.0.tenure_months"),
        ({"scenarios": [ONE | {"tenure_years": 41}]}, "scenarios.0.tenure_years"),
        ({"scenarios": ["x"]}, "scenarios.0"),
        ({"product": "home", "frequency": "weekly"}, "frequency"),
        ({"product": "gold", "gold_grams": 10}, "gold_carat"),
        ({"moratorium": 6}, "moratorium"),
        ({"start_date": "9999-01-01"}, "start_date"),
    ],
)
def test_a_bad_field_is_named(key, body, field):
    response = calculate(key, **body)
    assert (failure(response), list(response.json()["error"]["fields"])) == ((400, "INVALID_REQUEST"), [field])


def test_only_a_working_key_opens_it_and_a_key_opens_nothing_else(key):
    customer = Client()
    customer.cookies[COOKIE] = new_session(customer_id="C-1").session_key
    wrong = key[:-1] + ("a" if key[-1] != "a" else "b")
    for response in (calculate(wrong), calculate("é"), calculate("", customer)):
        assert failure(response) == (401, "INVALID_API_KEY")
    assert Client().get("/api/v1/documents", headers={"Authorization": f"Bearer {key}"}).status_code == 401


def test_a_rotated_key_works_for_the_overlap_and_a_revoked_one_stops(keys, key):
    new, now = keys("rotate", "acme", "--overlap-hours", "2"), timezone.now()
    keys("rotate", "acme", "--overlap-hours", "48")
    assert [bool(partners.recognise(key, now + timedelta(hours=hours))) for hours in (1, 3)] == [True, False]
    assert calculate(new).status_code == 200
    keys("revoke", new.split("_")[1])
    assert calculate(new).status_code == 401
    assert [row["status"] for row in json.loads(keys("list", "--json"))] == ["expiring", "revoked", "active"]
    kinds = Event.objects.filter(kind__startswith="partner_key").order_by("id").values_list("kind", flat=True)
    assert [kind.split(".")[1] for kind in kinds] == ["issued", "rotated", "issued", "rotated", "issued", "revoked"]


def test_the_secret_is_kept_and_shown_nowhere(keys, key, client):
    client.force_login(make_staff("Compliance"))
    page = client.get("/admin/servicing/partnerkey/").text
    _, key_id, secret = key.split("_", 2)
    assert key_id in page
    assert PartnerKey.objects.get().sha256 not in page
    assert secret not in f"{page}{keys('list')}{[*PartnerKey.objects.values()]}{[*Event.objects.values()]}"


def test_an_address_that_keeps_sending_wrong_keys_waits_for_the_next_minute(key, monkeypatch):
    now = timezone.now().replace(second=45)
    monkeypatch.setattr(timezone, "now", lambda: now)
    assert {calculate("wrong").status_code for _ in range(wrong_keys.MAX_A_MINUTE)} == {401}
    refused = calculate("wrong")
    assert (failure(refused), refused["Retry-After"]) == ((429, "RATE_LIMITED"), "15")
    assert calculate(key, Client(REMOTE_ADDR="192.0.2.7")).status_code == 200
    now += timedelta(seconds=15)
    assert calculate(key).status_code == 200


def test_a_partners_keys_share_its_limit_for_the_minute(keys, key, monkeypatch):
    now = timezone.now().replace(second=45)
    monkeypatch.setattr(timezone, "now", lambda: now)
    keys("limit", "acme", "2")
    replies = [calculate(each) for each in (key, keys("rotate", "acme"), key)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert (failure(replies[2])[1], replies[2]["Retry-After"]) == ("RATE_LIMITED", "15")
    now += timedelta(seconds=15)
    assert calculate(key).status_code == 200


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["issue", "acme"], "already has a key"),
        (["issue", "Not a name"], "lower-case"),
        (["rotate", "nobody"], "no partner"),
        (["rotate", "acme", "--overlap-hours", "-1"], "overlap"),
        (["limit", "acme", "0"], "limit"),
        (["revoke", "abc"], "no key"),
    ],
)
def test_the_command_names_what_is_wrong(keys, key, arguments, words):
    with pytest.raises(CommandError, match=words):
        keys(*arguments)
