"""What a random order of the key's items earns on average."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations

import numpy as np

from xlgen.ordering.marking import BEST_SHARE, Batch
from xlgen.ordering.methods import Method
from xlgen.ordering.parsing import Places, Reading
from xlgen.ordering.quiz import Question
from xlgen.ordering.scheme import Scheme

# Up to this many items every order is scored, so the mean is exact.
EXACT_UP_TO = 8

_SEED = 2022
_SAMPLED_ITEMS = 100_000


def _random_orders(n: int) -> Places:
    if n <= EXACT_UP_TO:
        return np.array([*permutations(range(1, n + 1))], np.int8).T.copy()
    orders = np.tile(np.arange(1, n + 1, dtype=np.int8), (_SAMPLED_ITEMS // n, 1))
    return np.random.Generator(np.random.PCG64(_SEED)).permuted(orders, axis=1).T.copy()


def guessing_levels(scheme: Scheme, methods: Sequence[Method]) -> list[float]:
    """The mean share under each method, with the question's own ties, accepted orders and settings."""
    places = _random_orders(scheme.items.n)
    nothing = np.zeros(places.shape[1], np.int8)
    batch = Batch(scheme, Reading(nothing, places, nothing, nothing.astype(bool)))
    return [round(float(batch.result(BEST_SHARE + method.id).mean()), 12) for method in methods]


@cache
def plain_guessing_levels(n: int, methods: tuple[Method, ...]) -> list[float]:
    """The same for one right order of n items, by closed forms where they are known."""
    unknown = [method for method in methods if not method.guess]
    levels = iter(guessing_levels(Scheme(Question(key=" ".join(map(str, range(n))))), unknown))
    return [method.guess(n) if method.guess else next(levels) for method in methods]
