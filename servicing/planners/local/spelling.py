"""Brings a message and the examples to one spelling."""

import re
from collections import Counter
from collections.abc import Iterable

from finance.words.figures import Figure, Kind, find_figures
from finance.words.folding import fold, word_set, word_table
from servicing.workflows.intents import AMOUNT

WORD = re.compile(r"[a-z\u0900-\u0963]+|\d+")
SHORTEST_MENDED = 5
FEWEST_USES = 3

SHORTHAND = word_table(
    {
        "you": "u",
        "your": "ur",
        "are": "r",
        "please": "pls plz plss kindly",
        "what": "wat wht waht wot",
        "what is": "whats wats",
        "when": "wen whn",
        "when is": "whens",
        "how": "hw",
        "why": "y",
        "much": "mch",
        "next": "nxt",
        "amount": "amt",
        "balance": "bal",
        "account": "acct acc",
        "payment": "pmt pymt",
        "loan": "laon lon",
        "want to": "wanna",
        "i am": "im",
        "i have": "ive",
        "do not": "dont dnt",
        "did not": "didnt",
        "does not": "doesnt",
        "will not": "wont",
        "can not": "cant cannot",
        "thanks": "thx thanx thnx ty tq",
        "instalment": "installment",
        "instalments": "installments",
        "tenure": "tenor",
        "nahi": "nahin nhi",
    }
)
HINGLISH = word_set(
    """hai hain kya mera meri mere mujhe kitna kitni kitne kab kyun kyu kaise karna karo kardo karu karun batao bataiye
    chahiye nahi hoga hogi baki baaki agli agla gaya gayi raha rahi aap dikhao karni sakta sakti sakte kar ka ki ke
    agar bhar hua hui"""
)
# Number words that are seldom amounts by themselves: "the first one", "kar do".
HOMONYMS = word_set("one ek do एक दो")


def is_amount(text: str, figure: Figure) -> bool:
    bare_word = fold(text[figure.start : figure.end]) in HOMONYMS
    return figure.kind in (Kind.MONEY, Kind.NUMBER) and not figure.ordinal and not bare_word


def plain_words(text: str) -> str:
    for figure in reversed(find_figures(text)):
        if is_amount(text, figure):
            text = f"{text[: figure.start]} {AMOUNT} {text[figure.end :]}"
        elif figure.reference:
            text = f"{text[: figure.start]} {re.split('[^A-Z]', figure.reference)[0]} {text[figure.end :]}"
    folded = re.sub(r"\b(pre|fore)[ -](?=pa|clos)", r"\1", fold(text).replace("i'd", "i would").replace("'", ""))
    return " ".join(SHORTHAND.get(word, word) for word in WORD.findall(folded))


def is_hindi(words: str) -> bool:
    return not words.isascii() or not HINGLISH.isdisjoint(words.split())


def shortened(word: str) -> set[str]:
    """The first letter stays: people seldom mistype it, and "repay" is not "prepay"."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))}


class Speller:
    """Mends a word that is one slip away from a word which the examples often use."""

    def __init__(self, examples: Iterable[str], known: Iterable[str]) -> None:
        self.uses = Counter(word for example in examples for word in example.split())
        self.uses.update(dict.fromkeys(known, FEWEST_USES))
        common = [word for word, uses in self.uses.most_common() if uses >= FEWEST_USES]
        self.near = {key: word for word in reversed(common) if len(word) >= SHORTEST_MENDED for key in shortened(word)}

    def mend(self, words: str) -> str:
        return " ".join(map(self.mend_word, words.split()))

    def mend_word(self, word: str) -> str:
        if word in self.uses or len(word) < SHORTEST_MENDED:
            return word
        candidates = sorted(self.near[key] for key in shortened(word) if key in self.near)
        return max(candidates, key=self.uses.__getitem__, default=word)
