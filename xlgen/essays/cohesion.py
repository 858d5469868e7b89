"""Whether neighbouring sentences have more in common than any two sentences of the same essay."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import chain, count, pairwise

import numpy as np
from numpy.typing import NDArray

from xlgen.essays.words import Sentence

# Sentences are compared within stretches of at most this many, which keeps the work linear in their number.
_LONGEST_STRETCH = 150
_FEWEST_SENTENCES = 4


def _likeness(sentences: Sequence[Sentence]) -> NDArray[np.float64]:
    """How alike each two sentences are in words and kanji. What few sentences share counts most."""
    bags = [dict.fromkeys(chain(s.lemmas, s.kanji)) for s in sentences]
    rows = np.repeat(np.arange(len(bags)), list(map(len, bags)))
    first_places: dict[str, int] = {}
    keys = np.fromiter(map(first_places.setdefault, chain.from_iterable(bags), count()), np.intp, len(rows))
    spread = np.bincount(keys)
    weights = 1 / spread[keys]
    weights /= np.bincount(rows, weights)[rows]
    # Only what occurs in two sentences or more needs a column.
    columns, is_shared = np.cumsum(spread > 1), spread[keys] > 1
    table = np.zeros((len(bags), columns[-1]))
    table[rows[is_shared], columns[keys[is_shared]] - 1] = np.sqrt(weights[is_shared])
    likeness: NDArray[np.float64] = np.sqrt(np.einsum("ik,jk->ij", table, table))
    np.fill_diagonal(likeness, 0)
    return likeness


def _surplus(pairs: NDArray[np.float64]) -> NDArray[np.float64]:
    """What each pair has beyond what its two sentences have with all the others, scaled to length 1."""
    n = len(pairs)
    usual = pairs.sum(axis=1) / (n - 2)
    surplus: NDArray[np.float64] = pairs - usual[:, None] - usual + pairs.sum() / ((n - 1) * (n - 2))
    np.fill_diagonal(surplus, 0)
    size = math.sqrt(np.vdot(surplus, surplus))
    # Sentences that are all equally alike leave nothing but rounding error to divide by.
    return surplus / size if size > 1e-9 else np.zeros_like(surplus)


@cache
def _nearness(n: int) -> NDArray[np.float64]:
    distance = np.abs(np.subtract.outer(np.arange(n), np.arange(n)))
    nearness = np.divide(1, distance, out=np.zeros((n, n)), where=distance > 0)
    # A conclusion that returns to the opening is good order, not disorder.
    nearness[0, -1] = nearness[-1, 0] = 1 / 2
    return _surplus(nearness)


def cohesion(sentences: Sequence[Sentence]) -> tuple[float, list[float]]:
    """Mantel's z for likeness and nearness (0 ± 1 in a random order), and each sentence's tie to the last."""
    ties = [math.inf] * len(sentences)
    stretches = math.ceil(len(sentences) / _LONGEST_STRETCH)
    total = 0.0
    for start, end in pairwise(len(sentences) * cut // stretches for cut in range(stretches + 1)):
        n = end - start
        likeness = _likeness(sentences[start:end])
        if n >= _FEWEST_SENTENCES:
            total += float(np.vdot(_surplus(likeness), _nearness(n))) * math.sqrt(n * (n - 3) / 2)
        ties[start + 1 : end] = likeness.diagonal(1).tolist()
    return total / math.sqrt(stretches), ties
