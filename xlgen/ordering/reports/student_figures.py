"""The workings of the Student sheet: one student's row of one question, fetched and laid out by place."""

from collections.abc import Callable
from types import SimpleNamespace

from xlgen.book import Cell, Column
from xlgen.formula import Expr, Operand, flag, fn, when
from xlgen.ordering.methods.method import Method
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.marks import MarksSheet
from xlgen.ordering.sheets.pairs import Pairs, share_of
from xlgen.ordering.sheets.scoring import Scoring
from xlgen.ordering.spelling import CODES


class StudentFigures:
    def __init__(self, work: Workings, marks: MarksSheet, student: Cell, question: Cell) -> None:
        self.work, self.scorings, self.student, self.question = work, marks.scorings, student, question
        self.n = self._fetch("n", lambda s: s.main.n.pick(student), 0)
        self.answer = self._fetch("answer", lambda s: s.reading.text.pick(student))
        self.status = self._fetch("status", lambda s: marks.statuses[s.key.index].pick(student))
        self.mark = self._fetch("mark", lambda s: marks.marks[s.key.index].pick(student))
        self.points = self._fetch("points", lambda s: s.key.points)
        self.move = self._fetch("move", lambda s: s.move.pick(student))
        self.placed = self._fetch("placed", lambda s: s.main.placed.pick(student))
        self.best = self._fetch(
            "best_order", lambda s: 1 if s.best is None else fn.MAX(1, fn.N(s.best.pick(student))), 1
        )
        self.factor = self._fetch(
            "factor", lambda s: self._of_best(s, lambda order: order.factor.pick(student))
        )
        self.total_weight = self._fetch("total_weight", lambda s: s.main.total_weight)
        self._by_place()

    def _of_question(self, value: Callable[[Scoring], Operand]) -> Expr:
        return fn.CHOOSE(self.question, *map(value, self.scorings))

    def _of_best(self, scoring: Scoring, value: Callable[[Pairs], Expr]) -> Expr:
        return (
            value(scoring.main)
            if scoring.best is None
            else fn.CHOOSE(fn.MIN(self.best, len(scoring.orders)), *map(value, scoring.orders))
        )

    def _fetch(self, key: str, value: Callable[[Scoring], Operand], otherwise: Operand = "") -> Cell:
        """One step for each question keeps every formula short, however many questions and orders there are."""
        rows = self.work.table(
            "fetched", len(self.scorings), what=self.work.frame.text(f"workings.step.{key}")
        )
        fetched = rows.each(
            "value", [when(self.student * self.question.eq(s.key.index + 1), value(s)) for s in self.scorings]
        )
        return self.work.step(key, fn.IF(self.student, fetched.pick(self.question), otherwise))

    def _by_place(self) -> None:
        student = self.student
        kept = self._fetch("kept", lambda s: s.reading.found.kept.pick(student))
        settled = self._fetch(
            "settled", lambda s: self._of_best(s, lambda order: order.settled.pick(student))
        )
        right = self._fetch("right_codes", lambda s: self._of_best(s, lambda order: order.right.codes))
        rows = self.work.table("places", self.work.frame.widest)
        place, codes = rows.each("number", range(1, rows.table.rows + 1)), CODES[: rows.table.rows]
        self.is_placed = rows.add("is_placed", flag(fn.AND(self.n, place <= fn.LEN(kept))), "integer")
        self.rank = rows.add("place_in_key", when(self.is_placed, fn.FIND(fn.MID(settled, place, 1), right)))
        own = rows.add("own_item", when(self.is_placed, fn.FIND(fn.MID(kept, place, 1), codes)))
        wanted = rows.add("right_item", when(place <= self.n, fn.FIND(fn.MID(right, place, 1), codes)))

        def named(item: Column, names: Callable[[Scoring], Column]) -> Column:
            return rows.add("name", when(item.ne(""), self._of_question(lambda s: names(s).pick(item))))

        self.label = named(own, lambda s: s.key.items.tag)
        self.own, self.wanted = (named(item, lambda s: s.key.items.in_full) for item in (own, wanted))

        def stays(order: Pairs) -> Expr:
            return fn.INDEX(order.stays[0].all.to(order.stays[-1].all), student, self.rank)

        by_question = [
            rows.add(
                "part",
                when(self.is_placed * self.question.eq(s.key.index + 1), self._of_best(s, stays)),
                part=s.key.label,
            )
            for s in self.scorings
        ]
        self.stays = rows.add("stays_here", fn.COUNT(by_question[0].through(by_question[-1])), "integer")

    def value(self, method: Method) -> Expr:
        return when(self.n, self._of_question(lambda s: s.values[method.id].pick(self.student)))

    def share(self, method: Method, value: Cell) -> Expr | None:
        if not method.share:
            return None
        of = SimpleNamespace(
            n=self.n, pair_count=self.n * (self.n - 1) / 2, placed=self.placed, total_weight=self.total_weight
        )
        return when(self.n, share_of(method, value, of) * self.factor)
