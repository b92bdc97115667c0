"""A claim that something was done needs a receipt, or a record among the facts."""

import re
from collections.abc import Iterator

from finance.words.folding import fold, word_table
from servicing.guard.evidence import Evidence
from servicing.guard.verdict import Finding
from servicing.guard.wording import Terms, terms_in, words_of

# What each verb says was done.
_DEEDS = word_table(
    {
        "book": """booked processed completed complete done executed placed finalised finalized successful succeeded
            actioned initiated scheduled arranged sorted handled through effected setup care approved accepted
            book process poora pura बुक प्रोसेस पूरा पूरी सफल safal""",
        "pay": """paid prepaid made received debited deducted credited posted applied collected recorded taken adjusted
            jama prepay debit जमा प्रीपे डेबिट""",
        "confirm": "confirmed confirm कन्फर्म पुष्टि",
        "prepare": "prepared drafted",
        "raise": """raised logged filed lodged opened escalated forwarded submitted registered created passed handed
            flagged reported requested notified informed connected darj raise register submit forward दर्ज""",
        "resolve": "resolved fixed",
        "cancel": "cancelled canceled withdrawn withdrew discarded cancel radd रद्द कैंसल कैंसिल",
        "change": """changed updated reset revised reduced lowered increased extended shortened switched moved converted
            modified badal update change बदल अपडेट""",
        "other": """blocked unblocked frozen froze reversed waived refunded sent emailed mailed texted dispatched issued
            closed foreclosed transferred removed deleted stopped paused deferred postponed rescheduled activated
            deactivated disabled enabled settled writtenoff released restored granted block reverse waive refund maaf
            bhej band wapas transfer hata ब्लॉक माफ भेज बंद वापस रिफंड ट्रांसफर हटा रिवर्स""",
    }
)
_ROOTS = frozenset(
    "book process confirm cancel prepay debit raise register submit forward update change block reverse waive refund transfer band".split()
)
# "Is booked" reports a state. "Is debited" only says how things work.
_STATES = frozenset(
    """booked completed complete done successful confirmed cancelled canceled blocked unblocked frozen reversed waived
    refunded closed foreclosed sorted through raised logged filed lodged registered submitted approved processed
    resolved care setup writtenoff escalated""".split()
)
_ACTIONS = {"prepayment": "part_prepayment", "request": "service_request"}
# The roles whose facts put a deed on record, by deed and by what it was done to.
_RECORDS = {
    ("pay", "emi"): ("loan.emis_paid", "repayment."),
    ("book", "emi"): ("loan.emis_paid", "repayment."),
    ("pay", "payment"): ("repayment.",),
    ("pay", "prepayment"): ("emi_change.prepaid",),
    ("change", "emi"): ("emi_change.",),
    ("change", "rate"): ("emi_change.",),
    ("raise", "emi"): ("emi_change.",),
    ("raise", "rate"): ("emi_change.",),
    ("raise", "request"): ("request.reference", "request.opened_on"),
    ("resolve", "request"): ("request.resolved_on",),
}

