"""Each student's answers as one text, so that a single chain of formulas folds them all."""

from dataclasses import dataclass
from itertools import batched

from xlgen.book import Column, Range, Rows, WholeSheet, Workings
from xlgen.formula import Expr, flag, fn, join, when
from xlgen.spelling.formulas import Spellings, spellings, tag, tagged
from xlgen.spelling.table import NEXT_CELL, UNREADABLE

_CELLS_IN_A_FORMULA = 6
_ABOVE_COLUMNS = 20_000


@dataclass(frozen=True)
class AnswerTexts:
    """An answer is known by the column of Answers at which it starts."""

    typed: Column
    forms: Spellings
    _starts: Column
    _headings: Column

    @staticmethod
    def cut(joined: Expr, start: Expr) -> Expr:
        """One answer, from `typed` or from one of the `forms`."""
        return fn.IFERROR(tagged(joined, tag(start)), UNREADABLE)

    def cells(self, start: Expr) -> Expr:
        """How many cells an answer has."""
        return fn.COUNTIF(self._starts.all, start)

    def headings(self, start: Expr) -> Expr:
        """What a grid's headings say of each cell, with NEXT_CELL between them."""
        return self._headings.pick(fn.MATCH(start, self._starts.all, 0) + self.cells(start) - 1)


def answer_texts(
    work: Workings,
    rows: Rows,
    answers: WholeSheet | Range,
    row: Column,
    start: Column,
    part: Column,
    room: int,
) -> AnswerTexts:
    """Add the joined answers to `rows`, a table on the sheet `work`, with room for so many cells a student.

    `row` is a student's row in `answers`, or 0. `start` and `part` have a row for each column of `answers`: the
    first column of the answer that it belongs to, or 0, and what its heading says of the cell.
    """
    work, rows = work.worded("spelling"), rows.worded("spelling")
    columns = Rows(work.pages, start.table, "answer_columns")
    rank = columns.add("sort_key", when(start, start * _ABOVE_COLUMNS + columns.position))
    cells = work.table("joining", max(2, room))
    key = cells.add("sort_key", fn.IFERROR(fn.SMALL(rank.all, cells.position), 0))
    column, starts = (
        cells.add("column", fn.MOD(key, _ABOVE_COLUMNS)),
        cells.add("column", fn.INT(key / _ABOVE_COLUMNS)),
    )
    opens = cells.add("place", flag(starts.ne(starts.above)))
    lead = cells.add("lead", when(column, fn.IF(opens, tag(starts), NEXT_CELL)))
    headings = cells.add("headings")
    headings.formula = when(column, when(opens.eq(0), headings.above & NEXT_CELL) & part.pick(column))

    def piece(index: int) -> Expr:
        cell = fn.IFERROR(fn.INDEX(answers, row, column.at(index)), UNREADABLE)
        return when(column.at(index), lead.at(index) & cell)

    pieces = [
        rows.add("joined", when(row * column.at(some[0]), join(map(piece, some))))
        for some in batched(range(len(cells)), _CELLS_IN_A_FORMULA, strict=False)
    ]
    typed = rows.add("joined", when(row, fn.IFERROR(join(pieces), UNREADABLE))) if pieces[1:] else pieces[0]
    return AnswerTexts(typed, spellings(rows, typed), starts, headings)
