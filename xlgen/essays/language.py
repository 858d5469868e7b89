"""What the reference texts say about Japanese: how rare words are, their LSI vectors, usual grammar."""

import math
from dataclasses import dataclass
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlgen.essays.bags import Bag, Bags, Keys
from xlgen.essays.roles import Grammar

PROFILES = Path(__file__).with_name("profiles")
LANGUAGE_FILE = "language.npz"
KANJI_IN_LSI = 0.7
"""The weight of a text's kanji beside its words."""


class Lexicon(NamedTuple):
    """The known keys of one kind of bag, in order. The last row stands for every key that is not known."""

    keys: Keys
    rarity: NDArray[np.float32]

    def rows(self, keys: Keys) -> NDArray[np.intp]:
        rows = self.keys.searchsorted(keys)
        return np.where(self.keys[rows] == keys, rows, len(self.keys) - 1)

    def weigh(self, bag: Bag) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """Each key's row, and its TF-IDF weight in a vector of length 1."""
        rows = self.rows(bag.keys)
        weights = (1 + np.log(bag.counts)) * self.rarity[rows]
        return rows, weights / (math.sqrt(weights @ weights) or 1)


class Vectors(NamedTuple):
    """LSI vectors, one for each row of a lexicon, in a byte a number."""

    steps: NDArray[np.int8]
    step: NDArray[np.float32]

    @classmethod
    def of(cls, vectors: NDArray[np.float64]) -> "Vectors":
        step = np.maximum(np.abs(vectors).max(axis=1), 1e-12) / 127
        return cls(np.rint(vectors / step[:, None]).astype(np.int8), step.astype(np.float32))

    def total(self, rows: NDArray[np.intp], weights: NDArray[np.float64]) -> NDArray[np.float64]:
        # Not `@`: BLAS would wake its threads for each of these small products, and leave them spinning.
        total: NDArray[np.float64] = np.einsum(
            "k,kd", weights * self.step[rows], self.steps[rows].astype(float)
        )
        return total


@dataclass(frozen=True)
class Language:
    lexicons: tuple[Lexicon, ...]
    """One for each field of Bags."""
    vectors: tuple[Vectors, ...]
    """For the words and for the kanji."""
    grammar: Grammar

    def save(self, path: Path) -> None:
        pairs = sorted(self.grammar.counts)
        arrays: dict[str, Any] = {
            "role_pairs": pairs,
            "role_pair_counts": [self.grammar.counts[pair] for pair in pairs],
            "role_pair_is_usual": [pair in self.grammar.usual for pair in pairs],
        }
        for kind, lexicon in zip(Bags._fields, self.lexicons, strict=True):
            arrays |= {f"{kind}_keys": lexicon.keys, f"{kind}_rarity": lexicon.rarity}
        for kind, vectors in zip(Bags._fields, self.vectors, strict=False):
            arrays |= {f"{kind}_steps": vectors.steps, f"{kind}_step": vectors.step}
        np.savez_compressed(path, **arrays)


@cache
def load_language(path: Path = PROFILES / LANGUAGE_FILE) -> Language:
    with np.load(path, allow_pickle=False) as arrays:
        pairs = list(map(tuple, arrays["role_pairs"].tolist()))
        counts = dict(zip(pairs, arrays["role_pair_counts"].tolist(), strict=True))
        return Language(
            tuple(Lexicon(arrays[f"{kind}_keys"], arrays[f"{kind}_rarity"]) for kind in Bags._fields),
            tuple(Vectors(arrays[f"{kind}_steps"], arrays[f"{kind}_step"]) for kind in Bags._fields[:2]),
            Grammar(counts, compress(pairs, arrays["role_pair_is_usual"])),
        )
