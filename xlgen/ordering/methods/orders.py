"""What the NumPy functions work from: many answers' places against one accepted order."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def count(truths: Array) -> Array:
    """How many are true for each answer. No more than 100 can be, and bytes are the quickest to add."""
    total: Array = truths.view(np.int8).sum(axis=0, dtype=np.int8)
    return total


@dataclass(frozen=True)
class Orders:
    """`places[i, answer]` is where the order's item i stands, from 1; 0 if the student left it out."""

    places: NDArray[np.int8]
    weights: Array | None = None
    continuity_alpha: float = 0.001
    continuity_log10: bool = False

    @property
    def n(self) -> int:
        return len(self.places)

    @property
    def pair_count(self) -> int:
        return self.n * (self.n - 1) // 2

    @property
    def total_weight(self) -> float:
        return self.pair_count if self.weights is None else float(np.triu(self.weights, 1).sum())

    @cached_property
    def leading(self) -> Array:
        """Places for the earlier item of a pair: an unplaced item comes before nothing."""
        return (
            np.where(self.places == 0, np.int8(126), self.places) if self.places.min() == 0 else self.places
        )

    @cached_property
    def placed(self) -> Array:
        return count(self.places > 0).astype(float)

    @cached_property
    def right_pairs_by_gap(self) -> list[Array]:
        """Right pairs of items that are 1, 2, ... apart in the order."""
        return [count(self.leading[:-gap] < self.places[gap:]) for gap in range(1, self.n)]

    @cached_property
    def right_pairs(self) -> Array:
        return np.array(np.sum(self.right_pairs_by_gap, axis=0, dtype=np.int16), float)

    @cached_property
    def chains(self) -> Array:
        """The length of the longest ascending chain that ends at each item."""
        chains = (self.places > 0).astype(np.int8)
        for item in range(1, self.n):
            chains[item] += (chains[:item] * (self.leading[:item] < self.places[item]).view(np.int8)).max(
                axis=0
            )
        return chains

    @cached_property
    def longest_chain(self) -> Array:
        longest: Array = self.chains.max(axis=0)
        return longest.astype(float)

    @cached_property
    def followed(self) -> Array:
        """Whether each item has its successor directly after it."""
        followed: Array = self.leading[:-1] + np.int8(1) == self.places[1:]
        return followed

    @cached_property
    def adjacent(self) -> Array:
        return count(self.followed).astype(float)

    @cached_property
    def first_right(self) -> Array:
        right: Array = self.places[0] == 1
        return right.astype(float)

    @cached_property
    def last_right(self) -> Array:
        right: Array = self.leading[-1] == self.placed
        return right.astype(float)

    def staying(self) -> Array:
        """One longest chain, preferring later items; every other item is to be moved."""
        wanted, stays = self.chains.max(axis=0), np.zeros(self.places.shape, bool)
        for item in reversed(range(self.n)):
            stays[item] = (self.chains[item] == wanted) & (wanted > 0)
            wanted = wanted - stays[item]
        return stays
