"""What one message says about a transfer, before any of it is looked up. Pure."""

import re
from dataclasses import dataclass
from enum import StrEnum

from finance.words.figures import Figure, Kind, find_figures
from finance.words.folding import fold, word_set
from integrations.contracts.transfers import Rail
from servicing.payments.names import words_in
from servicing.payments.wordlists import BANKS, FILLER, JOINING, ORDINALS, PAYING, RELATIONS, SENDING

_LETTER = r"[\w\u0900-\u0963]"


def _phrase(pattern: str) -> re.Pattern[str]:
    """Matches whole words of folded text. A line may break anywhere but at a space that counts."""
    words = re.sub(r"[\u0900-\u097f]+", lambda hindi: fold(hindi[0]), re.sub(r"\n *", "", pattern))
    return re.compile(rf"(?<!{_LETTER})(?:{words})(?!{_LETTER})")


class Period(StrEnum):
    ANY = "any"
    LAST_TIME = "last_time"
    LAST_MONTH = "last_month"
    LAST_WEEK = "last_week"
    YESTERDAY = "yesterday"


_VERB = "|".join(sorted(SENDING | {"pay", "payment", "पेमेंट"}))
_REFUSAL = _phrase(
    rf"""(?:do ?n'?o?t|dnt|never|no need to|should ?n'?o?t|must ?n'?o?t|won'?t|not to|not going to|rather not)
    (?! forget| know| mind)(?: (?:i|you|want|wanna|wish|need|to|ever|actually|really|make|do|the|that|this|any)){{0,5}}
    [ ](?:{_VERB})|
    (?:cancel|stop|hold) (?:\w+ ){{0,3}}(?:sending|transfer|payment)|
    (?:mat|nahi|nahin|nhi|मत|नहीं|न) (?:{_VERB}|karo|karna|karne|dena|dene|करो|करना|करने|देना|देने)|
    (?:{_VERB}) (?:mat|nahi|nahin|मत|नहीं)"""
)
_LATER = _phrase(
    r"""tomorrow|tmrw|tonight|later|weekly|monthly|daily|recurring|schedule|scheduled|payday|unless|
    (?:next|every|each|this) (?:week|weekend|month|day|year|evening|afternoon)|
    (?:mon|tues|wednes|thurs|fri|satur|sun)day|
    (?:after|when|once|if) (?:i|my|he|she|the|salary)|at \d\d?(?::\d\d)? ?[ap]m|
    kal|parso|parson|baad|agar|(?:agle|har) (?:hafte|mahine)|कल|परसों|बाद|अगर|(?:अगले|हर) (?:हफ्ते|महीने)"""
)
_PERIODS = {
    Period.LAST_MONTH: _phrase("(?:last|previous) month(?:'?s)?|pichh?le mahine|पिछले महीने"),
    Period.LAST_WEEK: _phrase("(?:last|previous) week(?:'?s)?|pichh?le hafte|पिछले हफ्ते"),
    Period.YESTERDAY: _phrase("yesterday(?:'?s)?|kal(?= jitn)|कल(?= जितन)"),
    Period.LAST_TIME: _phrase("last time|(?:last|previous|latest)(?= transfer| payment)|pichh?li baar|पिछली बार"),
}
_SAME = r"(?:same|usual|wahi|vahi|usi|ussi|वही|उसी|(?:pehle|pichh?le|पहले|पिछले) (?:wal[aei]|वाल[ाेी]))"
_AS_BEFORE = r"(?: (?:as|like) (?:before|earlier|usual|always))?"
_SAME_PAYEE = _phrase(rf"{_SAME} (?=upi|यूपीआई|account|person|payee|khate|खाते)\S+(?: id)?{_AS_BEFORE}")
_SAME_AMOUNT = _phrase(
    rf"""{_SAME} (?:amount|sum|money|rakam|paise|रकम|राशि|पैसे){_AS_BEFORE}|(?:the )?same(?= as| again| to){_AS_BEFORE}|
    (?:what|as much as) i (?:sent|paid)|
    (?:jitn[ae]|utn[ae]|जितन[ाे]|उतन[ाे])(?: hi| ही| bheja| bheje| भेजा| भेजे)?(?: th[ae]| थ[ाे])?"""
)
_REPEAT = _phrase(r"(?:repeat|redo) (?:my |the )?(?=(?:last|previous|latest|yesterday)\S* (?:\w+ )?transfer)\S*?")
_RELATIVE = _phrase("more|less|extra|double|half|twice|add(?= \\d)|increase|decrease|each|zyada|kam|ज़्यादा|कम")
_RAILS = {Rail.UPI: _phrase("upi|यूपीआई"), Rail.IMPS: _phrase("imps|आईएमपीएस")}
_OTHER_RAIL = _phrase("neft|rtgs|swift|cheque|paypal|एनईएफटी")
_ENDING = _phrase(
    r"(?:ending|ends|last (?:four|4)(?: digits)?)(?: in| with| is| are)? (\d{3,4})"
    r"|x+(\d{4})|(\d{4}) (?:wal[aei]|वाल[ाेी])"
)
_SOURCE = _phrase(r"from (?:my|the) (?:\w+ ){0,3}?(?:account|bank|savings)|(?:mere|मेरे) (?:\S+ ){0,2}(?:se|से)")
_PURPOSE = _phrase(r"(?:for|because|since) (?!rs|inr)[a-z' ]+?(?= to | by | via |[^a-z' ]|$)|\S+ (?:ke liye|के लिए)")
_CHUNK = r"(?:(?!(?:but|use|send|make|lekin|to|by)\b)(?:[^\s,;.!]|(?<=\d)[,.](?=\d))+ ?){1,3}"
_INSTEAD_OF = _phrase(
    rf"(?:not|instead of|rather than|(?:do ?n'?o?t) use|switch from) (?:to |by |via |the )?({_CHUNK})"
)
_NOT_THIS = re.compile(
    r"((?:[^,;.!]|(?<=\d)[,.](?=\d))+?) (?:nahi|nahin|नहीं|k[ie] jagah|की जगह|ke bajaye?|के बजाय)(?!\w)"
)
_KIN = "|".join(sorted(RELATIONS | word_set("bhai bhaiya भाई")))
_SOMEONE_OF_THEIRS = _phrase(rf"(?:\w+'s|k[aei]|का|के|की) (?:{_KIN})")
# In "March rent", the month is no day to send it on.
_OF_A_CHARGE = re.compile(r"(?:'s| k[aei]| का| के| की)? (?:rent|salary|fees?|bill|kiray[ae]|किराय|किराए|बिल)")
_OTHER_ONE = _phrase("other|another one|wrong|galat|गलत")
# Number words that are seldom amounts by themselves: "the first one", "kar do".
_HOMONYMS = word_set("one ek do एक दो")
_TO, _KO = word_set("to pay"), word_set("ko को")
_BEFORE_A_PLACE, _AFTER_A_PLACE = word_set("at in"), word_set("bank branch wala wale wali बैंक शाखा वाला वाले वाली")
_PASSED_OVER = word_set("my the mr mrs ms dr ji जी bhai भाई")


