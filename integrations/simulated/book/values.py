"""From one cell to the value that a column means. Each reader raises ValueError with a message for the user."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from finance.money import PAISE_PER_RUPEE, Paise, decimal_places, format_inr, format_pct
from finance.terms import MAX_AMOUNT, MAX_RATE_PCT, MAX_RATE_PLACES, MAX_YEARS, DayCount, Rounding, Step, Then
from integrations.contracts.snapshots import BounceReason
from integrations.simulated.book.options import Options, RateUnit
from integrations.simulated.book.reading.cells import Cell, Percent, folded, letters
from integrations.simulated.book.reading.numbers import PER_YEAR, PERCENT, DecimalMark, NumberStyle
from integrations.simulated.book.reading.problems import quoted
from integrations.simulated.book.reading.table import Table
from integrations.simulated.book.records import BOUNCE
from integrations.simulated.models import LoanEvent
from integrations.simulated.models.fields import ID_LENGTH
from policybook.loan_facts import RateType

IDENTIFIER = re.compile(rf"[A-Za-z0-9][\w./-]{{0,{ID_LENGTH - 1}}}", re.ASCII)
# ="00123" and '00123 are how exports stop a spreadsheet from dropping zeros.
KEPT_AS_TEXT = re.compile(r"""="(.*)"|'(.*)""")
SHORTENED = re.compile(r"\d(?:[.,]\d+)?e\+\d+", re.IGNORECASE)
NEEDLESS_DECIMALS = re.compile(r"(?<=\d)[.,]00?$")
MOBILE = re.compile(r"(?:\+?91|0091|0|\+910)?([6-9][0-9]{9})")
PLAIN_EMAIL = re.compile(r"\w+(?:\.\w+)*@(?:[a-z0-9]{1,63}\.)+[a-z]{2,63}", re.ASCII)
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffd]")
PERIOD = re.compile(r"(.*?) ?(?:(?P<years>y|yrs?|years?)|m|mos?|mths?|months?|emis?)?\.?")
SPREADSHEET_DIGITS = 15
STEP_WORDS = {"paisa": Step.PAISA.value, "paise": Step.PAISA.value, "rupee": Step.RUPEE.value}
MAX_COUNT = MAX_YEARS * 12
MAX_PRODUCT_LENGTH = 60
DIGITS_LOST = "has lost digits in a spreadsheet. Export it again with the column formatted as text."


def identifier(cell: Cell) -> str:
    text = _as_typed(cell)
    if not IDENTIFIER.fullmatch(text):
        raise ValueError(f"{quoted(cell)} is not an id: up to {ID_LENGTH} letters, digits and - / _ . without spaces.")
    return text


def mobile(cell: Cell) -> str:
    if not (match := MOBILE.fullmatch(re.sub(r"[ (),.-]", "", folded(_as_typed(cell))))):
        raise ValueError(f"{quoted(cell)} is not an Indian mobile number: ten digits, with or without +91.")
    return match[1]


def _as_typed(cell: Cell) -> str:
    if isinstance(cell, Decimal):
        if cell.adjusted() >= SPREADSHEET_DIGITS:
            raise ValueError(f"{quoted(cell)} {DIGITS_LOST}")
        return f"{cell.normalize():f}"
    if not isinstance(cell, str):
        raise ValueError(f"A spreadsheet has turned this into {quoted(cell)}. Format the column as text.")
    if SHORTENED.fullmatch(cell):
        number = Decimal(cell.replace(",", "."))
        if number.as_tuple().exponent:
            raise ValueError(f"{quoted(cell)} {DIGITS_LOST}")
        return f"{number:f}"
    if match := KEPT_AS_TEXT.fullmatch(cell):
        return match[1] or match[2] or ""
    whole = NEEDLESS_DECIMALS.sub("", cell)
    return whole if whole.isdigit() else cell


def text(cell: Cell) -> str:
    if CONTROL.search(str(cell)):
        raise ValueError(f"{quoted(cell)} has a control character, or a letter lost to a wrong encoding.")
    return str(cell)


def name(cell: Cell) -> str:
    if not any(map(str.isalpha, text(cell))):
        raise ValueError(f"{quoted(cell)} is not a name. If its letters were lost, save the file as CSV UTF-8.")
    return str(cell)


def product(cell: Cell) -> str:
    """Without the word "loan", which sentences add: "Personal Loan" is "personal"."""
    label = re.sub(r"[ _]loans?$", "", folded(text(cell)).rstrip("."))
    if not 0 < len(label) <= MAX_PRODUCT_LENGTH:
        raise ValueError(f"A product must have 1 to {MAX_PRODUCT_LENGTH} characters.")
    return label


def email(cell: Cell) -> str:
    address = str(cell).lower().removeprefix("mailto:")
    if PLAIN_EMAIL.fullmatch(address):  # most are, and the full check is slow
        return address
    try:
        validate_email(address)
    except ValidationError:
        raise ValueError(f"{quoted(cell)} is not an email address.") from None
    return address


