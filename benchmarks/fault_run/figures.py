"""What happened in a run, counted from the database, the logs and the customers' own records."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import groupby, pairwise

from actions.models import PendingAction
from audit.models import Event
from benchmarks.fault_run.traffic import Traffic
from servicing.models import Turn


def faults_met(traffic: Traffic) -> dict[str, int]:
    faults = traffic.faults
    return {
        "Conversations with two turns running at once": overlapping_conversations(),
        "Replies lost after the system had answered": faults.lost_replies,
        "Workers killed": faults.kills,
        "Confirmations stored while Redis was down": PendingAction.objects.filter(
            confirmed_at__range=faults.outage
        ).count(),
    }


def figures(traffic: Traffic) -> Iterator[tuple[str, object]]:
    conversations = [conversation for visit in traffic.visits for conversation in visit.conversations]
    asked_for = PendingAction.objects.filter(id__in=[id for each in conversations if (id := each.account.action_id)])
    confirmed = asked_for.exclude(confirmed_at=None)
    consents = Event.objects.filter(kind="action.confirmed").values_list("data", flat=True)
    yield "Actions", tally(Counter(action.kind for action in asked_for))
    yield "Endings", tally(Counter(f"{action.status} {action.reason}".strip() for action in asked_for))
    yield "Fresh previews after a rejection, left unanswered", PendingAction.objects.count() - len(asked_for)
    yield "Customers", tally(traffic.habits)
    yield "Confirmed by", tally(Counter(consent["by"] for consent in consents))
    yield from faults_met(traffic).items()
    yield "Attempts in the killed workers' hands", traffic.faults.attempts_cut_off
    yield "From Redis's return until both workers and beat were at work", f"{traffic.faults.recovery_s:.1f} s"
    yield "Actions by number of attempts", dict(sorted(Counter(action.attempts for action in confirmed).items()))
    waits = [(each.ended_at - each.confirmed_at) for each in confirmed if each.ended_at and each.confirmed_at]
    yield "From confirmation to ending", spread([wait.total_seconds() for wait in waits])
    yield "From message to reply", spread([seconds for each in conversations for seconds in each.reply_times_s])


def overlapping_conversations() -> int:
    turns = Turn.objects.order_by("conversation_id", "started_at").only("conversation_id", "started_at", "duration_ms")
    return sum(
        any(b.started_at - a.started_at < timedelta(milliseconds=a.duration_ms or 0) for a, b in pairwise(own))
        for _, own in groupby(turns, lambda turn: turn.conversation_id)
    )


def tally(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.most_common())


def spread(seconds: Sequence[float]) -> str:
    if not (ordered := sorted(seconds)):
        return "none"
    p50, p95 = (ordered[len(ordered) * share // 100] for share in (50, 95))
    return f"p50 {p50:.1f} s, p95 {p95:.1f} s, longest {ordered[-1]:.1f} s, of {len(ordered):,}"
