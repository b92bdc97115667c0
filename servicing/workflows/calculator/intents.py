"""Tells a loan that is only supposed from the customer's own, and a follow-up from a new subject."""

import re
from collections.abc import Sequence
from pathlib import Path

from django.utils.translation import gettext as _

from finance.words.figures import find_figures
from finance.words.folding import fold, word_set
from servicing.agent.context import TurnContext
from servicing.agent.dispatch import Request
from servicing.calculator import cues
from servicing.calculator.cues import anywhere
from servicing.calculator.question import Tenure, Unit
from servicing.calculator.reading import ANSWERED_BY, STRAY, read_choices, read_details
from servicing.calculator.summary import VARYING
from servicing.records import Result
from servicing.workflows.calculator import glossary, wording
from servicing.workflows.calculator.tools import TOOL, summaries
from servicing.workflows.general.wording import talk
from servicing.workflows.intents import Answer, Ask, Intent, Skills, Step

CALCULATE = "calculate"
# After this many turns on other things, a bare "and 20 years?" no longer continues a calculation.
TURNS_IN_MIND = 3
SHORT_REPLY_WORDS = 8

# Beside a calculation, "what is the EMI?" and the like are about that loan.
_ABOUT_THE_SAME_LOAN = """next_emi interest rate schedule borrowed emi_count end_date balance loan_details emi_change
    prepay prepay_goal reset_options policy elsewhere define"""
_OTHER_BUSINESS = anywhere(
    r"""pre[ -]?pa(?:y|id)\w*|part[ -]?pay\w*|lump ?sum|pay extra|fore[ -]?clos\w*|pre[ -]?clos\w*|dispute|
    bounced?|debited|deducted|refund|complain\w*|(?:fixed|recurring) deposits?|fd|rd|sip|mutual funds?|ppf|
    प्रीपे\S*|पूर्व भुगतान"""
)
# These too, unless the message gives a loan's amount, rate and tenure.
_LIKELY_OTHER_BUSINESS = anywhere(
    r"""pay off|close|closing|charged|statements?|certificates?|transactions?|overdue|missed|cards?|invest\w*|savings|
    returns?|grow|inflation|tip|discount|send|transfer|बंद|निवेश"""
)
_ITS_RESULTS = anywhere(
    """total (?:interest|amount|cost|paid|payment|repayment)|the (?:emi|schedule|csv|chart|difference)|
    which (?:one |option )?(?:is|costs) (?:cheap|bett|best|less)[a-z]*|kul byaa?j|कुल ब्याज"""
)
_ITS_TERMS = anywhere("the (?:loan )?(?:tenure|tenor|term|principal)|the loan amount")
_OF_THE_ACCOUNT = anywhere("my|mer[aie]|मेरा|मेरी|मेरे|so far|have i|i have|next|due|left|current|existing")
_MINE = "my|our|mer[aie]|मेरा|मेरी|मेरे"
_THEIR_LOAN = anywhere(
    f"(?:{_MINE}|existing|current|this) (?:\\w+ ){{0,2}}(?:{cues.LOAN}|balance|account|payments)|outstanding"
)
_THEIR_TERMS = anywhere(f"(?:{_MINE}) (?:\\w+ )?(?:emis?|rate|tenure|instal?lments?|kisht?|ईएमआई|किस्त)")
_A_NEW_LOAN = anywhere(
    f"""(?:an?|new|another|naya|नया) (?:\\S+ ){{0,4}}(?:{cues.LOAN})|borrow(?:ed|ing)?|
    (?:emi|instal?lment) (?:be )?(?:on|for)|(?:ka|ke|का|के) (?:\\S+ )?(?:{cues.LOAN})"""
)
_SUMS = anywhere(
    """emis?|instal?lments?|monthly|repayments?|interest|calculat\\w*|work out|cost|how much|compare|
    kisht?|kist|kitn[aie]|byaa?j|ईएमआई|किस्त|किश्त|ब्याज|कितन[ाीे]"""
)
_INSTALMENT = anywhere("emis?|instal?lments?|repay\\w*|kisht?|kist|ईएमआई|किस्त|किश्त")
_ONLY_FIGURES = re.compile(r"(?:[\W\d]|at|rs|percent|lakhs?|lacs?|crores?|cr|l|k)++")
_APPLIES = anywhere("apply|application|eligible|approved?|sanction(?:ed)?|top[ -]?up")
_AIMS = anywhere("reduce|lower|bring|cut|finish|end|clear|sooner|earlier|kam|khatam|कम|खत्म")
_PAYS_NOW = anywhere("pay|paid|book|last|past|previous|pichh?le|bhar\\w*|jama|पिछले|जमा")


def has_accounts(turn: TurnContext) -> bool:
    return not turn.is_visitor


def is_a_calculation(turn: TurnContext) -> bool:
    words = fold(turn.message)
    if _OTHER_BUSINESS.search(words) or any(f.reference and not f.reference.isdecimal() for f in find_figures(words)):
        return False
    if _LIKELY_OTHER_BUSINESS.search(words):
        is_complete = {detail.field for detail in read_details(turn.message)} >= {*VARYING}
        return is_complete and bool(cues.NAMES_A_LOAN.search(words) or _INSTALMENT.search(words))
    return _describes_a_loan(turn, words) or _continues(turn, words)


