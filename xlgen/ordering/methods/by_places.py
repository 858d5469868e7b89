"""Methods that ask where each item stands."""

import math

import numpy as np

from xlgen.formula import Expr, flag, fn
from xlgen.ordering.methods.method import Method
from xlgen.ordering.methods.orders import Array, Orders, count
lazy from xlgen.ordering.methods.cells import Cells


def _own_places(orders: Orders) -> Array:
    return np.arange(1, orders.n + 1, dtype=np.int8)[:, None]


def _exact(orders: Orders) -> Array:
    return count(orders.places == _own_places(orders)).astype(float)


def _closeness(orders: Orders) -> Array:
    """An unplaced item counts as far away as an item can be."""
    n = orders.n
    away = (np.abs(orders.places - _own_places(orders)) * (orders.places > 0)).sum(axis=0, dtype=np.int16)
    closeness: Array = 1 - (away + (n - orders.placed) * (n - 1)) / (n * (n - 1))
    return closeness


def _closeness_formula(c: Cells) -> Expr:
    """ABS takes no range, so each difference is multiplied by its own sign."""
    places, own = c.all_places, c.own_places
    away = fn.SUMPRODUCT((places - own) * (2 * (places > own) - 1) * (places > 0))
    return c.placed / c.n - away / (c.n * (c.n - 1))


EXACT = Method(
    id="exact",
    value=_exact,
    formula=lambda c: fn.SUMPRODUCT(1 * c.all_places.eq(c.own_places)),
    maximum=lambda of: of.n,
    example=1,
    guess=lambda n: 1 / n,
    is_whole=True,
)
BINARY = Method(
    id="binary",
    value=lambda o: (_exact(o) == o.n).astype(float),
    formula=lambda c: flag(c["lm"].eq(c.pair_count)),
    matches_in_turn=True,
    follows_others=True,
    example=0,
    guess=lambda n: 1 / math.factorial(n),
    is_whole=True,
    all_or_nothing=True,
)
EDGES = Method(
    id="edges",
    value=lambda o: (o.first_right + o.last_right) / 2,
    formula=lambda c: (c.first_right + c.last_right) / 2,
    # The two ends can be right while the middle is missing.
    needs_every_item=True,
    example=0.5,
    guess=lambda n: 1 / n,
)
CLOSENESS = Method(
    id="closeness",
    value=_closeness,
    formula=_closeness_formula,
    example=0.6,
    guess=lambda n: 1 - (n + 1) / (3 * n),
)
