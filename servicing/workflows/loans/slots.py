"""Parsers for the details of a loan request. Embeddings cannot be trusted with any of these."""

import re
from datetime import date

from finance.words.amounts import SMALLEST_BARE_AMOUNT
from finance.words.figures import Figure, Kind, find_figures
from servicing.agent.context import TurnContext
from servicing.records import Json
from servicing.workflows.intents import ACCOUNTS, AMOUNT, Said, Slots, phrase
from servicing.workflows.loans.aims import read_aims
from servicing.workflows.loans.references import is_someone_elses, read_loans, without_ids

MAXIMUM = "the maximum"
MAX_AMOUNT_LENGTH = 200

_MY = "(?:(?:my|the|a|same|loan|current|monthly) )*"
_EMI = "(?:emis?|instalments?|payments?|kist|ईएमआई|किस्त)"
_TENURE = "(?:tenure|term|duration|period|end date|months|अवधि)"
_LOWER = "(?:reduc\\w+|lower\\w*|decreas\\w+|cut\\w*|smaller|less|lesser|shorte\\w+|fewer|bring down|chang\\w+)"
_KEEP = (
    "(?:keep\\w*|kept|retain\\w*|same|maintain|"
    "(?:not|without)(?: want)?(?: to)? (?:chang|reduc|lower|touch|shorten)\\w*)"
)
_DOWN = "(?:reduction|reduced|lower|down|to (?:go|come) down|kam|कम)"
_SAME = "(?:(?:(?:stays?|remains?|the) )*(?:same|unchanged|as it is)|wahi|वही)"
# Earlier patterns win, so that "don't reduce the EMI" is not read as "reduce the EMI".
OPTIONS = (
    ("keep_emi", phrase(f"{_KEEP} {_MY}{_EMI}(?: {_SAME})?|{_EMI} {_SAME}|(?:fewer|number of) {_EMI}")),
    ("keep_tenure", phrase(f"{_KEEP} {_MY}{_TENURE}(?: {_SAME})?|{_TENURE} {_SAME}")),
    ("keep_tenure", phrase(f"{_LOWER} {_MY}{_EMI}|{_EMI} {_DOWN}")),
    ("keep_emi", phrase(f"{_LOWER} {_MY}(?:{_TENURE}|loan)|{_TENURE} {_DOWN}")),
    ("keep_emi", phrase(f"(?:finish\\w*|end\\w*|clos\\w+) (?:it )?{_MY}(?:sooner|earlier|early|faster)|jaldi khatam")),
    # In the order in which a simulation gives them.
    ("keep_emi", phrase("(?:first|1 st) option|option (?:one|a)")),
    ("keep_tenure", phrase("(?:second|2 nd) option|option b")),
)
EITHER_OPTION = phrase(f"(?:{_EMI}|{_TENURE}) (?:or|vs|versus|ya) (?:\\S+ ){{0,3}}(?:{_EMI}|{_TENURE})")
THE_MOST = phrase(
    """(?<!saves the )(?<!save the )(?<!saves )(?:max|maximum|most|highest|largest)(?: (?:amount|allowed|possible))*|
    as much as (?:i can|possible|allowed)|zyada se zyada|अधिकतम"""
)
# An amount that would have to be worked out from another.
RELATIVE = phrase(
    f"""half|double|twice|triple|quarter|percent|{AMOUNT} (?:more|less)(?! than)|
    (?:increase|reduce|raise|lower) (?:it|that) by {AMOUNT}|minimum(?: amount)?"""
)
LATER = phrase(
    """tomorrow|later|(?:next|coming|every|each|per|agle|har) (?:week|month|year|quarter|mahine|saal|hafte)|
    (?:mon|tues|wednes|thurs|fri|satur|sun)day|weekend|(?:month|year) end|end of (?:the |this )?(?:week|month|year)|
    (?:after|when|once) (?:i get |i receive )?(?:my |the )?(?:next )?(?:salary|bonus|diwali|emi|lock in)|
    annually|yearly|kal|parso|कल|अगले (?:महीने|साल)"""
)
TODAY = phrase("today|right now|aaj|आज")