@dataclass(frozen=True)
class Hearing:
    # The runs of words that may describe a payee. Within a run, "and" joins two people.
    runs: tuple[tuple[str, ...], ...]
    # Those that stand where a payee or a bank does: after "to", before "ko" or "wala".
    addressed: tuple[str, ...]
    # What the customer turned down: "not Sharma".
    rejected: tuple[str, ...]
    # Each amount as it was written, joined by "and".
    amount: str
    drops_amount: bool
    rail: Rail | None
    unsupported_rail: bool
    place: int | None
    other_one: bool
    # "Meena's brother" is not Meena.
    is_indirect: bool
    same_payee: bool
    # The rail of the earlier transfer that is meant: "same UPI".
    same_rail: Rail | None
    same_amount: bool
    period: Period
    refuses: bool
    later: bool

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(word for run in self.runs for word in run if word not in JOINING)


def hear(message: str) -> Hearing:
    """Account numbers, UPI IDs and IFSCs must have been cut out already."""
    text = " ".join(fold(message).split())
    text, refuses = _without_refusals(text)
    text, rejected = _without_rejections(text)
    repeats, same_payee = _REPEAT.search(text), _SAME_PAYEE.search(text)
    same_amount = bool(repeats or _SAME_AMOUNT.search(text))
    period = next((each for each, words in _PERIODS.items() if words.search(text)), Period.ANY)
    rails = [rail for rail, words in _RAILS.items() if words.search(text)]
    rails = rails or [rail for rail in Rail if any(w.search(rejected) for r, w in _RAILS.items() if r is not rail)]
    unsupported, other_one = bool(_OTHER_RAIL.search(text)), bool(_OTHER_ONE.search(text))
    for pattern in (_REPEAT, *_PERIODS.values(), _SAME_PAYEE, _SAME_AMOUNT, _SOURCE, _OTHER_RAIL, _OTHER_ONE):
        text = pattern.sub(" , ", text)
    endings = ["".join(found) for found in _ENDING.findall(text)]
    text = _ENDING.sub(" , ", text)
    figures = find_figures(text)
    days = [f for f in figures if f.kind in (Kind.DATE, Kind.DURATION) and not _OF_A_CHARGE.match(text, f.end)]
    later = bool(days or _LATER.search(_PURPOSE.sub(" ", text)))
    amounts = [text[figure.start : figure.end] for figure in figures if _is_amount(text, figure)]
    is_relative = bool(_RELATIVE.search(text))
    places = [ORDINALS[word] for word in words_in(text) if word in ORDINALS]
    for figure in reversed(figures):
        text = f"{text[: figure.start]} , {text[figure.end :]}"
    clauses = [
        words_in(clause) for clause in re.split(r"[,;:!?।]|\.(?<!mr\.)", _PURPOSE.sub(" , ", _LATER.sub(" , ", text)))
    ]
    return Hearing(
        runs=(*(run for clause in clauses for run in _runs(clause)), *((ending,) for ending in endings)),
        addressed=(*(word for clause in clauses for word in _addressed(clause)), *endings),
        rejected=tuple(word for word in words_in(rejected) if _may_name(word)),
        amount="" if is_relative else " and ".join(amounts),
        drops_amount=is_relative or any(_is_amount(rejected, figure) for figure in find_figures(rejected)),
        rail=rails[0] if len(rails) == 1 else None,
        unsupported_rail=unsupported or len(rails) > 1,
        place=places[0] if len(places) == 1 else None,
        other_one=other_one,
        is_indirect=bool(_SOMEONE_OF_THEIRS.search(_PURPOSE.sub(" , ", text))),
        same_payee=bool(repeats or same_payee),
        same_rail=Rail.UPI if same_payee and _RAILS[Rail.UPI].search(same_payee[0]) else None,
        same_amount=same_amount,
        period=period,
        refuses=refuses,
        later=later,
    )


