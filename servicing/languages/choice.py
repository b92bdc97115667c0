"""Which language a reply is in. docs/languages.md has the rules. Pure."""

import re
from dataclasses import dataclass
from enum import StrEnum

from actions.consent import Consent, read_consent
from finance.words.figures import find_figures
from finance.words.folding import fold, word_set


class Language(StrEnum):
    ENGLISH = "en"
    HINDI = "hi"


DEVANAGARI = re.compile("[\u0900-\u0965]")
WORD = re.compile("[a-z\u0900-\u0963]+")
# Fewer words than this, such as "EMI?" or "home loan", are as much Hindi as English.
FEWEST_ENGLISH_WORDS = 3
# None of these is also an English word.
HINGLISH = word_set(
    """aap aapka abhi agar agla agle agli aur baaki baki band bata batao bataiye batana bataye bhai bhejo bhi chahiye
    chahta chahti dena dikha dikhao dikhaiye diya gaya gayi haan hai hain hoga hogi hoon hua hui ka kab kaise kar kardo
    karein karna karni karo karu karun kaun ke ki kitna kitne kitni kiya ko koi kuch kya kyon kyu kyun liye mein mera
    mere meri mujhe nahi nahin pehle raha rahi rakho sakta sakte sakti se tak tha theek thik wala wale wali yeh"""
)

NAMES = {
    Language.HINDI: "hindi|हिंदी|हिन्दी",
    Language.ENGLISH: "english|angre[zj]i|इंग्लिश|अं(?:ग्रे)(?:ज\u093c?|\u095b)ी",
}
_NAME = "|".join(NAMES.values())
_SPEAK = "speak|talk|reply|respond|answer|write|say|tell|explain|continue|repeat|chat|use|switch|change|prefer"
_BOLO = r"(?:bata|bol|samjh|likh|kar|baat|jawab|dij)[a-z]{0,6}|do|(?:बता|बोल|समझा|लिख|कर|कीज|बात|जवाब|दीज|दें|दो)[ऀ-ॣ]{0,5}"
REQUEST = re.compile(
    rf"(?<![a-z])(?:(?:please|pls|can you|could you|do you|now|only|ab|kripya|कृपया|अब) ){{0,3}}(?:"
    rf"(?:(?:{_SPEAK}) (?:(?:to|with|me|it|that|this|again|back|only) ){{0,4}}(?:in )?|in )(?P<after>{_NAME})"
    rf"|(?P<before>{_NAME}) (?:mein|me|mai|main|में|मे)(?: (?:hi|ही|{_BOLO})){{0,4}}"
    rf"|^(?P<alone>{_NAME})(?=(?:,? (?:please|pls|only))?[.!?। ]*$)"
    rf")(?:,? (?:please|pls|only|again|instead|from now on|na|ना)){{0,2}}(?![a-z\u0900-\u0963])",
    re.IGNORECASE,
)
# "Don't reply in Hindi" and "Hindi mein mat bolo" ask for the other language.
DENIED_BEFORE = re.compile(r"\b(?:not|don['’]?t|can['’]?t|cannot|never|stop)(?: \w+)? $", re.IGNORECASE)
DENIED_AFTER = re.compile(r" (?:mat|nahi|nahin|मत|नहीं)(?: \S+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    language: Language
    # The message without the request; empty if it asked nothing else.
    rest: str


def language_request(message: str) -> Request | None:
    """As in "Hindi mein batao" or "What is my EMI? In English please". Of several, the last counts."""
    text, language = " ".join(message.split()), None
    rest, position = "", 0
    for found in REQUEST.finditer(text):
        name = found["after"] or found["before"] or found["alone"]
        is_hindi = bool(re.fullmatch(NAMES[Language.HINDI], name, re.IGNORECASE))
        lead = text[position : found.start()]
        before = DENIED_BEFORE.search(lead)
        after = DENIED_AFTER.match(text, found.end()) if found["before"] else None
        language = Language.HINDI if is_hindi != bool(before or after) else Language.ENGLISH
        rest += lead[: before.start()] if before else lead
        position = (after or found).end()
    if language is None:
        return None
    rest = " ".join(f"{rest} {text[position:]}".split())
    return Request(language, rest.lstrip(",.?!। ").rstrip(", ") if re.search(r"\w", rest) else "")


@dataclass(frozen=True)
class Preference:
    """What is known before a message is read."""

    # The portal's switch.
    chosen: Language = Language.ENGLISH
    # What the customer has asked for in words, in this conversation.
    asked: Language | None = None
    # The last reply's.
    last: Language | None = None

    @property
    def current(self) -> Language:
        return self.last or self.chosen


def choose(message: str, known: Preference) -> tuple[Language, Language | None]:
    """The reply's language, and the request in words that stands afterwards."""
    if request := language_request(message):
        return request.language, request.language
    words = WORD.findall(fold(message))
    if words and 3 * sum(bool(DEVANAGARI.match(word)) for word in words) >= len(words):
        return Language.HINDI, known.asked if known.asked is Language.HINDI else None
    if known.asked:
        return known.asked, known.asked
    if read_consent(message, None) in (Consent.YES, Consent.NO):
        return known.current, None
    for figure in reversed(find_figures(message)):
        message = f"{message[: figure.start]} {message[figure.end :]}"
    words = WORD.findall(fold(message))
    if len(words) < FEWEST_ENGLISH_WORDS:
        return known.current, None
    # Someone who types Latin letters may not read Devanagari, so Hinglish alone does not choose it.
    reads_hindi = Language.HINDI in (known.chosen, known.last)
    return Language.HINDI if reads_hindi and not HINGLISH.isdisjoint(words) else Language.ENGLISH, None