GO_AHEAD = phrase(
    """book|go ahead|proceed|prepare|do (?:it|that|this)|lets do|go (?:with|for)|set (?:it|that) up|set up|confirm|बुक"""
)
HOLD_BACK = phrase(
    """(?:not|never|without|before)(?: \\S+){0,3} (?:book\\w*|go ahead|proceed|prepar\\w+|do it|confirm\\w*)|
    book mat|just (?:checking|asking|curious|wondering|show|tell|calculate)"""
)
# "Make that 20,000" changes a detail, but "make that prepayment" is an order.
CHANGE = phrase("(?:make|change) (?:it|that|the amount)(?! (?:part )?(?:pre)?payment)")
WHAT_IF = phrase(
    """if|suppose|supposing|what|how|why|which|whether|would(?! like)|should|worth|sav(?:e|es|ing)|
    (?<!my )savings|benefit|impact|effect|calculat\\w+|simulat\\w+|estimate|quot\\w+|show|tell|check|compare|know|see|
    think\\w*|planning|consider\\w*|maybe|might|(?:can|could|may|am|do|will) i|is it|possible|
    agar|kya|kitna|kitni|kitne|अगर|क्या|कितना|कितनी"""
)
# "I want to close my loan. What will it cost?" asks for a figure, whatever it begins with.
ASKS_THE_PRICE = phrase("how much|what (?:\\S+ ){1,3}(?:cost|save|owe|pay|amount|total|charges?)|kitna|कितना")
POLITE_ORDER = phrase("(?:can|could|will|would) you(?: please)? (?:prepay|book|make|pay|process|put|do|set|arrange)")
ORDER = phrase(
    """^(?:(?:ok|okay|yes|no|and|but|so|now|then|also|just|hi|sir|actually) )*(?:prepay|pay|part|make|put|do)|
    ^(?:(?:ok|okay|and|so|now|then|just|actually) )*(?:close|foreclose|preclose|settle)|
    (?:want|like|need|wish|ready|going|decided) to|i (?:will|want)|ill|lets|let me|please|process|initiate|
    arrange|submit|execute|^apply|^schedule an?|kar dijiye|कर दीजिए|
    kar do|kardo|karo|karna|karni|kijiye|कर दो|करो|करना|करें|कीजिए"""
)
# What stands before an amount that is not the one to prepay.
NOT_THE_AMOUNT = re.compile(
    r"""\b(?:(?:finish|end|close|clear)(?:\ \w+){0,3}\ (?:by|before)|
    not|instead\ of|rather\ than|(?:change|changed)\ (?:it\ )?from|
    (?:emi|instalment|balance|outstanding|salary|loan)\ (?:is|of|was|(?:down\ )?to|under|below|by|from))\s*$""",
    re.VERBOSE,
)
# What follows a number that is part of a name, as in "two-wheeler".
IN_A_NAME = re.compile(r"-[a-z]| ?wheeler")
# What stands before the money that they have, of which they may prepay only a part.
MEANS = re.compile(r"\b(?:have|got|received|saved|(?:bonus|savings|refund) of|out of)(?: (?:about|around|a|an))*\s*$")
DEED = re.compile(r"prepa|part(?:ial)? ?pay|(?:pay|put|adjust).*(?:loan|principal)|clos|settle|band|पेमेंट|बंद")
_PREPAYING = r"prepay\w*|(?:i|we) prepaid|part(?:ial)? ?pay\w*|lump ?sum|प्रीपे\S*|पार्ट पेमेंट"
A_SUM_TO_PREPAY = re.compile(rf"^(?=.*{phrase(AMOUNT).pattern}).*{phrase(_PREPAYING).pattern}")


