"""Credit cards: disputes and duplicates, blocking and replacement, interest and the minimum due."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from finance.card_minimum import Billing
from finance.money import Paise, format_pct, percent_of, to_paise
from policybook.clauses import Citation, Clause
from policybook.parameters import Parameters, Policy
from policybook.wording import counted, rupees

MONTHS_IN_A_YEAR = 12


def _dispute_text(p: Parameters) -> str:
    credit = "We give no provisional credit while we look into it."
    if p.card_provisional_credit_rupees:
        credit = f"Meanwhile we give a provisional credit of up to {rupees(p.card_provisional_credit_rupees)}."
    size = f" of {rupees(p.card_duplicate_min_rupees)} or more" if p.card_duplicate_min_rupees else ""
    return (
        f"You can dispute a card charge within {counted(p.card_dispute_days, 'day')} of its date, and we resolve the "
        f"dispute within {counted(p.card_dispute_resolution_days, 'day')}. {credit} "
        f"We point out a charge{size} as a likely duplicate when the same merchant takes the same amount again "
        f"within {counted(p.card_duplicate_minutes, 'minute')}."
    )


def _block_text(p: Parameters) -> str:
    price = "A replacement card is free."
    if p.card_replacement_rupees:
        tax = f" plus {format_pct(p.gst_pct)} GST" if p.gst_pct else ""
        fraud = "but is free after fraud" if p.card_replacement_free_after_fraud else "whatever the reason"
        price = f"A replacement card costs {rupees(p.card_replacement_rupees)}{tax}, {fraud}."
    return f"Blocking a card is free. {price} It reaches you within {counted(p.card_replacement_days, 'day')}."


def _free_to_block(p: Parameters) -> Iterator[str]:
    yield "block"
    if not p.card_replacement_rupees:
        yield "replacement"
    elif p.card_replacement_free_after_fraud:
        yield "fraud"


def _billing_text(p: Parameters) -> str:
    tax = f" GST of {format_pct(p.gst_pct)} is added to the interest." if p.gst_pct else ""
    return (
        f"A card statement is due {counted(p.card_days_to_pay, 'day')} after its date. "
        f"Unless you pay it in full, each purchase earns interest at {format_pct(p.card_monthly_interest_pct)} a month "
        f"from its own date.{tax} A change in that rate applies after your next statement. "
        f"The minimum due is all interest, fees and tax plus {format_pct(p.card_minimum_due_pct)} of the rest, and at "
        f"least {rupees(p.card_minimum_due_rupees)}."
    )


CARD_DISPUTES = Clause(
    "POL-CC-001",
    "Card disputes",
    _dispute_text,
    about=("dispute", "card_dispute"),
    mentions=("card", "resolution"),
)
CARD_BLOCKING = Clause(
    "POL-CC-002",
    "Blocking and replacing a card",
    _block_text,
    free_of=_free_to_block,
    about=("card_block",),
    mentions=("card", "charge"),
)
CARD_BILLING = Clause(
    "POL-CC-003",
    "Card interest and the minimum due",
    _billing_text,
    about=("card_billing",),
    mentions=("card", "charge", "gst", "reset", "overdue"),
)


@dataclass(frozen=True)
class CardDisputeTerms:
    allowed: bool
    last_day: date
    resolve_by: date  # if raised today
    provisional_credit: Paise
    citations: tuple[Citation, ...]


def card_dispute_terms(charged_on: date, amount: Paise, policy: Policy, today: date) -> CardDisputeTerms:
    p = policy.parameters
    last_day = charged_on + timedelta(days=p.card_dispute_days)
    return CardDisputeTerms(
        allowed=today <= last_day,
        last_day=last_day,
        resolve_by=today + timedelta(days=p.card_dispute_resolution_days),
        provisional_credit=min(amount, to_paise(p.card_provisional_credit_rupees)),
        citations=(CARD_DISPUTES.cite(policy, blocks=today > last_day),),
    )


@dataclass(frozen=True)
class DuplicateTerms:
    within: timedelta
    smallest: Paise
    since: date  # an older charge can no longer be disputed
    citations: tuple[Citation, ...]


def duplicate_terms(policy: Policy, today: date) -> DuplicateTerms:
    p = policy.parameters
    return DuplicateTerms(
        within=timedelta(minutes=p.card_duplicate_minutes),
        smallest=to_paise(p.card_duplicate_min_rupees),
        since=today - timedelta(days=p.card_dispute_days),
        citations=(CARD_DISPUTES.cite(policy),),
    )


@dataclass(frozen=True)
class ReplacementTerms:
    fee: Paise
    gst: Paise
    arrives_by: date
    citations: tuple[Citation, ...]


def replacement_terms(after_fraud: bool, policy: Policy, today: date) -> ReplacementTerms:
    p = policy.parameters
    fee = 0 if after_fraud and p.card_replacement_free_after_fraud else to_paise(p.card_replacement_rupees)
    arrives_by = today + timedelta(days=p.card_replacement_days)
    return ReplacementTerms(fee, percent_of(fee, p.gst_pct), arrives_by, (CARD_BLOCKING.cite(policy),))


@dataclass(frozen=True)
class BillingTerms:
    annual_rate_pct: Decimal
    billing: Billing
    citations: tuple[Citation, ...]


def billing_terms(policy: Policy) -> BillingTerms:
    p = policy.parameters
    billing = Billing(p.card_days_to_pay, p.card_minimum_due_pct, to_paise(p.card_minimum_due_rupees), p.gst_pct)
    return BillingTerms(p.card_monthly_interest_pct * MONTHS_IN_A_YEAR, billing, (CARD_BILLING.cite(policy),))
