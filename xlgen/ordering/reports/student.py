"""The Student sheet: one answer beside the key, its linearity matrix, and its score under each method."""

from itertools import combinations

from xlgen.book import Cell
from xlgen.book.layout import Content
from xlgen.formula import Expr, cases, flag, fn, when
from xlgen.ordering.methods import METHODS
from xlgen.ordering.reports.student_figures import StudentFigures
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.lists import Lists, method_label
from xlgen.ordering.sheets.marks import MarksSheet
from xlgen.ordering.sheets.text_steps import as_number, as_text, shortened

_SPAN = 19


class StudentSheet:
    def __init__(self, marks: MarksSheet, lists: Lists) -> None:
        self.marks, frame = marks, marks.frame
        self.frame, self.work = frame, Workings(frame, "one_student")
        sheet = self.sheet = frame.page("student", "result")
        sheet.widths, sheet.frozen = (
            {0: 16} | dict.fromkeys(range(1, max(_SPAN, frame.widest + 1)), 4.6),
            (3, 0),
        )
        self.row = 1
        student, question = self._student(), self._question()
        figures = self.figures = StudentFigures(self.work, marks, student, question)
        found = fn.IF(student, self._labels.pick(student), frame.text("student.nobody"))
        self.row += 1
        self._cells((found & "   " & self._titles.pick(question), "heading shrink", _SPAN))
        mark = when(
            figures.mark.ne(""),
            frame.say(
                "student.out_of", mark=marks.shown(figures.mark, figures.points), points=figures.points
            ),
        )
        move = when(figures.n, fn.IF(figures.move.eq(""), frame.text("student.nothing"), figures.move))
        for key, value in (
            ("answer", shortened(figures.answer, 120)),
            ("status", figures.status),
            ("mark", mark),
            ("move", move),
        ):
            frame.book.name(
                f"view_{key}",
                self._cells((frame.text(f"student.{key}"), "note", 1), (value, "shrink left", _SPAN - 1))[1],
            )
        self._orders()
        self._matrix(lists)
        self._scores()

    def _cells(self, *cells: tuple[Content, str, int]) -> list[Cell]:
        """The next row: each cell's content, style and span."""
        placed, col = [], 0
        for content, style, span in cells:
            placed.append(self.sheet.put(self.row, col, content, style, span=span))
            col += span
        self.row += 1
        return placed

    def _heading(self, key: str) -> None:
        self.sheet.heights[self.row] = 26
        self._cells((self.frame.text(f"student.{key}"), "heading", _SPAN))

    def _picker(self, key: str) -> Cell:
        cells = self._cells(
            (self.frame.text(f"student.{key}"), "bold", 1),
            (None, "input text shrink", 9),
            (self.frame.text(f"student.{key}_help"), "note indent shrink", 9),
        )
        self.frame.book.name(f"view_{key}", cells[1])
        return cells[1]

    def _student(self) -> Cell:
        """Picked from the list, or typed as the row's number in the class. At first, the first who sat the test."""
        roster, picker = self.marks.roster, self._picker("student")
        number = roster.rows.add("number", roster.rows.position)
        self._labels = roster.rows.add("in_list", when(roster.listed, fn.TRIM(number & ". " & roster.who)))
        self.sheet.offer(picker, self._labels.all, strict=False)
        typed = self.work.step("typed_student", fn.TRIM(as_text(picker)))
        as_row = self.work.step("typed_row", fn.INT(as_number(typed, 0)))
        found = cases(
            (typed.eq(""), fn.IFERROR(fn.MATCH(1, roster.present.all, 0), 0)),
            (
                fn.AND(as_row >= 1, as_row <= self.frame.students),
                as_row * roster.listed.pick(fn.MAX(1, as_row)),
            ),
            otherwise=fn.SUMPRODUCT(self._labels.all.eq(typed) * number.all),
        )
        return self.work.step("student_row", found)

    def _question(self) -> Cell:
        picker, keys = self._picker("question"), [scoring.key for scoring in self.marks.scorings]
        rows = self.work.table("questions", len(keys))
        labels, numbers = (
            rows.each("name", [key.label for key in keys]),
            rows.each("number", range(1, len(keys) + 1)),
        )
        self._titles, in_use = (
            rows.each("title", [key.title for key in keys]),
            rows.each("in_use", [key.in_use for key in keys]),
        )
        self.sheet.offer(picker, labels.all, self.frame.text("common.pick"))
        typed = fn.TRIM(as_text(picker))
        picked = self.work.step(
            "picked_question",
            fn.SUMPRODUCT((labels.all.eq(typed) + (numbers.all & "").eq(typed)) * numbers.all),
        )
        return self.work.step("question", fn.IF(picked, picked, fn.IFERROR(fn.MATCH(1, in_use.all, 0), 1)))

    def _orders(self) -> None:
        figures, text = self.figures, self.frame.text
        self.row += 1
        spans = (1, 8, 2, 8)
        self._cells(
            *(
                (text(f"student.{key}"), "header", span)
                for key, span in zip(("place", "own_order", "action", "right_order"), spans, strict=True)
            )
        )
        actions = []
        for place in range(self.frame.widest):
            action = when(
                figures.is_placed.at(place),
                fn.IF(figures.stays.at(place), text("student.stays"), text("student.moves")),
            )
            contents: tuple[Expr, ...] = (
                when(figures.n > place, place + 1),
                figures.own.at(place),
                action,
                figures.wanted.at(place),
            )
            actions.append(
                self._cells(
                    *((content, "left shrink", span) for content, span in zip(contents, spans, strict=True))
                )[2]
            )
            moves = self.frame.book.name(
                f"view_moves_{place + 1}",
                self.work.step(
                    "moves", figures.is_placed.at(place) - figures.stays.at(place), number=place + 1
                ),
            )
            self.sheet.highlight(
                self.sheet.area(self.row - 1, 1, self.row - 1, 10), moves.eq(1), "warning bold"
            )
        self.frame.book.name("view_actions", actions[0].to(actions[-1]))

    def _matrix(self, lists: Lists) -> None:
        """In the answer's order, with the items on the diagonal, as the paper's Tables 5 and 12."""
        figures, sheet, size = self.figures, self.sheet, self.frame.widest
        self._heading("matrix")
        sheet.put(self.row, 0, self.frame.text("student.gradient"), "bold shrink")
        switch = lists["switch"].put(sheet, self.row, 1, "no", span=2)
        sheet.put(self.row, 3, self.frame.text("student.matrix_help"), "note indent shrink", span=_SPAN - 3)
        self.frame.book.name("view_gradient", switch)
        is_gradient = self.work.step("is_gradient", flag(lists["switch"].chosen(switch).eq(2)))
        top = self.row + 1
        for place in range(size):
            sheet.put(top + place, 1 + place, figures.label.at(place), "bold centre shrink")
        for first, second in combinations(range(size), 2):
            ranks = figures.rank.at(first), figures.rank.at(second)
            apart = fn.IF(figures.placed.eq(figures.n), second - first, ranks[1] - ranks[0])
            value = fn.IF(ranks[0] < ranks[1], fn.IF(is_gradient, figures.n - apart, 1), 0)
            sheet.put(top + first, 1 + second, when(figures.is_placed.at(second), value), "integer centre")
        matrix = sheet.area(top, 1, top + size - 1, size)
        sheet.highlight(matrix, fn.AND(fn.ISNUMBER(matrix.each), matrix.each.eq(0)), "warning")
        sheet.highlight(matrix, fn.ISNUMBER(matrix.each), "good")
        self.frame.book.name("view_matrix", matrix)
        self.row = top + size

    def _scores(self) -> None:
        text = self.frame.text
        self._heading("scores")
        self._cells(
            (text("questions.method"), "header", 10),
            (text("student.value"), "header right", 3),
            (text("student.share"), "header right", 4),
        )
        top = self.row
        for method in METHODS.values():
            style = "ruled integer" if method.is_whole else "ruled precise"
            _, value, share = self._cells(
                (method_label(self.frame, method.id), "ruled", 10),
                (self.figures.value(method), style, 3),
                (None, "ruled percent", 4),
            )
            share.content = self.figures.share(method, value)
        self.frame.book.name("view_values", self.sheet.area(top, 10, self.row - 1, 10))
        self.frame.book.name("view_shares", self.sheet.area(top, 13, self.row - 1, 13))
