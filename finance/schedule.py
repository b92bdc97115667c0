"""The one schedule engine, behind previews, the ledger and the calculator.

It amortises the loan as signed, then takes the events in order. Each event keeps the rows before it and
amortises the rest again, so a preview and the booking that follows it go through the very same steps.
"""

from decimal import Decimal
from fractions import Fraction
from itertools import takewhile

from finance.emi import level_payment, opening_payment, round_emi
from finance.ledger import EmiChange, Row, Schedule
from finance.money import Paise, format_inr
from finance.periods import Periods
from finance.terms import Prepayment, RateChange, Rescheduling, Terms, TermsError, Then
from finance.timeline import PlacedEvent, accrue, round_interest, timeline

__all__ = ["Row", "Schedule", "build_schedule", "with_prepayment"]


def build_schedule(terms: Terms) -> Schedule:
    """Raises TermsError for a loan that cannot be repaid, or an event that cannot happen."""
    amortiser = _Amortiser(terms, _as_signed(terms))
    for placed in timeline(terms):
        amortiser.apply(placed)
    return amortiser.schedule()


def with_prepayment(schedule: Schedule, prepayment: Prepayment) -> Schedule:
    """The same as building `terms.with_event(prepayment)`, without redoing the rows before it."""
    terms = schedule.terms.with_event(prepayment)
    latest = timeline(terms)[-1]
    if latest.event is not prepayment or prepayment in schedule.terms.events:
        return build_schedule(terms)
    amortiser = _Amortiser(terms, schedule)
    amortiser.apply(latest)
    return amortiser.schedule()


def _as_signed(terms: Terms) -> Schedule:
    periods = Periods.of(terms, terms.instalments or terms.max_instalments)

    def emi_for(instalments: int) -> Paise:
        return round_emi(terms.conventions, opening_payment(terms, periods, instalments))

    emi = terms.emi or emi_for(periods.count)
    amortiser = _Amortiser(terms, Schedule(terms, (), emi, emi, 0, (), periods))
    if terms.emi:
        amortiser.amortise(1, terms.instalments)
    else:
        amortiser.amortise_to_tenure(1, periods.count)
    shorter = len(amortiser.rows) - 1
    if terms.instalments is None and shorter > terms.moratorium and not amortiser.fault and emi_for(shorter) == emi:
        # This is the EMI of the shorter loan, rounded down. The few paise left over are no extra instalment.
        amortiser.amortise(shorter, shorter)
    if amortiser.fault:
        raise TermsError("emi" if terms.emi else "instalments", amortiser.fault)
    return amortiser.schedule()


