"""A sentence about a transfer must have its payee and its rail right, and be in the past only once it is committed."""

import re
from collections.abc import Iterator, Sequence

from finance.words.folding import fold, word_set
from servicing.facts import Fact
from servicing.guard.evidence import Evidence
from servicing.guard.verdict import Finding
from servicing.payments.names import sounds_like, words_in
from servicing.payments.wordlists import FILLER, OUR_OWN

KIND = "transfer"
_AMOUNT, _PAYEE, _RAIL = "payment.amount", "payee.name", "payment.rail"
_OTHER_PAYEES = ("saved_payee.name", "transfer.payee")

_MOVING = re.compile(
    r"\b(?:sen[dt]|transfer|pa(?:y|id)\b|paying|payment|receiv|reach|credit"
    r"|gets?\b|got|go(?:es|ne)?\b|went|bhej|mil|pahunch)|भेज|ट्रांसफर|मिल|पहुंच"
)
_NAME = r"[A-Z][a-z]+(?: [A-Z][a-z]+){0,3}"
_NAMED = re.compile(
    rf"\b(?:to|for|[Pp]ay|[Pp]aid|[Pp]aying|[Ss]en[dt]|[Ss]ending|reach(?:e[sd])?|payee is) "
    rf"(?:M(?:r|s|rs)\.? )?({_NAME})"
    rf"|({_NAME})(?= ko\b| को| ke khate|'s account| (?:will|has|should|got|gets|receive[sd])\b)"
    r"|((?:[\u0900-\u0963]+ )?[\u0900-\u0963]+)(?= को(?!\S))"
)
_BESIDE_A_NAME = word_set(
    """x proceed continue finish complete
    nothing nobody none everything confirm cancel finance maine humne aapne aapke aapko
    मैंने हमने आपने आपके इस उस इसी जो प्राप्तकर्ता तारीख"""
)
# Where "x" is the amount, only a payee fits: "sent x to suresh.", "suresh ko x".
_AFTER_THE_SUM = re.compile(r"\bx to (?!x\b)([a-z]+(?: [a-z]+)?)(?= by | via |[.?!]|$)|\b(?!x\b)([a-z]+) ko x\b")
_ALSO_WORDS = word_set("may mark grant hope joy sum")
_NOBODY = FILLER | OUR_OWN | _BESIDE_A_NAME
_BY_RAIL = re.compile(
    r"\b(?:by|via|through|over|using) (upi|imps|neft|rtgs)\b|\b(upi|imps|neft|rtgs) (?:se\b|से|transfer|payment)"
)
_MOVED = re.compile(
    r"(?<!be )(?<!being )(?<!gets )\b(?:sent|transferred|paid|received|reached|credited|went|gone|got)\b"
    r"|\b(?:bheje|bheja|bhej di\w+|(?:mil|pahunch|chale) ga\w+)\b(?! ja)"
    r"|(?:भेजे|भेजा|भेजी)(?! जा)|भेज द[िी]|(?:मिल|पहुंच|चले) ग"
)
_NOT_YET = re.compile(r"\b(?:not|nothing|no|once|when|until|after|before|if|nahi)\b|n't\b|नहीं")


def misstated_transfers(own_words: str, stated: Sequence[Fact], evidence: Evidence) -> Iterator[Finding]:
    """`own_words` has "x" for each of the `stated` facts."""
    latest = next((action for action in reversed(evidence.actions) if action.kind == KIND), None)
    facts = {fact.role: fact for fact in evidence.facts.values()}
    if latest is None and facts.keys().isdisjoint(_OTHER_PAYEES):
        return
    folded, payee, roles = fold(own_words), facts.get(_PAYEE), {fact.role for fact in stated}
    is_about_it = payee is not None and not roles.isdisjoint((_AMOUNT, _PAYEE))
    if not (is_about_it or _MOVING.search(folded)):
        return
    # With a transfer on the table, a sentence is about that one unless it gives an earlier one's figures.
    is_history = not is_about_it and not roles.isdisjoint(("transfer.amount", "transfer.on"))
    others = [fact.value for fact in evidence.facts.values() if fact.role in _OTHER_PAYEES]
    allowed = [payee.value] if payee and not is_history else others
    places = [fact.value for fact in evidence.facts.values() if fact.role.endswith((".bank", ".branch"))]
    typed = ["".join(found) for found in _NAMED.findall(own_words)]
    typed += [fact.value for fact in stated if fact.role in _OTHER_PAYEES]
    # A saved payee's name needs no capital, and no particular place.
    known = {word for name in (*others, *allowed) for word in words_in(name)} - _NOBODY - _ALSO_WORDS
    typed += [word for word in words_in(own_words) if word in known]
    typed += ["".join(found) for found in _AFTER_THE_SUM.findall(folded)] if _AMOUNT in roles else []
    for name in typed:
        if not any(_names(name, each) for each in (*allowed, *places, "")):
            advice = f"The payee is {{{payee.id}}}." if payee else "No fact in this turn names that payee."
            yield Finding("wrong_payee", name, f"{advice} Refer to a payee by their fact.")
            return
    if payee and latest and (is_about_it or any(_names(name, payee.value) and not _names(name, "") for name in typed)):
        rail = facts[_RAIL]
        if any("".join(found) != rail.value.lower() for found in _BY_RAIL.findall(folded)):
            yield Finding("wrong_label", own_words, f"This transfer goes by {{{rail.id}}}.")
        if "transfer.amount" in roles:
            yield Finding("wrong_label", own_words, "That amount is an earlier transfer's. Name its own payee and day.")
        moved = _MOVED.search(folded)
        is_earlier = "transfer.on" in roles
        if moved and latest.status != "committed" and not is_earlier and not _NOT_YET.search(folded[: moved.end() + 6]):
            yield Finding("no_receipt", moved[0], "This transfer is not committed. Say what is still waiting.")


def _names(typed: str, name: str) -> bool:
    own = words_in(name)
    return all(word in _NOBODY or any(sounds_like(word, each) for each in own) for word in words_in(typed))
