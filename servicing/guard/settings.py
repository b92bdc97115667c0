"""Which option and which account a figure is said to be about. Either holds until another is named."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from servicing.guard.vocabulary import RIVALS
from servicing.guard.wording import NO_TERMS, Phrase, Terms, Word, terms_in

# A term that starts with this lists the accounts that its word can mean.
ACCOUNT = "@"
_TRAILING = frozenset({"if", "when", "with", "("})
_OTHER_WAY = frozenset({"otherwise", "alternatively", "or"})


@dataclass(frozen=True, slots=True)
class Setting:
    # Named in this sentence, and left over from an earlier one.
    named: Terms = NO_TERMS
    assumed: Terms = NO_TERMS

    @property
    def terms(self) -> Terms:
        return self.named | self.assumed

    def allows_account(self, subject: str) -> bool:
        accounts = [term for term in self.terms if term.startswith(ACCOUNT)]
        return not subject or not accounts or any(subject in term.split(ACCOUNT) for term in accounts)


def account_term(subjects: Iterable[str]) -> Terms:
    return frozenset({ACCOUNT + ACCOUNT.join(subjects)})


def _axis(term: str) -> str | None:
    return ACCOUNT if term[0] == ACCOUNT else min(term, RIVALS[term]) if term in RIVALS else None


def updated(setting: Terms, terms: Terms) -> Terms:
    named = {term for term in terms if term in RIVALS or term[0] == ACCOUNT}
    if not named:
        return setting
    axes = {_axis(term) for term in named}
    return frozenset(named | {term for term in setting if _axis(term) not in axes})


def after_phrases(setting: Terms, phrases: Sequence[Phrase]) -> Terms:
    for phrase in phrases:
        setting = updated(_opened(setting, phrase), phrase.terms)
    return setting


def _opened(setting: Terms, phrase: Phrase) -> Terms:
    if any(word.text == "other" for word in phrase.words):
        setting = frozenset(term for term in setting if term[0] != ACCOUNT) - {"keep_emi", "keep_tenure"}
    return setting if _OTHER_WAY.isdisjoint(phrase.openers) else setting - {"keep_emi", "keep_tenure"}


def setting_at(
    phrases: list[Phrase], number: int, lead: list[Word], behind: list[Word], carried: Terms, is_baseline: bool
) -> Setting:
    """A baseline, as in "from X" or "your current X", stands outside the option that the sentence is about."""
    phrase = phrases[number]
    named = updated(_opened(after_phrases(NO_TERMS, phrases[:number]), phrase), phrase.terms)
    own = updated(terms_in(behind), terms_in(lead))
    trailing = _trailing(phrases, number)
    named = updated(updated(named, trailing), own)
    for earlier in phrases[: number + 1]:
        carried = _opened(carried, earlier)
    assumed = updated(carried, named) - named
    if is_baseline:
        options = {"keep_emi", "keep_tenure"} - (
            trailing
            if phrases[number].words[-1].figure is not None and not any(w.text == "from" for w in lead)
            else NO_TERMS
        )
        return Setting(named - options, assumed - options)
    return Setting(named, assumed)


def _trailing(phrases: list[Phrase], number: int) -> Terms:
    """As in "you save X if you prepay and keep the tenure"."""
    terms = NO_TERMS
    for at in range(number + 1, min(number + 3, len(phrases))):
        openers = set(phrases[at].openers)
        if at > number + 1:
            follows = openers == {"and"} and not phrases[at].has_figure
        elif openers == {","}:
            follows = at == len(phrases) - 1 and not phrases[at].has_figure
        else:
            follows = bool(openers) and openers - {","} <= _TRAILING
        if not follows:
            break
        terms |= phrases[at].terms
    return terms
