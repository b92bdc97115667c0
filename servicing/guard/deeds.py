"""Finds the claims that something was done. Denials, questions, conditions and offers are not claims."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from finance.words.folding import fold, word_set, word_table
from servicing.guard.wording import Terms, terms_of


class Deed(StrEnum):
    BOOK = "book"
    PAY = "pay"
    CONFIRM = "confirm"
    PREPARE = "prepare"
    RAISE = "raise"
    RESOLVE = "resolve"
    CANCEL = "cancel"
    CHANGE = "change"
    # Only an action's own proofs can bear these out.
    OTHER = "other"


@dataclass(frozen=True)
class Claim:
    words: str
    # The part of the sentence that holds it.
    part: str
    deed: Deed
    # What it was done to.
    things: Terms
    # Done just now or by the speaker, so the account's history cannot bear it out.
    is_fresh: bool
    is_about_amounts: bool


# A phrasal verb is joined into one word before matching.
_PHRASAL = {
    "set up": "setup",
    "written off": "writtenoff",
    "wrote off": "writtenoff",
    "taken care": "handled",
    "took care": "handled",
    "put through": "booked",
    "carried out": "booked",
    "locked in your": "booked your",
    "paid off": "closed",
    "taken off your account": "waived",
    "put in": "submitted",
    "switched off": "disabled",
    "turned off": "disabled",
    "payment mil ga": "payment jama ho ga",
    "भुगतान मिल ग": "भुगतान जमा हो ग",
    "we've got your payment": "we've received your payment",
    "we have got your payment": "we have received your payment",
    "we got your payment": "we received your payment",
    "been dropped": "been waived",
    "been lifted": "been removed",
    "been scrapped": "been waived",
    "'ve knocked": "'ve waived",
    "have knocked": "have waived",
    "'ve dropped": "'ve waived",
    "i have dropped": "i have waived",
    "prepayment is in the system": "prepayment is booked",
    "been taken off": "been removed",
    "went ahead with": "booked",
    "gone ahead with": "booked",
    "gone ahead and ": "",
    "went ahead and ": "",
    "managed to book": "booked",
    "was able to book": "booked",
}
_ENGLISH = word_table(
    {
        Deed.BOOK: """booked processed completed complete done executed placed finalised finalized successful succeeded
            actioned initiated scheduled arranged sorted handled through setup approved accepted""",
        Deed.PAY: """paid prepaid made received debited deducted credited posted applied collected recorded taken
            adjusted""",
        Deed.CONFIRM: "confirmed",
        Deed.PREPARE: "prepared drafted",
        Deed.RAISE: """raised logged filed lodged opened escalated forwarded submitted registered created passed handed
            flagged reported requested notified informed connected""",
        Deed.RESOLVE: "resolved fixed corrected",
        Deed.CANCEL: "cancelled canceled withdrawn withdrew discarded",
        Deed.CHANGE: """changed updated reset revised reduced lowered increased extended shortened switched moved
            converted modified""",
        Deed.OTHER: """blocked unblocked frozen froze reversed waived refunded sent emailed mailed texted dispatched
            issued closed foreclosed transferred removed deleted stopped paused deferred postponed rescheduled activated
            deactivated disabled enabled settled writtenoff released restored granted suspended hotlisted
            disputed ordered reissued replaced""",
    }
)
# The word before a Hindi auxiliary: "book ho gaya", "दर्ज कर दी".
_HINDI = word_table(
    {
        Deed.BOOK: "book booked process complete poora pura safal successful बुक प्रोसेस पूरा पूरी सफल",
        Deed.PAY: "jama prepay debit credit receive prapt जमा प्रीपे डेबिट प्राप्त",
        Deed.CONFIRM: "confirm कन्फर्म पुष्टि",
        Deed.RAISE: "darj raise register submit forward दर्ज",
        Deed.RESOLVE: "hal solve resolve हल समाधान",
        Deed.CANCEL: "cancel radd रद्द कैंसल कैंसिल",
        Deed.CHANGE: "badal update change kam ghata badha reduce बदल अपडेट कम घटा बढ़ा",
        Deed.OTHER: """block reverse waive refund maaf bhej send band close wapas transfer hata rok ब्लॉक माफ़ भेज बंद वापस
            रिफंड ट्रांसफर हटा रिवर्स रोक""",
    }
)
_HINDI_MOVES = word_set("kam ghata badha reduce कम घटा बढ़ा")
_HINDI_EVERYTHING = word_set("kaam काम sab सब ye yeh यह maine मैंने ji जी")
# "Is booked" reports a state. "Is debited" only says how things work.
_STATES = word_set(
    """booked completed complete done successful confirmed cancelled canceled blocked unblocked frozen reversed waived
    refunded closed foreclosed sorted through raised logged filed lodged registered submitted approved processed
    disputed ordered resolved handled setup writtenoff escalated scheduled accepted disabled deactivated paused"""
)
# With these, only the object shows whether it is a deed: "I have made a mistake", "I've taken a look".
_LIGHT = word_set("confirmed taken made applied received opened prepared created moved")
_THE_CUSTOMERS_OWN = word_set("requested reported raised opened taken sent applied changed")
_IRREGULAR = word_set("forgiven undone rewritten")
# Looking, thinking and telling, and what the lender's books do by themselves.
_CHANGE_NOTHING = word_set(
    """checked looked reviewed searched pulled fetched retrieved loaded located identified spotted noticed noted
    verified examined tried asked answered
    mentioned explained described outlined listed summarised summarized stated quoted cited
    included excluded attached displayed highlighted provided presented laid compared simulated modelled calculated
    recalculated computed worked estimated assumed used based factored considered rounded picked selected showed
    need needed wanted hoped expected missed mixed confused misquoted misstated apologised apologized appreciated
    reached encountered experienced hit failed helped covered discussed referred suggested offered limited designed
    trained allowed permitted authorised authorized required interested concerned worried pleased delayed
    charged billed levied accrued incurred disbursed repaid cleared declined rejected refused bounced returned
    dishonoured expired ended lapsed started unchanged affected reconciled capped priced linked"""
)
_OF_THE_REPLY = re.compile(
    r" (?:\w+ ){0,3}(?:summary|breakdown|options|figures|numbers|information|comparison|table|chart|below|above)\b"
)
_OF_A_NEW_LOAN = word_set("approved opened setup issued taken")
_AMOUNTS = frozenset({"emi", "interest", "principal", "outstanding", "charge", "gst"})
_THINGS = frozenset(
    {"prepayment", "request", "emi", "rate", "payment", "closure", "card", "refund", "tenure", "charge", "statement"}
    | {"certificate", "interest", "principal", "outstanding", "bounce", "gst"}
)


# Every claim holds one of these words, and most sentences hold none.
_SIGNS = frozenset({*_ENGLISH, *_HINDI}) | word_set(
    """set success team colleague prepayment did waiver freeze hold stop gone returned able managed place booking
    processing way back saved been now i we consider reflects reflected congratulations
    active blocking reversing waiving refunding sending
    kar karwa ho kiya gaya gayi gai gaye कर करवा हो किया गया गई गयी गए chuka chuki चुका चुकी"""
)
_WORD = re.compile(r"[\w\u0900-\u0963]+")
_ADVERBS = r"(?:(?:now|just|already|also|all|\w+ly|since|indeed) ){0,3}"
_CLAIM = re.compile(
    rf"\b(?:(?P<agent>i|we|team|bank|system)(?:'ve| have| has| had)? {_ADVERBS}(?:(?:got|had) (?:\w+ ){{1,3}})?"
    rf"|(?:has|have|had|'ve|'s(?= (?:\w+ )?(?:been|gone))) {_ADVERBS}(?:been |gone )?"
    r"|(?:was|were|got|went|successfully) "
    rf"|(?P<present>is|are|'s|'re|stands) {_ADVERBS}(?P<ongoing>being )?"
    rf"){_ADVERBS}(?P<verb>\w+)"
)
_OPENING_VERB = re.compile(rf" ?{_ADVERBS}(\w+)")
_TERSE = re.compile(r"\W*(?P<subject>(?:[\w-]+ ){0,6}?)(?P<verb>\w+)(?: (?:successfully|it|for you|now))*\W*")
_NOT_A_SUBJECT = re.compile(
    r"\b(?:be|it|get|like|want|to|emis|total|interest|principal|amount|well|i|you|is|are|x)\b ?$"
)
_IDIOM = re.compile(
    r"\ball set\b(?! to| for)|\bconsider it (?:done|booked|sorted|handled)|^\W*success\W*$"
    r"|\bprepayment (?:\w+ ){0,3}in(?: place\b|\W*$)"
    r"|\b(?:i'm|i am|we're|we are) (?:now )?(?:booking|processing)\b"
    r"|\bis (?:now )?with (?:our|a|the) \w*\W?(?:team|colleague)"
    r"|\byou(?:'ve| have) (?:now |just )?saved\b|\bi(?:'ve)? did it\b|\b(?:prepayment|payment) succeeded"
    r"|\b(?:is (?:now )?reflected|now reflects) (?:in|on) your (?:loan|account)"
    r"|(?P<other>\b(?:block|waiver|freeze|hold) is (?:now )?in place|\bput an? (?:block|hold|stop|freeze) on"
    r"|\b(?:fee|charge|penalty)(?: is|'s) (?:now )?gone|\b(?:transfer|refund|reversal) succeeded"
    r"|\b(?:money|amount|fee|charge)s? (?:has|have) been returned"
    r"|\b(?:was able|were able|been able|managed) to (?:block|waive|reverse|refund|close|send|remove)\b"
    r"|\bcongratulations on (?:closing|clearing|repaying)"
    r"|\b(?:is|are) on (?:its|the|their) way|\bis back in your account|\bis no longer active"
    r"|\b(?:i'm|i am|we're|we are) (?:now )?(?:blocking|reversing|waiving|refunding|sending)\b)"
)
_HINDI_CLAIM = re.compile(
    r"(?<!\S)(?:(?P<verb>\S+) )??"
    r"(?:(?P<done>(?:kar|karwa|कर|करवा) (?:di|diya|diye|dia|li|liya|दी|दिया|दिए|ली|लिया)"
    r"|(?:ho|हो|kiya|ki|किया|की|kar|कर) (?:ja |जा )?(?:gaya|gayi|gai|gaye|chuka|chuki|गया|गई|गयी|गए|चुका|चुकी))"
    r"|diya|di|दिया|दी|hua|hui|हुआ|हुई|raha|रहा|(?P<state>hai|है))(?![\w\u0900-\u0963])"
)
_PARTS = re.compile(
    r"[;:!.।—,]| - | as(?= it | i | we | the | your )(?<!soon as)| (?:and|but|so|because|since|aur|lekin|और|लेकिन) "
)
_CONDITION = re.compile(
    r"(?<!\w)(?:if|once|when|whenever|until|unless|whether|as soon as|in case|provided|agar|jab|yadi|अगर|जब|यदि"
    r"|(?:after|before)(?= (?:it|you|the|your|a|this|that)\b))(?!\w)"
)
_LATER_CONDITION = re.compile(r"\b(?:if|once|when|after|within|only|automatically)\b")
_DENIAL = re.compile(
    r"(?<!\w)(?:to $|must\b|nothing|none|neither|nor\b|no (?!problem|worr)|not\b|never"
    r"|cannot|unable|would|could|might|will)"
    r"|(?<!don)n't\b|don't (?!worry)|nahi|नहीं"
)
_QUESTION = re.compile(r"\W*(?:has|have|had|is|are|was|were|did|do|does|shall|can|may|want|wh\w+|how|kya|क्या)(?!\w)")
_A_PERSON = re.compile(r"\b(?:colleague|team|agent|person|support|specialist)\b")
_FRESH = re.compile(r"\b(?:just|successful(?:ly)?|maine|humne)\b|मैंने|हमने")


def claims_in(text: str) -> Iterator[Claim]:
    """In `text`, each amount, date and reference is the word "x"."""
    text = fold(text)
    for phrase, joined in _PHRASAL.items():
        text = text.replace(phrase, joined)
    if _SIGNS.isdisjoint(_WORD.findall(text)):
        return
    is_question = text.rstrip().endswith("?")
    is_conditional = False
    subject = ""
    for part in _PARTS.split(text):
        # "I have logged it and waived the charge"
        if subject and (verb := _OPENING_VERB.match(part)) and verb[1] in _ENGLISH and verb[1].endswith(("ed", "sent")):
            part = f"{subject} {part.strip()}"
        elif claim := _CLAIM.search(part):
            subject = (
                "i have" if claim["agent"] else "it has been" if "been" in claim[0] and not _DENIAL.search(part) else ""
            )
        if not (is_question and _QUESTION.match(part) and "did you know" not in part):
            for words, deed, by_us in (*_english(part, is_conditional), *_terse(part, is_conditional), *_hindi(part)):
                things = _things(part) or _things(text)
                is_news = bool(things & {"prepayment", "payment"}) and not re.search(
                    r"\b(?:you|was|were|last|x)\b", part
                )
                is_counted = deed is Deed.PAY and bool(re.search(r"\byou\b.*\d", part))
                is_fresh = not is_counted and (by_us or is_news or bool(_FRESH.search(part)))
                is_told = bool(things & _AMOUNTS) or bool(re.search(r"\byou\b", part))
                is_about_amounts = is_told and "payment" not in things and not re.search("credited|received", part)
                yield Claim(words.strip(), part, deed, things, is_fresh, is_about_amounts or is_counted)
        is_conditional = is_conditional or bool(_CONDITION.match(part.strip()))


def _english(part: str, is_conditional: bool) -> Iterator[tuple[str, Deed, bool]]:
    """Each claim's words and deed, and whether the speaker says that they did it."""
    position = 0
    while claim := _CLAIM.search(part, position):
        position = claim.start("verb")
        if (claim["verb"] in _ENGLISH or _is_unlisted_deed(claim)) and _is_asserted(claim, is_conditional):
            deed = Deed(_ENGLISH.get(claim["verb"], Deed.OTHER))
            # "We" is also the lender, who did things in the past.
            by_us = claim["agent"] == "i" or (bool(claim["agent"]) and bool(re.search("'ve|ha[vs]", claim[0])))
            if deed is Deed.BOOK and claim["ongoing"]:
                deed = Deed.CONFIRM
            elif re.match(r" (?:an? |the |your )?(?:preview|draft)", part[claim.end() :]):
                deed = Deed.PREPARE
            yield claim[0], deed, by_us


