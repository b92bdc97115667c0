"""Reads each message against the transfer under discussion: a new request, an answer, or a change. Pure."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from finance.words.folding import word_set
from integrations.contracts.transfers import LinkedAccountSnapshot, Rail
from servicing.payments import instruction as steps
from servicing.payments.hearing import Hearing, hear
from servicing.payments.instruction import ABOUT_THE_PAYEE, ASKS_FOR, Gap, Instruction, Recognises
from servicing.payments.names import sounds_like, words_in
from servicing.payments.payees import Fit, payee_words
from servicing.payments.spelling import Kind, Spelt, read_identifiers
from servicing.payments.wordlists import CONTINUING, PAYING, SENDING

NEW_PAYEE = re.compile(
    r"\b(?:new|different|naya|naye|nayi) (?:payee|beneficiary|person|account)|नए प्राप्तकर्ता|नया प्राप्तकर्ता"
)
SAVED = word_set("saved record सहेजे सहेजा सेव")
CHARACTERS = word_set("digit digits letter character ifsc अंक अक्षर")


@dataclass(frozen=True)
class Discussion:
    """What one turn leaves for the next."""

    instruction: Instruction = field(default_factory=Instruction)
    asking: Gap | None = None
    # A rail that would carry what the customer's own could not.
    offered_rail: Rail | None = None
    # Every word that the customer has used for this transfer. A planner may pass no other.
    said: tuple[str, ...] = ()
    # The words that describe their saved payees, by which a later message is known to be about one.
    known: tuple[str, ...] = ()
    action_id: str = ""


@dataclass(frozen=True)
class Utterance:
    heard: Hearing
    spelt: Mapping[Kind, Spelt]
    # All of its words, but for the identifiers.
    words: tuple[str, ...]


def read_utterance(message: str, before: Discussion) -> Utterance:
    earlier = {kind: value for kind, value in before.instruction.identifiers.items() if value}
    spelt = read_identifiers(message, earlier, ASKS_FOR.get(before.asking) if before.asking else None)
    for hearing in (hearing for each in spelt.values() for hearing in each.heard if hearing.words):
        message = re.sub(re.escape(hearing.words), " , ", message, flags=re.IGNORECASE)
    heard = hear(message)
    if spelt:
        # What is left of "the last digit is 3, not 2" is no amount.
        heard = replace(heard, amount="" if len(heard.amount) < 3 else heard.amount, drops_amount=False, place=None)
        heard = replace(heard, other_one=False)
    elif not CHARACTERS.isdisjoint(words_in(message)) and len(heard.amount) < 3:
        heard = replace(heard, amount="", drops_amount=False, place=None, other_one=False)
    if before.asking in (Gap.WHICH, Gap.GUESS, Gap.SEVERAL) and heard.amount.isdecimal() and not heard.words:
        if len(heard.amount) == 1:
            heard = replace(heard, amount="", place=int(heard.amount) - 1 if int(heard.amount) else None)
        elif heard.amount in before.known:
            heard = replace(heard, amount="", runs=((heard.amount,),))
    return Utterance(heard, spelt, words_in(message))


def starts_afresh(said: Utterance, before: Discussion, words: Sequence[str]) -> bool:
    """ "Send money to Meena" owes nothing to the transfer before it, but "send it to Meena instead" does."""
    is_whole = bool(words or said.heard.same_payee) and not (SENDING | PAYING).isdisjoint(said.words)
    is_an_answer = (
        before.asking is not None and before.asking in (*ABOUT_THE_PAYEE, *ASKS_FOR) and not said.heard.amount
    )
    return is_whole and not is_an_answer and CONTINUING.isdisjoint(said.words)


def never_said(phrase: str, said: Sequence[str]) -> bool:
    return not all(any(sounds_like(word, each) for each in said) for word in hear(phrase).words)


def revise(
    before: Discussion,
    said: Utterance,
    account: LinkedAccountSnapshot,
    today: date,
    recognises: Recognises,
    *,
    agrees: bool = False,
) -> Discussion:
    """`agrees` is a plain yes, which takes the one payee or the rail that the last reply offered."""
    heard = said.heard
    words = payee_words(heard, account.payees)
    if starts_afresh(said, before, words):
        before = Discussion()
    old = before.instruction
    has_no_payee = not old.words and old.fit is Fit.NOBODY
    if (
        not words
        and SAVED.isdisjoint(said.words)
        and (has_no_payee or (before.asking in ABOUT_THE_PAYEE and not said.spelt))
    ):
        words = () if agrees or heard.place is not None or heard.same_payee else heard.words
    if said.spelt and old.identifiers and not has_no_payee and SENDING.isdisjoint(said.words):
        words = ()  # In "F as in Faridabad", a place is no payee.

    new = steps.with_payee(old, heard, words, account)
    if agrees and before.asking is Gap.GUESS and len(old.candidates) == 1:
        new = replace(new, fit=Fit.FULL)
    if agrees and before.offered_rail:
        new = replace(new, rail=before.offered_rail)
    new = with_details(new, said, before.asking)
    new = steps.with_owner(steps.with_rail(steps.with_amount(new, heard), heard), account, recognises)
    new = steps.with_earlier_amount(steps.with_earlier_payee(new, heard, account, today), account, today)
    if new.fit is Fit.SEVERAL_PEOPLE and new.unclear:
        new = replace(new, unclear="")
    return Discussion(
        new, steps.gap_in(new, account, recognises), said=tuple(dict.fromkeys((*before.said, *said.words)))
    )


def with_details(old: Instruction, said: Utterance, asking: Gap | None) -> Instruction:
    if asking is Gap.MISMATCH and not SAVED.isdisjoint(said.words):
        return replace(old, identifiers={})
    identifiers = {**old.identifiers, **{kind: spelt.value for kind, spelt in said.spelt.items()}}
    if not said.spelt and old.candidates and corrects_a_character(said):
        # A saved payee's number is not ours to change by a digit, so it is asked for whole and compared.
        identifiers[Kind.IFSC if "ifsc" in said.words else Kind.ACCOUNT] = ""
    elif said.spelt and Kind.UPI not in said.spelt and Kind.ACCOUNT in said.spelt:
        identifiers.pop(Kind.UPI, None)
    is_new = old.is_new_payee or bool(NEW_PAYEE.search(" ".join(said.words)))
    return replace(old, identifiers=identifiers, is_new_payee=is_new)


def corrects_a_character(said: Utterance) -> bool:
    return not CHARACTERS.isdisjoint(said.words) and not any(word.isdecimal() for word in said.heard.addressed)
