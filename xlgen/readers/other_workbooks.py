"""xls, xlsb and ods workbooks, through calamine."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import python_calamine as calamine

from xlgen.errors import XlgenError
from xlgen.readers.cells import CellError, Row, without_empty_end
from xlgen.readers.guards import refusing_damage, too_many_cells


class OtherWorkbook:
    def __init__(self, path: Path, data: bytes, kind: str) -> None:
        self.path = path
        # Only for a file that is named for its kind does calamine say why it cannot be read.
        with self._reading(), TemporaryDirectory(prefix="xlgen-", ignore_cleanup_errors=True) as folder:
            copy = Path(folder, f"book.{kind}")
            copy.write_bytes(data)
            self._book = calamine.CalamineWorkbook.from_path(copy)
        self.sheets = {
            sheet.name: sheet.visible == calamine.SheetVisibleEnum.Visible
            for sheet in self._book.sheets_metadata
            if sheet.typ == calamine.SheetTypeEnum.WorkSheet
        }

    def rows(self, sheet: str) -> Iterator[Row]:
        with self._reading():
            cells = self._book.get_sheet_by_name(sheet, load_merged_cells=False)
        if cells.start is None:
            return
        # calamine gives the empty rows above the table, but not the empty columns to its left.
        margin = [None] * cells.start[1]
        for row in cells.iter_rows(preserve_errors=True, empty_as_none=True):
            kept = [CellError(cell.value) if isinstance(cell, calamine.CellError) else cell for cell in row]
            yield without_empty_end([*margin, *kept])

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with refusing_damage(self.path):
            try:
                yield
            except calamine.PasswordError as error:
                raise XlgenError("files.read.password", path=self.path) from error
            except calamine.CalamineError as error:
                if "limit exceeded" in str(error):
                    raise too_many_cells(self.path) from error
                raise
