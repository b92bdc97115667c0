"""Compares names across spellings and scripts. Pure."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from finance.words.folding import fold, word_table

WORD = re.compile(r"[a-z\u0900-\u0963]+|\d+")
NEAR = 0.8

# Hindi writes an abbreviation as the names of its letters.
_SPELT_OUT = word_table({"hdfc": "एचडीएफसी", "sbi": "एसबीआई", "icici": "आईसीआईसीआई", "pnb": "पीएनबी", "axis": "एक्सिस"})
_SIGNS = {"ं": "n", "्": "", "ृ": "ri", "च": "ch", "छ": "ch", "ञ": "n", "ङ": "n"}
_SAME_SOUND = (
    ("ee", "i"),
    ("oo", "u"),
    ("w", "v"),
    ("z", "j"),
    ("x", "ks"),
    ("f", "p"),
    ("(?<=[bcdgjkpst])h", ""),
    (r"(.)\1+", r"\1"),
)


def words_in(text: str) -> tuple[str, ...]:
    return tuple(_SPELT_OUT.get(word, word) for word in WORD.findall(re.sub(r"'s\b|'", "", fold(text))))


def _romanised(letter: str) -> str:
    if letter.isascii() or letter in _SIGNS:
        return _SIGNS.get(letter, letter)
    name = unicodedata.name(letter, "").split()[-1:] or [""]
    return {"EE": "e", "OO": "o"}.get(name[0], name[0].lower())


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    sound = "".join(map(_romanised, word))
    if not word.isascii():
        # Each consonant's name ends in "a", which a vowel sign replaces.
        sound = sound.replace("a", "")
    for spelling, same in _SAME_SOUND:
        sound = re.sub(spelling, same, sound)
    return sound


def _outline(word: str) -> str:
    """Devanagari does not write a short "a", nor the "e" of Verma or Iyer, so across scripts they do not count."""
    return re.sub(r"^iy", "y", re.sub(r"er(?![eiou])", "r", _sound(word).replace("a", "")))


def sounds_like(one: str, other: str) -> bool:
    """The same name, written another way: Meena, Mina and मीना."""
    if one.isascii() != other.isascii():
        return len(_outline(one)) > 1 and _outline(one) == _outline(other)
    return one == other or (one.isalpha() and len(one) > 2 and _sound(one) == _sound(other))


def looks_like(one: str, other: str) -> bool:
    """A slip of the finger, or another person: Rakehs and Ramesh both look like Rakesh."""
    if one.isascii() != other.isascii():
        one, other = _outline(one), _outline(other)
    return min(len(one), len(other)) > 3 and not one.isdecimal() and SequenceMatcher(None, one, other).ratio() >= NEAR
