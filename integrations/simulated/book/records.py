"""A loan and its history as plain values, whether they come from a file or from the database."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from finance.money import Paise

BOUNCE = "bounce"


class BookCustomer(NamedTuple):
    """None stands for a column that the file does not have."""

    id: str
    name: str
    mobile: str | None
    email: str | None


@dataclass(slots=True)
class BookLoan:
    """Named as the `Loan` columns are. In a row just read, an empty product or convention is one not given."""

    id: str
    customer_id: str
    product: str
    rate_type: str
    principal: Paise
    annual_rate_pct: Decimal
    tenure_months: int
    disbursed_on: date
    first_due_on: date
    emis_paid: int
    day_count: str
    emi_basis: str
    emi_step: str
    emi_rounding: str
    interest_step: str
    stated_emi: Paise | None
    stated_outstanding: Paise | None
    emi: Paise | None = None
    unreconciled: bool = field(default=False, compare=False)
    row: int = field(default=0, compare=False)

    @property
    def has_figures(self) -> bool:
        return self.stated_emi is not None or self.stated_outstanding is not None


@dataclass(slots=True)
class BookEvent:
    """A rate change, a prepayment, a bounce, or a rescheduling that the customer booked."""

    kind: str
    on: date
    annual_rate_pct: Decimal | None = None
    amount: Paise | None = None
    then: str = ""
    reason: str = ""
    emi: Paise | None = None
    instalments: int | None = None
    row: int = field(default=0, compare=False)
    stored_id: int = field(default=0, compare=False)
    origin: str = field(default="", compare=False)

    def same_occasion(self, other: "BookEvent") -> bool:
        """Two records of one happening, which may still disagree on its details."""
        return (self.on, self.kind, self.amount) == (other.on, other.kind, other.amount)

    def __str__(self) -> str:
        return f"the {self.kind.replace('_', ' ')} on {self.on}"
