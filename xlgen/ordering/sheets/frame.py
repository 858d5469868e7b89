"""What every part of the workbook shares: the book, its sizes and its language."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from xlgen.book import Book, Cell, Column, Sheet, Table
from xlgen.book.layout import Content
from xlgen.book.model import Role
from xlgen.formula import Expr, Operand, fn, sentence
from xlgen.i18n import template, text
from xlgen.ordering.quiz import Quiz
from xlgen.ordering.scheme import Scheme

# The row, from 0, of a table's header under a title, a note and a gap.
TOP = 3


@dataclass(frozen=True)
class Size:
    """A question's room: for the key's items, for those and distractors, and for accepted orders."""

    room: int
    slots: int
    orders: int


@dataclass(frozen=True)
class Frame:
    book: Book
    quiz: Quiz
    schemes: Sequence[Scheme | None]
    sizes: Sequence[Size]
    students: int
    other_marks: int
    pages: dict[str, Sheet] = field(default_factory=dict)

    @property
    def questions(self) -> range:
        return range(len(self.sizes))

    @property
    def widest(self) -> int:
        return max(size.room for size in self.sizes)

    def text(self, key: str, /, **values: object) -> str:
        return text(self.book.lang, _full(key), **values)

    def say(self, key: str, /, **values: Operand) -> Expr:
        """A sentence that the spreadsheet fills in."""
        return sentence(template(self.book.lang, _full(key)), **values)

    def label(self, question: int) -> str:
        return self.text("common.question", number=question + 1)

    def sheet(self, key: str, role: Role) -> Sheet:
        self.pages[key] = self.book.sheet(self.text(f"{key}.name"), role)
        return self.pages[key]

    def page(self, key: str, role: Role, *, note_span: int = 0, note_height: float = 32) -> Sheet:
        """A sheet for the teacher, with its title in A1 and a note under it."""
        sheet = self.sheet(key, role)
        sheet.put(0, 0, self.text(f"{key}.title"), "title")
        sheet.heights[0] = 26
        if note_span:
            sheet.put(1, 0, self.text(f"{key}.note"), "note wrap top", span=note_span)
            sheet.heights[1] = note_height
        return sheet


def _full(key: str) -> str:
    return key if key.startswith(("ordering.", "methods.", "workings.")) else f"sheets.{key}"


@dataclass(frozen=True)
class Rows:
    """A table of workings, whose headers come from the catalogue."""

    frame: Frame
    table: Table

    def add(self, key: str, formula: Expr | None = None, style: str = "", /, **values: object) -> Column:
        header = self.frame.text(f"workings.column.{key}", **values)
        return self.table.add(
            header, formula, style=f"centre shrink {style}", header_style="subheader centre", width=16
        )

    def each(self, key: str, values: Sequence[Content], style: str = "") -> Column:
        """A column whose rows differ."""
        column = self.add(key, None, style)
        column.values = values
        return column

    def running_total(self, key: str, step: Expr) -> Column:
        total = self.add(key)
        total.formula = fn.N(total.above) + step
        return total

    def narrow(self, header: Content, formula: Expr | None = None, style: str = "integer") -> Column:
        width = max(9, len(header) if isinstance(header, str) else 0)
        return self.table.add(
            header,
            formula,
            style=f"centre shrink {style}",
            header_style="subheader centre small",
            width=width,
        )

    @property
    def position(self) -> Expr:
        return self.table.position


class Workings:
    """A sheet of workings: labelled steps down its first two columns, and tables under each other beside them."""

    def __init__(self, frame: Frame, key: str, **values: object) -> None:
        self.frame = frame
        self.sheet = frame.book.sheet(frame.text(f"workings.sheet.{key}.name", **values), "workings")
        self.sheet.put(0, 0, frame.text(f"workings.sheet.{key}.title", **values), "title")
        self.sheet.heights[0] = 26
        self._next_step = self._next_table = TOP - 1

    def step(self, key: str, formula: Content = None, style: str = "left", /, **values: object) -> Cell:
        self.sheet.widths |= {0: 44, 1: 24, 2: 3}
        self.sheet.put(self._next_step, 0, self.frame.text(f"workings.step.{key}", **values), "ruled")
        self._next_step += 1
        return self.sheet.put(self._next_step - 1, 1, formula, f"ruled shrink {style}")

    def table(self, key: str, rows: int, **values: object) -> Rows:
        top = self._next_table + 1
        self.sheet.put(top - 1, 3, self.frame.text(f"workings.table.{key}", **values), "heading")
        self._next_table += rows + 3
        self.sheet.heights[top] = 46
        return Rows(self.frame, self.sheet.table(top, rows, left=3))

    def students(self, who: Expr | None, top: int = TOP - 1) -> Rows:
        """The sheet's only table, with one row for each student."""
        rows = Rows(self.frame, self.sheet.table(top, self.frame.students))
        self.sheet.frozen, self.sheet.heights[top] = (top + 1, 1), 48
        if who is not None:
            rows.add("student", who, "left").width = 22
        return rows
