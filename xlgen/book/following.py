"""Making the workings follow every edit in LibreOffice, in a workbook with stored results, such as Excel saves.

LibreOffice passes no edit on through a shared formula whose stored result is the empty text, until it has computed
that cell. So each formula of the small workings also hangs directly on one cell that counts all the inputs. The
large tables need no such help: each of their rows starts from a number, which does pass edits on.
"""

from collections.abc import Collection

from xlgen.book.layout import Cell, Content, Range
from xlgen.book.model import Sheet
from xlgen.book.pages import Workings
from xlgen.formula import Expr, fn


def _inputs(sheet: Sheet) -> list[Cell | Range]:
    columns = [column.all for table in sheet.tables for column in table.columns if "input" in column.style]
    return [*columns, *(cell for cell in sheet.cells.values() if "input" in cell.style)]


def follow_edits(work: Workings, inputs: Collection[Cell | Range | Sheet], sheets: Collection[Sheet]) -> None:
    """Call it last. `sheets` are the workings, whose tables follow unless they are marked `is_large`."""
    tables = [table for sheet in sheets for table in sheet.tables if not table.is_large]
    cells = [cell for sheet in sheets for cell in sheet.cells.values()]
    places = [place for each in inputs for place in (_inputs(each) if isinstance(each, Sheet) else [each])]
    work = work.worded("common")
    counts = work.table("inputs", len(places)).each("filled", [fn.COUNTA(place) for place in places])
    typed = work.step("typed", 1 + fn.COUNT(counts.all))
    typed.alias, work.pages.book.follows_edits = "typed", True

    def following(content: Content) -> Content:
        return fn.IF(typed, content) if isinstance(content, Expr) else content

    for cell in cells:
        cell.content = following(cell.content)
    for column in (column for table in tables for column in table.columns):
        column.formula = None if column.formula is None else fn.IF(typed, column.formula)
        column.values = [*map(following, column.values)]
