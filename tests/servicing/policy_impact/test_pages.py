import csv
import io
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from audit.models import Event
from policybook import drafts
from servicing.policy_impact.runs import run_of, run_to_end
from tests.factories import make_loan, make_staff
from tests.servicing.admin.pages import text_of

pytestmark = pytest.mark.usefixtures("book", "no_broker")


def signed_in(group):
    client = Client()
    client.force_login(make_staff(group))
    return client


def test_the_accounts_are_filtered_and_downloaded_by_id_alone(draft_of):
    make_loan(id="=1+1")
    run, client = run_to_end(draft_of(lock_in_emis=9, bounce_charge_rupees=400)), signed_in("Policy approvers")
    url = reverse("admin:servicing_impactrun_change", args=[run.pk])
    page = text_of(client.get(url, {"measure": "may_prepay", "direction": "down", "loan": "pl-2"}))
    assert "PL-2 Eligibility to prepay Allowed Not allowed Loses Lock-in 1 to 1 of 1" in page
    assert "Test Borrower" not in page
    assert "at most 60 characters" in text_of(client.get(url, {"loan": "x" * 61}))

    download = client.get(reverse("admin:impact_csv", args=[run.pk]), {"measure": "bounce_charge"})
    rows = list(csv.reader(io.StringIO(download.getvalue().decode("utf-8-sig"))))
    assert {row[0] for row in rows[1:]} == {"'=1+1", "PL-1", "PL-2", "PL-3"}
    assert rows[1][1:6] == ["Bounce charge", "590.00", "472.00", "-118.00", "rupees"]
    exported = Event.objects.get(kind="policy.impact_exported")
    assert (exported.actor, exported.data["measure"]) == (
        User.objects.get(groups__name="Policy approvers").username,
        "bounce_charge",
    )


def test_yesterdays_impact_does_not_permit_approval(draft_of, settings):
    draft, approver = draft_of(lock_in_emis=9), signed_in("Policy approvers")
    run_to_end(drafts.submit(draft.pk, 1, draft.author, timezone.now()))
    settings.KESTREL_TODAY += timedelta(days=1)

    def approve():
        url = reverse("admin:policy_draft_approve", args=[draft.pk])
        return text_of(approver.post(url, {"revision": 1}, follow=True))

    assert "has not been worked out on today" in approve()
    run_to_end(draft)
    assert "Published version 2" in approve()


def test_only_policy_owners_start_a_run_and_no_part_of_one_is_listed(draft_of):
    draft = draft_of(lock_in_emis=9)
    start, panel = (reverse(f"admin:impact_{name}", args=[draft.pk]) for name in ("start", "panel"))
    author, compliance = signed_in("Policy authors"), signed_in("Compliance")
    assert signed_in("Support").get(panel).status_code == compliance.post(start).status_code == 403
    assert author.get(start).status_code == 405
    assert "has not been worked out" in text_of(compliance.get(panel))
    assert run_of(draft) is None

    assert author.post(start).status_code == author.post(start).status_code == 302
    assert Event.objects.filter(kind="policy.impact_requested").count() == 1
    assert author.get(reverse("admin:impact_csv", args=[run_of(draft).pk])).status_code == 404
    run_to_end(draft)
    assert "for 2 of the 3 loans" in text_of(author.get(panel, {"revision": 1}))
    assert "has been edited" in text_of(author.get(panel, {"revision": 0}))
