"""Each student once, as the reports list them: those of the class list, and then any others."""

from dataclasses import dataclass

from xlgen.assessment.sheets.attendance import Attendance
from xlgen.assessment.sheets.class_list import ClassList
from xlgen.assessment.sheets.plan import Plan
from xlgen.assessment.sheets.roster import Roster
from xlgen.assessment.sheets.totals import Totals
from xlgen.assessment.sheets.typed import anchored, position_of, trimmed
from xlgen.book import Cell, Column, Rows, Sheet
from xlgen.formula import Expr, cases, flag, fn, row_of, when
from xlgen.students.formulas import ABOVE_ROWS

_CLASSES = 40
_SPARE_STRAYS = 10


@dataclass(frozen=True)
class Students:
    """`row` is the response that counts, or 0. A class's number is its place among `class_names`, or 0."""

    rows: Rows
    count: Cell
    row: Column
    id: Column
    name: Column
    email: Column
    group: Column
    class_number: Column
    class_names: Column
    # Among the responses.
    class_of_row: Column

    def of_row(self, column: Column, otherwise: Expr | str | int = "") -> Expr:
        """In this table, a student's cell of the responses."""
        return fn.IF(self.row, column.pick(self.row), otherwise)


def students(
    plan: Plan, class_list: ClassList, roster: Roster, sitting: Attendance, totals: Totals, strays: int
) -> Students:
    responses, step, listed = roster.rows, plan.work.step, class_list.count
    is_new = fn.IF(
        sitting.attempts, flag(fn.AND(roster.first.eq(responses.position), roster.listed.eq(0))), 0
    )
    so_far = responses.running_total("so_far", is_new)
    rows = plan.work.table("students", plan.students + strays + _SPARE_STRAYS)
    count, at = step("students", listed + so_far.last), rows.position
    on_list = rows.add("listed", fn.IF(at > listed, 0, row_of(at, class_list.so_far.all)))
    first = cases(
        (at > count, 0),
        (on_list, fn.IFERROR(fn.MATCH(on_list, roster.listed.all, 0), 0)),
        otherwise=row_of(at - listed, so_far.all),
    )
    first = rows.add("first_attempt", first)
    counted_row = responses.add("counted", totals.counted * responses.position)
    of_several = fn.SUMIF(roster.first.all, first, counted_row.all)
    row = rows.add("row", fn.IF(first, fn.IF(sitting.attempts.pick(first) > 1, of_several, first), 0))

    def known(key: str, theirs: Column, ours: Column) -> Column:
        from_list = when(on_list, theirs.pick(on_list))
        return rows.add(key, when(at <= count, fn.IF(from_list.eq(""), when(row, ours.pick(row)), from_list)))

    group = known("class", class_list.classes, roster.group)
    key = known("class_key", class_list.keys.group, roster.known.group)
    is_first = fn.IF(fn.LEN(key) < 2, 0, fn.IF(key.eq(key.above), 0, flag(fn.MATCH(key, key.all, 0).eq(at))))
    classes_so_far = rows.running_total("so_far", is_first)
    classes = plan.work.table("classes", _CLASSES)
    met = classes.add(
        "first",
        fn.IF(classes.position > classes_so_far.last, 0, row_of(classes.position, classes_so_far.all)),
    )
    met_key = classes.add("class_key", when(met, key.pick(met)))
    order = classes.add(
        "sort_key", when(met, fn.COUNTIFS(met.all, ">0", met_key.all, "<" & met_key) * ABOVE_ROWS + met)
    )
    student = classes.add("first", fn.IF(met, fn.MOD(fn.SMALL(order.all, classes.position), ABOVE_ROWS), 0))
    keys, names = (
        classes.add("class_key", when(met, key.pick(student))),
        classes.add("class", when(met, group.pick(student))),
    )

    def number(own: Column) -> Expr:
        return fn.IF(fn.LEN(own) < 2, 0, fn.IFERROR(fn.MATCH(own, keys.all, 0), 0))

    return Students(
        rows=rows,
        count=count,
        row=row,
        id=known("id", class_list.ids, roster.id),
        name=known("name", class_list.names, roster.name),
        email=known("email", class_list.emails, roster.email),
        group=group,
        class_number=rows.add("class", number(key)),
        class_names=names,
        class_of_row=responses.add("class", number(roster.known.group)),
    )


def class_picker(plan: Plan, people: Students, sheet: Sheet, cell: Cell) -> Cell:
    """The number of the class that is picked in a cell: 0 for everyone, and -1 for one that is not there."""
    sheet.offer(cell, people.class_names.all, strict=False)
    plan.book.name(f"{sheet.key}_class", cell)
    typed = plan.work.step("typed", trimmed(anchored(sheet, cell)), setting=sheet.name)
    found = position_of(typed, people.class_names.all)
    return plan.work.step(
        "picked_class", cases((typed.eq(""), 0), (found, found), otherwise=-1), sheet=sheet.name
    )


def in_class(number: Expr, picked: Cell) -> Expr:
    return fn.OR(picked.eq(0), number.eq(picked))


def show_who_answered(plan: Plan, class_list: ClassList, people: Students, present: Column) -> None:
    rows, text = class_list.rows, plan.pages.text
    row = people.row.pick(class_list.so_far)
    is_listed = class_list.so_far > fn.N(class_list.so_far.above)
    missing = rows.add(
        "problem",
        when(
            is_listed,
            fn.IF(row, when(present.pick(row).eq(0), text("marks.absent")), text("marks.no_answer")),
        ),
    )
    state = rows.add("state", when(is_listed, fn.IF(missing.eq(""), text("students.answered"), missing)))
    class_list.inputs.show(class_list.state, state, missing)
