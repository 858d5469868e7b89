"""The commonest short texts that earned nothing, beside the list in which the teacher can accept them."""

from xlgen.assessment.sheets.handles import Exam, Results
from xlgen.book.pages import TOP
from xlgen.formula import Expr, fn, when
from xlgen.short_answers.different import Different

_LISTED = 40
# More than any row's number, so that a count and a row fit in one number.
_ROWS = 10**6


def list_missed(exam: Exam, results: Results, different: Different, is_missed: Expr) -> None:
    pages, own = exam.pages.worded("short_answers"), different.rows
    times = fn.COUNTIF(different.lanes.whole(different.found), own.position)
    codes = own.add("missed", when(is_missed, times * _ROWS - own.position))
    rows = exam.work.worded("short_answers").table("missed", min(_LISTED, len(own)))
    code = rows.add("missed", fn.IFERROR(fn.LARGE(codes.all, rows.position), 0))
    row = fn.MOD(0 - code, _ROWS)
    columns = {
        "question": (exam.questions.label.pick(different.question.pick(row)), 10),
        "answer": (different.said.pick(row), 40),
        "count": (fn.INT(code / _ROWS) + 1, 10),
    }
    sheet, left = results.items_sheet
    sheet.put(TOP - 2, left, when(code.at(0), pages.text("missed.title")), "heading")
    sheet.put(TOP - 1, left, when(code.at(0), pages.text("missed.help")), "note")
    table = sheet.table(TOP, len(rows), left=left)
    for key, (formula, width) in columns.items():
        words = pages.text(f"missed.{key}")
        column = rows.headed(words, key, when(code, formula))
        table.add(
            when(code.at(0), words),
            column.pick(table.position),
            style="left",
            header_style="bold",
            width=width,
        )
