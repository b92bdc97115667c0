import time
from contextlib import suppress
from unittest.mock import Mock

from django.core.cache import caches

from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway import bulletin
from integrations.gateway.breaker import COOLDOWN_S, FAILURES_TO_OPEN, Breaker, State
from integrations.gateway.bulletin import Bulletin, Tripped
from tests.integrations.virtual_time import VirtualClock


def test_each_process_sees_the_breakers_that_have_tripped_in_the_others():
    store, clock = caches.create_connection("default"), VirtualClock()
    web, worker = (Breaker(System.LOANS, clock, Bulletin(store, name.lower).post) for name in ("web", "worker"))

    def seen(later=0):
        bulletin._thread.submit(int).result()
        return set(Bulletin(store, lambda: "admin").others(time.time() + later))

    for breaker in [web, worker] * FAILURES_TO_OPEN:
        with suppress(SystemUnavailable), breaker.call():
            raise SystemUnavailable(System.LOANS)
    assert seen() == {Tripped(System.LOANS, name, State.OPEN) for name in ("web", "worker")}

    clock.now += COOLDOWN_S
    with web.call():
        pass
    assert seen(later=COOLDOWN_S) == {Tripped(System.LOANS, "worker", State.HALF_OPEN)}


def test_a_cache_that_is_down_is_not_taken_for_good_news():
    assert Bulletin(Mock(get_many=Mock(side_effect=ConnectionError))).others(time.time()) is None
