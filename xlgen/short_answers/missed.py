"""The commonest short texts that earned nothing, beside the list in which the teacher can accept them."""

from collections.abc import Callable, Mapping

from xlgen.assessment.sheets.handles import Exam, Results
from xlgen.book import Column
from xlgen.book.pages import TOP
from xlgen.formula import Expr, fn, row_of, when
from xlgen.short_answers.text import ROWS

_FOR_EACH_QUESTION, _MOST_ROWS = 6, 60


def list_missed(
    exam: Exam, results: Results, missed: Mapping[int, Column], is_text: Expr, said_at: Callable[[Expr, Expr], Expr]
) -> None:
    """`missed` has, in the first row that gives such an answer, its count times ROWS less that row's number."""
    pages, questions = exam.pages.worded("short_answers"), exam.questions.rows.worded("short_answers")
    commonest = [
        questions.each(
            "missed",
            [
                when(is_text, fn.IFERROR(fn.LARGE(missed[index].all, nth), "")) if index in missed else None
                for index in range(len(questions))
            ],
        )
        for nth in range(1, _FOR_EACH_QUESTION + 1)
    ]
    so_far = questions.running_total("listed_so_far", fn.COUNT(commonest[0].through(commonest[-1])))
    rows = exam.work.worded("short_answers").table("missed", min(_MOST_ROWS, _FOR_EACH_QUESTION * len(missed)))
    question = rows.add("question", fn.IF(rows.position > so_far.last, 0, row_of(rows.position, so_far.all)))
    nth = rows.add("row")
    nth.formula = fn.IF(question.eq(question.above), fn.N(nth.above) + 1, 1)
    code = rows.add("missed", fn.IF(question, fn.INDEX(commonest[0].all.to(commonest[-1].all), question, nth), 0))
    label = rows.add("question", when(question, exam.questions.label.pick(question)))
    answer = rows.add("said", when(question, said_at(fn.MOD(0 - code, ROWS), question)))
    times = rows.add("count", when(question, fn.INT(code / ROWS) + 1))

    sheet, left = results.items_sheet
    sheet.put(TOP - 2, left, when(so_far.last, pages.text("missed.title")), "heading")
    sheet.put(TOP - 1, left, when(so_far.last, pages.text("missed.help")), "note")
    table = sheet.table(TOP, len(rows), left=left)
    for key, column, width in (("question", label, 10), ("answer", answer, 40), ("count", times, 10)):
        table.add(when(so_far.last, pages.text(f"missed.{key}")), column.pick(table.position), header_style="bold", width=width)
