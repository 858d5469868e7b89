"""The Report sheet: the whole test on one page, with a line for each question."""

from collections.abc import Sequence

from xlgen.analysis import formulas as stats
from xlgen.assessment.question import VERSIONS
from xlgen.assessment.reports.controls import control, titled
from xlgen.assessment.reports.statistics import Cohort, PartFigures, cohort, part_figures
from xlgen.assessment.sheets.handles import Results
from xlgen.assessment.sheets.marked import Marked
from xlgen.assessment.sheets.people import class_picker
from xlgen.assessment.sheets.typed import anchored, position_of, trimmed
from xlgen.assessment.sheets.warnings import banner
from xlgen.book import Cell, Column, Range, Sheet
from xlgen.book.layout import Content
from xlgen.formula import Expr, cases, fn, join, lift, row_of, when

# The page is a grid of equal columns, of which each figure takes a few.
_COLUMNS, _WIDTH = 21, 5.8
_BANNER_ROW, _TILES_ROW, _BLOCKS_ROW = 2, 3, 7
_CLASSES_COLUMN, _TOPICS_COLUMN = 9, 15
_BANDS = 10
_OPTION_CELLS = 5
_LINES_ON_A_PAGE = 55
_FEW_STUDENTS = 30

type Field = tuple[Content, int, str, Sequence[Content]]
"""A heading, how many columns it spans, a style, and a cell for each line."""


def _table(sheet: Sheet, top: int, left: int, fields: Sequence[Field]) -> list[Range]:
    """A small table of merged cells."""
    places, col = [], left
    for heading, span, style, cells in fields:
        sheet.put(top, col, heading, f"subheader medium {style.split()[0]}", span=span)
        for row, content in enumerate(cells, start=top + 1):
            sheet.put(row, col, content, style, span=span)
        places.append(sheet.area(top + 1, col, top + len(cells), col))
        col += span
    return places


def report_sheet(test: Marked) -> Results:
    plan = test.plan
    sheet = plan.pages.sheet("report", "result")
    sheet.widths = dict.fromkeys(range(_COLUMNS), _WIDTH)
    sheet.put(1, 0, titled(test, "report"), "title shrink", span=_COLUMNS - 6)
    sheet.heights[1] = 26
    among = cohort(
        test, class_picker(plan, test.students, sheet, control(test, sheet, 0, _COLUMNS - 3, "class", span=3))
    )
    version = lift(1)
    if plan.versions[1:]:
        sheet.offer(letter := control(test, sheet, 0, _COLUMNS - 6, "version", "A", span=3), [*plan.versions])
        plan.book.name("report_version", letter)
        found = fn.IFERROR(fn.FIND(fn.UPPER(fn.LEFT(anchored(sheet, letter) & "A")), plan.versions), 1)
        version = plan.work.step("chosen", found, setting=sheet.name)
    figures = part_figures(test, among, version)
    variances = plan.work.step("part_variances", fn.SUM(figures.variance.all))
    banner(sheet, _BANNER_ROW, _COLUMNS, test.warnings.first)
    _tiles(test, sheet, among, variances)
    rows = test.parts.rows
    so_far = rows.running_total("so_far", test.parts.in_use)
    part = rows.add("part", fn.IF(rows.position > test.parts.count, 0, row_of(rows.position, so_far.all)))
    _distributions(test, sheet, among, part)
    last = _lines(test, sheet, figures, part, _blocks(test, sheet, among))
    sheet.print_area = sheet.area(0, 0, last, _COLUMNS - 1)
    sheet.most_pages = 1, int(len(rows) <= _LINES_ON_A_PAGE)
    outcomes = test.marks.outcomes
    return Results(
        counted=among.counted,
        included=among.included,
        complete=among.complete,
        earned=among.earned,
        outcomes=outcomes[0].all.to(outcomes[-1].all),
        marks=test.totals.details,
        known_as=test.roster.rows.headed(
            test.roster.who.header,
            "known_as",
            fn.TRIM(test.roster.id & " " & test.roster.name & " " & test.roster.group),
        ),
        head_count=len(test.plan.responses),
        versions=test.questions.versions_in_use,
        parts=test.parts.count,
        part_variances=variances,
        variance=test.questions.rows.add("variance", figures.variance.pick(test.questions.rows.position)),
        ready=test.marks.ready,
        title=test.questions.test_title,
        warning=test.warnings.first,
        items_sheet=(test.items.sheet, test.items.free_column),
    )


