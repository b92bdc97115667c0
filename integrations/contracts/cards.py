"""What the Cards system answers to a read."""

from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from enum import StrEnum

from finance.card_interest import CardInterest
from finance.money import Paise


class TransactionKind(StrEnum):
    PURCHASE = "purchase"
    FEE = "fee"
    INTEREST = "interest"
    GST = "gst"
    PAYMENT = "payment"
    REFUND = "refund"
    DISPUTE_CREDIT = "dispute_credit"


CREDITS = (TransactionKind.PAYMENT, TransactionKind.REFUND, TransactionKind.DISPUTE_CREDIT)


@dataclass(frozen=True)
class TransactionSnapshot:
    """The amount is positive for credits too. `reverses` is the charge that a refund or a dispute credit gives back."""

    transaction_id: str
    kind: TransactionKind
    on: date
    at: time
    description: str
    amount: Paise
    reverses: str | None = None

    @property
    def owed(self) -> Paise:
        return -self.amount if self.kind in CREDITS else self.amount


@dataclass(frozen=True)
class StatementSnapshot:
    on: date
    due_on: date
    balance: Paise
    minimum_due: Paise
    interest: CardInterest
    # The rate at which that interest was billed.
    annual_rate_pct: Decimal


@dataclass(frozen=True)
class DisputeSnapshot:
    reference: str
    transaction_id: str
    reason: str
    opened_on: date
    due_on: date
    provisional_credit: Paise
    resolved_on: date | None = None


class BlockReason(StrEnum):
    LOST = "lost"
    STOLEN = "stolen"
    FRAUD = "fraud"
    DAMAGED = "damaged"
    OTHER = "other"


@dataclass(frozen=True)
class BlockSnapshot:
    """It lasts until the replacement arrives, which carries on the same account under a new number."""

    reference: str
    on: date
    reason: BlockReason
    replacement_due_on: date | None = None


@dataclass(frozen=True)
class CardSnapshot:
    """Transactions, statements and disputes are newest first."""

    card_id: str
    last_four: str
    credit_limit: Paise
    annual_rate_pct: Decimal
    balance: Paise
    transactions: tuple[TransactionSnapshot, ...] = ()
    statements: tuple[StatementSnapshot, ...] = ()
    disputes: tuple[DisputeSnapshot, ...] = ()
    block: BlockSnapshot | None = None
    autopay: bool = False

    @property
    def available_credit(self) -> Paise:
        return max(0, self.credit_limit - self.balance)

    @property
    def paid_since_statement(self) -> Paise:
        """Payments and other credits, which all count towards the latest statement."""
        since = self.statements[0].on
        return sum(each.amount for each in self.transactions if each.kind in CREDITS and each.on > since)

    @property
    def statement_left(self) -> Paise:
        return max(0, self.statements[0].balance - self.paid_since_statement)

    @property
    def minimum_left(self) -> Paise:
        return max(0, self.statements[0].minimum_due - self.paid_since_statement)
