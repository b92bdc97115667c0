"""Works out what a sentence says that each of its figures is."""

from collections.abc import Sequence
from typing import NamedTuple

from finance.words.folding import word_set
from servicing.guard import grammar
from servicing.guard.antecedents import Carried, Sibling, borrowed_terms
from servicing.guard.places import Place, cue_before, foreground, places_in
from servicing.guard.positions import position_terms
from servicing.guard.settings import Setting, Settings
from servicing.guard.unknown_names import unknown_names
from servicing.guard.vocabulary import ANCHORS, OPTIONS, PROGRESS, THING, TIME
from servicing.guard.wording import NO_TERMS, Phrase, Terms, says, terms_in, terms_of
from servicing.roles import Kind

_UNCHANGED = word_set("remain remains still")
_PAST = word_set("went rose fell was moved changed increased decreased dropped risen fallen") | {"went up", "went down"}
_PRESENT = word_set("is are be gets if")
_RELATES = word_set("exceeds exceed above below within under over breaks")
_LINGERS = THING - PROGRESS | {"next"}
_COUNTED = frozenset({"paid", "left", "total", "overdue"})
_CONDITIONS = word_set("if when agar अगर यदि")
_BEFORE_A_REFERENCE = grammar.FILLERS | grammar.COPULAS | {":"}


class Description(NamedTuple):
    # Said of the figure itself: none may belong to something else.
    stated: Terms
    # Those, and the terms around them, which can help to name it.
    around: Terms
    setting: Setting
    # The terms of the whole sentence, for a figure that has no label of its own.
    amid: Terms = NO_TERMS


def describe(phrases: list[Phrase], kinds: Sequence[Kind], carried: Carried) -> dict[int, Description]:
    """By figure number. `kinds` gives each figure's kind."""
    described: dict[int, Description] = {}
    if not kinds:
        return described
    siblings: dict[Kind, Sibling] = {}
    settings = Settings(phrases, carried.setting)
    sentence = NO_TERMS.union(*(phrase.terms for phrase in phrases))
    seen = NO_TERMS
    for number, phrase in enumerate(phrases):
        for place in places_in(phrase, number, kinds):
            if place.kind is Kind.REFERENCE:
                cue = [word for word in place.lead if word.text not in _BEFORE_A_REFERENCE][-1:]
                named = terms_in(cue) & {"loan", "reference", "request"}
                described[place.figure] = Description(named, named, Setting())
                continue
            sibling = siblings.get(place.kind)
            stated, around = _own_terms(place, phrases, seen, sibling)
            is_unlabelled = not stated & ANCHORS[place.kind]
            borrowed, nearby = borrowed_terms(place, stated, phrases, sibling, carried)
            stated = _in_time(stated | borrowed, place, seen | around)
            is_past = "was" in around and not around & {"would", "will"} and "to" in stated
            setting = settings.at(place, is_baseline=is_past or bool(stated & {"from", "now"}) or "from" in around)
            around |= stated | nearby | setting.terms | seen & _LINGERS
            if is_unlabelled or place.kind is Kind.DATE:
                around |= _unclaimed(phrases, place, kinds)
            described[place.figure] = Description(stated, around, setting, sentence if is_unlabelled else NO_TERMS)
            siblings[place.kind] = Sibling(place, stated)
        seen |= phrase.terms
    return described


