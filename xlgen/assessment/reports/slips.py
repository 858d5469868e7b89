"""Feedback slips to print and cut. Every line of a slip comes from one row of the Students sheet."""

import math

from xlgen.book import Column
from xlgen.formula import NEWLINE, Expr, cases, fn, join, when
from xlgen.ordering.parsing import OK
from xlgen.ordering.reports.classes import Classes
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.marks import MarksSheet
from xlgen.ordering.sheets.roster import last, row_of
from xlgen.ordering.sheets.scoring import Scoring
from xlgen.ordering.sheets.text_steps import shortened, substituted

_HEADER_ROW = 3
_WIDTH = 86
_ANSWER_LENGTH = 50
_LINE_HEIGHT, _PAGE_HEIGHT = 16, 730
_PARAGRAPHS_IN_A_CELL = 5


def _question_line(marks: MarksSheet, scoring: Scoring) -> Expr:
    key, say, reading = scoring.key, marks.frame.say, scoring.reading
    mark, status = marks.marks[key.index], marks.statuses[key.index]
    earned = fn.IF(
        mark.eq(""),
        say("slips.not_marked"),
        say("student.out_of", mark=marks.shown(mark, key.points), points=key.points),
    )
    answer = say(
        "slips.answer", answer=shortened(fn.TRIM(substituted(reading.text, [("\n", " ")])), _ANSWER_LENGTH)
    )
    advice = cases(
        (reading.override.ne(""), say("slips.overridden")),
        (scoring.move.ne(""), say("slips.move", items=scoring.move)),
        (fn.IF(scoring.main.n, scoring.is_full, 0), say("slips.right")),
        otherwise="",
    )
    fault = when(
        fn.OR(reading.code.ne(OK), reading.found.distractors_used), say("slips.fault", status=status)
    )
    return when(
        key.in_use,
        say("slips.line", question=key.label, mark=earned)
        & when(
            fn.AND(reading.text.ne(""), fn.OR(reading.by_text.eq(0), fn.LEN(reading.text) <= _ANSWER_LENGTH)),
            answer,
        )
        & fault
        & advice
        & NEWLINE,
    )


def _lines(marks: MarksSheet, has_slip: Column) -> list[tuple[Expr, float]]:
    """Each cell's words and height. Parts share a cell, so that a long one can use the room of an unused one."""
    roster, say, frame = marks.roster, marks.frame.say, marks.frame
    who = fn.TRIM(
        roster.who
        & when(fn.AND(roster.id.ne(""), roster.name.ne("")), " (" & roster.id & ")")
        & " "
        & roster.group
    )
    total = fn.IF(
        fn.ISNUMBER(marks.total),
        say("student.out_of", mark=marks.shown(marks.total, marks.maximum), points=marks.maximum),
        say("slips.not_marked"),
    )
    title = marks.scorings[0].key.inputs.questions.title
    paragraphs = []
    for scoring, question in zip(marks.scorings, frame.quiz.questions, strict=True):
        per_item = 12 if question.items or not question.key or ";" in question.key else 5
        paragraphs.append((_question_line(marks, scoring), (55 + per_item * scoring.key.size.room) / _WIDTH))
    for other, mark in zip(marks.others, marks.other_marks, strict=True):
        earned = say("student.out_of", mark=mark, points=other.maximum)
        paragraphs.append(
            (when(mark.ne(""), say("slips.line", question=other.name, mark=earned) & NEWLINE), 0.5)
        )
    cells = [(say("slips.head", student=who, total=total) & "     " & title, 28.0)]
    for start in range(0, len(paragraphs), _PARAGRAPHS_IN_A_CELL):
        words, lines = zip(*paragraphs[start : start + _PARAGRAPHS_IN_A_CELL], strict=True)
        cells.append((join(words), _LINE_HEIGHT * max(len(words), math.ceil(sum(lines))) + 4))
    return [(when(has_slip, words), min(height, 409)) for words, height in cells]


def slips_sheet(marks: MarksSheet, classes: Classes, work: Workings) -> None:
    frame, roster = marks.frame, marks.roster
    sheet = frame.page("slips", "result")
    sheet.footer = False
    sheet.put(1, 0, frame.text("slips.class"), "note")
    rows = Workings(frame, "slip_lines").students(roster.who)
    has_slip = rows.add("has_slip", classes.picker(sheet, 2, 0, "slips_class"), "integer")
    so_far = roster.rows.running_total("slips_so_far", has_slip)
    count = work.step("slips", last(so_far))
    student = rows.add("slip_student", when(rows.position <= count, row_of(rows.position, so_far)))
    lines = _lines(marks, has_slip)
    columns = [
        rows.add("slip_line", words, number=number) for number, (words, _) in enumerate(lines, start=1)
    ]
    size, per_page = len(lines), max(1, int(_PAGE_HEIGHT // sum(height for _, height in lines)))

    table = sheet.table(_HEADER_ROW, frame.students * size)
    slip, line = fn.INT((table.position - 1) / size) + 1, fn.MOD(table.position - 1, size) + 1
    words = when(slip <= count, fn.INDEX(columns[0].all.to(columns[-1].all), student.pick(slip), line))
    advice = fn.IF(
        count,
        frame.say("slips.pages", count=count, pages=fn.ROUNDUP(count / per_page, 0)),
        frame.text("slips.none"),
    )
    column = table.add(advice, words, style="wrap", header_style="subheader", width=_WIDTH)
    frame.book.name("slips", column)
    is_used = slip <= frame.book.name("slip_count", count)
    sheet.highlight(column, fn.AND(is_used, line.eq(1)), "bold")
    sheet.highlight(column, fn.AND(is_used, line.eq(size)), "cut")
    sheet.heights |= {table.first_row + row: lines[row % size][1] for row in range(table.rows)}
    sheet.frozen, sheet.print_area = (table.first_row, 0), column.all
    sheet.page_breaks = [
        *range(table.first_row + per_page * size, table.first_row + table.rows, per_page * size)
    ]
