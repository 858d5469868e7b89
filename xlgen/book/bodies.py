"""Filling in the bodies of tables.

Writing a large table cell by cell takes XlsxWriter most of its time. So it writes one placeholder for each
row of neighbouring columns, and the finished file is copied with their cells in its place.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from xlgen.book.cells import Stored, cell_contents, cell_openings
from xlgen.book.layout import Aliases, Column
from xlgen.formula import FormulaError

_PLACEHOLDER = re.compile(r'<c r="\w+"( s="\d+"|)><f>#(\d+)</f>.*?</c>')
# Without the attribute, LibreOffice trims a stored text.
_SPACED_RESULT = re.compile("<v>(?= |[^<]* </v>)")
_MANY_VALUES = 2000


class _Run:
    """Neighbouring columns. Each has a placeholder in the first row, which tells its style."""

    def __init__(self, columns: Sequence[Column], contents: Sequence[Iterator[str]]) -> None:
        self._waiting = list(zip(columns, contents, strict=True))[::-1]
        self._pieces: list[Iterator[str]] = []
        self.placeholders = len(columns) + columns[0].table.rows - 1

    def next_cells(self, style: str) -> str:
        if self._waiting:
            column, contents = self._waiting.pop()
            self._pieces += [*cell_openings(column, style), contents]
        return "" if self._waiting else "".join(map(next, self._pieces))


class Bodies:
    """The table bodies of one sheet."""

    def __init__(self, stored: Stored | None, aliases: Aliases, *, may_share: bool) -> None:
        self._may_share = may_share
        self._stored, self._aliases, self._columns = stored, aliases, 0
        self._runs: list[_Run] = []
        self.values = 0

    def placeholder(self, columns: Sequence[Column]) -> str:
        numbered = enumerate(columns, self._columns)
        contents = [
            cell_contents(column, self._stored, number if self._may_share else None, self._aliases)
            for number, column in numbered
        ]
        self._runs.append(_Run(columns, contents))
        self._columns += len(columns)
        self.values += sum(len(column.values) for column in columns)
        return f"#{len(self._runs) - 1}"

    def filled(self, xml: str) -> Iterator[str]:
        before, *rest = _PLACEHOLDER.split(xml)
        if len(rest) != 3 * sum(run.placeholders for run in self._runs):
            raise FormulaError(
                "this version of XlsxWriter writes its cells in a form that xlgen does not know"
            )
        yield before
        for style, run, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            yield self._runs[int(run)].next_cells(style) + after


def copy_filled(draft: io.BytesIO, path: Path, bodies: dict[str, Bodies], compression: int | None) -> None:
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
            target.compresslevel = compression or (1 if sheet.values > _MANY_VALUES else 6)
            with target.open(part.filename, "w") as new:
                for xml in sheet.filled(
                    _SPACED_RESULT.sub('<v xml:space="preserve">', source.read(part).decode())
                ):
                    new.write(xml.encode())
