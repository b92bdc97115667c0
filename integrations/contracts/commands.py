"""What Kestrel asks a system of record to do. A command is data: resolved in full before the customer confirms it."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from finance.money import Paise
from finance.terms import Then


@dataclass(frozen=True)
class BookPrepayment:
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
    topic: str
    opened_on: date
    due_on: date
    kind: Literal["service_request"] = "service_request"


Command = BookPrepayment | OpenRequest
COMMANDS: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="kind")])


@dataclass(frozen=True)
class Receipt:
    reference: str
