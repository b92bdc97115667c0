"""A comparison, or what stands in its way, as facts and as a card's data."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate

from pydantic import JsonValue

from finance.money import Paise, plain
from policybook.rules.gold import GoldTerms
from servicing.calculator import products
from servicing.calculator.comparison import Comparison, Scenario
from servicing.calculator.products import RULES, Frequency
from servicing.calculator.question import Question, Unit
from servicing.facts import Measure, Reading
from servicing.records import Json
from servicing.roles import Role
from servicing.workflows.calculator import roles

CHART_POINTS = 48


@dataclass(frozen=True)
class Findings:
    question: Question

    def money(self, amount: Paise | None) -> Measure | None:
        return None if amount is None else Measure(amount, self.question.currency)

    def comparison(self, comparison: Comparison) -> Iterator[Reading]:
        yield from self.gold(comparison.gold)
        yield roles.COURSE, in_months(self.question.course_months)
        yield roles.MORATORIUM, in_months(self.question.moratorium_months)
        for scenario in comparison.scenarios:
            yield from self.scenario(scenario, comparison.scenarios[0])

    def gold(self, gold: GoldTerms | None) -> Iterator[Reading]:
        if gold and self.question.gold_grams:
            yield roles.GOLD_WEIGHT, grams(self.question.gold_grams)
            yield roles.GOLD_PURITY, f"{self.question.gold_carat} carat"
            yield roles.GOLD_VALUE, gold.value
            yield roles.GOLD_LTV, gold.ltv_pct
            yield roles.GOLD_MAX_LOAN, gold.max_loan

    def scenario(self, scenario: Scenario, first: Scenario) -> Iterator[Reading]:
        yield roles.NAME, scenario.name
        yield roles.PRINCIPAL, self.money(scenario.principal)
        yield roles.RATE, scenario.annual_rate_pct
        if self.question.repaid is Frequency.MONTHLY:
            as_given = "year" if scenario.tenure.unit is Unit.YEAR else "month"
            yield roles.TENURE, Measure(scenario.instalments, RULES[self.question.product].shown_in or as_given)
        else:
            yield roles.INSTALMENTS, scenario.instalments
        yield roles.ADDED_INTEREST, self.money(scenario.added_interest or None)
        yield roles.STUDY_PAYMENT, self.money(scenario.study_payment)
        yield roles.EMI, self.money(scenario.emi)
        yield roles.TOTAL_INTEREST, self.money(scenario.total_interest)
        yield roles.TOTAL_PAYMENT, self.money(scenario.total_payment)
        yield self.difference(scenario.emi - first.emi, roles.EMI_LESS, roles.EMI_MORE)
        yield self.difference(scenario.total_interest - first.total_interest, roles.INTEREST_LESS, roles.INTEREST_MORE)
        yield self.difference(scenario.total_payment - first.total_payment, roles.PAYMENT_LESS, roles.PAYMENT_MORE)

    def difference(self, amount: Paise, less: Role, more: Role) -> Reading:
        return less if amount < 0 else more, self.money(abs(amount) or None)

    def limits(self, field: str) -> list[Reading]:
        """The range that the field is outside."""
        rules = RULES[self.question.product]
        least, most = rules.amounts(self.question.currency)
        longest = rules.most_months if self.question.repaid is Frequency.MONTHLY else products.MAX_MONTHS_IF_NOT_MONTHLY
        ranges: dict[str, list[Reading]] = {
            "amount": [(roles.LEAST_AMOUNT, self.money(least)), (roles.MOST_AMOUNT, self.money(most))],
            "rate": [(roles.MOST_RATE, products.MAX_RATE_PCT)],
            "tenure": [(roles.MOST_MONTHS, Measure(longest, rules.shown_in or "year"))],
            "course_months": [(roles.MOST_MONTHS, in_months(products.MAX_COURSE_MONTHS))],
            "moratorium_months": [(roles.MOST_MONTHS, in_months(products.MAX_MORATORIUM_MONTHS))],
            "gold_grams": [(roles.GOLD_RANGE, f"{grams(products.LEAST_GRAMS)} – {grams(products.MOST_GRAMS)}")],
            "gold_carat": [(roles.GOLD_RANGE, f"{products.LEAST_CARAT}–{products.MOST_CARAT} carat")],
        }
        return ranges.get(field, [])


def in_months(months: int | None) -> Measure | None:
    return Measure(months, "month") if months else None


def grams(weight: Decimal) -> str:
    return f"{weight.normalize():,f} g"


def chart_points(comparison: Comparison) -> Json:
    """One scenario's balance over time. For several, the interest so far, since their balances barely differ."""
    series: Json = {}
    for scenario in comparison.scenarios:
        terms, rows = scenario.schedule.terms, scenario.schedule.rows
        days = [comparison.starts_on, terms.start_date, *(row.due_date for row in rows)]
        if len(comparison.scenarios) == 1:
            amounts = [scenario.principal, terms.principal, *(row.balance for row in rows)]
        else:
            amounts = [0, *accumulate((row.interest for row in rows), initial=scenario.added_interest)]
        points: list[JsonValue] = [[day.isoformat(), plain(amount)] for day, amount in zip(days, amounts, strict=True)]
        series[f"scenario-{scenario.name}"] = [*points[:2], *reversed(points[: 1 : -max(len(rows) // CHART_POINTS, 1)])]
    return series
