"""The Gradebook sheet: one plain row for each student, for Moodle's or Canvas's import."""

from xlgen.formula import flag, fn, when
from xlgen.ordering.sheets.roster import last, row_of
from xlgen.ordering.sheets.warnings import Warnings

_CANVAS = 2


def gradebook_sheet(warnings: Warnings) -> None:
    marks, work = warnings.marks, warnings.work
    frame, roster, inputs = marks.frame, marks.roster, marks.scorings[0].key.inputs
    so_far = roster.rows.running_total("counted_so_far", roster.counted)
    student = roster.rows.add(
        "gradebook_student", when(roster.rows.position <= last(so_far), row_of(roster.rows.position, so_far))
    )
    held = roster.rows.add(
        "total_held", flag(fn.AND(roster.counted, fn.ISTEXT(marks.total), marks.total.ne(""))), "integer"
    )
    left_empty = work.step("left_empty", fn.SUM(held.all))
    # Canvas would take an Email column for an assignment.
    has_email = work.step("has_email", flag(inputs.options.whole_test["gradebook"].ne(_CANVAS)))
    warning = work.step(
        "gradebook_warning",
        when(left_empty, frame.say("gradebook.left_empty", count=left_empty))
        & when(warnings.beyond, frame.text("gradebook.beyond")),
    )
    title = inputs.questions.title_or(frame.text("marks.total"))

    sheet = frame.sheet("gradebook", "result")
    sheet.frozen, sheet.repeat_rows, sheet.gridlines, sheet.heights[0] = (1, 0), (0, 0), True, 34
    table, listed = sheet.table(0, frame.students), student.ne("")
    # The importers look for these English words, whatever the language.
    for header, column, width in (
        ("Student", roster.name, 26),
        ("ID", roster.id, 14),
        ("Section", roster.group, 10),
    ):
        table.add(header, when(listed, column.pick(student)), style="shrink", width=width)
    own = marks.total.pick(student)
    total = table.add(
        title & warning,
        when(listed, when(fn.ISNUMBER(own), own)),
        style="grade",
        header_style="header right",
        width=40,
    )
    table.add(
        when(has_email, "Email"),
        when(fn.AND(listed, has_email), roster.email.pick(student)),
        style="indent shrink",
        header_style="header indent",
        width=32,
    )
    sheet.highlight(total.heading, frame.book.name("gradebook_warning", warning).ne(""), "warning")
    frame.book.name("gradebook_rows", table.all)
