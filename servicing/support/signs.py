"""Words that call for a person, read before any planner so that no model can talk past them.

These patterns are narrow on purpose. A planner that sees a need in other words calls the same tool.
"""

import re

from finance.words.folding import fold
from servicing.models import Reason


def pattern(text: str) -> re.Pattern[str]:
    """Matches whole words in any script. Line breaks and their indents are ignored."""
    return re.compile(r"(?<!\S)(?:{})(?!\S)".format(re.sub(r"\n +", "", text)))


_STAFF = (
    "(?:humans?(?: being)?|agents?|representatives?|rep|executive|officer|operator|advis[eo]r|manager|supervisor|"
    "colleague|staff|employee|specialist|(?:real|live|actual|living) (?:person|people)|"
    "customer (?:care|service|support))"
)
_ANYONE = f"(?:{_STAFF}|person|people|someone|somebody|support|your team)"
_SOME = "(?:(?:an?|the|your|some|one of|real|live|actual|human|senior|support|loan|bank|service|branch|proper) )*"
PERSON = pattern(
    f"""(?:talk|speak|chat|(?:prefer|like|rather be) (?:talk|speak|chatt|deal)ing)
    (?: directly| now| live)? (?:to|with) {_SOME}{_ANYONE}(?! (?:at home|in my))|
    (?:connect|transfer|put|pass|switch|hand|forward) (?:me|this chat)(?: \\S+)? (?:to|with) {_SOME}{_ANYONE}|
    (?:get|give|find) me {_SOME}{_STAFF}|put me through|
    ^(?:(?:please|i|want|need|just) )*{_SOME}(?:{_STAFF}|person)(?: (?:please|pls|now|help))*$|
    (?:call|phone|ring) me(?: (?:back|please|pls|now|today|tomorrow))*$|
    (?:{_STAFF}|insaan|aadmi|kisi) se baat|(?:इंसान|एजेंट|अधिकारी|किसी|मैनेजर) से बात"""
)
# A denial counts only beside the request, because an unpunctuated message may be refusing something else.
DENIED_BEFORE = pattern(
    """(?:dont|do not|didnt|did not|never|no longer|no need|rather not|not|stop|without|(?:do|will|would|must) i|
    did (?:you|someone)|why (?:did|do|does) \\S+)(?: (?:really|want|wish|need|like|have|having|ask|asking|you|to))*$"""
)
DENIED_AFTER = pattern("(?:nahi|नहीं|mat|मत) \\S+$")
_MACHINE = "(?:(?:chat ?)?bots?|robots?|machines?|computers?|ai|automated \\w+)"
# Turning the assistant down is a request for a person too, and so is giving up on it.
HAD_ENOUGH = pattern(
    f"""(?:dont|do not|not|wont|refuse|hate|tired of|sick of) (?:want|like|trust|happy|feel|
    comfortable|talk\\w*|deal\\w*)
    (?: \\S+){{0,6}} (?:to|with) (?:an? |the |this )?{_MACHINE}$|
    this (?:chat|conversation|assistant|{_MACHINE}) is(?: so| just)? (?:useless|pointless|hopeless|going nowhere)|
    this (?:chat|conversation|assistant|{_MACHINE}) (?:is not|isnt|does not|doesnt) (?:work|help)\\w*|
    ^(?:this is|its|i am|im)(?: \\S+){{0,2}} (?:frustrat\\w+|fed up|useless|pointless|infuriating|waste of time)$"""
)

