"""Works out what a sentence says that each of its figures is."""

from collections.abc import Sequence
from dataclasses import dataclass

from servicing.guard import grammar
from servicing.guard.positions import cue_before, position_terms
from servicing.guard.settings import Setting, setting_at
from servicing.guard.unknown_names import unknown_names
from servicing.guard.vocabulary import POSITIONS, THINGS
from servicing.guard.wording import NO_TERMS, Phrase, Terms, Word, terms_in
from servicing.roles import Kind

THING = frozenset(THINGS)
_TIME = POSITIONS | {"now", "same", "earlier", "was", "after", "new", "would", "will", "difference"}
_PROGRESS = frozenset({"paid", "left", "total", "overdue", "sooner", "saving", "bounce", "tenure"})
# With one of these, a figure has a label of its own and borrows none.
_ANCHORS = {
    Kind.MONEY: (THING | {"net", "min", "max", "accrued"}) - {"tenure", "request", "reference"},
    Kind.RATE: THING - {"emi", "principal", "outstanding", "tenure", "prepayment", "closure", "borrowed"},
    Kind.COUNT: (THING | _PROGRESS) - {"emi"},
    Kind.DAYS: THING | {"accrued"},
    Kind.DATE: (THING | {"due", "end", "change", "paid", "raised", "answer", "valid", "rise", "fall"}) - {"emi"},
}
_LABEL_LINKS = frozenset({"in", "of", "worth", "ka", "ki", "ke", "का", "की", "के"})
_PURPOSE_LINKS = frozenset({"as", "for", "towards", "toward", "to"})
_AUXILIARIES = frozenset({"would", "will", "was", "were", "could", "can", "may", "must", "after", "once", "then"})
_BACKGROUND = frozenset({"principal", "outstanding", "emi", "rate", "tenure", "left", "paid", "last", "borrowed"})
_ASIDES = frozenset({",", ")", "—", " - "})


@dataclass(frozen=True, slots=True)
class Description:
    # Said of the figure itself: none may belong to something else.
    stated: Terms
    # Those, and the terms around them, which can help to name it.
    around: Terms
    setting: Setting


@dataclass(frozen=True, slots=True)
class Carried:
    """What the reply's earlier sentences leave in the reader's mind."""

    topic: Terms = NO_TERMS
    # The last sentence had no figure, so "it" can only mean its topic.
    is_open: bool = False
    setting: Terms = NO_TERMS


@dataclass(frozen=True, slots=True)
class _Place:
    """One figure, with the words that lead to it, those that label it from behind, and the rest of its phrase."""

    figure: int
    kind: Kind
    phrase: int
    lead: list[Word]
    label: list[Word]
    rest: list[Word]
    is_last: bool


def describe(phrases: list[Phrase], kinds: Sequence[Kind], carried: Carried) -> dict[int, Description]:
    """By figure number. `kinds` gives each figure's kind."""
    described: dict[int, Description] = {}
    latest: dict[Kind, tuple[_Place, Terms]] = {}
    seen = NO_TERMS
    for number, phrase in enumerate(phrases):
        for place in _places(phrase, number, kinds):
            if place.kind is Kind.REFERENCE:
                cue = [word for word in place.lead if word.text not in grammar.FILLERS | grammar.COPULAS][-1:]
                named = terms_in(cue) & {"loan", "reference", "request"}
                described[place.figure] = Description(named, named, Setting())
                continue
            stated, around = _own_terms(place, phrases, seen, place.kind in latest)
            borrowed, nearby = _borrowed_terms(place, stated, phrases, latest.get(place.kind), carried)
            stated = _in_time(stated | borrowed, place, seen | around)
            is_baseline = not stated.isdisjoint({"from", "now"}) or "from" in around
            setting = setting_at(phrases, number, place.lead, place.label + place.rest, carried.setting, is_baseline)
            around |= stated | nearby | seen & (THING - _PROGRESS | {"next"}) | setting.terms
            described[place.figure] = Description(stated, around, setting)
            latest[place.kind] = place, stated
        seen |= phrase.terms
    return described


def _places(phrase: Phrase, number: int, kinds: Sequence[Kind]) -> list[_Place]:
    """A quantity takes the words since the last quantity. Dates and references take no words from others."""
    words = phrase.words
    figures = [(at, word.figure) for at, word in enumerate(words) if word.figure is not None]
    quantities = [at for at, figure in figures if kinds[figure] not in (Kind.DATE, Kind.REFERENCE)]
    places = []
    since_quantity = since_date = 0
    for at, figure in figures:
        kind = kinds[figure]
        if kind is Kind.REFERENCE:
            places.append(_Place(figure, kind, number, words[max(at - 4, 0) : at], [], [], True))
            continue
        stops = [other for other, index in figures if kinds[index] is kind] if kind is Kind.DATE else quantities
        end = next((stop for stop in stops if stop > at), len(words))
        lead = words[since_date if kind is Kind.DATE else since_quantity : at]
        after = at + 1 + (0 if kind is Kind.DATE else _label_length(lead, words[at + 1 : end], kind))
        places.append(_Place(figure, kind, number, lead, words[at + 1 : after], words[after:end], end == len(words)))
        if kind is Kind.DATE:
            since_date = after
        else:
            since_quantity = after
    return places


