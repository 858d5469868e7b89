"""One lane's cells. Where a question may be of any kind, each cell holds a step of several kinds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from xlgen.book import Column, Rows
from xlgen.formula import LONGEST_FORMULA, Expr, add, cases, fn


@dataclass
class Packing:
    """Each cell has its steps by their text, with the numbers of the kinds that take them."""

    rows: Rows
    header: Callable[[int], Expr]
    said: Column
    kind: Expr | None
    cells: list[tuple[Column, dict[str, tuple[Expr, list[int]]]]] = field(default_factory=list)

    def _formula(self, steps: Mapping[str, tuple[Expr, list[int]]]) -> Expr:
        *_, (last, _) = steps.values()
        branches = [(add(self.kind.eq(k) for k in kinds), own) for own, kinds in steps.values() if self.kind is not None]
        return fn.IF(self.said.eq(""), "", cases(*branches, otherwise="") if branches else last)

    def stepper(self, kind: int) -> Callable[[Expr], Column]:
        """A function that puts one kind's steps in order, each in the first cell that has room for it."""
        used = 0

        def step(formula: Expr) -> Column:
            nonlocal used
            text = self.rows.rendered(formula)
            while True:
                if is_new := used == len(self.cells):
                    self.cells.append((self.rows.headed(self.header(used + 2), "lane"), {}))
                column, steps = self.cells[used]
                used += 1
                grown = steps | {text: (formula, [*steps.get(text, (formula, []))[1], kind])}
                if is_new or self.rows.length(self._formula(grown)) <= LONGEST_FORMULA:
                    steps |= grown
                    column.formula = self._formula(steps)
                    return column

        return step
