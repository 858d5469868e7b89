"""A record, in a workbook's properties, of the formula in each cell of its reports.

By it `xlgen check` can name a cell that has been changed, whatever the report's layout and whichever xlgen made it.
"""

import base64
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import batched, count, takewhile

from xlgen.book import Book, Sheet
from xlgen.book.layout import Origin, formula_by_row
from xlgen.formula import Expr, render

_PROPERTY = "xlgen digests {}"
FIRST_PROPERTY = _PROPERTY.format(0)
_LONGEST_PROPERTY = 255
_TOKEN = re.compile(
    r"""(?P<text>"[^"]*") | (?P<sheet>(?:'[^']*'|\w+)!)
    | (?P<column>\$?[A-Z]{1,3})(?P<row>\d+)(?![\w(]) | (?P<number>\d+\.?\d*(?:E[-+]?\d+)?)
    | (?P<word>[\w.$]+)(?::(?P=word)\b)? | (?P<sign>[^\s()=]|(?!^)=)""",
    re.VERBOSE,
)


def digest(formula: str, row: int) -> str:
    """The same down a column, and however a program that saves it spells numbers, brackets and sheets' names."""

    def plain(groups: tuple[str, ...]) -> str:
        text, _sheet, column, own_row, number, word, sign = groups
        if column:
            return f"{column}[{int(own_row) - row}]"
        if number:
            return str(float(number))
        return text or sign or word.upper()

    return f"{zlib.crc32(''.join(map(plain, _TOKEN.findall(formula))).encode()):x}"


def record_formulas(book: Book) -> None:
    """Call this once the book is whole."""
    sheets: dict[str, dict[str, str]] = {}
    for sheet in book.sheets:
        if sheet.protected and sheet.role == "result":
            # For each column and formula, a number whose bits are its rows.
            places: dict[str, int] = defaultdict(int)
            for col, own, rows in _formulas(sheet):
                places[f"{col} {own}"] |= rows
            sheets[sheet.name] = {key: f"{rows:x}" for key, rows in sorted(places.items())}
    text = base64.b64encode(zlib.compress(json.dumps(sheets).encode(), 9)).decode()
    for number, part in enumerate(batched(text, _LONGEST_PROPERTY, strict=False)):
        book.properties[_PROPERTY.format(number)] = "".join(part)


def _formulas(sheet: Sheet) -> Iterator[tuple[int, str, int]]:
    columns = [column for table in sheet.tables for column in table.columns]
    singles = [(cell.row, cell.col, cell.content) for cell in sheet.cells.values()]
    for row, col, content in (*singles, *((each.table.top, each.col, each.header) for each in columns)):
        if isinstance(content, Expr):
            yield col, digest(render(content, Origin(sheet.name)), row), 1 << row
    for column in columns:
        first, rows = column.table.first_row, (1 << column.table.rows) - 1
        for at, content in enumerate(column.values):
            if isinstance(content, Expr):
                yield column.col, digest(formula_by_row(content, sheet.name)(at), first + at), 1 << first + at
        if column.formula is not None:
            yield column.col, digest(formula_by_row(column.formula, sheet.name)(0), first), rows << first


def recorded_formulas(properties: Mapping[str, str]) -> dict[str, dict[tuple[int, int], str]]:
    """Each sheet's digests by row and column, or nothing if the workbook has no record."""
    text = "".join(
        map(properties.__getitem__, takewhile(properties.__contains__, map(_PROPERTY.format, count())))
    )
    sheets = json.loads(zlib.decompress(base64.b64decode(text))) if text else {}
    return {
        name: {
            (row, int(key.split()[0])): key.split()[1]
            for key, rows in places.items()
            for row, bit in enumerate(reversed(f"{int(rows, 16):b}"))
            if bit == "1"
        }
        for name, places in sheets.items()
    }
