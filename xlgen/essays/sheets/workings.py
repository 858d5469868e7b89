"""The Workings sheet: from each essay's features to its deductions and its score."""

from dataclasses import dataclass

from xlgen.book import Column, Table
from xlgen.essays.marking import STATUSES
from xlgen.essays.scoring.rules import POINTS, RULES, Area, Rule
from xlgen.essays.sheets.inputs import Inputs, Measures
from xlgen.essays.sheets.parts import HEADER_ROW, Pages
from xlgen.essays.sheets.settings import SettingCells
from xlgen.formula import Expr, cases, flag, fn, when

STATES = (*STATUSES, "changed", "settings")
"""What the sheet can say of an essay: what Python found, or that an edit has put the score out of date."""


@dataclass(frozen=True)
class Workings:
    table: Table
    id: Column
    name: Column
    mark: Column
    is_changed: Column
    state: Column
    """The place in STATES, from 1."""
    is_scored: Expr
    deductions: dict[str, Column]
    areas: dict[Area, Column]
    earned: Column
    total: Column


def _deduction(index: int, rule: Rule, measures: Measures, cells: SettingCells) -> Expr:
    value = measures.features[rule.feature]
    start, limit, fence = (cells.thresholds[field].at(index) for field in ("start", "limit", "fence"))
    is_outlier = flag(value > fence if rule.side == "high" else value < fence)
    graded = fn.MIN(fn.MAX((value - start) / (limit - start), 0) ** 2, cells.options["greatest_severity"])
    severity = fn.IF(cells.options["original_rules"].eq(1), is_outlier, graded)
    return cells.points(rule.area) * fn.MIN(cells.weight_in_use.at(index) * severity, 1)


def add_workings(pages: Pages, inputs: Inputs, measures: Measures, cells: SettingCells) -> Workings:
    sheet = pages.sheets["workings"]
    sheet.put(1, 0, pages.say("workings.note"), "note")
    sheet.frozen, sheet.heights[HEADER_ROW] = (HEADER_ROW + 1, 1), 80
    table = sheet.table(HEADER_ROW, inputs.text.table.rows)
    number = table.add(pages.say("column.number"), values=range(1, table.rows + 1), style="centre", width=6)

    def typed(column: Column) -> Expr:
        return fn.IFERROR(inputs.read(column, number) & "", "?")

    def add(key: str, formula: Expr, style: str = "", **values: object) -> Column:
        return table.add(pages.say(key, **values), formula, style=style, width=13)

    id_, name = add("column.id", typed(inputs.id)), add("column.name", typed(inputs.name))
    given = inputs.read(inputs.mark, number)
    mark = add("column.teacher_mark", fn.IF(fn.ISNUMBER(given), given, fn.TRIM(typed(inputs.mark))))
    is_same = fn.AND(
        fn.EXACT(typed(inputs.text), measures.text), fn.EXACT(typed(inputs.prompt), measures.prompt)
    )
    is_changed = add("workings.is_changed", fn.IF(is_same, 0, 1))
    inputs.flag_changes(pages.book.name("must_measure_again", is_changed))
    # Apart from is_changed, so that typing a mark does not make every deduction be worked out again.
    can_score = add("workings.can_score", flag(measures.status.eq(1)) * cells.usable)
    state = add(
        "workings.state",
        cases(
            (is_changed.eq(1), STATES.index("changed") + 1),
            (fn.OR(can_score.eq(1), measures.status > 1), measures.status),
            otherwise=STATES.index("settings") + 1,
        ),
    )
    deductions = {
        rule.id: add(
            "workings.deduction",
            fn.IF(can_score.eq(1), _deduction(index, rule, measures, cells), 0),
            "number",
            rule=pages.say(f"rule.{rule.id}.name"),
        )
        for index, rule in enumerate(RULES)
    }
    areas = {}
    for area in POINTS:
        first, *_, last = (deductions[rule.id] for rule in RULES if rule.area == area)
        kept = fn.MAX(cells.points(area) - fn.SUM(first.through(last)), 0)
        areas[area] = add(f"area.{area}", when(can_score.eq(1), kept), "number")
    earned = add("workings.earned", fn.SUM(areas["rhetoric"].through(areas["content"])), "number")
    characters, longest = measures.features["characters"], cells.options["max_length"]
    share = fn.MIN(1, characters / cells.shortest, fn.IF(fn.ISBLANK(longest), 1, longest / characters))
    kept = add("workings.share_kept", fn.IF(can_score.eq(1), share, 0), "percent")
    is_scored = state.eq(1)
    total = add("column.total", when(is_scored, earned * kept), "number")
    return Workings(table, id_, name, mark, is_changed, state, is_scored, deductions, areas, earned, total)
