"""A comparison in words, and the questions for what is missing, unclear or out of range."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.calculator.products import Frequency, Product
from servicing.calculator.reading import CURRENCIES, DOWN_PAYMENT, STRAY, UNITLESS
from servicing.records import Outcome, Result
from servicing.workflows.calculator import roles
from servicing.workflows.drafts import Drafts, records
from servicing.workflows.intents import Answer, Ask

Sentences = dict[object, Callable[[], str]]

QUESTIONS: Sentences = {
    ("amount", "rate", "tenure"): lambda: _("How much would you borrow, at what interest rate, and for how long?"),
    ("amount", "rate"): lambda: _("How much would you borrow, and at what interest rate?"),
    ("amount", "tenure"): lambda: _("How much would you borrow, and for how long?"),
    ("rate", "tenure"): lambda: _("What interest rate should I use, and for how many years or months?"),
    ("amount",): lambda: _("How much would you borrow?"),
    ("rate",): lambda: _("What interest rate should I use?"),
    ("tenure",): lambda: _("Over how many years or months would you repay it?"),
    ("gold_grams",): lambda: _("How many grams does the gold weigh?"),
    ("gold_carat",): lambda: _("How many carats is the gold?"),
    ("course_months",): lambda: _("How long is the course?"),
    ("moratorium_months",): lambda: _("How long is the moratorium?"),
    (UNITLESS,): lambda: _("Is that tenure in years or in months?"),
    (STRAY,): lambda: _("Is that number an amount, a rate or a tenure, and could you write it with its unit?"),
    (DOWN_PAYMENT,): lambda: _("How much would you borrow after the down payment?"),
    (CURRENCIES,): lambda: _("How much would you borrow, in a single currency such as rupees, dollars or pounds?"),
    ("currency",): lambda: _("How much would you borrow in rupees?"),
    ("instalment",): lambda: _("What shorter tenure should I use?"),
}
RANGES: Sentences = {
    "amount": lambda: _(
        "For this kind of loan, the amount must be at least {calculator.least_amount} "
        "and at most {calculator.most_amount}."
    ),
    "rate": lambda: _("I can use an interest rate of up to {calculator.most_rate_pct} a year."),
    "tenure": lambda: _("For this kind of loan, the tenure can be from a month up to {calculator.most_months}."),
    "course_months": lambda: _("The course can last up to {calculator.most_months}."),
    "moratorium_months": lambda: _("The moratorium can last up to {calculator.most_months}."),
    "gold_grams": lambda: _("I can value gold that weighs {calculator.gold_range}."),
    "gold_carat": lambda: _("I can value gold of {calculator.gold_range}."),
    "currency": lambda: _("Gold is valued in rupees, and I don't convert currencies."),
    "instalment": lambda: _("At that rate and tenure, the instalment would only cover the interest."),
}
NOT_APPLIED: Sentences = {
    "frequency": lambda: _("I use monthly instalments, because the other intervals are only for businesses."),
    "long_interval": lambda: _("I can't work out instalments that are less frequent than monthly."),
    "moratorium_months": lambda: _("I am leaving out the moratorium, which I can only work out for education."),
    "affordability": lambda: _("I work from an amount to its instalment, so try an amount and then adjust it."),
    "flat_rate": lambda: _("My figures are on the reducing balance, and a flat rate would cost more."),
}
OPENINGS: Sentences = {
    Frequency.MONTHLY: lambda: _(
        "On a loan of {scenario.principal} at {scenario.annual_rate_pct} a year over {scenario.tenure}, "
        "the EMI would be {scenario.emi}."
    ),
    Frequency.DAILY: lambda: _(
        "On a loan of {scenario.principal} at {scenario.annual_rate_pct} a year, with {scenario.instalments} "
        "daily instalments, each instalment would be {scenario.emi}."
    ),
    Frequency.WEEKLY: lambda: _(
        "On a loan of {scenario.principal} at {scenario.annual_rate_pct} a year, with {scenario.instalments} "
        "weekly instalments, each instalment would be {scenario.emi}."
    ),
    Frequency.FORTNIGHTLY: lambda: _(
        "On a loan of {scenario.principal} at {scenario.annual_rate_pct} a year, with {scenario.instalments} "
        "fortnightly instalments, each instalment would be {scenario.emi}."
    ),
}


def answer(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    say = Drafts.of(result)
    if say.has(roles.GOLD_VALUE):
        say.add(_("Gold of {gold.purity} that weighs {gold.weight} is valued at {gold.value}."))
        say.add(_("You could borrow up to {gold.max_loan} against it {clause}."))
    if result.details["status"] == "calculated":
        return Answer([*say.sentences, *_scenarios(result), *_notes(result)])
    fields = _listed(result, "ask_about")
    match result.details["status"], fields[0]:
        case "out_of_range", field:
            say.add(RANGES[field]())
        case "unclear", "amount":
            say.add(_("I want to be sure of the amount, so please write it out in full."))
        case "more_than_the_gold_allows", _field:
            say.add(_("That is less than you asked for."))
    say.sentences += _not_applied(result)
    say.add(QUESTIONS.get(fields, QUESTIONS[fields[:1]])())
    return Answer(say.sentences, Outcome.ASKED)


def _scenarios(result: Result) -> list[str]:
    first, *others = records(result, roles.NAME)
    opening = OPENINGS[result.details["repaid"]]
    first.add(opening())
    first.add(
        _("The total interest would be {scenario.total_interest}, and you would pay {scenario.total_payment} in all.")
    )
    if first.has(roles.ADDED_INTEREST):
        first.add(_("The EMIs would start after the course and any moratorium."))
        first.add(_("Until then, simple interest of {scenario.added_interest} would accrue and be added to the loan."))
    elif first.has(roles.STUDY_PAYMENT):
        first.add(
            _("During the course and any moratorium, you would pay only interest of {scenario.study_payment} a month.")
        )
    for other in others:
        inputs = (roles.PRINCIPAL, roles.RATE, roles.TENURE, roles.INSTALMENTS)
        match [role for role in inputs if other.number(role) != first.number(role)], other.has(roles.TENURE):
            case [roles.RATE], True:
                other.add(_("At {scenario.annual_rate_pct}, the EMI would be {scenario.emi}."))
            case [roles.TENURE], True:
                other.add(_("Over {scenario.tenure}, the EMI would be {scenario.emi}."))
            case [roles.PRINCIPAL], True:
                other.add(_("On a loan of {scenario.principal}, the EMI would be {scenario.emi}."))
            case _:
                other.add(opening())
        other.sentences[0] = "\n" + other.sentences[0]
        if other.has(roles.INTEREST_LESS):
            other.add(_("You would pay {scenario.interest_less} less in interest than in the first scenario."))
        elif other.has(roles.INTEREST_MORE):
            other.add(_("You would pay {scenario.interest_more} more in interest than in the first scenario."))
    return [sentence for each in (first, *others) for sentence in each.sentences]


def _notes(result: Result) -> list[str]:
    notes = _not_applied(result)
    if result.details["product"] == Product.EDUCATION and "interest_before_the_emis" not in result.details:
        notes.append(
            _(
                "This has the EMIs starting straight away: tell me the length of the course and any moratorium "
                "to include them."
            )
        )
    if result.details["more_were_asked_for"]:
        notes.append(
            _("You named more combinations than I can compare together, so I am showing only the scenarios above.")
        )
    return [note if at else "\n" + note for at, note in enumerate(notes)]


def _not_applied(result: Result) -> list[str]:
    return [NOT_APPLIED[name]() for name in _listed(result, "not_applied")]


def _listed(result: Result, key: str) -> tuple[str, ...]:
    names = result.details[key]
    return tuple(map(str, names)) if isinstance(names, list) else ()
