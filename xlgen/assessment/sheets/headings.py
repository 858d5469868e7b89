"""The Answers sheet's headings as they are now. Columns are found by these, so an export can be pasted whole."""

from xlgen.book import Cell
from xlgen.formula import Expr, cases, contains, flag, fn, when
from xlgen.ordering.class_list import FORMS_SECOND_HEADINGS, HEADING_WITHIN_ROWS
from xlgen.ordering.sheets.answers import AnswersSheet
from xlgen.ordering.sheets.frame import Frame, Workings
from xlgen.ordering.sheets.text_steps import as_number, occurrences, substituted
from xlgen.ordering.spelling import SPACES

_MARK = "␞"
_YEAR_2000 = 36526


def _last(text: Expr, part: str) -> Expr:
    """Where the last occurrence of a part starts."""
    return fn.FIND(_MARK, fn.SUBSTITUTE(text, part, _MARK, occurrences(text, part) / len(part)))


class Headings:
    def __init__(self, frame: Frame, answers: AnswersSheet, typed_row: Cell) -> None:
        self.answers, self.frame = answers, frame
        work = self.work = Workings(frame, "headings")
        has_two = [
            (answers.filled(row, 1, row, answers.width) > 1, row) for row in range(1, HEADING_WITHIN_ROWS + 1)
        ]
        chosen = work.step("typed_heading_row", as_number(typed_row, 0))
        self.row = work.step(
            "heading_row",
            fn.IF(fn.AND(chosen >= 1, chosen < 1000), fn.INT(chosen), cases(*has_two, otherwise=1)),
        )
        rows = work.table("headings", answers.width)
        self.number = rows.each("number", range(1, answers.width + 1))
        raw = rows.add("typed", fn.IFERROR(answers.cell(self.row, self.number) & "", ""))
        self.text = rows.add("heading", when(raw.ne(""), fn.TRIM(substituted(raw, SPACES))))
        # A prepared heading left over to the right of a narrower paste must not hide the pasted one.
        has_twin = fn.SUMPRODUCT(self.text.all.eq(self.text) * (self.number.all < self.number)) > 0
        self.counts = rows.add(
            "counts", cases((self.text.eq(""), 0), (has_twin, flag(self.has_data(self.number))), otherwise=1)
        )
        self.has_grids = any(question.is_grid for question in frame.quiz.questions)
        if self.has_grids:
            text = self.text
            bracketed = fn.AND(fn.RIGHT(text, 1).eq("]"), contains(text, "["))
            cut = rows.add(
                "cut",
                cases(
                    (bracketed, _last(text, "[")), (contains(text, " - "), _last(text, " - ")), otherwise=0
                ),
            )
            self.stem = rows.add("stem", when(cut > 0, fn.TRIM(fn.LEFT(text, cut - 1))))
            inside = fn.MID(text, cut + 1, fn.LEN(text) - cut - 1)
            self.item = rows.add(
                "item",
                cases((cut.eq(0), text), (bracketed, inside), otherwise=fn.MID(text, cut + 3, fn.LEN(text))),
            )
            self.opens = rows.add("opens", flag(fn.AND(self.stem.ne(self.stem.above), self.stem.ne(""))))

    def has_data(self, col: Expr, width: Expr | int = 1) -> Expr:
        return self.answers.filled(self.row + 1, col, self.row + self.frame.students, col + width - 1) > 0

    def matches(self, pick: Expr) -> Expr:
        """For SUMPRODUCT: 1 at each column that a picked heading names, or at which a grid of that name opens."""
        found = self.text.all.eq(pick) * self.counts.all
        return found + self.stem.all.eq(pick) * self.opens.all if self.has_grids else found

    def is_forms_export(self) -> Expr:
        """Microsoft Forms, in any language, follows its serial number with a start and a completion time."""

        def is_time(cell: Expr) -> Expr:
            return fn.IF(
                fn.ISNUMBER(cell),
                fn.AND(cell > _YEAR_2000, cell.ne(fn.INT(cell))),
                fn.AND(contains(cell & "", ":"), fn.LEN(cell) > 11),
            )

        times = fn.IFERROR(fn.AND(*(is_time(self.answers.cell(self.row + 1, col)) for col in (2, 3))), 0)
        return fn.AND(
            self.text.at(0).eq("ID"),
            fn.OR(times, *map(self.text.at(1).eq, FORMS_SECOND_HEADINGS)),
        )
