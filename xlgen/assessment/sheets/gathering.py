"""The rows of a typed list, brought together for each question."""

from dataclasses import dataclass

from xlgen.assessment.sheets.handles import Exam
from xlgen.book import Column, Rows
from xlgen.formula import Expr, Operand, fn, when
from xlgen.spelling.formulas import nth_piece
from xlgen.spelling.table import NEXT_CELL

_ROWS, _RANKS = 10**5, 10**4


@dataclass(frozen=True)
class Gathered:
    """`rows` is the list in order of question, and `row` where each of them stands in the list itself.

    `count`, `names` and `values` are in the table of questions. The last two have NEXT_CELL round each text.
    """

    rows: Rows
    question: Column
    row: Column
    count: Column
    before: Column
    names: Column
    values: Operand

    def row_of(self, nth: Operand) -> Expr:
        """In the table of questions, where a question's nth entry stands in the list."""
        return self.row.pick(self.before + nth)


def piece(joined: Expr, number: Operand) -> Expr:
    return fn.IFERROR(nth_piece(joined, NEXT_CELL, number), "")


def gathered(
    exam: Exam, name: str, is_wanted: Expr, *, with_values: bool = False, rank: Operand = 0
) -> Gathered:
    """Each question's rows go by a `rank` from 0 to 9,999, and then from the top."""
    listed, questions = exam.questions.lists[name], exam.questions.rows.worded("spelling")
    own = listed.rows.worded("spelling")
    sort_key = own.add(
        "sort_key", when(listed.question, (listed.question * _RANKS + rank) * _ROWS + own.position)
    )
    rows = exam.work.worded("spelling").table("gathering", max(2, len(own)))
    key = rows.add("sort_key", fn.IFERROR(fn.SMALL(sort_key.all, rows.position), 0))
    question = rows.add("question", fn.INT(key / (_RANKS * _ROWS)))
    row = rows.add("row", key - fn.INT(key / _ROWS) * _ROWS)
    count = questions.add("entries", fn.IF(is_wanted, fn.COUNTIF(question.all, questions.position), 0))
    before = questions.add("row", fn.IF(count, fn.MATCH(questions.position, question.all, 0) - 1, 0))

    def joined(texts: Column) -> Column:
        so_far = rows.add("so_far")
        so_far.formula = when(
            key, when(question.eq(question.above), so_far.above) & NEXT_CELL & texts.pick(row)
        )
        return questions.add("so_far", when(count, fn.IFERROR(so_far.pick(before + count), "") & NEXT_CELL))

    return Gathered(
        rows, question, row, count, before, joined(listed.name), joined(listed.value) if with_values else ""
    )
