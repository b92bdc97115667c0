"""What a figure's position says of it: "from X", "to X", "by X", "X more", "6 of X"."""

import re

from finance.words.folding import word_set
from servicing.guard import grammar
from servicing.guard.places import Place, cue_before
from servicing.guard.wording import NO_TERMS, NO_WORD, Terms, Word, says, terms_in
from servicing.roles import Kind

_DENIES = re.compile(r"(?:\b(?:is|are) (?:not|(?:more|less|higher|lower) than|over|under|above|below)|\bisn't)$")
_DIRECTIONS = frozenset({"rise", "fall"})
_MOVEMENT = _DIRECTIONS | {"change", "keep_emi", "keep_tenure"}
_CHANGE_NOUNS = word_set("increase rise reduction drop decrease hike change jump fall")
_NOT_THE_CHANGE = word_set("after before since rate")  # "your EMI after the increase is X"
_COMPARATIVES = word_set("more less extra higher lower cheaper zyada jyada adhik ज्यादा अधिक")
_MARGINS = word_set("above below over")
_FURTHER = word_set("more another further")
_EARLY = word_set("earlier less off pehle पहले kam कम")
_MONTHS = word_set("month months mahine महीने")
_HINDI_FROM = word_set("se से")
_HINDI_OUT_OF = frozenset({"mein se", "में से"})
_HINDI_TO = word_set("badhkar badhke ghatkar ghatke बढ़कर घटकर")
_HINDI_OF = word_set("ki ka की का")
_HINDI_UP_TO = word_set("tak तक")


def position_terms(place: Place, sentence: Terms, previous: Terms | None) -> tuple[Terms, Terms]:
    """The terms that the position states, and those that it only hints at.

    `previous` is what was stated of the sentence's last figure of this kind.
    """
    if _DENIES.search(" ".join([word.text for word in place.lead[-3:]])):
        return frozenset({"denied"}), NO_TERMS
    if says(place.lead[-4:], grammar.COMPARISONS):
        return NO_TERMS, frozenset({"from"})
    cue = cue_before(place.lead)
    behind = [word for word in place.behind if "emi" not in word.terms and word.text not in _MONTHS][:2]
    behind += [NO_WORD] * (2 - len(behind))
    moves = previous is not None or bool(sentence & _MOVEMENT)
    term = (
        _bound(place, cue, behind[0], sentence, previous)
        or _end_of_change(place, cue, behind[0], moves)
        or _size_of_change(place, cue, behind)
    )
    return frozenset({term} if term else ()), _hints(place, cue, behind)


def _bound(place: Place, cue: Word, after: Word, sentence: Terms, previous: Terms | None) -> str | None:
    if place.kind is Kind.COUNT:
        is_whole = cue.text == "of" and (previous is not None or says(place.lead[-3:], {"out"}))
        return "total" if is_whole or after.text in _HINDI_OUT_OF else None
    if place.kind is not Kind.MONEY or "prepayment" not in sentence:
        return None
    if cue.text == "between" or (cue.text == "from" and "allowed" in sentence and not sentence & _MOVEMENT):
        return "min"
    ends_range = previous is not None and "min" in previous and cue.text in ("to", "") and not place.label
    return "max" if ends_range or after.text in _HINDI_UP_TO else None


def _end_of_change(place: Place, cue: Word, after: Word, moves: bool) -> str | None:
    from_a_name = cue.text == "of" and moves and says(place.lead[-4:], {"from"})  # "from an EMI of X"
    if cue.text == "from" or after.text in _HINDI_FROM or after.text == "→" or from_a_name:
        return "from"
    if (cue.text in ("to", "→") and moves) or cue.text in _HINDI_TO:
        return "to"
    return "to" if cue.text in _HINDI_FROM and len(place.lead) == 1 else None


def _size_of_change(place: Place, cue: Word, behind: list[Word]) -> str | None:
    if place.kind is Kind.DATE:
        return None
    if cue.text == "by" or (cue.text in ("added", "adds", "add") and "emi" in terms_in(place.behind)):
        return "difference"
    if place.kind is Kind.RATE and behind[0].text in _MARGINS and "benchmark" in terms_in(place.behind):
        return "difference"
    if place.kind is Kind.COUNT:
        return "sooner" if behind[0].text in _EARLY or "fall" in cue.terms else None
    is_named = cue.text in grammar.COPULAS or cue.text in ("of", "was", ":")
    is_named = is_named and any(
        word.text in _CHANGE_NOUNS and not says(place.lead[max(at - 3, 0) : at], _NOT_THE_CHANGE)
        for at, word in enumerate(place.lead)
    )
    verb = behind[1] if behind[0].text in _HINDI_OF else behind[0]
    is_hindi = not verb.text.isascii() or verb.text.startswith(("badh", "ghat", "kam"))
    has_moved = cue.terms & _DIRECTIONS or (verb.terms & _DIRECTIONS and (is_hindi or verb.text in _CHANGE_NOUNS))
    return "difference" if is_named or has_moved or cue.text == "extra" or says(behind, _COMPARATIVES) else None


def _hints(place: Place, cue: Word, behind: list[Word]) -> Terms:
    hints = set()
    if place.kind is Kind.COUNT and says([cue, behind[0], *place.lead[-1:]], _FURTHER):
        hints.add("left")
    if place.kind is Kind.RATE and cue.text == "at":
        hints.add("rate")
    if place.kind is Kind.MONEY and "loan" in terms_in(place.label[:2]):
        hints.add("of")  # "an X loan" is "a loan of X"
    if place.kind is Kind.MONEY and behind[0].text in ("by", "on", "before") and behind[1].figure is not None:
        hints.add("due")
    return frozenset(hints)
