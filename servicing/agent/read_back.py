"""Says what the customer is about to confirm, from the stored preview and not from a planner."""

from servicing.agent.context import TurnContext
from servicing.agent.reply import Reply


async def read_back(turn: TurnContext, reply: Reply) -> None:
    """If the guard stops any of it, a typed yes cannot confirm the action. Its card still can."""
    previews = {call.details.get("action_id"): call for call in turn.calls if call.facts}
    for id in list(turn.awaiting):
        wording = turn.assistant.actions[turn.actions[id].kind].read_back
        # The code field's own refusal is about the card in front of them.
        if wording is None or id not in previews or "code" in previews[id].details:
            continue
        stopped = len(reply.stopped)
        await reply.say(" ".join(wording(previews[id])), again=True)
        if len(reply.stopped) > stopped:
            turn.awaiting.remove(id)
