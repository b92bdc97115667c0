from datetime import date

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from audit.models import Event
from integrations.simulated.models import BenchmarkChange, FaultSwitch

SWITCH = "admin:integrations_faultswitch_change"
ADD_CHANGE = "admin:integrations_benchmarkchange_add"


@pytest.fixture
def operations(demo, client):
    client.force_login(User.objects.get(username="operations"))
    return client


def audited():
    return list(Event.objects.filter(chain="systems").order_by("sequence").values_list("kind", "actor", "data"))


def test_operations_switch_the_faults_and_each_change_is_audited(operations):
    assert "off (from KESTREL_FAULTS)" in operations.get(reverse("admin:integrations_faultswitch_changelist")).text
    assert "Lost replies" in operations.get(reverse(SWITCH, args=[1])).text
    for mode in ("degraded", "degraded", "sunny", ""):
        operations.post(reverse(SWITCH, args=[1]), {"mode": mode})
    assert audited() == [
        ("faults.switched", "operations", {"before": None, "after": "degraded"}),
        ("faults.switched", "operations", {"before": "degraded", "after": None}),
    ]


@pytest.mark.parametrize("username", ["support", "compliance", "policy.approver"])
def test_other_staff_cannot(demo, client, username):
    client.force_login(User.objects.get(username=username))
    assert client.post(reverse(SWITCH, args=[1]), {"mode": "degraded"}).status_code == 403
    assert client.post(reverse(ADD_CHANGE), {"on": "2026-11-01", "basis_points": 25, "reason": "Up"}).status_code == 403
    assert FaultSwitch.objects.get().mode == ""


@pytest.mark.parametrize(
    ("on", "points", "message"), [("2026-10-05", 25, "after the business date"), ("2026-11-01", 2500, "from 1 to 500")]
)
def test_a_benchmark_change_must_be_ahead_and_plausible(operations, on, points, message):
    assert message in operations.post(reverse(ADD_CHANGE), {"on": on, "basis_points": points, "reason": "Up"}).text
    assert not BenchmarkChange.objects.exists()


def test_a_benchmark_change_can_be_withdrawn_only_before_its_day(operations):
    operations.post(reverse(ADD_CHANGE), {"on": "2026-11-01", "basis_points": 25, "reason": "Up"})
    past = BenchmarkChange.objects.create(on=date(2026, 10, 5), basis_points=25, reason="Up")
    for change in BenchmarkChange.objects.all():
        operations.post(reverse("admin:integrations_benchmarkchange_delete", args=[change.pk]), {"post": "yes"})
    assert list(BenchmarkChange.objects.all()) == [past]
    assert [kind for kind, _, _ in audited()] == ["benchmark.scheduled", "benchmark.withdrawn"]
