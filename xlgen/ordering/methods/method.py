"""What a method is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from xlgen.formula import Expr
from xlgen.ordering.methods.orders import Array, Orders

if TYPE_CHECKING:
    from xlgen.ordering.methods.cells import Cells

EXAMPLE_KEY, EXAMPLE_ANSWER = "ABCDE", "CDABE"


def as_it_is(value: Any, _: Any) -> Any:
    return value


@dataclass(frozen=True, kw_only=True)
class Method:
    """A way of scoring an order. Its words are in `methods.<language>.toml` under its id.

    `value` and `formula` are written independently, so that their agreement means something.
    `share` turns either into the part of the points earned; it is None for a measure that does not mark.
    `example` is the value of CDABE under the key ABCDE, worked by hand.
    `guess` is the mean share of a random order of n items, where a closed form is known.
    """

    id: str
    value: Callable[[Orders], Array]
    formula: Callable[[Cells], Expr]
    example: float
    share: Callable[[Any, Any], Any] | None = as_it_is
    guess: Callable[[int], float] | None = None
    is_whole: bool = False
    can_leave_range: bool = False
    # With this, one distractor costs every point and not only its part.
    all_or_nothing: bool = False
