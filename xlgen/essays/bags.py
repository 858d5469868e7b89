"""A text as counts of its words, its kanji and its pairs of letters. The parts let 働く meet 労働."""

import zlib
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlgen.essays.words import Sentence

Keys = NDArray[np.int64]

_OTHER, _HIRAGANA, _LETTER, _KANJI = range(4)
_SCRIPTS = np.zeros(0x10000, np.uint8)
for _script, _ranges in (
    (_HIRAGANA, ["ぁゖ"]),
    (_LETTER, ["ァヺ", "ーー", "AZ", "az", "々々"]),
    (_KANJI, ["一鿿"]),
):
    for _range in _ranges:
        _SCRIPTS[ord(_range[0]) : ord(_range[1]) + 1] = _script


class Bag(NamedTuple):
    """Distinct keys in order, and how often each occurs. Keys are numbers, so that NumPy can do the work."""

    keys: Keys
    counts: NDArray[np.intp]


class Bags(NamedTuple):
    words: Bag
    kanji: Bag
    pairs: Bag


def word_keys(words: Iterable[str]) -> Keys:
    return np.fromiter(map(zlib.crc32, map(str.encode, words)), np.int64)


def _codes(text: str) -> Keys:
    return np.frombuffer(text.encode("utf-16-le"), "<u2").astype(np.int64)


def bags_of(sentences: Sequence[Sentence]) -> Bags:
    words = list(filter(None, chain.from_iterable(s.terms for s in sentences)))
    in_words, in_text = _codes("".join(words)), _codes("".join(s.text for s in sentences))
    scripts = _SCRIPTS[in_text]
    # A pair that starts with hiragana is nearly always grammar.
    pairs = (in_text[:-1] << 16 | in_text[1:])[(scripts[:-1] > _HIRAGANA) & (scripts[1:] > _OTHER)]
    keys = word_keys(words), in_words[_SCRIPTS[in_words] == _KANJI], pairs
    return Bags(*(Bag(*np.unique(each, return_counts=True)) for each in keys))
