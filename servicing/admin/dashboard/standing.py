"""What needs attention now, whatever the period."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest

from actions.models import PendingAction
from integrations.gateway import gateway
from integrations.gateway.breaker import State
from integrations.gateway.bulletin import Tripped, this_process
from policybook.clock import business_date
from servicing.admin.actions import stuck
from servicing.admin.dashboard.behaviour import way_to
from servicing.admin.dashboard.charts import Figure, bars
from servicing.models import HandOff, Stage
from servicing.models.support import TICKET_OWED

SYSTEMS = {"crm": "Customer records", "service_ops": "Service requests"}
STATES = {
    State.OPEN: ("Open: calls are refused", "bad"),
    State.HALF_OPEN: ("Half open: the next call is a trial", "warn"),
    State.CLOSED: ("Closed: calls go through", "good"),
}


@dataclass(frozen=True)
class BreakerRow:
    system: str
    # The worst of any process.
    state: str
    tone: str
    tripped: list[Tripped]


def breakers(now: datetime) -> dict[str, Any]:
    elsewhere, rows = gateway().tripped_elsewhere(now.timestamp()), []
    for system, here in gateway().breakers().items():
        everywhere = [Tripped(system, this_process(), here), *(t for t in elsewhere or () if t.system == system)]
        worst = min((each.state for each in everywhere), key=list(STATES).index)
        tripped = [each for each in everywhere if each.state is not State.CLOSED]
        rows.append(BreakerRow(SYSTEMS.get(system, system.capitalize()), *STATES[worst], tripped))
    return {"breakers": rows, "breakers_partial": elsewhere is None}


def deadlines(request: HttpRequest, now: datetime) -> list[Figure]:
    """Requests belong to a system of record. If its desk is in this admin, the desk says what is due."""
    figures = []
    for model in filter(admin.site.is_registered, apps.get_models()):
        if due := getattr(admin.site.get_model_admin(model), "deadlines", None):
            for label, tone, count, filters in due(business_date(now)):
                figures.append(Figure(label, count, way_to(request, model, **filters), tone))
    queue = way_to(request, HandOff)
    return [
        *figures,
        Figure("Tickets promised but not yet raised", HandOff.objects.filter(TICKET_OWED).count(), queue, "warn"),
        Figure("Customers waiting for a person", HandOff.objects.filter(status=Stage.WAITING).count(), queue, "violet"),
    ]


def standing(request: HttpRequest, now: datetime) -> dict[str, Any]:
    count = PendingAction.objects.filter(stuck(now)).count()
    return breakers(now) | {
        "deadlines": bars(deadlines(request, now)),
        "stuck": Figure("Actions stuck now", count, way_to(request, PendingAction, attention="stuck"), "bad"),
    }