def _tiles(test: Marked, sheet: Sheet, among: Cohort, variances: Cell) -> None:
    plan, pages, totals, parts = test.plan, test.plan.pages, among.total.all, test.parts.count
    spread = plan.work.step("total_variance", stats.variance(among.earned.all))
    alpha = plan.work.step("alpha", stats.alpha(parts, variances, spread))
    tiles = {
        "marked": (fn.COUNT(totals), "integer"),
        "maximum": (test.parts.maximum, "general"),
        "mean": (stats.mean(totals), "number"),
        "median": (stats.median(totals), "number"),
        "sd": (stats.deviation(totals), "number"),
        "alpha": (alpha, "precise"),
        "error": (when(alpha.ne(""), when(alpha >= 0, fn.SQRT(spread * fn.MAX(0, 1 - alpha)))), "number"),
    }
    span = _COLUMNS // len(tiles)
    for at, (key, (formula, style)) in enumerate(tiles.items()):
        sheet.put(
            _TILES_ROW, at * span, pages.text(f"report.tile.{key}"), "subheader medium centre", span=span
        )
        cell = sheet.put(_TILES_ROW + 1, at * span, formula, f"title box centre {style}", span=span)
        plan.book.name(f"report_{key}", cell)
    count = fn.SUM(among.complete.all)
    about = cases(
        (count < 2, pages.text("report.alpha_few")),
        (parts < 2, pages.text("report.alpha_one_part")),
        (alpha.eq(""), pages.text("report.alpha_no_variance")),
        otherwise=pages.say("report.alpha", count=count)
        & when(count < _FEW_STUDENTS, pages.text("report.alpha_rough")),
    )
    sheet.put(_TILES_ROW + 2, 0, about, "note", span=_COLUMNS)
    sheet.heights[_TILES_ROW + 1] = 30


def _distributions(test: Marked, sheet: Sheet, among: Cohort, in_use: Column) -> None:
    """How the totals are spread, and the marks of the part that is picked over its column."""
    plan, text, parts, responses = test.plan, test.plan.pages.text, test.parts, test.roster.rows
    sheet.put(_BLOCKS_ROW, 0, text("report.distribution"), "heading")
    picked = control(test, sheet, _BLOCKS_ROW - 1, 5, "question", span=3)
    sheet.offer(picked, parts.rows.add("label", when(in_use, parts.label.pick(in_use))).all, strict=False)
    plan.book.name("report_question", picked)
    typed = plan.work.step("typed", trimmed(anchored(sheet, picked)), setting=sheet.name)
    named = plan.work.step("chosen", position_of(typed, parts.label.all), setting=sheet.name)
    part = plan.work.step("chosen", fn.IF(named, named, fn.MAX(1, in_use.at(0))), setting=sheet.name)
    mark = responses.add(
        "mark", when(among.included, fn.INDEX(test.totals.details, responses.position, part))
    )

    bands = range(_BANDS - 1, -1, -1)
    labels = [f"{10 * n}–{10 * n + 9 + (n == _BANDS - 1)}%" for n in bands]
    fields: list[Field] = [(text("marks.percent"), 2, "left", labels)]
    for heading, marks, most in (
        (text("marks.total"), among.total, parts.maximum),
        (parts.label.pick(part), mark, parts.points.pick(part)),
    ):
        tenth = fn.MIN(_BANDS - 1, fn.INT(fn.ROUND(marks / most * _BANDS, 9)))
        band = responses.add("band", when(marks.ne(""), tenth))
        counts = [when(fn.COUNT(band.all), fn.COUNTIF(band.all, n)) for n in bands]
        # Without a number format under the bars, LibreOffice 25.2 can crash as it first draws them.
        fields.append((heading, 3, "centre integer", counts))
    _, *bars = _table(sheet, _BLOCKS_ROW + 1, 0, fields)
    sheet.bars += [(each, None) for each in bars]
    row = bars[0].bottom + 1
    sheet.put(row, 0, text("report.tile.median"), "band", span=2)
    sheet.put(row, 2, stats.median(among.total.all), "band number centre", span=3)
    plan.book.name(
        "report_question_median", sheet.put(row, 5, stats.median(mark.all), "band number centre", span=3)
    )
    plan.book.name("report_distribution", bars[0])
    plan.book.name("report_question_distribution", bars[1])


