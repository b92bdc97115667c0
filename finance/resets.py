"""The ways in which a loan can absorb a rate reset."""

from dataclasses import dataclass
from datetime import date

from finance.ledger import EmiChange
from finance.money import PAISE_PER_RUPEE, Paise
from finance.position import position
from finance.schedule import Schedule, build_schedule
from finance.terms import RateChange, Rescheduling, TermsError, Then


@dataclass(frozen=True, slots=True)
class ResetOutcome:
    """What is "left" falls due after the day of the choice."""

    schedule: Schedule
    event: Rescheduling | None  # what to book to get exactly this schedule; None if the loan already runs this way
    emi: Paise
    emis_left: int
    interest_left: Paise


@dataclass(frozen=True, slots=True)
class ResetOptions:
    """An option is None where its EMI would not cover the interest, or it would pass the last instalment allowed."""

    keep_tenure: ResetOutcome | None
    keep_emi: ResetOutcome | None
    mix: ResetOutcome | None
    # A mix has an EMI strictly between these two.
    emi_range: tuple[Paise, Paise]


def latest_reset(schedule: Schedule, on: date) -> EmiChange | None:
    resets = (change for change in reversed(schedule.changes) if isinstance(change.event, RateChange))
    return next((reset for reset in resets if reset.on <= on and reset.rate_before != reset.rate_after), None)


def is_answered(schedule: Schedule, reset: EmiChange) -> bool:
    """Whether the borrower has rescheduled or prepaid since."""
    later = schedule.changes[schedule.changes.index(reset) + 1 :]
    return any(not isinstance(change.event, RateChange) for change in later)


def reset_options(
    schedule: Schedule, reset: EmiChange, on: date, longest: int, mix_emi: Paise | None = None
) -> ResetOptions:
    """Each changes only the instalments due after `on`. Without `mix_emi`, the mix is halfway, to the rupee."""
    due = schedule.due_by(on)

    def outcome(event: Rescheduling | None) -> ResetOutcome | None:
        try:
            after = build_schedule(schedule.terms.with_event(event)) if event else schedule
        except TermsError:
            return None
        if event and after.instalments > longest:
            return None
        now = position(after, due, on)
        return ResetOutcome(after, event, now.emi, now.emis_left, after.interest_after(due))

    kept_tenure = reset.event.then is Then.CHANGE_EMI
    keep_tenure = outcome(None if kept_tenure else Rescheduling(on, instalments=reset.instalments_before))
    keep_emi = outcome(Rescheduling(on, emi=reset.emi_before) if kept_tenure else None)
    low, high = sorted((reset.emi_before, keep_tenure.emi if keep_tenure else reset.emi_before))
    if mix_emi is None:
        mix_emi = (low + high) // (2 * PAISE_PER_RUPEE) * PAISE_PER_RUPEE
    mix = outcome(Rescheduling(on, emi=mix_emi)) if low < mix_emi < high else None
    return ResetOptions(keep_tenure, keep_emi, mix, (low, high))
