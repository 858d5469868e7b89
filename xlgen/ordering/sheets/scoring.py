"""One question from answer to mark: the best accepted order, rounding and the override."""

from collections.abc import Callable

from xlgen.book import Column
from xlgen.book.model import Place
from xlgen.formula import Expr, Operand, cases, fn, when
from xlgen.ordering.marking import DECIMALS, STEPS_PER_POINT
from xlgen.ordering.methods import METHODS, Method
from xlgen.ordering.parsing import BLANK
from xlgen.ordering.quiz import CHOICES
from xlgen.ordering.sheets.columns import ColumnsSheet
from xlgen.ordering.sheets.key import Key
from xlgen.ordering.sheets.pairs import Pairs, share_of
from xlgen.ordering.sheets.reading import Reading
from xlgen.ordering.sheets.weights import WeightsSheet

# More than any count of pairs, so that pairs in order only break ties between shares.
_ABOVE_PAIRS = 5000


class Scoring:
    def __init__(self, key: Key, columns: ColumnsSheet, weights: WeightsSheet, who: Column) -> None:
        self.key, self.reading = key, Reading(key, columns, who)
        matrix = weights.matrix(key.index, key.items.tag, key.items.in_full)
        self.orders = [Pairs(key, order, self.reading, matrix, who) for order in range(key.size.orders)]
        self.main = self.orders[0]
        key.problems.append(self.main.weight_problem())
        key.conclude()
        self.can_mark = key.work.step("can_mark", key.ready * (self.reading.source.col > 0), "integer left")
        self.best = self._best_order()
        self.share = self._of_best("share", lambda order: order.share, "precise")
        self.move = self._of_best("move", lambda order: order.move, "general")
        self.values = {name: self._value(method) for name, method in METHODS.items()}
        named: dict[str, Place] = {"pairs": self.main.block, "share": self.share, "move": self.move}
        for name, place in (named | self.values).items():
            key.frame.book.name(f"{name}_{key.index + 1}", place)

    def _best_order(self) -> Column | None:
        """By share, then by pairs in order, then the first listed."""
        if len(self.orders) == 1:
            return None
        ranks = [
            order.rows.add(
                "order_rank",
                when(order.n, fn.ROUND(order.share * 10**DECIMALS, 0) * _ABOVE_PAIRS + order.cells["lm"]),
                "integer",
            )
            for order in self.orders
        ]
        is_top = ((rank.eq(fn.MAX(*ranks)), number) for number, rank in enumerate(ranks[:-1], start=1))
        return self.main.rows.add(
            "best_order", when(self.main.n, cases(*is_top, otherwise=len(ranks))), "integer"
        )

    def _of_best(self, key: str, column: Callable[[Pairs], Column], style: str) -> Column:
        if self.best is None:
            return column(self.main)
        header = self.key.frame.text(f"workings.column.{key}") if key not in METHODS else key
        return self.main.rows.add(
            "of_best",
            when(self.main.n, fn.CHOOSE(self.best, *map(column, self.orders))),
            style,
            result=header,
        )

    def _value(self, method: Method) -> Column:
        return self._of_best(
            method.id, lambda order: order.cells[method.id], "integer" if method.is_whole else "precise"
        )

    def own_best(self, method: Method, *, raw: bool) -> Expr:
        """A method's best value, or share, over the accepted orders, whichever order the marking method chose."""
        results = [
            order.cells[method.id]
            if raw
            else share_of(method, order.cells[method.id], order.cells) * order.factor
            for order in self.orders
        ]
        further = [
            fn.IF(order.n, result, -1) for order, result in zip(self.orders[1:], results[1:], strict=True)
        ]
        return fn.MAX(results[0], *further) if further else results[0]

    @property
    def is_full(self) -> Expr:
        return fn.ROUND(self.share, DECIMALS) >= 1

    def or_blank(self, scored: Operand) -> Expr:
        """The result for a scored answer, 0 for a blank one, and nothing for one that is flagged."""
        return fn.IF(self.main.n, scored, when(self.reading.code.eq(BLANK), 0))

    def mark(self) -> Expr:
        """The twin of `marking.rounded`, under the teacher's override."""
        key, override = self.key, self.reading.override
        per_point = fn.CHOOSE(
            fn.MAX(1, key.rounding), *(STEPS_PER_POINT[name] for name in CHOICES["rounding"])
        )
        steps = key.work.step("steps_per_point", per_point)
        below_full = key.work.step("below_full", fn.ROUNDUP(fn.ROUND(key.points * steps, DECIMALS), 0) - 1)
        earned = key.points * self.share
        rounded = fn.MIN(fn.ROUND(fn.ROUND(earned * steps, DECIMALS), 0), below_full) / steps
        automatic = self.or_blank(cases((self.is_full, key.points), (steps, rounded), otherwise=earned))
        return fn.IF(
            override.eq(""), automatic, when(fn.AND(override >= 0, override <= key.points), override)
        )
