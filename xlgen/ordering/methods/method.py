"""What a method is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from xlgen.ordering.methods.orders import Array, Orders
lazy from xlgen.formula import Expr
lazy from xlgen.ordering.methods.cells import Cells

EXAMPLE_KEY, EXAMPLE_ANSWER = "ABCDE", "CDABE"


@dataclass(frozen=True, kw_only=True)
class Method:
    """A way of scoring an order. Its words are in `methods.<language>.toml` under its id.

    `value` and `formula` are written independently, so that their agreement means something.
    `maximum` is the value that earns all the points. It is None for a measure of error, which gives no mark.
    `example` is the value of CDABE under the key ABCDE, worked by hand.
    `guess` is the mean share of a random order of n items, where a closed form is known.
    """

    id: str
    value: Callable[[Orders], Array]
    formula: Callable[[Cells], Expr]
    example: float
    maximum: Callable[[Any], Any] | None = lambda _: 1
    guess: Callable[[int], float] | None = None
    is_whole: bool = False
    can_leave_range: bool = False
    # With this, the share is multiplied by the part of the items that the answer has.
    needs_every_item: bool = False
    # With this, identical items of a whole answer do best when the first mention is taken for the first.
    matches_in_turn: bool = False
    # With this, the formula uses only other methods' values, so it has their best matching already.
    follows_others: bool = False
    # With this, one distractor costs every point and not only its part.
    all_or_nothing: bool = False
