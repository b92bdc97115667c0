"""Says what one number measures, from the words around it."""

from decimal import Context, Decimal

from finance.words.coefficients import MAX_DIGITS, read_added_fraction
from finance.words.folding import word_set
from finance.words.kinds import Figure, Flaw, Kind
from finance.words.number_words import HUNDRED, THOUSAND, TIMES
from finance.words.numbers import Number, is_minus
from finance.words.tokens import Tokens
from finance.words.units import AND, CURRENCIES, CURRENCIES_BEFORE, NATIONALITIES, SMALL_CHANGE, UNITS, Unit, unit_at

EXACT = Context(prec=4 * MAX_DIGITS)
HIGHEST_IMPLIED_RATE = 60

_RATE_CUES = word_set("rate rates roi apr dar दर रेट @")
_INTEREST = word_set("interest byaj byaaj ब्याज")
_SCORE_CUES = word_set("score cibil स्कोर सिबिल")
_REFERENCE_CUES = word_set("ending ends number no # id ref reference otp pin code utr xx xxxx •")
_LINKS = word_set("in with is . :")
_PHONE_DIGITS = 10
# Above these, the noun names what the money is for: "a 5000 EMI", "a 500 charge".
_MOST_COUNTED = {"emi": 499, "gram": 9_999, "point": 999_999, "o'clock": 24}

Placed = tuple[Figure, int, int]  # with its first token and the token that follows it