def _label_length(lead: list[Word], behind: list[Word], kind: Kind) -> int:
    """How many of the words behind a figure label it: "in interest", "EMIs left", "as a prepayment charge"."""
    at = 0
    if behind and behind[0].text in _LABEL_LINKS | _PURPOSE_LINKS:
        at = 1 + (len(behind) > 1 and behind[1].text == "of")
        if behind[0].text in _PURPOSE_LINKS:
            if not terms_in(lead).isdisjoint(_ANCHORS[kind]):
                return 0
            at += at < len(behind) and behind[at].text in grammar.DETERMINERS
    elif kind is Kind.MONEY and cue_before(lead).text == "of" and terms_in(lead) & THING:
        return 0
    length = 0
    while at < len(behind) and behind[at].figure is None:
        word = behind[at]
        is_verb = word.text in grammar.VERBS and behind[0].text not in _LABEL_LINKS and word is not behind[-1]
        if is_verb or word.text in _AUXILIARIES or (word.text == "before" and word is not behind[-1]):
            break
        if word.terms:
            length = at + 1
        elif word.text not in ("more", "less", "extra", "months", "month", "days", "rupees", "mahine", "महीने"):
            break
        at += 1
    return length


def _own_terms(place: _Place, phrases: list[Phrase], seen: Terms, has_sibling: bool) -> tuple[Terms, Terms]:
    phrase = phrases[place.phrase]
    behind = place.label + place.rest
    stated = _foreground(place.lead, place.kind) | terms_in(place.label)
    around = terms_in(place.lead) | terms_in(place.rest if place.is_last else [])
    around |= phrase.terms & {"loan", "borrowed"} if place.kind is not Kind.MONEY else NO_TERMS
    if not place.is_last and place.kind is Kind.COUNT:
        around |= phrase.terms  # "30 of your 36 EMIs are left"
    position, hinted = position_terms(place.lead, behind, place.kind, seen | phrase.terms, has_sibling)
    if "total" in position:
        stated -= _PROGRESS | {"payment"}
    elif place.is_last and stated.isdisjoint(_ANCHORS[place.kind]):
        stated |= _foreground(place.rest, place.kind)
    elif place.is_last and not all(word.text.isascii() for word in place.rest):
        stated |= terms_in(place.rest) & {"was", "new", "saving"}  # a Hindi verb comes last
    if place.kind is Kind.COUNT and "sooner" in position:
        stated -= {"earlier"}
    if cue_before(place.lead).text in ("of", "at") and (
        kept := terms_in(place.lead[-2:]) & {"keep_emi", "keep_tenure"}
    ):
        stated = {"same", "emi" if "keep_emi" in kept else "left"} | terms_in(place.label)  # type: ignore[assignment]
    literal = {word.text for word in place.lead + behind if word.is_unknown}
    literal |= {cue_before(place.lead).text, *phrase.openers} - {"from", "to"}
    unknown = unknown_names(place.lead, behind, place.kind)
    return frozenset(stated | position | unknown), around | hinted | literal


def _says(words: list[Word], *texts: str) -> bool:
    return any(word.text in texts for word in words)


def _foreground(words: list[Word], kind: Kind) -> Terms:
    """Without the terms that only give background: "the charge on your principal", "after the prepayment"."""
    terms: set[str] = set()
    background = NO_TERMS
    for at, word in enumerate(words):
        if word.text in ("after", "before", "once", "following", "since", "based on", "due to", "thanks to"):
            background = _BACKGROUND if kind is Kind.DATE else THING | {"paid", "last", "next"}
            background -= {"paid", "emi"} if kind is Kind.COUNT else NO_TERMS
        elif word.text in grammar.PREPOSITIONS and not terms.isdisjoint(_ANCHORS[kind]) and word.text.isascii():
            background = background or _BACKGROUND - ({"paid", "left"} if word.text in ("to", "of") else set())
        elif (
            at and word.text in ("you", "your", "you'd", "you'll", "it") and words[at - 1].terms - {"after", "earlier"}
        ):
            background = NO_TERMS
        is_hindi_background = _says(words[at + 1 : at + 3], "baad", "बाद", "pehle", "पहले") and _says(
            words[at + 1 : at + 2], "ke", "के", "se", "से"
        )
        if not is_hindi_background:
            terms |= word.terms - background
    # In "interest is charged on a principal of X", the nearest name is the figure's.
    if kind is Kind.MONEY and cue_before(words).text in ("of", ":"):
        name: list[Word] = []
        for word in reversed(words[:-1]):
            if word.text in grammar.DETERMINERS and terms_in(name) & THING and cue_before(words).text == "of":
                return terms_in(name) | (terms - THING) & {"paid"}
            if not word.terms and word.text not in grammar.FILLERS:
                break
            name.append(word)
    return frozenset(terms)


