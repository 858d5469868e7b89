"""A record, in a workbook's properties, of which cells of its reports hold formulas.

By it `xlgen check` can name a cell that has been typed over, whatever the report's layout.
"""

import base64
import json
import zlib
from collections.abc import Iterator, Mapping
from itertools import batched, count, takewhile

from xlgen.book import Book, Sheet
from xlgen.formula import Expr

_PROPERTY = "xlgen formulas {}"
_LONGEST_PROPERTY = 255


def record_formulas(book: Book) -> None:
    """Call this once the book is whole."""
    sheets = {}
    for sheet in book.sheets:
        if sheet.protected and sheet.role == "result":
            # For each column, a number whose bits are its rows.
            columns: dict[int, int] = {}
            for col, rows in _formulas(sheet):
                columns[col] = columns.get(col, 0) | rows
            sheets[sheet.name] = {col: f"{rows:x}" for col, rows in sorted(columns.items())}
    text = base64.b64encode(zlib.compress(json.dumps(sheets).encode(), 9)).decode()
    for number, part in enumerate(batched(text, _LONGEST_PROPERTY, strict=False)):
        book.properties[_PROPERTY.format(number)] = "".join(part)


def _formulas(sheet: Sheet) -> Iterator[tuple[int, int]]:
    yield from ((cell.col, 1 << cell.row) for cell in sheet.cells.values() if isinstance(cell.content, Expr))
    for table in sheet.tables:
        for column in table.columns:
            if column.formula is not None:
                yield column.col, (1 << table.rows) - 1 << table.first_row
            contents = enumerate((column.header, *column.values), start=table.top)
            yield from ((column.col, 1 << row) for row, content in contents if isinstance(content, Expr))


def recorded_formulas(properties: Mapping[str, str]) -> dict[str, set[tuple[int, int]]]:
    """The rows and columns of each sheet's formulas, or nothing if the workbook has no record."""
    text = "".join(
        map(properties.__getitem__, takewhile(properties.__contains__, map(_PROPERTY.format, count())))
    )
    sheets = json.loads(zlib.decompress(base64.b64decode(text))) if text else {}
    return {
        name: {
            (row, int(col))
            for col, rows in columns.items()
            for row, bit in enumerate(reversed(f"{int(rows, 16):b}"))
            if bit == "1"
        }
        for name, columns in sheets.items()
    }
