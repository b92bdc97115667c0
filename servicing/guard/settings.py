"""Which option and which account a figure is said to be about. Either holds until another is named."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from servicing.guard.places import Place
from servicing.guard.vocabulary import OPTIONS, RIVALS, TERMS
from servicing.guard.wording import NO_TERMS, Phrase, Terms, says, terms_in

# A term that starts with this lists the accounts that its word can mean.
ACCOUNT = "@"
_SETS_NOTHING = TERMS - RIVALS.keys()
_TRAILING = frozenset({"if", "when", "with", "("})
_OTHER_WAY = frozenset({"otherwise", "alternatively", "or"})


class Setting(NamedTuple):
    # Named in this sentence, and left over from an earlier one.
    named: Terms = NO_TERMS
    assumed: Terms = NO_TERMS

    @property
    def terms(self) -> Terms:
        return self.named | self.assumed

    def allows_account(self, subject: str) -> bool:
        if not (self.named or self.assumed):
            return True
        accounts = [term for term in self.terms if term.startswith(ACCOUNT)]
        return not subject or not accounts or any(subject in term.split(ACCOUNT) for term in accounts)


def account_term(subjects: Iterable[str]) -> Terms:
    return frozenset({ACCOUNT + ACCOUNT.join(subjects)})


class Settings:
    """The setting at each point of one sentence."""

    def __init__(self, phrases: list[Phrase], carried: Terms) -> None:
        self._phrases = phrases
        self._states: list[tuple[Terms, Terms]] = []
        named = NO_TERMS
        for phrase in phrases:
            named, carried = after_phrases(named, [phrase]), _reopened(carried, phrase)
            self._states.append((named, carried))

    def at(self, place: Place, is_baseline: bool) -> Setting:
        """A baseline, as in "from X" or "your current X", stands outside the option that the sentence is about."""
        named, carried = self._states[place.phrase]
        trailing = self._trailing(place.phrase)
        named = _updated(_updated(_updated(named, trailing), terms_in(place.behind)), terms_in(place.lead))
        assumed = _updated(carried, named) - named
        if not is_baseline:
            return Setting(named, assumed)
        # But in "compared with X if you keep the tenure", the option is the figure's own.
        outside = OPTIONS - (trailing if place.is_last and not says(place.lead, {"from"}) else NO_TERMS)
        return Setting(named - outside, assumed - outside)

    def _trailing(self, number: int) -> Terms:
        """As in "you save X if you prepay and keep the tenure"."""
        terms = NO_TERMS
        for at, phrase in enumerate(self._phrases[number + 1 : number + 3]):
            openers = set(phrase.openers)
            if at:
                follows = openers == {"and"} and not phrase.has_figure
            elif openers == {","}:
                follows = phrase is self._phrases[-1] and not phrase.has_figure
            else:
                follows = bool(openers) and openers - {","} <= _TRAILING
            if not follows:
                break
            terms |= phrase.terms
        return terms


def after_phrases(setting: Terms, phrases: Sequence[Phrase]) -> Terms:
    for phrase in phrases:
        setting = _updated(_reopened(setting, phrase), phrase.terms)
    return setting


def _reopened(setting: Terms, phrase: Phrase) -> Terms:
    """After "otherwise" or "your other loan", what was named before no longer holds."""
    if not setting:
        return setting
    if says(phrase.words, {"other"}):
        return frozenset(term for term in setting if term[0] != ACCOUNT) - OPTIONS
    return setting if _OTHER_WAY.isdisjoint(phrase.openers) else setting - OPTIONS


def _updated(setting: Terms, terms: Terms) -> Terms:
    if terms <= _SETS_NOTHING:
        return setting
    named = {term for term in terms if term in RIVALS or term[0] == ACCOUNT}
    axes = {_axis(term) for term in named}
    return frozenset(named | {term for term in setting if _axis(term) not in axes})


def _axis(term: str) -> str:
    return ACCOUNT if term[0] == ACCOUNT else min(term, RIVALS[term])
