"""Methods that ask what stands directly beside each item."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from xlgen.formula import Expr, add, fn
from xlgen.ordering.methods.method import Method
from xlgen.ordering.methods.orders import Array, Orders, count

if TYPE_CHECKING:
    from xlgen.ordering.methods.cells import Cells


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
    """A run of m ends at each item whose streak is at least m. Each length adds its gain over an empty count."""
    streaks = c.streaks[0].through(c.streaks[-1])
    gains = add(
        fn.IF(
            c.adjacent < m - 1,
            0,
            fn.LN(1 + fn.COUNTIF(streaks, f">{m - 1}") / (c.n - (m - 1)) / c.continuity_alpha),
        )
        for m in range(2, len(c.places) + 1)
    )
    return (c.continuity_alpha * fn.EXP(gains / (c.n - 1))) ** fn.IF(c.continuity_log10, 1 / fn.LN(10), 1)


ADJACENT = Method(
    id="adjacent",
    value=lambda o: o.adjacent,
    formula=lambda c: c.adjacent,
    share=lambda value, of: value / (of.n - 1),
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
    formula=lambda c: (c["next"] + c["previous"]) / 2,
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
