"""Works a question out, scenario by scenario, with the schedule engine."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction

from finance.calendar import add_months
from finance.currency import WHOLE_UNITS
from finance.money import Paise, divide_half_up
from finance.schedule import Schedule, build_schedule
from finance.terms import Conventions, Step, Terms, TermsError
from policybook.parameters import Policy
from policybook.rules.gold import GoldTerms, gold_terms
from servicing.calculator.checks import Unworkable, check
from servicing.calculator.products import MAX_SCENARIOS, PERIOD_DAYS, StudyInterest
from servicing.calculator.question import Option, Question, Tenure

NAMES = "ABC"


@dataclass(frozen=True)
class Scenario:
    name: str
    principal: Paise
    annual_rate_pct: Decimal
    tenure: Tenure
    # Not counting the months of a course and its moratorium.
    instalments: int
    # The interest of those months that is added to the loan.
    added_interest: Paise
    schedule: Schedule

    @property
    def emi(self) -> Paise:
        return self.schedule.emi

    @property
    def total_interest(self) -> Paise:
        return self.added_interest + self.schedule.total_interest

    @property
    def total_payment(self) -> Paise:
        return self.principal + self.total_interest

    @property
    def study_payment(self) -> Paise | None:
        """The monthly interest, if it is paid during the course."""
        return self.schedule.rows[0].payment if self.schedule.terms.interest_only_periods else None


@dataclass(frozen=True)
class Comparison:
    question: Question
    starts_on: date
    gold: GoldTerms | None
    scenarios: tuple[Scenario, ...]


def value_gold(question: Question, policy: Policy) -> GoldTerms | None:
    if question.gold_grams is None or question.gold_carat is None:
        return None
    wanted = max((option.amount or 0 for option in question.options[:MAX_SCENARIOS]), default=0)
    return gold_terms(question.gold_grams, question.gold_carat, wanted or None, policy)


def compare(question: Question, policy: Policy, starts_on: date) -> Comparison:
    """The first three scenarios, of a loan paid out on `starts_on`. Raises Unworkable."""
    check(question)
    if "gold_carat" in question.missing:
        raise Unworkable("gold_carat", "This field is required.")
    gold = value_gold(question, policy)
    options = question.options[:MAX_SCENARIOS]
    if gold:
        if over := [at for at, option in enumerate(options) if (option.amount or 0) > gold.max_loan]:
            raise Unworkable("amount", f"It is more than this gold allows. {gold.citations[0].text}", over[0])
        options = tuple(replace(option, amount=option.amount or gold.max_loan) for option in options)
        check(replace(question, options=options))
    scenarios = tuple(_scenario(question, option, position, starts_on) for position, option in enumerate(options))
    return Comparison(question, starts_on, gold, scenarios)


def _scenario(question: Question, option: Option, position: int, starts_on: date) -> Scenario:
    amount, rate, tenure = option.amount, option.rate, option.tenure
    if amount is None or rate is None or tenure is None:
        raise Unworkable(question.missing[0], "This field is required.", position)
    step = Step.RUPEE if question.currency in WHOLE_UNITS else Step.PAISA
    instalments, waiting = tenure.instalments(question.repaid), question.months_before_emis
    interest_only = waiting if question.study_interest is StudyInterest.PAID else 0
    simple = amount * Fraction(rate) * (waiting - interest_only) / (1200 * step.paise)
    added = divide_half_up(simple.numerator, simple.denominator) * step.paise
    try:
        terms = Terms(
            amount + added,
            rate,
            add_months(starts_on, waiting - interest_only),
            instalments + interest_only,
            period_days=PERIOD_DAYS.get(question.repaid),
            interest_only_periods=interest_only,
            conventions=Conventions(emi_step=step, interest_step=step),
        )
        schedule = build_schedule(terms)
    except TermsError:
        raise Unworkable("instalment", "The instalment would only cover the interest.", position) from None
    # Rounding can end a very small loan early.
    return Scenario(NAMES[position], amount, rate, tenure, schedule.instalments - interest_only, added, schedule)
