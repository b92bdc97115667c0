"""What a borrower may ask, and the tools or context that answer it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from django.utils.translation import gettext as _

from integrations.contracts.errors import System
from servicing.agent.context import TurnContext
from servicing.agent.dispatch import Request
from servicing.records import ErrorCode, Json, Result
from servicing.workflows.general.wording.errors import system_down
from servicing.workflows.general.wording.talk import someone_else
from servicing.workflows.intents import ACCOUNTS, ActionWording, Ask, Intent, Skills, Step
from servicing.workflows.loans.references import loans_of, running, under_discussion
from servicing.workflows.loans.slots import MAXIMUM, read_slots
from servicing.workflows.loans.wording import choosing, foreclosure, past, prepayment, standing

MAX_LOANS = 3
WHOSE = (ACCOUNTS, "not_theirs")

Plan = Callable[[TurnContext, Ask], Sequence[Step]]


def for_each_loan(step: Callable[[TurnContext, Ask, Json], Step], *, all_by_default: bool = False) -> Plan:
    """An id that is not the customer's goes to the tool like any other, and the tool refuses it."""

    def plan(turn: TurnContext, ask: Ask) -> Sequence[Step]:
        if ask.slots.get("not_theirs"):
            return [someone_else(turn)]
        if System.LOANS in turn.unavailable:
            return [system_down(System.LOANS)]
        named = ask.slots.get(ACCOUNTS)
        if named == []:
            return [choosing.no_such_loan(turn, ask)]
        candidates = [loan.subject for loan in running(loans_of(turn))]
        if isinstance(named, list):
            ids = [str(id) for id in named]
        # To say that nothing is overdue, while something is on another loan, would mislead.
        elif len(loans_of(turn)) > 1 and ask.intent != "overdue" and (current := under_discussion(turn)):
            ids = [current]
        else:
            ids = candidates if all_by_default and len(candidates) <= MAX_LOANS else []
        if len(ids) > MAX_LOANS or (len(ids) > 1 and ask.slots.get("book") and ask.intent == "prepay"):
            return [choosing.which_loan(turn)]
        return [step(turn, ask, {"loan_id": id}) for id in ids] or [step(turn, ask, {})]

    return plan


def from_context(turn: TurnContext, ask: Ask, which: Json) -> Step:
    # After a booking in this very turn, the context's figures are out of date.
    current = (loan for loan in loans_of(turn) if loan.facts[0].id in turn.facts)
    return next((loan for loan in current if loan.subject == which.get("loan_id")), Request("get_loan_details", which))


def from_tool(tool: str, *, all_by_default: bool = False) -> Plan:
    return for_each_loan(lambda turn, ask, which: Request(tool, which), all_by_default=all_by_default)


def prepay(turn: TurnContext, ask: Ask, which: Json) -> Step:
    amount, option = ask.slots.get("amount"), ask.slots.get("option")
    how_much: Json = {"use_maximum": True} if amount == MAXIMUM else {"amount_text": amount} if amount else {}
    if ask.slots.get("book") and not ask.slots.get("later"):
        return Request("prepare_prepayment", which | how_much | ({"option": option} if option else {}))
    return Request("simulate_prepayment", which | how_much)


def known(name: str, guess: Callable[[], str], why: str | None = None) -> Intent:
    plan = for_each_loan(from_context, all_by_default=True)
    return Intent(name, plan, guess=guess, takes=WHOSE, simple=True, why=why)


def rule_on(topic: str) -> Ask:
    return Ask("policy", text=topic)


ASKED_BY = {
    "get_loan_details": "loan_details",
    "get_schedule": "schedule",
    "explain_emi_change": "emi_change",
    "get_payment_history": "payments",
    "simulate_prepayment": "prepay",
    "prepare_prepayment": "prepay",
    "quote_foreclosure": "foreclose",
}


def recall(call: Result) -> Ask | None:
    if call.name not in ASKED_BY:
        return None
    given = call.arguments
    slots: Json = {
        ACCOUNTS: [loan] if (loan := call.subject or given.get("loan_id")) else None,
        "amount": MAXIMUM if given.get("use_maximum") else given.get("amount_text"),
        "option": given.get("option"),
        "book": call.name == "prepare_prepayment",
    }
    return Ask(ASKED_BY[call.name], {name: value for name, value in slots.items() if value})


