"""The methods side by side on the teacher's own class: the paper's Table 13 and Figure 3."""

from xlgen.analysis import formulas
from xlgen.book import Chart, Column, Series
from xlgen.formula import Expr, add, flag, fn, when
from xlgen.ordering.methods import PAPERS_EIGHT, Method, marking_methods
from xlgen.ordering.reports.statistics import Statistics
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.lists import Lists, method_label
from xlgen.ordering.sheets.scoring import Scoring

_TABLE_TOP = 7
_CHART_COL = 5
# Charts plot empty text as a point, so a student who is left out is put outside the axes.
_OFF_CHART = -1


class CompareSheet:
    def __init__(self, statistics: Statistics, lists: Lists) -> None:
        self.statistics, self.lists, self.marks = statistics, lists, statistics.marks
        frame = self.frame = self.marks.frame
        self.methods = marking_methods(PAPERS_EIGHT)
        self.span = len(self.methods) + 1
        sheet = self.sheet = frame.page("compare", "result", note_span=self.span, note_height=40)
        sheet.landscape, sheet.widths = True, {0: 46} | dict.fromkeys(range(1, self.span), 6.3)
        self.raw = statistics.work.step("raw", flag(self._setting(2, "raw", "switch", "no").eq(2)))
        self._scores()
        self._table()
        self._scatter()
        self._correlations()

    def _setting(self, row: int, key: str, choice: str, chosen: str) -> Expr:
        self.sheet.put(row, 0, self.frame.text(f"compare.{key}"), "bold shrink")
        cell = self.lists[choice].put(self.sheet, row, 1, chosen, span=6)
        self.frame.book.name(f"compare_{key}", cell)
        return fn.MAX(1, self.lists[choice].chosen(cell, self.lists[choice].number(chosen)))

    def _part(self, scoring: Scoring, method: Method) -> Expr:
        score = fn.IF(
            self.raw,
            scoring.own_best(method, raw=True),
            scoring.key.points * scoring.own_best(method, raw=False),
        )
        return when(self.statistics.complete * scoring.key.in_use, fn.IF(scoring.main.n, score, 0))

    def _scores(self) -> None:
        """The student-by-method table. It has no title, so that it exports as it is."""
        frame, roster, scorings = self.frame, self.marks.roster, self.marks.scorings
        sheet = frame.sheet("by_method", "result")
        sheet.landscape, sheet.frozen, sheet.repeat_rows, sheet.gridlines = True, (1, 2), (0, 0), True
        table = sheet.table(0, frame.students)
        for key, column, width in (
            ("id", roster.id, 12),
            ("student", roster.name, 22),
            ("class", roster.group, 8),
        ):
            table.add(
                frame.text(f"answers.{key}"),
                when(self.statistics.included, column),
                style="shrink",
                width=width,
            )
        rows = Workings(frame, "parts").students(roster.who) if len(scorings) > 1 else None
        self.scores: list[Column] = []
        self.parts: list[list[Column]] = []
        for method in self.methods:
            score = table.add(
                method.id, style="precise", header_style="header right", width=max(8, len(method.id) + 5)
            )
            if rows is None:
                score.formula, parts = self._part(scorings[0], method), [score]
            else:
                parts = [
                    rows.add("part", self._part(s, method), "precise", part=f"{s.key.label} {method.id}")
                    for s in scorings
                ]
                score.formula = when(self.statistics.complete, fn.SUM(parts[0].through(parts[-1])))
            self.scores.append(score)
            self.parts.append(parts)
        frame.book.name("by_method", self.scores[0].all.to(self.scores[-1].all))

    def _total_variances(self, own: Column) -> list[Expr]:
        """The variance of ordering points plus other marks, without a column of totals for each method."""
        statistics, count = self.statistics, self.statistics.students
        variances: list[Expr] = [own.at(row) for row in range(len(self.methods))]
        if not statistics.others:
            return variances
        others = statistics.rows.add("other_marks", when(statistics.complete, fn.SUM(*statistics.others)))
        spread = statistics.work.step("variance_of_others", formulas.variance(others.all))
        return [
            variance
            + spread
            + fn.IF(
                spread,
                2
                * (fn.SUMPRODUCT(score.all, others.all) - fn.SUM(score.all) * fn.SUM(others.all) / count)
                / (count - 1),
                0,
            )
            for variance, score in zip(variances, self.scores, strict=True)
        ]

    def _table(self) -> None:
        frame, statistics = self.frame, self.statistics
        rows = statistics.work.table("methods", len(self.methods))
        rows.each("id", [method.id for method in self.methods])
        self.variances = rows.each("variance", [formulas.variance(score.all) for score in self.scores])
        of_parts = [
            add(formulas.variance(part.all) for part in parts) if len(parts) > 1 else self.variances.at(row)
            for row, parts in enumerate(self.parts)
        ]
        part_variances = rows.each("part_variances", [own + statistics.other_variances for own in of_parts])
        total_variances = rows.each("total_variance", self._total_variances(self.variances))
        table = self.sheet.table(_TABLE_TOP, len(self.methods))
        names = [
            f"{number}  {method_label(frame, method.id)}"
            for number, method in enumerate(self.methods, start=1)
        ]
        self.names = table.add(frame.text("questions.method"), values=names, style="ruled shrink")
        means, deviations, alpha = (
            table.add(frame.text(f"compare.{key}"), style="ruled number shrink", header_style="header right")
            for key in ("mean", "sd", "alpha")
        )
        means.values = [formulas.mean(score.all) for score in self.scores]
        deviations.formula = when(statistics.students > 1, fn.SQRT(self.variances))
        alpha.formula = formulas.alpha(self.marks.parts, part_variances, total_variances)
        frame.book.name("compare_table", means.all.to(alpha.all))
        for row, method in enumerate(self.methods):
            frame.book.name(f"alpha_{method.id}", alpha.at(row))
        self.sheet.put(
            _TABLE_TOP - 2,
            0,
            statistics.alpha_note(fn.COUNT(alpha.all) < len(self.methods)),
            "note shrink",
            span=self.span,
        )

    def _axis(self, row: int, key: str, chosen: str) -> tuple[Column, Expr, Column]:
        """The picked score, its variance, and the score from 0 to 1 as in the paper's figure."""
        statistics, work = self.statistics, self.statistics.work
        order = [self.methods.index(method) + 1 for method in marking_methods()]
        name = self.frame.text(f"compare.{key}")
        picked = work.step(
            "choice", fn.CHOOSE(self._setting(row, key, "method", chosen), *order), setting=name
        )
        score = statistics.rows.add(
            "part", fn.INDEX(self.scores[0].through(self.scores[-1]), 1, picked), part=name
        )
        points = add(s.key.in_use * s.key.points for s in self.marks.scorings)
        low = work.step("axis_low", fn.IF(self.raw, fn.MIN(score.all), 0), part=name)
        extent = work.step("axis_extent", fn.IF(self.raw, fn.MAX(score.all), points) - low, part=name)
        plotted = fn.IF(fn.ISNUMBER(score), fn.IF(extent > 0, (score - low) / extent, 0), _OFF_CHART)
        return score, self.variances.pick(picked), statistics.rows.add("plotted", plotted, part=name)

    def _scatter(self) -> None:
        frame, sheet = self.frame, self.sheet
        first, first_variance, x = self._axis(3, "x", "lm_gradient")
        second, second_variance, y = self._axis(4, "y", "mrs_dist")
        r = self.statistics.work.step(
            "correlation", formulas.correlation(first.all, second.all, first_variance, second_variance)
        )
        sheet.put(_TABLE_TOP, _CHART_COL, "R²", "header")
        squared = sheet.put(_TABLE_TOP, _CHART_COL + 1, when(r.ne(""), r**2), "bold precise box")
        sheet.put(
            _TABLE_TOP,
            _CHART_COL + 2,
            when(r.eq(""), frame.text("compare.no_correlation")),
            "note indent shrink",
            span=11,
        )
        frame.book.name("compare_r_squared", squared)
        series = [Series(frame.text("report.series.students"), x.all, y.all)]
        titles = frame.text("compare.x"), frame.text("compare.y")
        sheet.charts.append(
            Chart("scatter", series, _TABLE_TOP + 1, _CHART_COL, (440, 350), *titles, limits=(0, 1))
        )

    def _correlations(self) -> None:
        sheet, count = self.sheet, len(self.methods)
        top = _TABLE_TOP + count + 3
        sheet.page_breaks.append(top - 1)
        sheet.put(top - 1, 0, self.frame.text("compare.correlations"), "heading")
        table = sheet.table(top, count)
        table.add(self.names.header, values=self.names.values, style="ruled shrink")
        for col, score in enumerate(self.scores):
            below = [
                formulas.correlation(
                    score.all, self.scores[row].all, self.variances.at(col), self.variances.at(row)
                )
                if row > col
                else None
                for row in range(count)
            ]
            table.add(col + 1, values=below, style="ruled number", header_style="header right")
        sheet.put(top + count + 1, 0, self.frame.text("compare.empty_cells"), "note")
        self.frame.book.name("method_correlations", table.columns[1].all.to(table.columns[-1].all))
