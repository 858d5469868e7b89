"""The classes found on the Answers sheet, and the dropdown that narrows a sheet to one of them."""

from xlgen.book import Sheet
from xlgen.formula import Expr, fn, when
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.roster import Roster, last, row_of
from xlgen.ordering.sheets.text_steps import as_text

_FEWEST_LISTED, _MOST_LISTED, _SMALL_CLASS = 8, 60, 12


class Classes:
    def __init__(self, work: Workings, roster: Roster) -> None:
        self.work, self.roster = work, roster
        so_far = roster.classes()
        self.count = work.step("classes", last(so_far))
        listed = min(max(_FEWEST_LISTED, work.frame.students // _SMALL_CLASS), _MOST_LISTED)
        self.rows = rows = work.table("classes", listed)
        self.names = rows.add(
            "class", when(rows.position <= self.count, roster.group.pick(row_of(rows.position, so_far)))
        )

    def picker(self, sheet: Sheet, row: int, col: int, name: str, *, span: int = 1) -> Expr:
        """Put a dropdown on a sheet, and return whether a student's row counts under it."""
        cell = sheet.put(row, col, None, "input text", span=span)
        sheet.offer(cell, self.names.all, strict=False)
        self.work.frame.book.name(name, cell)
        picked = self.work.step("picked_class", fn.TRIM(as_text(cell)), sheet=sheet.name)
        return (
            self.roster.counted * self.roster.present * fn.IF(picked.eq(""), 1, self.roster.group.eq(picked))
        )
