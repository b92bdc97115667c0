"""Shares a phrase's words out among its figures."""

from collections.abc import Sequence
from typing import NamedTuple

from finance.words.folding import word_set
from servicing.guard import grammar
from servicing.guard.vocabulary import ANCHORS, THING
from servicing.guard.wording import NO_TERMS, NO_WORD, Phrase, Terms, Word, says, terms_in
from servicing.roles import Kind

_LABEL_LINKS = word_set("in of worth ka ki ke का की के")
_PURPOSE_LINKS = word_set("as for towards toward to")
_INSIDE_A_LABEL = word_set("more less extra months month days rupees mahine महीने")
_ENDS_A_LABEL = word_set("would will was were could can may must after once then")
_OPENS_BACKGROUND = frozenset({"after", "before", "once", "following", "since", "based on", "due to", "thanks to"})
_OPENS_STATEMENT = word_set("you your you'd you'll it")
_HINDI_LINKS = word_set("ke के se से")
_HINDI_TIMES = word_set("baad बाद pehle पहले")
_BACKGROUND = frozenset({"principal", "outstanding", "emi", "rate", "tenure", "left", "paid", "last", "borrowed"})
_BEFORE_THE_CUE = grammar.HEDGES | grammar.DETERMINERS | {"current", "earlier"}
_WORDS_THAT_NAME_A_REFERENCE = 4


class Place(NamedTuple):
    """One figure, with the words that lead to it, those that label it from behind, and the rest up to the next."""

    figure: int
    kind: Kind
    phrase: int
    lead: list[Word]
    label: list[Word]
    rest: list[Word]
    is_last: bool

    @property
    def behind(self) -> list[Word]:
        return self.label + self.rest


def places_in(phrase: Phrase, number: int, kinds: Sequence[Kind]) -> list[Place]:
    """A quantity takes the words since the last quantity. Dates and references take no words from others."""
    words = phrase.words
    if not phrase.has_figure:
        return []
    figures = [(at, word.figure) for at, word in enumerate(words) if word.figure is not None]
    dates = [at for at, figure in figures if kinds[figure] is Kind.DATE]
    quantities = [at for at, figure in figures if kinds[figure] not in (Kind.DATE, Kind.REFERENCE)]
    places = []
    since_quantity = since_date = 0
    for at, figure in figures:
        kind = kinds[figure]
        after = at + 1
        end = next((stop for stop in (dates if kind is Kind.DATE else quantities) if stop > at), len(words))
        if kind is Kind.REFERENCE:
            lead = words[max(at - _WORDS_THAT_NAME_A_REFERENCE, 0) : at]
        elif kind is Kind.DATE:
            lead, since_date = words[since_date:at], after
        else:
            lead = words[since_quantity:at]
            if since_quantity and [word.text for word in lead] == ["of"]:
                lead = words[at - 2 : at]  # "30 EMIs of X"
            after += _label_length(lead, words[after:end], kind)
            since_quantity = after
        places.append(Place(figure, kind, number, lead, words[at + 1 : after], words[after:end], end == len(words)))
    return places


def cue_before(lead: list[Word]) -> Word:
    """The word that introduces the figure, past "about", "your current" and the like."""
    for word in reversed(lead):
        if word.text not in _BEFORE_THE_CUE:
            return word
    return NO_WORD


def _label_length(lead: list[Word], behind: list[Word], kind: Kind) -> int:
    """How many of the words behind a figure label it: "in interest", "EMIs left", "as a prepayment charge"."""
    texts = [word.text for word in behind[:2]] + ["", ""]
    start = 0
    if texts[0] in _LABEL_LINKS:
        start = 1 + (texts[1] == "of")
    elif texts[0] in _PURPOSE_LINKS:
        if terms_in(lead) & ANCHORS[kind]:
            return 0
        start = 1 + (texts[1] in grammar.DETERMINERS)
    elif kind is Kind.MONEY and cue_before(lead).text == "of" and terms_in(lead) & THING:
        return 0
    length = 0
    for at, word in enumerate(behind[start:], start):
        starts_more = at < len(behind) - 1 and (word.text == "before" or (word.text in grammar.VERBS and not start))
        if word.figure is not None or word.text in _ENDS_A_LABEL or starts_more:
            break
        if word.terms:
            length = at + 1
        elif word.text not in _INSIDE_A_LABEL:
            break
    return length


def foreground(words: list[Word], kind: Kind) -> Terms:
    """Without the terms that only give background: "the charge on your principal", "after the prepayment"."""
    if kind is Kind.MONEY and (name := _nearest_name(words)):
        return name | terms_in(words) & {"paid"}
    terms: set[str] = set()
    background = NO_TERMS
    for at, word in enumerate(words):
        if word.text in _OPENS_BACKGROUND:
            background = _BACKGROUND if kind is Kind.DATE else THING | {"paid", "last", "next"}
            background -= {"paid", "emi"} if kind is Kind.COUNT and word.text != "before" else NO_TERMS
        elif word.text in grammar.PREPOSITIONS and word.text.isascii() and not terms.isdisjoint(ANCHORS[kind]):
            background = background or _BACKGROUND - ({"paid", "left"} if word.text in ("to", "of") else NO_TERMS)
        elif word.text in _OPENS_STATEMENT and at and words[at - 1].terms - {"after", "earlier"}:
            background = NO_TERMS
        if word.terms and not (
            says(words[at + 1 : at + 2], _HINDI_LINKS) and says(words[at + 2 : at + 3], _HINDI_TIMES)
        ):
            terms |= word.terms - background
    return frozenset(terms)


def _nearest_name(lead: list[Word]) -> Terms:
    """In "interest is charged on a principal of X", only "a principal" names the figure."""
    if cue_before(lead).text != "of":
        return NO_TERMS
    name = NO_TERMS
    for word in reversed(lead[:-1]):
        if word.text in grammar.DETERMINERS and name & THING:
            return name
        if not word.terms and word.text not in grammar.FILLERS:
            break
        name |= word.terms
    return NO_TERMS
