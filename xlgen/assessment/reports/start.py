"""The Start sheet: the three steps, and how far the teacher has come."""

from xlgen.assessment.sheets.marked import Marked
from xlgen.assessment.sheets.warnings import banner
from xlgen.formula import cases, fn

_STEPS = ("questions", "answers", "marks")
_WARNINGS = 4
_WIDTHS = frozendict({0: 5, 1: 16, 2: 78})


def start_sheet(test: Marked) -> None:
    plan, pages = test.plan, test.plan.pages
    sheet = pages.page("start", "guide")
    sheet.widths = dict(_WIDTHS)
    pages.paragraph(sheet, 1, pages.text("start.note"), span=len(_WIDTHS))
    for row, key in enumerate(_STEPS, start=3):
        name = pages.text(f"{key}.name")
        sheet.put(row, 0, row - 2, "title centre ruled")
        sheet.put(row, 1, name, "link large bold ruled")
        sheet.put(row, 2, pages.text(f"start.{key}"), "wrap ruled")
        sheet.links[row, 1], sheet.heights[row] = name, 46
    row = len(_STEPS) + 4
    state = cases(
        (test.parts.count.eq(0), pages.text("start.no_key")),
        (test.sitting.cells.count.eq(0), pages.text("start.no_answers")),
        otherwise=pages.say("start.marked", count=fn.COUNT(test.totals.rank.all)),
    )
    sheet.put(row, 0, state, "band indent", span=len(_WIDTHS))
    sheet.heights[row] = 28
    for nth in range(1, _WARNINGS + 1):
        banner(sheet, row + nth, len(_WIDTHS), test.warnings.nth(nth), pages.height_of(2))
    room = pages.text("start.room", questions=len(plan.indexes), students=plan.students)
    pages.paragraph(
        sheet,
        row + _WARNINGS + 1,
        f"{room}\n{pages.text('start.credit')}",
        span=len(_WIDTHS),
        style="note small",
    )
