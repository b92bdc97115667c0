"""The portal's and the API's ways to a document."""

import hashlib
import re
from datetime import date

import pytest
from django.test import Client

from audit.models import Event
from integrations.contracts.errors import System
from servicing.models import IssuedDocument
from tests.factories import make_customer, make_loan, make_prepayment, publish_changes
from tests.servicing.api.conftest import Caller, failure
from tests.servicing.documents.reading import issued, text_of
from tests.servicing.planners.local.turns import take_down

pytestmark = pytest.mark.django_db(transaction=True)

ADDRESSES = ["/documents/{}/", "/api/v1/documents/{}"]


@pytest.fixture
def loan():
    return make_loan()


@pytest.fixture
def caller(loan):
    return Caller(loan.customer_id)


def choose(caller, **fields):
    return caller.post("/documents/", fields | {"csrfmiddlewaretoken": caller.token}, follow=True)


@pytest.mark.parametrize("address", ADDRESSES)
def test_the_owner_downloads_it_and_the_log_has_its_digest(loan, caller, address):
    copy = issued(loan, "interest_certificate")
    response = caller.get(address.format(copy.reference), headers={"Accept": "application/pdf"})
    assert response["Content-Type"] == "application/pdf"
    assert response["Content-Disposition"] == f'attachment; filename="interest-certificate-{loan.id}-2026-27.pdf"'
    assert response["X-Content-Type-Options"] == "nosniff"
    assert {"no-store", "private"} <= set(response["Cache-Control"].split(", "))
    assert copy.reference in text_of(response.content)
    digest = hashlib.sha256(response.content).hexdigest()
    events = Event.objects.filter(chain=f"customer:{loan.customer_id}", kind__startswith="document").order_by(
        "sequence"
    )
    assert [(each.kind, each.data["sha256"]) for each in events] == [
        ("document.issued", digest),
        ("document.downloaded", digest),
    ]


@pytest.mark.parametrize("address", ADDRESSES)
def test_someone_elses_is_the_same_as_a_missing_one(caller, address):
    theirs = issued(make_loan(), "schedule").reference
    responses = [caller.get(address.format(each)) for each in (theirs, "DOC-000000000000", "%00", "x" * 500)]
    # The language switch carries a fresh CSRF token and the address that was asked for.
    pages = {(each.status_code, re.sub('<input type="hidden"[^>]*>', "", each.text)) for each in responses}
    assert [status for status, _ in pages] == [404]
    assert Client().get(address.format(theirs)).status_code in (302, 401, 403)
    assert not Event.objects.filter(kind="document.downloaded").exists()


def test_nobody_can_have_one_issued_for_anothers_loan(caller):
    for loan_id in (make_loan().id, "PL-0"):
        assert choose(caller, kind="schedule", loan_id=loan_id).status_code == 404
        assert failure(caller.send("documents", {"kind": "schedule", "loan_id": loan_id})) == (404, "NOT_FOUND")
    assert not IssuedDocument.objects.exists()


def test_a_copy_outlives_the_account_the_policy_and_the_systems(loan, caller, settings, monkeypatch):
    first = issued(loan, "foreclosure_letter")
    assert issued(loan, "foreclosure_letter") == first
    make_prepayment(loan, date(2026, 10, 5), 50_000_00)
    publish_changes(gst_pct="5")
    settings.KESTREL_TODAY = date(2026, 10, 20)
    assert issued(loan, "foreclosure_letter").sha256 != first.sha256

    take_down(monkeypatch, "loans", System.LOANS)
    page = caller.get("/documents/")
    assert (page.status_code, "is not answering" in page.text, first.reference in page.text) == (503, True, True)
    assert caller.get(f"/documents/{first.reference}/").content == bytes(first.pdf)


def test_a_payments_outage_stops_only_what_needs_payments(loan, caller, monkeypatch):
    take_down(monkeypatch, "payments", System.PAYMENTS)
    page = choose(caller, kind="statement", loan_id=loan.id)
    assert (page.status_code, "is not answering" in page.text) == (503, True)
    assert failure(caller.send("documents", {"kind": "statement", "loan_id": loan.id})) == (503, "SYSTEM_UNAVAILABLE")
    for kind in ("schedule", "key_facts", "foreclosure_letter"):
        assert choose(caller, kind=kind, loan_id=loan.id).content.startswith(b"%PDF")


def test_the_page_offers_what_can_be_had_and_explains_the_rest(loan, caller):
    assert f'href="/documents/#{loan.id.lower()}"' in caller.get("/panels/").text
    page = caller.get("/documents/").text
    assert page.count('name="kind"') == 5
    assert "available once the loan is fully repaid" in page
    assert "<option>2026-27</option><option>2025-26</option>" in page
    assert "financial year 2025-26" in text_of(
        choose(caller, kind="interest_certificate", loan_id=loan.id, year="2025-26").content
    )
    assert choose(caller, kind="no_dues_certificate", loan_id=loan.id).status_code == 409
    assert choose(caller, kind="statement", loan_id=loan.id, year="2025").status_code == 400
    assert choose(caller, kind="passport", loan_id=loan.id).status_code == 400


def test_a_loan_id_cannot_shape_the_filename():
    assert issued(make_loan(make_customer(), id='../é"; x'), "schedule").filename == "schedule-x-2026-10-05.pdf"


def test_the_api_issues_lists_and_downloads(loan, caller):
    issued(make_loan(), "schedule")
    response = caller.send("documents", {"kind": "statement", "loan_id": loan.id, "financial_year": "2025-26"})
    assert (response.status_code, response.json()["financial_year"]) == (201, "2025-26")
    assert caller.read("documents").json() == {"documents": [response.json()]}
    assert hashlib.sha256(caller.get(response["Location"]).content).hexdigest() == response.json()["sha256"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"kind": "no_dues_certificate"}, (409, "LOAN_RUNNING")),
        ({"kind": "statement", "financial_year": "2031-32"}, (409, "YEAR_NOT_BEGUN")),
        ({"kind": "statement", "financial_year": "2025-27"}, (400, "INVALID_REQUEST")),
        ({"kind": "schedule", "financial_year": "2025-26"}, (400, "INVALID_REQUEST")),
        ({"kind": "passport"}, (400, "INVALID_REQUEST")),
    ],
)
def test_the_api_refuses_with_a_reason(loan, caller, body, expected):
    assert failure(caller.send("documents", body | {"loan_id": loan.id})) == expected
