"""What the formulas work from: one answer's row of Pairs, against one accepted order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from xlgen.book import Column, Range
from xlgen.formula import Expr, Reference


@dataclass(frozen=True)
class Totals:
    """All that LM, tau and the distance need. `right_pairs` is the sum of the pair columns."""

    n: Expr
    right_pairs: Expr
    values: Mapping[str, Column]

    def __getitem__(self, method: str) -> Column:
        return self.values[method]


@dataclass(frozen=True)
class Cells(Totals):
    """Past the key's end, a place is 0."""

    pair_count: Expr
    placed: Expr
    all_places: Reference
    # 1, 2, 3 and so on: the places in a right answer.
    own_places: Range
    # The sum, over the right pairs, of how far apart their items are in the right order.
    right_gaps: Expr
    weighted_pairs: Expr
    longest_chain: Expr
    # The links in the longest chain of the key's neighbours.
    longest_run: Expr
    adjacent: Expr
    # How many unbroken right runs there are of 1, 2, 3 and more links.
    right_runs: Sequence[Expr]
    first_right: Expr
    last_right: Expr
    continuity_alpha: Expr
    continuity_power: Expr
    # Adds columns, under a heading, for a sum that is too long for one formula.
    total: Callable[[str, Sequence[Expr]], Expr]
