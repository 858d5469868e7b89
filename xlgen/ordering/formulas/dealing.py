"""Which answer each row of Pairs holds.

An answer has a row for each accepted order and matching. A workbook that knows its questions has a table for
each. A ready-made one has a single table, and deals its rows out to the students and questions that are there.
"""

from collections.abc import Callable
from dataclasses import dataclass

from xlgen.book import Column, Rows, Workings
from xlgen.formula import Expr, Operand, flag, fn, lift, row_of
from xlgen.ordering.formulas.keys import Keys
from xlgen.ordering.formulas.orders import Orders
from xlgen.ordering.formulas.room import Room, Size


@dataclass(frozen=True)
class Dealt:
    """One table. `student` is 0 in a row that is not in use, and `nth` counts an answer's rows from 0.

    An answer's next row is `stride` further down. It is None where no answer has a second row.
    """

    rows: Rows
    size: Size
    index: int | None
    stride: int | None
    student: Column
    question: Column
    nth: Expr


@dataclass(frozen=True)
class Dealing:
    """`start` and `problem` are in the table of questions, and `is_lean` in that of keys.

    A lean key has no room for all its matchings, and no mark that depends on them.
    """

    tables: list[Callable[[], Dealt]]
    start: Column
    step: Operand
    is_lean: Column
    problem: Expr

    def row(self, student: Expr, start: Expr) -> Expr:
        """An answer's first row, counted from the top of the first table."""
        return start + (student - 1) * self.step if isinstance(self.step, Expr) else start + student - 1


def deal(keys: Keys, orders: Orders, room: Room, sheet: Workings, is_ready: Column) -> Dealing:
    """`is_ready` is 1 for a question that has no problem so far."""
    typed, exam, say = keys.typed, keys.typed.exam, keys.sheet.pages.worded("ordering").say
    questions, table, students = typed.rows, typed.keys, exam.responses.count
    all_rows = table.add("rows", orders.count * orders.matchings)
    fewest = table.add("rows", fn.IF(keys.settings.needs_matchings, all_rows, orders.count))
    full, lean = (
        questions.add("rows", fn.IF(is_ready, fn.MAX(*(own.pick(row) for row in typed.key_rows)), 0))
        for own in (all_rows, fewest)
    )
    if shared := exam.quiz.shared_rows:
        is_tight = keys.sheet.step("tight", flag(fn.SUM(full.all) * students > shared))
        so_far = questions.running_total("rows_so_far", fn.IF(is_tight, lean, full))
        start = questions.add("start", so_far - fn.IF(is_tight, lean, full) + 1)
        each = keys.sheet.step("each", so_far.last)
        used = keys.sheet.step("used", fn.IF(each * students > shared, 0, each * students))

        def shared_table() -> Dealt:
            rows = sheet.table("pairs", shared, above=1)
            student = rows.headed(
                rows.pages.text("column.student"),
                "student",
                fn.IF(rows.position > used, 0, fn.ROUNDUP(rows.position / each, 0)),
            )
            slot = rows.position - (student - 1) * each
            question = rows.headed(
                rows.pages.text("column.question"), "question", fn.IF(student, row_of(slot, so_far.all), 0)
            )
            return Dealt(rows, room.largest, None, 1, student, question, slot - start.pick(question))

        problem = fn.IF(
            each * students > shared,
            say("key.too_many_answers", needed=each * students, limit=shared, students=fn.INT(shared / each)),
            "",
        )
        return Dealing(
            [shared_table], start, each, table.add("is_lean", is_tight * (all_rows > fewest)), problem
        )

    count = len(exam.responses.rows)
    limit = questions.each(
        "room", [room.sizes[index].rows if index in room.sizes else 0 for index in range(len(questions))]
    )
    starts: list[int] = [0] * len(questions)
    start = questions.each("start", starts)

    def own_table(index: int, size: Size) -> Callable[[], Dealt]:
        def build() -> Dealt:
            label = exam.pages.text("common.question", number=index + 1)
            rows = sheet.table("own_pairs", count * size.rows, above=1, question=label)
            starts[index] = rows.table.top - sheet.sheet.tables[0].top + 1
            position = fn.MOD(rows.position - 1, count) + 1 if size.rows > 1 else rows.position
            in_use = (position <= students) * is_ready.at(index) * (lean.at(index) <= size.rows)
            student = rows.headed(rows.pages.text("column.student"), "student", in_use * position)
            question = rows.each("question", [index + 1] * len(rows))
            nth = fn.INT((rows.position - 1) / count) if size.rows > 1 else lift(0)
            return Dealt(rows, size, index, count if size.rows > 1 else None, student, question, nth)

        return build

    is_lean = table.add("is_lean", fn.IF(typed.question, flag(all_rows > limit.pick(typed.question)), 0))
    problem = fn.IF(lean > limit, say("key.no_room_for_orders"), "")
    return Dealing([own_table(index, size) for index, size in room.sizes.items()], start, 1, is_lean, problem)
