"""A fact's value in the active language. The fact itself stays in English, for the audit log and for staff."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from django.utils import dateformat
from django.utils.translation import gettext, ngettext

from finance.words.folding import word_set
from servicing.facts import Fact
from servicing.languages.active import speaking
from servicing.languages.choice import DEVANAGARI, Language
from servicing.roles import Kind
from servicing.sentences import Part, Sentence

# Their values come from a list. Any other text, such as a merchant or a customer's words, is shown as it is.
LISTED_ROLES = word_set(
    """loan.product loan.rate_type bounce.reason dispute.reason block.reason request.topic request.category
    request.status request.owner"""
)
GOLD_ROLES = word_set("gold.weight gold.purity calculator.gold_range")
QUANTITY = re.compile(r"([\d.]+) (year|month|g|carat)s?")


def written_date(on: date) -> str:
    return dateformat.format(on, "j F Y")


def written(fact: Fact) -> str:
    if fact.kind is Kind.DATE:
        return written_date(date.fromisoformat(fact.value))
    if fact.kind is Kind.COUNT or fact.role in GOLD_ROLES:
        return QUANTITY.sub(quantity, fact.text)
    return gettext(fact.value) if fact.role in LISTED_ROLES else fact.text


def quantity(found: re.Match[str]) -> str:
    count = 1 if found[1] == "1" else 2
    units = {
        "year": ngettext("%(n)s year", "%(n)s years", count),
        "month": ngettext("%(n)s month", "%(n)s months", count),
        "g": gettext("%(n)s g"),
        "carat": gettext("%(n)s carat"),
    }
    return units[found[2]] % {"n": found[1]}


def in_its_own_script(sentence: Sentence, facts: Mapping[str, Fact]) -> Sentence:
    """A sentence in Devanagari gets its values in Hindi, whichever planner wrote it."""
    if not any(DEVANAGARI.search(part.text) for part in sentence.parts if not part.fact):
        return sentence

    def rewritten(part: Part) -> Part:
        fact = facts.get(part.fact or "")
        return replace(part, text=written(fact)) if fact and part.text == fact.text else part

    with speaking(Language.HINDI):
        return replace(sentence, parts=tuple(map(rewritten, sentence.parts)))
