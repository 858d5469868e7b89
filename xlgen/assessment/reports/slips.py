"""The Slips sheet: feedback to print and cut. Its lines are dealt out by formula, as many to a page as fit."""

from dataclasses import dataclass
from enum import IntEnum
from math import ceil

from xlgen.assessment.reports.controls import control, selection
from xlgen.assessment.sheets.handles import KindFormulas
from xlgen.assessment.sheets.marked import Marked
from xlgen.assessment.sheets.options import read_choice
from xlgen.assessment.sheets.plan import Plan
from xlgen.book import Cell, Column, Table
from xlgen.formula import Expr, Operand, cases, contains, flag, fn, row_of, when
from xlgen.spelling.table import NEXT_CELL

_HEADER_ROW = 3
_PAGE, _ROW_HEIGHT = 52, 14.0
# Two slips of twenty questions fit on a page, so these are the pages of one class.
_PAGES_FOR_A_CLASS, _MOST_PAGES = 20, 400
_WIDTHS = (21, 12, 27, 27, 25)
_TOPICS_ON_A_LINE = 3
# A long answer takes several lines: of so many words or, if it has no spaces, characters.
_MOST_LINES, _WORDS, _SPACED_LENGTH, _UNSPACED_LENGTH, _PADDING = 3, 6, 36, 16, 200


class _Line(IntEnum):
    NAME = 1
    HEADINGS = 2
    PART = 3
    TOPICS = 4
    CUT = 5


@dataclass(frozen=True)
class _Layout:
    """A row for each line of a slip. `piece` counts a question's lines, or the topics' lines, from 0."""

    kind: Column
    number: Column
    piece: Column
    is_last: Column
    height: Cell
    # Among the parts: the characters of one line, once each space is padded to `padding`.
    length: Column
    padding: Column
    # Among the questions, for each version: the question that has this number on its paper.
    questions: list[Column]


def _layout(test: Marked) -> _Layout:
    plan, questions, parts = test.plan, test.questions, test.parts
    key, own = questions.keys[0], questions.numbers[0]
    is_spaced = contains(key, " ")
    needed = fn.MIN(
        _MOST_LINES,
        fn.MAX(1, fn.ROUNDUP(fn.LEN(key) / fn.IF(is_spaced, _SPACED_LENGTH, _UNSPACED_LENGTH), 0)),
    )
    needed = questions.rows.add("lines", questions.in_use * needed)
    length = questions.rows.add(
        "length", cases((needed < 2, 30_000), (is_spaced, _WORDS * _PADDING), otherwise=_UNSPACED_LENGTH)
    )
    padding = questions.rows.add("padding", fn.IF(length.eq(_WORDS * _PADDING), _PADDING, 1))
    on_paper = [
        own,
        *(
            questions.rows.add("question", fn.IFERROR(fn.MATCH(own, each.all, 0), own))
            for each in questions.numbers[1:]
        ),
    ]
    at = parts.rows.position
    most = fn.MAX(*(needed.pick(each.pick(at)) for each in on_paper))
    lines = parts.rows.add("lines", fn.IF(at > len(plan.indexes), parts.in_use, most))
    so_far = parts.rows.running_total("so_far", lines)
    topic_lines = fn.ROUNDUP(fn.MIN(test.topics.count, len(test.topics.rows)) / _TOPICS_ON_A_LINE, 0)
    height = plan.work.step("slip_height", so_far.last + topic_lines + 3)
    rows = plan.work.table("slip", _MOST_LINES * len(parts.rows) + len(test.topics.rows) + 3)
    nth = rows.position - 2
    kind = cases(
        (nth < 1, rows.position),
        (nth <= so_far.last, int(_Line.PART)),
        (rows.position < height, int(_Line.TOPICS)),
        otherwise=int(_Line.CUT),
    )
    kind = rows.add("kind", kind)
    number = rows.add("number", fn.IF(kind.eq(int(_Line.PART)), row_of(nth, so_far.all), 0))
    piece = rows.add(
        "piece", fn.IF(number, nth - 1 - so_far.pick(number) + lines.pick(number), nth - 1 - so_far.last)
    )
    is_last = rows.add("is_last", fn.IF(number, flag(nth.eq(so_far.pick(number))), 0))
    return _Layout(kind, number, piece, is_last, height, length, padding, on_paper)


