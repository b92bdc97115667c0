"""Facts: the only figures that a reply may state. Pure."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from pydantic import JsonValue

from finance.calendar import format_date, format_months
from finance.currency import RUPEES, format_money
from finance.money import format_pct, plain, to_paise
from servicing.roles import Kind, Role


@dataclass(frozen=True)
class Measure:
    """Hundredths of a currency, with its ISO code; or months, with "month" or "year" for how they are shown."""

    amount: int
    unit: str


# Money is paise, a rate is a Decimal percentage, and a count or a number of days is an int.
Value = int | Decimal | date | str | Measure
# What a tool found for a role. None means that the role does not apply, and makes no fact.
Reading = tuple[Role, Value | None]


@dataclass(frozen=True)
class Source:
    """How a fact was computed."""

    tool: str
    system: str
    policy_version: int
    arguments: dict[str, JsonValue] = field(default_factory=dict)
    # The call's position in its turn. Prefetched context has none.
    call: int | None = None


@dataclass(frozen=True)
class Fact:
    """Holds its own label and kind, so that a stored turn reads the same after a role is reworded."""

    id: str
    role: str
    kind: Kind
    label: str
    value: str
    # The account that the fact is about, or "".
    subject: str
    source: Source
    # A `Measure`'s unit. Money without one is in rupees.
    unit: str = ""

    @classmethod
    def of(cls, id: str, role: Role, value: Value, subject: str, source: Source) -> "Fact":
        unit = value.unit if isinstance(value, Measure) else ""
        return cls(id, role.name, role.kind, role.label, exact(role, value), subject, source, unit)

    @property
    def currency(self) -> str | None:
        return (self.unit or RUPEES) if self.kind is Kind.MONEY else None

    @property
    def text(self) -> str:
        """The value as a customer reads it."""
        match self.kind:
            case Kind.MONEY:
                return format_money(to_paise(self.value), self.unit or RUPEES)
            case Kind.COUNT if self.unit:
                return format_months(int(self.value), in_years=self.unit == "year")
            case Kind.RATE:
                return format_pct(Decimal(self.value))
            case Kind.DATE:
                return format_date(date.fromisoformat(self.value))
            case _:
                return self.value


def exact(role: Role, value: Value) -> str:
    match role.kind, value:
        case _, Measure():
            return exact(role, value.amount)
        case Kind.MONEY, int():
            return plain(value)
        case Kind.RATE, Decimal():
            return format(value.normalize(), "f")
        case Kind.DATE, date():
            return value.isoformat()
        case (Kind.COUNT | Kind.DAYS, int()) | (Kind.REFERENCE | Kind.TEXT, str()):
            return str(value)
    raise TypeError(f"{role.name} holds {role.kind}, not {value!r}")


def typed(role: Role, value: str) -> Value:
    """The inverse of `exact`."""
    match role.kind:
        case Kind.MONEY:
            return to_paise(value)
        case Kind.RATE:
            return Decimal(value)
        case Kind.DATE:
            return date.fromisoformat(value)
        case Kind.COUNT | Kind.DAYS:
            return int(value)
        case _:
            return value
