"""One loan under two policies, by the rules that answer its borrower."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import cached_property

from finance.money import Paise
from finance.overdue import Charge, overdue_dues
from finance.payoff import foreclosure_quote
from finance.terms import TermsError
from integrations.contracts.snapshots import LoanSnapshot
from policybook.parameters import Policy
from policybook.rules import LoanFacts, bounce_terms, foreclosure_terms, penal_terms, prepayment_terms


class Measure(StrEnum):
    # 1 if allowed and 0 if not.
    MAY_PREPAY = "may_prepay"
    MAY_FORECLOSE = "may_foreclose"
    # Days.
    LOCK_IN_LEFT = "lock_in_left"
    # Paise. Charges include their GST.
    FORECLOSURE_CHARGE = "foreclosure_charge"
    PREPAYMENT_CHARGE = "prepayment_charge"
    SMALLEST_PREPAYMENT = "smallest_prepayment"
    LARGEST_PREPAYMENT = "largest_prepayment"
    PENAL_CHARGES = "penal_charges"
    BOUNCE_CHARGE = "bounce_charge"


class Standing(StrEnum):
    COMPARED = "compared"
    CLOSED = "closed"
    REPAID_BY_THEN = "repaid_by_then"
    UNRECONCILED = "unreconciled"
    UNREADABLE = "unreadable"


# The parameters that the measures read. Any other is reported as not measured.
MEASURED = frozenset(
    {
        "lock_in_emis",
        "cooling_off_days",
        "prepayment_min_rupees",
        "prepayment_max_pct",
        "prepayments_per_year",
        "prepayment_limits_cover",
        "prepayment_charge_pct",
        "foreclosure_slabs",
        "gst_pct",
        "bounce_charge_rupees",
        "bounce_charge_gst",
        "penal_charge_rupees",
        "penal_charge_gst",
    }
)


@dataclass(frozen=True, slots=True)
class Move:
    measure: Measure
    before: int
    after: int
    # For eligibility: what stands in the way on the side that refuses.
    obstacles: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class LoanImpact:
    loan_id: str
    standing: Standing
    moves: tuple[Move, ...] = ()


def projected(loan: LoanSnapshot, today: date, on: date) -> LoanSnapshot:
    """A loan with nothing overdue pays each EMI that falls due by `on`. One in arrears pays none."""
    if on <= today or loan.position(today).emis_overdue:
        return loan
    return replace(loan, emis_paid=max(loan.emis_paid, loan.schedule.due_by(on)))


@dataclass(frozen=True)
class Comparison:
    base: Policy
    proposed: Policy
    today: date  # of the snapshots
    on: date

    @property
    def changed(self) -> list[str]:
        return [name for name, value in self.proposed.parameters if value != getattr(self.base.parameters, name)]

    @property
    def reaches_loans(self) -> bool:
        return not MEASURED.isdisjoint(self.changed)

    def of(self, loan: LoanSnapshot) -> LoanImpact:
        # A borrower is quoted nothing on such a loan, so neither is a policy owner.
        if not loan.reconciled:
            return LoanImpact(loan.loan_id, Standing.UNRECONCILED)
        try:
            if loan.position(self.today).closed:
                return LoanImpact(loan.loan_id, Standing.CLOSED)
            then = projected(loan, self.today, self.on)
            if then is not loan and then.position(self.on).closed:
                return LoanImpact(loan.loan_id, Standing.REPAID_BY_THEN)
            facts = then.facts(self.on)
            moves = (*self._prepayment(facts), *self._foreclosure(then, facts), *self._missed_payments(then, facts))
        except TermsError:
            return LoanImpact(loan.loan_id, Standing.UNREADABLE)
        return LoanImpact(loan.loan_id, Standing.COMPARED, tuple(move for move in moves if move.before != move.after))

    def _prepayment(self, facts: LoanFacts) -> Iterator[Move]:
        old, new = (prepayment_terms(facts, None, policy, self.on) for policy in (self.base, self.proposed))
        yield Move(Measure.MAY_PREPAY, int(old.allowed), int(new.allowed), old.obstacles or new.obstacles)
        if not (old.allowed and new.allowed):
            return
        yield Move(Measure.SMALLEST_PREPAYMENT, old.min_allowed, new.min_allowed)
        yield Move(Measure.LARGEST_PREPAYMENT, old.max_allowed, new.max_allowed)
        if (old.charge_pct, old.gst_pct) != (new.charge_pct, new.gst_pct):
            # One amount on both sides, or a lower limit would pass for a lower charge.
            amount = min(old.max_allowed, new.max_allowed)
            old, new = (prepayment_terms(facts, amount, policy, self.on) for policy in (self.base, self.proposed))
            yield Move(Measure.PREPAYMENT_CHARGE, old.charge + old.gst, new.charge + new.gst)

    def _foreclosure(self, loan: LoanSnapshot, facts: LoanFacts) -> Iterator[Move]:
        old, new = (foreclosure_terms(facts, policy, self.on) for policy in (self.base, self.proposed))
        yield Move(Measure.MAY_FORECLOSE, int(old.allowed), int(new.allowed), ("lock_in",))
        if old.lock_in_ends_on and new.lock_in_ends_on:
            yield Move(Measure.LOCK_IN_LEFT, (old.lock_in_ends_on - self.on).days, (new.lock_in_ends_on - self.on).days)
        if old.allowed and new.allowed and (old.charge_pct, old.gst_pct) != (new.charge_pct, new.gst_pct):
            before, after = (
                foreclosure_quote(loan.schedule, loan.emis_paid, self.on, terms.charge_pct, terms.gst_pct)
                for terms in (old, new)
            )
            yield Move(Measure.FORECLOSURE_CHARGE, before.charge + before.gst, after.charge + after.gst)

    def _missed_payments(self, loan: LoanSnapshot, facts: LoanFacts) -> Iterator[Move]:
        if facts.emis_unpaid:
            old, new = (overdue_dues(loan.schedule, loan.emis_paid, self.on, penal) for penal in self._penal_charges)
            yield Move(Measure.PENAL_CHARGES, old.charges, new.charges)
        if facts.due_dates[-1] >= self.on:
            yield Move(Measure.BOUNCE_CHARGE, self._bounce_charges[0], self._bounce_charges[1])

    @cached_property
    def _penal_charges(self) -> list[Charge]:
        return [Charge(terms.charge, terms.gst_pct) for terms in map(penal_terms, (self.base, self.proposed))]

    @cached_property
    def _bounce_charges(self) -> list[Paise]:
        return [bounce_terms(False, policy).total for policy in (self.base, self.proposed)]
