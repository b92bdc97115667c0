"""Reads a sentence as phrases of terms, figures and other words."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from finance.words.folding import fold
from servicing.guard import grammar, vocabulary

Terms = frozenset[str]
NO_TERMS: Terms = frozenset()

_WORD = re.compile(r"p\.a\b\.?|[a-z\u0900-\u0963\u0971-\u097f]++(?:'[a-z]++)?|[,;:()—.!?।=→]| - ")
_PUNCTUATION = frozenset([*",;:()—.!?।", " - "])
_BOTH_WAYS = frozenset({"prepayment", "closure"})
_LINKS = frozenset([*":(—", " - "])


@dataclass(frozen=True, slots=True)
class Word:
    """One word, a phrase of the vocabulary, or a figure."""

    text: str
    terms: Terms = NO_TERMS
    figure: int | None = None

    @property
    def is_unknown(self) -> bool:
        return self.figure is None and not self.terms and self.text not in grammar.KNOWN and self.text.isascii()


NO_WORD = Word("")


@dataclass
class Phrase:
    """The words between two commas or conjunctions."""

    openers: list[str] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)

    @cached_property
    def terms(self) -> Terms:
        return terms_in(self.words)

    @cached_property
    def has_figure(self) -> bool:
        return any(word.figure is not None for word in self.words)


@dataclass(frozen=True, slots=True)
class Slot:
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
    return terms_in(list(words_of(text)))


def says(words: Sequence[Word], texts: Set[str]) -> bool:
    return not texts.isdisjoint([word.text for word in words])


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
_BEGINNINGS = {phrase[:length] for phrase in _PHRASEBOOK for length in range(1, len(phrase) + 1)}


def words_of(text: str) -> Iterator[Word]:
    spellings = _spellings(text)
    at = 0
    while at < len(spellings):
        length = reach = 1
        while at + reach <= len(spellings) and (phrase := tuple(spellings[at : at + reach])) in _BEGINNINGS:
            length = reach if phrase in _PHRASEBOOK else length
            reach += 1
        yield _word(tuple(spellings[at : at + length]))
        at += length


@lru_cache(maxsize=4096)
def _word(phrase: tuple[str, ...]) -> Word:
    owner = phrase[0].removesuffix("'s")
    return Word(" ".join(phrase), _PHRASEBOOK.get(phrase, _PHRASEBOOK.get((owner,), NO_TERMS)))


def phrases_of(text: str, slots: Sequence[Slot] = ()) -> list[Phrase]:
    words: list[Word] = []
    position = 0
    for slot in slots:
        words += [*words_of(text[position : slot.start]), *slot.words]
        position = slot.end
    words += words_of(text[position:])

    phrases = [Phrase()]
    for at, word in enumerate(words):
        if word.text in _LINKS and any(ahead.figure is not None for ahead in _next_content(words, at)):
            phrases[-1].words.append(Word(":"))
        elif word.text in _PUNCTUATION or _is_conjunction(words, at):
            if phrases[-1].words:
                phrases.append(Phrase())
            phrases[-1].openers.append(word.text)
        else:
            phrases[-1].words.append(word)
    return [phrase for phrase in phrases if phrase.words]


def _is_conjunction(words: list[Word], at: int) -> bool:
    if words[at].text == "to":  # Hinglish for "then"
        return says(words[max(at - 2, 0) : at], {"hai", "hain", "ho", "karein", "karenge"})
    # "Prepay or foreclose" is one phrase, about both.
    return words[at].text in grammar.CONJUNCTIONS and not _BOTH_WAYS.issubset(terms_in(words[max(at - 1, 0) : at + 2]))


def _next_content(words: list[Word], at: int) -> list[Word]:
    return [word for word in words[at + 1 : at + 3] if word.text not in grammar.HEDGES][:1]
