"""The linked account, its payees and its recent transfers."""

from typing import Literal

from integrations.contracts.errors import System
from integrations.contracts.transfers import PayeeSnapshot
from servicing.agent.context import TurnContext
from servicing.agent.tools import Arguments, ToolResult, tool
from servicing.facts import Reading
from servicing.payments.hearing import hear
from servicing.payments.payees import fits
from servicing.records import Json
from servicing.workflows.payments import roles

MAX_PAYEES = 10
MAX_TRANSFERS = 5


def payee_facts(payee: PayeeSnapshot) -> list[Reading]:
    return [
        (roles.SAVED_NAME, payee.name),
        (roles.PAYEE_BANK, payee.bank or None),
        (roles.PAYEE_BRANCH, payee.branch or None),
        (roles.PAYEE_ENDING, payee.account_ending or None),
        (roles.PAYEE_UPI, payee.masked_upi_id or None),
    ]


class Showing(Arguments):
    show: Literal["balance", "payees", "transfers"]


@tool("Looking up your linked account")
async def get_linked_account(turn: TurnContext, args: Showing) -> ToolResult:
    """The linked bank account's balance, its saved payees, or the latest transfers sent from it."""
    account = await turn.systems.linked_account()
    if account is None:
        return ToolResult(System.PAYMENTS, details={"status": "refused", "why": "no_linked_account"})
    details: Json = {"status": "found", "show": args.show}
    facts: list[Reading] = []
    # A message that names some payees is about them, which is how those past the first few are reached.
    words = hear(turn.message).words
    payees = [payee for payee in account.payees if any(fits(word, payee) for word in words)] or account.payees
    if args.show == "balance":
        facts = [
            (roles.LINKED_BALANCE, account.balance),
            (roles.LINKED_BANK, account.bank),
            (roles.LINKED_ENDING, account.ending),
        ]
    elif args.show == "payees":
        facts = [fact for payee in payees[:MAX_PAYEES] for fact in payee_facts(payee)]
        details["has_more"] = len(payees) > MAX_PAYEES
    else:
        names = {payee.payee_id: payee.name for payee in payees}
        transfers = [transfer for transfer in account.transfers if transfer.payee_id in names]
        for transfer in transfers[:MAX_TRANSFERS]:
            facts += [
                (roles.EARLIER_PAYEE, names[transfer.payee_id]),
                (roles.EARLIER_AMOUNT, transfer.amount),
                (roles.EARLIER_ON, transfer.on),
                (roles.EARLIER_RAIL, transfer.rail.name),
            ]
        details["has_more"] = len(transfers) > MAX_TRANSFERS
    card = {"payees": "payees", "transfers": "transfers"}.get(args.show) if facts else None
    return ToolResult(System.PAYMENTS, facts, account.account_id, details=details, card=card)
