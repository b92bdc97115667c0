"""Learns the intents from their examples, by kernel ridge regression on meaning and spelling together.

A score is near 1 for a sentence like an intent's examples, and near 0 for one unlike any example.
"""

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from servicing.planners.local.encoder import Encoder, Matrix, load_encoder
from servicing.planners.local.ngrams import Ngrams
from servicing.planners.local.spelling import Speller, is_hindi, plain_words
from servicing.workflows.intents import Said

RIDGE = 0.15
SHARPNESS = 2.0
MEANING_SHARE = 0.65

_learning = threading.Lock()


@dataclass(frozen=True)
class Match:
    intent: str
    score: float
    # How far ahead of the next intent it is.
    margin: float


class Recogniser:
    def __init__(self, examples: Mapping[str, Sequence[str]], encoder: Encoder | None) -> None:
        groups = [[plain_words(example) for example in group] for group in examples.values()]
        sentences = [sentence for group in groups for sentence in group]
        self.intents = list(examples)
        self.encoder = encoder
        self.speller = Speller(sentences)
        self.ngrams = Ngrams(sentences)
        targets = np.repeat(np.eye(len(groups), dtype=np.float32), [len(group) for group in groups], axis=0)
        ridge = RIDGE * np.eye(len(sentences), dtype=np.float32)
        spelling = np.array([self.ngrams.similarities(sentence) for sentence in sentences])
        self.by_spelling = np.linalg.solve(spelling + ridge, targets)
        if encoder:
            self.embeddings = np.concatenate([encoder.encode_examples(group) for group in groups])
            self.by_both = np.linalg.solve(blend(self.embeddings @ self.embeddings.T, spelling) + ridge, targets)

    def hear(self, text: str) -> Said:
        return Said(text, self.speller.mend(plain_words(text)))

    def match(self, said: Said) -> Match:
        spelling = self.ngrams.similarities(said.words)
        # The embeddings know only English.
        if self.encoder and not is_hindi(said.words):
            scores = blend(self.embeddings @ self.encoder.encode([said.words])[0], spelling) @ self.by_both
        else:
            scores = spelling @ self.by_spelling
        second, best = np.argsort(scores)[-2:]
        return Match(self.intents[best], float(scores[best]), float(scores[best] - scores[second]))


def blend(meaning: Matrix, spelling: Matrix) -> Matrix:
    return np.asarray(MEANING_SHARE * np.exp(SHARPNESS * (meaning - 1)) + (1 - MEANING_SHARE) * spelling, np.float32)


def read_examples(files: Iterable[Path]) -> dict[str, list[str]]:
    examples: dict[str, list[str]] = {}
    for file in files:
        group: list[str] = []
        for line in map(str.strip, file.read_text(encoding="utf-8").splitlines()):
            if line.startswith("["):
                group = examples.setdefault(line.strip("[]"), [])
            elif line and not line.startswith("#"):
                group.append(line)
    return examples


def recogniser_for(files: tuple[Path, ...]) -> Recogniser:
    """Blocks while it learns, which it does once for each mix of workflows."""
    with _learning:
        return _learn(files, load_encoder())


@cache
def _learn(files: tuple[Path, ...], encoder: Encoder | None) -> Recogniser:
    return Recogniser(read_examples(files), encoder)
