"""Excel workbooks, through openpyxl, which unlike calamine tells of number formats and formulas."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from xlgen.readers.cells import Cell, CellError, Percentage, Row, without_empty_end
from xlgen.readers.guards import refusing_damage

_FORMAT_PIECE = r'"[^"]*"|\\.|[0-]'
_ROWS_AT_ONCE = 100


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
    def names(self) -> dict[str, str]:
        """What each defined name stands for."""
        return {name: place.value or "" for name, place in self._book.defined_names.items()}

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
    if type(value) not in (int, float):
        return value
    if (number_format := cell.number_format).endswith("%"):
        return Percentage(value)
    return _as_formatted(int(value), number_format) if value >= 0 and value % 1 == 0 else value


@cache
def _digit_pattern(number_format: str) -> list[str]:
    """The pieces of a format such as 0000 or "S"00-000, with which an ID keeps its zeros; else none."""
    pieces = re.findall(_FORMAT_PIECE, number_format)
    return pieces if "".join(pieces) == number_format and pieces.count("0") > 1 else []


def _as_formatted(number: int, number_format: str) -> Cell:
    pieces = _digit_pattern(number_format)
    if len(str(number)) > (width := pieces.count("0")):
        return number
    digits = iter(str(number).zfill(width))
    text = "".join(next(digits) if piece == "0" else piece.strip('"').removeprefix("\\") for piece in pieces)
    return number if text == str(number) else text
