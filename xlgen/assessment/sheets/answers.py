"""The Answers sheet. It holds no formula, so that anything can be pasted, sorted or deleted there."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass

from xlgen.book import WholeSheet
from xlgen.book.layout import Content
from xlgen.errors import XlgenError
from xlgen.formula import Expr, between, fn
from xlgen.ordering.class_list import ClassList
from xlgen.ordering.grid import Grid, heading_item
from xlgen.ordering.limits import MAX_CELL_TEXT
from xlgen.ordering.sheets.frame import Frame

LAST_ROW = 1_048_576
_SPARE_COLUMNS = 100
_DAY_ZERO = datetime.datetime(1899, 12, 30)


@dataclass(frozen=True)
class Field:
    """A column as it is prepared: `col` counts from 1."""

    name: str
    heading: str
    col: int


def _content(cell: object) -> Content:
    """A date stays the number that a spreadsheet keeps, so that the sheet can say what may have happened."""
    if isinstance(cell, str) and len(cell) > MAX_CELL_TEXT:
        raise XlgenError("ordering.limit.cell", limit=MAX_CELL_TEXT, start=cell[:20])
    if isinstance(cell, datetime.date):
        return cell.toordinal() - _DAY_ZERO.toordinal()
    if isinstance(cell, str):
        return re.sub("\r\n?|[\v\f]", "\n", cell)
    if cell is None or (isinstance(cell, int | float) and not isinstance(cell, bool)):
        return cell
    return "#" + str(cell).removeprefix("#")


class AnswersSheet:
    def __init__(self, frame: Frame, class_list: ClassList) -> None:
        self.frame, self.given = frame, class_list
        sheet = self.sheet = frame.sheet("answers", "input")
        sheet.protected, sheet.landscape, sheet.gridlines = False, True, True
        sheet.frozen, sheet.repeat_rows, sheet.heights[0] = (1, 2), (0, 0), 32
        self.table, self.whole = sheet.table(0, frame.students), WholeSheet(sheet.name)
        # Whatever rows are deleted, this name still says which sheet holds the answers.
        frame.book.name("answers_sheet", sheet.area(0, 0, LAST_ROW - 1, 255))
        self.id = self._field("id", frame.text("answers.id"), class_list.ids, 12)
        frame.book.name("student_ids", self.table.columns[-1])
        self.name = self._field("name", frame.text("answers.student"), class_list.names, 24)
        frame.book.name("student_names", self.table.columns[-1])
        self.answers = [self._answer_field(index) for index in frame.questions]
        self.others = [self._other_field(index) for index in range(frame.other_marks)]
        self.email = self._field("email", frame.text("answers.email"), class_list.emails, 26)
        self.group = self._field("class", frame.text("answers.class"), class_list.classes, 10)
        self.overrides = [self._override_field(index) for index in frame.questions]
        # How far across a pasted export may reach.
        self.width = len(self.table.columns) + _SPARE_COLUMNS

    def _field(
        self, name: str, heading: str, cells: Sequence[object], width: float, style: str = "text"
    ) -> Field:
        column = self.table.add(heading, values=[*map(_content, cells)], style=f"input {style}", width=width)
        self.sheet.column_styles[column.col] = style
        return Field(name, heading, column.col + 1)

    def _answer_field(self, index: int) -> Field:
        label, first = self.frame.label(index), len(self.table.columns)
        given = self.given.answers[index] if self.given.answers else []
        if isinstance(given, Grid) or self.frame.quiz.questions[index].is_grid:
            for part, cells in self._grid_parts(index, given):
                self._field("", f"{label} [{part}]", cells, 7)
        else:
            self._field("", label, given, 26)
        self.frame.book.name(
            f"answers_{index + 1}", self.table.columns[first].all.to(self.table.columns[-1].all)
        )
        return Field(f"answer_{index + 1}", label, first + 1)

    def _grid_parts(
        self, index: int, given: Sequence[object] | Grid
    ) -> list[tuple[object, Sequence[object]]]:
        by_places, scheme = (
            self.frame.quiz.questions[index].layout == "place-per-item",
            self.frame.schemes[index],
        )
        if isinstance(given, Grid):
            parts = map(heading_item, given.headings) if by_places else range(1, len(given.columns) + 1)
            return [*zip(parts, given.columns, strict=True)]
        if by_places and scheme:
            return [
                (name, [])
                for name in sorted((item.name for item in scheme.items.all), key=lambda n: (len(n), n))
            ]
        return [
            (place + 1, [])
            for place in range(len(scheme.items.all) if scheme else self.frame.sizes[index].room)
        ]

    def _other_field(self, index: int) -> Field:
        others = self.frame.quiz.other_marks
        heading = (
            others[index].name if index < len(others) else self.frame.text("common.other", number=index + 1)
        )
        field = self._field(
            f"other_{index + 1}", heading, self.given.other_marks.get(index, ()), 11, "general centre"
        )
        self.frame.book.name(f"other_marks_{index + 1}", self.table.columns[-1])
        return field

    def _override_field(self, index: int) -> Field:
        heading = self.frame.text("answers.override", question=self.frame.label(index))
        field = self._field(
            f"override_{index + 1}", heading, self.given.overrides.get(index, ()), 10, "general centre"
        )
        self.frame.book.name(f"overrides_{index + 1}", self.table.columns[-1])
        return field

    def cell(self, row: Expr | int, col: Expr | int) -> Expr:
        return fn.INDEX(self.whole, row, col)

    def filled(self, top: Expr | int, left: Expr | int, bottom: Expr | int, right: Expr | int) -> Expr:
        """How many cells of an area hold something."""
        return fn.COUNTA(between(self.cell(top, left), self.cell(bottom, right)))

    def highlight(self, condition: Expr) -> None:
        area = self.sheet.area(0, 0, self.frame.students + 1000, self.width - 1)
        self.sheet.highlight(area, condition, "warning bold")
