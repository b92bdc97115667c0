"""From a conversation's messages to its typed question."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from servicing.calculator.reading import read_details
from servicing.calculator.summary import MAX_OPTIONS, Summary, update

LAKH = 1_00_000
HOME = "30 lakh home loan at 8 or 9% for 20 years"


def after(*messages):
    summary = None
    for message in messages:
        changed = update(summary, message, read_details(message, summary.asked if summary else ()))
        summary = Summary(changed.summary.question, changed.summary.question.missing, changed.summary.unitless)
    return changed


def options(*messages):
    question = after(*messages).summary.question
    return [
        (o.amount and o.amount // 100, o.rate and float(o.rate), o.tenure and o.tenure.instalments(question.repaid))
        for o in question.options
    ]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("62.5L housing loan @8.35 for 25 yrs", [(62_50_000, 8.35, 300)]),
        ("sawa do lakh ka loan dhai saal ke liye 13 pe", [(2_25_000, 13, 30)]),
        ("पौने तीन लाख का लोन १२% पर ३ साल के लिए", [(2_75_000, 12, 36)]),
        ("5 lakh at 1.5% a month for 2 years and 6 months", [(5 * LAKH, 18, 30)]),
        ("I earn 80k a month and am 35 years old: 30 lakh, 9%, 2% fee, 48 EMIs", [(30 * LAKH, 9, 48)]),
        ("for a 90 lakh house I need 70 lakh at 9% for two decades", [(70 * LAKH, 9, 240)]),
        ("60000 on no cost EMI for 6 months", [(60_000, 0, 6)]),
        ("9 lakh, 9%, 4 years... no wait 5 years", [(9 * LAKH, 9, 60)]),
        ("9 lakh at 9% for 15 vs 20 yrs", [(9 * LAKH, 9, 180), (9 * LAKH, 9, 240)]),
        ("9% for 5 years vs 8% for 7 years on 4 lakh", [(4 * LAKH, 9, 60), (4 * LAKH, 8, 84)]),
        ("4 lakh for 4 years at 11%? And if it is 10% for 5 years?", [(4 * LAKH, 11, 48), (4 * LAKH, 10, 60)]),
        ("4 lakh at 9% for 5 years. What if it goes up by 50 bps?", [(4 * LAKH, 9, 60), (4 * LAKH, 9.5, 60)]),
        ("business loan of 2 lakh at 18% for 2 years, every two weeks", [(2 * LAKH, 18, 52)]),
        ("2 lakh at 3% per quarter for a year", [(2 * LAKH, 12, 12)]),
        ("business loan of 2 lakh at 0.5% per week for 20 weeks", [(2 * LAKH, 26, 20)]),
        ("I have 5 lakh saved and want 25 lakh at 9% for 20 years", [(25 * LAKH, 9, 240)]),
        ("after 2 years I will borrow 9 lakh at 9% for 5 years", [(9 * LAKH, 9, 60)]),
        ("do saal baad 9 lakh ka loan 9% pe 5 saal", [(9 * LAKH, 9, 60)]),
        ("3 lakh at 12% for 2 years with insurance of 5000", [(3 * LAKH, 12, 24)]),
        ("I already pay 15000 EMI and want 5 lakh at 11% for 4 years", [(5 * LAKH, 11, 48)]),
        ("1200 sq ft flat, loan 45 lakh, 8.7%, 18 years", [(45 * LAKH, 8.7, 216)]),
        ("I retire in 12 years: 30 lakh, 9%, 10 years with a 3 year lock-in", [(30 * LAKH, 9, 120)]),
        ("car finance 9% 5 years 9 lakh", [(9 * LAKH, 9, 60)]),
        ("9 lakh at 9% plus 1% processing fee for 5 years", [(9 * LAKH, 9, 60)]),
    ],
)
def test_a_message_gives_its_scenarios(message, expected):
    assert options(message) == expected


@pytest.mark.parametrize(
    ("follow_up", "expected"),
    [
        ("and 25 years instead of 20?", [(30 * LAKH, 8, 300), (30 * LAKH, 9, 300)]),
        ("aur 40 lakh?", [(40 * LAKH, 8, 240), (40 * LAKH, 9, 240)]),
        ("what about 7.5", [(30 * LAKH, 7.5, 240)]),
        ("half a percent lower", [(30 * LAKH, 7.5, 240), (30 * LAKH, 8.5, 240)]),
        ("6 more months", [(30 * LAKH, 8, 246), (30 * LAKH, 9, 246)]),
        ("OK, and a 40 lakh loan?", [(40 * LAKH, 8, 240), (40 * LAKH, 9, 240)]),
        ("8.25% instead of 8%", [(30 * LAKH, 8.25, 240), (30 * LAKH, 9, 240)]),
        ("change the 9% to 9.5%", [(30 * LAKH, 8, 240), (30 * LAKH, 9.5, 240)]),
        ("7% instead of 12%", [(30 * LAKH, 7, 240)]),
        ("10 years instead of 240 months", [(30 * LAKH, 8, 120), (30 * LAKH, 9, 120)]),
        ("what if rates rise 75 bps", [(30 * LAKH, 8.75, 240), (30 * LAKH, 9.75, 240)]),
        ("and if it drops 1%", [(30 * LAKH, 7, 240), (30 * LAKH, 8, 240)]),
        ("and if it drops to 4%", [(30 * LAKH, 4, 240)]),
        ("double the amount", [(60 * LAKH, 8, 240), (60 * LAKH, 9, 240)]),
        ("half the tenure", [(30 * LAKH, 8, 120), (30 * LAKH, 9, 120)]),
        ("reduce the loan rate by 1%", [(30 * LAKH, 7, 240), (30 * LAKH, 8, 240)]),
        ("compare with 10%", [(30 * LAKH, 8, 240), (30 * LAKH, 9, 240), (30 * LAKH, 10, 240)]),
        ("EMI on a new 3 lakh car loan?", [(3 * LAKH, None, None)]),
    ],
)
def test_a_follow_up_changes_only_what_it_names(follow_up, expected):
    assert options(HOME, follow_up) == expected


@pytest.mark.parametrize(
    ("messages", "unclear"),
    [
        (["fifteen or fifty thousand at 12% for 2 years"], "amount"),
        (["a loan of 20 at 9% for 10 years"], "amount"),
        (["a few lakh at 9% for 10 years"], "amount"),
        (["7 lakh at 9%, tenure 48"], "unitless"),
        (["$200k or 50 lakh at 8% for 10 years"], "currencies"),
        (["90000 pesos at 8% for 2 years"], "currencies"),
        (["a 60 lakh flat, 20% down, 9% for 20 years"], "down_payment"),
        ([HOME, "and 20?"], "stray"),
        ([HOME, "increase the amount by 10%"], "amount"),
        (["50% of 50 lakh at 8.5% for 20 years"], "amount"),
        (["the car costs 12 lakh and I'll finance 60% at 9% for 5 years"], "amount"),
        (["a loan of 20 at 9% for 10 years", "lakh"], "amount"),
        (["a loan of 20 at 9% for 10 years", "करोड़"], "amount"),
        (["50 lakh ka ghar, 80% loan, 8.5% pe 20 saal"], "amount"),
        (["50000 rand at 11% for 2 years"], "currencies"),
        (["THB 90000 at 4% for 5 years"], "currencies"),
        (["RM 50,000 at 4% for 5 years"], "currencies"),
        (["2 lakh at 6% per month for a year"], "rate"),
        (["40 lakh at 6.5% plus 2.25% for 20 years"], "rate"),
        (["40 lakh at 8% for the first 2 years then 9.5%, 20 years in all"], "rate"),
        (["$200k at 6% for 20 years", "2 lakh more"], "currencies"),
    ],
)
def test_what_could_mean_two_things_is_asked_about(messages, unclear):
    assert after(*messages).unclear == unclear


def test_a_tenure_waits_for_its_unit():
    assert options("7 lakh at 9%, tenure 48", "months") == [(7 * LAKH, 9, 48)]
    assert options("7 lakh at 9% for 4 years", "and 20?", "years") == [(7 * LAKH, 9, 240)]


def test_a_quarterly_instalment_is_not_passed_off_as_monthly():
    assert after("6 lakh at 10% for 3 years, paid quarterly").passed_over == ("long_interval",)


@pytest.mark.parametrize(
    "words",
    [
        "5 years, 2 year course with 6 months moratorium",
        "60 months course duration 24 months moratorium 6 months",
        "5 years 2 year course 6 month moratorium",
        "a 2 year M.Tech, 6 month moratorium, repay over 5 years",
        "course is 2 years, grace period of 6 months, repay in 5 years",
    ],
)
def test_a_course_and_a_moratorium_are_not_tenures(words):
    message = f"education loan of 8 lakh at 11% for {words}"
    question = after(message).summary.question
    assert (question.course_months, question.moratorium_months, options(message)) == (24, 6, [(8 * LAKH, 11, 60)])


@pytest.mark.parametrize(
    ("messages", "grams"),
    [
        (["40g of 22K", "10 grams more"], "50"),
        (["40g of 22K"], "40"),
        (["do tola sona 22 carat"], "23.328"),
        (["5 sovereigns", "22"], "40"),
    ],
)
def test_gold_is_read_by_weight_and_carat(messages, grams):
    question = after(*messages).summary.question
    assert (question.product, question.gold_grams, question.gold_carat) == ("gold", Decimal(grams), 22)


WORDS = "5 9% 8.5 lakh $ years months or and less more course g carat weekly gold loan down , at for -1 0 tenure 1e9"
WORDS += " double the amount instead of change to plus per week after"


@given(st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=25).map(" ".join), min_size=1, max_size=3))
def test_any_jumble_gives_a_bounded_question(messages):
    assert 1 <= len(options(*messages)) <= MAX_OPTIONS
