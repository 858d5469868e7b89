"""Keys and Pairs put together, and what they give to the rest of the workbook."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from xlgen.assessment.sheets.handles import Exam, KindFormulas, Results
from xlgen.book import Column, Range, Rows, Workings
from xlgen.formula import Expr, Operand, add, between, fn, lift, when
from xlgen.ordering.formulas.answers import Context, answer_forms
from xlgen.ordering.formulas.dealing import deal
from xlgen.ordering.formulas.grids import layouts
from xlgen.ordering.formulas.keys import read_keys
from xlgen.ordering.formulas.orders import accepted_orders
from xlgen.ordering.formulas.pairs import Pairs, pairs_table
from xlgen.ordering.formulas.room import Room, room_for
from xlgen.ordering.formulas.splitting import Problems
from xlgen.ordering.formulas.summary import (
    Summary,
    handed_out,
    maximum,
    question_problem,
    summary,
    texts_read_as_labels,
)
from xlgen.ordering.formulas.typed import AREA
lazy from xlgen.ordering.handout.sheet import handout_sheet
lazy from xlgen.ordering.reports.compare import compare_sheet
lazy from xlgen.ordering.reports.matrix import matrix_sheet


@dataclass(frozen=True)
class Marked:
    """The ordering questions' workings. The columns are in the table of questions."""

    exam: Exam
    room: Room
    context: Context
    tables: Sequence[Pairs]
    summary: Summary
    has_key: Column
    problem: Column
    is_ready: Column

    def look_up(self, column: Callable[[Pairs], Column]) -> Callable[[Expr, Expr], Expr]:
        """One of the first columns of Pairs, for a row of the responses and a question's number."""
        dealing, first, last = self.context.dealing, column(self.tables[0]), column(self.tables[-1])
        whole = Range(
            first.all.sheet, first.all.top, first.col, last.all.bottom, first.col, f"all_{first.alias}"
        )
        return lambda student, question: fn.INDEX(whole, dealing.row(student, dealing.start.pick(question)))


@dataclass(frozen=True)
class StudentSums:
    """`rows` has a row for each student. In a shared table of Pairs, `ends` are her first and last rows."""

    rows: Rows
    table: Pairs
    ends: Sequence[Column]

    def of(self, key: str, columns: Sequence[Column], wanted: Operand) -> Column:
        """The sum over her answers of a column that each table of Pairs has."""
        if not self.ends:
            return self.rows.chained(key, columns, lambda parts: fn.SUM(*parts) if parts else add([]), wanted)
        first, values = (between(*map(each.pick, self.ends)) for each in (self.table.first, columns[0]))
        return self.rows.add(key, fn.IF(wanted, fn.SUMIF(first, self.rows.position, values), 0))

    def worded(self, area: str) -> StudentSums:
        return replace(self, rows=self.rows.worded(area))


def _student_sums(marked: Marked, sheet: Workings) -> StudentSums:
    responses, table = marked.exam.responses, marked.tables[0]
    rows = sheet.table("students", len(responses.rows))
    rows.add("who", when(rows.position <= responses.count, responses.who.pick(rows.position)))
    if table.dealt.index is not None:
        return StudentSums(rows, table, [])
    step = marked.context.dealing.step
    ends = {"first_row": (rows.position - 1) * step + 1, "last_row": rows.position * step}
    return StudentSums(
        rows, table, [rows.add(key, fn.MEDIAN(1, row, len(table.dealt.rows))) for key, row in ends.items()]
    )


