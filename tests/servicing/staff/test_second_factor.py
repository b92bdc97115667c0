from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from io import StringIO
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Group, Permission, User
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from audit.models import Event
from servicing.models import Authenticator
from servicing.staff import attempts, enrolment
from tests.staff import app_code, with_password_alone

PASSWORD = "a phrase for this test"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=datetime(2026, 10, 5, 6, tzinfo=UTC))
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def user(db, clock):
    return User.objects.create_superuser("root", password=PASSWORD)


@pytest.fixture
def phone(user, clock):
    shown = enrolment.begin(user, enrolment.issue_code(user, "admin", clock.now), clock.now)
    key = enrolment.typed_key(shown)
    recovery = enrolment.finish(shown, app_code(key, clock.now), clock.now)
    clock.now += timedelta(minutes=5)
    return SimpleNamespace(key=key, recovery=recovery, code=lambda s=0: app_code(key, clock.now + timedelta(seconds=s)))


def send(code, page="login", client=None, username="root", password=PASSWORD):
    return (client or Client()).post(f"/admin/{page}/", {"username": username, "password": password, "code": code})


def gets_in(code, **given):
    return send(code, **given).status_code == 302


def is_in(client):
    return client.get("/admin/password_change/").status_code == 200


def events(kind):
    return list(Event.objects.filter(kind=f"staff.{kind}").order_by("sequence").values_list("actor", "data"))


def test_a_password_alone_opens_nothing_even_for_a_superuser(user, client, settings):
    assert not gets_in("", client=client)
    assert not gets_in("123456", client=client)
    assert not gets_in("abcd-abcd-abcd-abcd", page="enrol", client=client)
    assert client.get("/admin/enrol/scan/").url == "/admin/login/"
    with_password_alone(client, user)
    assert not is_in(client)
    assert client.get("/admin/").wsgi_request.user.is_anonymous
    settings.KESTREL_DEMO = True
    assert is_in(client)


def test_a_code_works_once_and_only_near_its_time(phone, client, clock):
    assert not gets_in(phone.code(), password="wrong")
    assert gets_in(phone.code(), client=client)
    assert is_in(client)
    for seconds in (0, -30, 90):
        assert not gets_in(phone.code(seconds))
        clock.now += timedelta(seconds=5)
    assert gets_in(phone.code(30))
    assert [data["reason"] for _, data in events("sign_in_failed")][1:] == ["code refused"] * 3
    assert [(actor, data["by"]) for actor, data in events("signed_in")] == [("root", "authenticator")] * 2


def test_a_code_sent_four_times_at_once_works_once(transactional_db, phone):
    def from_a_thread(code):
        try:
            return gets_in(code)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(from_a_thread, [phone.code()] * 4)) == 1


def test_a_recovery_code_works_once_however_it_is_typed(phone):
    assert gets_in(phone.recovery[0].upper().replace("-", " "))
    assert not gets_in(phone.recovery[0])
    assert events("signed_in")[0][1]["by"] == "recovery code"


def test_each_wrong_code_doubles_the_wait(phone, clock):
    def spends(code, after):
        clock.now += timedelta(seconds=after)
        return Authenticator.objects.get().spend(code, clock.now)

    assert not any(spends(wrong, 60) for wrong in ["", "१२३४५६", "-12345", "12345", "x" * 40])
    assert not spends(phone.recovery[0], 15)
    assert spends(phone.recovery[0], 1)


def test_wrong_passwords_lock_the_name_for_a_while_and_are_never_stored(phone, clock):
    assert not gets_in("123456", username=PASSWORD)
    for _ in range(5):
        assert not gets_in("123456", password="wrong")
    assert "too many wrong tries" in send(phone.code()).text
    clock.now += attempts.WINDOW
    assert gets_in(phone.code())
    assert [actor for actor, _ in events("sign_in_failed")] == ["unknown"] + ["root"] * 5


@pytest.mark.parametrize(("name", "address", "limit"), [("a", "b", 5), ("a", "{}", 20), ("{}", "b", 50)])
def test_tries_are_limited_by_name_and_by_address(db, clock, name, address, limit):
    allowed = [bool(attempts.begin(name.format(n), address.format(n), clock.now)) for n in range(limit + 1)]
    assert allowed == [True] * limit + [False]


