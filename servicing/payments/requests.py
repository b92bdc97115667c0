"""Tells a message about a transfer from any other, without reading the Payments system. Pure."""

import re

from finance.words.folding import fold, word_set
from servicing.payments.dialogue import CHARACTERS, NEW_PAYEE, SAVED, Discussion, Utterance
from servicing.payments.hearing import purpose_words
from servicing.payments.instruction import ABOUT_THE_PAYEE, Gap
from servicing.payments.names import looks_like, sounds_like
from servicing.payments.wordlists import MONEY, OUR_OWN, PAYING, SENDING

MAX_NAME_WORDS = 4

_QUESTIONS = word_set(
    """what whats which who whom whose why how when where did does kya kaun kaunsa kaunse kis kise kyun kyu kab kitna
    kitni kitne kaise क्या कौन किस किसे क्यों कब कितना कितनी कितने कैसे"""
)
_ASKING = re.compile(r"\W*(?:(?:wait|sorry|but|and|so|ok)\W+)*(?:is|are|was|has|have|will it|do i|can i|should i)\b")
_POLITE = re.compile(
    r"\b(?:(?:what|how) about|what i (?:sent|paid)|(?:can|may) i(?= (?:send|transfer) .*\bto\b))|(?:kya aap|क्या आप)"
)
_PAST = word_set(
    """sent transferred made tried trying failed pending declined received arrived stuck showing wrongly mistake
    bheja bheje भेजा भेजे"""
)
_WHETHER_IT_WENT = re.compile(
    r"\W*(?:did|has|is|was) (?:it|that|the money|the transfer) (?:been )?(?:go|gone|sent|done|reach|arrive|work)"
    r"|\W*(?:kya |क्या )?(?:paise|पैसे) (?:chale|pahunch|चले|पहुंच) (?:ga|ग)"
)
_NAME_THEN_SUM = re.compile(r"\b(?:send|transfer|give) (?!(?:me|my|an?|the)\b)(?:[a-z]+ ){1,3}(?:₹|rs\b|\d|money\b)")
_OF_THE_READ_BACK = word_set("who whom whose payee ifsc upi imps branch kaun kaunsa kaunse kise कौन किसे")


def is_a_question(message: str) -> bool:
    text = _POLITE.sub("please", fold(message))
    return bool(_ASKING.match(text)) or not _QUESTIONS.isdisjoint(re.findall(r"[a-z\u0900-\u0963]+", text))


def is_about_our_own(message: str, said: Utterance) -> bool:
    """A loan, card, bill or fee that is only the purpose of money for someone leaves it a transfer."""
    heard, ours = said.heard, OUR_OWN.intersection(said.words)
    is_for_someone = bool(said.spelt or heard.addressed) or (
        bool(heard.words) and bool(_NAME_THEN_SUM.search(fold(message)))
    )
    return bool(ours.difference(purpose_words(message)) if is_for_someone else ours)


def asks_to_send(message: str, said: Utterance) -> bool:
    heard, words = said.heard, set(said.words)
    if is_a_question(message) or is_about_our_own(message, said) or (words & _PAST and not heard.same_amount):
        return False
    # "Send 3 photos to Anil" counts things.
    is_money = bool(heard.amount) and (len(heard.amount) > 2 or len(heard.runs) < 2)
    has_a_sum = is_money or heard.same_amount or (heard.same_payee and "transfer" in words)
    if words & SENDING:
        is_named = bool(heard.addressed or _NAME_THEN_SUM.search(fold(message)))
        lacks_a_sum = (bool(words & MONEY) and (is_named or not heard.words)) or (heard.drops_amount and is_named)
        return has_a_sum or bool(said.spelt) or lacks_a_sum
    if NEW_PAYEE.search(" ".join(said.words)) and said.spelt:
        return True
    has_a_payee = bool(said.spelt or heard.same_payee or heard.addressed) and len(heard.words) <= MAX_NAME_WORDS + 2
    return has_a_sum and has_a_payee and bool(words & PAYING or heard.rail)


def asks_whether_it_went(message: str) -> bool:
    return bool(_WHETHER_IT_WENT.match(fold(message)))


def is_known(word: str, before: Discussion) -> bool:
    return any(sounds_like(word, known) or looks_like(word, known) for known in before.known)


def continues(message: str, said: Utterance, before: Discussion) -> bool:
    """Whether it answers the last question about the transfer, or changes a part of it."""
    heard, words = said.heard, set(said.words)
    if is_a_question(message) or is_about_our_own(message, said):
        return False
    if said.spelt or words & CHARACTERS or NEW_PAYEE.search(" ".join(said.words)):
        return True
    if any(is_known(word, before) for word in (*heard.words, *heard.rejected)):
        return True
    if before.asking is Gap.MISMATCH and words & SAVED:
        return True
    if before.asking in ABOUT_THE_PAYEE and 0 < len(heard.words) <= MAX_NAME_WORDS and not heard.later:
        # Any word may be a name, so there must be little else.
        return len(said.words) <= len(heard.words) + 2 and "?" not in message
    details = (
        heard.amount,
        heard.drops_amount,
        heard.rail,
        heard.unsupported_rail,
        heard.same_amount,
        heard.same_payee,
    )
    picks = heard.other_one or (heard.place is not None and before.asking in ABOUT_THE_PAYEE)
    is_redirected = bool(heard.addressed) and bool(words & (SENDING | {"instead"}))
    return is_redirected or ((any(details) or picks) and len(heard.words) <= 1)


def asks_about_it(message: str, said: Utterance, before: Discussion) -> bool:
    """ "Wait, which Rakesh?" is answered by the read-back."""
    words = set(said.words)
    is_about_it = bool(words & _OF_THE_READ_BACK) or any(is_known(word, before) for word in said.heard.words)
    is_about_it = is_about_it or (not said.heard.words and bool(words & {"account", "bank", "amount", "sending"}))
    return is_a_question(message) and is_about_it and not words & (OUR_OWN | _PAST | {"limit", "you"})
