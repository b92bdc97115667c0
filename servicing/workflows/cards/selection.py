"""Which of the customer's cards a tool is about."""

from pydantic import Field

from integrations.contracts.cards import CardSnapshot
from integrations.contracts.errors import Forbidden
from servicing.agent.context import TurnContext
from servicing.agent.tools import Arguments, ToolError
from servicing.facts import Reading
from servicing.records import ErrorCode
from servicing.workflows.cards import roles


class WhichCard(Arguments):
    card_id: str | None = Field(None, description="Or its last four digits. Leave it out unless there are several.")


async def chosen_card(turn: TurnContext, card_id: str | None) -> CardSnapshot:
    cards = await turn.systems.cards()
    if not cards:
        raise ToolError(ErrorCode.NO_CARD, "This customer has no credit card with us. Say so.")
    if card_id:
        name = card_id.strip().casefold()
        cards = tuple(card for card in cards if name in (card.card_id.casefold(), card.last_four))
    if not cards:
        raise Forbidden
    if len(cards) > 1:
        raise ToolError(ErrorCode.WHICH_CARD, "Ask which card they mean, by its last four digits.")
    return cards[0]


def card_names(card: CardSnapshot) -> list[Reading]:
    return [(roles.CARD_ID, card.card_id), (roles.LAST_FOUR, card.last_four)]