class Measures:
    def __init__(self, tokens: Tokens, numbers: dict[int, Number]) -> None:
        self.tokens = tokens
        self.words = tokens.words
        self.numbers = numbers

    def read(self, number: Number, free_from: int) -> Placed:
        """Tokens before `free_from` belong to an earlier figure."""
        return (
            self._money(number, free_from)
            or self._reference(number)
            or self._with_unit(number)
            or self._place(self._implied(number), number.first, number.after)
        )

    def _place(self, figure: Figure, first: int, after: int) -> Placed:
        start, end = self.tokens.start(first), self.tokens.end(after - 1)
        if (start, end) != (figure.start, figure.end):
            figure = figure._replace(start=start, end=end)
        return figure, first, after

    def _money(self, number: Number, free_from: int) -> Placed | None:
        words, first, after = self.words, number.first, number.after
        currency = None
        sign_at = first - 1 - (words[first - 1] in (".", ":") and words[first - 2] in CURRENCIES_BEFORE)
        if sign_at >= free_from and words[sign_at] in CURRENCIES and self._leads(sign_at, number):
            currency, first = CURRENCIES[words[sign_at]], sign_at
        after += words[after] == "of" and words[after + 1] in CURRENCIES and words[after + 1] not in CURRENCIES_BEFORE
        if words[after] in NATIONALITIES and words[after + 1] in CURRENCIES:
            currency, after = NATIONALITIES[words[after]], after + 2
        while words[after] in CURRENCIES and after < number.after + 2 and not self._leads_next(after, currency):
            if currency not in (None, CURRENCIES[words[after]]) and words[after] != "/-":
                return self._place(_flawed(_figure(Kind.MONEY, number, currency)), first, after + 1)
            currency, after = currency or CURRENCIES[words[after]], after + 1
        if currency is None:
            return self._small_change(number)
        figure = _figure(Kind.MONEY, number, currency)
        change = self.numbers.get(after + (words[after] in AND or words[after] == ","))
        if change and words[change.after] in SMALL_CHANGE:
            figure, after = _with_change(figure, change), change.after + 1
        if first < number.first and first > free_from and is_minus(self.tokens, first - 1):
            figure, first = figure._replace(value=figure.value and figure.value.copy_abs().copy_negate()), first - 1
        return self._place(figure, first, after)

    def _leads(self, at: int, number: Number) -> bool:
        """A sign always leads; "rupees" does on a cheque ("Rupees fifty thousand"), but not before "5 years"."""
        return self.words[at] in CURRENCIES_BEFORE or (self.words[at] == "rupees" and not self._unit_of(number))

    def _leads_next(self, at: int, currency: str | None) -> bool:
        """Whether a sign between two numbers belongs to the second: "loan 2 Rs 5000", but "5000 rs 2 years"."""
        if self.words[at] not in CURRENCIES_BEFORE:
            return False
        following = self.numbers.get(at + 1 + (self.words[at + 1] == "."))
        if following is None:
            return False
        if currency or (self.tokens.touches_previous(following.first) and not self.tokens.touches_previous(at)):
            return True
        claimed = self._unit_of(following) or self.words[following.after] in SMALL_CHANGE
        return not (claimed or self.tokens.touches_previous(at))

    def _small_change(self, number: Number) -> Placed | None:
        currency = SMALL_CHANGE.get(self.words[number.after])
        if currency is None:
            return None
        nothing = Figure(Kind.MONEY, Decimal(0), number.start, number.end, currency)
        return self._place(_with_change(nothing, number), number.first, number.after + 1)

    def _reference(self, number: Number) -> Placed | None:
        """Digits that name something: a phone number, "007", "ending 1842"."""
        words, at = self.words, number.first
        digits = words[at]
        if number.after != at + 1 or len(digits) < 3 or not digits.isdecimal() or unit_at(words, at + 1):
            return None
        is_long = len(digits) >= _PHONE_DIGITS and not digits.endswith("00000")
        cue = words[at - 2] if words[at - 1] in _LINKS else words[at - 1]
        is_named = cue in _REFERENCE_CUES and len(digits) >= 4 and (cue != "no" or words[at - 1] == ".")
        if not (is_long or is_named or digits[0] == "0"):
            return None
        return Figure(Kind.REFERENCE, None, number.start, number.end, reference=digits), at, at + 1

    def _unit_of(self, number: Number) -> Unit | None:
        words = self.words
        if words[number.after - 1] in TIMES:
            return Unit(Kind.COUNT, "time", number.after)
        if words[number.after : number.after + 2] == ["k", "gold"]:
            return Unit(Kind.COUNT, "carat", number.after + 1)
        unit = unit_at(words, number.after)
        if unit is None or unit.kind is Kind.RATE or number.ordinal:
            return unit
        value = number.value or Decimal(0)
        if unit.kind is Kind.DURATION:
            return unit if value < 10_000 and (number.scale < THOUSAND or unit.name == "day") else None
        if unit.name == "charge" and number.value == 0:
            return Unit(Kind.MONEY, unit.name, unit.after)
        is_plural = words[unit.after - 1].endswith("s") and unit.name != "charge"
        most = max(_MOST_COUNTED.get(unit.name, 99), 1_999 if is_plural else 0)
        return unit if value <= most and (number.scale < THOUSAND or unit.name == "gram") else None

    def _with_unit(self, number: Number) -> Placed | None:
        unit = self._unit_of(number)
        if unit is None:
            return None
        value, after = number.value, unit.after
        if value is not None and unit.name == "basis point":
            value = EXACT.divide(value, HUNDRED)
        extra = read_added_fraction(self.words, after) if unit.kind is Kind.DURATION else None
        if value is not None and extra and all(self._ends_by(at, extra.after) for at in range(after, extra.after)):
            value, after = EXACT.add(value, extra.value), extra.after  # "a year and a half"
        name = None if unit.kind is Kind.MONEY else unit.name
        end = self.tokens.end(after - 1)
        figure = Figure(unit.kind, value, number.start, end, name, number.ordinal, number.scale, flaw=number.flaw)
        return figure, number.first, after

    def _ends_by(self, at: int, after: int) -> bool:
        return at not in self.numbers or self.numbers[at].after <= after

    def _implied(self, number: Number) -> Figure:
        """With no unit of its own: "2 lakh", "the rate drops to 8.5", "a score of 750"."""
        words, value = self.words, number.value
        if number.ordinal:
            return _figure(Kind.NUMBER, number)
        lead = self._lead(number)
        if value is not None and value <= _MOST_COUNTED["emi"] and self._numbers_an_instalment(number.first):
            return _figure(Kind.COUNT, number, "emi")._replace(ordinal=True)
        if value is not None and 300 <= value <= 900 and not _SCORE_CUES.isdisjoint([*lead, words[number.after]]):
            return _figure(Kind.COUNT, number, "score")
        if number.scale >= HUNDRED:
            return _figure(Kind.MONEY, number)
        if value is not None and 0 <= value <= HIGHEST_IMPLIED_RATE:
            near_interest = not _INTEREST.isdisjoint([*lead[:2], words[number.after]])
            after_at = lead[:1] == ["at"] and (value % 1 or words[number.after] in ("for", "over"))
            if near_interest or after_at or not _RATE_CUES.isdisjoint(lead):
                return _figure(Kind.RATE, number)
        return _figure(Kind.NUMBER, number)

    def _numbers_an_instalment(self, at: int) -> bool:
        """As in "EMI no. 7"."""
        at -= 1 + (self.words[at - 1] == ".")
        return self.words[at] in ("number", "no", "#") and UNITS.get(self.words[at - 1]) == (Kind.COUNT, "emi")

    def _lead(self, number: Number) -> list[str]:
        """Up to four words before the number, nearest first, back to a punctuation mark or another number."""
        lead = []
        for at in range(number.first - 1, number.first - 5, -1):
            word = self.words[at]
            if not word or word in (".", ",", "?", "!", ";", "\n", "।") or at in self.numbers:
                break
            lead.append(word)
        return lead


def _figure(kind: Kind, number: Number, unit: str | None = None) -> Figure:
    value = number.value
    has_decimals = kind in (Kind.MONEY, Kind.NUMBER) and value is not None and value.as_tuple().exponent != 0
    return Figure(kind, value, number.start, number.end, unit, number.ordinal, number.scale, has_decimals, number.flaw)


def _flawed(figure: Figure) -> Figure:
    return figure._replace(value=None, flaw=figure.flaw or Flaw.VAGUE)


def _with_change(figure: Figure, change: Number) -> Figure:
    # In Hindi "paise" is also plain "money", so "5000 paise" is not ₹50.
    if figure.value is None or figure.paise_given or change.value is None or not 0 <= change.value < HUNDRED:
        return _flawed(figure)
    value = EXACT.add(figure.value, EXACT.scaleb(change.value, -2).copy_sign(figure.value))
    return figure._replace(value=value, paise_given=True)