def _blocks(test: Marked, sheet: Sheet, among: Cohort) -> int:
    """The classes and the topics, side by side. Returns the first row below them."""
    plan, text, people, topics = test.plan, test.plan.pages.text, test.students, test.topics
    top, responses = _BLOCKS_ROW + 1, test.roster.rows
    for left, key in ((_CLASSES_COLUMN, "classes"), (_TOPICS_COLUMN, "topics")):
        sheet.put(_BLOCKS_ROW, left, text(f"report.{key}"), "heading")
    score = responses.add("total", when(among.counted * fn.ISNUMBER(test.totals.total), test.totals.total))
    names, number = [*map(people.class_names.at, range(_BANDS))], people.class_of_row.all
    sizes = [when(name.ne(""), fn.COUNTIFS(number, n, score.all, ">=0")) for n, name in enumerate(names, 1)]
    means = [fn.IFERROR(fn.AVERAGEIF(number, n, score.all), "") for n in range(1, _BANDS + 1)]
    fields: list[Field] = [
        (text("answers.class"), 2, "left shrink", names),
        (text("report.students"), 2, "right", sizes),
        (text("report.tile.mean"), 1, "right number shrink", means),
    ]
    plan.book.name("report_class_means", _table(sheet, top, _CLASSES_COLUMN, fields)[-1])

    shown = range(len(topics.rows))
    averages = [
        fn.IFERROR(fn.AVERAGEIF(among.included.all, 1, each.all), "") for each in test.totals.subtotals
    ]
    mean = topics.rows.each("mean", averages)
    share = topics.rows.add("facility", when(mean.ne(""), fn.IFERROR(mean / topics.points, "")))
    fields = [
        (text("questions.topic"), 3, "left shrink", [*map(topics.name.at, shown)]),
        (text("report.tile.mean"), 1, "right number shrink", [*map(mean.at, shown)]),
        (text("marks.percent"), 2, "right percent", [*map(share.at, shown)]),
    ]
    _, topic_means, bars = _table(sheet, top, _TOPICS_COLUMN, fields)
    plan.book.name("report_topic_means", topic_means)
    sheet.bars.append((bars, 1))
    more = when(people.class_names.at(_BANDS).ne(""), text("report.more_classes"))
    sheet.put(top + _BANDS + 1, _CLASSES_COLUMN, more, "note")
    return top + max(_BANDS + 1, len(shown)) + 2


def _lines(test: Marked, sheet: Sheet, figures: PartFigures, part: Column, top: int) -> int:
    """A line for each `part` in use. Returns the last row."""
    plan, parts, pages, text = test.plan, test.parts, test.plan.pages, test.plan.pages.text
    rows, lines = parts.rows, range(len(parts.rows))

    def each(column: Column) -> list[Expr]:
        return [when(part.at(line), column.pick(part.at(line))) for line in lines]

    version = when(figures.doubtful_key > 0, " (" & fn.MID(VERSIONS, figures.doubtful_key, 1) & ")")
    is_backwards = fn.IF(figures.discrimination.eq(""), 0, figures.discrimination < 0)
    note = cases(
        (figures.doubtful_key, text("report.check_key") & version),
        (is_backwards, text("report.look_again")),
        otherwise="",
    )
    title = fn.IF(rows.position > len(plan.indexes), "", test.questions.title.pick(rows.position))
    cells = [figures.options[at : at + 1 if at + 1 < _OPTION_CELLS else None] for at in range(_OPTION_CELLS)]
    taken = ((when(fn.RIGHT(each, 4).ne(" 0/0"), each & " ") for each in some) for some in cells)
    options = [rows.add("option", fn.TRIM(join(some))) for some in taken]
    about = rows.add("topic", fn.IF(title.eq(""), parts.topic_name, title))
    named = {
        "label": (2, "left bold shrink", parts.label),
        "about": (3, "left shrink", about),
        "points": (1, "centre", parts.points),
        "mean": (1, "centre number", figures.mean),
        "sd": (1, "centre number", figures.deviation),
        "full": (1, "centre", figures.full),
        "blank": (1, "centre", figures.blank),
        "facility": (2, "right percent", figures.facility),
        "discrimination": (2, "centre number", figures.discrimination),
        "note": (2, "left shrink", rows.add("note", note)),
    }
    sheet.put(top, 0, text("report.questions"), "heading")
    pages.paragraph(sheet, top + 1, text("report.questions_note"), span=_COLUMNS)
    fields = [
        (text(f"report.line.{key}"), span, style, each(column))
        for key, (span, style, column) in named.items()
    ]
    places = dict(zip(named, _table(sheet, top + 2, 0, fields), strict=True))
    left = _COLUMNS - _OPTION_CELLS
    sheet.put(top + 2, left, text("report.line.options"), "subheader medium left", span=_OPTION_CELLS)
    for col, column in enumerate(options, start=left):
        for row, content in enumerate(each(column), start=top + 3):
            sheet.put(row, col, content, "left medium shrink")
    for key, place in places.items():
        plan.book.name(f"report_line_{key}", place)
    last = top + 2 + len(lines)
    plan.book.name("report_line_options", sheet.area(top + 3, left, last, _COLUMNS - 1))
    sheet.heights |= dict.fromkeys(range(top + 3, last + 1), 14.0)
    sheet.bars.append((places["facility"], 1))
    sheet.highlight(places["note"], places["note"].each.ne(""), "warning")
    # LibreOffice draws no bar in a cell that has another conditional format.
    for first, end in ((0, places["facility"].left), (places["discrimination"].left, _COLUMNS)):
        sheet.highlight(
            sheet.area(top + 3, first, last, end - 1), fn.ROW() - (top + 3) <= parts.count, "ruled"
        )
    return last