def purpose_words(message: str) -> tuple[str, ...]:
    """The words that only say what the money is for: "for the electricity bill", "बिल के लिए"."""
    text = " ".join(fold(message).split())
    rest = words_in(_PURPOSE.sub(" ", text))
    return tuple(word for word in words_in(text) if word not in rest)


def _without_refusals(text: str) -> tuple[str, bool]:
    """In "Don't send 5,000, send 4,000" the refusal only turns a detail down."""
    clauses = re.split(r"[;!]|[,.](?!\d)| but | lekin | लेकिन ", text)
    refused = [bool(_REFUSAL.search(clause)) for clause in clauses]
    if not any(refused):
        return text, False
    kept = [clause for clause, no in zip(clauses, refused, strict=True) if not no]
    if refused[-1] or (SENDING | PAYING | {"make"}).isdisjoint(words_in(clauses[-1])):
        return _REFUSAL.sub(" send ", text), True
    return ", ".join(kept), False


def _without_rejections(text: str) -> tuple[str, str]:
    rejected = [*_INSTEAD_OF.findall(text), *_NOT_THIS.findall(text)]
    return _NOT_THIS.sub(" , ", _INSTEAD_OF.sub(" , ", text)), " , ".join(rejected)


def _is_amount(text: str, figure: Figure) -> bool:
    is_a_word = text[figure.start : figure.end] in _HOMONYMS
    return figure.kind in (Kind.MONEY, Kind.NUMBER) and not figure.ordinal and not is_a_word


def _may_name(word: str) -> bool:
    return word not in FILLER and word not in ORDINALS and len(word) > 1


def _runs(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    runs: list[list[str]] = [[]]
    for word in words:
        if _may_name(word) or (word in JOINING and runs[-1]):
            runs[-1].append(word)
        elif runs[-1] and word not in _PASSED_OVER and runs[-1][-1] not in JOINING:
            runs.append([])
    return [tuple(run[:-1] if run[-1] in JOINING else run) for run in runs if run]


def _addressed(clause: tuple[str, ...]) -> list[str]:
    words = [word for word in clause if word not in _PASSED_OVER]
    found: list[str] = []
    for at, word in enumerate(words):
        before, after = words[at - 1] if at else "", words[at + 1] if at + 1 < len(words) else ""
        is_placed = before in _TO | _BEFORE_A_PLACE or after in _KO | _AFTER_A_PLACE or word in BANKS | RELATIONS
        if _may_name(word) and is_placed:
            found.append(word)
    return found
