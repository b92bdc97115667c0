"""What a figure with no label of its own refers back to: "Your EMI was X, and it is now Y"."""

from typing import NamedTuple

from finance.words.folding import word_set
from servicing.guard import grammar
from servicing.guard.places import Place, foreground
from servicing.guard.vocabulary import ANCHORS, OPTIONS, PROGRESS, THING, TIME
from servicing.guard.wording import NO_PHRASE, NO_TERMS, Phrase, Terms, says, terms_in
from servicing.roles import Kind

_ASIDE_MARKS = frozenset({",", ")", "—", " - "})
_EXPLAINS = frozenset({"(", "which", "that's"})
_PART_OF = word_set("which including includes include")
_NEW_SUBJECT = word_set("you your the")
_RESUMES = frozenset({"was", "would", "will", "rise", "fall"})
# A figure described only by these is as good as a pronoun.
_SLIGHT = TIME | OPTIONS | {"loan", "rise", "fall", "change", "monthly", "yearly", "today"}
_SETS_THE_SCENE = TIME - {"was"} | {"payment", "today", "allowed", "total", "net"}
_NOT_INHERITED = TIME - {"would"} | OPTIONS | {"rise", "fall"}


class Carried(NamedTuple):
    """What the reply's earlier sentences leave in the reader's mind."""

    topic: Terms = NO_TERMS
    # The last sentence had no figure, so "it" can only mean its topic.
    is_open: bool = False
    setting: Terms = NO_TERMS


class Sibling(NamedTuple):
    """The sentence's previous figure of the same kind."""

    place: Place
    stated: Terms


def borrowed_terms(
    place: Place, stated: Terms, phrases: list[Phrase], sibling: Sibling | None, carried: Carried
) -> tuple[Terms, Terms]:
    """What the figure takes from elsewhere: as its own, and as a help in naming it."""
    anchors = ANCHORS[place.kind]
    before = phrases[place.phrase - 1] if place.phrase else NO_PHRASE
    opening = NO_TERMS if before.has_figure else before.terms
    nearby = opening & _SETS_THE_SCENE | carried.topic & {"emi", "next"}
    if _PART_OF.intersection(phrases[place.phrase].openers):
        nearby |= NO_TERMS.union(*(phrase.terms for phrase in phrases[: place.phrase])) & {"left", "paid", "earlier"}
    is_qualified = place.kind is Kind.MONEY and "gst" not in stated and "which" not in before.openers
    own = opening & {"inclusive", "net", "gross"} if is_qualified else NO_TERMS
    is_bare = all(word.text in grammar.KNOWN and word.text not in _NEW_SUBJECT for word in place.lead)
    if stated & anchors:
        if sibling and is_bare and place.kind is Kind.MONEY and not stated & PROGRESS:
            # "You have paid X in principal and Y in interest"
            return terms_in(sibling.place.lead) & {"paid", "saving"}, nearby | sibling.stated - THING - TIME
        return own if place.phrase == 1 else NO_TERMS, nearby

    is_pronoun = not stated - _SLIGHT - ({"left"} if says(place.lead, {"still", "remains"}) else NO_TERMS)
    if place.kind is Kind.COUNT and "emi" in stated:
        is_pronoun = is_bare
    source = _antecedent(place, phrases, sibling)
    if source is None:
        source, is_pronoun = carried.topic, is_pronoun and carried.is_open
    source -= _NOT_INHERITED
    if "difference" in stated or (place.kind is Kind.COUNT and not stated & {"from", "to"}):
        kept = THING - {"tenure"}
    else:
        kept = anchors | {"would"}
    return own | (source & kept if is_pronoun else NO_TERMS), nearby | source


def _antecedent(place: Place, phrases: list[Phrase], sibling: Sibling | None) -> Terms | None:
    anchors = ANCHORS[place.kind]
    number, words = place.phrase, phrases[place.phrase].words
    after = phrases[number + 1] if number + 1 < len(phrases) else NO_PHRASE
    is_explained = _EXPLAINS.intersection(after.openers[-1:]) and not after.has_figure and not place.rest
    if is_explained and after.terms & anchors and not terms_in(place.lead) & anchors:
        return foreground(after.words, place.kind)
    if sibling and sibling.place.phrase == number:
        return sibling.stated
    lead = words[: next(at for at, word in enumerate(words) if word.figure == place.figure)]
    if terms_in(lead) & anchors:
        return foreground(lead, place.kind)
    # "Your EMI, which includes interest, is X"
    resumes = words[0].text in grammar.COPULAS or (words[0].terms & _RESUMES and words[0].text not in ("up", "down"))
    aside = 1 if resumes and number > 1 and _ASIDE_MARKS.issuperset(phrases[number].openers) else 0
    for earlier in range(number - 1 - aside, -1, -1):
        if sibling and sibling.place.phrase == earlier:
            return sibling.stated
        if phrases[earlier].terms & anchors and not (sibling and "if" in phrases[earlier].openers):
            return foreground(phrases[earlier].words, place.kind)
    return None
