"""Parsers for the details of a bill payment: which account, how much, and whether it is an order for today."""

import re

from servicing.agent.context import TurnContext
from servicing.records import Json
from servicing.workflows.bills.orders import is_no_bill, is_order
from servicing.workflows.cards.slots import cards_of, names_of, read_cards
from servicing.workflows.intents import ACCOUNTS, AMOUNT, Said, Slots, phrase
from servicing.workflows.loans.references import is_someone_elses, read_loans
from servicing.workflows.loans.slots import LATER, MAXIMUM, TODAY, is_later, read_amount

PORTIONS = {
    "minimum": phrase("(?:minimum|min|न्यूनतम|मिनिमम|kam se kam|कम से कम)(?: (?:amount|due|payment|राशि))*"),
    "balance": phrase("(?:(?:whole|entire|full|total|current) )?(?<!statement )(?:outstanding|balance)|everything"),
    "total": phrase(
        """(?:total|full|fully|whole|entire|all(?: of it)?|statement balance|
        poora|pura|puri|पूरा|पूरी|कुल)(?: due| राशि)?"""
    ),
}
OVERDUE = phrase("overdues?|arrears|dues|missed|bounced|failed|bakaya|बकाया|ओवरड्यू")
OLDEST = phrase(
    "(?:oldest|earliest|(?:just|only) one|one|ek|एक) (?:overdue )?(?:emi|instalment|kist|किस्त)|oldest(?: one)?"
)
A_SHARE = phrase("half|quarter|part|partly|partial|partially|some|percent|aadha|aadhi|आधा|आधी")
# They name the bill, and no day on which to pay it.
_MONTH = r"(?:(?:next|this|last|coming) month|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)"
_WHICH_BILL = re.compile(
    rf"\b{_MONTH}(?:['’]?s)? (?=emi|inst|bill|card|statement)|\b(?:for|of) {_MONTH}\b(?! ?\d)"
    r"|\b(?<!minimum )(?<!total )(?<!amount )due (?:on|by) (?:the )?\w+(?: \d\w*| " + _MONTH + ")?",
    re.IGNORECASE,
)
_ENDING = re.compile(r"\b(?:ending|ends|digits)(?: in| with| are)? \d{4}\b", re.IGNORECASE)
# The loan parser would skip the amount in "my EMI of 12,000", which there is never the one to prepay.
_EMI_OF = re.compile(r"\b(emi|instalment|balance|outstanding) (?:of|is)\b", re.IGNORECASE)


def read_emi_slots(turn: TurnContext, said: Said, around: Said) -> Slots:
    loans, rest = read_loans(turn, said)
    values: Json = {} if loans is None else {ACCOUNTS: list(loans)}
    values |= read_order(turn, said, around)
    values |= {"not_theirs": True} if is_someone_elses(said) else {}
    if OLDEST.search(said.words):
        values |= {"oldest": True, "amount": None}
    else:
        values |= read_sum(turn, said, said.text)
    if OVERDUE.search(said.words):
        values["overdue"] = True
    return Slots(values, without(rest, OLDEST))


def read_card_slots(turn: TurnContext, said: Said, around: Said) -> Slots:
    text = _ENDING.sub(" ", said.text)
    for name in (name for card in cards_of(turn) for name in names_of(card)):
        text = re.sub(rf"(?<![\w₹,.-]){re.escape(name)}(?!\w)", " ", text, flags=re.IGNORECASE)
    words = re.sub(r"\b(?:not|instead of|rather than) (?:the )?\S+", "", said.words)
    portion = next((name for name, pattern in PORTIONS.items() if pattern.search(words)), None)
    amount = read_sum(turn, said, text)
    values = read_order(turn, said, around) | read_cards(turn, said)
    if portion or amount:
        # Either one takes the place of the other.
        values |= {"portion": None if A_SHARE.search(words) else portion, "amount": amount.get("amount")}
    return Slots(
        values, without(said.words, *PORTIONS.values(), phrase("credit|card|ending|cc")) if values else said.words
    )


def read_order(turn: TurnContext, said: Said, around: Said) -> Json:
    values: Json = {"order": True} if is_order(said.text) and not is_no_bill(said.text) else {}
    if is_later(Said(_WHICH_BILL.sub("", around.text), _WHICH_BILL.sub("", around.words)), turn.today):
        values["later"] = True
    elif TODAY.search(around.words):
        values["later"] = False
    return values


def read_sum(turn: TurnContext, said: Said, text: str) -> Json:
    """A share, such as "half", goes to the tool as words, which finds no clear amount in them and asks."""
    if share := A_SHARE.search(said.words):
        return {"amount": share[0]}
    amount = read_amount(turn, Said(_EMI_OF.sub(r"\1", text), PORTIONS["minimum"].sub("", said.words))).get("amount")
    return {"amount": amount} if amount and amount != MAXIMUM else {}


def without(words: str, *patterns: re.Pattern[str]) -> str:
    for pattern in (*patterns, LATER, TODAY, phrase(AMOUNT)):
        words = pattern.sub("", words)
    return words
