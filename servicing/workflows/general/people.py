"""Handing a conversation to a person. It changes no account, so it is no action and needs no confirmation."""

import asyncio
import time
from typing import Literal

from pydantic import Field

from actions import waiting
from integrations.contracts.errors import System
from integrations.database import off_loop
from integrations.stand_ins import replaceable
from policybook.rules import complaint_terms
from policybook.versions import load_policy
from servicing.agent.context import TurnContext
from servicing.agent.tools import Arguments, ToolResult, tool
from servicing.facts import Reading
from servicing.models import HandOff, Reason
from servicing.records import Json
from servicing.support import hand_offs
from servicing.support.summary import summarise
from servicing.workflows.general import roles
from servicing.workflows.proposals import occasion

POLL_S = 0.05


class Why(Arguments):
    reason: Literal["asked", "hardship", "bereavement", "safety", "misunderstood"] = Field("asked")


@tool("Finding a colleague", changes_actions=True)
async def hand_off(turn: TurnContext, args: Why) -> ToolResult:
    """Hands the conversation to a person, with no confirmation. Call it alone and write nothing: code words the reply.

    Use it at the first request for a person or a call, and when the customer tells of hardship, a death, or danger.
    """
    opened = await off_loop(hand_offs.hand_over)(occasion(turn), Reason(args.reason), summarise(turn))
    details: Json = {"status": "queued", "reason": args.reason, "hand_off_id": str(opened.id)}
    if opened.ticket_opened_on is None:
        return ToolResult(System.SERVICE_OPS, details=details, card="hand_off")
    await wait_for_ticket(opened)
    # Not through the gateway: a customer can reach a person when every system is down.
    terms = complaint_terms(opened.ticket_opened_on, await off_loop(load_policy)(turn.policy_version))
    facts: list[Reading] = [
        (roles.REQUEST_REFERENCE, opened.ticket_reference or None),
        (roles.REQUEST_DUE_ON, opened.ticket_due_on),
    ]
    return ToolResult(
        System.SERVICE_OPS, facts, clauses=terms.citations, details=details | {"status": "ticket"}, card="hand_off"
    )


@tool("Leaving the queue", changes_actions=True)
async def withdraw_hand_off(turn: TurnContext, args: Arguments) -> ToolResult:
    """Takes the customer out of the queue for a person, when they say that they no longer want one."""
    left = await off_loop(hand_offs.withdraw)(occasion(turn))
    status = "not_waiting" if left is None else "ticket_stays_open" if left.ticket_due_on else "withdrawn"
    return ToolResult(System.SERVICE_OPS, details={"status": status})


@replaceable
async def wait_for_ticket(opened: HandOff) -> None:
    give_up = time.monotonic() + waiting.PATIENCE_S
    while opened.ticket_owed and time.monotonic() < give_up:
        await asyncio.sleep(POLL_S)
        await off_loop(opened.refresh_from_db)()