def _pages(plan: Plan, students: int) -> int:
    """Enough for the students that the workbook is made with, or else for one class."""
    if not students:
        return _PAGES_FOR_A_CLASS
    keys = [each.key for each in plan.quiz.questions if each.key or each.items]
    lines = sum(
        min(_MOST_LINES, ceil(len(key) / (_SPACED_LENGTH if " " in key else _UNSPACED_LENGTH)) or 1)
        for key in keys
    )
    topics = {each.topic.lower() for each in (*plan.quiz.questions, *plan.quiz.other_marks)} - {""}
    height = lines + len(plan.quiz.other_marks) + ceil(len(topics) / _TOPICS_ON_A_LINE) + 3
    pages = ceil(height / _PAGE)
    return max(pages, min(_MOST_PAGES, pages * ceil(students / (pages * _PAGE // height))))


def slips_sheet(test: Marked, students: int) -> None:
    """`students` is how many of those that the workbook is made with sat the test."""
    plan, people, pages, step = test.plan, test.students, test.plan.pages, test.plan.work.step
    sheet = pages.sheet("slips", "result")
    sheet.footer, sheet.frozen, sheet.widths = False, (_HEADER_ROW + 1, 0), dict(enumerate(_WIDTHS))
    switch = test.dropdowns["switch"]
    picked, first = control(test, sheet, 0, 0, "class"), control(test, sheet, 0, 1, "from")
    plan.book.name(
        "slips_right_answers", asked := control(test, sheet, 0, 2, "right_answers", switch.words["yes"])
    )
    shows_right = step("shows_right", flag(read_choice(plan, sheet, asked, switch, sheet.name).ne("no")))
    shown = selection(test, sheet, picked, first, people.of_row(test.marks.present, 0) * test.parts.count)

    layout, table = _layout(test), sheet.table(_HEADER_ROW, _PAGE * _pages(plan, students))
    block = step("block", _PAGE * fn.ROUNDUP(layout.height / _PAGE, 0))
    in_block = step("slips_in_block", fn.INT(block / layout.height))
    count = step(
        "slips", fn.MAX(0, fn.MIN(shown.count - shown.skipped, in_block * fn.INT(table.rows / block)))
    )
    filled = step("filled_rows", fn.MAX(1, fn.ROUNDUP(count / in_block, 0) * block))
    shown_columns = [table.add(None, header_style="", style="left small shrink") for _ in _WIDTHS]
    student, row, line, kind, part = helpers = [table.add(None, header_style="") for _ in range(5)]
    sheet.folded_columns |= {each.col for each in helpers}
    within = fn.MOD(table.position - 1, block)
    place = fn.INT(within / layout.height)
    nth = fn.INT((table.position - 1) / block) * in_block + place + 1
    found = fn.IF(fn.OR(place >= in_block, nth > count), 0, row_of(nth + shown.skipped, shown.so_far.all))
    student.formula = fn.IF(table.position > filled, 0, found)
    row.formula = fn.IF(student, people.row.pick(student), 0)
    line.formula = fn.IF(student, fn.MOD(within, layout.height) + 1, 0)
    kind.formula = fn.IF(student, layout.kind.pick(line), 0)
    number = layout.number.pick(line)
    question = fn.CHOOSE(
        test.sitting.cells.version.pick(row), *(each.pick(number) for each in layout.questions)
    )
    part.formula = fn.IF(kind.eq(int(_Line.PART)), fn.IF(number > len(plan.indexes), number, question), 0)
    _fill(test, layout, table, shows_right)

    area = shown_columns[0].all.to(shown_columns[-1].all)
    for which, style in (
        (_Line.NAME, "band"),
        (_Line.HEADINGS, "note ruled"),
        (_Line.TOPICS, "bold"),
        (_Line.CUT, "cut"),
    ):
        sheet.highlight(area, kind.eq(int(which)), style)
    sheet.heights |= {_HEADER_ROW - 1: 20, _HEADER_ROW: 4} | dict.fromkeys(
        range(table.first_row, table.first_row + table.rows), _ROW_HEIGHT
    )
    sheet.page_breaks = [*range(table.first_row + _PAGE, table.first_row + table.rows, _PAGE)]
    sheet.print_area, sheet.printed_rows = area, filled
    last = shown.skipped + count
    said = pages.say("slips.pages", count=count, pages=filled / _PAGE) & when(
        last < shown.count, pages.say("slips.more", count=shown.count - last, next=last + 1)
    )
    sheet.put(
        _HEADER_ROW - 1, 0, fn.IF(count, said, pages.text("slips.none")), "bold shrink", span=len(_WIDTHS)
    )
    plan.book.name("slips_rows", area)


def _fill(test: Marked, layout: _Layout, table: Table, shows_right: Cell) -> None:
    """The five cells of each kind of line."""
    plan, people, parts, totals, topics = test.plan, test.students, test.parts, test.totals, test.topics
    text, say, cells, questions = plan.pages.text, plan.pages.say, test.sitting.cells, len(plan.indexes)
    *shown, student, row, line, kind, part = table.columns
    piece, version = layout.piece.pick(line), cells.version.pick(row)

    def out_of(mark: Expr, points: Expr) -> Expr:
        # Less than a full mark is never shown as one.
        figure = fn.IF(
            fn.ROUND(mark - points, 9) < 0, fn.MIN(fn.ROUND(mark, 2), fn.MAX(0, points - 0.01)), mark
        )
        return fn.IF(fn.ISNUMBER(mark) * (mark >= 0), figure & " / " & points, text("slips.not_marked"))

    def topic(place: int) -> Expr:
        at = piece * _TOPICS_ON_A_LINE + place
        mark = fn.INDEX(totals.details, row, len(parts.rows) + at)
        figure = fn.IF(fn.ISNUMBER(mark), fn.ROUND(mark, 2), "–") & " / " & topics.points.pick(at)
        return fn.IFERROR(when(topics.name.pick(at).ne(""), topics.name.pick(at) & "  " & figure), "")

    def wrapped(words: Expr) -> Expr:
        length = layout.length.pick(part)
        padded = fn.SUBSTITUTE(words, " ", fn.REPT(" ", layout.padding.pick(part)))
        return fn.TRIM(fn.MID(padded, piece * length + 1, fn.IF(layout.is_last.pick(line), 30_000, length)))

    def given(own: KindFormulas) -> Expr:
        if own.given:
            return own.given(row, part)
        start = fn.CHOOSE(version, *(each.pick(part) for each in test.columns.of_versions))
        return fn.SUBSTITUTE(cells.texts.cut(cells.texts.typed.pick(row), start), NEXT_CELL, " ")

    def helper(formula: Expr) -> Column:
        column = table.add(None, formula, header_style="")
        plan.book.sheets[-1].folded_columns.add(column.col)
        return column

    is_readable = fn.IF(
        part > questions,
        0,
        test.marks.ready.pick(part)
        * (1 - test.sitting.lacks_version.pick(row) * test.questions.has_versions.pick(part)),
    )
    group = helper(fn.IF(part, fn.IF(is_readable, test.kinds.group.pick(part), 0), 0))
    is_overridden = fn.COUNTIF(test.by_hand.override_keys.all, test.by_hand.override_base.pick(row) + part)
    words = [
        test.kinds.ask(group, given),
        when(shows_right, test.kinds.ask(group, lambda own: own.right_answer(version, part))),
        fn.IF(
            is_overridden,
            text("slips.overridden"),
            when(shows_right, test.kinds.ask(group, lambda own: own.advice(row, part))),
        ),
    ]
    mark = fn.INDEX(totals.details, row, part)
    opens = fn.AND(piece.eq(0), parts.in_use.pick(part))
    of_part: list[Operand] = [
        when(opens, parts.label.pick(layout.number.pick(line)) & "  " & parts.topic_name.pick(part)),
        when(opens, out_of(mark, parts.points.pick(part))),
        *(when(group, wrapped(each)) for each in words),
    ]
    percent = when(
        fn.ISNUMBER(totals.total.pick(row)),
        fn.ROUNDDOWN(fn.ROUND(100 * totals.percent.pick(row), 6), 0) & "%   " & totals.grade.pick(row),
    )
    of_name = [
        test.roster.who.pick(row),
        out_of(totals.total.pick(row), parts.maximum),
        percent,
        fn.TRIM(people.group.pick(student) & "   " & people.id.pick(student)),
        test.questions.test_title,
    ]
    headings = [
        "",
        text("slips.mark"),
        text("slips.answer"),
        when(shows_right, text("slips.right")),
        when(shows_right, text("slips.advice")),
    ]
    of_topics = [when(piece.eq(0), text("slips.topics")), "", *map(topic, range(1, _TOPICS_ON_A_LINE + 1))]
    for column, *kinds in zip(shown, of_name, headings, of_part, of_topics, strict=True):
        column.formula = when(kind, fn.CHOOSE(kind, *kinds, ""))
