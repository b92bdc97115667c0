from datetime import date

from django.utils import timezone

from policybook.book import CLAUSES
from policybook.models import PolicyVersion
from policybook.versions import load_policy, publish, scheduled_after, version_in_force
from servicing.admin.markup import list_url, page_url
from servicing.admin.policy import with_standing
from tests.factories import make_staff, publish_changes
from tests.servicing.admin.pages import text_of


def test_a_version_shows_its_clauses_and_what_it_changed(as_role):
    second, client = publish_changes(lock_in_emis=9), as_role("Policy authors")
    assert "From the start" in text_of(client.get(list_url(PolicyVersion)))

    first = text_of(client.get(page_url(PolicyVersion, 1)))
    assert all(clause.cite(load_policy(1)).text in first for clause in CLAUSES.values())
    assert "Effective From the start" in first
    assert "Changed" not in first

    page, lock_in = client.get(page_url(PolicyVersion, 2)), CLAUSES["POL-PL-001"]
    assert f"{lock_in.cite(second).text} Before: {lock_in.cite(load_policy(1)).text}" in text_of(page, "clauses")
    assert "(EMIs paid) 9 Was 6" in text_of(page, "parameters")


def test_a_versions_standing_agrees_with_the_policy_book(db, settings):
    people = make_staff("Policy authors"), make_staff("Policy approvers")
    for emis, day in [(7, 5), (8, 20), (9, 10), (10, 25)]:
        publish({"lock_in_emis": emis}, *people, timezone.now(), date(2026, 10, day), replace_scheduled=True)
    for day in (5, 10, 20, 25):
        today = settings.KESTREL_TODAY = date(2026, 10, day)
        expected = dict.fromkeys(range(1, 6), "superseded") | {version_in_force(today): "in_force"}
        expected |= {version.number: "scheduled" for version in scheduled_after(today)}
        assert dict(with_standing(PolicyVersion.objects.all()).values_list("number", "standing")) == expected
