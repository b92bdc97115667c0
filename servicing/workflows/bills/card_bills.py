"""Paying a credit card: its statement, its minimum, its whole balance or a stated amount."""

from dataclasses import replace
from datetime import date, time
from typing import Literal

from pydantic import Field

from actions.consent import Subject
from finance.calendar import add_months
from finance.card_minimum import Billing
from finance.money import Paise
from integrations.contracts.billing import next_statement
from integrations.contracts.bills import PayCard, credited_to
from integrations.contracts.cards import CardSnapshot, TransactionKind, TransactionSnapshot
from integrations.contracts.errors import System
from policybook.rules.cards import billing_terms
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolError, ToolResult, tool
from servicing.facts import Reading
from servicing.records import ErrorCode, Json
from servicing.workflows.bills import roles
from servicing.workflows.bills.funding import QUESTION, amount_heard, proofs_of, read_back
from servicing.workflows.cards import roles as card_roles
from servicing.workflows.cards.selection import WhichCard, chosen_card
from servicing.workflows.cards.summary import balance_facts, due_facts, standing
from servicing.workflows.manifest import ActionType
from servicing.workflows.proposals import withdraw

KIND = PayCard.kind
Portion = Literal["total", "minimum", "balance"]
WHY = {
    None: "The amount that the customer named.",
    "total": "What is left to pay of the latest statement.",
    "minimum": "What is left to pay of the minimum due.",
    "balance": "The card's whole balance.",
}


class PayingCard(WhichCard):
    portion: Portion | None = Field(
        None, description="Only if they chose: the statement's total, its minimum, or the balance with unbilled spends."
    )
    amount_text: str | None = Field(None, description="The customer's own words, only if they named an amount.")


@tool("Preparing your card payment", changes_actions=True)
async def prepare_card_payment(turn: TurnContext, args: PayingCard) -> ToolResult:
    """Reads back a payment to a credit card from the linked account. It moves no money.

    With no portion and no amount, it gives the choices to ask about. Call it only when the customer asks to pay today.
    """
    card = await chosen_card(turn, args.card_id)
    await withdraw(turn, KIND, card.card_id)
    card = await fresh_card(turn, card.card_id)
    amount = await amount_heard(turn, f"{card.card_id}, {args.portion or 'no portion named'}", args.amount_text)
    if args.portion:
        if amount not in (None, amounts_of(card)[args.portion]):
            message = "That amount is not the portion that they named. Ask which they mean."
            raise ToolError(ErrorCode.UNCLEAR_AMOUNT, message, reason="several")
        amount = amounts_of(card)[args.portion]
    return await preview(turn, card, amount, args.portion)


async def fresh_card(turn: TurnContext, card_id: str) -> CardSnapshot:
    await turn.systems.cards(fresh=True)
    return await chosen_card(turn, card_id)


def amounts_of(card: CardSnapshot) -> dict[Portion, Paise]:
    total, minimum = (card.statement_left, card.minimum_left) if card.statements else (0, 0)
    return {"total": total, "minimum": minimum, "balance": max(card.balance, 0)}


def interest_after(card: CardSnapshot, amount: Paise, today: date, billing: Billing) -> Paise:
    """The next statement's interest and GST, if this is paid today and nothing else is paid or spent."""
    latest, payment = card.statements[0], TransactionSnapshot("", TransactionKind.PAYMENT, today, time.max, "", amount)
    paid = replace(card, transactions=(payment, *card.transactions))
    return next_statement(paid, max(add_months(latest.on, 1), latest.due_on, today), billing).interest.total


async def preview(turn: TurnContext, card: CardSnapshot, amount: Paise | None, portion: Portion | None) -> ToolResult:
    owed, facts = amounts_of(card), list[Reading]([(card_roles.LAST_FOUR, card.last_four)])
    if not amount or amount > owed["balance"]:
        status = "nothing_owed" if not owed["balance"] else "more_than_owed" if amount else "needs_amount"
        choices: Json = {"status": status, "standing": standing(card, turn.today)["status"]}
        return ToolResult(System.CARDS, facts + balance_facts(card) + due_facts(card), card.card_id, details=choices)

    terms, is_short = billing_terms(await turn.policy()), amount < owed["total"]
    is_collected = is_short and card.autopay and turn.today < card.statements[0].due_on
    if is_short:
        interest = 0 if is_collected else interest_after(card, amount, turn.today, terms.billing)
        facts += [
            (roles.LEFT_AFTER, owed["total"] - amount),
            (roles.NEXT_INTEREST, interest or None),
            (card_roles.MINIMUM_LEFT, owed["minimum"] if amount < owed["minimum"] else None),
        ]
    details: Json = {
        "portion": portion,
        "autopay": is_collected,
        "paid_today": any(each.kind is TransactionKind.PAYMENT and each.on == turn.today for each in card.transactions),
    }
    return await read_back(
        turn,
        lambda account_id: PayCard(account_id, card.card_id, turn.today, amount, credited_to(card)),
        ToolResult(System.PAYMENTS, facts, card.card_id, terms.citations if is_short else (), details),
        bill=f"Card ending {card.last_four}",
        why=WHY[portion],
    )


async def preview_again(turn: TurnContext, command: PayCard) -> ToolResult:
    """After another payment or a refund the old amount may not be what is meant, so it is asked for again."""
    card = await fresh_card(turn, command.card_id)
    return await preview(turn, card, command.amount if credited_to(card) == command.credited else None, None)


async def afterwards(turn: TurnContext, command: PayCard) -> list[Reading]:
    return balance_facts(await fresh_card(turn, command.card_id))


CARD_PAYMENT = ActionType(
    kind=KIND,
    tools=("prepare_card_payment",),
    subject=Subject.CARD_BILL,
    question=QUESTION,
    preview_again=preview_again,
    afterwards=afterwards,
    proofs=proofs_of(KIND, "card bill कार्ड बिल"),
)
