"""Where a card stands today."""

from datetime import date

from finance.money import decimal_places
from integrations.contracts.cards import CardSnapshot
from integrations.contracts.errors import System
from policybook.rules.cards import MONTHS_IN_A_YEAR
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolResult, tool
from servicing.facts import Reading
from servicing.records import Json
from servicing.workflows.cards import roles
from servicing.workflows.cards.selection import WhichCard, card_names, chosen_card
from servicing.workflows.cards.transactions import merchants_of


def balance_facts(card: CardSnapshot) -> list[Reading]:
    return [
        (roles.BALANCE, max(card.balance, 0)),
        (roles.IN_CREDIT, -card.balance if card.balance < 0 else None),
        (roles.AVAILABLE, card.available_credit),
    ]


def block_facts(card: CardSnapshot) -> list[Reading]:
    block = card.block
    return [(roles.BLOCKED_ON, block.on), (roles.REPLACEMENT_DUE_ON, block.replacement_due_on)] if block else []


def due_facts(card: CardSnapshot) -> list[Reading]:
    """The latest statement, and what is left of it once something has been paid."""
    if not card.statements:
        return []
    latest, paid = card.statements[0], card.paid_since_statement
    facts: list[Reading] = [
        (roles.STATEMENT_ON, latest.on),
        (roles.STATEMENT_BALANCE, max(latest.balance, 0)),
        (roles.MINIMUM_DUE, latest.minimum_due),
        (roles.STATEMENT_DUE_ON, latest.due_on),
    ]
    if paid:
        facts += [
            (roles.STATEMENT_PAID, paid),
            (roles.STATEMENT_LEFT, card.statement_left),
            (roles.MINIMUM_LEFT, card.minimum_left),
        ]
    return facts


def standing(card: CardSnapshot, today: date) -> Json:
    if not card.statements:
        status = "no_statement"
    elif not card.statement_left:
        status = "paid"
    elif not card.minimum_left:
        status = "minimum_paid"
    else:
        status = "overdue" if card.statements[0].due_on < today else "due"
    return {"status": status, "blocked": bool(card.block), "autopay": card.autopay}


def card_summary(card: CardSnapshot, today: date, shown_as: str | None = None) -> ToolResult:
    monthly = card.annual_rate_pct / MONTHS_IN_A_YEAR
    facts: list[Reading] = [
        *card_names(card),
        *balance_facts(card),
        (roles.CREDIT_LIMIT, card.credit_limit),
        (roles.ANNUAL_RATE, card.annual_rate_pct),
        # A rounded rate would not be the one that is charged.
        (roles.MONTHLY_RATE, monthly if decimal_places(monthly) <= 2 else None),
        *due_facts(card),
        *block_facts(card),
    ]
    # The local planner listens for these names.
    data: Json = {"merchants": [*merchants_of(card)]}
    return ToolResult(System.CARDS, facts, card.card_id, details=standing(card, today), card=shown_as, data=data)


@tool("Looking up your card")
async def get_card_details(turn: TurnContext, args: WhichCard) -> ToolResult:
    """A credit card's balance, limit, rate and what is due. Use it to show a summary, or if the context lacks them."""
    return card_summary(await chosen_card(turn, args.card_id), turn.today, shown_as="credit_card")
