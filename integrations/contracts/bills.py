"""Paying a customer's own EMIs and card bills from their linked account. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Literal

from finance.ledger import Row
from finance.money import Paise
from finance.position import unpaid_rows
from integrations.contracts.cards import CREDITS, CardSnapshot
from integrations.contracts.errors import System
from integrations.contracts.snapshots import LoanSnapshot, PaymentSnapshot


@dataclass(frozen=True)
class InstalmentDue:
    """One whole EMI, with the charges on it. `gst` is that on both charges."""

    n: int
    amount: Paise
    penal_charge: Paise = 0
    bounce_charge: Paise = 0
    gst: Paise = 0

    @property
    def total(self) -> Paise:
        return self.amount + self.penal_charge + self.bounce_charge + self.gst


@dataclass(frozen=True)
class PayInstalments:
    """Pays the oldest unpaid instalments, in order."""

    system: ClassVar[System] = System.PAYMENTS

    account_id: str
    loan_id: str
    account_version: int
    on: date
    instalments: tuple[InstalmentDue, ...]
    kind: Literal["emi_payment"] = "emi_payment"

    @property
    def amount(self) -> Paise:
        return sum(each.total for each in self.instalments)


@dataclass(frozen=True)
class PayCard:
    system: ClassVar[System] = System.PAYMENTS

    account_id: str
    card_id: str
    on: date
    amount: Paise
    # `credited_to` the card when it was previewed. A purchase since then changes nothing, but a payment does.
    credited: Paise
    kind: Literal["card_payment"] = "card_payment"


BillCommand = PayInstalments | PayCard


def payable_rows(loan: LoanSnapshot, on: date) -> list[Row]:
    """The instalments that have fallen due, or else the next one. No more than one is ever paid ahead."""
    if due := unpaid_rows(loan.schedule, loan.emis_paid, on):
        return due
    if loan.emis_paid > loan.schedule.due_by(on):
        return []
    return [row for row in loan.schedule.rows[loan.emis_paid :] if row.payment][:1]


def standing_bounces(loan_id: str, n: int, payments: Sequence[PaymentSnapshot]) -> list[PaymentSnapshot]:
    """An instalment's failed payments whose charge has not been reversed."""
    own = (each for each in payments if (each.loan_id, each.instalment) == (loan_id, n))
    return [each for each in own if each.bounce_reason and not each.is_reversed]


def credited_to(card: CardSnapshot) -> Paise:
    return sum(each.amount for each in card.transactions if each.kind in CREDITS)
