"""The class report: a page for the whole test, then a page for each question."""

from collections.abc import Sequence

from xlgen.analysis import formulas
from xlgen.book import Chart, Series
from xlgen.book.layout import Content
from xlgen.formula import Expr, cases, fn, when
from xlgen.ordering.reports.classes import Classes
from xlgen.ordering.reports.question_figures import QuestionFigures
from xlgen.ordering.reports.statistics import Statistics
from xlgen.ordering.sheets.text_steps import shortened
from xlgen.ordering.sheets.warnings import Warnings

# A heat map of more items than this cannot be read on a page.
HEAT_MAP_ITEMS = 26

_TILE = 2
_CHART_ROWS = 15


class ReportSheet:
    def __init__(self, warnings: Warnings, classes: Classes, guesses: Sequence[Expr]) -> None:
        self.marks, self.classes = warnings.marks, classes
        frame = self.frame = self.marks.frame
        sheet = self.sheet = frame.page("report", "result")
        self.span = 1 + max(8 * _TILE, min(frame.widest, HEAT_MAP_ITEMS))
        sheet.widths = {0: 14} | dict.fromkeys(range(1, self.span), 5.3)
        sheet.put(1, 0, frame.text("answers.class"), "bold")
        self.statistics = Statistics(self.marks, classes.picker(sheet, 1, 1, "report_class", span=3))
        sheet.put(1, 4, frame.text("report.class_help"), "note indent", span=self.span - 4)
        warnings.show(sheet, 2, self.span, height=38)
        sheet.frozen, self.row = (2, 0), 3
        self._whole_test()
        self._class_means()
        for scoring, guess in zip(self.marks.scorings, guesses, strict=True):
            sheet.page_breaks.append(self.row)
            self._question(QuestionFigures(self.statistics, scoring, guess))

    def _line(self, content: Content, style: str = "", height: float = 16) -> None:
        self.sheet.put(self.row, 0, content, style, span=self.span)
        self.sheet.heights[self.row] = height
        self.row += 1

    def _tiles(self, shown: Expr | int, tiles: dict[str, tuple[Expr, str]], suffix: str) -> None:
        """Figures side by side, each under its label and named `report_<figure>_<suffix>`."""
        self.sheet.heights |= {self.row: 28, self.row + 1: 22}
        for index, (key, (formula, style)) in enumerate(tiles.items()):
            col, span = (1 + (index - 1) * _TILE, _TILE) if index else (0, 1)
            self.sheet.put(
                self.row,
                col,
                when(shown, self.frame.text(f"report.tile.{key}")),
                "note small centre wrap",
                span=span,
            )
            cell = self.sheet.put(
                self.row + 1, col, when(shown, formula), f"large bold centre shrink {style}", span=span
            )
            self.frame.book.name(f"report_{key}_{suffix}", cell)
        self.row += 2

    def _whole_test(self) -> None:
        statistics, say, totals = self.statistics, self.frame.say, self.statistics.total.all
        self._line(self.frame.text("report.whole_test"), "heading", 24)
        tiles = {
            "marked": (fn.COUNT(totals), "integer"),
            "maximum": (self.marks.maximum, "general"),
            "mean": (formulas.mean(totals), "number"),
            "median": (formulas.median(totals), "number"),
            "sd": (formulas.deviation(totals), "number"),
            "alpha": (statistics.alpha, "number"),
            "error": (statistics.standard_error, "number"),
        }
        self._tiles(1, tiles, "all")
        negative = when(
            fn.AND(fn.ISNUMBER(statistics.alpha), statistics.standard_error.eq("")),
            say("report.alpha_negative"),
        )
        self._line(statistics.alpha_note(statistics.alpha.eq("")) & negative, "note wrap top", 48)

    def _class_means(self) -> None:
        rows, names, marks, frame = self.classes.rows, self.classes.names, self.marks, self.frame
        total = self.statistics.rows.add(
            "counted_total", when(fn.AND(marks.roster.counted, fn.ISNUMBER(marks.total)), marks.total)
        )
        in_class = marks.roster.group.all.eq(names) * 1
        students = rows.add("students", when(names.ne(""), fn.SUMPRODUCT(in_class * total.all.ne(""))))
        mean = rows.add("mean", when(fn.N(students), fn.SUMPRODUCT(in_class, total.all) / students))
        frame.book.name("class_means", names.all.to(mean.all))
        self._line(when(self.classes.count, frame.text("report.class_means")), "heading", 24)
        # Two blocks side by side keep the first question within sight on the screen.
        half = (rows.table.rows + 1) // 2
        for block, starts in enumerate(((0, 1, 3, 5, 7), (8, 11, 13, 15, 17))):
            indexes = range(block * half, min(rows.table.rows, (block + 1) * half))
            is_used = self.classes.count > block * half
            keys = ("answers.class", "report.tile.marked", "report.tile.mean", "marks.percent")
            self._across(self.row, starts, [(when(is_used, frame.text(key)), "bold") for key in keys])
            for row, index in enumerate(indexes, start=self.row + 1):
                share = when(fn.ISNUMBER(mean.at(index)), mean.at(index) / marks.maximum)
                figures = (names.at(index), students.at(index), mean.at(index), share)
                self._across(
                    row, starts, [*zip(figures, ("shrink", "integer", "number", "percent"), strict=True)]
                )
        self.row += half + 1
        more = frame.say("report.more_classes", count=rows.table.rows)
        self._line(when(self.classes.count > rows.table.rows, more), "note")

    def _across(self, row: int, starts: Sequence[int], cells: Sequence[tuple[Expr, str]]) -> None:
        for index, (content, style) in enumerate(cells):
            span = starts[index + 1] - starts[index]
            self.sheet.put(row, starts[index], content, f"{style} {'right' if index else 'left'}", span=span)

    def _question(self, figures: QuestionFigures) -> None:
        key, say, frame = figures.key, self.frame.say, self.frame
        ready = figures.scoring.can_mark
        self._line(fn.IF(key.in_use, key.title, say("report.unused", question=key.label)), "title shrink", 28)
        method = key.inputs.lists["method"].labels.pick(key.method)
        self._line(
            cases(
                (key.ready, say("report.about", count=key.n, points=key.points, method=method)),
                otherwise=key.problem,
            ),
            "note shrink",
        )
        tiles = {
            "marked": (figures.marked, "integer"),
            "full": (figures.full, "integer"),
            "blank": (figures.blank, "integer"),
            "held": (figures.to_check, "integer"),
            "mean": (figures.mean, "number"),
            "median": (figures.median, "number"),
            "sd": (figures.deviation, "number"),
            "guess": (figures.guess * key.points, "number"),
            "item_rest": (figures.item_rest, "number"),
        }
        self._tiles(ready, tiles, str(key.index + 1))
        reason = cases(
            (figures.marked < 2, say("report.too_few")),
            (self.marks.parts < 2, say("report.rest_one_part")),
            (figures.with_rest < 2, say("report.rest_too_few")),
            (figures.item_rest.eq(""), say("report.rest_no_variance")),
            otherwise=say("report.rest_meaning"),
        )
        self._line(when(ready, reason), "note small shrink", 20)
        series = [
            Series(frame.text(f"report.series.{name}"), figures.bands.all, y.all)
            for name, y in (("students", figures.counts), ("guess", figures.guess_bar))
        ]
        titles = frame.text("report.x_axis"), frame.text("report.series.students")
        self.sheet.charts.append(Chart("column", series, self.row, 0, (740, 20 * _CHART_ROWS - 6), *titles))
        self.sheet.heights |= dict.fromkeys(range(self.row, self.row + _CHART_ROWS), 15)
        self.row += _CHART_ROWS
        self._heat_map(figures)
        self._findings(figures)

    def _heat_map(self, figures: QuestionFigures) -> None:
        key, sheet, say, shown = figures.key, self.sheet, self.frame.say, figures.answers
        size = min(key.size.room, HEAT_MAP_ITEMS)
        self._line(when(shown, say("report.heat_map")), "heading", 24)
        cut = when(key.n > size, say("report.heat_map_cut", count=size))
        self._line(when(shown, say("report.heat_map_help") & cut), "note small shrink")
        top = self.row
        for item in range(size):
            name = when(fn.AND(shown, key.n > item), key.items.tag.at(item))
            sheet.heights[top + 1 + item] = 18 if size <= 12 else 14
            sheet.put(top, 1 + item, name, "bold centre shrink")
            sheet.put(top + 1 + item, 0, name, "bold right shrink")
            if (spare := self.span - size - 1) > _TILE:
                wording = when(fn.AND(shown, key.n > item), shortened(key.items.wording.at(item), 4 * spare))
                sheet.put(top + 1 + item, size + 1, wording, "note small indent shrink", span=spare)
        for (first, second), right in figures.right.items():
            if second < size:
                sheet.put(
                    top + 1 + first, 1 + second, when(right.ne(""), right / shown), "percent centre small"
                )
        sheet.heat_maps.append(sheet.area(top + 1, 1, top + size, size))
        self.frame.book.name(f"pair_shares_{key.index + 1}", sheet.heat_maps[-1])
        self.row += size + 1

    def _findings(self, figures: QuestionFigures) -> None:
        say, shown, number = self.frame.say, figures.answers, figures.key.index + 1
        wrong = [
            when(order.students, say("report.wrong_order", count=order.students, order=order.in_words))
            for order in figures.wrong_orders
        ]
        for key, lines in (("confused_pairs", figures.confused), ("wrong_orders", wrong)):
            self._line(when(shown, say(f"report.{key}")), "heading", 24)
            top = self.row
            self._line(fn.IF(lines[0].eq(""), when(shown, say(f"report.no_{key}")), lines[0]), "shrink")
            for line in lines[1:]:
                self._line(line, "shrink")
            self.frame.book.name(f"{key}_{number}", self.sheet.area(top, 0, self.row - 1, 0))
        self._line(when(figures.beats_key, say("report.check_key")), "bold shrink", 20)
        alert = self.sheet.cells[self.row - 1, 0]
        self.sheet.highlight(alert, alert.ne(""), "warning")
        self.frame.book.name(f"key_alert_{number}", alert)
