"""Under the Matrix sheet's table: one student's answer, as the paper's triangle and under every method."""

from itertools import combinations

from xlgen.book import Cell, Pages, Sheet
from xlgen.formula import Expr, fn, when
from xlgen.ordering.formulas.summary import maximum_of
from xlgen.ordering.formulas.workings import Marked
from xlgen.ordering.methods import guide_order
from xlgen.ordering.reports.layout import Layout
from xlgen.ordering.reports.pickers import method_label, switch


def one_answer(
    marked: Marked, pages: Pages, sheet: Sheet, layout: Layout, line: Cell, question: Expr, key: Expr
) -> None:
    """`line` is the student's line of the table."""
    table, work = layout.size.table, marked.context.keys.sheet.worded("reports")
    top, left = table.first_row + table.rows + 1, layout.scores["mrs"].col
    student, n, order = (
        work.step("setting", own.pick(line), name=own.header)
        for own in (layout.student, layout.size, layout.settled)
    )
    sheet.put(top, 0, pages.text("one.title"), "title")
    for column in table.columns[: layout.note.col + 1]:
        sheet.put(top + 1, column.col, column.pick(line), f"{column.style} band")
    sheet.heights |= {top: 28, top + 1: pages.height_of(3), top + 2: 24}

    sheet.put(top + 2, 0, pages.text("compare.method"), "header", span=2)
    for col, name in enumerate(("value", "share"), start=2):
        sheet.put(top + 2, col, pages.text(f"one.{name}"), "header centre")
    for row, method in enumerate(guide_order(), start=top + 3):
        sheet.put(row, 0, method_label(pages, method), "ruled shrink", span=2)
        found = marked.look_up(lambda each: each.cells.values[method.id])(student, question)  # noqa: B023
        value = sheet.put(
            row, 2, when(n, found), f"ruled centre {'general' if method.is_whole else 'precise'}"
        )
        share = fn.MEDIAN(0, 1, value / maximum_of(method, n, marked.context.orders.total_weight.pick(key)))
        share = share * fn.LEN(order) / n if method.needs_every_item else share
        sheet.put(row, 3, when(value.ne(""), share) if method.maximum else None, "ruled centre percent")
    pages.book.name("one_values", sheet.area(top + 3, 2, row, 3))

    sheet.put(top + 1, left, pages.text("one.note"), "note wrap", span=12)
    sheet.put(top + 2, left + 2, pages.text("one.gradient"), "indent")
    is_gradient = switch(work, sheet, top + 2, left, "one_gradient")
    rows = work.table("one", marked.room.items)
    sign = rows.add("label", fn.MID(order, rows.position, 1))
    rank = rows.add("number", when(sign.ne(""), fn.FIND(sign, layout.names.signs)))
    item = rows.add("name", when(sign.ne(""), layout.names.of(sign)))
    block = sheet.area(top + 4, left, top + 3 + len(rows), left + len(rows) - 1)
    for at in range(len(rows)):
        sheet.put(block.top + at, left + at, item.at(at), "bold centre shrink")
    for i, j in combinations(range(len(rows)), 2):
        # In a whole answer, distances in the student's order have the same sum as those in the key.
        apart = fn.IF(fn.LEN(order).eq(n), j - i, rank.at(j) - rank.at(i))
        worth = (rank.at(i) < rank.at(j)) * fn.IF(is_gradient, n - apart, 1)
        sheet.put(block.top + i, left + j, when(rank.at(j).ne(""), worth), "centre")
    sheet.highlight(block, fn.ISNUMBER(block.each) * block.each.eq(0), "warning")
    sheet.highlight(block, fn.ISNUMBER(block.each), "good")
    pages.book.name("one_matrix", block)
