"""What a sentence takes from a clause: its words, or one of its figures."""

from collections.abc import Iterable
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
from servicing.guard.wording import NO_TERMS, Terms, terms_in, words_of

_BOUNDS = frozenset({"min", "max"})
# A figure in a clause has at most one of these, and a paraphrase must not give it another.
_HEADS = frozenset({"penal", "bounce"})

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


_ENDS = ("", ".", "[", '."', '"', ".”", "”")


@lru_cache(maxsize=256)
def _sentences(text: str) -> tuple[str, ...]:
    return tuple(sentence.strip().rstrip(".") for sentence in split_sentences(text))


@lru_cache(maxsize=256)
def _figures(title: str, text: str) -> tuple[tuple[Figure, Description, Terms, Terms], ...]:
    """Each figure of a clause, with its description the terms of its sentence and those of the whole clause."""
    whole = terms_in(list(words_of(f"{title}. {text}")))
    found = []
    for sentence in split_sentences(text):
        reading = read(sentence, (), (), Carried())
        own = terms_in(list(words_of(sentence)))
        found += [(m.typed, reading.descriptions[n], own, whole) for n, m in enumerate(reading.mentions) if m.typed]
    return tuple(found)


def states(clause: Citation, figure: Figure, description: Description, sentence: Terms) -> bool:
    """Whether the clause has this figure, and says of it what the sentence does."""
    return any(
        are_equal(figure, written) and _agrees(description, original, own, whole, sentence)
        for written, original, own, whole in _figures(clause.title, clause.text)
    )


def _agrees(said: Description, original: Description, own: Terms, whole: Terms, sentence: Terms) -> bool:
    things = said.stated & THING
    known = whole | ({"charge"} if "payment" in original.around else NO_TERMS) | {"request"}
    if whole & _BOUNDS:
        known |= {"limit"}
    if things - known or said.stated & _NEVER_IN_A_RULE - whole:
        return False
    if original.stated & _BOUNDS and said.stated & _BOUNDS - original.stated:
        return False
    if things & _HEADS - own or ("gst" in things) != ("gst" in original.stated):
        return False
    is_resolution = "resolved" in original.stated
    if ("resolved" in said.stated) != is_resolution and not (is_resolution and "answer" in said.stated):
        return False
    if (
        any(
            RIVALS[term] in original.setting.named
            for term in said.setting.terms & RIVALS.keys() - original.setting.named
        )
        and not said.setting.terms & original.setting.named
    ):
        return False
    if (
        things
        and things <= {"emi", "principal", "outstanding", "rate", "interest"}
        and things.isdisjoint(original.stated)
    ):
        return bool(said.around & original.around & THING - things)
    return not (said.around | sentence).isdisjoint(known & (THING | {"answer", "resolved", "yearly"}) - {"emi"})
