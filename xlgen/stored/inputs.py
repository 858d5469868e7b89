"""What a teacher typed into a workbook, by its defined names."""

import io
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice, takewhile
from math import isnan
from pathlib import Path
from typing import Any

from openpyxl.utils import range_boundaries

from xlgen.assessment.headings import is_known
from xlgen.book.values import Values, defined_names
from xlgen.errors import Message
from xlgen.readers import Cell, Table, shown
from xlgen.readers.guards import MAX_CELLS, check_zip, read_bytes, refusing_damage, too_many_cells
from xlgen.readers.numbers import typed_mark
from xlgen.readers.xlsx import Xlsx

type Cells = dict[tuple[int, int], Cell]


# A command reads its quiz from a workbook, and then its answers from the same one.
@lru_cache(maxsize=1)
def _opened(path: Path, data: bytes) -> tuple[Xlsx, dict[str, tuple[str, str]]]:
    check_zip(path, data)
    book = Xlsx(path, data)
    with refusing_damage(path):
        return book, defined_names(io.BytesIO(data))


class SavedValues(Values):
    """Cells as an answers file's are read, with errors and number formats. A row is read when first needed."""

    def __init__(self, path: Path) -> None:
        self.book, places = _opened(path, read_bytes(path))
        self.names = {name: place for name, place in places.items() if place[0] in self.book.sheets}
        self.sheets, self.errors = {sheet: {} for sheet in self.book.sheets}, []
        self._unread = {sheet: enumerate(self.book.rows(sheet)) for sheet in self.sheets}
        self._rows_read = dict.fromkeys(self.sheets, 0)

    def cells(self, sheet: str, rows: int | None = None) -> Cells:
        cells, more = self.sheets[sheet], rows and max(0, rows - self._rows_read[sheet])
        for at, row in islice(self._unread[sheet], more):
            cells |= {(at, col): cell for col, cell in enumerate(row) if cell not in (None, "")}
            self._rows_read[sheet] = at + 1
        return cells


class Inputs:
    """A name that the workbook lacks reads as an empty cell."""

    def __init__(self, values: Values) -> None:
        self.values = values

    def __contains__(self, name: str) -> bool:
        return name in self.values.names

    def cell(self, name: str) -> Any:
        return self.values.cell(name) if name in self else None

    def column(self, name: str) -> list[Cell]:
        return self.values.column(name) if name in self else []

    def text(self, name: str) -> str:
        return shown(self.cell(name)).strip()

    def texts(self, name: str) -> list[str]:
        return [shown(cell).strip() for cell in self.column(name)]

    def number(self, name: str, default: float) -> float:
        return number_in(self.cell(name), default)

    def choice(self, name: str, setting: str, default: str = "") -> Any:
        return self.id_of(self.text(name) or default, setting)

    def id_of(self, typed: str, setting: str) -> Any:
        """A dropdown's id, through the workbook's own list, so that its language and wording do not matter."""
        choices = self.values.block(f"choices_{setting}") if typed and f"choices_{setting}" in self else []
        return next(
            (shown(own) for label, own in choices if typed.lower() in (shown(label).lower(), own)), typed
        )

    def numbers(self, pattern: str) -> list[int]:
        """1, 2, 3 and so on, for as long as there is a name of this pattern."""
        return list(takewhile(lambda number: pattern.format(number) in self, count(1)))

    def sheet_of(self, name: str) -> Cells:
        return self.values.cells(self.values.names[name][0])

    def corner(self, name: str) -> tuple[int, int]:
        """The row and column, from 0, of a name's first cell."""
        left, top, _, _ = range_boundaries(self.values.names[name][1])
        return (top or 1) - 1, (left or 1) - 1

    def below(self, name: str, rows: int) -> Cell:
        row, col = self.corner(name)
        return self.sheet_of(name).get((row + rows, col))

    def rows(self, table: str, columns: str) -> Iterator[tuple[int, list[Cell]]]:
        """Each filled row of a table of inputs, with its number on screen, even past the table's room.

        The name `typed_<table>_<column>` starts at a column's heading.
        """
        names = [f"typed_{table}_{column}" for column in columns.split()]
        if names[0] not in self:
            return
        top, cells = self.corner(names[0])[0], self.sheet_of(names[0])
        cols = [self.corner(name)[1] if name in self else -1 for name in names]
        for row in sorted({row for row, col in cells if row > top and col in cols}):
            yield row + 1, [cells.get((row, col)) for col in cols]

    def table(self, name: str, heading_row: int, where: Message) -> Table:
        """The sheet that a name is on, without its empty rows and its repeats of the header."""
        cells, top = self.sheet_of(name), heading_row - 1
        cols = range(max((col for _, col in cells), default=0) + 1)
        rows = sorted({row for row, _ in cells if row > top})
        if len(rows) * len(cols) > MAX_CELLS:
            raise too_many_cells(where)
        headings = [" ".join(shown(cells.get((top, col))).split()) for col in cols]
        repeats = [
            row for row in rows if all(cells.get((row, col)) == cells.get((top, col)) for col in cols[:3])
        ]
        # A header of bare labels or places could be a student's row too.
        repeats = repeats if any(map(is_known, headings[:3])) else []
        rows = sorted(set(rows) - set(repeats))
        return Table(
            where,
            heading_row,
            headings,
            [[cells.get((row, col)) for row in rows] for col in cols],
            above=[[cells.get((row, col)) for col in cols] for row in range(max(0, top - 1), top)],
            notes=[],
            row_numbers=[row + 1 for row in rows],
            repeated_headers=[row + 1 for row in repeats],
        )


def number_in(cell: Cell, default: float) -> float:
    """What is no number is -1, which no setting accepts."""
    return default if isnan(typed := typed_mark(cell, 1)) else typed


def question_in(cell: Cell, count: int) -> int:
    """3 for 3, Q3 or 問3, and 0 for a question that is not there."""
    found = re.fullmatch(r"[QqＱ問]? ?(\d{1,9})", shown(cell).strip())
    return int(found[1]) if found and int(found[1]) <= count else 0