_KIN = (
    "(?:husband|wife|spouse|partner|father|mother|dad|mum|mom|papa|son|daughter|child|brother|sister|parents?|"
    "grand\\w+|uncle|aunt|borrower|co ?applicant|holder|he|she|pati|patni|pitaji|maa|पति|पत्नी|पिता|पिताजी|मां|माता)"
)
BEREAVEMENT = pattern(
    f"""passed away|deceased|bereave\\w+|widow(?:ed|er)?|demise|funeral|death (?:certificate|in (?:the|my|our) family)|
    death of (?:my|the|our) {_KIN}|
    {_KIN}(?: (?:in law|has|had|just|sadly|suddenly|recently))* (?:died|expired|is no more|is dead)|
    my late {_KIN}|lost my {_KIN}|dehant|nidhan|guzar (?:gaye|gayi|gaya)|निधन|देहांत|मृत्यु"""
)
_DUES = (
    "(?:(?:my|the|this|these|any|next|months?|monthly|loan|card|credit) )*"
    "(?:emis?|instal+ments?|loan|dues|bills?|(?:re)?payments?|month|anything|any ?more)"
)
_CANNOT = "(?:cant|cannot|can not|can no longer|unable to|(?:not|wont)(?: be)? able to)"
HARDSHIP = pattern(
    f"""lost my (?:job|income|livelihood|business)|laid off|(?:got|been|was) (?:fired|sacked|made redundant)|
    (?:am|im|been) (?:\\S+ )?(?:unemployed|jobless|out of work|bankrupt|hospitali[sz]ed|seriously ill)|
    financial(?:ly)? (?:hardship|trouble|difficult\\w+|crisis|problems?|distress|struggling)|medical emergency|
    {_CANNOT} (?:afford(?: to)?(?: pay| repay)?|pay|repay|manage|keep up with) {_DUES}|
    struggling (?:to (?:pay|repay|keep up|make ends)|with (?:money|debt|{_DUES})|financially)|
    no money (?:to pay|left|for)|
    (?:harassing|threatening) (?:me|my family)|naukri (?:chali|chhoot|chut) gayi|नौकरी (?:चली|छूट) गई"""
)
# Paying is failing for some other reason than money.
TECHNICAL = pattern("online|app|website|site|portal|link|upi|via|through|using|error|early|in advance|in full")
SUPPOSING = pattern("if|suppose|in case|agar|अगर|(?:not|never|havent|am not) (?:lost|in|struggling|facing|been)")
SAFETY = pattern(
    """suicid\\w+|kill myself|(?:end|ending|take|taking) my (?:own )?life|(?:hurt|harm) myself|(?:want|wish) to die|
    no reason to live|(?:dont|do not) want to (?:live|be alive)|better off dead|khudkushi|aatmahatya|आत्महत्या"""
)
PROTEST = pattern(
    """(?:thats|that is|this is) not what i (?:asked|meant|want\\w*|said)|^not what i (?:asked|meant)|
    (?:you|youre|u)(?: are| still| just)* (?:dont|do not|didnt|did not|not|arent) (?:understand\\w*|listen\\w*|
    get(?:ting)? (?:it|me)|help\\w*|answer\\w*)|
    (?:that|this) (?:doesnt|does not|didnt|did not) (?:answer|help)|you (?:have )?misunderst\\w+|wrong answer|
    (?:aap|tum) (?:samajh nahi|nahi samajh)\\w*|आप समझ नहीं"""
)


def clauses(message: str) -> list[str]:
    parts = re.split(r"[.,;:!?।\n]|\bbut\b", fold(message).replace("'", ""))
    return [" ".join(re.findall(r"[\w\u0900-\u0963]+", part)) for part in parts]


def reason_in(message: str) -> Reason | None:
    said = clauses(message)
    if any(map(SAFETY.search, said)):
        return Reason.SAFETY
    stated = [clause for clause in said if not SUPPOSING.search(clause)]
    if any(map(BEREAVEMENT.search, stated)):
        return Reason.BEREAVEMENT
    if any(HARDSHIP.search(clause) and not TECHNICAL.search(clause) for clause in stated):
        return Reason.HARDSHIP
    return Reason.ASKED if any(asks_for_a_person(each) or HAD_ENOUGH.search(each) for each in said) else None


def asks_for_a_person(clause: str) -> bool:
    return any(
        not DENIED_BEFORE.search(clause[: found.start()].rstrip()) and not DENIED_AFTER.search(clause[found.end() :])
        for found in PERSON.finditer(clause)
    )


def protests(message: str) -> bool:
    """The customer says that the last reply missed their point."""
    return any(map(PROTEST.search, clauses(message)))
