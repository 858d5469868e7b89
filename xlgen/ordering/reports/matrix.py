"""The Matrix sheet: one question's answers with their pair columns, and what the class found hard."""

from xlgen.assessment.question import VERSIONS
from xlgen.assessment.sheets.handles import Results
from xlgen.book import Column, Pages, Sheet
from xlgen.formula import Expr, fn, lift, row_of, when
from xlgen.ordering.formulas.remarks import Said, said
from xlgen.ordering.formulas.workings import Marked
from xlgen.ordering.reports.layout import ROWS_ABOVE, Layout, add_layout
from xlgen.spelling.formulas import as_text

_LISTED, _LIST_TOP = 3, 4
_TOP = _LIST_TOP + _LISTED + 1 + ROWS_ABOVE + 1
_ROWS = 10_000
_ROWS_ON_A_PAGE = 45
# More pair columns than this cannot be read across one page.
_PRINTED_PAIRS = 28


def _hard_pairs(marked: Marked, pages: Pages, sheet: Sheet, layout: Layout, key: Expr, col: int) -> None:
    keys, top = marked.context.keys, _TOP - ROWS_ABOVE - 1
    sheet.heights[top] = 0
    for nth, column in enumerate(layout.pairs, start=1):
        sheet.put(top, column.col, fn.COUNTIF(column.all, 0) * _ROWS - nth)
    codes, count = layout.above(sheet, ROWS_ABOVE + 1), fn.COUNT(layout.scores["lm"].all)
    sheet.put(_LIST_TOP, col, when(fn.MAX(codes) > 0, pages.text("matrix.hard_pairs")), "bold")
    for nth in range(1, min(_LISTED, len(layout.pairs)) + 1):
        code = keys.sheet.worded("reports").step("hard_pair", fn.LARGE(codes, nth))
        at = fn.MOD(0 - code, _ROWS)
        first, second = (
            keys.sheet.worded("reports").step(
                "item", when(code > 0, keys.shown_name(key, layout.above(sheet, rows).pick(1, at)))
            )
            for rows in (3, 2)
        )
        words = pages.say(
            "matrix.hard_pair", wrong=fn.INT(code / _ROWS) + 1, all=count, first=first, second=second
        )
        sheet.put(_LIST_TOP + nth, col, when(code > 0, words))


def _wrong_orders(
    marked: Marked, pages: Pages, sheet: Sheet, layout: Layout, given: Column, is_right: Expr
) -> None:
    table, work = layout.settled.table, marked.context.keys.sheet.worded("reports")
    wrong = table.add(
        pages.text("column.wrong_order"),
        when(fn.ISNUMBER(layout.scores["lm"]) * (1 - is_right), layout.settled),
        header_style="subheader small",
    )
    is_first = fn.MATCH(wrong, wrong.all, 0).eq(table.position) if table.rows > 1 else lift(1)
    times = fn.IF(wrong.eq(""), 0, fn.IF(is_first, fn.COUNTIF(wrong.all, wrong) * _ROWS - table.position, 0))
    codes = table.add(pages.text("column.times"), times, header_style="subheader small")
    sheet.folded_columns |= {wrong.col, codes.col}
    sheet.put(_LIST_TOP, 0, when(fn.MAX(codes.all) > _ROWS, pages.text("matrix.wrong_orders")), "bold")
    for nth in range(1, min(_LISTED, table.rows) + 1):
        code = work.step("wrong_order", fn.LARGE(codes.all, nth))
        words = pages.say(
            "matrix.wrong_order", count=fn.INT(code / _ROWS) + 1, order=given.pick(fn.MOD(0 - code, _ROWS))
        )
        sheet.put(_LIST_TOP + nth, 0, when(code > _ROWS, words), "shrink", span=4)
    right = fn.COUNT(layout.scores["lm"].all) - fn.SUMPRODUCT(1 * wrong.all.ne(""))
    doubt = sheet.put(
        _LIST_TOP - 1,
        0,
        when(fn.MAX(codes.all) > fn.MAX(1, right) * _ROWS, pages.text("matrix.check_key")),
        "bold",
        span=9,
    )
    sheet.highlight(doubt, doubt.ne(""), "warning")


