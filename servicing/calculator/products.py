"""The kinds of loan, the fields that each has, and the ranges that the calculator accepts."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from finance.currency import RUPEES
from finance.money import Paise, to_paise
from finance.words.units import CURRENCIES, NATIONALITIES, UNKNOWN_CURRENCY

MAX_SCENARIOS = 3
MAX_RATE_PCT = Decimal(60)
MAX_RATE_PLACES = 4
MAX_COURSE_MONTHS = 84
MAX_MORATORIUM_MONTHS = 72
LEAST_GRAMS, MOST_GRAMS = Decimal(1), Decimal(5_000)
LEAST_CARAT, MOST_CARAT = 14, 24
KNOWN_CURRENCIES = tuple(sorted({*CURRENCIES.values(), *NATIONALITIES.values()} - {UNKNOWN_CURRENCY}))

_CRORE = 1_00_00_000
# A product's range is in rupees, and would need converting to apply to any other currency.
_IN_ANY_CURRENCY = (to_paise(100), to_paise(100 * _CRORE))


class Product(StrEnum):
    PLAIN = "plain"
    HOME = "home"
    PERSONAL = "personal"
    CAR = "car"
    EDUCATION = "education"
    GOLD = "gold"
    BUSINESS = "business"


class Frequency(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"
    MONTHLY = "monthly"


PERIOD_DAYS = {Frequency.DAILY: 1, Frequency.WEEKLY: 7, Frequency.FORTNIGHTLY: 14}
A_YEAR = {Frequency.DAILY: 365, Frequency.WEEKLY: 52, Frequency.FORTNIGHTLY: 26, Frequency.MONTHLY: 12}
MAX_MONTHS_IF_NOT_MONTHLY = 60


class StudyInterest(StrEnum):
    """What happens to the interest of the course and the moratorium."""

    ADDED = "added"
    PAID = "paid"


@dataclass(frozen=True)
class Rules:
    least_rupees: int
    most_rupees: int
    most_months: int
    # "year" or "month". With neither, the tenure is shown as it was given.
    shown_in: str | None
    own_fields: tuple[str, ...] = ()

    def amounts(self, currency: str) -> tuple[Paise, Paise]:
        return (to_paise(self.least_rupees), to_paise(self.most_rupees)) if currency == RUPEES else _IN_ANY_CURRENCY

    def most_instalments(self, frequency: Frequency) -> int:
        months = self.most_months if frequency is Frequency.MONTHLY else MAX_MONTHS_IF_NOT_MONTHLY
        return months * A_YEAR[frequency] // 12


RULES = {
    Product.PLAIN: Rules(1_000, 100 * _CRORE, 480, None),
    Product.HOME: Rules(50_000, 100 * _CRORE, 480, "year"),
    Product.PERSONAL: Rules(1_000, 2 * _CRORE, 120, "year"),
    Product.CAR: Rules(10_000, 10 * _CRORE, 120, "month"),
    Product.EDUCATION: Rules(
        10_000, 5 * _CRORE, 240, "month", ("course_months", "moratorium_months", "study_interest")
    ),
    Product.GOLD: Rules(1_000, 5 * _CRORE, 60, "month", ("gold_grams", "gold_carat")),
    Product.BUSINESS: Rules(1_000, 100 * _CRORE, 240, None, ("frequency",)),
}
OWNERS = {field: product for product, rules in RULES.items() for field in rules.own_fields}
