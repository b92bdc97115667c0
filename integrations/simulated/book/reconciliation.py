"""Compares the lender's EMI and outstanding with ours, and looks for the convention behind a difference."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import product
from typing import NamedTuple

from finance.money import PAISE_PER_RUPEE, Paise, divide_half_up
from finance.position import position
from finance.schedule import Schedule, build_schedule
from finance.terms import Conventions, RateChange, Terms, TermsError, Then
from integrations.simulated.book.columns import CONVENTIONS
from integrations.simulated.book.records import BookLoan

EVERY_CONVENTION = [Conventions(*choice) for choice in product(*CONVENTIONS.values())]  # type: ignore[arg-type]
MAX_DIFFERENCES_KEPT = 10_000
# In schedule rows. Trying every convention costs 96 schedules a loan, so only the first loans get that. A lender
# has few conventions, so the rest are tried against those that the first ones revealed.
SEARCH_BUDGET = 400_000
FOLLOW_UP_BUDGET = 600_000
FOLLOW_UP_CONVENTIONS = 3

NOT_SEARCHED = "not searched, as too many loans differ"
UNEXPLAINED = "no convention reproduces it; look for a missing event or a wrong term"


class Ours(NamedTuple):
    emi: Paise
    outstanding: Paise


@dataclass(slots=True)
class Difference:
    loan: BookLoan
    ours: Ours
    terms: Terms
    cause: str = NOT_SEARCHED


@dataclass
class Reconciliation:
    compared: int = 0
    differing: int = 0
    differences: list[Difference] = field(default_factory=list)

    def compare(self, loan: BookLoan, schedule: Schedule, today: date) -> bool:
        """Whether the loan reconciles. One without a stated figure has nothing to differ from."""
        if not loan.has_figures or agrees(loan, our_figures(loan, schedule, today)):
            self.count_agreeing(loan)
            return True
        self.add_difference(loan, schedule, today)
        return False

    def add_difference(self, loan: BookLoan, schedule: Schedule, today: date) -> None:
        self.compared += 1
        self.differing += 1
        if len(self.differences) < MAX_DIFFERENCES_KEPT:
            self.differences.append(Difference(loan, our_figures(loan, schedule, today), schedule.terms))

    def count_agreeing(self, loan: BookLoan) -> None:
        self.compared += loan.has_figures

    @property
    def causes(self) -> list[tuple[str, int]]:
        """The commonest first."""
        causes = Counter(difference.cause for difference in self.differences)
        causes[NOT_SEARCHED] += self.differing - len(self.differences)
        return (+causes).most_common()

    def explain(self, today: date) -> None:
        searched: list[tuple[Difference, list[Conventions]]] = []
        budget = SEARCH_BUDGET
        for difference in self.differences:
            if (cost := _cost(difference) * len(EVERY_CONVENTION)) <= budget:
                budget -= cost
                searched.append((difference, [each for each in EVERY_CONVENTION if _fits(difference, each, today)]))

        # One loan's figures often fit several conventions. The lender's own is the one that fits the most loans.
        support = Counter(conventions for _, fitting in searched for conventions in fitting)
        found: Counter[Conventions] = Counter()
        for difference, fitting in searched:
            if fitting:
                best = min(fitting, key=lambda each: (-support[each], len(_changes(difference, each))))
                found[best] += 1
                difference.cause = _reproduced(difference, best)
            else:
                difference.cause = _other_cause(difference, today)

        likely = [conventions for conventions, _ in found.most_common(FOLLOW_UP_CONVENTIONS)]
        budget = FOLLOW_UP_BUDGET
        for difference in self.differences:
            for conventions in likely:
                if difference.cause == NOT_SEARCHED and budget > 0:
                    budget -= _cost(difference)
                    if _fits(difference, conventions, today):
                        difference.cause = _reproduced(difference, conventions)


def our_figures(loan: BookLoan, schedule: Schedule, today: date) -> Ours:
    standing = position(schedule, loan.emis_paid, today)
    # On the due date of a prepayment, and once a loan is closed, a ledger may show either of two EMIs.
    after_events = next((change.emi_after for change in reversed(schedule.changes) if change.on <= today), schedule.emi)
    return Ours(after_events if loan.stated_emi == after_events else standing.emi, standing.outstanding)


def agrees(loan: BookLoan, ours: Ours) -> bool:
    return loan.stated_emi in (None, ours.emi) and loan.stated_outstanding in (None, ours.outstanding)


def reproduces(loan: BookLoan, terms: Terms, today: date) -> bool:
    try:
        return agrees(loan, our_figures(loan, build_schedule(terms), today))
    except TermsError:
        return False


def _fits(difference: Difference, conventions: Conventions, today: date) -> bool:
    return reproduces(difference.loan, replace(difference.terms, conventions=conventions), today)


def _cost(difference: Difference) -> int:
    """In rows, with as much again as 30 of them for the work around each pass."""
    return (difference.loan.tenure_months + 30) * (1 + len(difference.terms.events))


def _changes(difference: Difference, conventions: Conventions) -> list[str]:
    given = difference.terms.conventions
    return [
        f"{name}={getattr(conventions, name)}"
        for name in CONVENTIONS
        if getattr(conventions, name) != getattr(given, name)
    ]


def _reproduced(difference: Difference, conventions: Conventions) -> str:
    return f"reproduced by {', '.join(_changes(difference, conventions))}"


def _other_cause(difference: Difference, today: date) -> str:
    loan, terms = difference.loan, difference.terms
    if agrees(loan, Ours(*(divide_half_up(paise, PAISE_PER_RUPEE) * PAISE_PER_RUPEE for paise in difference.ours))):
        return "equal to ours rounded to the rupee; export the figures with their paise"
    for then in Then:
        events = tuple(replace(event, then=then) if isinstance(event, RateChange) else event for event in terms.events)
        if events != terms.events and reproduces(loan, replace(terms, events=events), today):
            return f"reproduced if its rate changes have then={then}"
    if terms.events and reproduces(loan, replace(terms, events=()), today):
        return "reproduced without its events; give the current EMI and outstanding"
    if terms.events and agrees(loan, difference.ours._replace(emi=build_schedule(terms).emi)):
        return "the EMI is the one at sanction; give the current EMI"
    for step, words in ((1, "more"), (-1, "fewer")):
        if reproduces(replace(loan, emis_paid=loan.emis_paid + step), terms, today):
            return f"reproduced with one {words} in emis_paid"
    return UNEXPLAINED
