"""Filling in the bodies of tables.

Writing a large table cell by cell takes XlsxWriter most of its time. So it writes one placeholder for each
row of neighbouring columns, and the finished file is copied with their cells in its place.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from xlgen.book.cells import Stored, cell_pieces
from xlgen.book.layout import Column

_PLACEHOLDER = re.compile(r'<c r="\w+"( s="\d+"|)><f>#(\d+)</f>.*?</c>')
_MANY_VALUES = 2000


class _Run:
    """Neighbouring columns. Each has a placeholder in the first row, which tells its style."""

    def __init__(self, columns: Sequence[Column], stored: Stored | None, first_id: int) -> None:
        self._waiting, self._stored = list(enumerate(columns, first_id))[::-1], stored
        self._pieces: list[Iterator[str]] = []

    def next_cells(self, style: str) -> str:
        if self._waiting:
            shared_id, column = self._waiting.pop()
            self._pieces += cell_pieces(column, style, self._stored, shared_id)
        return "" if self._waiting else "".join(map(next, self._pieces))


class Bodies:
    """The table bodies of one sheet."""

    def __init__(self, stored: Stored | None) -> None:
        self._stored, self._columns = stored, 0
        self._runs: list[_Run] = []
        self.values = 0

    def placeholder(self, columns: Sequence[Column]) -> str:
        self._runs.append(_Run(columns, self._stored, self._columns))
        self._columns += len(columns)
        self.values += sum(len(column.values) for column in columns)
        return f"#{len(self._runs) - 1}"

    def filled(self, xml: str) -> Iterator[str]:
        before, *rest = _PLACEHOLDER.split(xml)
        yield before
        for style, run, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            yield self._runs[int(run)].next_cells(style) + after


def copy_filled(draft: io.BytesIO, path: Path, bodies: dict[str, Bodies], *, smallest: bool) -> None:
    """Copy a workbook, filling in the sheets that are named by their parts."""
    with (
        zipfile.ZipFile(draft) as source,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for part in source.infolist():
            if (sheet := bodies.get(part.filename)) is None:
                target.writestr(part, source.read(part))
                continue
            # Formulas repeat and shrink cheaply. Users' texts and measurements are slow to shrink much further.
            target.compresslevel = 9 if smallest else 1 if sheet.values > _MANY_VALUES else 6
            with target.open(part.filename, "w") as new:
                for xml in sheet.filled(source.read(part).decode()):
                    new.write(xml.encode())
