"""What a figure's position says of it: "from X", "to X", "by X", "X more", "6 of X"."""

from servicing.guard import grammar
from servicing.guard.wording import NO_TERMS, Terms, Word, terms_in
from servicing.roles import Kind

_MOVEMENT = frozenset({"rise", "fall", "change"})
_CHANGE_NOUNS = frozenset("increase rise reduction drop decrease hike change jump fall".split())
_COMPARATIVES = frozenset("more less extra higher lower cheaper zyada jyada adhik ज्यादा अधिक".split())
_HINDI_RESULT = frozenset("badhkar badhke ghatkar ghatke बढकर घटकर".split())
_HINDI_LINKS = frozenset("ki ka की का".split())
_EARLY = frozenset("earlier less off pehle पहले kam कम".split())


def cue_before(lead: list[Word]) -> Word:
    """The word that introduces the figure, past "about", "your current" and the like."""
    for word in reversed(lead):
        if not (word.text in grammar.HEDGES or word.text in grammar.DETERMINERS or word.text in ("current", "earlier")):
            return word
    return Word("")


def position_terms(
    lead: list[Word], behind: list[Word], kind: Kind, sentence: Terms, has_sibling: bool
) -> tuple[Terms, Terms]:
    """The terms that the position states, and those that it only hints at."""
    cue = cue_before(lead)
    following = [word for word in behind if "emi" not in word.terms and word.text not in ("months", "month", "महीने")]
    after = following[0] if following else Word("")
    texts = [word.text for word in lead]
    if cue.text in grammar.COMPARISONS or not grammar.COMPARISONS.isdisjoint(texts[-4:]):
        return NO_TERMS, frozenset({"from"})
    if kind is Kind.COUNT and (
        (cue.text == "of" and has_sibling) or "out" in texts[-3:] or after.text.endswith((" se", " से"))
    ):
        return frozenset({"total"}), NO_TERMS
    term = _position(cue, texts, after, following, kind, has_sibling or bool(sentence & _MOVEMENT))
    hinted = {"left"} if kind is Kind.COUNT and not {cue.text, after.text, *texts[-1:]}.isdisjoint(_FURTHER) else set()
    if kind is Kind.MONEY and after.text in ("tak", "तक") and "prepayment" in terms_in(lead + behind):
        term = "max"
    return frozenset({term} if term else ()), frozenset(hinted)


_FURTHER = frozenset({"more", "another", "further"})


def _position(cue: Word, lead: list[str], after: Word, behind: list[Word], kind: Kind, moves: bool) -> str | None:
    if cue.text == "from" or after.text in ("se", "से", "→") or ("from" in lead[-4:] and cue.text == "of" and moves):
        return "from"
    if cue.text == "by":
        return "difference"
    if (cue.text in ("to", "→") and moves) or cue.text in _HINDI_RESULT or (cue.text in ("se", "से") and len(lead) == 1):
        return "to"
    if kind is Kind.COUNT:
        return "sooner" if after.text in _EARLY or cue.terms & {"fall"} else None
    if kind is Kind.DATE:
        return None
    noun = behind[1] if after.text in _HINDI_LINKS and len(behind) > 1 else after
    is_named = cue.text in grammar.COPULAS | {"of", "was", ":"} and any(
        text in _CHANGE_NOUNS and not {"after", "before", "since", "rate"} & set(lead[max(at - 3, 0) : at])
        for at, text in enumerate(lead)
    )
    is_compared = (
        after.text in _COMPARATIVES or cue.text == "extra" or any(w.text in _COMPARATIVES for w in behind[1:2])
    )
    has_moved = bool(cue.terms & {"rise", "fall"}) or (
        bool(noun.terms & {"rise", "fall"})
        and (not noun.text.isascii() or noun.text.startswith(("badh", "ghat", "kam")) or noun.text in _CHANGE_NOUNS)
    )
    return "difference" if is_named or is_compared or has_moved else None
