"""What moves when a floating rate is reset."""

from dataclasses import dataclass

from policybook.clauses import Citation, Clause
from policybook.parameters import Parameters, Policy, ResetOption


def _reset_text(p: Parameters) -> str:
    changes, stays = ("EMI", "tenure") if p.reset_default == "change_emi" else ("tenure", "EMI")
    return (
        f"When a floating rate is reset, your {changes} changes and your {stays} stays the same, unless you choose "
        f"otherwise. You can ask to change the {stays} instead, to change both, or to prepay."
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
