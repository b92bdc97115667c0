"""Which of a customer's payees their words mean. Anything short of one match for every word is a question. Pure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from integrations.contracts.transfers import PayeeSnapshot
from servicing.payments.hearing import Hearing
from servicing.payments.names import looks_like, sounds_like, words_in
from servicing.payments.wordlists import FILLER, JOINING, RELATIONS

Alike = Callable[[str, str], bool]


class Fit(StrEnum):
    # Every word fits each candidate.
    FULL = "full"
    # Some word is misspelt or belongs to nobody, so even a single candidate is only a guess.
    PARTIAL = "partial"
    # The words name more than one person.
    SEVERAL_PEOPLE = "several_people"
    NOBODY = "nobody"


@dataclass(frozen=True)
class Match:
    words: tuple[str, ...]
    fit: Fit
    candidates: tuple[PayeeSnapshot, ...] = ()

    @property
    def payee(self) -> PayeeSnapshot | None:
        return self.candidates[0] if self.fit is Fit.FULL and len(self.candidates) == 1 else None


def names_of(payee: PayeeSnapshot) -> tuple[str, ...]:
    return words_in(f"{payee.name} {payee.nickname}")


def clues_of(payee: PayeeSnapshot) -> tuple[str, ...]:
    bank = words_in(payee.bank)
    initials = ["".join(word[0] for word in each) for each in (bank, [word for word in bank if word != "of"])]
    place = words_in(f"{payee.branch} {payee.city} {payee.ifsc[:4]} {payee.account_ending}")
    return (*names_of(payee), *(word for word in (*bank, *place, *initials) if len(word) > 2 and word not in FILLER))


def fits(word: str, payee: PayeeSnapshot, alike: Alike = sounds_like) -> bool:
    return any(alike(word, clue) for clue in clues_of(payee))


def payee_words(heard: Hearing, payees: Sequence[PayeeSnapshot]) -> tuple[str, ...]:
    """A run counts whole if any of it does, so that "Meena Kapoor" is never taken for Meena Iyer."""

    def counts(word: str) -> bool:
        return word in heard.addressed or any(fits(word, p) or fits(word, p, looks_like) for p in payees)

    def is_a_name(word: str) -> bool:
        return any(sounds_like(word, name) for payee in payees for name in names_of(payee))

    words: list[str] = []
    for run in (run for run in heard.runs if any(map(counts, run))):
        # Names that stand apart may be two people's: "500 to Meena, 300 to Verma".
        words += ["and", *run] if any(map(is_a_name, words)) and any(map(is_a_name, run)) else run
    # "My friend Meena" is Meena, but "my friend" may be a nickname.
    named = [word for word in words if word not in RELATIONS or any(fits(word, payee) for payee in payees)]
    return tuple(dict.fromkeys(named or words))


def match_payee(words: Sequence[str], payees: Sequence[PayeeSnapshot]) -> Match:
    clues = tuple(word for word in words if word not in JOINING)
    if whole := [payee for payee in payees if all(fits(word, payee) for word in clues)]:
        return Match(clues, Fit.FULL, tuple(whole))
    named = [p for p in payees if any(sounds_like(w, n) or looks_like(w, n) for w in clues for n in names_of(p))]
    scores = {p.payee_id: sum(2 * fits(w, p) or fits(w, p, looks_like) for w in clues) for p in named}
    first_names = {word for word in clues for p in named if sounds_like(word, names_of(p)[0])}
    if len(first_names) > 1 or (named and len(clues) < len(words)):
        return Match(clues, Fit.SEVERAL_PEOPLE, tuple(named))
    best = tuple(payee for payee in named if scores[payee.payee_id] == max(scores.values()))
    return Match(clues, Fit.PARTIAL if best else Fit.NOBODY, best)
