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
_DUE_DAY = re.compile(r"\b(?:is|falls|was) due (yesterday|today|tomorrow)\b")
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tomorrow": 1}
_DUE_DATES = ("loan.next_due_on", "loan.overdue_since", "request.due_on")
_REPAID = re.compile(
    r"\bowe (?:us )?nothing|\bdon't owe (?:us )?anything|\bno (?:more )?(?:emis|instalments) (?:left|remaining)"
    r"|\b(?:is|has been) (?:now )?(?:fully (?:re)?paid|(?:re)?paid in full)"
)
_UP_TO_DATE = re.compile(r"\b(?:nothing is|is not|isn't|no) overdue|\b(?:is|are|'re) (?:all )?up to date")
_ESTIMATE = re.compile(
    r"\b(?:will|would|has|have) (?:be |been )?(?:nearly |almost )?(?:doubled?|tripled?|halved?)\b"
    r"|\b(?:a third|a quarter|a fifth|two[ -]thirds) of\b|\ban? (?:year|month) (?:left|to go|sooner|earlier)\b"
    r"|\bdue (?:on |this |next )+(?:week|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_SUPPOSING = re.compile(r"\b(?:if|whether|unless|once|when|until|after)\b")
# Each of the patterns above holds one of these, and most sentences hold none.
_SIGNS = re.compile(
    "fixed|floating|due (?!on [x\\d])|overdue|owe|no |full|date|doubl|tripl|halv|third|quarter|fifth|a year |a month "
)


def wrong_circumstances(text: str, setting: Setting, evidence: Evidence) -> Iterator[Finding]:
    text = text.lower()
    if not _SIGNS.search(text):
        return
    facts = [fact for fact in evidence.facts.values() if setting.allows_account(fact.subject)]
    if said := _asserted(_RATE_TYPE, text):
        held = [fact.value for fact in evidence.facts.values() if fact.role == "loan.rate_type"]
        if held and (said[1] or said[2]) not in held:
            yield Finding("wrong_label", said[0], f"The loan's rate is {held[0]}.")
    if (said := _asserted(_DUE_DAY, text)) and _DAYS_AHEAD[said[1]] not in _days_until_due(facts):
        yield Finding("unsupported_figure", said[0], "No fact falls due on that day. Refer to the date by its id.")
    if said := _asserted(_REPAID, text):
        remaining = [Decimal(fact.value) for fact in facts if fact.role in ("loan.outstanding", "loan.emis_left")]
        if all(remaining):
            yield Finding("unsupported_figure", said[0], "No fact shows that the loan is repaid.")
    if said := _asserted(_UP_TO_DATE, text):
        overdue = {fact.subject for fact in facts if fact.role == "loan.emis_overdue"}
        if overdue and overdue >= {fact.subject for fact in facts if fact.role == "loan.id"}:
            yield Finding("unsupported_figure", said[0], "The loan has overdue EMIs. Say so, by their facts' ids.")
    if said := _ESTIMATE.search(text):
        yield Finding("unsupported_figure", said[0], "That is an estimate in words. Refer to a fact by its id.")


def _asserted(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    said = pattern.search(text)
    return None if said is None or _SUPPOSING.search(text, 0, said.start()) else said


def _days_until_due(facts: list[Fact]) -> set[int]:
    todays = [date.fromisoformat(fact.value) for fact in facts if fact.role == "today"]
    due = [date.fromisoformat(fact.value) for fact in facts if fact.role in _DUE_DATES]
    return {(day - today).days for day in due for today in todays}
