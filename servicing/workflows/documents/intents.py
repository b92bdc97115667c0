"""Which document a borrower is asking for, for which loan and which year."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from django.utils.translation import gettext as _

from finance.words.years import find_financial_years
from servicing.agent.context import TurnContext
from servicing.agent.dispatch import Request
from servicing.documents.kinds import BY_YEAR, DocumentKind
from servicing.records import Json, Result
from servicing.workflows.documents import wording
from servicing.workflows.general.wording.talk import leave_it
from servicing.workflows.intents import ACCOUNTS, AMOUNT, Ask, Intent, Said, Skills, Slots, Step
from servicing.workflows.loans.intents import MAX_LOANS, WHOSE, for_each_loan
from servicing.workflows.loans.references import is_someone_elses, loans_of, read_loans
from servicing.workflows.loans.wording.choosing import named

TOOL = "get_document"
# Stands for words that name no one year, so that the tool asks.
SOME_YEAR = "unclear"
YEAR_WORDS = re.compile(
    rf"""(?<!\S)(?:{AMOUNT}|\d+|f ?y|a ?y|financial|fiscal|assessment|years?|yr|last|previous|current|next|before|ago|
    ending|ended|april|march|pichh?l[ea]|saal|पिछले|इस|साल)(?!\S)""",
    re.VERBOSE,
)
UNWANTED = re.compile(
    r"\b(?:do not (?:want|need)|no need (?:for|of))(?: \S+){0,3} (?:statement|certificate|letter|pdf|noc|kfs)\b"
)
# What "give me that as a PDF" means after each of these tools.
ON_PAPER = {
    "get_schedule": DocumentKind.SCHEDULE,
    "get_payment_history": DocumentKind.STATEMENT,
    "quote_foreclosure": DocumentKind.FORECLOSURE_LETTER,
}


def intent_for(kind: str) -> str:
    return f"{kind}_pdf"


def plan_for(kind: DocumentKind) -> Callable[[TurnContext, Ask], Sequence[Step]]:
    def request(turn: TurnContext, ask: Ask, which: Json) -> Step:
        year: Json = {"year_text": ask.slots["year"]} if ask.slots.get("year") else {}
        return Request(TOOL, {"kind": kind.value, **which, **year})

    def plan(turn: TurnContext, ask: Ask) -> Sequence[Step]:
        if ask.slots.get("unwanted"):
            return [leave_it(turn)]
        closed = [loan.subject for loan in loans_of(turn) if loan.details["status"] == "closed"]
        if kind is DocumentKind.NO_DUES_CERTIFICATE and closed and ACCOUNTS not in ask.slots:
            ask = replace(ask, slots=ask.slots | {ACCOUNTS: [*closed[-MAX_LOANS:]]})
        return for_each_loan(request)(turn, ask)

    return plan


def document(kind: DocumentKind, guess: Callable[[], str]) -> Intent:
    takes = (*WHOSE, "unwanted", *(["year"] if kind in BY_YEAR else []))
    intent = Intent(intent_for(kind), plan_for(kind), guess=guess, takes=takes)
    is_statement = kind is DocumentKind.STATEMENT
    return replace(intent, twins=("card_statement",), ambiguous="statement स्टेटमेंट") if is_statement else intent


def what_was_shown(turn: TurnContext, ask: Ask) -> Sequence[Step]:
    """The document behind the last answer, if there is one."""
    for call in (call for past in turn.history[-1:] for call in reversed(past.calls) if call.ok):
        if call.name == TOOL:
            return [Request(TOOL, call.arguments)]
        if call.name in ON_PAPER:
            return [Request(TOOL, {"kind": ON_PAPER[call.name].value, "loan_id": call.subject})]
    return [wording.which_document()]


def read_slots(turn: TurnContext, said: Said, around: Said) -> Slots:
    years = find_financial_years(said.text, turn.today)
    # "AY2026-27" would otherwise pass for a loan's id.
    loans, rest = read_loans(turn, Said(years.rest, said.words))
    values: Json = {} if loans is None else {ACCOUNTS: list(loans)}
    if (named_years := years if years.found else find_financial_years(around.text, turn.today)).found:
        values["year"] = named_years.only.label if named_years.only else SOME_YEAR
        rest = YEAR_WORDS.sub("", rest)
    if is_someone_elses(said):
        values["not_theirs"] = True
    if UNWANTED.search(said.words):
        values["unwanted"] = True
    return Slots(values, rest)


def recall(call: Result) -> Ask | None:
    if call.name != TOOL or call.arguments.get("kind") not in DocumentKind.values:
        return None
    loan = call.subject or call.arguments.get("loan_id")
    slots: Json = {ACCOUNTS: [loan] if loan else None, "year": call.arguments.get("year_text")}
    return Ask(intent_for(str(call.arguments["kind"])), {name: value for name, value in slots.items() if value})


SKILLS = Skills(
    intents=(
        document(DocumentKind.STATEMENT, lambda: _("Would you like your loan statement as a PDF?")),
        document(DocumentKind.SCHEDULE, lambda: _("Would you like your repayment schedule as a PDF?")),
        document(DocumentKind.INTEREST_CERTIFICATE, lambda: _("Would you like an interest certificate?")),
        document(DocumentKind.FORECLOSURE_LETTER, lambda: _("Would you like a foreclosure letter?")),
        document(DocumentKind.KEY_FACTS, lambda: _("Would you like your Key Facts Statement?")),
        document(DocumentKind.NO_DUES_CERTIFICATE, lambda: _("Would you like a no-dues certificate?")),
        Intent("that_as_pdf", what_was_shown),
        Intent(
            "documents",
            lambda turn, ask: [wording.which_document()],
            guess=lambda: _("Would you like one of your loan documents?"),
        ),
    ),
    examples=Path(__file__).with_name("examples.txt"),
    synonyms=Path(__file__).with_name("synonyms.txt"),
    wording={TOOL: named(wording.answer)},
    errors={},
    actions={},
    can_do=lambda: _("I can give you a statement, a certificate or another loan document as a PDF."),
    read=read_slots,
    recall=recall,
)
