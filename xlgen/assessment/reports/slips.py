"""The Slips sheet: feedback to print and cut. Its lines are dealt out by formula, as many to a page as fit."""

from dataclasses import dataclass
from math import ceil

from xlgen.assessment.reports.controls import control, selection
from xlgen.assessment.sheets.handles import KindFormulas
from xlgen.assessment.sheets.marked import Marked
from xlgen.assessment.sheets.options import read_choice
from xlgen.assessment.sheets.plan import Plan
from xlgen.book import Cell, Column, Rows, Sheet
from xlgen.formula import Expr, Operand, cases, contains, flag, fn, row_of, when
from xlgen.spelling.table import NEXT_CELL

_HEADER_ROW = 3
_PAGE, _ROW_HEIGHT = 54, 13.5
# Two slips of twenty questions fit on a page, so these are the pages of one class.
_PAGES_FOR_A_CLASS, _MOST_PAGES = 20, 60
_WIDTHS = (21, 11, 27, 27, 26)
# A slip opens with a line for the name and one for headings, and ends with one to cut along.
_NAME, _HEADINGS, _OTHER_LINES = 1, 2, 3
# A long answer takes several lines: of so many words or, if it has no spaces, characters.
_MOST_LINES, _WORDS, _SPACED_LENGTH, _UNSPACED_LENGTH = 3, 6, 36, 16
# Words are cut between lines by padding each space to this length.
_PADDING, _ALL = 200, 30_000
# The longest formula that leaves room for the cutting.
_LONGEST_INLINE = 120


@dataclass(frozen=True)
class _Layout:
    """A row for each line of a slip. `number` is a row of the details, or 0, and `piece` its line, from 0."""

    number: Column
    piece: Column
    is_last: Column
    height: Cell
    # Among the questions: how much of the padded text goes on a line.
    length: Column
    padding: Column
    # For each version, the question that has this number on its paper.
    questions: list[Column]


def _layout(test: Marked) -> _Layout:
    plan, questions, details = test.plan, test.questions, test.details
    key, own, add = questions.keys[0], questions.numbers[0], questions.rows.add
    is_spaced = contains(key, " ")
    needed = fn.ROUNDUP(fn.LEN(key) / fn.IF(is_spaced, _SPACED_LENGTH, _UNSPACED_LENGTH), 0)
    needed = add("lines", questions.in_use * fn.MIN(_MOST_LINES, fn.MAX(1, needed)))
    length = add(
        "length", cases((needed < 2, _ALL), (is_spaced, _WORDS * _PADDING), otherwise=_UNSPACED_LENGTH)
    )
    padding = add("padding", fn.IF(length.eq(_WORDS * _PADDING), _PADDING, 1))
    on_paper = [
        own,
        *(add("question", fn.IFERROR(fn.MATCH(own, each.all, 0), own)) for each in questions.numbers[1:]),
    ]
    at = details.rows.position
    most = fn.MAX(*(needed.pick(each.pick(at)) for each in on_paper))
    lines = details.rows.add("lines", fn.IF(at > len(plan.indexes), details.in_use, most))
    so_far = details.rows.running_total("so_far", lines)
    rows = plan.work.table("slip", _MOST_LINES * len(details.rows) + _OTHER_LINES)
    nth = rows.position - _HEADINGS
    number = rows.add("number", fn.IF(fn.OR(nth < 1, nth > so_far.last), 0, row_of(nth, so_far.all)))
    piece = rows.add("piece", fn.IF(number, nth - 1 - so_far.pick(number) + lines.pick(number), 0))
    is_last = rows.add("is_last", fn.IF(number, flag(nth.eq(so_far.pick(number))), 0))
    height = plan.work.step("slip_height", so_far.last + _OTHER_LINES)
    return _Layout(number, piece, is_last, height, length, padding, on_paper)


