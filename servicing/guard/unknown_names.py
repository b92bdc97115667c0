"""Finds a name that the vocabulary does not know, so that "your documentation fee" is not taken for a known charge."""

from servicing.guard import grammar
from servicing.guard.places import Place
from servicing.guard.wording import NO_WORD, Terms, Word
from servicing.roles import Kind

_GENERAL = frozenset({"charge", "rate", "outstanding", "limit", "payment", "interest"})
_SUBJECT_ENDS = grammar.COPULAS | {":", "of", "was", "would", "will", "comes to", "amounts to"}


def unknown_names(place: Place) -> Terms:
    lead, kind = place.lead, place.kind
    names = {word.text for at, word in enumerate(lead) if _is_noun(word) and _names_the_figure(lead, at, kind)}
    behind = [word for word in place.behind[:3] if word.text not in ("a", "an")]
    if kind is Kind.MONEY and len(behind) > 1 and behind[0].text in ("in", "as", "of") and _is_noun(behind[1]):
        names.add(behind[1].text)
    if kind is Kind.COUNT and behind and _is_noun(behind[0]) and behind[0].text.endswith("s"):
        names.add(behind[0].text)
    return frozenset(names)


def _is_noun(word: Word) -> bool:
    return word.is_unknown and not word.text.endswith(("ly", "ed", "ing", "'s", "n't"))


def _names_the_figure(lead: list[Word], at: int, kind: Kind) -> bool:
    start = at
    while start and (lead[start - 1].terms or lead[start - 1].is_unknown):
        start -= 1
    is_owned = start > 0 and lead[start - 1].text in grammar.DETERMINERS
    following = lead[at + 1] if at + 1 < len(lead) else NO_WORD
    if following.terms & _GENERAL and following.text not in grammar.VERBS and not following.text.startswith("pay "):
        return (is_owned and at - start < 2) or at == 0
    if kind is Kind.DATE and "due" in following.terms:
        return is_owned
    if (not is_owned and start) or (start > 1 and lead[start - 2].text in grammar.PREPOSITIONS):
        return False
    if following.text in _SUBJECT_ENDS:
        return not any(word.text in grammar.DETERMINERS or word.text in ("you", "it") for word in lead[at + 2 :])
    return following.text in ("on", "for") and at == start == 1
