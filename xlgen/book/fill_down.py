"""Filling each column's one formula down its rows.

XlsxWriter scans every formula that it is given, which takes most of the time when one long formula stands
in thousands of rows. So it writes a short placeholder, and the finished file is copied with the formula in.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from html import escape
from itertools import chain, repeat
from pathlib import Path

from xlgen.book.layout import Column, Origin, formula_by_row

_PLACEHOLDER = re.compile(r"<f>(#\d+)</f>")
_LITERAL = re.compile('"[^"]*"')
_ROW_END = "</row>"
_BLOCK = 1 << 20
_REPETITIVE = 6


class FillDown:
    """A shared formula is stored once for its column, which makes the file smaller. Two things forbid it.

    Excel never shares a formula that looks at another sheet, and is reported to read one wrongly (EPPlus
    issue 92). And among stored results, LibreOffice does not pass an edit on through a shared formula whose
    result is text, so the cells after it go stale.
    """

    def __init__(self, *, has_stored_results: bool) -> None:
        self._may_share = not has_stored_results
        self._elements: dict[str, Iterator[str]] = {}

    def placeholder(self, column: Column) -> str:
        assert column.formula is not None
        index, table = len(self._elements), column.table
        formula = formula_by_row(column.formula, table.sheet, partial(escape, quote=False))
        if "!" in _LITERAL.sub("", formula(0)) or table.rows == 1 or not self._may_share:
            elements: Iterator[str] = (f"<f>{formula(row)}</f>" for row in range(table.rows))
        else:
            cells = column.all.address(Origin(table.sheet)).replace("$", "")
            first = f'<f t="shared" ref="{cells}" si="{index}">{formula(0)}</f>'
            elements = chain([first], repeat(f'<f t="shared" si="{index}"/>'))
        self._elements[f"#{index}"] = elements
        return f"#{index}"

    def filled(self, xml: str) -> str:
        parts = _PLACEHOLDER.split(xml)
        parts[1::2] = map(next, map(self._elements.__getitem__, parts[1::2]))
        return "".join(parts)


def copy_filled(draft: io.BytesIO, path: Path, fills: dict[str, FillDown], *, smallest: bool) -> None:
    """Copy a workbook, filling in the sheets that are named by their parts."""
    with (
        zipfile.ZipFile(draft) as source,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for part in source.infolist():
            if part.filename not in fills:
                target.writestr(part, source.read(part))
                continue
            # Formulas repeat and shrink cheaply. Users' texts and measurements are slow to shrink much further.
            is_data = part.file_size < _REPETITIVE * part.compress_size
            target.compresslevel = 9 if smallest else 1 if is_data and part.file_size > _BLOCK else 6
            with (
                io.TextIOWrapper(source.open(part), "utf-8", newline="") as old,
                target.open(part.filename, "w") as new,
            ):
                rest = ""
                while block := old.read(_BLOCK):
                    rows, end, rest = (rest + block).rpartition(_ROW_END)
                    new.write(fills[part.filename].filled(rows + end).encode())
                new.write(rest.encode())
