"""Splits a message into tokens, and works out which of them spell characters."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from servicing.payments.spelling import vocabulary as v

WESTERN = str.maketrans("०१२३४५६७८९’", "0123456789'")
# A date, or a figure with commas or decimals, is one token, so that no part of it is read as digits.
TOKEN = re.compile(
    r"(?P<figure>(?<![0-9])(?:[0-9]{1,3}(?:,[0-9]{2,3}){0,4},[0-9]{3}|[0-9]+\.[0-9]{2}(?!\.[0-9])"
    r"|[0-9]{1,2}[-/.][0-9]{1,2}[-/.]20[0-9]{2})(?![0-9]))"
    r"|a/c\b|x-ray\b|i f s c\b|[a-z0-9]+(?:'[a-z]+)?|[\u0900-\u0963]+|\S",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Token:
    # In small letters.
    text: str
    start: int
    end: int
    # The capitals and digits that it spells. An ordinary word has none.
    chars: str = ""
    note: str = ""
    # "S as in Faridabad"
    clashes: bool = False
    in_capitals: bool = False


def tokens_of(message: str) -> list[Token]:
    plain = []
    for found in TOKEN.finditer(message.translate(WESTERN)):
        text = "sum" if found["figure"] else re.sub(r"(?<=\w)['/\- ]", "", found[0].lower())
        western = found[0] == message[found.start() : found.end()] or "'" in found[0]
        note = "" if western else "Devanagari digits were read as 0 to 9."
        if not text.isspace():
            plain.append(Token(text, *found.span(), note=note, in_capitals=found[0].isupper()))
    spelt, at = [], 0
    while at < len(plain):
        token, width = spelling_at(plain, at)
        spelt.append(token)
        at += width
    return without_money(spelt)


def text_at(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].text if 0 <= at < len(tokens) else ""


def character(text: str) -> str:
    if len(text) == 1 and text.isascii() and text.isalnum():
        return text.upper()
    return v.DIGITS.get(text) or v.LETTERS.get(text, "")


def spelling_at(plain: Sequence[Token], at: int) -> tuple[Token, int]:
    """The token that starts here, and how many plain ones it takes."""
    token, following = plain[at], text_at(plain, at + 1)

    def joined(width: int, chars: str, *, clashes: bool = False) -> tuple[Token, int]:
        said = " ".join(each.text for each in plain[at : at + width])
        note = f"“{said}” was read as {chars}." if width > 1 and not clashes else token.note
        return Token(said, token.start, plain[at + width - 1].end, chars, note, clashes), width

    if token.text in v.REPEATS and character(following):
        return joined(2, character(following) * int(v.REPEATS[token.text]))
    if token.text in v.TENS:
        unit = v.DIGITS.get(following, "0")
        return joined(1 if unit == "0" else 2, v.TENS[token.text] + unit)
    if following in v.WORD_BEFORE and (letter := character(text_at(plain, at + 2))).isalpha():
        return joined(3, letter, clashes=disagree(letter, token.text))
    char = character(token.text)
    if token.text in ("do", "दो") and not means_two(text_at(plain, at - 1), following):
        return token, 1
    for link in v.WORD_AFTER if char.isalpha() else ():
        *between, word = (text_at(plain, at + step) for step in range(1, len(link) + 2))
        if tuple(between) == link and word[:1].isalpha() and token.text + link[0] != "ilike":
            return joined(len(link) + 2, char, clashes=disagree(char, word))
    typed = token.text.isascii() and token.text.isalnum() and not token.text.isalpha() and token.text not in v.ORDINALS
    chars = char or v.TEENS.get(token.text) or (token.text.upper() if typed else "")
    return replace(token, chars=chars), 1


def means_two(before: str, after: str) -> bool:
    """The Hindi "do" also ends a request, as in "bhej do", and is an English word."""
    return before not in v.BEFORE_DO and any(character(text) or text in v.BESIDE_A_DIGIT for text in (before, after))


def disagree(letter: str, word: str) -> bool:
    return word.isascii() and word[0].upper() != letter


def without_money(tokens: list[Token]) -> list[Token]:
    """The figure beside "₹", "rupees" or "thousand" spells nothing."""
    return [
        replace(token, chars="")
        if token.chars.isdigit()
        and (money_before(tokens, at) or (text_at(tokens, at + 1) in v.AFTER_MONEY and not leads_money(tokens, at + 1)))
        else token
        for at, token in enumerate(tokens)
    ]


def money_before(tokens: Sequence[Token], at: int) -> bool:
    return text_at(tokens, at - 2 if text_at(tokens, at - 1) == "." else at - 1) in v.BEFORE_MONEY


def leads_money(tokens: Sequence[Token], at: int) -> bool:
    """In "… 1842 Rs 500", the Rs belongs to what follows."""
    after = text_at(tokens, at + 2 if text_at(tokens, at + 1) == "." else at + 1)
    return tokens[at].text in v.BEFORE_MONEY and (after.isdigit() or after == "sum")


def label_before(tokens: Sequence[Token], at: int) -> str:
    """The word that introduces what starts here: "account" in "account number is 5010…"."""
    near = (token.text for token in reversed(tokens[max(at - 6, 0) : at]))
    return next((text for text in near if text not in v.LINKS), "")
