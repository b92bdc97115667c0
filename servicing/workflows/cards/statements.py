"""A card's statement, its interest line by line, and what paying only the minimum would cost."""

from datetime import date

from pydantic import Field

from finance.calendar import add_months
from finance.money import plain
from finance.words.dates import find_dates
from integrations.contracts.billing import bills_on_the_minimum
from integrations.contracts.cards import CREDITS, CardSnapshot
from integrations.contracts.errors import System
from policybook.rules.cards import billing_terms
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolResult, tool
from servicing.facts import Reading
from servicing.records import Json
from servicing.workflows.cards import roles
from servicing.workflows.cards.merchants import merchant_name
from servicing.workflows.cards.selection import WhichCard, chosen_card
from servicing.workflows.cards.summary import due_facts, standing

PREVIOUS = "previous"
MAX_ROWS = 200


class WhichStatement(WhichCard):
    month: str | None = Field(None, description=f'Such as "August", or "{PREVIOUS}". Leave it out for the latest.')


def position_of(card: CardSnapshot, month: str | None) -> int | None:
    """Among the card's statements, which are newest first."""
    if not month or month.strip().lower() == PREVIOUS:
        return next(iter(range(bool(month), len(card.statements))), None)
    # "May" is a month only after a word such as "in".
    dates = find_dates(f"in {month}")
    return next((n for n, each in enumerate(card.statements) if any(parts.matches(each.on) for parts in dates)), None)


def no_statement(card: CardSnapshot) -> ToolResult:
    status = "no_such_statement" if card.statements else "no_statement"
    return ToolResult(System.CARDS, subject=card.card_id, details={"status": status})


@tool("Looking up your card statement")
async def get_card_statement(turn: TurnContext, args: WhichStatement) -> ToolResult:
    """Shows a credit card statement: its balance, minimum due, due date and transactions."""
    card = await chosen_card(turn, args.card_id)
    position = position_of(card, args.month)
    if position is None:
        return no_statement(card)
    statement, earlier = card.statements[position], card.statements[position + 1 : position + 2]
    since = earlier[0].on if earlier else date.min
    lines = [each for each in card.transactions if since < each.on <= statement.on]
    past: list[Reading] = [
        (roles.STATEMENT_ON, statement.on),
        (roles.STATEMENT_BALANCE, max(statement.balance, 0)),
        (roles.PREVIOUS_DUE_ON, statement.due_on),
    ]
    facts = [
        (roles.LAST_FOUR, card.last_four),
        *(past if position else due_facts(card)),
        (roles.PREVIOUS_BALANCE, earlier[0].balance if earlier and earlier[0].balance > 0 else None),
        (roles.INTEREST, statement.interest.interest or None),
    ]
    rows: Json = {
        "rows": [
            {"on": each.on.isoformat(), "name": merchant_name(each.description), "amount": plain(each.owed)}
            for each in lines[:MAX_ROWS]
        ],
        "older": len(lines[MAX_ROWS:]),
    }
    details: Json = {"status": "past"} if position else standing(card, turn.today)
    return ToolResult(System.CARDS, facts, card.card_id, details=details, card="card_statement", data=rows)


@tool("Going through your card's interest")
async def explain_card_interest(turn: TurnContext, args: WhichStatement) -> ToolResult:
    """Why a credit card statement has interest, line by line: each balance carried, its days and its interest."""
    card = await chosen_card(turn, args.card_id)
    position = position_of(card, args.month)
    if position is None:
        return no_statement(card)
    statement, clauses = card.statements[position], billing_terms(await turn.policy()).citations
    facts: list[Reading] = [(roles.STATEMENT_ON, statement.on), (roles.INTEREST, statement.interest.interest)]
    if not statement.interest.lines:
        return ToolResult(System.CARDS, facts, card.card_id, clauses, {"status": "no_interest"})
    facts += [
        (roles.INTEREST_GST, statement.interest.gst),
        (roles.INTEREST_TOTAL, statement.interest.total),
        (roles.ANNUAL_RATE, statement.annual_rate_pct),
    ]
    for before in card.statements[position + 1 : position + 2]:
        credits = (each for each in card.transactions if each.kind in CREDITS and before.on < each.on <= before.due_on)
        facts += [
            (roles.PREVIOUS_BALANCE, before.balance),
            (roles.PREVIOUS_DUE_ON, before.due_on),
            (roles.PREVIOUS_PAID, sum(each.amount for each in credits)),
        ]
    for line in statement.interest.lines:
        facts += [
            (roles.LINE_AMOUNT, line.amount),
            (roles.LINE_FROM, line.after),
            (roles.LINE_UNTIL, line.until),
            (roles.LINE_DAYS, line.days),
            (roles.LINE_INTEREST, line.interest),
        ]
    return ToolResult(System.CARDS, facts, card.card_id, clauses, {"status": "charged"}, "card_interest")


@tool("Working out what the minimum would cost")
async def simulate_minimum_due(turn: TurnContext, args: WhichCard) -> ToolResult:
    """How long a credit card's balance would take to clear, and at what cost, if only the minimum due were paid."""
    card = await chosen_card(turn, args.card_id)
    terms, details = billing_terms(await turn.policy()), standing(card, turn.today)
    if not card.statements or card.statement_left == card.minimum_left:
        return ToolResult(System.CARDS, due_facts(card), card.card_id, terms.citations, details)
    bills = bills_on_the_minimum(card, turn.today, terms.billing)
    interest, gst = sum(bill.interest for bill in bills), sum(bill.gst for bill in bills)
    facts: list[Reading] = [
        *due_facts(card),
        (roles.BALANCE, card.balance),
        (roles.MONTHS_TO_CLEAR, len(bills) + bool(card.minimum_left)),
        (roles.CLEARED_ON, bills[-1].due_on),
        (roles.NEXT_INTEREST, bills[0].interest),
        (roles.ALL_INTEREST, interest),
        (roles.ALL_GST, gst),
        (roles.ALL_PAID, card.balance + interest + gst),
    ]
    points = [
        (turn.today, card.balance),
        *((bill.on, bill.balance) for bill in bills),
        (add_months(bills[-1].on, 1), 0),
    ]
    chart: Json = {"steps": [[on.isoformat(), plain(balance)] for on, balance in points]}
    return ToolResult(System.CARDS, facts, card.card_id, terms.citations, details, "card_minimum", chart)