_VERB = "|".join(sorted((word for word in _DEEDS if word.isascii() and word not in _ROOTS), key=len, reverse=True))
_ADVERBS = r"(?:(?:now|just|already|also|all|\w+ly|gone ahead and|went ahead and|been able to|since|indeed) )*"
_CLAIM = re.compile(
    rf"\b(?:(?P<agent>i|we|team|bank|system)(?:'ve| have| has| had)? {_ADVERBS}(?:got (?:\w+ ){{1,3}})?"
    rf"|(?P<perfect>(?:has|have|had|'s|'ve) {_ADVERBS}(?:been |gone )?|(?:was|were|got|went) )"
    rf"|(?P<present>(?:is|are|'s|'re|stands) {_ADVERBS}(?:being )?)|successfully ){_ADVERBS}(?P<verb>{_VERB})\b"
)
_TERSE = re.compile(
    rf"^\W*(?:(?:your |the )?(?:[\w-]+ ){{1,3}}?(?:of \W*\w* ?)?)??{_ADVERBS}(?P<verb>{_VERB})(?: successfully| it| for you| now)?\W*$"
)
_IDIOM = re.compile(
    r"\b(?:all set|consider it (?:done|booked)|(?:is|are) (?:now )?in place|(?:is|are) on (?:its|the|their) way"
    r"|(?:has|have) (?:now )?taken effect|(?:i'm|i am|we're|we are) (?:now )?(?:booking|processing|blocking|reversing"
    r"|waiving|refunding|sending|cancelling))\b|^\W*success\W*$"
)
_HINDI = re.compile(
    r"(?<!\S)(?:(?P<verb>\S+) )??(?:(?:kar|karwa|कर|करवा) (?:di|diya|diye|dia|li|liya|दी|दिया|दिए|ली|लिया)"
    r"|(?:ho|हो|kiya|ki|किया|की|kar|कर) (?:gaya|gayi|gai|gaye|chuka|chuki|ja chuka|ja chuki|गया|गई|गयी|गए|चुका|चुकी|जा चुका|जा चुकी)"
    r"|diya|di|दिया|दी|hua|hui|हुआ|हुई|raha|रहा|mil gaya|मिल गया|(?P<state>hai|है))(?![\w\u0900-\u0963])"
)
_JOINED = {
    "set up": "setup",
    "written off": "writtenoff",
    "wrote off": "writtenoff",
    "taken care": "care",
    "put through": "booked",
    "carried out": "booked",
}
_PARTS = re.compile(r"(?:[;:!.।—]|,| - |(?<!ahead) and | but | so | because | aur | lekin | और | लेकिन )")
_CONDITION = re.compile(
    r"(?<!\w)(?:if|once|when|whenever|until|unless|after|before|whether|as soon as|in case|provided|agar|jab|yadi|अगर|जब|यदि)(?!\w)"
)
_DENIAL = re.compile(
    r"(?<!\w)(?:nothing|none|neither|nor|no (?!problem|worries|charge,)|not|never|cannot|unable|would|could|might|should|will)|n't\b|nahi|नहीं"
)
_QUESTION = re.compile(
    r"\W*(?:has|have|had|is|are|was|were|did|do|does|shall|can|may|want|which|what|why|how|kya|क्या)(?!\w)"
)


def unreceipted_claims(text: str, evidence: Evidence) -> Iterator[Finding]:
    text = fold(text)
    for phrase, joined in _JOINED.items():
        text = text.replace(phrase, joined)
    is_question = text.rstrip().endswith("?")
    parts = _PARTS.split(text)
    for number, part in enumerate(parts):
        if is_question and _QUESTION.match(part) and "did you know" not in part:
            continue
        follows_condition = number > 0 and any(_CONDITION.match(earlier.strip()) for earlier in parts[:number])
        for claim, deed, by_us in _claims(part, follows_condition):
            things = _things(part) or _things(text)
            if not _is_proved(deed, things, by_us, part, evidence):
                advice = (
                    "Nothing on record shows that this was done. Say that something was done only when a tool result "
                    "shows it committed; otherwise say what is waiting, or offer to raise a request."
                )
                yield Finding("no_receipt", claim.strip(), advice)
                return


