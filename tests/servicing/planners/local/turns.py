from integrations.contracts.errors import SystemUnavailable
from integrations.gateway import CustomerSystems


def calls(turn):
    return [(call.name, call.arguments) for call in turn.calls]


def tools(turn):
    return [call.name for call in turn.calls]


def statuses(turn):
    return [action.status for action in turn.actions]


def shown(turn):
    return {fact.role: fact.value for fact in turn.shown_facts}


def take_down(monkeypatch, read, system):
    async def unavailable(*args, **options):
        raise SystemUnavailable(system)

    monkeypatch.setattr(CustomerSystems, read, unavailable)
