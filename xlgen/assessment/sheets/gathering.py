"""The rows of a typed list, brought together for each question."""

from dataclasses import dataclass

from xlgen.assessment.sheets.handles import Exam
from xlgen.book import Column
from xlgen.formula import Expr, Operand, fn, join, when
from xlgen.spelling.formulas import nth_piece
from xlgen.spelling.table import NEXT_CELL

_ROWS, _RANKS = 10**5, 10**4


@dataclass(frozen=True)
class Gathered:
    """`count` and `joined` are in the table of questions. `joined` has NEXT_CELL round each typed text."""

    count: Column
    joined: Column
    _before: Column
    _rows: Column

    def row(self, nth: Operand) -> Expr:
        """For the question of this row, where its nth entry stands in the list."""
        return self._rows.pick(self._before + nth)


def piece(joined: Expr, number: Operand) -> Expr:
    return fn.IFERROR(nth_piece(joined, NEXT_CELL, number), "")


def gathered(exam: Exam, name: str, is_wanted: Expr, *, with_values: bool, rank: Operand = 0) -> Gathered:
    """The names, or names and values, of the list's rows: by a `rank` from 0 to 9,999, then from the top."""
    listed, questions = exam.questions.lists[name], exam.questions.rows.worded("spelling")
    own = listed.rows.worded("spelling")
    sort_key = own.add("sort_key", when(listed.question, (listed.question * _RANKS + rank) * _ROWS + own.position))
    rows = exam.work.worded("spelling").table("gathering", max(2, len(own)))
    key = rows.add("sort_key", fn.IFERROR(fn.SMALL(sort_key.all, rows.position), 0))
    question = rows.add("question", fn.INT(key / (_RANKS * _ROWS)))
    row = rows.add("row", key - fn.INT(key / _ROWS) * _ROWS)
    texts = join(NEXT_CELL & column.pick(row) for column in (listed.name, listed.value)[: 1 + with_values])
    so_far = rows.add("so_far")
    so_far.formula = when(key, when(question.eq(question.above), so_far.above) & texts)
    count = questions.add("entries", fn.IF(is_wanted, fn.COUNTIF(question.all, questions.position), 0))
    before = questions.add("row", fn.IF(count, fn.MATCH(questions.position, question.all, 0) - 1, 0))
    joined = questions.add("so_far", when(count, fn.IFERROR(so_far.pick(before + count), "") & NEXT_CELL))
    return Gathered(count, joined, before, row)
