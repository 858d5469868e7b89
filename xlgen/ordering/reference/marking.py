"""From answers that have been read to shares: the best accepted order, and the best matching of identical items."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from typing import Any

import numpy as np

from xlgen.assessment.grid import Grid
from xlgen.assessment.limits import DECIMALS
from xlgen.assessment.question import Array
from xlgen.assessment.statuses import Status
from xlgen.errors import XlgenError
from xlgen.ordering.key.right_orders import RightOrder
from xlgen.ordering.key.scheme import MAX_MATCHINGS, Scheme
from xlgen.ordering.methods import ASKED_METHODS, METHODS, Method, marking_methods
from xlgen.ordering.methods.orders import Orders, count
from xlgen.ordering.question import Ordering
from xlgen.ordering.reference.parsing import Reading

MOVE = "move"
BEST_SHARE = "best_share:"
BEST_VALUE = "best_value:"

# Answers times items in one batch: few enough to stay in the processor's cache.
_BATCH = 200_000
# With more matchings than this, a batch is made smaller so that they all fit in memory.
_MATCHINGS_IN_A_BATCH = 24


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
                "ordering.refusal.not_a_method", name=name, known=", ".join([*METHODS, MOVE, "all"])
            )
    return list(dict.fromkeys(wanted))


def comparison_results(kind: str = BEST_SHARE) -> list[str]:
    """Ask `mark` for these to get each marking method's own best share, or best value, over the orders."""
    return [kind + method.id for method in marking_methods()]


class OrderingMarker:
    def __init__(self, question: Ordering, version: str = "A") -> None:
        self.scheme = Scheme(question, version)
        self.size = len(self.scheme.asked) or self.scheme.items.n
        self.cells = len(self.scheme.items.all)
        self.labels = sorted(
            (item.name for item in self.scheme.items.all), key=lambda name: (len(name), name)
        )

    def mark(self, answers: Sequence[object] | Grid, wanted: Sequence[str] = ()) -> dict[str, Array]:
        """A question that asks for a few places takes no part in the comparison of methods."""
        compared = () if self.scheme.asked else (BEST_SHARE, BEST_VALUE)
        names = [name for name in wanted if name in (*METHODS, MOVE) or name.startswith(compared)]
        kinds: dict[str, Any] = {"code": np.int8, "named": np.int8, MOVE: object}
        results = {
            name: np.empty(len(answers), kinds.get(name, float))
            for name in ("code", "share", "named", *names)
        }
        crowding = min(self.scheme.matchings, MAX_MATCHINGS) // _MATCHINGS_IN_A_BATCH + 1
        size = _BATCH // self.scheme.items.n // crowding
        for start in range(0, len(answers), size):
            some = slice(start, start + size)
            part = (
                replace(answers, columns=[column[some] for column in answers.columns])
                if isinstance(answers, Grid)
                else answers[some]
            )
            batch = Batch(self.scheme, self.scheme.parse(part))
            for name, values in results.items():
                values[some] = batch.result(name)
        return results


