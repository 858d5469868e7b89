"""What the reference texts say about Japanese: how rare words are, their LSI vectors, what follows what."""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple, get_type_hints

import numpy as np
from numpy.typing import NDArray

from xlgen.essays.model.logistic import Weights
from xlgen.essays.text.arrays import Keys, Mask, Numbers, Places, Tally

PROFILES = Path(__file__).parents[1] / "profiles"
LANGUAGE_FILE = "language.npz"
KANJI_IN_LSI = 0.7
"""The weight of a text's kanji beside its words."""


class Lexicon(NamedTuple):
    """The known keys of one kind, in order. The last row stands for every key that is not known."""

    keys: Keys
    rarity: NDArray[np.float32]

    def rows(self, keys: Keys) -> Places:
        rows = self.keys.searchsorted(keys)
        return np.where(self.keys[rows] == keys, rows, len(self.keys) - 1)

    def knows(self, keys: Keys) -> Mask:
        return self.keys[self.keys.searchsorted(keys)] == keys

    def rarity_of(self, keys: Keys) -> Numbers:
        return self.rarity[self.rows(keys)]

    def weigh(self, bag: Tally) -> tuple[Places, Numbers]:
        """Each key's row, and its TF-IDF weight in a vector of length 1."""
        rows = self.rows(bag.keys)
        weights = (1 + np.log(bag.counts)) * self.rarity[rows]
        return rows, weights / (math.sqrt(weights @ weights) or 1)


class Vectors(NamedTuple):
    """LSI vectors, one for each row of a lexicon, in a byte a number."""

    steps: NDArray[np.int8]
    step: NDArray[np.float32]

    @classmethod
    def of(cls, vectors: Numbers) -> Vectors:
        step = np.maximum(np.abs(vectors).max(axis=1), 1e-12) / 127
        return cls(np.rint(vectors / step[:, None]).astype(np.int8, order="C"), step.astype(np.float32))

    def total(self, rows: Places, weights: Numbers) -> Numbers:
        # Not `@`: BLAS would wake its threads for each of these small products, and leave them spinning.
        return np.einsum("k,kd", (weights * self.step[rows]).astype("f4"), self.steps[rows].astype("f4"))


class Language(NamedTuple):
    words: Lexicon
    kanji: Lexicon
    pairs: Lexicon
    word_vectors: Vectors
    kanji_vectors: Vectors
    role_pairs: Lexicon
    sentence_order: Weights
    wrong_particle: Weights

    def save(self, path: Path) -> None:
        arrays = {
            f"{name}_{field}": array
            for name, part in self._asdict().items()
            for field, array in part._asdict().items()
        }
        np.savez_compressed(path, **arrays)


@cache
def load_language(path: Path = PROFILES / LANGUAGE_FILE) -> Language:
    with np.load(path, allow_pickle=False) as arrays:
        parts = get_type_hints(Language).items()
        return Language(*(kind(*(arrays[f"{name}_{key}"] for key in kind._fields)) for name, kind in parts))
