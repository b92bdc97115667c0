import asyncio
from datetime import date
from decimal import Decimal
from random import Random
from uuid import uuid4

import pytest
from django.core.cache.backends.locmem import LocMemCache

from finance.terms import Terms, Then
from integrations.contracts.commands import BookPrepayment, Receipt
from integrations.contracts.errors import System
from integrations.contracts.snapshots import LoanSnapshot, Profile
from integrations.gateway import Gateway
from policybook.parameters import Parameters, Policy
from policybook.rules import RateType
from tests.integrations.virtual_time import VirtualClock

DAY = date(2026, 10, 5)
PREPAY = BookPrepayment("PL-1", 1, DAY, 20_000_00, 0, 0, Then.CHANGE_EMI)
DOWN = ConnectionError("down")


class FakeSystem:
    """Any adapter. Each call takes the next step of `script`: seconds to take, or an exception to raise."""

    def __init__(self, clock):
        self.clock = clock
        self.script = []
        self.otherwise = 0.1
        self.calls = []
        self.keys = []
        self.version = 1

    async def _answer(self, value):
        self.calls.append(self.clock())
        step = self.script.pop(0) if self.script else self.otherwise
        if isinstance(step, Exception):
            raise step
        await asyncio.sleep(step)
        return value

    async def loans(self, customer_id):
        terms = Terms(1_00_000_00, Decimal("10.5"), DAY, 12)
        loan = LoanSnapshot("PL-1", "personal", RateType.FIXED, terms, DAY, 0, self.version)
        return await self._answer((loan,) if customer_id == "C-1" else ())

    async def profile(self, customer_id):
        return await self._answer(Profile("C-1", "Test Borrower", "", "") if customer_id == "C-1" else None)

    find_customer = profile

    async def payments(self, customer_id):
        return await self._answer(())

    requests = cards = payments

    async def policy(self, version):
        return await self._answer(Policy(version, DAY, Parameters()))

    async def execute(self, customer_id, command, key):
        self.keys.append(key)
        self.version = 2
        return await self._answer(Receipt("R-1"))


class Store(LocMemCache):
    """The shared cache. It keeps its tokens while it is down, as Redis does when only the network fails."""

    down = False

    def make_and_validate_key(self, key, version=None):
        if self.down:
            raise DOWN
        return super().make_and_validate_key(key, version)


class World:
    def __init__(self):
        self.clock = VirtualClock()
        self.run = self.clock.run
        self.systems = {system: FakeSystem(self.clock) for system in System}
        self.loans = self.systems[System.LOANS]
        self.store = Store(str(uuid4()), {})
        self.gateway = self.another_process()

    def another_process(self):
        return Gateway(self.systems, self.store, self.clock, Random(1))

    def bind(self, deadline=None):
        return self.gateway.bind("C-1", deadline)

    async def version(self, gateway=None, **options):
        return (await (gateway or self.gateway).bind("C-1").loan("PL-1", **options)).version


@pytest.fixture
def world():
    return World()
