"""The Agreement sheet: how the score, and length alone, compare with the teacher's own marks."""

from xlgen.analysis.formulas import correlation, deviation, mean
from xlgen.book import Cell, Chart, Column, Name, Pages, Range, Series, Sheet
from xlgen.essays.sheets.scores import Scores
from xlgen.formula import cases, flag, fn, when

FEWEST_MARKS = 10
WEAKEST_CORRELATION = 0.3
_LABELS = ("correlation", "interval_low", "interval_high", "gap", "mean", "spread")
_TOP, _MARKS_ROWS = 7, (5, 15, 16, 17, 18)
# The normal deviate of a 95% interval.
_Z_95 = 1.96


def _compare(pages: Pages, sheet: Sheet, col: int, key: str, scores: Scores) -> tuple[Cell, Cell, Column]:
    """A predictor's correlation with the marks, its lower bound, and its values on the marks' scale."""
    title, marks, rows = pages.text(f"agreement.by_{key}"), scores["paired_mark"], scores.rows
    count, marks_mean, marks_spread, lowest, highest = (sheet.cells[row, 1] for row in _MARKS_ROWS)
    values = scores["total" if key == "score" else "characters"]
    paired = rows.add("paired", when(marks.ne(""), values), "number", what=title)
    sheet.put(_TOP, col, title, "header right")
    cells = {
        name: sheet.put(row, col, None, "ruled right number") for row, name in enumerate(_LABELS, _TOP + 1)
    }
    r, low, high, gap, middle, spread = cells.values()
    middle.content, spread.content = mean(paired.all), deviation(paired.all)
    variances = fn.N(spread) ** 2, fn.N(marks_spread) ** 2
    r.content = when(count >= FEWEST_MARKS, correlation(paired.all, marks.all, *variances))
    for bound, z in ((low, -_Z_95), (high, _Z_95)):
        # Fisher's interval, rearranged so that it holds at r = 1 too.
        stretched = (1 + r) * fn.EXP(2 * z / fn.SQRT(count - 3))
        bound.content = when(r.ne(""), (stretched - (1 - r)) / (stretched + (1 - r)))
    matched = fn.MIN(fn.MAX(marks_mean + (values - middle) * marks_spread / spread, lowest), highest)
    rescaled = rows.add("matched", when(fn.AND(scores.is_scored, r.ne("")), matched), "number", what=title)
    misses = when(fn.AND(paired.ne(""), r.ne("")), fn.ABS(rescaled - marks))
    gap.content = mean(rows.add("gap", misses, "number", what=title).all)
    for name, cell in cells.items():
        pages.book.name(f"{key}_{name}", cell)
    return r, low, rescaled


def _chart(pages: Pages, scores: Scores) -> Chart:
    is_paired = scores.rows.add("is_paired", flag(scores["paired_mark"].ne("")))
    first = scores.workings.step("first_marked", fn.IFERROR(fn.MATCH(1, is_paired.all, 0), ""))

    def plotted(column: Column) -> Range:
        # A chart takes empty text for a number, so unmarked essays hide behind the first marked one.
        point = cases((is_paired.eq(1), column), (first.eq(""), 0), otherwise=column.pick(first))
        return scores.rows.add("plotted", point, "number", what=column.header).all

    titles = pages.text("column.total"), pages.text("column.teacher_mark")
    series = Series(titles[1], plotted(scores["total"]), plotted(scores["teacher_mark"]))
    return Chart("scatter", [series], _MARKS_ROWS[-1] + 2, 0, (620, 340), *titles)


def add_agreement(pages: Pages, scores: Scores) -> Name:
    """Adds `rescaled` to the scores. Returns 1 once they follow the teacher's marks beyond chance."""
    sheet, mark = pages.page("agreement", "result"), scores["teacher_mark"]
    sheet.widths |= {0: 56, 1: 18, 2: 18}
    pages.paragraph(sheet, 1, pages.text("agreement.note"), span=3)
    marks = scores.add("paired_mark", when(fn.AND(scores.is_scored, fn.ISNUMBER(mark)), mark)).all
    count = fn.COUNT(marks)
    summaries = {"count": count, "mark_mean": mean(marks), "mark_spread": deviation(marks)}
    summaries |= {"lowest": when(count, fn.MIN(marks)), "highest": when(count, fn.MAX(marks))}
    for row, (key, formula) in zip(_MARKS_ROWS, summaries.items(), strict=True):
        sheet.put(row, 0, pages.text(f"agreement.{key}"), "ruled")
        sheet.put(row, 1, formula, f"ruled right {'integer' if key == 'count' else 'number'}")
    sheet.put(_TOP, 0, pages.text("agreement.against"), "header")
    for row, key in enumerate(_LABELS, _TOP + 1):
        sheet.put(row, 0, pages.text(f"agreement.{key}"), "ruled")
    by_score, lower_bound, rescaled = _compare(pages, sheet, 1, "score", scores)
    by_length, *_ = _compare(pages, sheet, 2, "length", scores)
    is_offered = fn.N(by_score) >= WEAKEST_CORRELATION
    verdict = cases(
        (count < FEWEST_MARKS, pages.say("agreement.too_few", fewest=FEWEST_MARKS, count=count)),
        (by_score.eq(""), pages.text("agreement.all_alike")),
        (fn.NOT(is_offered), pages.text("agreement.weak")),
        (by_score <= fn.N(by_length), pages.text("agreement.length_wins")),
        otherwise=pages.text("agreement.score_wins"),
    )
    pages.book.name("agreement_verdict", sheet.put(3, 0, verdict, "subheader", span=3))
    sheet.heights[3] = 54
    sheet.charts.append(_chart(pages, scores))
    scores.add("rescaled", when(is_offered, rescaled), "number")
    follows = flag(fn.AND(is_offered, fn.N(lower_bound) > 0))
    return pages.book.name("follows_marks", scores.workings.step("follows_marks", follows))
