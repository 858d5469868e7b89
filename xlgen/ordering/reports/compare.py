"""The Compare sheet: the paper's Table 13 and Figure 3 for the teacher's own class, and a guide to the methods."""

import math
from collections.abc import Sequence

from xlgen.analysis import formulas
from xlgen.assessment.sheets.handles import Results
from xlgen.book import Cell, Chart, Column, Pages, Rows, Series, Sheet, Workings
from xlgen.book.model import Look
from xlgen.formula import Expr, fn, when
from xlgen.ordering.formulas.workings import Marked, StudentSums
from xlgen.ordering.methods import PAPERS_EIGHT, Method, guide_order, marking_methods
from xlgen.ordering.methods.method import EXAMPLE_ANSWER, EXAMPLE_KEY
from xlgen.ordering.reports.by_method import ByMethod, by_method
from xlgen.ordering.reports.pickers import dropdown, method_label, picked_number, picker, switch

_PAPER, _FIGURE, _ALL = 4, 11, 34
_WIDTH, _ROW_HEIGHT = 7.2, 18
# A chart plots an empty text as a point, so whatever is left out is put beyond the axes.
_OFF_CHART, _LIMITS = -1, (-0.2, 1.05)
_TICKS, _TITLE_AT = (0, 0.2, 0.4, 0.6, 0.8, 1), -0.14
# The paper's ellipse holds 90% of a normal distribution with the class's means, SDs and correlation.
_RADIUS, _ELLIPSE_POINTS = math.sqrt(-2 * math.log(1 - 0.9)), 73


def _figures(
    pages: Pages, sheet: Sheet, methods: Sequence[Method], scores: Sequence[Column], alphas: Sequence[Expr]
) -> Column:
    """All the methods with their correlations, and the paper's eight across the top of the sheet."""
    book, count = pages.book, len(methods)
    sheet.put(_ALL - 1, 0, pages.text("compare.all"), "heading")
    table = sheet.table(_ALL, count)
    names = [f"{number}  {method_label(pages, method)}" for number, method in enumerate(methods, start=1)]
    table.add(pages.text("compare.method"), values=names, style="ruled")
    mean, deviation, alpha = (
        table.add(
            pages.text(f"compare.{key}"), values=values, style=f"ruled {style}", header_style="header right"
        )
        for key, values, style in (
            ("mean", [formulas.mean(score.all) for score in scores], "number"),
            ("sd", [formulas.deviation(score.all) for score in scores], "number"),
            ("alpha", alphas, "precise bold"),
        )
    )
    for col, score in enumerate(scores[:-1]):
        spreads = [fn.N(deviation.at(at)) ** 2 for at in range(count)]
        below = [
            formulas.correlation(score.all, scores[row].all, spreads[col], spreads[row])
            if row > col
            else None
            for row in range(count)
        ]
        table.add(col + 1, values=below, style="ruled number", header_style="subheader right")
    sheet.put(_ALL - 1, alpha.col + 1, pages.text("compare.correlations"), "heading")
    book.name("compare_table", mean.all.to(alpha.all))
    book.name("method_correlations", table.columns[4].all.to(table.columns[-1].all))
    for row, method in enumerate(methods):
        book.name(f"alpha_{method.id}", alpha.at(row))

    sheet.put(_PAPER, 0, pages.text("compare.table"), "heading")
    sheet.put(_PAPER + 1, 0, None, "header")
    for line, (key, column, style) in enumerate(
        (("cronbach", alpha, "precise bold"), ("mean", mean, "number"), ("sd", deviation, "number")), start=2
    ):
        sheet.put(_PAPER + line, 0, pages.text(f"compare.{key}"), f"ruled {style}")
        for at in range(len(PAPERS_EIGHT)):
            sheet.put(_PAPER + line, 1 + 2 * at, column.at(at), f"ruled centre {style}", span=2)
    for at, name in enumerate(PAPERS_EIGHT):
        sheet.put(_PAPER + 1, 1 + 2 * at, pages.text(f"compare.paper.{name}"), "header centre", span=2)
    return alpha


