"""The Agreement sheet: how the score, and length alone, compare with the teacher's own marks."""

from dataclasses import dataclass

from xlgen.analysis.formulas import correlation, deviation, mean
from xlgen.book import Cell, Chart, Column, Series
from xlgen.essays.sheets.inputs import Measures
from xlgen.essays.sheets.parts import Pages
from xlgen.essays.sheets.workings import Workings
from xlgen.formula import Expr, cases, flag, fn, when

FEWEST_MARKS = 10
WEAKEST_CORRELATION = 0.3
_LABELS = ("correlation", "interval_low", "interval_high", "gap", "mean", "spread")
_COUNT_ROW, _TOP, _MARKS_ROW = 5, 7, 15


@dataclass(frozen=True)
class _Marks:
    """The teacher's marks for the essays that have a score too."""

    paired: Column
    count: Cell
    mean: Cell
    spread: Cell
    lowest: Cell
    highest: Cell


def _add_marks(pages: Pages, workings: Workings) -> _Marks:
    sheet = pages.sheets["agreement"]
    is_paired = fn.AND(workings.is_scored, fn.ISNUMBER(workings.mark))
    paired = workings.table.add(pages.say("workings.paired_mark"), when(is_paired, workings.mark), width=13)

    def line(row: int, key: str, formula: Expr, style: str = "number") -> Cell:
        sheet.put(row, 0, pages.say(f"agreement.{key}"), "ruled")
        return sheet.put(row, 1, formula, f"ruled right {style}")

    count = line(_COUNT_ROW, "count", fn.COUNT(paired.all), "integer")
    summaries = {
        "mark_mean": mean(paired.all),
        "mark_spread": deviation(paired.all),
        "lowest": when(count, fn.MIN(paired.all)),
        "highest": when(count, fn.MAX(paired.all)),
    }
    figures = (line(row, key, formula) for row, (key, formula) in enumerate(summaries.items(), _MARKS_ROW))
    return _Marks(paired, count, *figures)


def _compare(
    pages: Pages, key: str, col: int, values: Column, marks: _Marks, workings: Workings
) -> tuple[Cell, Column]:
    """One predictor's correlation with the marks, and its values rescaled to the marks' mean and spread."""
    sheet, table, title = pages.sheets["agreement"], workings.table, pages.say(f"agreement.by_{key}")
    paired = table.add(
        pages.say("workings.paired", what=title), when(marks.paired.ne(""), values), style="number", width=13
    )
    sheet.put(_TOP, col, title, "header right")
    r, low, high, gap, middle, spread = (
        sheet.put(row, col, None, "ruled right number") for row in range(_TOP + 1, _TOP + 7)
    )
    middle.content, spread.content = mean(paired.all), deviation(paired.all)
    variances = fn.N(spread) ** 2, fn.N(marks.spread) ** 2
    r.content = when(marks.count >= FEWEST_MARKS, correlation(paired.all, marks.paired.all, *variances))
    for bound, z in ((low, -1.96), (high, 1.96)):
        # Fisher's interval, rearranged so that it holds at r = 1 too.
        stretched = (1 + r) * fn.EXP(2 * z / fn.SQRT(marks.count - 3))
        bound.content = when(r.ne(""), (stretched - (1 - r)) / (stretched + (1 - r)))
    matched = marks.mean + (values - middle) * marks.spread / spread
    within_marks = fn.MIN(fn.MAX(matched, marks.lowest), marks.highest)
    rescaled = table.add(
        pages.say("workings.rescaled", what=title),
        when(fn.AND(workings.is_scored, r.ne("")), within_marks),
        style="number",
        width=13,
    )
    misses = when(fn.AND(paired.ne(""), r.ne("")), fn.ABS(rescaled - marks.paired))
    gap.content = mean(table.add(pages.say("workings.gap", what=title), misses, style="number", width=13).all)
    for name, cell in (("correlation", r), ("interval_low", low), ("interval_high", high), ("gap", gap)):
        pages.book.name(f"{key}_{name}", cell)
    return r, rescaled


def _add_chart(pages: Pages, marks: _Marks, workings: Workings) -> None:
    sheet, table = pages.sheets["agreement"], workings.table
    is_paired = table.add(pages.say("workings.is_paired"), flag(marks.paired.ne("")), width=13)
    pages.sheets["workings"].put(2, 1, pages.say("workings.first_marked"), "right")
    first = pages.sheets["workings"].put(2, 2, fn.IFERROR(fn.MATCH(1, is_paired.all, 0), ""), "left")

    def plotted(column: Column) -> Column:
        # A chart takes empty text for a number, so unmarked essays hide behind the first marked one.
        point = cases((is_paired.eq(1), column), (first.eq(""), 0), otherwise=column.pick(first))
        return table.add(pages.say("workings.plotted", what=column.header), point, style="number", width=13)

    x, y = plotted(workings.total), plotted(workings.mark)
    titles = pages.say("column.total"), pages.say("column.teacher_mark")
    sheet.charts.append(
        Chart("scatter", [Series(titles[1], x.all, y.all)], _MARKS_ROW + 5, 0, (620, 340), *titles)
    )


def add_agreement(pages: Pages, measures: Measures, workings: Workings) -> Expr:
    """Returns, for a row of essays, the score on the teacher's scale, where it deserves to be offered."""
    sheet = pages.sheets["agreement"]
    sheet.widths |= {0: 56, 1: 18, 2: 18}
    pages.paragraph(sheet, 1, pages.say("agreement.note"), span=3, width=92)
    marks = _add_marks(pages, workings)
    sheet.put(_TOP, 0, pages.say("agreement.against"), "header")
    for row, key in enumerate(_LABELS, _TOP + 1):
        sheet.put(row, 0, pages.say(f"agreement.{key}"), "ruled")
    by_score, rescaled = _compare(pages, "score", 1, workings.total, marks, workings)
    by_length, _ = _compare(pages, "length", 2, measures.features["characters"], marks, workings)
    is_offered = fn.N(by_score) >= WEAKEST_CORRELATION
    verdict = cases(
        (marks.count < FEWEST_MARKS, pages.fill("agreement.too_few", fewest=FEWEST_MARKS, count=marks.count)),
        (by_score.eq(""), pages.say("agreement.all_alike")),
        (fn.NOT(is_offered), pages.say("agreement.weak")),
        (by_score <= fn.N(by_length), pages.say("agreement.length_wins")),
        otherwise=pages.say("agreement.score_wins"),
    )
    pages.book.name("agreement_verdict", sheet.put(3, 0, verdict, "subheader", span=3))
    sheet.heights[3] = 54
    _add_chart(pages, marks, workings)
    return when(is_offered, rescaled)
