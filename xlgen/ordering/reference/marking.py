"""The shared pipeline: read the answers, take the best accepted order, and turn shares into marks."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from xlgen.errors import XlgenError
from xlgen.ordering.grid import Grid
from xlgen.ordering.methods import METHODS, Method, marking_methods
from xlgen.ordering.methods.orders import Array, Orders
from xlgen.ordering.parsing import BLANK, OK, REPEATED, STATUSES, Places, Reading
from xlgen.ordering.quiz import Rounding
from xlgen.ordering.scheme import Scheme

MOVE = "move"
BEST_SHARE = "best_share:"
BEST_VALUE = "best_value:"
STEPS_PER_POINT = {"none": 0, "halves": 2, "whole": 1}
# Shares and marks are compared at this many decimals, so that every engine decides a boundary alike.
DECIMALS = 9

# Answers times items in one batch: few enough to stay in the processor's cache.
_BATCH = 200_000
_STATUS_NAMES = np.array(STATUSES, dtype=object)


def wanted_results(methods: str | Iterable[str] | None) -> list[str]:
    """Method ids from a list, a comma-separated text or "all"."""
    names = methods.replace(",", " ").split() if isinstance(methods, str) else methods
    wanted = [
        each
        for name in (["all"] if names is None else names)
        for each in (METHODS if name == "all" else [name])
    ]
    for name in wanted:
        if name not in METHODS and name != MOVE:
            raise XlgenError(
                "ordering.setting.not_a_method", name=name, known=", ".join([*METHODS, MOVE, "all"])
            )
    return list(dict.fromkeys(wanted))


def comparison_results(kind: str = BEST_SHARE) -> list[str]:
    """Ask `mark` for these to get each marking method's own best share, or best value, over the orders."""
    return [kind + method.id for method in marking_methods()]


def rounded(shares: Array, points: float, rounding: Rounding) -> Array:
    """Halves go up, as in a spreadsheet, but only a full share earns full points."""
    marks, full = points * shares, np.round(shares, DECIMALS) >= 1
    if steps := STEPS_PER_POINT[rounding]:
        below_full = np.ceil(round(points * steps, DECIMALS)) - 1
        marks = np.minimum(np.floor(np.round(marks * steps, DECIMALS) + 0.5), below_full) / steps
    return np.where(full, points, marks)


def mark(scheme: Scheme, answers: Sequence[object] | Grid, wanted: Sequence[str] = ()) -> dict[str, Array]:
    """`status`, `share`, `mark` and the wanted results, one entry for each answer."""
    cells = answers.joined() if isinstance(answers, Grid) else answers
    results: dict[str, Array] = {name: np.empty(len(cells)) for name in ("share", "mark", *wanted)}
    results |= {"code": np.empty(len(cells), np.int8)} | (
        {MOVE: np.empty(len(cells), object)} if MOVE in wanted else {}
    )
    size = _BATCH // scheme.items.n
    for start in range(0, len(cells), size):
        batch = Batch(scheme, scheme.parse(cells[start : start + size]))
        for name, values in results.items():
            values[start : start + size] = batch.result(name)
    return {"status": _STATUS_NAMES.take(results["code"])} | results


class Batch:
    """Answers that have been read, and any result for them by name."""

    def __init__(self, scheme: Scheme, reading: Reading) -> None:
        self.scheme, self.reading = scheme, reading
        self.views = [scheme.against(right, reading.places) for right in scheme.right_orders]
        status = reading.status
        worst_scored = REPEATED if scheme.question.scores_incomplete else OK
        self.blank = np.flatnonzero(status == BLANK)
        self.unscored = np.flatnonzero((status > worst_scored) | (status == BLANK))
        self.shares = self._shares(scheme.method)
        self.best = self._best_order()
        self.share = self._finish(self._of_best(self.shares), blank=0)

    def _value(self, method: Method, orders: Orders) -> Array:
        value = method.value(orders)
        return value * (self.reading.distractors_used == 0) if method.all_or_nothing else value

    def _shares(self, method: Method) -> list[Array]:
        assert method.share
        n, used = self.scheme.items.n, self.reading.distractors_used
        kept = n / (n + used.astype(float)) if used.any() else 1
        shares = [method.share(self._value(method, view), view) for view in self.views]
        shares = [np.clip(share, 0, 1) for share in shares] if method.can_leave_range else shares
        return [
            share * (kept * right.credit)
            for share, right in zip(shares, self.scheme.right_orders, strict=True)
        ]

    def _best_order(self) -> Array | None:
        """By share, then by pairs in order, then the first listed."""
        if len(self.views) == 1:
            return None
        shares = np.round(self.shares, DECIMALS)
        best: Array = np.argmax(
            (shares == shares.max(axis=0)) * [view.right_pairs + 1 for view in self.views], axis=0
        )
        return best

    def _of_best(self, per_order: list[Array]) -> Array:
        return (
            per_order[0] if self.best is None else np.array(per_order)[self.best, np.arange(len(self.best))]
        )

    def _finish(self, values: Array, *, blank: Any = np.nan, unscored: Any = np.nan) -> Array:
        if len(self.unscored):
            values = values.copy()
            values[self.unscored] = unscored
            values[self.blank] = blank
        return values

    def result(self, name: str) -> Array:
        if name in METHODS:
            return self._finish(self._of_best([self._value(METHODS[name], view) for view in self.views]))
        if name.startswith(BEST_SHARE):
            return self._finish(np.max(self._shares(METHODS[name.removeprefix(BEST_SHARE)]), axis=0), blank=0)
        if name.startswith(BEST_VALUE):
            method = METHODS[name.removeprefix(BEST_VALUE)]
            return self._finish(np.max([self._value(method, view) for view in self.views], axis=0), blank=0)
        if name == MOVE:
            return self._finish(
                self._of_best([self._to_move(view) for view in self.views]), blank="", unscored=""
            )
        if name == "mark":
            return rounded(self.share, self.scheme.question.points, self.scheme.question.rounding)
        return self.share if name == "share" else self.reading.status

    def _to_move(self, orders: Orders) -> Array:
        """The items to move, by the labels or texts that the student put in those places."""
        places: Places = self.reading.places
        answers = np.arange(places.shape[1])
        standing = np.zeros((orders.n + 1, len(answers)), np.uint8)
        standing[places, answers] = np.arange(1, orders.n + 1)[:, None]
        moved = standing[orders.places, answers] * (~orders.staying() & (orders.places > 0))
        rows = np.vstack([self.reading.by_text.astype(np.uint8), moved]).T.copy()
        patterns, which = np.unique(rows.view(f"V{orders.n + 1}"), return_inverse=True)
        names = [[item.shown(by_text=by_text) for item in self.scheme.items.all] for by_text in (False, True)]
        phrases = [
            ", ".join(names[row[0]][item - 1] for item in row[1:] if item) for row in patterns.tolist()
        ]
        return np.array(phrases, dtype=object).take(which.ravel())
