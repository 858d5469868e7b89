"""What the reference texts say about Japanese at large: how rare words are, their LSI vectors, usual grammar."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlgen.essays.prose import kanji_of
from xlgen.essays.words import Sentence

PROFILES = Path(__file__).with_name("profiles")
LANGUAGE_FILE = "language.npz"
KANJI_IN_LSI = 0.7
"""The weight of a text's kanji beside its words."""

_LETTER_PAIR = re.compile(r"(?=([一-鿿々ァ-ヺーA-Za-z][一-鿿々ぁ-ヺーA-Za-z]))")


class Bags(NamedTuple):
    """A text's words, its kanji and its pairs of letters, counted. Parts let 働く meet 労働."""

    words: Counter[str]
    kanji: Counter[str]
    pairs: Counter[str]


def bags_of(sentences: Sequence[Sentence]) -> Bags:
    words = list(filter(None, chain.from_iterable(s.terms for s in sentences)))
    pairs = _LETTER_PAIR.findall("".join(s.text for s in sentences))
    return Bags(Counter(words), Counter(kanji_of("".join(words))), Counter(pairs))


@dataclass(frozen=True)
class Lexicon:
    """The keys of one kind of bag. Each array has a last row for every key that is not known."""

    rows: dict[str, int]
    rarity: NDArray[np.float64]

    @classmethod
    def of(cls, keys: Iterable[str], rarity: NDArray[np.floating]) -> "Lexicon":
        return cls({key: row for row, key in enumerate(keys)}, rarity.astype(np.float64))

    def weigh(self, bag: Counter[str]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """Each key's row, and its TF-IDF weight in a vector of length 1."""
        rows = np.fromiter(map(self.rows.get, bag, repeat(len(self.rows))), np.intp, len(bag))
        weights = (1 + np.log(np.fromiter(bag.values(), np.float64, len(bag)))) * self.rarity[rows]
        return rows, weights / (math.sqrt(weights @ weights) or 1)


@dataclass(frozen=True)
class Language:
    lexicons: tuple[Lexicon, ...]
    """One for each field of Bags."""
    vectors: tuple[NDArray[np.float32], ...]
    """LSI vectors for the words and for the kanji."""
    usual_role_pairs: frozenset[tuple[str, str]]

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"role_pairs": np.array(sorted(self.usual_role_pairs))}
        for kind, lexicon in zip(Bags._fields, self.lexicons, strict=True):
            arrays[f"{kind}_keys"] = np.frombuffer("\n".join(lexicon.rows).encode(), np.uint8)
            arrays[f"{kind}_rarity"] = lexicon.rarity.astype(np.float16)
        for kind, vectors in zip(Bags._fields, self.vectors, strict=False):
            step = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12) / 127
            arrays[f"{kind}_steps"] = np.rint(vectors / step).astype(np.int8)
            arrays[f"{kind}_step"] = step
        np.savez_compressed(path, **arrays)


@cache
def load_language(path: Path = PROFILES / LANGUAGE_FILE) -> Language:
    with np.load(path, allow_pickle=False) as arrays:
        return Language(
            tuple(
                Lexicon.of(arrays[f"{kind}_keys"].tobytes().decode().split("\n"), arrays[f"{kind}_rarity"])
                for kind in Bags._fields
            ),
            tuple(arrays[f"{kind}_steps"] * arrays[f"{kind}_step"] for kind in Bags._fields[:2]),
            frozenset(map(tuple, arrays["role_pairs"].tolist())),
        )