def _ellipse(work: Workings, x: Column, y: Column, r: Cell) -> tuple[Column, Column]:
    mean_x, mean_y, sd_x, sd_y = (
        work.step(key, fn.IF(r.eq(""), 0, function(column.all)))
        for key, function in (("mean", fn.AVERAGE), ("sd", fn.STDEV))
        for column in (x, y)
    )
    rows = work.table("ellipse", _ELLIPSE_POINTS)
    angle = (rows.position - 1) * (2 * math.pi / (_ELLIPSE_POINTS - 1))
    across = r * fn.COS(angle) + fn.SQRT(fn.MAX(0, 1 - r * r)) * fn.SIN(angle)
    # Where it leaves the frame, it follows the frame.
    x, y = (
        rows.add("plotted", fn.IF(r.eq(""), _OFF_CHART, fn.MEDIAN(0, 1, mean + _RADIUS * sd * away)))
        for mean, sd, away in ((mean_x, sd_x, fn.COS(angle)), (mean_y, sd_y, across))
    )
    return x, y


def _axes(work: Workings, is_shown: Expr, titles: Sequence[Expr]) -> list[Series]:
    """Series that draw the axes, and are off the chart while there is nothing to show."""
    frame = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
    labels: list[tuple[Look, float, float, Expr | str]] = [
        ("x_title", 0.5, _TITLE_AT, titles[0]),
        ("y_title", _TITLE_AT, 0.5, titles[1]),
    ]
    for at in _TICKS:
        labels += [("below", at, 0, f"{at:.1f}"), ("left", 0, at, f"{at:.1f}")]
    points = [*(each[1:3] for each in labels), *frame]
    rows = work.table("axis", len(points))
    x, y = (
        rows.each("plotted", [fn.IF(is_shown, each, _OFF_CHART) for each in own])
        for own in zip(*points, strict=True)
    )
    names = rows.each("label", [when(is_shown, each[3]) for each in labels])
    series = [Series(names.at(n), x.at(n).all, y.at(n).all, each[0]) for n, each in enumerate(labels)]
    return [*series, Series(" ", x.at(len(labels)).to(x.last), y.at(len(labels)).to(y.last), "frame")]


def _scatter(
    pages: Pages,
    sheet: Sheet,
    work: Workings,
    students: Rows,
    methods: Sequence[Method],
    scores: Sequence[Column],
    own: ByMethod,
    is_raw: Expr,
) -> None:
    sheet.put(_FIGURE, 0, pages.text("compare.figure"), "heading")
    choices = dropdown(work, {method.id: method_label(pages, method) for method in methods})
    # A label on a chart has room for only a few words, so the axes have the paper's names.
    short_names = work.table("axis", len(methods)).each(
        "label",
        [pages.text(f"compare.paper.{own.id}") if own.id in PAPERS_EIGHT else own.id for own in methods],
    )
    block, axes = scores[0].all.to(scores[-1].all), []
    for row, key, chosen in ((_FIGURE + 1, "x", "lm_gradient"), (_FIGURE + 3, "y", "mrs_dist")):
        sheet.put(row, 0, pages.text(f"compare.{key}"), "note small")
        cell = picker(choices, sheet, row + 1, 0, chosen)
        pages.book.name(f"compare_{key}", cell)
        number = work.step("axis", picked_number(choices, cell, [*choices.words].index(chosen) + 1))
        score = students.add("picked", fn.INDEX(block, students.position, number))
        low = work.step("lowest", fn.IF(is_raw, fn.MIN(score.all), 0))
        extent = work.step("extent", fn.IF(is_raw, fn.MAX(score.all), own.points) - low)
        share = students.add("share", when(fn.ISNUMBER(score), fn.IF(extent > 0, (score - low) / extent, 0)))
        plotted = students.add("plotted", fn.IF(share.eq(""), _OFF_CHART, share))
        axes.append((share, plotted, short_names.pick(number)))
    (x, plotted_x, x_title), (y, plotted_y, y_title) = axes
    r = work.step(
        "correlation", formulas.correlation(x.all, y.all, formulas.variance(x.all), formulas.variance(y.all))
    )
    sheet.put(
        _FIGURE + 6, 0, when(fn.COUNT(x.all), pages.say("compare.students", count=fn.COUNT(x.all))), "bold"
    )
    sheet.put(_FIGURE + 7, 0, when(r.ne(""), r), "correlation left bold")
    pages.book.name(
        "compare_r_squared", sheet.put(_FIGURE + 8, 0, when(r.ne(""), r**2), "determination left bold")
    )
    words = fn.IF(r.eq(""), pages.text("compare.no_correlation"), pages.text("compare.ellipse"))
    sheet.put(_FIGURE + 10, 0, words, "note wrap top")
    ellipse = [column.all for column in _ellipse(work, x, y, r)]
    pages.book.name("compare_ellipse", ellipse[0].to(ellipse[1]))
    series = [
        Series(pages.text("compare.each"), plotted_x.all, plotted_y.all),
        Series(pages.text("compare.oval"), ellipse[0], ellipse[1], "curve"),
        *_axes(work, fn.COUNT(x.all), (x_title, y_title)),
    ]
    sheet.heights |= dict.fromkeys(range(_FIGURE, _ALL - 1), _ROW_HEIGHT) | {_FIGURE + 10: pages.height_of(3)}
    side = round(sum(sheet.heights[row] for row in range(_FIGURE, _ALL - 2)) * 4 / 3)
    sheet.charts.append(Chart("scatter", series, _FIGURE, 2, (side, side), limits=_LIMITS))