def _claims(part: str, follows_condition: bool) -> Iterator[tuple[str, str, bool]]:
    """Each claim's words and deed, and whether it says that we did it."""
    for claim in _CLAIM.finditer(part):
        before, after, verb = part[: claim.start()], part[claim.end() :], claim["verb"]
        if _CONDITION.search(before) or _DENIAL.search(before) or re.match(r" (?:nothing|no|none)\b", after):
            continue
        if claim["present"] and "being" not in claim[0] and "now" not in claim[0]:
            if verb not in _STATES or follows_condition or re.search(r"\b(?:if|once|when|after|within|only)\b", after):
                continue
        if verb == "fixed" and not claim["agent"]:
            continue
        if (
            claim["agent"]
            and verb in ("confirmed", "taken", "made", "applied", "received")
            and not _things(after) - {"rate", "emi"}
        ):
            continue
        is_customers = re.search(r"\byou ?$", before)
        if is_customers and re.match(r" (?:\w+ )?\d+ ", after):
            continue
        if is_customers and verb in (
            "requested",
            "reported",
            "raised",
            "opened",
            "taken",
            "sent",
            "applied",
            "changed",
        ):
            continue
        yield (
            claim[0],
            "confirm" if "being" in claim[0] and _DEEDS[verb] == "book" else _DEEDS[verb],
            bool(claim["agent"]),
        )
    is_plain = not (_CONDITION.search(part) or _DENIAL.search(part))
    if not is_plain:
        return
    terse = _TERSE.match(part)
    if (
        terse
        and terse["verb"] in _STATES | {"sent", "updated", "paid"}
        and not follows_condition
        and not _CLAIM.search(part)
    ):
        if not re.search(
            r"\b(?:be|it|get|like|want|to|emis|total|interest|principal|amount|well)\b", part[: terse.start("verb")]
        ):
            yield terse[0], _DEEDS[terse["verb"]], False
    if (
        (idiom := _IDIOM.search(part))
        and not follows_condition
        and not re.search(r"all set (?:to|for)|mandate|lock", part)
    ):
        yield idiom[0], "other" if re.search("block|revers|waiv|refund|send|way", idiom[0]) else "book", True
    for claim in _HINDI.finditer(part):
        verb = claim["verb"] or ""
        if verb in _DEEDS and not (
            claim["state"] and (_DEEDS[verb] in ("pay", "change") or verb.startswith(("पूर", "p")))
        ):
            yield claim[0], _DEEDS[verb], bool(re.search("maine|humne|मैंने|हमने", part))
        elif not claim["state"] and " " in claim[0].removeprefix(f"{verb} ") and _is_bare_hindi(verb):
            yield claim[0], "book", False


def _is_bare_hindi(verb: str) -> bool:
    """ "Ho gaya" after nothing, or straight after the thing that was asked for."""
    return verb in ("", "kaam", "काम", "sab", "सब", "ye", "yeh", "यह", "maine", "मैंने", "ji", "जी") or bool(
        _things(verb) & {"prepayment", "request", "payment", "closure"}
    )


def _things(text: str) -> Terms:
    terms = terms_in(list(words_of(text)))
    things = terms & {
        "prepayment",
        "request",
        "emi",
        "rate",
        "payment",
        "closure",
        "card",
        "refund",
        "tenure",
        "charge",
        "statement",
        "certificate",
        "interest",
        "principal",
        "bounce",
    }
    return (
        things | {"request"} if re.search(r"\b(?:colleague|team|agent|person|support|specialist)\b", text) else things
    )


def _is_proved(deed: str, things: Terms, by_us: bool, part: str, evidence: Evidence) -> bool:
    roles = tuple(role for thing in things for role in _RECORDS.get((deed, thing), ()))
    is_fresh = by_us or ("prepayment" in things and not re.search(r"\b(?:you|was)\b", part))
    if "prepayment" in things:
        roles = _RECORDS.get((deed, "prepayment"), ()) if deed != "change" else roles
    if (
        roles
        and not (is_fresh and deed != "raise" and (deed, "emi") != ("pay", *things)[:2])
        and any(fact.role.startswith(roles) for fact in evidence.facts.values())
    ):
        return True
    if deed == "pay" and not by_us and things.isdisjoint({"prepayment", "closure", "refund", "card"}):
        # "You have paid X in interest", "a charge was applied": history, whose figures are checked as figures.
        if "payment" not in things and not re.search("credited|received", part):
            return True
    if deed in ("other", "resolve") or (things & {"closure", "card", "refund"} and "request" not in things):
        return False
    if deed == "raise":
        things = frozenset({"request"}) if "prepayment" not in things else things
    elif deed == "change" or (things and things.isdisjoint(_ACTIONS)):
        if things & {"rate", "charge", "statement", "certificate"} or (
            deed == "change" and not things & {"emi", "tenure", "principal"}
        ):
            return False
        things = frozenset({"prepayment"})
    kind = next((kind for thing, kind in _ACTIONS.items() if thing in things), None)
    latest = next((action for action in reversed(evidence.actions) if kind in (None, action.kind)), None)
    wanted = {
        "cancel": ("cancelled",),
        "confirm": ("confirmed", "committed"),
        "prepare": ("prepared", "confirmed", "committed"),
    }
    return latest is not None and latest.status in wanted.get(deed, ("committed",))