@dataclass(frozen=True)
class Figures:
    style: NumberStyle
    rate_unit: RateUnit | None

    @classmethod
    def of(cls, table: Table, columns: Iterable[str], options: Options) -> "Figures":
        if options.decimal_mark:
            style = NumberStyle(options.decimal_mark, chosen=True)
        else:
            style = NumberStyle.of(cell for name in columns for cell in table.column(name))
        if style.mark is DecimalMark.COMMA:
            table.notes.append("Numbers are read with a decimal comma.")
        return cls(style, options.rate_unit)

    def amount(self, cell: Cell) -> Paise:
        paise = self._paise(cell, least=1)
        if paise != int(paise):
            raise ValueError(f"{quoted(cell)} has a fraction of a paisa.")
        return int(paise)

    def stated_amount(self, cell: Cell) -> Paise:
        """A lender's figure may come from a formula, with more decimals than its cell shows."""
        return int(self._paise(cell, least=0).to_integral_value(ROUND_HALF_UP))

    def _paise(self, cell: Cell, least: Paise) -> Decimal:
        paise = self.style.amount(cell) * PAISE_PER_RUPEE
        if not least <= paise <= MAX_AMOUNT:
            raise ValueError(f"{quoted(cell)} must be from {format_inr(least)} to {format_inr(MAX_AMOUNT)}.")
        return paise

    def rate(self, cell: Cell) -> Decimal:
        pct = cell.shown if isinstance(cell, Percent) else self._percentage(cell)
        if not 0 <= pct <= MAX_RATE_PCT:
            raise ValueError(f"{quoted(cell)} must be from 0% to {MAX_RATE_PCT}% a year.")
        # Exports of binary floats end in noise, as 11.299999999999999 does.
        pct = round(abs(pct), 12)
        if decimal_places(pct) > MAX_RATE_PLACES:
            raise ValueError(f"{quoted(cell)} has more than {MAX_RATE_PLACES} decimal places.")
        return round(pct, decimal_places(pct))

    def _percentage(self, cell: Cell) -> Decimal:
        digits, signs = PERCENT.subn("", PER_YEAR.sub("", folded(str(cell))))
        number = self.style.small_number(cell, digits, "a yearly rate, such as 11.25")
        if signs or self.rate_unit is RateUnit.PERCENT:
            return number
        if self.rate_unit is RateUnit.FRACTION:
            return number * 100
        if 0 < number < 1:
            raise ValueError(
                f"{quoted(cell)} could be {format_pct(number)} or {format_pct(number * 100)}. "
                "Add the % sign, or use --rate-unit percent or --rate-unit fraction."
            )
        return number

    def months(self, cell: Cell) -> int:
        period = PERIOD.fullmatch(folded(str(cell)))
        digits, years = period.groups() if period else ("", None)
        count = self.style.small_number(cell, digits, "a number of months") * (12 if years else 1)
        if not 0 <= count <= MAX_COUNT or decimal_places(count):
            raise ValueError(f"{quoted(cell)} must be a whole number of months, up to {MAX_COUNT:,}.")
        return int(count)

    def step(self, cell: Cell) -> str:
        try:
            return STEP_WORDS.get(letters(str(cell))) or Step(f"{self.style.amount(cell):f}").value
        except ValueError:
            raise ValueError(f"{quoted(cell)} must be one of {', '.join(Step)}.") from None


class Keywords:
    """Reads one of a few words, in any case and spacing, or one of its synonyms."""

    def __init__(self, synonyms: Mapping[str, str] | type[StrEnum]) -> None:
        synonyms = synonyms if isinstance(synonyms, Mapping) else dict.fromkeys(synonyms, "")
        self.choices = [str(choice) for choice in synonyms]
        self.words = {
            key: choice
            for choice in self.choices
            for word in [choice, *synonyms[choice].split(",")]
            if (key := letters(word))
        }

    def __call__(self, cell: Cell) -> str:
        if choice := self.find(cell):
            return choice
        raise ValueError(f"{quoted(cell)} must be one of {', '.join(self.choices)}.")

    def find(self, cell: Cell) -> str | None:
        return self.words.get(letters(str(cell)))


RATE_TYPE = Keywords({RateType.FIXED: "fixed rate", RateType.FLOATING: "floating rate, float, variable, adjustable"})
DAY_COUNT = Keywords(
    {
        DayCount.PERIODIC: "30/360, monthly",
        DayCount.ACT_365: "actual/365, act/365f, actual/365 fixed",
        DayCount.ACT_360: "actual/360",
        DayCount.ACT_ACT: "actual/actual",
    }
)
ROUNDING = Keywords({Rounding.HALF_UP: "nearest", Rounding.CEILING: "up, round up", Rounding.HALF_EVEN: "bankers"})
EVENT = Keywords(
    {
        LoanEvent.RATE_CHANGE: "rate reset, reset, roi change, rate revision, repricing",
        LoanEvent.PREPAYMENT: "part prepayment, part payment, partial prepayment",
        BOUNCE: "bounced, emi bounce, nach bounce, nach return, ecs return, cheque bounce",
    }
)
THEN = Keywords(
    {
        Then.CHANGE_TENURE: "keep_emi, reduce tenure, tenure reduction, extend tenure",
        Then.CHANGE_EMI: "keep_tenure, reduce emi, emi reduction, increase emi",
    }
)
BOUNCE_REASON = Keywords(
    {
        BounceReason.TECHNICAL: "technical error, technical failure, technical reason",
        BounceReason.INSUFFICIENT_FUNDS: "funds insufficient, insufficient balance, balance insufficient, nsf",
    }
)
