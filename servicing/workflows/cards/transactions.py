"""A card's transactions, as facts and as a list to choose from."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from integrations.contracts.cards import CREDITS, CardSnapshot, TransactionKind, TransactionSnapshot
from integrations.contracts.errors import System
from policybook.rules.cards import duplicate_terms
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolResult, tool
from servicing.facts import Reading
from servicing.records import Json
from servicing.text import MAX_MESSAGE_LENGTH
from servicing.workflows.cards import roles
from servicing.workflows.cards.merchants import merchant_name
from servicing.workflows.cards.picking import Description, describe
from servicing.workflows.cards.repeats import disputed, duplicates, purchases, refunded
from servicing.workflows.cards.selection import WhichCard, chosen_card

MAX_LISTED = 10
MAX_MERCHANTS = 100


class WhichTransactions(WhichCard):
    described_as: str | None = Field(
        None,
        description="The customer's own words for the merchant, the amount or the date, if they gave any.",
        max_length=MAX_MESSAGE_LENGTH,
    )


def merchants_of(card: CardSnapshot) -> list[str]:
    """Those used most recently."""
    descriptions = list(dict.fromkeys(each.description for each in purchases(card)))
    return list(dict.fromkeys(map(merchant_name, descriptions[:MAX_MERCHANTS])))


def description_of(turn: TurnContext, card: CardSnapshot, words: str | None) -> Description:
    return describe(words or "", merchants_of(card), turn.today, (card.card_id, card.last_four))


def transaction_facts(transaction: TransactionSnapshot) -> list[Reading]:
    return [
        (roles.TRANSACTION_ID, transaction.transaction_id),
        (roles.MERCHANT, merchant_name(transaction.description)),
        (roles.CREDITED if transaction.kind in CREDITS else roles.CHARGED, transaction.amount),
        (roles.TRANSACTION_ON, transaction.on),
    ]


async def listing(
    turn: TurnContext, card: CardSnapshot, transactions: Sequence[TransactionSnapshot], status: str
) -> ToolResult:
    terms = duplicate_terms(await turn.policy(), turn.today)
    states = {each.transaction_id: each.kind.value for each in card.transactions}
    states |= {each.transaction_id: "disputable" for each in purchases(card) if each.on >= terms.since}
    states |= {each.transaction_id: "duplicate" for repeat in duplicates(card, terms) for each in repeat.extra}
    states |= dict.fromkeys(refunded(card), "refunded") | dict.fromkeys(disputed(card), "disputed")
    listed = transactions[:MAX_LISTED]
    details: Json = {"status": status, "states": {each.transaction_id: states[each.transaction_id] for each in listed}}
    return ToolResult(
        System.CARDS,
        [(roles.LAST_FOUR, card.last_four), *(fact for each in listed for fact in transaction_facts(each))],
        card.card_id,
        details=details,
        card="card_transactions" if listed else None,
        data={
            "older": len(transactions) - len(listed),
            "times": {
                each.transaction_id: f"{each.at:%H:%M}" for each in listed if each.kind is TransactionKind.PURCHASE
            },
        },
    )


@tool("Looking up your card's transactions")
async def get_card_transactions(turn: TurnContext, args: WhichTransactions) -> ToolResult:
    """A credit card's latest transactions, or those that fit the customer's words, with the total spent on those."""
    card = await chosen_card(turn, args.card_id)
    description = description_of(turn, card, args.described_as)
    fitting = description.among(card.transactions) if description.tests else []
    if not fitting:
        status = "none" if not card.transactions else "no_match" if description.tests else "latest"
        return await listing(turn, card, card.transactions, status)
    found, given_back = await listing(turn, card, fitting, "matched"), refunded(card)
    spent = [each.amount for each in description.among(purchases(card)) if each.transaction_id not in given_back]
    return replace(found, facts=[*found.facts, (roles.SPENT, sum(spent) if len(fitting) > 1 and spent else None)])
