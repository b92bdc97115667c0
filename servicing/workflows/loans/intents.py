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
from servicing.workflows.loans import requests
from servicing.workflows.loans.aims import GOAL_CUE, OPTIONS_CUE
from servicing.workflows.loans.references import loans_of, running, under_discussion
from servicing.workflows.loans.slots import A_SUM_TO_PREPAY, MAXIMUM, read_slots
from servicing.workflows.loans.wording import arrears, choosing, foreclosure, goals, past, prepayment, resets, standing

MAX_LOANS = 3
WHOSE = (ACCOUNTS, "not_theirs")
OVERDUE_BRIEFLY = Ask("overdue", {"briefly": True})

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
        if len(ids) > MAX_LOANS or (len(ids) > 1 and may_prepare(ask)):
            return [choosing.which_loan(turn)]
        return [step(turn, ask, {"loan_id": id}) for id in ids] or [step(turn, ask, {})]

    return plan


def may_prepare(ask: Ask) -> bool:
    """An action is for one loan, so with several in play the customer is asked which."""
    if ask.intent in ("prepay", "foreclose"):
        return bool(ask.slots.get("book"))
    return ask.intent in ("dispute_bounce", "cooling_off") or "choice" in ask.slots


def from_tool(tool: str, *, all_by_default: bool = False) -> Plan:
    return for_each_loan(lambda turn, ask, which: Request(tool, which), all_by_default=all_by_default)


def known(name: str, guess: Callable[[], str], why: str | None = None) -> Intent:
    plan = for_each_loan(requests.from_context, all_by_default=True)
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
    "prepare_foreclosure": "foreclose",
    "compare_closing_dates": "when_to_close",
    "get_failed_payments": "bounces",
    "prepare_bounce_dispute": "dispute_bounce",
    "get_overdue_dues": "overdue",
    "get_reset_options": "reset_options",
    "prepare_reset_choice": "reset_options",
    "solve_prepayment_goal": "prepay_goal",
    "prepare_goal_prepayment": "prepay_goal",
}


def recall(call: Result) -> Ask | None:
    if call.name not in ASKED_BY:
        return None
    given = call.arguments
    slots: Json = {
        ACCOUNTS: [loan] if (loan := call.subject or given.get("loan_id")) else None,
        "amount": MAXIMUM if given.get("use_maximum") else given.get("amount_text") or given.get("emi_under_text"),
        "when": given.get("finish_by_text"),
        "solved": ASKED_BY[call.name] == "prepay_goal",
        "option": given.get("option"),
        "book": call.name.startswith("prepare_"),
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
        Intent(
            "overdue",
            for_each_loan(requests.overdue, all_by_default=True),
            guess=lambda: _("Would you like to know whether anything is overdue?"),
            takes=WHOSE,
            simple=True,
            why="bounces",
            meanwhile=OVERDUE_BRIEFLY,
        ),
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
            from_tool("get_failed_payments", all_by_default=True),
            guess=lambda: _("Would you like me to check for failed payments?"),
            takes=WHOSE,
            meanwhile=OVERDUE_BRIEFLY,
        ),
        Intent(
            "dispute_bounce",
            for_each_loan(requests.dispute_bounce),
            guess=lambda: _("Would you like to dispute a failed payment?"),
            takes=(*WHOSE, "when", "bounce", "later", "book"),
            covers=("bounces",),
            deeds="dispute contest challenge reverse refund waive आपत्ति",
            acts=True,
            meanwhile=rule_on("payment dispute"),
        ),
        Intent(
            "reset_options",
            for_each_loan(requests.reset_options),
            guess=lambda: _("Would you like to see your options after a rate reset?"),
            takes=(*WHOSE, "choice", "option", "emi", "amount", "book", "later"),
            deeds="extend",
            acts=True,
            cue=OPTIONS_CUE,
            meanwhile=rule_on("rate reset"),
        ),
        Intent(
            "prepay_goal",
            for_each_loan(requests.prepay_goal),
            guess=lambda: _("Would you like to know how much to prepay to finish sooner or lower your EMI?"),
            takes=(*WHOSE, "when", "emi", "amount", "later", "book"),
            covers=("prepay", "prepay_limits"),
            cue=GOAL_CUE,
            meanwhile=rule_on("part-prepayment limit"),
        ),
        Intent(
            "prepay",
            for_each_loan(requests.prepay),
            guess=lambda: _("Are you asking about a part-prepayment?"),
            takes=(*WHOSE, "amount", "option", "choice", "later", "when", "book"),
            keeps=("amount", "option"),
            deeds="prepay prepayment prepaying pay payment प्रीपेमेंट",
            acts=True,
            hint=A_SUM_TO_PREPAY,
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
            for_each_loan(requests.foreclose),
            guess=lambda: _("Would you like to know what it costs to close your loan?"),
            takes=(*WHOSE, "later", "when", "book"),
            deeds="close closing foreclose foreclosure preclose settle band बंद फ़ोरक्लोज़र",
            acts=True,
            meanwhile=rule_on("foreclosure charge"),
        ),
        Intent(
            "cooling_off",
            for_each_loan(requests.cooling_off),
            guess=lambda: _("Would you like to leave a new loan under its cooling-off period?"),
            takes=(*WHOSE, "later", "book"),
            covers=("foreclose",),
            deeds="exit return",
            acts=True,
            meanwhile=rule_on("cooling-off"),
        ),
        Intent(
            "when_to_close",
            from_tool("compare_closing_dates"),
            guess=lambda: _("Would you like to know whether it is cheaper to close your loan now or later?"),
            takes=WHOSE,
            covers=("foreclose",),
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
        "prepare_foreclosure": choosing.named(foreclosure.answer),
        "compare_closing_dates": choosing.named(foreclosure.answer),
        "get_failed_payments": choosing.named(arrears.timeline),
        "prepare_bounce_dispute": choosing.named(arrears.dispute),
        "get_overdue_dues": choosing.named(arrears.dues),
        "get_reset_options": choosing.named(resets.answer),
        "prepare_reset_choice": choosing.named(resets.answer),
        "solve_prepayment_goal": choosing.named(goals.answer),
        "prepare_goal_prepayment": choosing.named(goals.answer),
    },
    errors={
        ErrorCode.WHICH_LOAN: lambda turn, result, ask: choosing.which_loan(turn),
        ErrorCode.LOAN_CLOSED: standing.closed,
        ErrorCode.NOT_RECONCILED: standing.not_reconciled,
        ErrorCode.UNCLEAR_DATE: goals.unclear_date,
    },
    actions={
        "part_prepayment": ActionWording(choosing.named(prepayment.answer), "prepay", "prepayment prepay payment"),
        "foreclosure": ActionWording(choosing.named(foreclosure.answer), "foreclose", "foreclosure closure closing"),
        "bounce_dispute": ActionWording(choosing.named(arrears.dispute), "dispute_bounce", "dispute bounce"),
        "reset_choice": ActionWording(choosing.named(resets.answer), "reset_options", "tenure choice mix reset"),
    },
    can_do=lambda: _(
        "I can help with your EMIs, balance and payments, a bounce, a rate reset, a part-prepayment, or closing a loan."
    ),
    read=read_slots,
    recall=recall,
)
