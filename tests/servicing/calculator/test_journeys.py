"""Every number in every reply of the calculator's journeys is one that the engine gave."""

import re
from decimal import Decimal

import pytest

from kestrel.evaluation.loading import load_cases
from kestrel.evaluation.runner import play
from policybook.versions import load_policy
from servicing.agent.transcript import as_record
from servicing.calculator.comparison import compare, value_gold
from servicing.calculator.products import RULES
from servicing.models import Turn
from servicing.workflows.calculator.tools import summary_in

# A reader of its own, so that a fault in the product's parser cannot hide a number.
NUMBER = re.compile(r"([₹$£])?(\d[\d,]*(?:\.\d+)?)(%| years?| साल)?")
IN_WORDS = re.compile(r"\b(?:two|three|four|five|ten|twenty|hundred|thousand|lakh|crore|million|half)\b")
SIGNS = {"INR": "₹", "USD": "$", "GBP": "£"}


def numbers_in(text):
    text = re.sub(r"(\d+) years? (\d+) months?", lambda both: f"{12 * int(both[1]) + int(both[2])} months", text)
    for sign, digits, unit in NUMBER.findall(re.sub(r"\[POL-[^]]+\]", "", text)):
        value = Decimal(digits.replace(",", ""))
        if sign:
            yield sign, value * 100
        else:
            yield "%" if unit == "%" else "", value * (1 if unit in ("", "%") else 12)


def engines_numbers(turn):
    """Worked out again from the stored question, without the turn's facts."""
    for summary in filter(None, map(summary_in, turn.calls)):
        question, policy = summary.question, load_policy(turn.policy_version)
        sign, rules = SIGNS[question.currency], RULES[question.product]
        if gold := value_gold(question, policy):
            yield from [("₹", gold.value), ("₹", gold.max_loan), ("", question.gold_grams), ("", question.gold_carat)]
        if summary.asked:
            yield from [*((sign, bound) for bound in rules.amounts(question.currency)), ("", rules.most_months)]
            continue
        scenarios = compare(question, policy, turn.business_date).scenarios
        for loan in scenarios:
            saved = abs(loan.total_interest - scenarios[0].total_interest)
            money = (loan.principal, loan.emi, loan.total_interest, loan.total_payment, loan.added_interest, saved)
            yield from ((sign, amount) for amount in (*money, loan.study_payment))
            yield from [("%", loan.annual_rate_pct), ("", loan.instalments)]


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_the_journeys_pass_and_each_number_is_the_engines():
    cases = load_cases(only=["calculator"])
    assert [failure for case in cases for failure in play(case).failures] == []
    checked = 0
    for turn in map(as_record, Turn.objects.all()):
        said = list(numbers_in(turn.text))
        assert set(said) - set(engines_numbers(turn)) == set(), turn.text
        assert (turn.verdict, IN_WORDS.findall(turn.text)) == ("pass", [])
        checked += len(said)
    assert checked > 100