class Batch:
    """Answers that have been read, and any result for them by name."""

    def __init__(self, scheme: Scheme, reading: Reading) -> None:
        self.scheme, self.reading = scheme, reading
        self.views = [[*self._matchings(right)] for right in scheme.right_orders]
        worst_scored = Status.REPEATED if scheme.scores_incomplete else Status.OK
        self.blank = np.flatnonzero(reading.status == Status.BLANK)
        self.unscored = np.flatnonzero((reading.status > worst_scored) | (reading.status == Status.BLANK))

    def _matchings(self, right: RightOrder) -> Iterator[Orders]:
        """The answers as seen from one accepted order."""
        scheme, places = self.scheme, right.settled(self.reading.places)
        weights = None if scheme.weights is None else scheme.weights[np.ix_(right.items, right.items)]
        each = right.matchings(scheme.items) if 1 < scheme.matchings <= MAX_MATCHINGS else [slice(None)]
        for rows in each:
            yield Orders(
                places[rows], weights, scheme.question.continuity_alpha, scheme.question.continuity_log10
            )

    def _asked_right(self, right: RightOrder) -> Array:
        """At how many of the asked places the answer has the right item, or one that may swap with it."""
        places, total = self.reading.places[right.items], np.zeros(len(self.reading.status))
        is_whole = places.all(axis=0)
        for nth, place in enumerate(self.scheme.asked, start=1):
            group = next((group for group in right.groups if place - 1 in group), [place - 1])
            total += (places[group] == np.where(is_whole, place, nth)).any(axis=0)
        return total

    def _values(self, method: Method) -> list[Array]:
        """One for each accepted order."""
        scheme, values = self.scheme, []
        unknown = np.full(len(self.reading.status), np.nan)
        for right, views in zip(scheme.right_orders, self.views, strict=True):
            if scheme.asked and method.id in ASKED_METHODS:
                value = self._asked_right(right) // (len(scheme.asked) if method.all_or_nothing else 1)
            elif scheme.asked or (scheme.matchings > MAX_MATCHINGS and not method.matches_in_turn):
                value = unknown
            else:
                value = reduce(np.maximum if method.maximum else np.minimum, map(method.value, views))
            values.append(value * (self.reading.distractors_used == 0) if method.all_or_nothing else value)
        return values

    def _shares(self, method: Method) -> list[Array]:
        assert method.maximum
        view, used, asked = self.views[0][0], self.reading.distractors_used, len(self.scheme.asked)
        kept = view.n / (view.n + used.astype(float)) if used.any() else 1
        kept = kept * view.placed / view.n if method.needs_every_item else kept
        maximum = asked if asked and not method.all_or_nothing else method.maximum(view)
        shares = [value / maximum for value in self._values(method)]
        shares = [np.clip(share, 0, 1) for share in shares] if method.can_leave_range else shares
        return [
            share * (kept * right.credit)
            for share, right in zip(shares, self.scheme.right_orders, strict=True)
        ]

    @cached_property
    def _marking_shares(self) -> list[Array]:
        return self._shares(self.scheme.method)

    @cached_property
    def _best_order(self) -> Array:
        """By share, then by pairs in order, then the first listed."""
        shares = np.round(self._marking_shares, DECIMALS)
        pairs = np.nan_to_num(self._values(METHODS["lm"]))
        return np.array(np.argmax((shares == shares.max(axis=0)) * (pairs + 1), axis=0))

    def _of_best(self, per_order: list[Array]) -> Array:
        return per_order[0] if len(per_order) == 1 else _pick(per_order, self._best_order)

    def _finish(self, values: Array, *, blank: Any = np.nan, unscored: Any = np.nan) -> Array:
        if len(self.unscored):
            values = values.copy()
            values[self.unscored] = unscored
            values[self.blank] = blank
        return values

    def result(self, name: str) -> Array:
        if name in METHODS:
            return self._finish(self._of_best(self._values(METHODS[name])))
        per_order: Callable[[Method], list[Array]]
        for kind, per_order in ((BEST_SHARE, self._shares), (BEST_VALUE, self._values)):
            if name.startswith(kind):
                return self._finish(np.max(per_order(METHODS[name.removeprefix(kind)]), axis=0), blank=0)
        if name == MOVE:
            return self._finish(self._of_best([*map(self._to_move, self.views)]), blank="", unscored="")
        if name == "named":
            return np.array(count(self.reading.places > 0) + self.reading.distractors_used)
        return (
            self._finish(self._of_best(self._marking_shares), blank=0)
            if name == "share"
            else self.reading.status
        )

    def _to_move(self, views: list[Orders]) -> Array:
        """The items to move, by the labels or texts that the student put in those places."""
        places, n = self.reading.places, self.scheme.items.n
        answers = np.arange(places.shape[1])
        standing = np.zeros((n + 1, len(answers)), np.uint8)
        standing[places, answers] = np.arange(1, n + 1)[:, None] * (not self.scheme.asked)
        moved = [standing[view.places, answers] * (~view.staying() & (view.places > 0)) for view in views]
        fewest = np.argmax([view.longest_chain for view in views], axis=0)
        rows = np.vstack([self.reading.by_text.astype(np.uint8), _pick(moved, fewest)]).T.copy()
        patterns, which = np.unique(rows.view(f"V{n + 1}"), return_inverse=True)
        names = [[item.shown(by_text=by_text) for item in self.scheme.items.all] for by_text in (False, True)]
        phrases = [
            ", ".join(names[row[0]][item - 1] for item in row[1:] if item) for row in patterns.tolist()
        ]
        by_answer: Array = np.array(phrases, dtype=object).take(which.ravel())
        return by_answer


def _pick(options: list[Array], which: Array) -> Array:
    """For each answer, its entry in the option that `which` names."""
    return np.array(np.array(options)[which, ..., np.arange(len(which))].T)
