"""The Matrix sheet: one question's answers with their pair columns, and what the class found hard."""

from xlgen.assessment.question import VERSIONS
from xlgen.assessment.reports.printing import fits_first_page
from xlgen.assessment.sheets.handles import Results
from xlgen.assessment.sheets.typed import position_of, trimmed
from xlgen.book import Cell, Column, Pages, Rows, Sheet
from xlgen.book.theme import TWO_LINES
from xlgen.formula import Expr, fn, lift, row_of, when
from xlgen.ordering.formulas.workings import Marked
from xlgen.ordering.reports.layout import ROWS_ABOVE, Layout, add_layout, key_size
from xlgen.ordering.reports.one_answer import one_answer

_LISTED, _LIST_COLUMNS = 3, 12
_CONTROLS_ROW, _ABOUT_ROW = 1, 3
_TOP = _ABOUT_ROW + 3 + ROWS_ABOVE
# A count and a position share one number: the count times this, less the position.
_ROWS = 10_000
# The figures are of the whole class, but only so many answers are laid out at a time.
_LINES = 45


def _hard_pairs(marked: Marked, pages: Pages, sheet: Sheet, layout: Layout, key: Expr) -> None:
    keys, count = marked.context.keys, layout.count
    work, top, col = keys.sheet.worded("reports"), _TOP - ROWS_ABOVE - 1, layout.pairs[0].col
    sheet.heights[top] = 0
    for nth, column in enumerate(layout.pairs, start=1):
        share = sheet.cells[_TOP - 1, column.col]
        sheet.put(top, column.col, fn.IF(share.eq(""), 0, fn.ROUND((1 - share) * count, 0)) * _ROWS - nth)
    codes = layout.above(sheet, ROWS_ABOVE + 1)
    sheet.put(0, col, when(fn.MAX(codes) > 0, pages.text("matrix.hard_pairs")), "bold")
    for nth in range(1, min(_LISTED, len(layout.pairs)) + 1):
        code = work.step("hard_pair", fn.LARGE(codes, nth))
        signs = (layout.above(sheet, rows).pick(1, fn.MOD(0 - code, _ROWS)) for rows in (3, 2))
        names = (keys.shown_name(key, fn.FIND(own, layout.names.signs)) for own in signs)
        first, second = (work.step("item", when(code > 0, name)) for name in names)
        words = pages.say(
            "matrix.hard_pair", wrong=fn.INT(code / _ROWS) + 1, all=count, first=first, second=second
        )
        sheet.put(nth, col, when(code > 0, words))


def _wrong_orders(
    marked: Marked, sheet: Sheet, layout: Layout, rows: Rows, settled: Column, question: Expr
) -> Expr:
    """Returns whether one of them is commoner than the right order."""
    work, pages, col = marked.context.keys.sheet.worded("reports"), rows.pages, layout.note.col
    outcome = marked.look_up(lambda each: each.outcome)(rows.position, question)
    wrong = rows.add("wrong_order", when(settled.ne(""), when(fn.ROUND(outcome, 9) < 1, settled)))
    first = rows.add("first", when(wrong.ne(""), fn.MATCH(wrong, wrong.all, 0)))
    again = rows.add("again", fn.IF(fn.N(first) < rows.position, fn.N(first), 0))
    # Only an order's second appearance is counted, which spares a search for each of the many that come once.
    is_second = fn.IF(again, fn.MATCH(again, again.all, 0).eq(rows.position), 0)
    codes = rows.add("times", fn.IF(is_second, fn.COUNTIF(first.all, first) * _ROWS - first, 0)).all
    sheet.put(0, col, when(fn.MAX(codes) > _ROWS, pages.text("matrix.wrong_orders")), "bold")
    common = work.table("wrong_orders", _LISTED)
    code = common.add("times", fn.IFERROR(fn.LARGE(codes, common.position), 0))
    _, order, _ = layout.names.words(common, fn.IF(code > _ROWS, fn.MOD(0 - code, _ROWS), 0), question)
    words = pages.say("matrix.wrong_order", count=fn.INT(code / _ROWS) + 1, order=order)
    said = common.add("wrong_order", when(code > _ROWS, words))
    for at in range(_LISTED):
        sheet.put(at + 1, col, said.at(at), "shrink", span=5)
    right = fn.SUMPRODUCT(settled.all.ne("") * wrong.all.eq(""))
    return fn.MAX(codes) > fn.MAX(1, right) * _ROWS