def _pages(plan: Plan, students: int) -> int:
    """Enough for the students that the workbook is made with, or else for one class."""
    if not students:
        return _PAGES_FOR_A_CLASS
    keys = [each.key for each in plan.quiz.questions if each.key or each.items]
    lines = (ceil(len(key) / (_SPACED_LENGTH if " " in key else _UNSPACED_LENGTH)) or 1 for key in keys)
    height = (
        sum(min(_MOST_LINES, each) for each in lines)
        + len(plan.quiz.other_marks)
        + plan.topics
        + _OTHER_LINES
    )
    pages = ceil(height / _PAGE)
    return max(pages, min(_MOST_PAGES, pages * ceil(students / (pages * _PAGE // height))))


def slips_sheet(test: Marked, students: int) -> None:
    """`students` is how many of those that the workbook is made with sat the test."""
    plan, people, pages, step = test.plan, test.students, test.plan.pages, test.plan.work.step
    sheet, switch = pages.sheet("slips", "result"), test.dropdowns["switch"]
    sheet.footer, sheet.frozen, sheet.widths = False, (_HEADER_ROW + 1, 0), dict(enumerate(_WIDTHS))
    picked, first = control(test, sheet, 0, 0, "class"), control(test, sheet, 0, 1, "from")
    asked = control(test, sheet, 0, 2, "right_answers", switch.words["yes"])
    shows_right = step("shows_right", flag(read_choice(plan, sheet, asked, switch, sheet.name).ne("no")))
    shown = selection(test, sheet, picked, first, people.of_row(test.marks.present, 0) * test.parts.count)

    layout, table = _layout(test), sheet.table(_HEADER_ROW, _PAGE * _pages(plan, students))
    block = step("block", _PAGE * fn.ROUNDUP(layout.height / _PAGE, 0))
    in_block = step("slips_in_block", fn.INT(block / layout.height))
    count = step(
        "slips", fn.MAX(0, fn.MIN(shown.count - shown.skipped, in_block * fn.INT(table.rows / block)))
    )
    filled = step("filled_rows", fn.MAX(1, fn.ROUNDUP(count / in_block, 0) * block))
    columns = [table.add(None, header_style="", style="left small shrink") for _ in _WIDTHS]
    rows, within = Rows(plan.work.pages, table, "slips"), fn.MOD(table.position - 1, block)
    place = fn.INT(within / layout.height)
    nth = fn.INT((table.position - 1) / block) * in_block + place + 1
    found = people.row.pick(row_of(nth + shown.skipped, shown.so_far.all))
    row = rows.add(
        "row", fn.IF(table.position > filled, 0, fn.IF(fn.OR(place >= in_block, nth > count), 0, found))
    )
    line = rows.add("lines", fn.IF(row, fn.MOD(within, layout.height) + 1, 0))
    part = _fill(test, layout, rows, row, line, shows_right)
    sheet.folded_columns = {each.col for each in table.columns[len(_WIDTHS) :]}

    area = columns[0].all.to(columns[-1].all)
    looks: dict[str, Operand] = {"band": _NAME, "note ruled": _HEADINGS, "cut": layout.height}
    for style, which in looks.items():
        sheet.highlight(area, line.pinned.eq(which), style)
    sheet.highlight(area, part.pinned > len(test.parts.rows), "bold")
    _set_pages(sheet, table.first_row, table.rows)
    sheet.print_area, sheet.printed_rows, last = area, filled, shown.skipped + count
    more = when(last < shown.count, pages.say("slips.more", count=shown.count - last, next=last + 1))
    said = fn.IF(
        count, pages.say("slips.pages", count=count, pages=filled / _PAGE) & more, pages.text("slips.none")
    )
    state = sheet.put(_HEADER_ROW - 1, 0, said, "bold shrink", span=len(_WIDTHS))
    for name, cells in (("rows", area), ("right_answers", asked), ("state", state)):
        plan.book.name(f"slips_{name}", cells)


def _set_pages(sheet: Sheet, top: int, rows: int) -> None:
    sheet.heights |= {_HEADER_ROW - 1: 20, _HEADER_ROW: 4} | dict.fromkeys(
        range(top, top + rows), _ROW_HEIGHT
    )
    sheet.page_breaks = [*range(top + _PAGE, top + rows, _PAGE)]


def _fill(test: Marked, layout: _Layout, rows: Rows, row: Column, line: Column, shows_right: Cell) -> Column:
    """The five cells of each line. Returns the column that says which row of the details a line is about."""
    details, totals, text, cells = test.details, test.totals, test.plan.pages.text, test.sitting.cells
    number, piece, version = layout.number.pick(line), layout.piece.pick(line), cells.version.pick(row)
    last_question = len(test.plan.indexes)
    question = fn.CHOOSE(version, *(each.pick(number) for each in layout.questions))
    part = rows.add("part", fn.IF(row, fn.IF(fn.OR(number < 1, number > last_question), number, question), 0))
    lacks_version = test.sitting.lacks_version.pick(row) * test.questions.has_versions.pick(part)
    group = test.kinds.group.pick(part) * test.marks.ready.pick(part) * (1 - lacks_version)
    group = rows.add("group", fn.IF(part * (part <= last_question), group, 0))

    def wrapped(words: Expr) -> Expr:
        if rows.length(words) > _LONGEST_INLINE:
            words = rows.add("word", when(group, words))
        length, padded = (
            layout.length.pick(part),
            fn.SUBSTITUTE(words, " ", fn.REPT(" ", layout.padding.pick(part))),
        )
        return when(
            group, fn.TRIM(fn.MID(padded, piece * length + 1, fn.IF(layout.is_last.pick(line), _ALL, length)))
        )

    def given(own: KindFormulas) -> Expr:
        if own.given:
            return own.given(row, part)
        start = fn.CHOOSE(version, *(each.pick(part) for each in test.columns.of_versions))
        start = rows.add("start", fn.IF(group, start, 0)) if len(test.columns.of_versions) > 1 else start
        return fn.SUBSTITUTE(cells.texts.cut(cells.texts.typed.pick(row), start), NEXT_CELL, " ")

    def out_of(mark: Expr, points: Expr) -> Expr:
        # Less than a full mark is never shown as one.
        figure = fn.MIN(fn.ROUND(mark, 2), points - 0.01 * (fn.ROUND(mark, 9) < points))
        return fn.IFERROR(figure & " / " & points, text("slips.not_marked"))

    opens, by_hand = part * piece.eq(0) * details.in_use.pick(fn.MAX(1, part)), test.by_hand
    is_overridden = fn.COUNTIF(by_hand.override_keys.all, by_hand.override_base.pick(row) + part)
    advice = when(shows_right, test.kinds.ask(group, lambda own: own.advice(row, part)))
    percent = fn.ROUND(100 * totals.percent.pick(row), 1) & "%   " & totals.grade.pick(row)
    class_number = test.students.class_of_row.pick(row)
    in_class = when(class_number, test.students.class_names.pick(class_number) & "   ") & test.roster.id.pick(
        row
    )
    lines = [
        (
            test.roster.who.pick(row),
            "",
            when(opens, details.label.pick(number) & "  " & details.topic.pick(part)),
        ),
        (
            out_of(totals.total.pick(row), test.parts.maximum),
            text("slips.mark"),
            when(opens, out_of(fn.INDEX(totals.details, row, part), details.points.pick(part))),
        ),
        (fn.IFERROR(percent, ""), text("slips.answer"), wrapped(test.kinds.ask(group, given))),
        (
            in_class,
            when(shows_right, text("slips.right")),
            wrapped(when(shows_right, test.kinds.ask(group, lambda own: own.right_answer(version, part)))),
        ),
        (
            test.questions.test_title,
            when(shows_right, text("slips.advice")),
            wrapped(fn.IF(is_overridden, text("slips.overridden"), advice)),
        ),
    ]
    for column, formulas in zip(rows.table.columns, lines, strict=False):
        column.formula = when(row, fn.CHOOSE(fn.MIN(line, len(formulas)), *formulas))
    return part
