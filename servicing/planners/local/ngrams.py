"""How alike two sentences are in their spelling. It needs no download, and reads any script."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from servicing.planners.local.matrices import Matrix

SIZES = (3, 4)


def grams(words: str) -> set[str]:
    padded = [f" {word} " for word in words.split()]
    pieces = {word[at : at + size] for word in padded for size in SIZES for at in range(len(word) - size + 1)}
    return pieces | {f"<{word}>" for word in padded} | {first + second for first, second in pairwise(padded)}


class Ngrams:
    """TF-IDF over character n-grams, words and pairs of words, as an inverted index of the examples."""

    def __init__(self, examples: Sequence[str], synonyms: Mapping[str, str]) -> None:
        self.synonyms = synonyms
        found = [grams(self.glossed(example)) for example in examples]
        spread = Counter(gram for each in found for gram in each)
        self.size = len(examples)
        self.weights = {gram: math.log(1 + self.size / count) ** 2 for gram, count in spread.items()}
        # What no example has still counts towards a sentence's length, which sets strange sentences apart.
        self.unseen = math.log(1 + self.size) ** 2
        holders: dict[str, list[int]] = {gram: [] for gram in spread}
        for row, each in enumerate(found):
            for gram in each:
                holders[gram].append(row)
        self.holders = {gram: np.array(rows) for gram, rows in holders.items()}
        self.lengths = np.array([self.length(each) for each in found])

    def glossed(self, words: str) -> str:
        return " ".join(self.synonyms.get(word, word) for word in words.split())

    def length(self, found: set[str]) -> float:
        return math.sqrt(math.fsum(self.weights.get(gram, self.unseen) for gram in found)) or 1.0

    def similarities(self, words: str) -> Matrix:
        """The cosine with each example."""
        found = grams(self.glossed(words))
        known = sorted(gram for gram in found if gram in self.holders)
        if not known:
            return np.zeros(self.size, dtype=np.float32)
        rows = [self.holders[gram] for gram in known]
        weights = np.repeat([self.weights[gram] for gram in known], [len(each) for each in rows])
        shared = np.bincount(np.concatenate(rows), weights, self.size)
        return np.asarray(shared / self.lengths / self.length(found), dtype=np.float32)