def _borrowed_terms(
    place: _Place, stated: Terms, phrases: list[Phrase], sibling: tuple[_Place, Terms] | None, carried: Carried
) -> tuple[Terms, Terms]:
    """What an elliptical figure takes from elsewhere: as its own, and as a help in naming it."""
    anchors = _ANCHORS[place.kind]
    before = phrases[place.phrase - 1] if place.phrase else Phrase()
    opening = NO_TERMS if before.has_figure else before.terms
    nearby = opening & (_TIME - {"was"} | {"payment", "today", "allowed", "total"}) | carried.topic & {"emi", "next"}
    is_bare = all(word.text in grammar.KNOWN and word.text not in ("you", "your", "the") for word in place.lead)
    if not stated.isdisjoint(anchors):
        if sibling and is_bare and stated.isdisjoint(_PROGRESS) and place.kind is Kind.MONEY:
            # "You have paid X in principal and Y in interest"
            return terms_in(sibling[0].lead) & {"paid", "saving"}, nearby | sibling[1] - THING - _TIME
        return NO_TERMS, nearby
    if (
        stated
        - _TIME
        - {
            "left" if _says(place.lead, "still", "remains") else "",
            "loan",
            "rise",
            "fall",
            "change",
            "monthly",
            "yearly",
            "today",
            "keep_emi",
            "keep_tenure",
        }
    ):
        is_pronoun = False
    else:
        is_pronoun = True
    if "emi" in stated and place.kind is Kind.COUNT:
        is_pronoun = is_bare
    source = _antecedent(place, phrases, sibling)
    if source is None:
        source = carried.topic
        is_pronoun = is_pronoun and carried.is_open
    source -= _TIME - {"would"} | {"rise", "fall", "keep_emi", "keep_tenure"}
    if "difference" in stated or (place.kind is Kind.COUNT and "from" not in stated and "to" not in stated):
        return source & THING - {"tenure"} if is_pronoun else NO_TERMS, nearby | source
    return source & (anchors | {"would"}) if is_pronoun else NO_TERMS, nearby | source


def _antecedent(place: _Place, phrases: list[Phrase], sibling: tuple[_Place, Terms] | None) -> Terms | None:
    anchors = _ANCHORS[place.kind] | {"monthly"}
    number, phrase = place.phrase, phrases[place.phrase]
    after = phrases[number + 1] if number + 1 < len(phrases) else Phrase()
    explains = after.openers[-1:] in (["("], ["which"], ["that's"]) and not after.has_figure and not place.rest
    if explains and after.terms & anchors and not terms_in(place.lead) & anchors:
        return _foreground(after.words, place.kind)
    if sibling and sibling[0].phrase == number:
        return sibling[1]
    at = next(at for at, word in enumerate(phrase.words) if word.figure == place.figure)
    if terms_in(phrase.words[:at]) & anchors:
        return _foreground(phrase.words[:at], place.kind)
    # "Your EMI, which includes interest, is X"
    resumes = phrase.words[0].text in grammar.COPULAS or phrase.words[0].terms & {
        "was",
        "would",
        "will",
        "rise",
        "fall",
    }
    skip = 1 if resumes and number > 1 and set(phrase.openers) <= _ASIDES and phrase.words[0].text != "up" else 0
    for earlier in range(number - 1 - skip, -1, -1):
        if sibling and sibling[0].phrase == earlier:
            return sibling[1]
        if phrases[earlier].terms & anchors and not (sibling and phrases[earlier].openers[-1:] == ["if"]):
            return _foreground(phrases[earlier].words, place.kind)
    return None


def _in_time(stated: Terms, place: _Place, seen: Terms) -> Terms:
    """Settles whether the figure is past, present or only projected."""
    if place.kind is not Kind.COUNT and stated & {"emi", "rate"} and _says(place.lead, "remain", "remains", "still"):
        stated = stated - {"left"} | {"same"}
    if not stated.isdisjoint({"to", "new", "after", "difference"}) and place.kind is not Kind.DATE:
        stated -= {"was"}
    if "from" in stated and place.kind is not Kind.DATE:
        return stated - {"would", "was", "new", "after", "now"} | stated & {"now"} & terms_in(place.lead[-2:])
    if not stated.isdisjoint({"same", "now"}) or cue_before(place.lead).text in grammar.COMPARISONS:
        return stated - {"would"}
    is_supposed = "will" in stated and not seen.isdisjoint({"prepayment", "keep_emi", "keep_tenure"})
    return stated | {"projected"} if "would" in stated or (is_supposed and "to" in stated) else stated
