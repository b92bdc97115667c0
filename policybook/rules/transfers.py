"""How much can be sent on each rail, when a transfer needs a fresh code, and when it counts as a repeat."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from finance.money import Paise, to_paise
from policybook.clauses import Citation, Clause
from policybook.parameters import Parameters, Policy
from policybook.wording import counted, rupees


class Rail(StrEnum):
    """In order of preference."""

    UPI = "upi"
    IMPS = "imps"


def _transfers_text(p: Parameters) -> str:
    larger = f"a transfer above {rupees(p.transfer_code_above_rupees)}"
    return (
        f"You can send up to {rupees(p.upi_daily_rupees)} a day by UPI and up to {rupees(p.imps_daily_rupees)} a day "
        f"by IMPS. A transfer to a new payee, or {larger}, needs a fresh verification code. "
        f"We warn you if you sent the same amount to the same payee within {counted(p.transfer_repeat_days, 'day')}."
    )


TRANSFERS = Clause("POL-PY-001", "Sending money", _transfers_text, about=("transfer",), mentions=("limit",))


class RailObstacle(StrEnum):
    # The payee has no UPI ID, or no account number, for this rail.
    UNREACHABLE = "unreachable"
    OVER_DAILY_LIMIT = "over_daily_limit"


@dataclass(frozen=True)
class RailTerms:
    rail: Rail
    obstacle: RailObstacle | None
    daily_limit: Paise
    max_allowed: Paise  # what is left of the limit today
    other_rail: Rail | None  # only with an obstacle: a rail that would carry the whole amount
    citations: tuple[Citation, ...]

    @property
    def allowed(self) -> bool:
        return self.obstacle is None


def rail_terms(
    amount: Paise, asked: Rail | None, reachable: Collection[Rail], sent_today: Mapping[Rail, Paise], policy: Policy
) -> RailTerms:
    """A rail that was asked for is never swapped. Otherwise it is the first that fits, or the one with most room."""
    p = policy.parameters
    limits = {Rail.UPI: to_paise(p.upi_daily_rupees), Rail.IMPS: to_paise(p.imps_daily_rupees)}
    room = {rail: max(limits[rail] - sent_today.get(rail, 0), 0) for rail in Rail}
    usable = [rail for rail in Rail if rail in reachable]
    fitting = next((rail for rail in usable if amount <= room[rail]), None)
    rail = asked or fitting or max(usable, key=room.__getitem__, default=Rail.UPI)
    obstacle = None
    if rail not in usable:
        obstacle = RailObstacle.UNREACHABLE
    elif amount > room[rail]:
        obstacle = RailObstacle.OVER_DAILY_LIMIT
    citation = TRANSFERS.cite(policy, blocks=obstacle is RailObstacle.OVER_DAILY_LIMIT)
    return RailTerms(rail, obstacle, limits[rail], room[rail], fitting if obstacle else None, (citation,))


@dataclass(frozen=True)
class SafeguardTerms:
    code_above: Paise
    # The same amount to the same payee, on or after this day, is a repeat.
    repeat_since: date
    citations: tuple[Citation, ...]


def safeguard_terms(policy: Policy, today: date) -> SafeguardTerms:
    p = policy.parameters
    since = today - timedelta(days=p.transfer_repeat_days)
    return SafeguardTerms(to_paise(p.transfer_code_above_rupees), since, (TRANSFERS.cite(policy),))


def needs_code(amount: Paise, new_payee: bool, policy: Policy) -> bool:
    return new_payee or amount > to_paise(policy.parameters.transfer_code_above_rupees)