def test_enrolment_takes_the_password_and_a_fresh_code_of_ones_own(user, client, clock):
    expired = enrolment.issue_code(user, "admin", clock.now - enrolment.CODE_LASTS)
    assert not gets_in(expired, page="enrol")
    others = enrolment.issue_code(User.objects.create(username="other", is_staff=True), "admin", clock.now)
    code = enrolment.issue_code(user, "admin", clock.now)
    assert not gets_in(others, page="enrol")
    assert not gets_in(code, page="enrol", password="wrong")
    assert gets_in(code, page="enrol", client=(earlier := Client()))
    assert gets_in(code, page="enrol", client=client)
    assert earlier.get("/admin/enrol/scan/").url == "/admin/enrol/"
    assert not is_in(client)

    wrong = client.post("/admin/enrol/scan/", {"code": "12345"})
    assert "That code is wrong" in wrong.text
    first = app_code(wrong.context["key"], clock.now)
    assert len(set(client.post("/admin/enrol/scan/", {"code": first}).context["codes"])) == 10
    assert is_in(client)
    assert not gets_in(code, page="enrol")
    assert not gets_in(first)
    assert [(actor, data["superuser"]) for actor, data in events("enrolled")] == [("root", True)]


def test_a_reset_ends_the_old_phone_and_its_sessions(phone, client):
    assert gets_in(phone.code(), client=client)
    call_command("staff_enrol", "root", stdout=(printed := StringIO()), stderr=StringIO())
    assert not is_in(client)
    assert not gets_in(phone.recovery[0])
    assert gets_in(printed.getvalue().strip(), page="enrol")
    assert events("authenticator_removed") == [("command line", {"username": "root"})]


def test_no_secret_is_readable_in_the_database(phone):
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM servicing_authenticator")
        stored = str(cursor.fetchall()) + str(list(Event.objects.values()))
    for secret in [Authenticator.objects.get().key, phone.key, phone.recovery[0], phone.recovery[0].replace("-", "")]:
        assert secret not in stored


def test_demo_staff_get_into_the_demo_alone(db, client, settings):
    User.objects.create_user("support", "support@example.com", PASSWORD, is_staff=True)
    settings.KESTREL_DEMO = True
    assert gets_in("", client=client, username="support")
    assert is_in(client)
    settings.KESTREL_DEMO = False
    assert not is_in(client)
    assert not gets_in("123456", username="support")
    for name, why in [("support", "only in the demo"), ("nobody", "no user")]:
        with pytest.raises(CommandError, match=why):
            call_command("staff_enrol", name)


def test_changes_of_access_are_audited_and_the_five_roles_cannot_be_edited(admin_client):
    colleague, role = User.objects.create(username="colleague"), Group.objects.get(name="Compliance")
    page = f"/admin/auth/user/{colleague.pk}"
    form = {"username": "colleague", "is_active": "on", "is_staff": "on", "groups": role.pk}
    for _ in range(2):
        admin_client.post(f"{page}/change/", form | {"date_joined_0": "2026-10-05", "date_joined_1": "10:00"})
    admin_client.post(f"{page}/password/", {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"})
    admin_client.post(f"{page}/delete/", {"post": "yes"})
    permission = Permission.objects.get(codename="view_turn").pk
    admin_client.post("/admin/auth/group/add/", {"name": "Auditors", "permissions": permission})

    (actor, granted), (_, deleted) = events("access_changed")
    assert (actor, granted["before"]["roles"], granted["after"]["roles"]) == ("admin", [], ["Compliance"])
    assert (deleted["before"], deleted["after"]) == (granted["after"], None)
    assert events("password_set") == [("admin", {"username": "colleague"})]
    assert events("group_changed")[0][1]["after"]["permissions"] == ["servicing.view_turn"]
    assert admin_client.post(f"/admin/auth/group/{role.pk}/change/", {"name": "Other"}).status_code == 403
