"""Methods that ask what stands directly beside each item."""

import math

import numpy as np

from xlgen.formula import Expr, fn
from xlgen.ordering.methods.method import Method
from xlgen.ordering.methods.orders import Array, Orders, count
lazy from xlgen.ordering.methods.cells import Cells


def _continuity(orders: Orders) -> Array:
    """The geometric mean, over run lengths 2 to n, of the share of unbroken right runs plus a small alpha."""
    n, alpha = orders.n, orders.continuity_alpha
    logs = np.full(orders.places.shape[1], (n - 1) * math.log(alpha))
    runs = orders.followed
    for possible in range(n - 1, 0, -1):
        if not runs.any():
            break
        logs += np.log1p(np.arange(possible + 1) / (possible * alpha)).take(count(runs))
        runs = runs[:-1] & runs[1:]
    mean: Array = np.exp(logs / ((n - 1) * (math.log(10) if orders.continuity_log10 else 1)))
    return mean


def _continuity_formula(c: Cells) -> Expr:
    """Each run length adds its gain over a length that has no right run."""
    gains = c.total(
        "continuity_gains",
        [
            fn.IF(c.adjacent < links, 0, fn.LN(1 + runs / (c.n - links) / c.continuity_alpha))
            for links, runs in enumerate(c.right_runs, start=1)
        ],
    )
    return (c.continuity_alpha * fn.EXP(gains / (c.n - 1))) ** c.continuity_power


ADJACENT = Method(
    id="adjacent",
    value=lambda o: o.adjacent,
    formula=lambda c: c.adjacent,
    maximum=lambda of: of.n - 1,
    example=2,
    guess=lambda n: 1 / n,
    is_whole=True,
)
NEXT = Method(
    id="next",
    value=lambda o: (o.adjacent + o.last_right) / o.n,
    formula=lambda c: (c.adjacent + c.last_right) / c.n,
    example=0.6,
    guess=lambda n: 1 / n,
)
PREVIOUS = Method(
    id="previous",
    value=lambda o: (o.adjacent + o.first_right) / o.n,
    formula=lambda c: (c.adjacent + c.first_right) / c.n,
    example=0.4,
    guess=lambda n: 1 / n,
)
NEIGHBOURS = Method(
    id="neighbours",
    value=lambda o: (2 * o.adjacent + o.first_right + o.last_right) / (2 * o.n),
    formula=lambda c: (2 * c.adjacent + c.first_right + c.last_right) / (2 * c.n),
    example=0.5,
    guess=lambda n: 1 / n,
)
CONTINUITY = Method(
    id="continuity",
    value=_continuity,
    formula=_continuity_formula,
    example=0.0047,
    can_leave_range=True,
)
