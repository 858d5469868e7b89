"""A book together with its words: titled pages for the teacher, and labelled workings."""

import math
import unicodedata
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import pairwise

from xlgen.book.layout import Cell, Column, Content, Table, formula_by_row
from xlgen.book.model import Book, Role, Sheet
from xlgen.formula import LONGEST_FORMULA, Expr, Operand, cases, fn, lift, sentence, when
from xlgen.i18n import template, text

TOP = 3
"""The row, from 0, of a table's header under a title, a note and a gap."""
_LINE_HEIGHTS = {"en": 15.0, "ja": 18.75}
_TALLEST_ROW = 409
_REFERENCE = len("ABC123456+")


def text_width(words: str) -> float:
    """In the units of a column's width. A Japanese character takes a little over two."""
    return sum(2.1 if unicodedata.east_asian_width(letter) in "WFA" else 1 for letter in words)


@dataclass(frozen=True)
class Pages:
    """Keys name sentences in the catalogue `area`."""

    book: Book
    area: str

    def worded(self, area: str) -> Pages:
        return replace(self, area=area)

    def text(self, key: str, /, **values: object) -> str:
        return text(self.book.lang, f"{self.area}.{key}", **values)

    def say(self, key: str, /, **values: Operand) -> Expr:
        """A sentence that the spreadsheet fills in."""
        return sentence(template(self.book.lang, f"{self.area}.{key}"), **values)

    def sheet(self, key: str, role: Role) -> Sheet:
        """An empty sheet, called `<key>.name`."""
        sheet = self.book.sheet(self.text(f"{key}.name"), role)
        sheet.key = key
        return sheet

    def page(self, key: str, role: Role) -> Sheet:
        """A sheet with `<key>.title` in its first cell."""
        sheet = self.sheet(key, role)
        sheet.put(0, 0, self.text(f"{key}.title"), "title")
        sheet.heights[0] = 28
        return sheet

    def height_of(self, lines: int) -> float:
        return min(_TALLEST_ROW, _LINE_HEIGHTS[self.book.lang] * lines + 4)

    def height_for(self, words: str, width: float) -> float:
        """The height of a row in which the words wrap to this width."""
        return self.height_of(sum(math.ceil(text_width(line) / width) or 1 for line in words.split("\n")))

    def paragraph(self, sheet: Sheet, row: int, words: str, *, span: int, style: str = "note") -> None:
        """Wrapped text across the first columns, whose widths must be set. No program fits a merged row."""
        sheet.put(row, 0, words, f"{style} wrap top", span=span)
        sheet.heights[row] = self.height_for(words, sum(sheet.widths_of(range(span))))


@dataclass(frozen=True)
class Rows:
    """A table of workings. A column's key gives its header, `column.<key>`, and its name on other sheets."""

    pages: Pages
    table: Table
    name: str

    def worded(self, area: str) -> Rows:
        """The same table, for adding columns whose headers are in another catalogue."""
        return replace(self, pages=self.pages.worded(area))

    def add(self, key: str, formula: Expr | None = None, style: str = "", /, **values: object) -> Column:
        return self.headed(self.pages.text(f"column.{key}", **values), key, formula, style, width=16)

    def headed(
        self, header: Content, key: str, formula: Expr | None = None, style: str = "", *, width: float = 9
    ) -> Column:
        """A column with a header of its own, as in a block of numbered columns."""
        column = self.table.add(
            header, formula, style=style, header_style="subheader centre small", width=width
        )
        column.alias = self.pages.book.alias(f"{self.name}_{key}")
        return column

    def each(self, key: str, values: Sequence[Content], style: str = "") -> Column:
        """A column whose rows differ."""
        column = self.add(key, None, style)
        column.values = values
        return column

    def running_total(self, key: str, step: Expr) -> Column:
        total = self.add(key)
        total.formula = fn.N(total.above) + step
        return total

    @property
    def position(self) -> Expr:
        return self.table.position

    def __len__(self) -> int:
        return self.table.rows

    def rendered(self, formula: Expr) -> str:
        """A formula as it would stand in the table's last row."""
        return formula_by_row(formula, self.table.sheet)(self.table.rows - 1)

    def length(self, formula: Expr) -> int:
        return len(self.rendered(formula))

    def _fitting(self, lengths: Sequence[int], room: int) -> list[slice]:
        """Runs of parts that each fit in one formula."""
        starts, used = [0], 0
        for at, length in enumerate(lengths):
            if used and used + length > room:
                starts.append(at)
                used = 0
            used += length
        return [slice(*ends) for ends in pairwise([*starts, len(lengths)])]

    def chained(
        self,
        key: str,
        parts: Sequence[Operand],
        combine: Callable[[Sequence[Operand]], Expr],
        wanted: Operand = 1,
        *,
        limit: int = LONGEST_FORMULA,
    ) -> Column:
        """A long sum or text, in as many columns as it needs. It is 0, or empty, unless `wanted` holds."""
        guard = (
            (lambda own: own) if isinstance(wanted, int) else (lambda own: fn.IF(wanted, own, combine([])))
        )
        room = limit - self.length(guard(lift(0))) - _REFERENCE
        columns: list[Column] = []
        for some in self._fitting([self.length(lift(part)) + 3 for part in parts], room):
            columns.append(self.add(key, guard(combine([*columns[-1:], *parts[some]]))))
        return columns[-1]

    def first_that_holds(self, key: str, branches: Sequence[tuple[Operand, Operand]], wanted: Expr) -> Column:
        """The value beside the first condition that holds, or the empty text, in as many columns as it needs."""
        room = LONGEST_FORMULA - self.length(when(wanted, "")) - _REFERENCE
        lengths = [self.length(when(*branch)) for branch in branches]
        rest: Operand = ""
        for some in reversed(self._fitting(lengths, room)):
            rest = column = self.add(key, when(wanted, cases(*branches[some], otherwise=rest)))
        return column


class Workings:
    """A sheet of workings: tables under each other, and labelled steps down the first two columns."""

    def __init__(self, pages: Pages, key: str, *, steps: bool = True) -> None:
        """Without `steps` the tables start in the first column."""
        self.pages, self.sheet, self._left = pages, pages.page(key, "workings"), 3 * steps
        self._next_row = {"step": TOP - 1, "table": TOP - 1}

    def worded(self, area: str) -> Workings:
        """The same sheet, for steps and tables whose labels are in another catalogue."""
        other = copy(self)
        other.pages = self.pages.worded(area)
        return other

    def step(self, key: str, formula: Content = None, style: str = "left", /, **values: object) -> Cell:
        """One value, labelled `step.<key>`."""
        assert self._left
        row = self._take("step", 1)
        self.sheet.widths |= {0: 44, 1: 24, 2: 3}
        self.sheet.put(row, 0, self.pages.text(f"step.{key}", **values), "ruled")
        cell = self.sheet.put(row, 1, formula, f"ruled shrink {style}")
        cell.alias = self.pages.book.alias(f"{self.sheet.key}_{key}")
        return cell

    def table(self, key: str, rows: int, *, above: int = 0, **values: object) -> Rows:
        """A table headed `table.<key>`, with `above` free rows over its header."""
        top = self._take("table", above + rows + 3)
        self.sheet.put(top, self._left, self.pages.text(f"table.{key}", **values), "heading")
        self.sheet.heights[top + 1 + above] = 46
        return Rows(self.pages, self.sheet.table(top + 1 + above, rows, left=self._left), key)

    def _take(self, kind: str, rows: int) -> int:
        self._next_row[kind] += rows
        return self._next_row[kind] - rows
