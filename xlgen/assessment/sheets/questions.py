"""The Questions sheet: keys, points and methods, and the other marks of a mixed test."""

from dataclasses import dataclass

from xlgen.book import Cell
from xlgen.formula import Expr, fn
from xlgen.ordering.limits import MAX_POINTS
from xlgen.ordering.sheets.frame import TOP, Frame
from xlgen.ordering.sheets.lists import Lists

_LABEL, _KEY, _POINTS, _METHOD, _GUESS, _GUESS_KIND, _CHECK, _TITLE = range(8)
_LAST_ROW = 999


@dataclass(frozen=True)
class TypedRow:
    """One row's inputs. They are found by the row's label, so rows can be deleted, inserted or sorted."""

    key: Expr
    points: Expr
    method: Expr
    title: Expr
    check: Cell
    guess: Cell | None = None
    guess_kind: Cell | None = None


class QuestionsSheet:
    def __init__(self, frame: Frame, lists: Lists) -> None:
        self.frame, self.lists = frame, lists
        sheet = self.sheet = frame.page("questions", "input", note_span=7)
        sheet.protected, sheet.landscape, sheet.frozen = False, True, (TOP + 1, 0)
        sheet.widths = dict(enumerate((11, 24, 8, 38, 10, 17, 50, 22)))
        sheet.put(2, _LABEL, frame.text("questions.test_title"), "bold")
        title = sheet.put(2, _KEY, frame.quiz.title, "input text", span=3)
        frame.book.name("test_title", title)
        self.title = fn.IFERROR(title & "", "")
        self._header(TOP, ("label", "key", "points", "method", "guess", "guess_kind", "check", "own_title"))
        self.questions = [self._question(index) for index in frame.questions]
        top = TOP + len(self.questions) + 4
        if frame.other_marks:
            sheet.put(top - 2, 0, frame.text("questions.others"), "heading")
            sheet.put(top - 1, 0, frame.text("questions.others_note"), "note")
            self._header(top, ("part", "other_name", "maximum"))
            sheet.put(top, _METHOD, frame.text("questions.check"), "header", span=4)
        self.others = [self._other(index, top + 1 + index) for index in range(frame.other_marks)]

    def title_or(self, otherwise: str) -> Expr:
        return fn.IF(fn.TRIM(self.title).eq(""), otherwise, self.title)

    def _header(self, row: int, keys: tuple[str, ...]) -> None:
        self.sheet.heights[row] = 32 if row == TOP else 18
        for col, key in enumerate(keys):
            self.sheet.put(row, col, self.frame.text(f"questions.{key}"), "header")

    def _fields(self, label: str) -> list[Expr]:
        def column(col: int) -> Expr:
            return self.sheet.area(TOP, col, _LAST_ROW, col)

        row = fn.MATCH(label, column(_LABEL), 0)
        return [fn.INDEX(column(col), row) for col in (_KEY, _POINTS, _METHOD, _TITLE)]

    def _question(self, index: int) -> TypedRow:
        frame, sheet, row = self.frame, self.sheet, TOP + 1 + index
        question = frame.quiz.questions[index]
        sheet.heights[row] = 48
        sheet.put(row, _LABEL, frame.label(index), "box bold")
        cells = {
            "key": sheet.put(row, _KEY, question.key, "input text wrap"),
            "points": self._points(row, question.points),
            "method": self.lists["method"].put(sheet, row, _METHOD, question.method),
            "title": sheet.put(row, _TITLE, question.title, "input text wrap"),
        }
        for name, cell in cells.items():
            frame.book.name(f"{name}_{index + 1}", cell)
        guess = sheet.put(row, _GUESS, None, "box percent centre")
        frame.book.name(f"guessing_{index + 1}", guess)
        key, points, method, title = self._fields(frame.label(index))
        check, kind = (
            sheet.put(row, _CHECK, None, "box wrap"),
            sheet.put(row, _GUESS_KIND, None, "box wrap small"),
        )
        return TypedRow(key, points, method, title, check, guess, kind)

    def _other(self, index: int, row: int) -> TypedRow:
        frame, sheet = self.frame, self.sheet
        given = frame.quiz.other_marks[index] if index < len(frame.quiz.other_marks) else None
        label = frame.text("common.other", number=index + 1)
        sheet.heights[row] = 20
        sheet.put(row, _LABEL, label, "box bold")
        frame.book.name(
            f"other_name_{index + 1}", sheet.put(row, _KEY, given.name if given else None, "input text")
        )
        frame.book.name(f"other_maximum_{index + 1}", self._points(row, given.maximum if given else None))
        name, maximum, _, _ = self._fields(label)
        return TypedRow(name, maximum, name, name, sheet.put(row, _METHOD, None, "box shrink", span=4))

    def _points(self, row: int, points: float | None) -> Cell:
        cell = self.sheet.put(row, _POINTS, points, "input centre")
        self.sheet.limit(cell, 0, MAX_POINTS, self.frame.text("ordering.setting.points"))
        return cell

    def flag_problem(self, check: Cell, has_problem: Cell) -> None:
        name = self.frame.book.name(f"has_problem_{check.row}", has_problem)
        self.sheet.highlight(check, name.eq(1), "warning bold")