def matrix_sheet(marked: Marked, results: Results) -> None:
    exam, keys = marked.exam, marked.context.keys
    pages, typed, responses = exam.pages.worded("reports"), keys.typed, exam.responses
    work, questions = keys.sheet.worded("reports"), exam.questions
    sheet = pages.sheet("matrix", "result")
    sheet.heights |= {0: 28, 2: 32}

    so_far = typed.rows.running_total("orderings", typed.is_ordering)
    offered = typed.rows.add(
        "offered",
        when(
            typed.rows.position <= so_far.last, questions.label.pick(row_of(typed.rows.position, so_far.all))
        ),
    )
    sheet.put(1, 0, pages.text("matrix.question"), "bold right spaced")
    picked = sheet.put(1, 1, None, "input left text")
    sheet.offer(picked, offered.all, pages.text("pick"))
    exam.pages.book.name("matrix_question", picked)
    named = fn.IFERROR(fn.MATCH(as_text(picked), questions.label.all, 0), fn.IFERROR(fn.INT(picked + 0), 0))
    wanted = work.step("question", fn.MIN(len(typed.rows), fn.IF(named > 0, named, row_of(1, so_far.all))))
    question = work.step("shown", wanted * marked.is_ready.pick(wanted))
    version: Expr = lift(1)
    if len(questions.keys) > 1:
        is_used = typed.key_count.last > so_far.last
        sheet.put(1, 2, when(is_used, pages.text("matrix.version")), "bold right spaced")
        letter = sheet.put(1, 3, None, "unlocked left text")
        sheet.offer(letter, [*VERSIONS[: len(questions.keys)]], pages.text("pick"))
        sheet.highlight(letter, work.step("has_versions", 1 * is_used), "input")
        version = work.step(
            "version",
            fn.MIN(len(questions.keys), fn.IFERROR(fn.FIND(fn.UPPER(fn.LEFT(letter & "A")), VERSIONS), 1)),
        )
    key = work.step("key", fn.IF(question, typed.key_row(question, version), 0))
    title = pages.say(
        "matrix.title", question=fn.TRIM(questions.label.pick(wanted) & " " & questions.title.pick(wanted))
    )
    sheet.put(0, 0, title, "title")
    about = fn.IF(typed.is_ordering.pick(wanted), marked.problem.pick(wanted), pages.text("matrix.none"))
    method = keys.settings.method_id.pick(key)
    about = fn.IF(
        key,
        pages.say(
            "matrix.about",
            key=marked.summary.right_answer.pick(key),
            method=method,
            points=questions.points.pick(wanted),
        ),
        about,
    )
    sheet.put(2, 0, about, "wrap top", span=9)

    # The headings have one key's labels, so only the students who had that key are shown.
    rows = responses.rows.worded("reports")
    has_key = typed.key_row(question, responses.version).eq(key)
    shown = rows.running_total("shown", fn.IF(key * results.included, 1 * has_key, 0))
    table = sheet.table(_TOP, len(rows))
    who, answer, mark = (
        table.add(pages.text(f"layout.{name}"), style=style, header_style=header, width=width)
        for name, style, header, width in (
            ("name", "wrap", "header", 20),
            ("answer", "wrap", "header", 24),
            ("mark", "number centre bold", "header centre", 8),
        )
    )
    student = fn.IF(table.position > shown.last, 0, row_of(table.position, shown.all))
    layout = add_layout(
        marked, pages, sheet, table, student=student, question=question, key=key, outcomes=results.outcomes
    )
    own = layout.student
    given = said(layout.words, Said.GIVEN)
    who.formula = when(own, responses.who.pick(own))
    answer.formula = when(
        own, fn.IF(given.eq(""), marked.look_up(lambda each: each.text)(own, question), given)
    )
    mark.formula = when(own, results.marks.pick(own, question))
    outcome = marked.look_up(lambda each: each.outcome)(own, question)
    _wrong_orders(marked, pages, sheet, layout, answer, fn.IF(own, fn.ROUND(outcome, 9) >= 1, 0))
    _hard_pairs(marked, pages, sheet, layout, key, layout.note.col)
    lines = sheet.area(table.first_row, 0, table.top + table.rows, layout.scores["mrs"].col)
    sheet.highlight(lines, own.pinned > 0, "lined")

    printed = layout.pairs[-1] if len(layout.pairs) <= _PRINTED_PAIRS else layout.scores["mrs"]
    length = min(table.rows, results.head_count or _ROWS_ON_A_PAGE)
    sheet.print_area, sheet.repeat_rows = (
        sheet.area(0, 0, table.top + length, printed.col),
        (table.top - 1, table.top),
    )
    sheet.landscape, sheet.frozen = printed is not layout.scores["mrs"], (table.first_row, 1)
    if length < table.rows:
        sheet.put(
            1,
            layout.note.col,
            when(shown.last > length, pages.text("matrix.printed", count=length)),
            "note small",
        )
