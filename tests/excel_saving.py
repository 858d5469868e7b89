"""Excel cannot be run here, so this writes a file in the shape that it saves: shared formulas, with their results."""

import re
from functools import partial
from html import escape

from openpyxl.utils import coordinate_to_tuple

from tests.editing import rewritten
from tests.engines import libre_office, write_to_compute

_FORMULA_CELL = re.compile(
    r'<c r="(\w+)"( s="\d+"|)(?: t="str")?>(<f[^>]*/>|<f[^>]*>[^<]*</f>)(?:<v>[^<]*</v>|<v/>)?</c>'
)


def save_as_excel_would(book, path):
    draft = write_to_compute(book, path.with_name("draft.xlsx"))
    results = libre_office(draft).sheets
    sheets = {
        f"xl/worksheets/sheet{number}.xml": results[sheet.name]
        for number, sheet in enumerate(book.sheets, start=1)
    }

    def with_result(cells, found):
        row, col = coordinate_to_tuple(found[1])
        value = cells.get((row - 1, col - 1), "")
        if isinstance(value, str):
            return f'<c r="{found[1]}"{found[2]} t="str">{found[3]}<v xml:space="preserve">{escape(value)}</v></c>'
        return f'<c r="{found[1]}"{found[2]}>{found[3]}<v>{+value}</v></c>'

    rewritten(draft, path, lambda name, xml: _FORMULA_CELL.sub(partial(with_result, sheets.get(name)), xml))