def _own_terms(place: Place, phrases: list[Phrase], seen: Terms, sibling: Sibling | None) -> tuple[Terms, Terms]:
    phrase, cue = phrases[place.phrase], cue_before(place.lead).text
    stated = foreground(place.lead, place.kind) | terms_in(place.label)
    around = terms_in(place.lead) | terms_in(place.rest if place.is_last else [])
    if place.kind is Kind.COUNT and not place.is_last:
        around |= phrase.terms  # "30 of your 36 EMIs are left"
    elif place.kind is not Kind.MONEY:
        around |= phrase.terms & {"loan", "borrowed"}
    position, hints = position_terms(place, seen | phrase.terms, sibling.stated if sibling else None)
    if "total" in position:
        stated -= PROGRESS | {"payment"}
    elif place.is_last and not stated & ANCHORS[place.kind]:
        stated |= _predicate(place)
    elif place.is_last and not all(word.text.isascii() for word in place.rest):
        stated |= terms_in(place.rest) & {"was", "new", "saving"}  # a Hindi verb comes last
    if cue in ("until", "till") and stated & {"due", "was"}:
        stated -= {"end"}  # "nothing is due until X"
    if position & {"from", "to"}:
        stated -= {"part"}  # "goes from X to Y"
    if place.kind is Kind.RATE and "interest" in terms_in(place.label):
        stated -= {"charge"}  # "charges X interest"
    if stated & {"charge", "cost"}:
        stated |= _occasion(phrases, place)
    if "sooner" in position:
        stated -= {"earlier"}
    if place.kind is Kind.RATE and cue == "at" and not stated:
        stated = phrase.terms & {"earlier", "new", "now"}  # "the old EMI was X at Y"
    if cue in ("of", "at", "to", "from", "by") and len(place.lead) > 1 and place.lead[-2].terms & OPTIONS:
        # In "keep your EMI at X", the option's own last word names the figure.
        thing = terms_of(place.lead[-2].text.split()[-1])
        stated = terms_in(place.label) | thing | ({"same"} if cue in ("of", "at") else stated & {"would", "will"})
        hints |= {"left"} if "tenure" in thing else NO_TERMS
    literal = {cue, *phrase.openers, *(word.text for word in place.rest[:1] if not word.terms)} - {"from", "to"}
    literal -= {"of"} if cue != "of" else NO_TERMS
    literal |= {word.text for word in place.lead + place.behind if word.is_unknown or word.text == "instead"}
    return stated | position | unknown_names(place), around | hints | literal


def _occasion(phrases: list[Phrase], place: Place) -> Terms:
    """What a charge is for, in "if an EMI bounces, the charge is X"."""
    terms = NO_TERMS
    for phrase in phrases[max(place.phrase - 1, 0) : place.phrase + 2]:
        if not phrase.has_figure and not _CONDITIONS.isdisjoint(phrase.openers):
            terms |= phrase.terms
    return terms & {"bounce"} | ({"penal"} if "overdue" in terms else NO_TERMS)


def _predicate(place: Place) -> Terms:
    """What the words after a figure say that it is: "X is your EMI", but not "X exceeds the cap"."""
    if place.kind is Kind.MONEY and place.rest and place.rest[0].text in _RELATES:
        return NO_TERMS
    return foreground(place.rest, place.kind) - ({"earlier"} if says(place.rest[:-1], {"before"}) else NO_TERMS)


def _unclaimed(phrases: list[Phrase], place: Place, kinds: Sequence[Kind]) -> Terms:
    """The terms of the neighbouring phrases that hold no other figure of this kind."""
    terms = NO_TERMS
    for phrase in phrases[max(place.phrase - 2, 0) : place.phrase + 3]:
        figures = {word.figure for word in phrase.words if word.figure is not None} - {place.figure}
        if all(kinds[figure] is not place.kind for figure in figures):
            # In "you have 30 EMIs left and pay X", "left" is the count's.
            terms |= phrase.terms - (_COUNTED if figures and place.kind is Kind.MONEY else NO_TERMS)
    return terms if place.kind is Kind.DATE else terms - TIME


def _in_time(stated: Terms, place: Place, seen: Terms) -> Terms:
    """Settles whether the figure is past, present or only projected."""
    if place.kind is not Kind.COUNT and stated & {"emi", "rate", "saving"} and says(place.lead, _UNCHANGED):
        stated = stated - {"left"} | {"same"}
    if place.kind is not Kind.DATE:
        if "from" in stated:
            is_past = says(place.lead, _PAST) and not stated & {"would", "will"} and not says(place.lead, _PRESENT)
            tense = {"earlier"} if is_past else terms_in(place.lead[-2:]) & {"now"}
            return stated - {"would", "was", "new", "after", "now"} | tense
        if stated & {"to", "new", "after", "difference"}:
            stated -= {"was"}
    if stated & {"same", "now"} or cue_before(place.lead).text in grammar.COMPARISONS:
        return stated - {"would"}
    is_supposed = {"will", "to"} <= stated and bool(seen & (OPTIONS | {"prepayment"}))
    return stated | {"projected"} if "would" in stated or is_supposed else stated