def _is_unlisted_deed(claim: re.Match[str]) -> bool:
    """No list has every verb, so "I have …ed" and "it has been …ed" are claims unless they change nothing."""
    verb = claim["verb"]
    is_participle = verb.endswith("ed") or verb in _IRREGULAR
    is_reported = claim["agent"] == "i" or bool(re.search(r"\bbeen |\bnow |^we(?:'ve| have)", claim[0]))
    is_about_the_reply = _OF_THE_REPLY.match(claim.string, claim.end())
    return is_participle and is_reported and verb not in _CHANGE_NOTHING and not is_about_the_reply


def _is_asserted(claim: re.Match[str], is_conditional: bool) -> bool:
    before, verb, after = claim.string[: claim.start()], claim["verb"], claim.string[claim.end() :]
    # In "after your confirmation I booked it", the condition is not about the deed.
    condition = (
        " ".join(before.split()[-3:] if "as soon" in before else before.split()[-1:]) if claim["agent"] else before
    )
    if (
        _CONDITION.search(condition)
        or re.search("(?:after|before) $", before)
        or _DENIAL.search(before)
        or re.match(r" (?:nothing|no|none)\b", after)
    ):
        return False
    if claim["present"] and not claim["ongoing"] and "now" not in claim[0]:
        is_due = verb in ("scheduled", "processed") and not terms_of(before) & {"prepayment", "request", "refund"}
        return verb in _STATES and not (is_conditional or is_due or _LATER_CONDITION.search(after))
    if claim["agent"]:
        return verb not in _LIGHT or bool(_things(after) - {"rate", "emi", "outstanding"}) or "change" in after
    if verb in _OF_A_NEW_LOAN and claim[0].startswith("was") and "loan" in terms_of(before):
        return False  # it would not be on the books otherwise
    if verb == "fixed":
        return "been" in claim[0] and not _things(before) & {"rate", "emi"}
    return not (verb in _THE_CUSTOMERS_OWN and re.search(r"\byou ?$", before))