def read_slots(turn: TurnContext, said: Said, around: Said) -> Slots:
    loans, rest = read_loans(turn, said)
    values: Json = {} if loans is None else {ACCOUNTS: list(loans)}
    values |= read_amount(turn, around) | read_amount(turn, said)
    if option := read_option(said.words) or read_option(around.words):
        values["option"] = option
    if is_later(around, turn.today):
        values["later"] = True
    elif TODAY.search(around.words) or GO_AHEAD.search(around.words):
        values["later"] = False
    # "What about my other loan?" is a question, and says nothing about booking.
    if (book := read_booking(said, around)) is not None and (book or values.keys() != {ACCOUNTS}):
        values["book"] = book
    if is_someone_elses(said):
        values["not_theirs"] = True
    aims, rest = read_aims(without_ids(turn, around.text)[1], around.words, rest, turn.today)
    values |= aims
    for pattern in (*(pattern for _, pattern in OPTIONS), THE_MOST, RELATIVE, LATER, TODAY, GO_AHEAD, phrase(AMOUNT)):
        rest = pattern.sub("", rest)
    return Slots(values, rest)


def read_amount(turn: TurnContext, said: Said) -> Json:
    """The customer's own words for it. Competing amounts go to the tool together, which refuses to pick one."""
    _, text = without_ids(turn, said.text)
    figures = [each for each in find_figures(text) if not NOT_THE_AMOUNT.search(text[: each.start])]
    figures = [each for each in figures if not (is_small(each) and IN_A_NAME.match(text, each.end))]
    amounts = [each for each in figures if each.kind in (Kind.MONEY, Kind.NUMBER) and not each.ordinal]
    amounts = [each for each in amounts if not is_small(each)] or [
        each for each in amounts if AMOUNT in said.words and text[each.start : each.end] not in ("one", "ek", "do")
    ]
    amounts = [each for each in amounts if not MEANS.search(text[: each.start])] or amounts
    relative = RELATIVE.search(said.words) or (not amounts and any(f.kind in (Kind.RATE, Kind.COUNT) for f in figures))
    if relative:
        return {"amount": None}
    if amounts:
        words = text[amounts[0].start : amounts[-1].end]
        listed = "; ".join(text[each.start : each.end] for each in amounts)
        return {"amount": (words if len(words) <= MAX_AMOUNT_LENGTH else listed)[:MAX_AMOUNT_LENGTH]}
    return {"amount": MAXIMUM} if THE_MOST.search(said.words) else {}


def is_small(figure: Figure) -> bool:
    return figure.kind is Kind.NUMBER and figure.value is not None and abs(figure.value) * 100 < SMALLEST_BARE_AMOUNT


def read_option(words: str) -> str | None:
    if EITHER_OPTION.search(words):
        return None
    words = re.sub(r"\b(?:instead of|rather than) \S+ (?:the |my )?\S+", "", words)
    return next((option for option, pattern in OPTIONS if pattern.search(words)), None)


def is_later(said: Said, today: date) -> bool:
    return bool(LATER.search(said.words)) or any(
        not (figure.date.day and figure.date.matches(today))
        if figure.date
        else figure.kind in (Kind.DURATION, Kind.COUNT) and waits(said.text, figure)
        for figure in find_figures(said.text)
    )


def waits(text: str, figure: Figure) -> bool:
    before, after = text[: figure.start].lower().split()[-1:], text[figure.end :].lower().split()[:1]
    return before in (["in"], ["after"]) or after in (["from"], ["baad"], ["बाद"])


def read_booking(said: Said, around: Said) -> bool | None:
    """True for an instruction, False for a what-if, and None where the words leave it as it was."""
    if HOLD_BACK.search(around.words):
        return False
    if CHANGE.search(said.words) and "if" not in said.words.split():
        return None
    if POLITE_ORDER.search(said.words) and (DEED.search(said.words) or GO_AHEAD.search(said.words)):
        return True
    if WHAT_IF.search(said.words) or said.text.rstrip().endswith("?"):
        return False
    if GO_AHEAD.search(around.words):
        return True
    if ASKS_THE_PRICE.search(around.words) and AMOUNT not in said.words:
        return False
    # "Pay 30,000 please" may be about some other payment altogether.
    return True if ORDER.search(said.words) and DEED.search(said.words) else None
