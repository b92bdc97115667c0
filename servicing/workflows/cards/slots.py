"""Parsers for the details of a card request: which card, which charge, and why."""

import re

from finance.words.dates import find_dates
from finance.words.folding import fold
from integrations.contracts.cards import BlockReason
from servicing.agent.context import TurnContext
from servicing.records import Json, Result
from servicing.workflows.cards import roles
from servicing.workflows.cards.disputes import Reason
from servicing.workflows.cards.picking import WORD, describe
from servicing.workflows.cards.statements import PREVIOUS
from servicing.workflows.intents import ACCOUNTS, AMOUNT, Said, Slots, phrase

_SOMEONE = "(?:someone|somebody|some one|a thief|a stranger|hackers?|scammers?|fraudsters?|kisi ne|किसी ने)"
_NOT_ME = f"""fraud\\w*|unauthori[sz]ed|scam\\w*|hack\\w*|compromised|cloned|skimm\\w+|phish\\w*|misus\\w+|
    {_SOMEONE}(?: \\S+){{0,6}}? (?:use|used|using|uses|spent|spending|bought|buying|charg\\w+|purchases|istemal|इस्तेमाल)|
    (?:being|been|was) used by|without my (?:permission|knowledge|consent)|
    (?:not|never|havent)(?: even| ever)? (?:make|made|recogni[sz]e|authori[sz]ed?|buy|bought|do|order|ordered)|
    unrecogni[sz]ed|unknown|unfamiliar|suspicious|(?:not|wasnt|isnt|arent) (?:me|mine)|maine nahi|मैंने नहीं|
    धोखाधड़ी|धोखाधडी|फ्रॉड"""
# "There was no fraud", "nobody has used it", "before someone uses it"
NO_FRAUD = phrase(
    f"""(?:no|not|wasnt|isnt)(?: \\S+){{0,2}}? (?:fraud\\w*|misus\\w+|unauthori[sz]ed|suspicious|hacked)|
    (?:before|in case|so that|if|afraid|worried|scared|prevent|avoid|not want|not think)(?: \\S+){{0,2}}? (?:{_NOT_ME})|
    {_SOMEONE} (?:might|may|could|will|can) (?:use|misuse)"""
)
NOT_ME = phrase(_NOT_ME)
# The first that fits is the reason.
BLOCK_REASONS = {
    BlockReason.FRAUD: NOT_ME,
    BlockReason.STOLEN: phrase(
        "(?<!not )(?:stolen|stole|theft|robbed|mugged|snatched|pickpocket\\w*|chori|chura|चोरी|चुरा)"
    ),
    BlockReason.LOST: phrase("lost|lose|misplaced|missing|not find|left (?:it|my)|swallowed|kho|gum|खो|गुम"),
    BlockReason.DAMAGED: phrase("damaged|broken?|cracked|bent|snapped|melted|worn|scratched|toot|kharab|टूट|खराब"),
}
DISPUTE_REASONS = {
    Reason.DUPLICATE: phrase(
        "duplicate\\w*|twice|double\\w*|more than once|(?:5000|two|multiple) times|do baar|दो बार|डुप्लिकेट"
    ),
    Reason.UNAUTHORISED: NOT_ME,
    Reason.WRONG_AMOUNT: phrase("(?:wrong|incorrect) amount|amount is (?:wrong|incorrect)|overcharg\\w+|too much"),
    Reason.NOT_RECEIVED: phrase("(?:not|never|havent)(?: been)? (?:receive|received|get|got|arrived?|delivered|came)"),
    Reason.CANCELLED: phrase("cancelled|canceled|returned"),
}
_A_NEW_CARD = "(?:replac\\w+(?: card)?|new (?:card|one)|another (?:card|one)|reissue|रिप्लेसमेंट|नया कार्ड|naya card)"
NO_REPLACEMENT = phrase(
    f"""(?:no|not|without)(?: (?:need|want|send|order|issue|for|of|me|a|an|any|the|to))* {_A_NEW_CARD}|
    {_A_NEW_CARD} (?:nahi|mat|नहीं|मत)|(?:only|just|sirf|सिर्फ) (?:block|ब्लॉक)|block (?:it )?only"""
)
REPLACEMENT = phrase(_A_NEW_CARD)
NOT_LOST = phrase(
    "(?:not|havent|hasnt|isnt|wasnt|never)(?: been)? (?:lost|lose|stolen|missing)|(?:i|have) found (?:it|my)"
)
A_REQUEST = phrase("block|freeze|hotlist|lock|cancel|stop")
AN_EARLIER_STATEMENT = phrase("previous|earlier|one before(?: that)?|before (?:that|last)|pichla|pichle|पिछला|पिछले")
PLACES = {"first|top|1 st": 0, "second|2 nd": 1, "third|3 rd": 2, "fourth|4 th": 3, "fifth|5 th": 4}
OTHER_CARD = phrase("other (?:card|one)")
NOT_THEIRS = phrase(
    "(?:(?:wife|husband|brother|sister|father|mother|mom|mum|dad|son|daughter|friend)s|his|her|their) (?:credit )?card"
)
# These leave a follow-up with nothing but filler: "the card ending 4417", "that charge from yesterday".
NOUNS = phrase("credit|cards?|ending|charge|transaction|purchase|statement|cc|tx|because|has|its|got|send|someone|too")
_ENDING = re.compile(r"\b(?:(?:ending|ends|digits)(?: in| with| are)? |xxxx)(\d{4})\b|\b(cc-\d+)\b")
_TRANSACTION = re.compile(r"\btx[- ]?(\d{1,18})\b")