def _guide(pages: Pages, sheet: Sheet, top: int) -> int:
    words, spans = pages.worded("methods"), {"what": 7, "example": 6, "when": 7}
    sheet.put(top, 0, pages.text("guide.title"), "heading")
    pages.paragraph(sheet, top + 1, pages.text("guide.note"), span=sum(spans.values()) + 1)
    sheet.put(top + 2, 0, pages.text("compare.method"), "header")
    for row, method in enumerate([None, *guide_order()], start=top + 2):
        col, heights = 1, []
        if method:
            sheet.put(row, 0, method_label(pages, method), "box bold wrap")
        for key, span in spans.items():
            text = (
                words.text(f"{method.id}.{key}", value=method.example)
                if method
                else pages.text(f"guide.{key}", answer=EXAMPLE_ANSWER, key=EXAMPLE_KEY)
            )
            sheet.put(row, col, text, "box wrap" if method else "header", span=span)
            col += span
            heights.append(pages.height_for(text, span * _WIDTH))
        sheet.heights[row] = max(heights)
    return row


def compare_sheet(marked: Marked, results: Results, sums: StudentSums) -> None:
    pages, methods = marked.exam.pages.worded("reports"), marking_methods(PAPERS_EIGHT)
    work, sums = marked.context.keys.sheet.worded("reports"), sums.worded("reports")
    sheet, last_col = pages.page("compare", "result"), len(methods) + 2
    sheet.landscape, sheet.widths = True, {0: 46} | dict.fromkeys(range(1, last_col + 1), _WIDTH)
    pages.paragraph(sheet, 1, pages.text("compare.note"), span=last_col + 1)
    sheet.put(2, 0, pages.text("compare.raw"), "right spaced")
    is_raw = switch(work, sheet, 2, 1, "compare_raw")

    guide = _ALL + len(methods) + 3
    top = _guide(pages, sheet, guide) + 3
    sheet.put(top - 1, 0, pages.text("compare.by_method"), "heading")
    own = by_method(marked, results, sums, sheet.table(top, len(sums.rows)), methods, is_raw)
    scores = own.scores
    sheet.heights[top] = 28
    pages.book.name("by_method", scores[0].all.to(scores[-1].all))
    alpha = _figures(pages, sheet, methods, scores, own.alphas)
    sheet.put(
        _PAPER + 5,
        0,
        when(fn.COUNT(scores[0].all) * (fn.COUNT(alpha.all) < len(methods)), pages.text("compare.no_alpha")),
        "note small",
    )
    _scatter(pages, sheet, work, sums.rows, methods, scores, own, is_raw)
    sheet.page_breaks += [_ALL - 1, guide]
    sheet.print_area = sheet.area(0, 0, top - 3, last_col)
