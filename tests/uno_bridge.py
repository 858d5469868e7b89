"""Runs under the Python that has LibreOffice's `uno`: one JSON request a line in, one reply a line out."""

import json
import sys
import time

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.table import TableSortField

VALUES_AND_TEXT = 1 | 2 | 4 | 16
PERCENTAGE = 10


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(1200):
        try:
            context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        except NoConnectException:
            time.sleep(0.1)
    raise TimeoutError("LibreOffice did not start")


class Session:
    def __init__(self, desktop):
        self.desktop, self.document = desktop, None

    def _range(self, place):
        if "!" not in place:
            return self.document.NamedRanges.getByName(place).getReferredCells()
        sheet, address = place.split("!")
        return self.document.Sheets.getByName(sheet).getCellRangeByName(address)

    def close(self):
        if self.document:
            self.document.close(True)
        self.document = None

    def _load(self, url):
        return self.desktop.loadComponentFromURL(url, "_blank", 0, (PropertyValue("Hidden", 0, True, 0),))

    def open(self, url):
        self.close()
        self.document = self._load(url)

    def export(self, url, target, name, options="", forced=False):
        """Save another file through a filter. The open document stays as it is."""
        document = self._load(url)
        if forced:
            document.calculateAll()
        chosen = {"FilterName": name, "FilterOptions": options}
        document.storeToURL(target, tuple(PropertyValue(key, 0, value, 0) for key, value in chosen.items()))
        document.close(True)

    def recalculate(self):
        self.document.calculateAll()

    def get(self, place):
        return self._range(place).getDataArray()

    def paste(self, place, rows):
        corner = self._range(place)
        start = corner.RangeAddress
        right, bottom = start.StartColumn + len(rows[0]) - 1, start.StartRow + len(rows) - 1
        target = corner.Spreadsheet.getCellRangeByPosition(start.StartColumn, start.StartRow, right, bottom)
        target.setDataArray(tuple(map(tuple, rows)))

    def enter(self, place, typed):
        """As from the keyboard, so that the cell's format decides what it becomes."""
        self._range(place).getCellByPosition(0, 0).FormulaLocal = typed

    def show_as_percentage(self, place):
        self._range(place).NumberFormat = PERCENTAGE

    def use_paper(self, sheets, short, long):
        """In hundredths of a millimetre."""
        styles = self.document.StyleFamilies.getByName("PageStyles")
        for style in (styles.getByName(self.document.Sheets.getByName(sheet).PageStyle) for sheet in sheets):
            style.Width, style.Height = (long, short) if style.IsLandscape else (short, long)

    def print_to(self, url, sheet):
        """One sheet's pages as a PDF file."""
        chosen = (PropertyValue("Selection", 0, self.document.Sheets.getByName(sheet), 0),)
        options = PropertyValue("FilterData", 0, uno.Any("[]com.sun.star.beans.PropertyValue", chosen), 0)
        self.document.storeToURL(url, (PropertyValue("FilterName", 0, "calc_pdf_Export", 0), options))

    def clear(self, place):
        self._range(place).clearContents(VALUES_AND_TEXT)

    def remove(self, place, how):
        cells = self._range(place)
        cells.Spreadsheet.removeRange(cells.RangeAddress, uno.Enum("com.sun.star.sheet.CellDeleteMode", how))

    def insert(self, place, how):
        cells = self._range(place)
        cells.Spreadsheet.insertCells(cells.RangeAddress, uno.Enum("com.sun.star.sheet.CellInsertMode", how))

    def cut_and_paste(self, place, target):
        cells = self._range(place)
        cells.Spreadsheet.moveRange(
            self._range(target).getCellByPosition(0, 0).CellAddress, cells.RangeAddress
        )

    def sort(self, place, column, ascending):
        field = TableSortField()
        field.Field, field.IsAscending = column, ascending
        fields = uno.Any("[]com.sun.star.table.TableSortField", (field,))
        self._range(place).sort((PropertyValue("SortFields", 0, fields, 0),))

    def error_cells(self):
        return [
            found
            for sheet in self.document.Sheets
            if (found := sheet.queryFormulaCells(4).RangeAddressesAsString)
        ]


if __name__ == "__main__":
    session = Session(connect(sys.argv[1]))
    print("ready", flush=True)
    for line in sys.stdin:
        command, *arguments = json.loads(line)
        started = time.perf_counter()
        result = getattr(session, command)(*arguments)
        print(json.dumps([result, time.perf_counter() - started]), flush=True)