SKILLS = Skills(
    intents=(
        known("next_emi", lambda: _("Would you like to know about your next EMI?"), why="emi_change"),
        known("balance", lambda: _("Would you like to know your outstanding balance?")),
        known("rate", lambda: _("Would you like to know your interest rate?"), why="emi_change"),
        known("emi_count", lambda: _("Would you like to know how many EMIs are left?")),
        known("end_date", lambda: _("Would you like to know when your loan ends?")),
        known("borrowed", lambda: _("Would you like to know how much you borrowed?")),
        known("overdue", lambda: _("Would you like to know whether anything is overdue?"), why="bounces"),
        Intent(
            "loan_details",
            from_tool("get_loan_details", all_by_default=True),
            guess=lambda: _("Would you like a summary of your loan?"),
            takes=WHOSE,
        ),
        Intent(
            "schedule",
            from_tool("get_schedule"),
            guess=lambda: _("Would you like to see your repayment schedule?"),
            takes=WHOSE,
            simple=True,
        ),
        Intent(
            "interest",
            from_tool("get_schedule"),
            guess=lambda: _("Would you like to see how much interest you are paying?"),
            takes=WHOSE,
        ),
        Intent(
            "emi_change",
            from_tool("explain_emi_change"),
            guess=lambda: _("Would you like to know why your EMI changed?"),
            takes=WHOSE,
            meanwhile=rule_on("rate reset"),
        ),
        Intent(
            "payments",
            from_tool("get_payment_history", all_by_default=True),
            guess=lambda: _("Would you like to see your recent payments?"),
            takes=WHOSE,
            meanwhile=Ask("emi_count"),
        ),
        Intent(
            "bounces",
            from_tool("get_payment_history", all_by_default=True),
            guess=lambda: _("Would you like me to check for failed payments?"),
            takes=WHOSE,
            meanwhile=Ask("overdue"),
        ),
        Intent(
            "prepay",
            for_each_loan(prepay),
            guess=lambda: _("Are you asking about a part-prepayment?"),
            takes=(*WHOSE, "amount", "option", "later", "book"),
            keeps=("amount", "option"),
            deeds="prepay prepayment prepaying pay payment प्रीपेमेंट",
            acts=True,
            meanwhile=rule_on("part-prepayment limit"),
        ),
        Intent(
            "prepay_limits",
            from_tool("simulate_prepayment"),
            guess=lambda: _("Would you like to know how much you can prepay?"),
            takes=WHOSE,
            meanwhile=rule_on("part-prepayment limit"),
        ),
        Intent(
            "foreclose",
            from_tool("quote_foreclosure"),
            guess=lambda: _("Would you like to know what it costs to close your loan?"),
            takes=(*WHOSE, "later", "book"),
            deeds="close closing foreclose foreclosure preclose settle band बंद",
            meanwhile=rule_on("foreclosure charge"),
        ),
    ),
    examples=Path(__file__).with_name("examples.txt"),
    synonyms=Path(__file__).with_name("synonyms.txt"),
    wording={
        "loan": choosing.named(standing.answer),
        "get_loan_details": choosing.named(standing.answer),
        "get_schedule": choosing.named(standing.schedule),
        "explain_emi_change": choosing.named(past.emi_change),
        "get_payment_history": choosing.named(past.payments),
        "simulate_prepayment": choosing.named(prepayment.answer),
        "prepare_prepayment": choosing.named(prepayment.answer),
        "quote_foreclosure": choosing.named(foreclosure.answer),
    },
    errors={
        ErrorCode.WHICH_LOAN: lambda turn, result, ask: choosing.which_loan(turn),
        ErrorCode.LOAN_CLOSED: standing.closed,
        ErrorCode.NOT_RECONCILED: standing.not_reconciled,
    },
    actions={
        "part_prepayment": ActionWording(choosing.named(prepayment.answer), "prepay", "prepayment prepay payment")
    },
    can_do=lambda: _("I can help with your EMIs, balance and payments, a part-prepayment, or closing a loan."),
    read=read_slots,
    recall=recall,
)
