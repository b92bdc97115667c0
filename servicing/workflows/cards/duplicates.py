"""Shows a customer their likely duplicate charges, when they ask and as a next step."""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext as _

from finance.money import plain
from integrations.contracts.errors import System
from integrations.gateway import CustomerSystems
from policybook.parameters import Policy
from policybook.rules.cards import card_dispute_terms, duplicate_terms
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolResult, tool
from servicing.facts import Reading
from servicing.records import Json
from servicing.workflows.cards import roles
from servicing.workflows.cards.merchants import merchant_name
from servicing.workflows.cards.repeats import Repeat, duplicates, find_repeats
from servicing.workflows.cards.selection import WhichCard, chosen_card
from servicing.workflows.cards.transactions import transaction_facts
from servicing.workflows.next_steps import NextStep, Rank

MAX_DUPLICATES = 3
MAX_HONEST = 6


def duplicate_facts(repeat: Repeat) -> list[Reading]:
    return [*transaction_facts(repeat.extra[-1]), (roles.TIMES_CHARGED, len(repeat.charges))]


@tool("Checking your card for duplicate charges")
async def find_duplicate_charges(turn: TurnContext, args: WhichCard) -> ToolResult:
    """Finds the credit card charges that look like duplicates, and says why other repeats were left alone."""
    card = await chosen_card(turn, args.card_id)
    terms = duplicate_terms(await turn.policy(), turn.today)
    repeats = find_repeats(card, terms)
    found = [repeat for repeat in repeats if repeat.extra][:MAX_DUPLICATES]
    honest = [repeat for repeat in repeats if not repeat.extra][:MAX_HONEST]
    left_alone: list[Json] = [
        {"merchant": merchant_name(repeat.charges[-1].description), "because": repeat.verdict.value}
        for repeat in honest
    ]
    data: Json = {
        "times": {
            repeat.extra[-1].transaction_id: [f"{charge.at:%H:%M}" for charge in repeat.charges] for repeat in found
        },
        "honest": [
            each | {"amount": plain(repeat.charges[-1].amount), "id": repeat.charges[-1].transaction_id}
            for each, repeat in zip(left_alone, honest, strict=True)
        ],
    }
    return ToolResult(
        System.CARDS,
        [fact for repeat in found for fact in duplicate_facts(repeat)],
        card.card_id,
        terms.citations,
        {"status": "found" if found else "none", "left_alone": [*left_alone]},
        "card_duplicates" if found or honest else None,
        data,
    )


async def duplicate_steps(systems: CustomerSystems, policy: Policy, today: date) -> Sequence[NextStep]:
    terms = duplicate_terms(policy, today)
    return [
        NextStep(
            Rank.DUPLICATE_CHARGE,
            card_dispute_terms(repeat.extra[-1].on, repeat.extra[-1].amount, policy, today).last_day,
            ToolResult(System.CARDS, transaction_facts(repeat.extra[-1]), card.card_id, terms.citations),
            title=_("You may have been charged twice"),
            sentence=_(
                "The card charge of {transaction.amount} at “{transaction.merchant}” on {transaction.on} looks like a "
                "duplicate."
            ),
            button=_("Dispute it"),
            message=_("Dispute the duplicate charge %(id)s") % {"id": repeat.extra[-1].transaction_id},
        )
        for card in await systems.cards()
        for repeat in duplicates(card, terms)[:MAX_DUPLICATES]
    ]
