"""Decides when a word that can be a number is one: "do lakh" but not "kar do", "one EMI" but not "which one"."""

from collections.abc import Container
from functools import cached_property

from finance.words.folding import word_set
from finance.words.kinds import Kind
from finance.words.number_words import (
    ANY_SCALE,
    CARDINALS,
    ENGLISH,
    HINDI,
    HINDI_FRACTIONS,
    ORDINALS,
    POINTS,
    SCALES,
)
from finance.words.tokens import Tokens, is_numeral
from finance.words.units import (
    ALTERNATIVES,
    CURRENCIES,
    CURRENCIES_BEFORE,
    DAY_OF_MONTH,
    MONTHS,
    SMALL_CHANGE,
    unit_at,
)

_ONE = word_set("one ek एक")
_ALSO_ENGLISH = word_set("do teen tin char sat tees bees tis bis bais che chai bates")
# "Give" and "with" can follow an amount, so they are not taken for its last digits.
AFTER_AN_AMOUNT = word_set("do दो saath sath no")
HOMONYMS = (
    _ONE
    | _ALSO_ENGLISH
    | AFTER_AN_AMOUNT
    | word_set("das dus nau ath tera bara sola chah chay chhay assi satra satar satarah bavan bawan unis छ ded")
    | {word for word, value in HINDI_FRACTIONS.items() if value < 1}
)

_NOT_AFTER = {
    **dict.fromkeys(
        ("do", "दो"),
        word_set(
            "kar kr karwa kara de bata dikha bhej bana hata badha ghata samjha rehne jaane daal rok laga chhod nikal "
            "i you we to कर करवा करा दे बता दिखा भेज बना हटा बढ़ा घटा समझा रहने जाने डाल रोक लगा छोड़ निकाल"
        ),
    ),
    **dict.fromkeys(("saath", "sath"), word_set("ke ek mere hamare aapke apke iske uske saath sath")),
    "one": word_set("no which this that the any each every some other another"),
    **dict.fromkeys(("ek", "एक"), word_set("har koi हर कोई")),
}
_HINGLISH = word_set(
    "hai hain tha thi ka ki ke ko mein mera meri mere aap aapka aapki aapke apki kya kab kitna kitni nahi hui hua "
    "baaki baki mujhe maine saal sal mahine mahina din hafte kist kisht kistein pratishat baar rupaye rupay tarikh "
    "tareekh tola sona sone"
)
_IDIOMS_OF_ONE = ("second", "minute", "time")  # "one second", "ek minute", "one-time code"
_PLACED_BY_ORDER = ("emi", "payment", "prepayment", "day", "week", "month", "year")
_REMAINING = word_set("left remaining remains")
_BEFORE_A_COUNT = word_set(": is only just paid missed")
_YOUR_OR_BIG = word_set("tera bara")
_BEFORE_A_DAY = word_set("on by before after until till")


class Homonyms:
    def __init__(self, tokens: Tokens) -> None:
        self._words = tokens.words

    @cached_property
    def _is_hinglish(self) -> bool:
        return not _HINGLISH.isdisjoint(self._words)

    def is_cardinal(self, at: int) -> bool:
        words = self._words
        word, previous, following = words[at], words[at - 1], words[at + 1]
        if word not in HOMONYMS:
            return True
        if not previous and not following:
            return word not in AFTER_AN_AMOUNT  # the whole text
        if word == "no":
            return following in ("sau", "hazaar", "hazar", "hajar", "lakh")
        if following in SCALES or (following in ANY_SCALE and word not in AFTER_AN_AMOUNT):
            return True
        if previous in _NOT_AFTER.get(word, ()):
            return False
        if self._leads_a_number(at):
            return True
        if word in _ALSO_ENGLISH and not self._is_hinglish:
            return False
        if previous in CURRENCIES_BEFORE and word not in AFTER_AN_AMOUNT:
            return True
        stands_for_a_count = following in _REMAINING or (previous in _BEFORE_A_COUNT and not following.isalpha())
        return self._is_measured(at) or (word == "one" and stands_for_a_count)

    def is_ordinal(self, at: int) -> bool:
        """ "First" and "second" mostly order a list; they are figures in a date or before an instalment."""
        words = self._words
        value, following = ORDINALS[words[at]], words[at + 1]
        if value > 3 or following in DAY_OF_MONTH or words[at - 1] in MONTHS:
            return True
        if following == "of":
            return words[at + 2] in MONTHS or "month" in words[at + 2 : at + 4]
        if unit := unit_at(words, at + 1):
            return unit.name in _PLACED_BY_ORDER and words[at - 1] != "a"
        if following in MONTHS:
            return following != "may" or words[at - 1] == "the"
        return words[at - 1] == "the" and words[at - 2] in _BEFORE_A_DAY and not following.isalpha()

    def _leads_a_number(self, at: int) -> bool:
        """As in "one point five", "one and a half", "das ya bees" and "do teen lakh"."""
        word, following, third = self._words[at : at + 3]
        if following in POINTS:
            return third in CARDINALS or is_numeral(third)
        if word == "one":
            if following in ALTERNATIVES:
                return third in ENGLISH or is_numeral(third)
            fraction = "half" in self._words[at + 2 : at + 4] or "quarter" in self._words[at + 1 : at + 4]
            return following in ENGLISH or (following in ("and", "quarter") and fraction)
        if following in ALTERNATIVES:
            return third in HINDI and third != "no"
        return (
            following in HINDI and 0 < HINDI[following] - HINDI.get(word, 0) <= 2 and self._is_measured(at + 1, SCALES)
        )

    def _is_measured(self, at: int, scales: Container[str] = ()) -> bool:
        word, following = self._words[at : at + 2]
        if following in CURRENCIES or following in SMALL_CHANGE or following in DAY_OF_MONTH or following in scales:
            return True
        if following in MONTHS:
            return following != "may"
        unit = unit_at(self._words, at + 1)
        if unit is None or (unit.kind is Kind.COUNT and (following == "am" or word in _YOUR_OR_BIG)):
            return False
        return not (word in _ONE and unit.name in _IDIOMS_OF_ONE)
