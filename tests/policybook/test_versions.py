from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from threading import Barrier

import pytest
from django.contrib.auth.models import Group, User
from django.db import IntegrityError, connection, transaction

from audit.log import POLICY_CHAIN
from audit.models import Event
from policybook import versions
from policybook.models import PolicyVersion
from policybook.parameters import Parameters
from policybook.versions import PolicyError, load_policy, policy_in_force, publish, scheduled_after, version_in_force
from tests.policybook.samples import TODAY

pytestmark = pytest.mark.django_db

NOW = datetime(2026, 10, 5, 9, 30, tzinfo=UTC)
NEXT_WEEK = TODAY + timedelta(days=7)


@pytest.mark.parametrize("day", [date.min, date(1999, 1, 1), TODAY, date.max])
def test_the_first_version_holds_the_defaults_on_any_date(day):
    policy = policy_in_force(day)

    assert (policy.version, policy.parameters) == (1, Parameters())


def test_publishing_makes_a_new_version_and_leaves_the_old_one(author, approver):
    published = publish({"lock_in_emis": 9}, author, approver, NOW, note="Board decision")

    assert published == policy_in_force(TODAY) == load_policy(2)
    assert published.parameters == Parameters(lock_in_emis=9)
    assert policy_in_force(TODAY - timedelta(days=1)).parameters.lock_in_emis == 6
    event = Event.objects.get(chain=POLICY_CHAIN)
    assert (event.kind, event.at, event.actor) == ("policy.published", NOW, "approver")
    assert event.data["changes"] == {"lock_in_emis": {"before": 6, "after": 9}}
    assert (event.data["author"], event.data["note"]) == ("author", "Board decision")
    assert event.data["parameters"] == PolicyVersion.objects.get(number=2).parameters


def test_a_version_is_not_published_without_its_audit_event(author, approver, monkeypatch):
    def fail(*args):
        raise OSError("disk full")

    monkeypatch.setattr(versions, "record", fail)

    with pytest.raises(OSError, match="disk full"):
        publish({"lock_in_emis": 9}, author, approver, NOW)

    assert version_in_force(TODAY) == 1


def test_a_scheduled_version_waits_for_its_date_and_later_ones_build_on_it(author, approver):
    publish({"lock_in_emis": 9}, author, approver, NOW, NEXT_WEEK)
    publish({"gst_pct": "12"}, author, approver, NOW, NEXT_WEEK + timedelta(days=1))

    assert [version_in_force(TODAY + timedelta(days=days)) for days in (0, 6, 7, 8)] == [1, 1, 2, 3]
    assert [version.number for version in scheduled_after(TODAY)] == [2, 3]
    assert load_policy(3).parameters == Parameters(lock_in_emis=9, gst_pct=12)


def test_a_scheduled_version_is_dropped_only_on_request(author, approver):
    publish({"lock_in_emis": 9}, author, approver, NOW, NEXT_WEEK)

    with pytest.raises(PolicyError, match="Version 2 is scheduled for 2026-10-12"):
        publish({"gst_pct": "12"}, author, approver, NOW)
    publish({"gst_pct": "12"}, author, approver, NOW, replace_scheduled=True)

    assert policy_in_force(NEXT_WEEK).parameters == Parameters(gst_pct=12)
    assert scheduled_after(TODAY) == []
    assert Event.objects.latest("sequence").data["replaces"] == [2]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"is_active": False}, "not an active member of staff"),
        ({"is_staff": False}, "not an active member of staff"),
        ({}, "does not have permission"),
    ],
)
@pytest.mark.parametrize("who", ["author", "approver"])
def test_both_people_must_hold_their_role_at_that_moment(who, change, message, author, approver):
    person = {"author": author, "approver": approver}[who]
    assert person.has_perm("policybook.view_policyversion")  # which the object now remembers
    User.objects.filter(pk=person.pk).update(**change)
    if not change:
        person.groups.clear()

    with pytest.raises(PolicyError, match=f"{who} .*{message}"):
        publish({"lock_in_emis": 9}, author, approver, NOW)


def test_not_even_a_superuser_approves_their_own_change(admin_user):
    with pytest.raises(PolicyError, match="different person"):
        publish({"lock_in_emis": 9}, admin_user, admin_user, NOW)


def stored(author, approver, parameters):
    return PolicyVersion.objects.create(
        number=2, effective_on=TODAY, parameters=parameters, author=author, approver=approver, published_at=NOW
    )


def test_the_database_demands_two_people(author):
    for pair in [(author, author), (author, None), (None, author), (None, None)]:
        with pytest.raises(IntegrityError, match="needs_two_people"), transaction.atomic():
            stored(*pair, {})


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE policybook_policyversion SET note = 'edited'",
        "DELETE FROM policybook_policyversion",
        {
            "sqlite": "REPLACE INTO policybook_policyversion SELECT * FROM policybook_policyversion",
            "postgresql": "TRUNCATE policybook_policyversion CASCADE",
        }[connection.vendor],
    ],
)
def test_the_database_refuses_to_change_a_version(statement):
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)


def test_a_version_from_an_older_or_newer_release_loads_and_loses_nothing(author, approver):
    stored(author, approver, {"lock_in_emis": 4, "not_known_yet": 1})

    assert load_policy(2).parameters == Parameters(lock_in_emis=4)
    publish({"lock_in_emis": 5}, author, approver, NOW)
    assert PolicyVersion.objects.get(number=3).parameters["not_known_yet"] == 1


def test_a_version_published_for_today_in_mid_read_is_not_scheduled(author, approver, monkeypatch):
    def overtaken(on):
        monkeypatch.setattr("policybook.versions.version_in_force", version_in_force)
        publish({"lock_in_emis": 9}, author, approver, NOW)
        return 1

    monkeypatch.setattr("policybook.versions.version_in_force", overtaken)
    assert scheduled_after(TODAY) == []


@pytest.mark.django_db(transaction=True)
def test_concurrent_publishers_keep_each_others_changes(author, approver):
    changes = {"lock_in_emis": 9, "gst_pct": 12, "cooling_off_days": 5, "request_working_days": 2}
    start = Barrier(len(changes))

    def publish_one(name):
        start.wait()
        try:
            return publish({name: changes[name]}, author, approver, NOW).version
        finally:
            connection.close()

    with ThreadPoolExecutor(len(changes)) as pool:
        assert sorted(pool.map(publish_one, changes)) == [2, 3, 4, 5]

    assert policy_in_force(TODAY).parameters == Parameters(**changes)
    assert [event.data["version"] for event in Event.objects.order_by("sequence")] == [2, 3, 4, 5]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("_run", range(2))
def test_each_transactional_test_starts_from_the_migrated_database(_run, author, approver):
    assert not Event.objects.exists()
    assert Group.objects.get(name="Policy approvers").permissions.filter(codename="approve_policy").exists()
    assert publish({"lock_in_emis": 9}, author, approver, NOW).version == 2
    with pytest.raises(IntegrityError):
        Event.objects.all().delete()