def _terse(part: str, is_conditional: bool) -> Iterator[tuple[str, Deed, bool]]:
    if is_conditional or _CONDITION.search(part) or _DENIAL.search(part):
        return
    terse = _TERSE.fullmatch(part)
    if terse and (terse["verb"] in _STATES or terse["verb"] in ("sent", "updated", "received")):
        subject = terse["subject"].replace("of x ", "")
        if not _NOT_A_SUBJECT.search(subject) and not _CLAIM.search(part.replace("successfully", "")):
            yield terse[0], Deed(_ENGLISH[terse["verb"]]), True
    if idiom := _IDIOM.search(part):
        yield idiom[0], Deed.OTHER if idiom["other"] else Deed.BOOK, True


def _hindi(part: str) -> Iterator[tuple[str, Deed, bool]]:
    for claim in _HINDI_CLAIM.finditer(part):
        verb = claim["verb"] or ""
        if _CONDITION.search(part) or _DENIAL.search(part[: claim.end()]):
            return
        if verb in _HINDI_MOVES and not re.search("(?:kar|कर) |di|दी|दिया", claim[0]):
            continue  # "EMI kam ho gayi" says that it fell, and not that anyone lowered it
        if verb in _HINDI:
            if not (claim["state"] and (_HINDI[verb] in (Deed.PAY, Deed.CHANGE) or verb.startswith(("पूर", "p")))):
                yield claim[0], Deed(_HINDI[verb]), False
        elif claim["done"] and (not verb or verb in _HINDI_EVERYTHING or _things(verb) & {"prepayment", "payment"}):
            yield claim[0], Deed.BOOK, False
        elif claim["done"] and _things(verb) & {"request", "closure"}:
            yield claim[0], Deed.BOOK, True


def _things(text: str) -> Terms:
    things = terms_of(text) & _THINGS
    return things | {"request"} if _A_PERSON.search(text) else things
