"""What a random order of the key's items earns on average."""

from functools import cache
from itertools import permutations

import numpy as np

from xlgen.ordering.key.scheme import Scheme
from xlgen.ordering.methods import Method
from xlgen.ordering.question import Ordering
from xlgen.ordering.reference.marking import BEST_SHARE, Batch
from xlgen.ordering.reference.parsing import Reading

# Up to this many items every order is scored, so the mean is exact.
EXACT_UP_TO = 8

_SEED = 2022
_SAMPLED_ITEMS = 100_000


@cache
def _random_answers(n: int) -> Reading:
    if n <= EXACT_UP_TO:
        orders = np.array([*permutations(range(1, n + 1))], np.int8)
    else:
        in_order = np.tile(np.arange(1, n + 1, dtype=np.int8), (_SAMPLED_ITEMS // n, 1))
        orders = np.random.Generator(np.random.PCG64(_SEED)).permuted(in_order, axis=1)
    nothing = np.zeros(len(orders), np.int8)
    return Reading(nothing, orders.T.copy(), nothing, nothing.astype(bool))


def _mean(batch: Batch, method: Method) -> float:
    return round(float(batch.result(BEST_SHARE + method.id).mean()), 12)


def guessing_level(scheme: Scheme) -> float:
    """The mean share under the question's own method, ties, accepted orders and settings."""
    return _mean(Batch(scheme, _random_answers(scheme.items.n)), scheme.method)


@cache
def plain_guessing_levels(n: int, methods: tuple[Method, ...]) -> list[float]:
    """The same under each method for one right order of n items, by closed forms where they are known."""
    batch = Batch(Scheme(Ordering(" ".join(map(str, range(n))))), _random_answers(n))
    return [method.guess(n) if method.guess else _mean(batch, method) for method in methods]
