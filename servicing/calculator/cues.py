"""The words around a figure that say what it is for, in English, Hinglish and Hindi."""

import re

from finance.words.folding import fold
from servicing.calculator.products import Frequency, Product

_LETTER = r"[a-z\u0900-\u0963]"


def _whole(pattern: str) -> str:
    """A line may break after `|`."""
    # Only the Hindi is folded, because folding would turn \S into \s.
    folded = re.sub("[\u0900-\u097f]+", lambda word: fold(word[0]), re.sub(r"\|\s+", "|", pattern))
    return f"(?<!{_LETTER})(?:{folded})(?!{_LETTER})"


def anywhere(pattern: str) -> re.Pattern[str]:
    """Matches whole words of folded text."""
    return re.compile(_whole(pattern))


def before(pattern: str, between: str = "is|of|be|to|at|a|an|the|about|around|only|hai|है") -> re.Pattern[str]:
    """To search the text that leads up to a figure."""
    return re.compile(rf"{_whole(pattern)}(?:[ :=-]+{_whole(between)}){{0,3}}[ :=-]*$")


def after(pattern: str) -> re.Pattern[str]:
    """To match the text that follows a figure."""
    return re.compile(rf"[ '’-]*(?:{_whole('s|of|as|in|ka|ki|ke|का|की|के')} +)?{_whole(pattern)}")


LOAN = "loans?|laon|lone|mortgage|financ(?:e|ing)|karz|karza|karja?|udhaa?r|लोन|ऋण|कर्ज़ा?|उधार"
PRODUCTS = {
    Product.HOME: """home|housing|house|mortgage|apartment|property|plot|(?:a|the|lakh|cr|crore) flat|ghar|makaa?n|
        होम|घर|मकान|आवास|गृह""",
    Product.PERSONAL: "personal|पर्सनल|व्यक्तिगत|निजी",
    Product.CAR: "car|auto|vehicle|bike|scooter|suv|two[ -]wheeler|gaa?di|कार|गाड़ी|वाहन|बाइक",
    Product.EDUCATION: "education(?:al)?|student|study|college|course|mba|padhai|shiksha|एजुकेशन|शिक्षा|पढ़ाई|कोर्स",
    Product.GOLD: "gold|jewell?e?ry|son[ae]|गोल्ड|सोना|सोने|स्वर्ण",
    Product.BUSINESS: """business|msme|working capital|shop|vyapaa?r|dukaa?n|karobaa?r|बिज़नेस|व्यापार|व्यवसाय|कारोबार|
        दुकान""",
}
# "A personal loan for a car" is a personal loan.
PRODUCT_LOANS = {product: anywhere(f"(?:{words})[ -]?(?:{LOAN})") for product, words in PRODUCTS.items()}
PRODUCT_WORDS = {product: anywhere(words) for product, words in PRODUCTS.items()}
FREQUENCIES = {
    Frequency.FORTNIGHTLY: anywhere(
        "fortnightly|bi-?weekly|(?:every|each|per) (?:fortnight|other week|(?:two|2) weeks|1[45] days)|pakshik|पाक्षिक"
    ),
    Frequency.DAILY: anywhere("daily|(?:every|each|per) ?day|roz|roj|ro[zj]ana|har din|रोज़|रोज़ाना|दैनिक|हर दिन|प्रतिदिन"),
    Frequency.WEEKLY: anywhere("weekly|(?:every|each|per) week|har hafte|saptahik|साप्ताहिक|हर हफ़्ते|हर सप्ताह"),
    Frequency.MONTHLY: anywhere("monthly|(?:every|each) month|har mahine|मासिक|हर महीने"),
}
LONG_INTERVALS = anywhere(
    """(?:paid|pay|repaid|repay|payable) (?:quarterly|half[ -]yearly|yearly|annually)|
    (?:quarterly|yearly|annual) (?:emis?|instal?lments?|(?:re)?payments?)"""
)

