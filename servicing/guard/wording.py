"""Reads a sentence as phrases of terms, figures and other words."""

import re
from collections.abc import Sequence, Set
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from finance.words.folding import fold
from servicing.guard import grammar, vocabulary

Terms = frozenset[str]
NO_TERMS: Terms = frozenset()

_WORD = re.compile(r"p\.a\b\.?|[a-z\u0900-\u0963\u0971-\u097f]++(?:'[a-z]++)?|[,;:()—.!?।=→]| - ")
_PUNCTUATION = frozenset([*",;:()—.!?।", " - "])
_TEXT = attrgetter("text")
_BOTH_WAYS = frozenset({"prepayment", "closure"})
_LINKS = frozenset([*":(—", " - "])
_MAY_PART = _PUNCTUATION | grammar.CONJUNCTIONS | {"to"}


class Word(NamedTuple):
    """One word, a phrase of the vocabulary, or a figure."""

    text: str
    terms: Terms = NO_TERMS
    figure: int | None = None

    @property
    def is_unknown(self) -> bool:
        return self.figure is None and not self.terms and self.text not in grammar.KNOWN and self.text.isascii()


NO_WORD = Word("")


class Phrase(NamedTuple):
    """The words between two commas or conjunctions."""

    openers: list[str]
    words: list[Word]
    terms: Terms
    has_figure: bool


NO_PHRASE = Phrase([], [], NO_TERMS, has_figure=False)


class Slot(NamedTuple):
    """A stretch of text that is read as the given words."""

    start: int
    end: int
    words: tuple[Word, ...] = ()


def terms_in(words: Sequence[Word]) -> Terms:
    terms = NO_TERMS
    for word in words:
        if word.terms:
            terms |= word.terms
    return terms


def terms_of(text: str) -> Terms:
    return terms_in(words_of(text))


def says(words: Sequence[Word], texts: Set[str]) -> bool:
    return not texts.isdisjoint(map(_TEXT, words))


def _spellings(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def _phrasebook() -> dict[tuple[str, ...], Terms]:
    book: dict[tuple[str, ...], Terms] = {tuple(_spellings(idiom)): NO_TERMS for idiom in grammar.IDIOMS.split(",")}
    for term, phrases in (*vocabulary.THINGS.items(), *vocabulary.QUALIFIERS.items()):
        for phrase in phrases.split(","):
            key = tuple(_spellings(phrase))
            book[key] = book.get(key, NO_TERMS) | {term}
    return book


_PHRASEBOOK = _phrasebook()
_BEGINNINGS = {phrase[:length] for phrase in _PHRASEBOOK for length in range(2, len(phrase) + 1)}


def words_of(text: str) -> list[Word]:
    spellings = tuple(_spellings(text))
    words, at, end = [], 0, len(spellings)
    while at < end:
        after, reach = at + 1, at + 2
        while reach <= end and (phrase := spellings[at:reach]) in _BEGINNINGS:
            after = reach if phrase in _PHRASEBOOK else after
            reach += 1
        words.append(_word(spellings[at:after]))
        at = after
    return words


@lru_cache(maxsize=4096)
def _word(phrase: tuple[str, ...]) -> Word:
    owner = phrase[0].removesuffix("'s")
    return Word(" ".join(phrase), _PHRASEBOOK.get(phrase, _PHRASEBOOK.get((owner,), NO_TERMS)))


def words_around(text: str, slots: Sequence[Slot]) -> list[Word]:
    words: list[Word] = []
    position = 0
    for slot in slots:
        words += words_of(text[position : slot.start])
        words += slot.words
        position = slot.end
    return words + words_of(text[position:])


def phrases_of(words: Sequence[Word]) -> list[Phrase]:
    openers: list[str] = []
    held: list[Word] = []
    phrases = [(openers, held)]
    for at, word in enumerate(words):
        if word.text not in _MAY_PART:
            held.append(word)
        elif word.text in _LINKS and any(ahead.figure is not None for ahead in _next_content(words, at)):
            held.append(Word(":"))
        elif word.text in _PUNCTUATION or _is_conjunction(words, at):
            if held:
                openers, held = [], []
                phrases.append((openers, held))
            openers.append(word.text)
        else:
            held.append(word)
    return [
        Phrase(openers, held, terms_in(held), any(word.figure is not None for word in held))
        for openers, held in phrases
        if held
    ]


def _is_conjunction(words: Sequence[Word], at: int) -> bool:
    if words[at].text == "to":  # Hinglish for "then"
        return says(words[max(at - 2, 0) : at], {"hai", "hain", "ho", "karein", "karenge"})
    # "Prepay or foreclose" is one phrase, about both.
    return words[at].text in grammar.CONJUNCTIONS and not _BOTH_WAYS.issubset(terms_in(words[max(at - 1, 0) : at + 2]))


def _next_content(words: Sequence[Word], at: int) -> list[Word]:
    return [word for word in words[at + 1 : at + 3] if word.text not in grammar.HEDGES][:1]
