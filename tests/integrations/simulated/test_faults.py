import asyncio
from collections import Counter
from contextlib import suppress
from random import Random
from statistics import mean
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync

from finance.terms import Then
from integrations.contracts.commands import BookPrepayment
from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway import gateway
from integrations.simulated import faults
from integrations.simulated.faults import Faults
from integrations.simulated.models import FaultSwitch, LoanEvent, Operation
from integrations.simulated.profiles import Fate, FaultMode, fault_profile
from tests.factories import make_loan
from tests.integrations.simulated.conftest import TODAY
from tests.integrations.virtual_time import VirtualClock


def fates(system, mode, write):
    profile, random = fault_profile(system, FaultMode(mode), write), Random(0)
    return {fate: n / 20_000 for fate, n in Counter(profile.fate(random, write) for _ in range(20_000)).items()}


@pytest.mark.parametrize(
    ("system", "mode", "least_ms", "mean_ms", "fails"),
    [
        (System.LOANS, "off", 0, 0, 0),
        (System.LOANS, "realistic", 180, 276, 0.03),
        (System.PAYMENTS, "realistic", 450, 692, 0.08),
        (System.LOANS, "degraded", 450, 577.5, 0.15),
        (System.PAYMENTS, "degraded", 1125, 1389, 0.35),
        (System.PAYMENTS, "payments_outage", 450, 692, 1),
        (System.CRM, "payments_outage", 90, 135.3, 0.02),
        (System.LOANS, "lost_replies", 0, 0, 0),
    ],
)
def test_reads_follow_the_profile(system, mode, least_ms, mean_ms, fails):
    profile, random = fault_profile(system, FaultMode(mode), write=False), Random(0)
    delays = [profile.delay_s(random) * 1000 for _ in range(20_000)]
    assert (min(delays), mean(delays)) == pytest.approx((least_ms, mean_ms), rel=0.02)
    assert 1 - fates(system, mode, write=False).get(Fate.ANSWERED, 0) == pytest.approx(fails, abs=0.01)


@pytest.mark.parametrize(("mode", "lost"), [("realistic", 0.015), ("degraded", 0.075), ("lost_replies", 0.5)])
def test_only_writes_lose_replies(mode, lost):
    assert fates(System.LOANS, mode, write=True)[Fate.REPLY_LOST] == pytest.approx(lost, rel=0.15)
    assert Fate.REPLY_LOST not in fates(System.LOANS, mode, write=False)


def test_a_seed_repeats_its_delays_and_failures(settings, monkeypatch):
    monkeypatch.setattr(faults, "off_loop", lambda _: lambda: asyncio.sleep(0, "degraded"))

    def history(seed):
        settings.KESTREL_FAULT_SEED, clock, answered = seed, VirtualClock(), []

        async def calls(system):
            for _ in range(50):
                with suppress(ConnectionError):
                    await system.around(lambda: asyncio.sleep(0))
                    answered.append(clock())

        clock.run(calls(Faults(System.PAYMENTS, clock)))
        return answered

    assert history("a") == history("a") != history("b")
    assert 20 < len(history("a")) < 45


def test_the_stored_switch_overrides_the_setting_within_a_second(transactional_db):
    clock = VirtualClock()
    mode = async_to_sync(Faults(System.CRM, clock).mode)
    assert mode() is FaultMode.OFF
    FaultSwitch.objects.update(mode="degraded")
    assert mode() is FaultMode.OFF
    clock.now += 1
    assert mode() is FaultMode.DEGRADED
    FaultSwitch.objects.update(mode="")
    clock.now += 1
    assert mode() is FaultMode.OFF


def test_a_write_whose_every_reply_is_lost_is_booked_once_and_found_later(transactional_db, settings, monkeypatch):
    settings.KESTREL_FAULTS = "lost_replies"
    loan, key = make_loan(), uuid4()
    systems = gateway().bind(loan.customer_id)
    command = BookPrepayment(loan.id, 1, TODAY, 20_000_00, 0, 0, Then.CHANGE_EMI)
    assert async_to_sync(systems.loan)(loan.id).version == 1
    with monkeypatch.context() as unlucky, pytest.raises(SystemUnavailable):  # noqa: PT012
        unlucky.setattr(Random, "random", lambda _: 0.0)
        async_to_sync(systems.execute)(command, key)
    assert async_to_sync(systems.loan)(loan.id).version == 2
    settings.KESTREL_FAULTS = "off"
    assert async_to_sync(systems.execute)(command, key).reference == Operation.objects.get().reference
    assert LoanEvent.objects.count() == 1