def cards_of(turn: TurnContext) -> list[Result]:
    return [result for result in turn.context if result.name == "credit_card"]


def names_of(card: Result) -> list[str]:
    return [fact.value for fact in card.facts if fact.role in (roles.CARD_ID.name, roles.LAST_FOUR.name)]


def under_discussion(turn: TurnContext) -> str | None:
    own = {card.subject for card in cards_of(turn)}
    for past in reversed(turn.history):
        if subjects := own & {fact.subject for fact in past.shown_facts}:
            return subjects.pop() if len(subjects) == 1 else None
    return None


def last_listed(turn: TurnContext) -> list[str]:
    """The transactions in the last reply, in the order in which it showed them."""
    facts = (fact for past in turn.history[-1:] for call in past.calls for fact in call.facts)
    return list(dict.fromkeys(fact.value for fact in facts if fact.role == roles.TRANSACTION_ID.name))


def read_slots(turn: TurnContext, said: Said, around: Said) -> Slots:
    values = read_cards(turn, said) | read_reasons(around.words) | read_month(said)
    chosen, used = read_charge(turn, around)
    rest = " ".join(word for word in said.words.split() if word not in used)
    if not (values or chosen):
        return Slots({}, said.words)
    reasons = [NO_FRAUD, NO_REPLACEMENT, REPLACEMENT]
    # "It was stolen" is a detail of some request, but "I lost my card" is a request of its own.
    if "card" not in said.words.split():
        reasons += [*BLOCK_REASONS.values(), *DISPUTE_REASONS.values()]
    for pattern in (*reasons, AN_EARLIER_STATEMENT, OTHER_CARD, NOUNS, phrase(AMOUNT)):
        rest = pattern.sub("", rest)
    return Slots(values | chosen, rest)


def read_cards(turn: TurnContext, said: Said) -> Json:
    """Digits that are not those of the customer's card go to the tool, which refuses them."""
    text = fold(said.text)
    named = [
        card.subject
        for card in cards_of(turn)
        if any(re.search(rf"(?<![\w₹,.-]){re.escape(fold(name))}(?!\w)", text) for name in names_of(card))
    ] or ["".join(found) for found in _ENDING.findall(text)]
    if not named and OTHER_CARD.search(said.words) and (current := under_discussion(turn)):
        named = [card.subject for card in cards_of(turn) if card.subject != current]
    values: Json = {ACCOUNTS: [*named]} if named else {}
    return values | ({"not_theirs": True} if NOT_THEIRS.search(said.words) else {})


def read_reasons(words: str) -> Json:
    affirmed = NOT_LOST.sub("", NO_FRAUD.sub("", words))
    values: Json = {}
    for slot, reasons in (("block_reason", BLOCK_REASONS), ("dispute_reason", DISPUTE_REASONS)):
        if reason := next((reason for reason, pattern in reasons.items() if pattern.search(affirmed)), None):
            values[slot] = reason.value
    if affirmed != words:
        values.setdefault("block_reason", BlockReason.OTHER.value)
    if NOT_LOST.search(words) and not (A_REQUEST.search(words) or REPLACEMENT.search(words)):
        values["has_it"] = values["block_reason"] == BlockReason.OTHER
    if NO_REPLACEMENT.search(words) or REPLACEMENT.search(words):
        values["replace"] = not NO_REPLACEMENT.search(words)
    return values


def read_month(said: Said) -> Json:
    if month := next((each for each in find_dates(said.text) if each.month), None):
        return {"month": said.text[month.start : month.end]}
    return {"month": PREVIOUS} if AN_EARLIER_STATEMENT.search(said.words) else {}


def read_charge(turn: TurnContext, said: Said) -> tuple[Json, set[str]]:
    """A transaction's id or the words that describe it, and the words that it took."""
    text = fold(said.text)
    if found := _TRANSACTION.search(text):
        return {"transaction": f"TX-{found[1]}", "charge": None}, set()
    cards, listed = cards_of(turn), last_listed(turn)
    for words, place in PLACES.items():
        pattern = phrase(f"(?:{words})(?= one| charge| transaction| purchase|$)")
        if place < len(listed) and len(listed) > 1 and pattern.search(said.words) and "loan" not in said.words:
            return {"transaction": listed[place], "charge": None}, set(re.split("[| ]", words))
    merchants = [str(name) for card in cards if isinstance(names := card.data["merchants"], list) for name in names]
    description = describe(said.text, merchants, turn.today, [name for card in cards for name in names_of(card)])
    if not description.tests:
        return {}, set()
    used = set(WORD.findall(text)) - set(WORD.findall(description.rest))
    return {"transaction": None, "charge": said.text}, used | {"st", "nd", "rd", "th", "yesterdays", "todays"}