_COURSE = r"""course|degree|programme|program|mba|study|studies|studying|padhai|[bm]\.? ?tech|mbbs|bba|phd|
    engineering|master'?s|bachelor'?s|diploma|कोर्स|पढ़ाई|डिग्री"""
_MORATORIUM = "moratorium|grace|holiday|मोरेटोरियम"
_LENGTH = "is|of|for|lasts|takes|runs|duration|length|period|hai|है"
COURSE_BEFORE, COURSE_AFTER = before(_COURSE, _LENGTH), after(rf"(?:\w+ )?(?:{_COURSE})(?! loan)")
MORATORIUM_BEFORE = before(_MORATORIUM, _LENGTH)
MORATORIUM_AFTER = after(f"(?:repayment )?(?:{_MORATORIUM})|after (?:the |my )?(?:{_COURSE})")
NO_MORATORIUM = anywhere(f"(?:no|without|bina|बिना) (?:a |any |the )?(?:{_MORATORIUM})")
INTEREST_ADDED = anywhere("capitali[sz]ed?|(?:not|don'?t|without) pay(?:ing)? (?:the |any )?interest|interest is added")
INTEREST_PAID = anywhere(
    """(?:pay|paying|service|servicing) (?:only |just )?(?:the )?(?:simple )?interest|interest[ -]only|
    interest (?:is )?paid|(?:byaa?j|interest) bhar\\w*|ब्याज भर\\S*"""
)

# Figures that are no part of the loan.
_DOWN = "down[ -]?payment|deposit|upfront|margin|डाउन पेमेंट"
DOWN_BEFORE, DOWN_AFTER = before(f"{_DOWN}|put(?:ting)? down"), after(f"{_DOWN}|down")
_OTHER = "salary|income|(?:processing )?fees?|gst|ltv|rent|budget|insurance|premium|stamp duty|सैलरी|वेतन"
OTHER_BEFORE = before(
    f"""{_OTHER}|saved|savings|(?:already|currently) pay(?:ing)?|retir(?:e|ing) in|earn|earning|afford|aged?|
    i am|i'm|loan[ -]to[ -]value"""
)
OTHER_AFTER = after(f"{_OTHER}|old|ago|ke andar|bhk|sq|sqft|square|saved|savings|bachat|बचत")
# A time that places the loan, and is not its length.
WHEN_BEFORE, WHEN_AFTER = before("after|first|initial"), after("from now|later|baad|बाद|lock[ -]?in|fixed period")
# A percentage of the amount or of a price, which is no interest rate.
SHARE_BEFORE = before(
    r"""(?:amount|principal|loan|rakam|रकम|राशि)(?: (?!rate|interest)\w+){0,2} by|
    (?:i|i.ll|will|to) (?:finance|fund|borrow)""",
    "only",
)
SHARE_AFTER = re.compile(r" *(?:of (?!interest)|(?:more|less|bigger|smaller) (?:loan|amount|money|principal))")
INSTALMENT_BEFORE = before("emi|instal?lment", "is|of|under|below")
INSTALMENT_AFTER = after("(?:a|per|every|each) month|monthly(?! (?:emi|instal))")
PRICE_BEFORE = before("worth|costs?|costing|priced?|keemat|कीमत")
PRICE_AFTER = after(f"(?:flat|house|home|apartment|property|car|bike|ghar|gaa?di|घर|गाड़ी)(?![ -]?(?:{LOAN}))")
BORROWED_BEFORE, BORROWED_AFTER = before(f"{LOAN}|borrow|borrowing"), after(rf"(?:\w+ )?(?:{LOAN})")
REPLACED_BEFORE = before("instead of|rather than|not|in place of")
REPLACED_AFTER = after("jagah|bajay|bajaye|nahi|जगह|बजाय|नहीं")
CHANGED_BEFORE, CHANGED_AFTER = before("change|replace|swap|switch", "the"), after("(?:one )?(?:to|with)")
SCALED = re.compile(r"\b(double|twice|triple|halve|half) (?:of )?the (?:loan )?(amount|loan|tenure|term)\b")