def mark_orderings(exam: Exam, keys_sheet: Workings, pairs_sheet: Workings) -> Marked:
    room = room_for(exam.quiz)
    keys = read_keys(exam, keys_sheet, room)
    questions, say = keys.typed.rows, exam.pages.worded("ordering").say
    orders, layout = accepted_orders(keys, room), layouts(keys)
    order_handed_out, handout_problems = handed_out(keys, orders)
    rooms = questions.each("room", [room.sizes.get(at, room.largest).items for at in range(len(questions))])
    slots = questions.each("room", [room.sizes.get(at, room.largest).slots for at in range(len(questions))])
    is_too_long = (keys.split.n > rooms.pick(keys.typed.question)) + (
        keys.named.total > slots.pick(keys.typed.question)
    )
    problems: Problems = [*keys.problems, (is_too_long, say("key.no_room")), *texts_read_as_labels(keys)]
    problems += [(keys.named.could_be_places, say("key.order_or_places"))] if exam.quiz.shared_rows else []
    key_problem = question_problem(keys, [*problems, *orders.problems, *handout_problems, *layout.problems])
    has_key = questions.add("has_key", keys.typed.is_ordering * key_problem.eq(""))
    dealing = deal(keys, orders, room, pairs_sheet, has_key)
    problem = questions.add("problem", fn.IF(has_key, dealing.problem, key_problem))
    is_ready = questions.add("is_ready", has_key * problem.eq(""))
    context = Context(
        keys, orders, layout, dealing, answer_forms(keys, layout), maximum(keys, orders), order_handed_out
    )
    tables = [pairs_table(context, table()) for table in dealing.tables]
    return Marked(
        exam, room, context, tables, summary(keys, orders, room, has_key), has_key, problem, is_ready
    )


def _name_results(marked: Marked, sheet: Workings) -> None:
    """Where a question has a table of its own, its results are plain ranges, row for row with its answers."""
    book, count = marked.exam.pages.book, len(marked.exam.responses.rows)
    for table in marked.tables:
        if (index := table.dealt.index) is None:
            return
        results = dict(table.cells.values)
        if table.dealt.stride:
            rows = sheet.table(
                "best", count, question=marked.exam.pages.text("common.question", number=index + 1)
            )
            best = rows.add("best", table.best)
            results = {
                name: rows.headed(name, name, own.pick(best), own.style) for name, own in results.items()
            }
        for name, column in (results | {"move": table.words.move}).items():
            book.name(f"{name}_{index + 1}", column.at(0).to(column.at(count - 1)))
        book.name(f"pairs_{index + 1}", table.pairs[0].at(0).to(table.pairs[-1].at(count - 1)))


def ordering_formulas(exam: Exam) -> KindFormulas:
    pages = exam.pages.worded(AREA)
    sheet = Workings(pages, "pairs", steps=False)
    marked = mark_orderings(exam, Workings(pages, "keys"), sheet)
    _name_results(marked, sheet)
    sheet.sheet.frozen = (0, 4)
    dealing, typed, responses = marked.context.dealing, marked.context.keys.typed, exam.responses
    sums = _student_sums(marked, sheet)
    # Each question outweighs all the later ones together, so the sum tells the first that has a remark.
    weights = [
        each.dealt.rows.add("noted", fn.IF(each.is_noted, lift(0.5) ** each.dealt.question, 0))
        for each in marked.tables
    ]
    weight = sums.of("noted", weights, sums.rows.position <= responses.count)
    noted = sums.rows.add("noted", fn.IF(weight, 0 - fn.INT(fn.LN(weight * 1.000001) / fn.LN(2)), 0))
    move, say = marked.look_up(lambda table: table.words.move), pages.worded("ordering").say
    by_index = {table.dealt.index: table for table in marked.tables}

    def outcome(index: int) -> Expr:
        if index in by_index:
            return by_index[index].outcome.pick(responses.rows.position)
        return marked.tables[0].outcome.pick(dealing.row(responses.rows.position, dealing.start.at(index)))

    def reports(results: Results) -> None:
        matrix_sheet(marked, results)
        handout_sheet(marked, results)
        compare_sheet(marked, results, sums)

    return KindFormulas(
        problem=marked.problem,
        said=marked.summary.said,
        guess=marked.summary.guess,
        outcome=outcome,
        code=marked.look_up(lambda table: table.code),
        remark=marked.look_up(lambda table: table.words.remark),
        advice=lambda row, question: when(
            move(row, question).ne(""), say("status.move", items=move(row, question))
        ),
        right_answer=lambda version, question: marked.summary.right_answer.pick(
            typed.key_row(question, version)
        ),
        given=marked.look_up(lambda table: table.words.given),
        noted=noted.pick,
        reports=reports,
    )
