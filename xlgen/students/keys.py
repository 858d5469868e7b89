"""IDs, names, emails and classes in the forms in which they are compared.

A key is the 64-bit hash of a folded text, so that whole columns compare at once. The key 0 says nothing.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlgen.spelling.folding import END, folded, joined
from xlgen.students import words
lazy from xlgen.students.people import People

type Array = NDArray[Any]

# Few enough for their texts to stay in the processor's cache.
_AT_ONCE = 4_000
# Any large odd number mixes two hashes.
_MIXER = 6_364_136_223_846_793_005


def plain_texts(texts: Sequence[str], ignored: Sequence[str], *, zeros_count: bool = True) -> list[str]:
    text = END + folded(joined(texts))
    for each in ignored:
        text = text.replace(each, "")
    while not zeros_count and f"{END}0" in text:
        text = text.replace(f"{END}000", END).replace(f"{END}0", END)
    return text.split(END)[1 : len(texts) + 1]


def hashes(texts: Sequence[str]) -> Array:
    return np.fromiter(map(hash, texts), np.int64, len(texts))


def combined(first: Array, second: Array) -> Array:
    mixed: Array = first * _MIXER + second
    return mixed


def differ(first: Array, second: Array) -> Array:
    differs: Array = (first != second) & (first != 0) & (second != 0)
    return differs


class Keys:
    """Each of a table's columns as keys, one for every row, worked out when first needed."""

    def __init__(self, people: People) -> None:
        self.people = people

    def _keys(self, texts: Sequence[str], ignored: Sequence[str], *, zeros_count: bool = True) -> Array:
        keys = np.zeros(len(self.people), np.int64)
        for start in range(0, len(texts), _AT_ONCE):
            some = slice(start, start + _AT_ONCE)
            keys[some] = hashes(plain_texts(texts[some], ignored, zeros_count=zeros_count))
        return np.where(np.isin(keys, hashes(["", *words.PLACEHOLDERS])), 0, keys)

    @cached_property
    def ids(self) -> Array:
        return self._keys(self.people.ids, words.IGNORED, zeros_count=False)

    @cached_property
    def names(self) -> Array:
        return self._keys(self.people.names, words.IGNORED_IN_NAMES)

    @cached_property
    def emails(self) -> Array:
        """Microsoft Forms writes "anonymous" for everyone where it has no address."""
        addresses = [each if "@" in each or "＠" in each else "" for each in self.people.emails]
        return self._keys(addresses, words.IGNORED)

    @cached_property
    def classes(self) -> Array:
        return self._keys(self.people.classes, words.IGNORED_IN_CLASSES, zeros_count=False)

    @cached_property
    def numbers(self) -> Array:
        return (
            self._keys(self.people.numbers, words.IGNORED, zeros_count=False)
            if self.people.numbers
            else self.ids
        )

    def in_class(self, keys: Array) -> Array:
        return np.where(keys == 0, 0, combined(keys, self.classes))
