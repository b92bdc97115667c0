"""Two things that a sentence can get wrong about a loan without any figure: its rate type and when it falls due."""

import re
from collections.abc import Iterator
from datetime import date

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


def wrong_circumstances(text: str, setting: Setting, evidence: Evidence) -> Iterator[Finding]:
    text = text.lower()
    facts = (fact for fact in evidence.facts.values() if setting.allows_account(fact.subject))
    if (said := _RATE_TYPE.search(text)) and not re.search(r"\b(?:if|whether|unless)\b", text[: said.start()]):
        held = [fact for fact in evidence.facts.values() if fact.role == "loan.rate_type"]
        if held and all(fact.value != (said[1] or said[2]) for fact in held):
            yield Finding("wrong_label", said[0], f"The loan's rate is {held[0].value}.")
    if said := _DUE_DAY.search(text):
        dates = [(fact.role, date.fromisoformat(fact.value)) for fact in facts if fact.role in (*_DUE_DATES, "today")]
        today = dict(dates).get("today")
        if not any(today and role != "today" and (day - today).days == _DAYS_AHEAD[said[1]] for role, day in dates):
            yield Finding("unsupported_figure", said[0], "No fact falls due on that day. Refer to the date by its id.")
