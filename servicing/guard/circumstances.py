"""What a sentence can get wrong about a loan without writing a figure."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from servicing.facts import Fact
from servicing.guard.evidence import Evidence
from servicing.guard.settings import Setting
from servicing.guard.verdict import Finding

_RATE_TYPE = re.compile(
    r"\b(?:your (?:\w+ ){0,2}(?:loan|rate)|yours) (?:is|has|carries) (?:on |at )?(?:an? )?(fixed|floating)\b"
    r"|\b(?:your|you have an?|you are on an?|you're on an?) (fixed|floating)[ -](?:interest )?rate"
)
_DUE_DAY = re.compile(
    r"\b(?:(?:is|falls|was) due|(?:emi|instalment) (?:is|falls|will be (?:debited|deducted|collected))) "
    r"(yesterday|today|tomorrow)\b|(?<!\S)(kal|aaj|कल|आज) (?:due|देय|kategi|कटेगी)"
)
_DAYS_AHEAD = {"yesterday": {-1}, "today": {0}, "tomorrow": {1}, "aaj": {0}, "आज": {0}, "kal": {-1, 1}, "कल": {-1, 1}}
_DUE_DATES = ("loan.next_due_on", "loan.overdue_since", "request.due_on")
_REPAID = re.compile(
    r"\bowe (?:us )?nothing|\bdon't owe (?:us )?anything|\bno (?:more )?(?:emis|instalments) (?:left|remaining)"
    r"|\b(?:is|has been) (?:now )?(?:fully (?:re)?paid|(?:re)?paid in full)"
)
_UP_TO_DATE = re.compile(r"\b(?:nothing is|is not|isn't|no) overdue|\b(?:is|are|'re) (?:all )?up to date")
_IN_ARREARS = re.compile(
    r"\byou(?:'ve| have)? missed (?:an?|your|the) (?:\w+ )?(?:emi|instalment)"
    r"|\byour (?:emi|instalment|loan) is (?:now |currently )?(?:overdue|in arrears)"
)
# An id with no digit in it is no figure, but it is just as invented.
_LETTERED_ID = re.compile(r"\b(?:(?i:clause|section|rule) [IVX]+|(?i:reference(?: number| id)?(?: is|:)) [A-Z]{4,})\b")
_ESTIMATE = re.compile(
    r"\b(?:will|would|has|have) (?:be |been )?(?:nearly |almost )?(?:doubled?|tripled?|halved?)\b"
    r"|\b(?:a third|a quarter|a fifth|two[ -]thirds) of\b|\ban? (?:year|month) (?:left|to go|sooner|earlier)\b"
    r"|\b(?:a single|a handful of|a few) (?:more )?(?:emi|instalment|month|payment)s? (?:left|remain|to go)"
    r"|\b(?:one more|another (?:year|month)) (?:left|to go)|\b(?:this|that) is your (?:first|last|final) emi\b"
    r"|\b(?:ends?|finish(?:es)?|matures?) (?:this|next) (?:month|year)|\bpaid none\b|\ba (?:cool )?grand\b(?! total)"
    r"|\b(?:teens|(?:single|double)[ -]digits?)\b|\bdue (?:at|by) the (?:end|start|middle) of\b"
    r"|\bhalf[ -]?way (?:through|there|done|paid)"
    r"|\bdue (?:on |this |next )+(?:week|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_SUPPOSING = re.compile(r"\b(?:if|whether|unless|once|when|until|after)\b")
# Each of the patterns above holds one of these, and most sentences hold none.
_SIGNS = re.compile(
    "fixed|floating|due (?!on [x\\d])|overdue|owe|no |full|date|day|tomorrow|देय|kategi|कटेगी|missed|arrears|"
    "single|handful|few|one more|another|is your|this |next [my]|none|grand|"
    "doubl|tripl|hal[fv]|teens|digit|third|quarter|fifth|a year |a month "
)


def wrong_circumstances(text: str, setting: Setting, evidence: Evidence) -> Iterator[Finding]:
    if said := _LETTERED_ID.search(text):
        yield Finding("unsupported_figure", said[0], "No tool gave that id. Refer to a fact or a clause by its own.")
    text = text.lower()
    if not _SIGNS.search(text):
        return
    facts = [fact for fact in evidence.facts.values() if setting.allows_account(fact.subject)]
    if said := _asserted(_RATE_TYPE, text):
        held = [fact.value for fact in evidence.facts.values() if fact.role == "loan.rate_type"]
        if held and (said[1] or said[2]) not in held:
            yield Finding("wrong_label", said[0], f"The loan's rate is {held[0]}.")
    if (said := _asserted(_DUE_DAY, text)) and _DAYS_AHEAD[said[1] or said[2]].isdisjoint(_days_until_due(facts)):
        yield Finding("unsupported_figure", said[0], "No fact falls due on that day. Refer to the date by its id.")
    if said := _asserted(_REPAID, text):
        remaining = [Decimal(fact.value) for fact in facts if fact.role in ("loan.outstanding", "loan.emis_left")]
        if all(remaining):
            yield Finding("unsupported_figure", said[0], "No fact shows that the loan is repaid.")
    if said := _asserted(_UP_TO_DATE, text):
        overdue = {fact.subject for fact in facts if fact.role == "loan.emis_overdue"}
        if overdue and overdue >= {fact.subject for fact in facts if fact.role == "loan.id"}:
            yield Finding("unsupported_figure", said[0], "The loan has overdue EMIs. Say so, by their facts' ids.")
    if (said := _asserted(_IN_ARREARS, text)) and not any(_shows_arrears(fact) for fact in facts):
        yield Finding("unsupported_figure", said[0], "No fact shows a missed EMI.")
    if said := _ESTIMATE.search(text):
        yield Finding("unsupported_figure", said[0], "That is an estimate in words. Refer to a fact by its id.")


def _asserted(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    said = pattern.search(text)
    return None if said is None or _SUPPOSING.search(text, 0, said.start()) else said


def _shows_arrears(fact: Fact) -> bool:
    return fact.role in ("loan.emis_overdue", "loan.overdue_since", "bounce.on")


def _days_until_due(facts: list[Fact]) -> set[int]:
    todays = [date.fromisoformat(fact.value) for fact in facts if fact.role == "today"]
    due = [date.fromisoformat(fact.value) for fact in facts if fact.role in _DUE_DATES]
    return {(day - today).days for day in due for today in todays}
