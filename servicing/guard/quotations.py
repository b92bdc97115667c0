"""What a sentence takes from a clause: its words, or one of its figures."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from finance.words.figures import Figure
from policybook.clauses import Citation
from servicing.guard.antecedents import Carried
from servicing.guard.descriptions import Description
from servicing.guard.draft import Mark
from servicing.guard.reading import read
from servicing.guard.splitter import split_sentences
from servicing.guard.values import are_equal
from servicing.guard.vocabulary import RIVALS, THING
from servicing.guard.wording import Terms, terms_of

_BOUNDS = frozenset({"min", "max"})
_PENALTIES = frozenset({"penal", "bounce"})
# A clause mentions these in passing, which does not make its figures the customer's EMI or rate.
_OF_ANY_LOAN = frozenset({"emi", "principal", "outstanding", "rate", "interest"})
_ENDS = ("", ".", "[", '."', '"', ".”", "”")

_NEVER_IN_A_RULE = frozenset({"left", "was", "saving", "net", "total", "difference", "monthly", "daily"})


def quoted(text: str, clauses: Iterable[Citation]) -> list[tuple[Mark, str]]:
    """The clause sentences that stand whole in the text, each with its clause's id."""
    found = []
    for clause in clauses:
        for sentence in _sentences(clause.text):
            start = text.find(sentence[1:]) - 1
            end = start + len(sentence)
            is_whole = (
                start >= 0 and text[start].lower() == sentence[0].lower() and text[end : end + 2].strip() in _ENDS
            )
            if is_whole and not text[max(start - 1, 0) : start].isalnum() and not text[end + 1 : end + 2].isdigit():
                found.append((Mark(start, end), clause.id))
    return found


@lru_cache(maxsize=256)
def _sentences(text: str) -> tuple[str, ...]:
    return tuple(sentence.strip().rstrip(".") for sentence in split_sentences(text))


@dataclass(frozen=True)
class _Stated:
    """A figure of a clause, with the terms of its sentence and of the whole clause."""

    figure: Figure
    description: Description
    sentence: Terms
    clause: Terms


@lru_cache(maxsize=256)
def _figures(title: str, text: str) -> tuple[_Stated, ...]:
    found = []
    whole = terms_of(f"{title}. {text}")
    for sentence in split_sentences(text):
        reading = read(sentence, (), (), Carried())
        for number, mention in enumerate(reading.mentions):
            if mention.typed:
                found.append(_Stated(mention.typed, reading.descriptions[number], terms_of(sentence), whole))
    return tuple(found)


def states(clause: Citation, figure: Figure, description: Description, sentence: Terms) -> bool:
    """Whether the clause has this figure, and says of it what the sentence does."""
    return any(
        are_equal(figure, stated.figure)
        and not _differs(description, stated)
        and _is_on_topic(description, sentence, stated)
        for stated in _figures(clause.title, clause.text)
    )


def _subjects(stated: _Stated) -> Terms:
    implied = {"charge"} if "payment" in stated.description.around else set()  # "costs 2%"
    return stated.clause | implied | {"request"} | ({"limit"} if stated.clause & _BOUNDS else set())


def _differs(said: Description, stated: _Stated) -> bool:
    original, things = stated.description, said.stated & THING
    is_resolution = "resolved" in original.stated
    rivals = {RIVALS[term] for term in original.setting.named}
    return bool(
        things - _subjects(stated)
        or said.stated & _NEVER_IN_A_RULE - stated.clause
        or (original.stated & _BOUNDS and said.stated & _BOUNDS - original.stated)
        or things & _PENALTIES - stated.sentence
        or ("gst" in things) != ("gst" in original.stated)
        or (not said.stated & {"resolved", "answer"} if is_resolution else "resolved" in said.stated)
        or (said.setting.terms & rivals and not said.setting.terms & original.setting.named)
    )


def _is_on_topic(said: Description, sentence: Terms, stated: _Stated) -> bool:
    original, things = stated.description, said.stated & THING
    if "cost" in original.stated and "allowed" in said.stated and not sentence & {"charge", "cost", "gst"}:
        return False  # "you can prepay 2%" is not "it costs 2%"
    if things and things <= _OF_ANY_LOAN and not things & original.stated:
        return bool(said.around & original.around & THING - things)
    return bool((said.around | sentence) & _subjects(stated) & (THING - {"emi"} | {"answer", "resolved", "yearly"}))
