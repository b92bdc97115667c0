import asyncio
import io
import json
import threading
from datetime import date

from django.core.management import call_command

from kestrel import asgi
from kestrel.management.commands import ask
from tests.factories import make_loan


def test_the_server_warms_the_local_planner_without_holding_up_its_start(monkeypatch):
    started, warmed, events = threading.Event(), [], []
    monkeypatch.setattr(asgi, "start_embedded_beat", lambda: None)
    monkeypatch.setattr(asgi, "warm_up", lambda: warmed.append(started.wait(10)))

    async def send(event):
        events.append(event["type"])
        started.set()

    asyncio.run(asgi.lifespan({}, lambda: asyncio.sleep(0), send))
    assert (warmed, events) == ([True], ["lifespan.startup.complete", "lifespan.shutdown.complete"])


def test_ask_runs_the_missed_days_before_it_answers(transactional_db, settings, monkeypatch):
    loan, output = make_loan(), io.StringIO()
    settings.EMBEDDED, settings.KESTREL_TODAY = True, date(2026, 12, 20)
    monkeypatch.setattr(ask, "start_embedded_beat", lambda: None)
    monkeypatch.setattr(ask, "lines", lambda prompt: ["When is my next EMI?"])
    call_command("ask", "--json", customer=loan.customer_id, stdout=output)
    assert json.loads(output.getvalue())["text"] == "Your next EMI is ₹16,607.15, due on 5 January 2027."
