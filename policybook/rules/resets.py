"""What moves when a floating rate is reset."""

from dataclasses import dataclass
from datetime import date, timedelta

from policybook.clauses import Citation, Clause
from policybook.parameters import Parameters, Policy, ResetOption
from policybook.wording import counted


def _reset_text(p: Parameters) -> str:
    changes, stays = ("EMI", "tenure") if p.reset_default == "change_emi" else ("tenure", "EMI")
    return (
        f"When a floating rate is reset, your {changes} changes and your {stays} stays the same, unless you choose "
        f"otherwise. You can ask to change the {stays} instead, to change both, or to prepay. "
        f"You can choose once, within {counted(p.reset_choice_days, 'day')} of the reset. "
        f"A choice can add at most {counted(p.reset_max_extra_emis, 'EMI')}, and the EMI must cover the interest."
    )


RATE_RESET = Clause(
    "POL-PL-005", "Rate resets", _reset_text, about=("reset", "emi"), mentions=("floating", "tenure", "choice")
)


@dataclass(frozen=True)
class ResetTerms:
    default_option: ResetOption
    citations: tuple[Citation, ...]


def reset_terms(policy: Policy) -> ResetTerms:
    return ResetTerms(policy.parameters.reset_default, (RATE_RESET.cite(policy),))


@dataclass(frozen=True)
class ChoiceTerms:
    allowed: bool
    last_day: date
    max_extra_emis: int  # beyond the tenure before the reset
    citations: tuple[Citation, ...]


def choice_terms(reset_on: date, chosen: bool, policy: Policy, today: date) -> ChoiceTerms:
    p = policy.parameters
    last_day = reset_on + timedelta(days=p.reset_choice_days)
    allowed = today <= last_day and not chosen
    return ChoiceTerms(allowed, last_day, p.reset_max_extra_emis, (RATE_RESET.cite(policy, blocks=not allowed),))
