import threading
from contextlib import contextmanager

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection, transaction
from django.test import TransactionTestCase
from hypothesis import settings

from integrations.gateway import reset_gateway
from tests.model_server import ModelServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Each row is a statement that drops a trigger, and the statement that makes it again.
TRIGGERS = {
    "sqlite": "SELECT 'DROP TRIGGER ' || name, sql FROM sqlite_master WHERE type = 'trigger'",
    "postgresql": "SELECT 'DROP TRIGGER ' || tgname || ' ON ' || tgrelid::regclass, pg_get_triggerdef(oid) "
    "FROM pg_trigger WHERE NOT tgisinternal",
}


@contextmanager
def triggers_lifted():
    # One transaction, so that no other connection sees the tables unguarded and a failure puts the triggers back.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(TRIGGERS[connection.vendor])
        triggers = cursor.fetchall()
        for drop, _ in triggers:
            cursor.execute(drop)
        yield
        for _, create in triggers:
            cursor.execute(create)


@pytest.fixture
def without_triggers(db):
    """`with without_triggers():` does what only the database's owner could."""
    return triggers_lifted


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Ends each transactional test with the database as the migrations left it: Django would only try to empty it."""
    with django_db_blocker.unblock():
        migrated = connection.creation.serialize_db_to_string()

    def reset_database(test_case):
        with triggers_lifted():
            call_command("flush", verbosity=0, interactive=False, reset_sequences=False, inhibit_post_migrate=True)
        connection.creation.deserialize_db_from_string(migrated)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", reset_database)
        yield


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()
    reset_gateway()


@pytest.fixture
def model(settings, monkeypatch):
    """Sends every turn to a scripted Claude on loopback: `model.will(...)` queues its replies."""
    from servicing.planners.claude import chain

    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.KESTREL_PLANNER, settings.KESTREL_MODELS = "anthropic", ["first", "second"]
        settings.ANTHROPIC_API_KEY, settings.ANTHROPIC_BASE_URL = "scripted", f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(chain, "BACKOFF_S", 0)
        chain.outages.clear()
        chain.resting_until.clear()
        yield server
        server.closing.set()
        server.shutdown()
