"""Typing into a saved workbook. openpyxl would take seconds to load and save all its formulas."""

import zipfile
from collections import defaultdict
from xml.etree import ElementTree

from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries

from xlgen.book.values import defined_names

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def _element(tag, text=None, children=(), **attributes):
    element = ElementTree.Element(f"{{{_MAIN}}}{tag}", attributes)
    element.text = text
    element.extend(children)
    return element


def _with_cells(xml, typed):
    root = ElementTree.fromstring(xml)
    data = root.find("{*}sheetData")
    cells = {coordinate_to_tuple(cell.get("r")): cell for row in data for cell in row}
    for (row, col), value in typed.items():
        own = {"r": f"{get_column_letter(col)}{row}", "s": cells.get((row, col), {}).get("s", "0")}
        if isinstance(value, str):
            text = _element("is", children=[_element("t", value)])
            cells[row, col] = _element("c", children=[text], t="inlineStr", **own)
        else:
            cells[row, col] = _element(
                "c", children=[] if value is None else [_element("v", str(value))], **own
            )
    rows = defaultdict(list)
    for row, col in sorted(cells):
        rows[row].append(cells[row, col])
    data[:] = [_element("row", children=own, r=str(row)) for row, own in rows.items()]
    return ElementTree.tostring(root)


def rewritten(path, target, change):
    """A copy of a workbook, with each part's text passed through `change` together with its name."""
    with zipfile.ZipFile(path) as source:
        parts = {name: change(name, source.read(name).decode()) for name in source.namelist()}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name, content in parts.items():
            copy.writestr(name, content)
    return target


def edit(path, typed, pasted=()):
    """Type at names or addresses, downwards for a list, and paste a table at A1 of Answers."""
    names, cells = defined_names(path), defaultdict(dict)
    for name, value in typed.items():
        sheet, address = names.get(name) or name.split("!")
        col, top, _, _ = range_boundaries(address)
        for row, each in enumerate(value if isinstance(value, list) else [value], top):
            cells[sheet][row, col] = each
    for row, values in enumerate(pasted, start=1):
        cells["Answers"] |= {(row, col): each for col, each in enumerate(values, start=1)}
    with zipfile.ZipFile(path) as source:
        sheets = ElementTree.fromstring(source.read("xl/workbook.xml")).find("{*}sheets")
    parts = {f"xl/worksheets/sheet{at}.xml": cells[sheet.get("name")] for at, sheet in enumerate(sheets, 1)}
    return rewritten(path, path, lambda name, xml: _with_cells(xml, parts[name]) if parts.get(name) else xml)