def _picks(marked: Marked, results: Results, pages: Pages, sheet: Sheet) -> tuple[Cell, Cell, Expr]:
    """The question, the student's row among the responses or 0, and the version: hers, if she is picked."""
    typed, questions, responses = marked.context.keys.typed, marked.exam.questions, marked.exam.responses
    work, rows = marked.context.keys.sheet.worded("reports"), responses.rows.worded("reports")

    def control(col: int, name: str, choices: Column | list[str]) -> Expr:
        sheet.put(_CONTROLS_ROW, col, pages.text(f"matrix.{name}"), "note small")
        cell = sheet.put(_CONTROLS_ROW + 1, col, None, "input left text shrink")
        sheet.offer(cell, choices.all if isinstance(choices, Column) else choices, strict=False)
        pages.book.name(f"matrix_{name}", cell)
        return work.step("setting", trimmed(cell), name=pages.text(f"matrix.{name}"))

    so_far, at = typed.rows.running_total("orderings", typed.is_ordering), typed.rows.position
    offered = typed.rows.add("offered", when(at <= so_far.last, questions.label.pick(row_of(at, so_far.all))))
    picked = control(0, "question", offered)
    named = fn.IFERROR(fn.MATCH(picked, questions.label.all, 0), fn.IFERROR(fn.INT(picked + 0), 0))
    first = fn.IF(so_far.last, row_of(1, so_far.all), 1)
    question = work.step("question", fn.MIN(len(typed.rows), fn.IF(named > 0, named, first)))
    # The row's number tells namesakes apart.
    offered = rows.add("name", when(results.included, responses.who & " (" & rows.position & ")"))
    picked = control(1, "student", offered)
    found = work.step("student", position_of(picked, offered.all))
    student = work.step("student", fn.IF(found, found, position_of(picked, responses.who.all)))
    if len(questions.keys) == 1:
        return question, student, lift(1)
    letters = VERSIONS[: len(questions.keys)]
    version = fn.IFERROR(fn.FIND(fn.UPPER(fn.LEFT(control(2, "version", [*letters]) & "A")), letters), 1)
    return question, student, work.step("version", fn.IF(student, responses.version.pick(student), version))


