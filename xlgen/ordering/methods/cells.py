"""What the formulas work from: one student's row of workings against one accepted order."""

from dataclasses import dataclass, field

from xlgen.book import Column, Range
from xlgen.formula import Expr, Reference


def across(columns: list[Column]) -> Reference:
    return columns[0].through(columns[-1])


@dataclass
class Cells:
    """Lists have one column for each item that there is room for. Beyond the key's end they hold 0."""

    n: Expr
    pair_count: Expr
    placed: Expr
    places: list[Column]
    pairs: Reference
    longest_chain: Expr
    longest_run: Expr
    streaks: list[Column]
    adjacent: Expr
    first_right: Expr
    last_right: Expr
    gradient: Range
    weights: Range
    total_weight: Expr
    is_weighted: Expr
    continuity_alpha: Expr
    continuity_log10: Expr
    values: dict[str, Column] = field(default_factory=dict)

    def __getitem__(self, method: str) -> Column:
        """The value of a method that stands earlier in the list."""
        return self.values[method]
