"""The workings of the class report: who is included, and the figures for the whole test."""

from xlgen.analysis import formulas
from xlgen.book import Cell, Column
from xlgen.formula import Expr, add, cases, flag, fn, when
from xlgen.ordering.parsing import BLANK
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.marks import MarksSheet

SMALL_CLASS = 30


class Statistics:
    def __init__(self, marks: MarksSheet, is_included: Expr) -> None:
        self.marks, frame = marks, marks.frame
        self.work = work = Workings(frame, "figures")
        self.rows = rows = Workings(frame, "statistics").students(marks.roster.who)
        self.included = rows.add("included", is_included, "integer")
        self.total = rows.add("total", when(fn.AND(self.included, fn.ISNUMBER(marks.total)), marks.total))
        # Alpha ignores overrides, so an overridden answer that could not be read is still a missing part.
        has_part = [s.can_mark * fn.OR(s.main.n, s.reading.code.eq(BLANK)) for s in marks.scorings]
        has_part += [fn.ISNUMBER(mark) for mark in marks.other_marks]
        self.complete = rows.add(
            "complete", fn.IF(self.included * marks.parts, flag(add(has_part).eq(marks.parts)), 0), "integer"
        )
        self.students = work.step("complete_students", fn.SUM(self.complete.all))
        self.others = [
            self._part(frame.text("common.other", number=k + 1), mark)
            for k, mark in enumerate(marks.other_marks)
        ]
        self.other_variances = work.step(
            "other_variances", add(formulas.variance(part.all) for part in self.others)
        )
        self._reliability()

    def _part(self, label: str, score: Expr) -> Column:
        return self.rows.add("part", when(self.complete, score), part=label)

    def _reliability(self) -> None:
        work, marks = self.work, self.marks
        earned = [
            self._part(s.key.label, when(s.key.in_use, s.or_blank(s.key.points * s.share)))
            for s in marks.scorings
        ]
        total = self.rows.add("sum_of_parts", when(self.complete, fn.SUM(*earned, *self.others)))
        variance = work.step("total_variance", formulas.variance(total.all))
        part_variances = work.step(
            "part_variances", add(formulas.variance(part.all) for part in earned) + self.other_variances
        )
        self.alpha = work.step("alpha", formulas.alpha(marks.parts, part_variances, variance))
        # Below 0, alpha is no share of the variance, and the error would exceed the marks' own spread.
        error = when(
            fn.AND(fn.ISNUMBER(self.alpha), self.alpha >= 0), fn.SQRT(fn.MAX(0, variance * (1 - self.alpha)))
        )
        self.standard_error = work.step("standard_error", error)

    def alpha_note(self, lacks_alpha: Expr) -> Expr:
        say = self.marks.frame.say
        return cases(
            (self.marks.parts < 2, say("report.alpha_one_part")),
            (self.students < 2, say("report.alpha_one_student")),
            (lacks_alpha, say("report.alpha_no_variance")),
            (self.students < SMALL_CLASS, say("report.alpha_small", count=self.students)),
            otherwise=say("report.alpha_over", count=self.students),
        )

    def figure(self, key: str, formula: Expr, label: str) -> Cell:
        return self.work.step(key, formula, part=label)
