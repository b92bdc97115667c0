"""One spelling for text that looks the same to a reader: case, digit script, width and invisible marks."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

THIN_SPACE = "\u2009"
UNREADABLE = "\ufffc"  # stands for a numeral that has no place value, such as ², ⑦ or Ⅻ
OTHER_CURRENCY = "¤"

_KNOWN_SIGNS = "₹$£€¥＄￡￥"
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")
_SPECIAL = {
    **dict.fromkeys("\u00a0\u2007\u2009\u200a\u202f", THIN_SPACE),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("\u202d\u202e", UNREADABLE),  # direction overrides show digits in another order
    **{fraction: fraction for fraction in "¼½¾"},
    **dict.fromkeys("\u0335\u0336\u0337\u0338", "~"),  # a stroke through a word is no mere accent
    UNREADABLE: " ",
    "\u093c": "",  # the nukta is optional in everyday Hindi
    "ँ": "ं",
    "’": "'",
    "₨": "₹",
    "॰": ".",
    "٫": ".",
    "٬": ",",
    "٪": "%",
}


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    """At most one character, so that offsets can be mapped back."""
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if character.isnumeric():
        return UNREADABLE
    if unicodedata.category(character) in ("Cf", "Mn", "Me") and not "\u0900" <= character <= "\u097f":
        return ""
    if unicodedata.category(character) == "Sc" and character not in _KNOWN_SIGNS:
        return OTHER_CURRENCY
    parts = unicodedata.normalize("NFKD", character).lower()
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    return plain if len(plain) == 1 else character


def fold(text: str) -> str:
    return _NON_ASCII.sub(lambda run: "".join(map(_fold_character, run[0])), text).lower()


def fold_with_offsets(text: str) -> tuple[str, Sequence[int]]:
    """The folded text, and where each of its positions, the end included, lies in the original."""
    folded = fold(text)
    if len(folded) == len(text):
        return folded, range(len(text) + 1)
    dropped = {character for character in set(text) if not _fold_character(character)}
    return folded, [*(at for at, character in enumerate(text) if character not in dropped), len(text)]


def word_set(words: str) -> frozenset[str]:
    return frozenset(fold(words).split())


def word_table(spellings: dict[str, str]) -> dict[str, str]:
    """Maps each of the space-separated spellings to its key."""
    return {word: meaning for meaning, words in spellings.items() for word in word_set(words)}
