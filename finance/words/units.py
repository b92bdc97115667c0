"""The words that say what a number measures: currencies, rates, durations, things counted and months."""

from collections.abc import Sequence
from typing import NamedTuple

from finance.words.folding import OTHER_CURRENCY, word_set, word_table
from finance.words.kinds import Kind

UNKNOWN_CURRENCY = "XXX"  # foreign, but the words do not say whose
CURRENCIES_BEFORE = word_table(
    {
        "INR": "₹ rs inr रु रू",
        "USD": "$ us$ usd",
        "GBP": "£ gbp",
        "EUR": "€ eur",
        "JPY": "¥ jpy",
        "AUD": "a$ au$ aud",
        "CAD": "c$ ca$ cad",
        "SGD": "s$ sg$ sgd",
        "HKD": "hk$ hkd",
        "NZD": "nz$ nzd",
        UNKNOWN_CURRENCY: f"{OTHER_CURRENCY} bdt bhd brl dkk idr kes krw mxn myr ngn nok omr php rm rmb sek thb zar",
        **{code: code for code in ("AED", "CHF", "CNY", "SAR", "QAR", "KWD", "NPR", "PKR", "LKR")},
    }
)
CURRENCIES = CURRENCIES_BEFORE | word_table(
    {
        "INR": "rupee rupees rupes ruppees rupaye rupaya rupay rupaiya rupaiye rupiya rupiye rupye rupya rupe rupayon "
        "रुपये रुपए रुपया रूपये रूपए रूपया रुपयों रुपय /-",
        "USD": "dollar dollars डॉलर",
        "GBP": "pound pounds quid sterling पाउंड",
        "EUR": "euro euros यूरो",
        "AED": "dirham dirhams",
        "JPY": "yen",
        "CNY": "yuan",
        UNKNOWN_CURRENCY: "franc francs peso pesos riyal riyals dinar dinars ringgit baht taka rouble roubles bitcoin "
        "ruble rubles rial rials rand rands krona kronor krone kroner lira naira shilling shillings rupiah zloty",
    }
)
# Before a currency's name, these say which one it is: "Canadian dollars", "Nepali rupees".
NATIONALITIES = word_table(
    {
        "INR": "indian",
        "USD": "us american",
        "GBP": "british",
        "AUD": "australian",
        "CAD": "canadian",
        "SGD": "singapore",
        "AED": "uae",
        "SAR": "saudi",
        "CHF": "swiss",
        "JPY": "japanese",
        "NPR": "nepali nepalese",
        "PKR": "pakistani",
    }
)
SMALL_CHANGE = word_table({"INR": "paise paisa पैसे पैसा", "USD": "cent cents", "GBP": "pence"})

_RATES = {
    "percent": "% percent percentage pct pc parsent pratishat pratisat feesadi fisadi feesad "
    "प्रतिशत फ़ीसदी फ़ीसद परसेंट पर्सेंट",
    "basis point": "bps bp",
}
_DURATIONS = {
    "second": "second seconds sec secs सेकंड",
    "minute": "minute minutes min mins मिनट",
    "hour": "hour hours hr hrs ghanta ghante ghanton घंटा घंटे घंटों",
    "day": "day days din dino dinon divas दिन दिनों दिवस दिवसों",
    "week": "week weeks wk wks hafta hafte hafton saptah हफ़्ता हफ़्ते हफ़्तों सप्ताह",
    "fortnight": "fortnight fortnights",
    "month": "month months mo mos mth mths mnth mnths mahina mahine maheena maheene mahino mahinon maah "
    "महीना महीने महीनों महिना महिने माह",
    "decade": "decade decades दशक",
    "year": "year years y yr yrs saal sal saalon salon varsh baras साल सालों वर्ष वर्षों बरस",
}
_COUNTS = {
    "emi": "emi emis instalment instalments installment installments kist kisht kiste kisten kistein kishte kishten "
    "kishtein kiston kishton किस्त किस्तें किस्तों किश्त किश्तें किश्तों ईएमआई",
    "payment": "payment payments repayment repayments bhugtan भुगतान",
    "prepayment": "prepayment prepayments",
    "bounce": "bounce bounces",
    "loan": "loan loans लोन ऋण",
    "card": "card cards कार्ड",
    "account": "account accounts",
    "charge": "charge charges fee fees penalty penalties shulk शुल्क",
    "transaction": "transaction transactions",
    "request": "request requests ticket tickets complaint complaints dispute disputes",
    "offer": "offer offers",
    "time": "time times baar bar बार",
    "point": "points",
    "gram": "g gm gms gram grams ग्राम",
    "kilogram": "kg kgs kilo kilos kilogram kilograms किलो",
    "tola": "tola tolas tole तोला तोले",
    "sovereign": "sovereign sovereigns pavan pavans savaran",
    "carat": "carat carats karat karats ct kt कैरेट",
    "o'clock": "am pm baje बजे",
}
_QUALIFIERS = word_set(
    "more fewer less extra further additional remaining pending unpaid paid missed overdue bounced failed late full "
    "whole equal monthly weekly daily fortnightly calendar financial consecutive straight part partial active open "
    "personal home credit technical duplicate prepayment foreclosure aur और"
)
_WORKING = word_set("working business karya kaarya कार्य कामकाजी")

MONTH_NAMES = {
    word: number
    for number, words in enumerate(
        (
            "january janvari janwari जनवरी",
            "february farvari farwari फ़रवरी",
            "march मार्च",
            "april aprail अप्रैल",
            "may मई",
            "june जून",
            "july julai जुलाई",
            "august agast अगस्त",
            "september sitambar सितंबर सितम्बर",
            "october aktubar aktoobar अक्टूबर अक्तूबर",
            "november navambar नवंबर नवम्बर",
            "december disambar दिसंबर दिसम्बर",
        ),
        start=1,
    )
    for word in word_set(words)
}
_SHORT_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTHS = MONTH_NAMES | {word: number for number, word in enumerate(_SHORT_MONTHS, start=1)} | {"sept": 9}
DAY_OF_MONTH = word_set("tarikh tareekh taarikh taareekh tarik तारीख़")

# What joins the items of a list or a range: "15 vs 20 years", "das se bees hazaar".
ALTERNATIVES = word_set("or vs versus v to - / ya se या से बनाम")
AND = word_set("and & aur और")


class Unit(NamedTuple):
    kind: Kind
    name: str
    after: int  # the token that follows it


UNITS = {
    word: (kind, name)
    for kind, spellings in ((Kind.RATE, _RATES), (Kind.DURATION, _DURATIONS), (Kind.COUNT, _COUNTS))
    for word, name in word_table(spellings).items()
}
_TWO_WORD_RATES = {
    ("per", "cent"): "percent",
    **{("basis", word): "basis point" for word in ("point", "points")},
    **{("percentage", word): "percentage point" for word in ("point", "points")},
}


def unit_at(words: Sequence[str], at: int) -> Unit | None:
    """The unit that starts at this token, looking past a few adjectives: "more monthly instalments"."""
    if name := _TWO_WORD_RATES.get((words[at], words[at + 1])):
        return Unit(Kind.RATE, name, at + 2)
    for position in range(at, at + 4):
        word = words[position]
        qualifies = word in _QUALIFIERS or word in _WORKING
        if word in UNITS and not (qualifies and words[position + 1] in UNITS):
            kind, name = UNITS[word]
            if name == "day" and words[position - 1] in _WORKING:
                name = "working day"
            return Unit(kind, name, position + 1)
        if not qualifies:
            break
    return None
