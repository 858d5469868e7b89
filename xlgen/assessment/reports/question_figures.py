"""The workings of one question's page in the class report."""

import random
from dataclasses import dataclass

from xlgen.analysis import formulas
from xlgen.book import Cell, Column
from xlgen.formula import Expr, flag, fn, when
from xlgen.ordering.marking import DECIMALS
from xlgen.ordering.methods.cells import across
from xlgen.ordering.parsing import BLANK
from xlgen.ordering.reports.statistics import Statistics
from xlgen.ordering.sheets.scoring import Scoring

BINS = 11
CONFUSED_PAIRS = 5
WRONG_ORDERS = 3

_ABOVE_PAIRS = 10_000


@dataclass(frozen=True)
class WrongOrder:
    students: Cell
    in_words: Expr


class QuestionFigures:
    def __init__(self, statistics: Statistics, scoring: Scoring, guess: Expr) -> None:
        self.statistics, self.scoring, self.key, self.guess = statistics, scoring, scoring.key, guess
        key, included, index = scoring.key, statistics.included, scoring.key.index
        self.mark = self._column("included_mark", when(included, statistics.marks.marks[index]))
        self.scored = self._column("included_scored", included * fn.SIGN(scoring.main.n))
        self.marked, self.answers = (
            self._figure("marked", fn.COUNT(self.mark.all)),
            self._figure("scored", fn.SUM(self.scored.all)),
        )
        self.blank = self._figure("blank", fn.COUNTIFS(scoring.reading.code.all, BLANK, included.all, 1))
        self.to_check = self._figure("held", fn.SUM(included.all) - self.marked)
        self._histogram()
        self._item_rest()
        self._pairs()
        self._wrong_orders()
        self.mean, self.median = formulas.mean(self.mark.all), formulas.median(self.mark.all)
        self.deviation = formulas.deviation(self.mark.all)
        key.frame.book.name(f"histogram_{index + 1}", self.counts)

    def _column(self, key: str, formula: Expr) -> Column:
        return self.statistics.rows.add(key, formula, part=self.key.label)

    def _figure(self, key: str, formula: Expr) -> Cell:
        return self.statistics.figure(key, formula, self.key.label)

    def _histogram(self) -> None:
        """Tenths of the points, with full marks in a bar of their own."""
        key = self.key

        def bar(share: Expr) -> Expr:
            return fn.INT(fn.ROUND(share * (BINS - 1), DECIMALS))

        bars = self._column("bar", when(fn.ISNUMBER(self.mark), bar(self.mark / key.points)))
        rows = self.statistics.work.table("histogram", BINS, question=key.label)
        self.bands = rows.each(
            "band", [f"{10 * tenth}–{10 * tenth + 9}" for tenth in range(BINS - 1)] + ["100"]
        )
        self.counts = rows.add("students", fn.COUNTIF(bars.all, rows.position - 1))
        is_guess = fn.IF(key.ready, bar(self.guess).eq(rows.position - 1), 0)
        self.guess_bar = rows.add("guess_bar", when(is_guess, fn.MAX(self.counts.all)))
        self.full = self.counts.at(BINS - 1)

    def _item_rest(self) -> None:
        total, marks = self.statistics.total, self.statistics.marks
        has_rest = fn.AND(marks.parts > 1, fn.ISNUMBER(total), fn.ISNUMBER(self.mark))
        rest = self._column("rest", when(has_rest, total - self.mark))
        spreads = formulas.variance(self.mark.all), formulas.variance(rest.all)
        self.item_rest = self._figure("item_rest", formulas.correlation(self.mark.all, rest.all, *spreads))
        self.with_rest = fn.COUNT(rest.all)

    def _pairs(self) -> None:
        key, pairs = self.key, self.scoring.main.pair
        rows = self.statistics.work.table("pairs", len(pairs), question=key.label)
        first = rows.each("first_item", [first + 1 for first, _ in pairs])
        second = rows.each("second_item", [second + 1 for _, second in pairs])
        sums = [
            when(fn.AND(self.answers, key.n > pair[1]), fn.SUMPRODUCT(self.scored.all, column.all))
            for pair, column in pairs.items()
        ]
        right = rows.each("right", sums)
        self.right = {pair: right.at(row) for row, pair in enumerate(pairs)}
        rank = rows.add(
            "rank",
            when(fn.AND(fn.ISNUMBER(right), right < self.answers), right * _ABOVE_PAIRS + rows.position),
        )
        self.confused = []
        for nth in range(1, min(CONFUSED_PAIRS, len(pairs)) + 1):
            row = self._figure("confused_pair", fn.IFERROR(fn.MOD(fn.SMALL(rank.all, nth), _ABOVE_PAIRS), 0))
            names = {
                "first": key.items.described.pick(first.pick(row)),
                "second": key.items.described.pick(second.pick(row)),
            }
            self.confused.append(
                when(
                    row,
                    key.frame.say(
                        "report.confused", wrong=self.answers - right.pick(row), all=self.answers, **names
                    ),
                )
            )

    def _wrong_orders(self) -> None:
        """Each order gets a number, so that MODE can find the commonest without comparing every two students."""
        key, scoring, places = self.key, self.scoring, self.scoring.main.places
        chance = random.Random(key.size.room)
        table = self.statistics.work.table("order_numbers", 1, question=key.label)
        factors = [table.narrow(item + 1, style="general") for item in range(len(places))]
        for factor in factors:
            factor.values = [int(chance.random() * 2**32)]
        number = fn.SUMPRODUCT(across(places), factors[0].all.to(factors[-1].all))
        left = self._column("wrong_order", when(self.scored, fn.IF(scoring.is_full, "", number)))
        right_answers = self._figure("right_answers", self.answers - fn.COUNT(left.all))
        self.wrong_orders = []
        for nth in range(WRONG_ORDERS):
            mode = self._figure("commonest", fn.IFERROR(fn.MODE(left.all), -1))
            students = self._figure("commonest_count", fn.SUMPRODUCT(left.all.eq(mode) * 1))
            codes = self._figure(
                "commonest_codes",
                when(students, scoring.reading.found.kept.pick(fn.MATCH(mode, left.all, 0))),
            )
            self.wrong_orders.append(WrongOrder(students, key.spelled_out(codes)))
            if nth + 1 < WRONG_ORDERS:
                left = self._column("other_wrong_order", fn.IF(left.eq(mode), "", left))
        self.beats_key = self._figure("beats_key", flag(self.wrong_orders[0].students > right_answers))
