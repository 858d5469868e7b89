"""Reading a workbook's values back, by sheet and by defined name."""

import re
import zipfile
from collections.abc import Collection
from pathlib import Path
from typing import IO, Any, cast

from defusedxml import ElementTree
from openpyxl.utils import range_boundaries
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from xlgen.errors import XlgenError
from xlgen.output import column_letters

_PLACE = re.compile(r"'?(.+?)'?!([$A-Z0-9:]+)")


def defined_names(file: Path | IO[bytes]) -> dict[str, tuple[str, str]]:
    """Each name's sheet and address. A name whose cells were deleted is left out."""
    with zipfile.ZipFile(file) as archive:
        if not (part := zipfile.Path(archive, "xl/workbook.xml")).exists():
            return {}
        found = ElementTree.fromstring(part.read_bytes()).iterfind("*/{*}definedName")
    places = {
        each.get("name"): _PLACE.fullmatch(each.text or "") for each in found if not each.get("localSheetId")
    }
    return {name: (place[1], place[2]) for name, place in places.items() if place}


def place_of(sheet: str, row: int, col: int) -> str:
    return f"{sheet}!{column_letters(col)}{row + 1}"


class Values:
    """Empty text reads as None, and a whole number as an int."""

    def __init__(self, path: Path, sheets: Collection[str] | None = None) -> None:
        """Read these sheets, or all of them."""
        self.names = defined_names(path)
        self.sheets: dict[str, dict[tuple[int, int], Any]] = {}
        self.errors: list[str] = []
        with CalamineWorkbook.from_path(path) as workbook:
            for name in workbook.sheet_names if sheets is None else sheets:
                try:
                    self._read(workbook.get_sheet_by_name(name, load_merged_cells=False))
                except CalamineError as error:
                    # calamine holds every cell up to the last one, and has no class of its own for this refusal.
                    if "Cell limit" in str(error):
                        raise XlgenError("common.recalc.far_cell", sheet=name) from error
                    raise

    def _read(self, sheet: CalamineSheet) -> None:
        cells = self.sheets[sheet.name] = {}
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for row, values in enumerate(cast(list[list[Any]], rows)):
            for col, value in enumerate(values):
                if isinstance(value, CellError):
                    cells[row, col] = value.value
                    self.errors.append(f"{place_of(sheet.name, row, col)} {value.value}")
                elif value != "":
                    cells[row, col] = int(value) if isinstance(value, float) and value.is_integer() else value

    def cells(self, sheet: str, rows: int | None = None) -> dict[tuple[int, int], Any]:
        """A sheet's values by row and column, in all its rows or in at least so many."""
        return self.sheets[sheet]

    def block(self, name: str) -> list[list[Any]]:
        sheet, address = self.names[name]
        left, top, right, bottom = range_boundaries(address)
        cells = self.cells(sheet, bottom)
        return [[cells.get((row, col)) for col in range(left - 1, right)] for row in range(top - 1, bottom)]

    def column(self, name: str) -> list[Any]:
        return [value for row in self.block(name) for value in row]

    def cell(self, name: str) -> Any:
        return self.block(name)[0][0]