_UP = "more|higher|longer|extra|up|zyada|jyada|badh\\w*|ज़्यादा|अधिक|बढ़\\S*"
_DOWNWARD = "less|lower|shorter|fewer|cheaper|kam|ghat\\w*|कम|घट\\S*"
UP_AFTER, LESS_AFTER = after(_UP), after(_DOWNWARD)
_BY = r"(?: \w+){0,3} by"
UP_BEFORE = before(f"(?:up|rises?|rose|increases?d?|raise|extend|stretch|hiked?|higher|longer){_BY}|add|another", "a")
LESS_BEFORE = before(f"(?:down|drops?|dropped|falls?|fell|cut|reduced?s?|decreased?s?|shorten|lower){_BY}", "a")
# With no "by", only a small rate is a change: "rates rise 75 bps".
RISES_BEFORE = before("up|rises?|rose|increases?d?|jumps?|hiked?", "a|another")
FALLS_BEFORE = before("down|drops?|dropped|falls?|fell|cut|decreases?d?", "a|another")
UP_WITHIN, LESS_WITHIN = anywhere("more|extra|additional"), anywhere("less|fewer")

RATE_BEFORE = before("at|rates?|interest|roi|(?:drops?|falls?|rises?|goes up|goes down|dropped|fell|rose) to")
RATE_AFTER = after("pe|par|पर|p\\.?a|per annum|interest|byaa?j|ब्याज|rate|dar|दर|taka|टका")
RATE_PERIODS = {
    times: after(f"(?:interest |byaa?j )?(?:a|per|prati|प्रति) (?:{period})")
    for times, period in {
        365: "day|din|दिन",
        52: "week|hafta|सप्ताह",
        26: "fortnight",
        12: "month",
        4: "quarter",
    }.items()
}
# Between two rates, these make them parts of one loan, and not two scenarios.
RATES_JOINED = re.compile(
    r"^ *(?:\+|plus) *(?:spread (?:of )?)?$|\bfirst (?:\S+ )?(?:year|month).*\b(?:then|after that)\b"
)
ONLY_A_SCALE = re.compile(r"\W*(?:in )?(?:thousand|lakh|lac|crore|cr|million|ha[zj]aa?r|हजार|लाख|करोड)s?\W*")
TENURE_BEFORE = before("tenure|tenor|term|for|over|अवधि")
CHOICE_BEFORE = before("or|vs|versus|if|about|and|ya|या")
NEW_THOUGHT = re.compile(r"[?;।]|\b(?:if|agar)\b|अगर")
OR = anywhere("or|ya|या")
FLAT_RATE = re.compile(r"(?:%|percent) (?:p\.?a\.? )?flat\b|\bflat (?:rate|interest|\d)")
NO_INTEREST = anywhere("interest[ -]free|no[ -]cost emi|(?:no|without) interest|bina byaa?j|बिना ब्याज")
CORRECTION_BEFORE = re.compile(r"\b(?:no,? wait|sorry|i meant?|no,? make (?:it|that))\W*$")
LABEL_LEADS = re.compile(r"(?:duration|length|period|is|of|:)\W*$")
AFFORDABILITY = anywhere("how much (?:loan )?(?:can|could) i (?:borrow|get|afford|take)|kitna loan")
YEARS, MONTHS = anywhere("years?|yrs?|saal|साल|वर्ष"), anywhere("months?|mahine|महीने")

NAMES_A_LOAN = anywhere(f"{LOAN}|borrow(?:ed|ing)?")
COMPARES = anywhere("compared?|comparison|vs|versus|against|also|too|as well|tulna|bhi|तुलना|भी")
CONTINUES = anywhere(
    """^\\W*(?:(?:ok|okay|so|now|no|hmm)\\W+)*(?:and|but|aur|और)|(?:what|how) about|what if|instead|same|
    make (?:it|that)|change|actually|wahi|jagah|वही|जगह"""
)
