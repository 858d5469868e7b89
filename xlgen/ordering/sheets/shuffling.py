"""The handout's shuffle as formulas: the twin of `shuffle.shuffled_labels`."""

from itertools import pairwise

from xlgen.book import Cell
from xlgen.formula import Expr, add, fn, when
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.shuffle import CANDIDATES, LETTERS, draw, gives_away


def shuffled_label(work: Workings, question: int, seed: Cell, n: Cell, item: Expr) -> Expr:
    """The label of the item-th of n texts. While n is 0 nothing is worked out."""
    rows = work.table("shuffles", CANDIDATES)
    candidate = rows.each("number", range(1, CANDIDATES + 1))
    items = range(1, work.frame.sizes[question].slots + 1)
    draws = [
        rows.add("draw", when(n >= k, draw(seed, question + 1, candidate, k, fn.MOD)), item=k) for k in items
    ]
    all_draws = draws[0].through(draws[-1])
    places = [
        rows.add("shuffled", fn.IF(n >= k, fn.RANK(draws[k - 1], all_draws, 1), 0), item=k) for k in items
    ]
    own = add(place.eq(k) for k, place in zip(items, places, strict=True))
    right = add((later - earlier).eq(1) for earlier, later in pairwise(places))
    weighted = add(k * place for k, place in zip(items, places, strict=True))
    hints, trend = (
        rows.add("hints", when(n > 0, own + right), "integer"),
        rows.add("trend", when(n > 0, weighted)),
    )
    penalty = rows.add("gives_away", when(n > 0, gives_away(hints, trend, n, fn.MAX)), "integer")
    best = work.step("best_shuffle", when(n > 0, fn.MATCH(fn.MIN(penalty.all), penalty.all, 0)))
    place = fn.INDEX(places[0].all.to(places[-1].all), best, item)
    return fn.IF(n > len(LETTERS), place & "", fn.MID(LETTERS, place, 1))
