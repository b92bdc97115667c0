"""What only the lender can check before it signs, since the file holds masked words and a part of the log."""

from collections.abc import Iterable, Iterator

from actions.models import PendingAction, Status
from audit.checkpoints import read_history
from audit.hashing import GENESIS
from audit.models import Event
from audit.verification import links_by_chain, walk
from servicing.models import Conversation, Turn
from servicing.replay.report import Replay, Topic
from servicing.replay.stored import ERASED

MOVES = {f"action.{status}": status for status in Status.values}


def standing(chain: str) -> tuple[int, list[str]]:
    """A signature must not lend its weight to a chain that the checkpoints contradict."""
    history = read_history(since_last_full=True)
    faults = list(history.faults)
    for _, links in links_by_chain(Event.objects.filter(chain=chain)):
        if bad := walk(links, (0, GENESIS), history.marks[chain])[1]:
            faults.append(f"The customer's audit chain breaks {bad.place}: {bad.reason}.")
    return history.head(chain)[0], faults


def action_faults(chain: str, events: Iterable[Event], actions: Iterable[PendingAction]) -> Iterator[str]:
    """Against the whole chain, because an action may have ended after the file's last day."""
    ids = {event.action_id for event in events if event.kind in MOVES}
    moves = Event.objects.filter(chain=chain, action_id__in=ids, kind__in=MOVES).order_by("sequence")
    logged = {e.action_id: (e.data.get("kind"), MOVES[e.kind], e.data.get("reference", "")) for e in moves}
    stored = {action.id: (action.kind, action.status, action.reference) for action in actions}
    for id, told in logged.items():
        if id is None or stored.get(id) != told:
            yield f"The audit log does not bear out what became of action {id}."


def erasure_faults(chain: str, conversations: Iterable[Conversation]) -> Iterator[str]:
    logged = set(Event.objects.filter(chain=chain, kind=ERASED).values_list("conversation_id", flat=True))
    for conversation in conversations:
        if conversation.erased_at and conversation.id not in logged:
            yield f"Conversation {conversation.id} is marked as erased, but the audit log has no erasure."


def turn_faults(row: Turn, replayed: Replay) -> Iterator[str]:
    """A formula that has changed since is no fault in the records."""
    if parts := [check.name for check in replayed.differences if check.topic is Topic.RECORD]:
        yield f"Turn {row.number} of conversation {row.conversation_id} differs from its records: {'; '.join(parts)}."
