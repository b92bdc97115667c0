"""Whether a question's fields are within its product's ranges."""

from decimal import Decimal

from finance.currency import RUPEES, format_money
from finance.money import decimal_places
from servicing.calculator import products
from servicing.calculator.products import OWNERS, RULES
from servicing.calculator.question import Option, Question


class Unworkable(ValueError):
    """Names the field to correct and, for one of a scenario, that scenario's position."""

    def __init__(self, field: str, reason: str, position: int | None = None) -> None:
        super().__init__(reason)
        self.field, self.position = field, position


def check(question: Question) -> None:
    """Checks what has been given. `Question.missing` has the rest."""
    for field, owner in OWNERS.items():
        if getattr(question, field) is not None and question.product is not owner:
            raise Unworkable(field, f"Only the product {owner} has this field.")
    _within("gold_grams", question.gold_grams, products.LEAST_GRAMS, products.MOST_GRAMS)
    _within("gold_carat", question.gold_carat, products.LEAST_CARAT, products.MOST_CARAT)
    _within("course_months", question.course_months, 0, products.MAX_COURSE_MONTHS)
    _within("moratorium_months", question.moratorium_months, 0, products.MAX_MORATORIUM_MONTHS)
    if question.gold_grams is not None and question.currency != RUPEES:
        raise Unworkable("currency", "Gold is valued in rupees, and nothing is converted.")
    for position, option in enumerate(question.options[: products.MAX_SCENARIOS]):
        _check_option(question, option, position)


def _check_option(question: Question, option: Option, position: int) -> None:
    rules, currency = RULES[question.product], question.currency
    least, most = rules.amounts(currency)
    if option.amount is not None and not least <= option.amount <= most:
        reason = f"Must be from {format_money(least, currency)} to {format_money(most, currency)}."
        raise Unworkable("amount", reason, position)
    _within("rate", option.rate, 0, products.MAX_RATE_PCT, position)
    if option.rate is not None and decimal_places(option.rate) > products.MAX_RATE_PLACES:
        raise Unworkable("rate", f"Can have at most {products.MAX_RATE_PLACES} decimal places.", position)
    longest = rules.most_instalments(question.repaid)
    if option.tenure is not None and not 1 <= option.tenure.instalments(question.repaid) <= longest:
        raise Unworkable("tenure", f"Must come to between 1 and {longest} {question.repaid} instalments.", position)


def _within(
    field: str, value: Decimal | int | None, least: Decimal | int, most: Decimal | int, position: int | None = None
) -> None:
    if value is not None and not least <= value <= most:
        raise Unworkable(field, f"Must be from {least} to {most}.", position)
