"""What Kestrel asks a system of record to do. A command is data: resolved in full before the customer confirms it."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, ClassVar, Literal

from pydantic import Field, TypeAdapter

from finance.money import Paise
from finance.terms import Then
from integrations.contracts.cards import BlockReason
from integrations.contracts.errors import System


@dataclass(frozen=True)
class BookPrepayment:
    system: ClassVar[System] = System.LOANS

    loan_id: str
    account_version: int
    on: date
    amount: Paise
    charge: Paise
    gst: Paise
    then: Then
    kind: Literal["part_prepayment"] = "part_prepayment"


@dataclass(frozen=True)
class OpenRequest:
    system: ClassVar[System] = System.SERVICE_OPS

    topic: str
    opened_on: date
    due_on: date
    kind: Literal["service_request"] = "service_request"


@dataclass(frozen=True)
class DisputeCharge:
    system: ClassVar[System] = System.CARDS

    card_id: str
    transaction_id: str
    reason: str
    opened_on: date
    due_on: date
    provisional_credit: Paise
    kind: Literal["card_dispute"] = "card_dispute"


@dataclass(frozen=True)
class BlockCard:
    """With no `replacement_due_on` it only blocks. A card that was only blocked can be replaced by a later one."""

    system: ClassVar[System] = System.CARDS

    card_id: str
    # The card that the customer was shown, so that its replacement is never blocked in its place.
    last_four: str
    reason: BlockReason
    on: date
    replacement_due_on: date | None
    fee: Paise
    gst: Paise
    kind: Literal["card_block"] = "card_block"


Command = BookPrepayment | OpenRequest | DisputeCharge | BlockCard
COMMANDS: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="kind")])


@dataclass(frozen=True)
class Receipt:
    reference: str