def _describes_a_loan(turn: TurnContext, words: str) -> bool:
    details = read_details(turn.message)
    fields = {ANSWERED_BY.get(detail.field, detail.field) for detail in details}
    given = len(fields & {*VARYING})
    names_a_loan = bool(cues.NAMES_A_LOAN.search(words))
    if fields >= {"amount", "rate"} and (given > 2 or _ONLY_FIGURES.fullmatch(words)):
        return True
    if "gold_grams" in fields:
        return names_a_loan or "rate" in fields or bool(_INSTALMENT.search(words))
    if not has_accounts(turn):
        return bool(given and (names_a_loan or _INSTALMENT.search(words))) or fields >= {"amount", "rate"}
    if _THEIR_LOAN.search(words):
        return False
    if _A_NEW_LOAN.search(words):
        is_planned = "product" in read_choices(turn.message) and not _APPLIES.search(words)
        return given > 1 or bool(fields & {"amount", "rate"} and (is_planned or _SUMS.search(words)))
    if _THEIR_TERMS.search(words) or "amount" not in fields:
        return False
    if given > 1:
        is_a_goal = "rate" not in fields and bool(_PAYS_NOW.search(words) or _AIMS.search(words))
        return not is_a_goal and (names_a_loan or bool(_INSTALMENT.search(words)))
    return names_a_loan and bool(_INSTALMENT.search(words)) and not _PAYS_NOW.search(words)


def _continues(turn: TurnContext, words: str) -> bool:
    age, summary = next(summaries(turn), (0, None))
    if summary is None or age > TURNS_IN_MIND or turn.awaited or (has_accounts(turn) and _THEIR_LOAN.search(words)):
        return False
    details, choices = read_details(turn.message, summary.asked), read_choices(turn.message)
    is_short = len(words.split()) <= SHORT_REPLY_WORDS
    goes_on = bool(cues.CONTINUES.search(words) or cues.COMPARES.search(words))
    fields = {
        detail.field
        for detail in details
        if goes_on or summary.asked or not isinstance(detail.value, Tenure) or detail.value.unit is not Unit.DAY
    }
    if _PAYS_NOW.search(words):
        fields -= {"amount", STRAY} if goes_on else {"amount", STRAY, "tenure"}
    if age > 1:
        # An amount may by now be the answer to something else.
        fields -= {"amount", STRAY} - {*summary.asked}
        return bool(fields) and (goes_on or bool(summary.asked)) and not _THEIR_TERMS.search(words)
    if fields:
        is_named = _SUMS.search(words) or _ITS_TERMS.search(words)
        return goes_on or is_short or bool(summary.asked) or "rate" in fields or bool(is_named)
    if summary.unitless is not None and (cues.YEARS.search(words) or cues.MONTHS.search(words)):
        return is_short
    if _ITS_RESULTS.search(words):
        return is_short and not summary.asked and not _OF_THE_ACCOUNT.search(words)
    is_choice = bool(choices or cues.NO_INTEREST.search(words)) and not _THEIR_TERMS.search(words)
    return is_choice and (goes_on or len(words.split()) <= 3)


def calculate(turn: TurnContext, ask: Ask) -> Sequence[Step]:
    if ask.text not in turn.message and next(summaries(turn), None):
        return [Request(TOOL, {"quotes": []})]
    words = fold(ask.text)
    is_theirs = (_THEIR_LOAN.search(words) or _THEIR_TERMS.search(words)) and not _A_NEW_LOAN.search(words)
    if not is_a_calculation(turn):
        if _OTHER_BUSINESS.search(words) or not (cues.NAMES_A_LOAN.search(words) or _INSTALMENT.search(words)):
            return [talk.off_topic(turn)]
        if is_theirs and has_accounts(turn):
            return [talk.elsewhere(turn)]
    return [Request(TOOL, {"quotes": [ask.text]})]


def define(turn: TurnContext, ask: Ask) -> Sequence[Step]:
    sentences = glossary.meanings(ask.text)
    return [Answer(sentences) if sentences else talk.off_topic(turn)]


def recall(call: Result) -> Ask | None:
    return Ask(CALCULATE, text=TOOL) if call.name == TOOL and call.ok else None


SKILLS = Skills(
    intents=(
        Intent(
            CALCULATE,
            calculate,
            guess=lambda: _("Would you like me to work out the EMI on a new loan?"),
            takes=("quotes",),
            claims=is_a_calculation,
            covers=tuple(word_set(_ABOUT_THE_SAME_LOAN)),
        ),
        Intent(
            "define",
            define,
            claims=lambda turn: glossary.asks_for_a_meaning(turn.message, has_accounts=has_accounts(turn)),
        ),
    ),
    examples=Path(__file__).with_name("examples.txt"),
    synonyms=Path(__file__).with_name("synonyms.txt"),
    wording={TOOL: wording.answer},
    errors={},
    actions={},
    can_do=lambda: _("I can work out and compare the EMIs on a loan that you are thinking about."),
    recall=recall,
)
