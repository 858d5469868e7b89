"""Methods that count the pairs in the right order (Amma 2022)."""

from collections.abc import Callable, Mapping

import numpy as np

from xlgen.formula import Expr, fn
from xlgen.ordering.methods.method import Method
from xlgen.ordering.methods.orders import Array, Orders
lazy from xlgen.ordering.methods.cells import Totals


def _gradient(orders: Orders) -> Array:
    total = np.zeros(orders.places.shape[1], np.int32)
    for gap, right in enumerate(orders.right_pairs_by_gap, start=1):
        total += right * np.int32(orders.n - gap)
    return total.astype(float)


def _weighted(orders: Orders) -> Array:
    if orders.weights is None:
        return orders.right_pairs.copy()
    total = np.zeros(orders.places.shape[1])
    for item in range(orders.n - 1):
        total += orders.weights[item, item + 1 :] @ (orders.leading[item] < orders.places[item + 1 :])
    return total


# The Matrix sheet works these three out for itself, from its own pair columns.
FROM_PAIRS: Mapping[str, Callable[[Totals], Expr]] = frozendict(
    lm=lambda c: c.right_pairs,
    tau=lambda c: 4 * c["lm"] / (c.n * (c.n - 1)) - 1,
    # In floating point the paper's equation often misses the whole number.
    distance=lambda c: fn.ROUND((1 - c["tau"]) * c.n * (c.n - 1) / 4, 0),
)

LM = Method(
    id="lm",
    value=lambda o: o.right_pairs,
    formula=FROM_PAIRS["lm"],
    matches_in_turn=True,
    maximum=lambda of: of.pair_count,
    example=6,
    guess=lambda n: 0.5,
    is_whole=True,
)
TAU = Method(
    id="tau",
    value=lambda o: (2 * o.right_pairs - o.pair_count) / o.pair_count,
    formula=FROM_PAIRS["tau"],
    matches_in_turn=True,
    follows_others=True,
    example=0.2,
    can_leave_range=True,
)
DISTANCE = Method(
    id="distance",
    value=lambda o: o.pair_count - o.right_pairs,
    formula=FROM_PAIRS["distance"],
    matches_in_turn=True,
    follows_others=True,
    maximum=None,
    example=4,
    is_whole=True,
)
LM_GRADIENT = Method(
    id="lm_gradient",
    value=_gradient,
    formula=lambda c: c.n * c.right_pairs - c.right_gaps,
    maximum=lambda of: of.pair_count * (2 * of.n - 1) / 3,
    example=18,
    guess=lambda n: 0.5,
    is_whole=True,
)
LM_WEIGHTED = Method(
    id="lm_weighted",
    value=_weighted,
    formula=lambda c: c.weighted_pairs,
    maximum=lambda of: of.total_weight,
    # An item whose pairs all weigh nothing must still be there for full marks.
    needs_every_item=True,
    example=6,
    guess=lambda n: 0.5,
)
