"""A turn as plain text, with each card as a list of its facts."""

from collections.abc import Sequence

from servicing.models import SupportMessage
from servicing.records import Result, TurnRecord
from servicing.text import storable


def turn_text(turn: TurnRecord, before: Sequence[SupportMessage] = ()) -> str:
    written = [f"{each.sender} (support): {each.text}" if each.words == each.text else each.text for each in before]
    clauses = "\n".join(f"  [{clause.id}] {clause.text}" for clause in turn.citations)
    return (
        storable(
            "\n\n".join(
                filter(
                    None,
                    [*written, turn.text or "(Sent to the person in this chat.)", *map(card_text, turn.cards), clauses],
                )
            )
        )
        + "\n\n"
    )


def card_text(card: Result) -> str:
    width = max((len(fact.label) for fact in card.facts), default=0)
    return "\n".join(f"  {fact.label:<{width}}  {fact.text}" for fact in card.facts)
