"""A finished run in words, for the draft's page and the command line alike."""

from dataclasses import dataclass
from typing import Any

from finance.calendar import format_date
from finance.money import format_inr
from policybook.parameters import Parameters
from policybook.wording import counted
from servicing.models import ImpactRun
from servicing.policy_impact.comparison import MEASURED, Measure, Standing
from servicing.policy_impact.pages import NOT_COMPARED, comparison_of
from servicing.policy_impact.tally import Direction, Tally

ELIGIBILITY = (Measure.MAY_PREPAY, Measure.MAY_FORECLOSE)
# Each measure's name, and what exactly is compared.
MEASURES = {
    Measure.MAY_PREPAY: ("Eligibility to prepay", ""),
    Measure.MAY_FORECLOSE: ("Eligibility to foreclose", ""),
    Measure.LOCK_IN_LEFT: ("Time left in lock-in", "For loans locked in under both policies"),
    Measure.FORECLOSURE_CHARGE: ("Foreclosure charge", "If the loan were closed that day"),
    Measure.PREPAYMENT_CHARGE: ("Prepayment charge", "On the lower of the two largest prepayments"),
    Measure.SMALLEST_PREPAYMENT: ("Smallest prepayment", ""),
    Measure.LARGEST_PREPAYMENT: ("Largest prepayment", ""),
    Measure.PENAL_CHARGES: ("Penal charges", "On the EMIs overdue that day"),
    Measure.BOUNCE_CHARGE: ("Bounce charge", "If one more EMI bounced. Past bounces keep their charge"),
}
LEFT_OUT = {
    Standing.CLOSED: "already closed",
    Standing.REPAID_BY_THEN: "fully repaid by then",
    Standing.UNRECONCILED: "not reconciled with the lender's figures, so the effect is unknown",
    Standing.UNREADABLE: "with no schedule that can be built, so the effect is unknown",
}


def loans(count: int) -> str:
    return f"{count:,} loan{'' if count == 1 else 's'}"


def figure(measure: str, value: int) -> str:
    if measure in ELIGIBILITY:
        return "Allowed" if value else "Not allowed"
    return counted(value, "day") if measure == Measure.LOCK_IN_LEFT else format_inr(value)


@dataclass(frozen=True)
class Movement:
    measure: Measure
    rises: bool
    tally: Direction

    @property
    def title(self) -> str:
        return MEASURES[self.measure][0]

    @property
    def basis(self) -> str:
        return MEASURES[self.measure][1]

    @property
    def direction(self) -> str:
        return "up" if self.rises else "down"

    @property
    def total(self) -> str:
        """Days and limits do not add up to anything."""
        is_charge = self.measure.endswith(("charge", "charges"))
        return figure(self.measure, self.tally.total) if is_charge else ""

    @property
    def largest(self) -> str:
        return figure(self.measure, self.tally.largest)

    @property
    def label(self) -> str:
        if self.measure in ELIGIBILITY:
            return f"{'Gain' if self.rises else 'Lose'} {self.title.lower()}"
        verb = "rise" if self.rises else "fall"
        return f"{self.title} {verb}{'' if self.title.endswith('s') else 's'}"

    def __str__(self) -> str:
        if self.measure in ELIGIBILITY:
            return f"{self.label}: {loans(self.tally.loans)}"
        total = f", by {self.total} in all" if self.total else ""
        basis = f" {self.basis}." if self.basis else ""
        largest = f"largest change {self.largest} ({self.tally.largest_loan})"
        return f"{self.label}: {loans(self.tally.loans)}{total}; {largest}.{basis}"


@dataclass(frozen=True)
class LeftOut:
    standing: Standing
    count: int

    @property
    def is_listed(self) -> bool:
        return self.standing in NOT_COMPARED

    def __str__(self) -> str:
        return f"{loans(self.count)} {LEFT_OUT[self.standing]}"


@dataclass(frozen=True)
class Summary:
    headline: str
    # Empty where the draft changes nothing that is measured.
    eligibility: list[Movement]
    amounts: list[Movement]
    unmoved: list[str]
    left_out: list[LeftOut]
    assumptions: list[str]
    not_measured: list[str]
    affected: int = 0

    @property
    def has_unknowns(self) -> bool:
        return any(each.is_listed for each in self.left_out)


def summarise(run: ImpactRun) -> Summary:
    comparison, tally = comparison_of(run), Tally.model_validate(run.tally)
    not_measured = [str(Parameters.model_fields[name].title) for name in comparison.changed if name not in MEASURED]
    if "gst_pct" in comparison.changed:
        not_measured.append("GST on card interest and card fees")
    not_measured += [f"Cancelling version {number}, which is scheduled" for number in run.replaces]
    if not comparison.reaches_loans:
        headline = "Nothing that this draft changes can be measured on the loan book. It may still affect customers."
        return Summary(headline, [], [], [], [], [], not_measured)
    movements = [
        Movement(measure, rises, side.get(measure, Direction()))
        for measure in Measure
        for rises, side in ((True, tally.rises), (False, tally.falls))
    ]
    return Summary(
        headline=(
            f"On {format_date(run.compared_on)}, this draft changes the answer for {tally.affected:,} of the "
            f"{loans(tally.standings.get(Standing.COMPARED, 0))} compared with version {run.base_version}."
        ),
        eligibility=[each for each in movements if each.measure in ELIGIBILITY],
        amounts=[each for each in movements if each.measure not in ELIGIBILITY and each.tally.loans],
        unmoved=[
            MEASURES[each][0].lower() for each in Measure if each not in {*ELIGIBILITY, *tally.rises, *tally.falls}
        ],
        left_out=[LeftOut(each, tally.standings[each]) for each in LEFT_OUT if each in tally.standings],
        assumptions=_assumptions(run),
        not_measured=not_measured,
        affected=tally.affected,
    )


def _assumptions(run: ImpactRun) -> list[str]:
    book = f"The book is as it stood on {format_date(run.book_on)}."
    if run.compared_on > run.book_on:
        book += (
            f" Up to and including {format_date(run.compared_on)}, a loan with nothing overdue pays each EMI as it "
            "falls due, and a loan in arrears pays none. Nobody prepays or closes, no rate is reset and no loan is new."
        )
    return [
        book,
        "This is one day's picture: other loans will meet the changed rules as they age.",
        "Charges include GST. A prepayment's or a foreclosure's figures are compared where both policies allow it.",
        "A total supposes that every loan counted incurs the charge, so it is no forecast of income.",
    ]


def summary_lines(run: ImpactRun) -> list[str]:
    summary = summarise(run)
    lines = [summary.headline, *(f"  {movement}" for movement in (*summary.eligibility, *summary.amounts))]
    if summary.unmoved:
        lines.append(f"  No change that day: {', '.join(summary.unmoved)}.")
    lines += [f"Left out: {each}." for each in summary.left_out]
    lines += [f"Not measured: {name}" for name in summary.not_measured]
    return lines + summary.assumptions


def summary_json(run: ImpactRun) -> dict[str, Any]:
    """Amounts are paise. Where nothing is measured, there are no totals."""
    summary = summarise(run)
    return {
        "draft": run.draft_id,
        "revision": run.revision,
        "book_on": run.book_on.isoformat(),
        "compared_on": run.compared_on.isoformat(),
        "totals": run.tally or None,
        "not_measured": summary.not_measured,
        "assumptions": summary.assumptions,
    }
