"""Methods that look for the longest part of the answer that is already in order."""

import numpy as np

from xlgen.formula import fn
from xlgen.ordering.methods.method import Method
from xlgen.ordering.methods.orders import Array, Orders


def _mrs(orders: Orders) -> Array:
    return (orders.longest_chain - 1).clip(0)


def _unless_single(length: Array, n: int) -> Array:
    share: Array = (length > 1) * length / n
    return share


def _contiguous(orders: Orders) -> Array:
    """Key neighbours in order, with other items allowed between them: 1 4 2 5 3 has the chain 1 2 3."""
    run, longest = np.zeros((2, orders.places.shape[1]), np.int8)
    for in_order in orders.leading[:-1] < orders.places[1:]:
        run = (run + 1) * in_order
        longest = np.maximum(longest, run)
    return _unless_single(longest + 1.0, orders.n)


MRS = Method(
    id="mrs",
    value=_mrs,
    formula=lambda c: fn.MAX(0, c.longest_chain - 1),
    maximum=lambda of: of.n - 1,
    example=2,
    is_whole=True,
)
MED = Method(
    id="med",
    value=lambda o: o.n - o.longest_chain,
    formula=lambda c: c.n - c["mrs"] - fn.SIGN(c.placed),
    follows_others=True,
    maximum=None,
    example=2,
    is_whole=True,
)
MRS_DIST = Method(
    id="mrs_dist",
    value=lambda o: _mrs(o) * o.right_pairs / o.pair_count,
    formula=lambda c: fn.MAX(0, c.longest_chain - 1) * c.right_pairs / c.pair_count,
    maximum=lambda of: of.n - 1,
    example=1.2,
)
ORDERED_SUBSET = Method(
    id="ordered_subset",
    value=lambda o: _unless_single(o.longest_chain, o.n),
    formula=lambda c: fn.IF(c.longest_chain > 1, c.longest_chain / c.n, 0),
    example=0.6,
)
CONTIGUOUS_SUBSET = Method(
    id="contiguous_subset",
    value=_contiguous,
    formula=lambda c: fn.IF(c.longest_run, (c.longest_run + 1) / c.n, 0),
    example=0.6,
)
EDIT = Method(
    id="edit",
    value=lambda o: np.maximum(2 * o.longest_chain - o.n, 0) / o.n,
    formula=lambda c: fn.MAX(0, 2 * c.longest_chain / c.n - 1),
    example=0.2,
)
