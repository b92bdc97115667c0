"""What a bounced or overdue EMI costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from finance.money import Paise, format_pct, percent_of, to_paise
from policybook.clauses import Citation, Clause
from policybook.parameters import Parameters, Policy
from policybook.rules.disputes import PAYMENT_DISPUTES
from policybook.wording import rupees


def _price(amount: int, taxed: bool, p: Parameters) -> str:
    tax = f" plus {format_pct(p.gst_pct)} GST" if taxed and p.gst_pct else ", with no GST"
    return rupees(amount) + tax


def _missed_payment_text(p: Parameters) -> str:
    bounce = "There is no charge when an EMI payment bounces."
    if p.bounce_charge_rupees:
        bounce = f"When an EMI payment bounces, the charge is {_price(p.bounce_charge_rupees, p.bounce_charge_gst, p)}."
    penal = "There is no penal charge on an overdue EMI."
    if p.penal_charge_rupees:
        penal = (
            f"An overdue EMI carries a flat penal charge of {_price(p.penal_charge_rupees, p.penal_charge_gst, p)}. "
            "It is never added to your principal, and no interest is charged on it."
        )
    return f"{bounce} {penal}"


def _free_to_miss(p: Parameters) -> Iterator[str]:
    if not p.bounce_charge_rupees:
        yield "bounce"
    if not p.penal_charge_rupees:
        yield "penal"


MISSED_PAYMENTS = Clause(
    "POL-PL-006",
    "Bounce and penal charges",
    _missed_payment_text,
    free_of=_free_to_miss,
    about=("bounce", "overdue", "charge"),
    mentions=("gst", "emi"),
)


@dataclass(frozen=True)
class ChargeTerms:
    charge: Paise
    gst_pct: Decimal
    citations: tuple[Citation, ...]

    @property
    def gst(self) -> Paise:
        return percent_of(self.charge, self.gst_pct)

    @property
    def total(self) -> Paise:
        return self.charge + self.gst


@dataclass(frozen=True)
class BounceTerms(ChargeTerms):
    reversible: bool  # the charge is levied either way, and a dispute reverses it


def bounce_terms(technical: bool, policy: Policy) -> BounceTerms:
    p = policy.parameters
    return BounceTerms(
        charge=to_paise(p.bounce_charge_rupees),
        gst_pct=p.gst_pct if p.bounce_charge_gst else Decimal(0),
        citations=(MISSED_PAYMENTS.cite(policy), PAYMENT_DISPUTES.cite(policy)),
        reversible=technical and p.technical_bounce_reversed,
    )


def penal_terms(policy: Policy) -> ChargeTerms:
    p = policy.parameters
    return ChargeTerms(
        charge=to_paise(p.penal_charge_rupees),
        gst_pct=p.gst_pct if p.penal_charge_gst else Decimal(0),
        citations=(MISSED_PAYMENTS.cite(policy),),
    )