class _Amortiser:
    """A schedule while events are being applied to it."""

    def __init__(self, terms: Terms, so_far: Schedule) -> None:
        self.terms = terms
        self.periods = so_far.periods
        self.rows = list(so_far.rows)
        self.changes = list(so_far.changes)
        self.emi = so_far.final_emi
        self.rate = so_far.changes[-1].rate_after if so_far.changes else terms.annual_rate_pct
        self.instalments = so_far.instalments
        # Why the rows stop short of a zero balance. It is raised late, because the next event may cure it.
        self.fault: str | None = None

    def schedule(self) -> Schedule:
        self._refuse_fault()
        terms, broken = self.terms, 0
        if terms.interest_from < terms.start_date:
            events = (change.placed for change in self.changes)
            interest = accrue(terms, 0, terms.principal, terms.annual_rate_pct, events, terms.start_date)
            broken = round_interest(terms, interest)
        first_emi = self.changes[0].emi_before if self.changes else self.emi
        return Schedule(terms, tuple(self.rows), first_emi, self.emi, broken, tuple(self.changes), self.periods)

    def apply(self, placed: PlacedEvent) -> None:
        event = placed.event
        if placed.n > len(self.rows) + (not placed.follows_instalment):
            self._refuse_fault()
        if placed.n > len(self.rows) and not self.fault:
            self._pass_over(placed)
            return
        emi, rate, instalments = self.emi, self.rate, self.instalments
        if isinstance(event, Prepayment):
            self._prepay(placed, event.amount)
        elif isinstance(event, RateChange):
            self.rate = event.annual_rate_pct
        n = placed.n + placed.follows_instalment
        if isinstance(event, Rescheduling):
            self._reschedule(n, event, placed)
        elif event.then is Then.CHANGE_EMI:
            if n > instalments:  # past the last tenure that the loan could be repaid in
                self._refuse_fault()
            self._level(n, instalments, placed)
            self.amortise_to_tenure(n, instalments, placed)
        else:
            # Only a dearer rate may lengthen the loan, so rounding never adds an instalment.
            self.amortise(n, None if self.rate > rate or self.fault else instalments, placed)
        first_due_on = self.terms.due_date(n if self.fault else min(n, self.instalments))
        self.changes.append(
            EmiChange(placed, first_due_on, emi, self.emi, rate, self.rate, instalments, self.instalments)
        )

    def amortise_to_tenure(self, first: int, last: int, placed: PlacedEvent | None = None) -> None:
        """Where rounding to the paisa would end the loan early, use one paisa less if that keeps the tenure.

        Rounding to the rupee is the lender's own rule, so it gives way only to a tenure that the borrower sets.
        """
        rounded, step = self.emi, self.terms.conventions.emi_step.paise
        self.amortise(first, last, placed)
        may_give_way = step == 1 or (placed is not None and isinstance(placed.event, Rescheduling))
        if self.fault or self.instalments == last or rounded <= step or not may_give_way:
            return
        self.emi = rounded - step
        self.amortise(first, last, placed)
        if self.fault or self.instalments != last:
            self.emi = rounded
            self.amortise(first, last, placed)

    def amortise(self, first: int, last: int | None, placed: PlacedEvent | None = None) -> None:
        """Redo the rows from `first`. Row `last` clears the balance; without one the EMI runs until it does."""
        terms, rows, emi, rate = self.terms, self.rows, self.emi, self.rate
        del rows[first - 1 :]
        self.fault = None
        opening, _, deferred = self._opening(first)
        if not opening and not deferred:
            self.instalments = len(rows)
            return
        end = last or terms.max_instalments
        if end > self.periods.count:
            self.periods = Periods.of(terms, end)

        # Only the first period can be short or split by events. The rest are whole, and need only integers.
        events = self._events_within(first, placed)
        prepaid = _prepaid(events)
        uneven = first if events or (first == 1 and terms.interest_from > terms.start_date) else 0
        interest = round_interest(terms, self._interest(first, events)) if uneven else 0
        chosen = placed is not None and isinstance(placed.event, Rescheduling) and placed.event.emi is not None
        levelled = not chosen and any(each.event.then is Then.CHANGE_EMI for each in events)
        due_dates, weights = self.periods.due_dates, self.periods.weights
        step = terms.conventions.interest_step.paise
        numerator, denominator = rate.as_integer_ratio()
        half = denominator * 100 * self.periods.year * step
        numerator, denominator = 2 * numerator, 2 * half
        moratorium, deferred_until = terms.moratorium, terms.interest_deferred_periods
        new_row = tuple.__new__  # twice as fast as Row(), which is most of the cost of a row

        balance = opening - prepaid
        for n in range(first, end + 1):
            if n > uneven:
                interest = (balance * numerator * weights[n] + half) // denominator * step
            principal = emi - interest
            if n == last or not balance:
                principal = balance
            elif n <= moratorium:
                principal = 0
            elif principal >= balance:
                principal = balance
            elif principal <= 0:
                if not (levelled and n == first):
                    self.fault = (
                        f"the EMI of {format_inr(emi)} does not exceed the interest of {format_inr(interest)} "
                        f"due on {due_dates[n]}, so that instalment would repay nothing"
                    )
                    return
                principal = 0
            balance -= principal
            if n <= deferred_until and balance:
                interest, deferred = 0, deferred + interest
            elif deferred:
                interest, deferred = interest + deferred, 0
            payment = principal + interest
            row = (n, due_dates[n], opening, principal, interest, payment, balance, prepaid, rate, emi, deferred)
            rows.append(new_row(Row, row))
            if not balance:
                self.instalments = n
                return
            opening, prepaid = balance, 0
        self.fault = f"an EMI of {format_inr(emi)} would need more than the limit of {end} instalments"

    def _prepay(self, placed: PlacedEvent, amount: Paise) -> None:
        n = placed.n
        if placed.follows_instalment:
            row = self.rows[n - 1]
            outstanding = row.balance
            self.rows[n - 1] = row._replace(balance=outstanding - amount, prepaid=row.prepaid + amount)
        else:
            outstanding = self._opening(n)[0] - _prepaid(self._events_within(n))
        if amount > outstanding:
            raise TermsError(
                "events",
                f"the amount of {placed}, {format_inr(amount)}, is more than the {format_inr(outstanding)} outstanding",
            )

    def _reschedule(self, n: int, event: Rescheduling, placed: PlacedEvent) -> None:
        if not self._opening(n)[0]:
            raise TermsError("events", f"{placed} leaves no instalment to change")
        if event.instalments is None:
            self.emi = event.emi or self.emi
            self.amortise(n, None, placed)
            return
        first, last = max(n, self.terms.moratorium + 1), event.instalments
        if not first <= last <= self.terms.max_instalments:
            raise TermsError(
                "events", f"{placed} must end at an instalment from {first} to {self.terms.max_instalments}"
            )
        if last > self.periods.count:
            self.periods = Periods.of(self.terms, last)
        self._level(n, last, placed)
        self.amortise_to_tenure(n, last, placed)

    def _level(self, n: int, last: int, placed: PlacedEvent) -> None:
        terms, events = self.terms, self._events_within(n, placed)
        balance = self._opening(n)[0] - _prepaid(events)
        if not balance:
            return

        def emi_from(first: int, interest: Fraction | None = None) -> Paise:
            payment = level_payment(terms, self.periods, balance, self.rate, first, last, interest)
            return round_emi(terms.conventions, payment)

        if n <= terms.moratorium or not events:
            self.emi = emi_from(max(n, terms.moratorium + 1))
            return
        interest = self._interest(n, events)
        self.emi = emi_from(n, interest)
        if n < last and self.emi <= round_interest(terms, interest):
            # The days before the event earned more than the new EMI. Interest is never capitalised, so
            # this instalment pays just that interest and the level payments start with the next.
            self.emi = emi_from(n + 1)

    def _pass_over(self, placed: PlacedEvent) -> None:
        """A rate change that the loan was paid off before is harmless. Any other late event is a mistake."""
        longest = max((change.instalments_before for change in self.changes), default=0)
        if not isinstance(placed.event, RateChange) or placed.n > longest:
            end = self.rows[-1]
            raise TermsError("events", f"{placed} comes after the last instalment, number {end.n} on {end.due_date}")

    def _refuse_fault(self) -> None:
        if self.fault:
            raise TermsError("events", f"after {self.changes[-1].placed}, {self.fault}")

    def _opening(self, n: int) -> tuple[Paise, Decimal, Paise]:
        """The balance, rate and deferred interest that period n starts with."""
        if n == 1:
            return self.terms.principal, self.terms.annual_rate_pct, 0
        before = self.rows[n - 2]
        return before.balance, before.annual_rate_pct, before.deferred_interest

    def _interest(self, n: int, events: list[PlacedEvent]) -> Fraction:
        balance, rate, _ = self._opening(n)
        return accrue(self.terms, n, balance, rate, events, self.terms.due_date(n))

    def _events_within(self, n: int, newest: PlacedEvent | None = None) -> list[PlacedEvent]:
        """The events so far that come before instalment n in its period."""
        events = [change.placed for change in takewhile(lambda change: change.placed.n == n, reversed(self.changes))]
        events.reverse()
        return [*events, newest] if newest and newest.n == n else events


def _prepaid(events: list[PlacedEvent]) -> Paise:
    return sum(placed.event.amount for placed in events if isinstance(placed.event, Prepayment))
