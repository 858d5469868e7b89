"""Excel workbooks, through openpyxl."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from xlgen.readers.cells import Cell, CellError, Row, without_empty_end
from xlgen.readers.guards import refusing_damage
from xlgen.readers.number_formats import as_formatted

_ROWS_AT_ONCE = 30


class Xlsx:
    """An xlsx file whose sheets are read on demand. `data` must have passed `check_zip`."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self._data = path, data
        self._book = self._load(data_only=False)
        # Each sheet's name, and whether it is in view.
        self.sheets: dict[str, bool] = {
            sheet.title: sheet.sheet_state == "visible" for sheet in self._book.worksheets
        }

    @property
    def properties(self) -> dict[str, str]:
        return {each.name: str(each.value) for each in self._book.custom_doc_props}

    def formulas(self, sheet: str) -> dict[tuple[int, int], str]:
        """Each filled cell's formula, by row and column from 0. It is empty for a cell that holds a value."""
        with self._reading():
            return {
                (cell.row - 1, cell.column - 1): str(getattr(cell.value, "text", cell.value))
                * (cell.data_type == "f")
                for row in self._book[sheet].iter_rows()
                for cell in row
                if cell.value is not None
            }

    def rows(self, sheet: str) -> Iterator[Row]:
        """Every row from the first, starting at column A and without its empty end."""
        rows = self._rows(sheet)
        while True:
            with self._reading():
                some = list(islice(rows, _ROWS_AT_ONCE))
            if not some:
                return
            yield from some

    @contextmanager
    def _reading(self) -> Iterator[None]:
        # openpyxl warns of whatever it would lose if it saved the file.
        with refusing_damage(self.path), warnings.catch_warnings(action="ignore"):
            yield

    def _load(self, *, data_only: bool) -> Any:
        with self._reading():
            book = openpyxl.load_workbook(
                io.BytesIO(self._data), read_only=True, data_only=data_only, keep_links=False
            )
        for sheet in book.worksheets:
            # Some programs state a wrong size, and openpyxl would stop there.
            sheet.reset_dimensions()
        return book

    @cached_property
    def _results(self) -> Any:
        return self._load(data_only=True)

    def _rows(self, sheet: str) -> Iterator[Row]:
        """openpyxl gives formulas or their results, never both, so a second reader follows where needed."""
        results, behind = None, 0
        for row in self._book[sheet].iter_rows():
            if any(cell.data_type == "f" for cell in row):
                results = results or self._results[sheet].iter_rows()
                stored, behind = next(islice(results, behind, None)), 0
                yield without_empty_end([_result(*pair) for pair in zip(row, stored, strict=True)])
            else:
                behind += 1
                yield without_empty_end([_value(cell) for cell in row])


def _result(cell: Any, stored: Any) -> Cell:
    # A formula that gave empty text is stored with the type "str".
    if cell.data_type == "f" and stored.value is None and stored.data_type != "str":
        return CellError(cell.value if isinstance(cell.value, str) else "=")
    return _value(stored)


def _value(cell: Any) -> Cell:
    value = cell.value
    if cell.data_type == "e":
        return CellError(value or "#N/A")
    if isinstance(value, str):
        # Escapes come one UTF-16 unit at a time.
        escaped = "_x" in value
        return (
            unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            if escaped
            else value
        )
    return as_formatted(value, cell.number_format) if type(value) in (int, float) else value