def matrix_sheet(marked: Marked, results: Results) -> None:
    keys, questions, responses = marked.context.keys, marked.exam.questions, marked.exam.responses
    pages, typed, work = marked.exam.pages.worded("reports"), keys.typed, keys.sheet.worded("reports")
    sheet, rows = pages.sheet("matrix", "result"), responses.rows.worded("reports")
    wanted, picked, version = _picks(marked, results, pages, sheet)
    question = work.step("shown", wanted * marked.is_ready.pick(wanted))
    key = work.step("key", fn.IF(question, typed.key_row(question, version), 0))
    n = work.step("size", key_size(marked, key))

    def is_scored(row: Expr) -> Expr:
        # The workbook may hold back an answer that can be read, as for a student whose version is not known.
        outcome = results.outcomes.pick(row, question)
        return fn.ISNUMBER(outcome) * (outcome >= 0)

    # The headings have one key's labels, so only the students who had that key are shown.
    has_key = typed.key_row(question, responses.version).eq(key)
    is_shown = rows.add("included", fn.IF(key * results.included, 1 * has_key, 0))
    shown, at = rows.running_total("shown", is_shown), rows.position
    settled = marked.look_up(lambda each: each.settled)(at, question)
    mrs = marked.look_up(lambda each: each.cells.values["mrs"])(at, question)
    size = rows.add("size", fn.IF(is_shown, is_scored(at) * n, 0))
    settled, mrs = rows.add("order", when(size, settled)), rows.headed("MRS", "mrs", when(size, mrs))

    label = questions.label.pick(wanted) & " " & questions.title.pick(wanted)
    is_some = key * (shown.last < fn.SUM(results.included.all))
    label &= when(is_some, pages.say("handout.version", version=fn.MID(VERSIONS, version, 1)))
    label = fn.TRIM(label & " " & pages.book.names["report_class"])
    sheet.put(0, 0, pages.say("matrix.title", question=label), "title shrink", span=4)

    table = sheet.table(_TOP, min(_LINES, len(rows)))
    nth = work.step("student", fn.IF(picked, fn.MAX(1, shown.pick(picked) * is_shown.pick(picked)), 1))
    line = work.step("line", fn.MOD(nth - 1, table.rows) + 1)
    skipped = nth - line
    who, answer, mark = (
        table.add(
            pages.text(f"layout.{name}"), style=style, header_style=f"header medium {side}", width=width
        )
        for name, style, side, width in (
            ("name", "wrap", "left", 19),
            ("answer", "wrap medium", "left", 26),
            ("mark", "number centre bold", "centre", 7),
        )
    )
    place = table.position + skipped
    layout = add_layout(
        marked,
        pages,
        sheet,
        table,
        student=fn.IF(place > shown.last, 0, row_of(place, shown.all)),
        question=question,
        key=key,
        n=n,
        is_scored=is_scored,
        everyone=(size, settled, mrs),
    )
    own = layout.student
    who.formula = when(own, responses.who.pick(own))
    # These rows cannot grow with their text, as those of the quick workbook do.
    move, answer.formula, layout.note.formula = layout.names.words(
        work.table("words", table.rows), own, question
    )
    layout.move.formula = when(layout.size, move)
    mark.formula = when(own, results.marks.pick(own, question))
    scoring = {"method": keys.settings.method_id.pick(key), "points": questions.points.pick(wanted)}
    about = fn.IF(
        layout.names.is_numbered,
        pages.say("matrix.about_numbered", key=layout.names.legend, **scoring),
        pages.say("matrix.about", key=marked.summary.right_answer.pick(key), **scoring),
    )
    trouble = fn.IF(typed.is_ordering.pick(wanted), marked.problem.pick(wanted), pages.text("matrix.none"))
    sheet.put(
        _ABOUT_ROW + 1, 0, fn.IF(key, work.step("about", when(key, about)), trouble), "wrap medium", span=9
    )
    _hard_pairs(marked, pages, sheet, layout, key)
    is_doubtful = _wrong_orders(marked, sheet, layout, rows, settled, question)
    doubt = sheet.put(_ABOUT_ROW, 0, when(is_doubtful, pages.text("matrix.check_key")), "bold shrink", span=4)
    sheet.highlight(doubt, doubt.ne(""), "warning")
    one_answer(marked, pages, sheet, layout, line, question, key)
    lines = who.all.to(layout.scores["mrs"].all)
    sheet.highlight(lines, picked * table.position.eq(line), "band")
    sheet.highlight(lines, own.pinned > 0, "ruled")
    last = fn.MIN(shown.last, skipped + table.rows)
    listed = pages.say("matrix.listed", first=skipped + 1, last=last, count=shown.last)
    sheet.put(_TOP - 1, 0, when(shown.last > table.rows, listed), "note small shrink", span=4)

    sheet.heights |= dict.fromkeys(range(table.first_row, table.first_row + table.rows), TWO_LINES)
    sheet.heights |= {0: 26, _ABOUT_ROW + 1: pages.height_of(3)}
    sheet.repeat_rows, sheet.frozen = (table.top - 1, table.top), (table.first_row, 1)
    right = max(layout.last_printed.col, layout.pairs[0].col + _LIST_COLUMNS)
    first_page = sheet.fit_pages(table.top + min(table.rows, results.head_count or _LINES), right)
    few = fits_first_page(pages, last - skipped, first_page - table.first_row)
    sheet.put(_ABOUT_ROW + 1, 9, few & layout.not_printed, "note")
