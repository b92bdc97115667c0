import shutil

import pytest
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect, sync_playwright

from audit.models import Event
from integrations.simulated.book import form
from integrations.simulated.models import Loan
from tests.integrations.book.books import BOOK, EVENTS, FIXED, as_csv, load

pytestmark = pytest.mark.django_db


@pytest.fixture
def url():
    return reverse("admin:integrations_loanbook_changelist")


@pytest.fixture
def operator(client):
    user = User.objects.create_user("operator", is_staff=True)
    user.groups.add(Group.objects.get(name="Operations"))
    client.force_login(user)
    return user


@pytest.fixture
def send(client, url, operator):
    def send(rows, **fields):
        return client.post(url, {"loans": SimpleUploadedFile("book.csv", as_csv(rows).encode()), **fields})

    return send


def test_only_operations_and_superusers_may_import(client, admin_client, operator, send, url):
    assert url in client.get(reverse("admin:index")).text
    assert admin_client.get(url).status_code == 200
    fingerprint = send(BOOK).context["plan"].fingerprint
    operator.groups.clear()
    assert url not in client.get(reverse("admin:index")).text
    assert (client.get(url).status_code, send(BOOK, confirm=fingerprint).status_code) == (403, 403)
    assert not Loan.objects.exists()


def test_preview_then_confirm(send):
    preview = send(BOOK)
    assert "2 new, 0 changed, 0 unchanged" in preview.text
    assert not Loan.objects.exists()
    assert "The book was imported" in send(BOOK, confirm=preview.context["plan"].fingerprint).text
    assert (Loan.objects.count(), Event.objects.get(kind="book.imported").actor) == (2, "operator")


def test_only_what_was_previewed_is_imported(send):
    fingerprint = send(BOOK).context["plan"].fingerprint
    assert "changed since the preview" in send([FIXED], confirm=fingerprint).text
    assert "changed since the preview" in send(BOOK, confirm=fingerprint, conventions="emi_step=1").text
    load([FIXED | {"principal": "1000"}])
    assert "changed since the preview" in send(BOOK, confirm=fingerprint).text
    assert Loan.objects.get().principal == 100_000


def test_a_files_text_stays_text(send):
    for row in (FIXED | {"customer_name": "<b>Asha</b>"}, FIXED | {"principal": "<b>Asha</b>"}):
        assert "&lt;b&gt;Asha" in send([row]).text


def test_errors_leave_nothing_to_confirm(send, monkeypatch):
    refused = send([FIXED, FIXED]).text
    assert "also in row 2" in refused
    assert 'name="confirm"' not in refused
    assert "must be NAME=VALUE" in send(BOOK, columns="amount").text
    monkeypatch.setattr(form, "MAX_FILE_BYTES", 10)
    assert "Loans: A file can be at most" in send(BOOK).text


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_in_a_browser_the_files_are_chosen_once(live_server, client, operator, url, tmp_path):
    (tmp_path / "loans.csv").write_text(as_csv([row | {"annual_rate_pct": "0.12"} for row in BOOK]), encoding="utf-8")
    (tmp_path / "events.csv").write_text(as_csv(EVENTS[1:]), encoding="utf-8")
    session = {"name": "sessionid", "value": client.cookies["sessionid"].value, "url": live_server.url}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.context.add_cookies([session])
        page.goto(live_server.url + url)
        page.set_input_files("#id_loans", tmp_path / "loans.csv")
        page.set_input_files("#id_events", tmp_path / "events.csv")
        page.get_by_role("button", name="Preview").click()
        expect(page.get_by_role("region", name="Errors")).to_contain_text("--rate-unit")
        page.get_by_label("Rate unit").select_option("fraction")
        page.get_by_role("button", name="Preview").click()
        page.get_by_role("button", name="Import this book").click()
        expect(page.get_by_text("The book was imported.")).to_be_visible()
    assert faults == []
    assert [loan.annual_rate_pct for loan in Loan.objects.all()] == [12, 12]
