"""The Workings sheet: from each essay's features to its deductions and its score."""

from dataclasses import dataclass

from xlgen.book import Cell, Column, Pages, Rows, Workings, row_sum
from xlgen.essays.marking import STATUSES
from xlgen.essays.scoring.rules import POINTS, RULES, Rule
from xlgen.essays.scoring.score import TOLERANCE
from xlgen.essays.sheets.inputs import Inputs
from xlgen.essays.sheets.settings import SettingCells
from xlgen.formula import Expr, cases, flag, fn, when

STATES = (*STATUSES, "changed", "settings")
"""What the sheet can say of an essay: what Python found, or that an edit has put the score out of date."""
NAMES = frozendict(id="student_ids", name="student_names", teacher_mark="marks_given")


@dataclass(frozen=True)
class Scores:
    inputs: Inputs
    settings: SettingCells
    workings: Workings
    rows: Rows
    out_of: dict[str, Cell]
    """The full points of the total, of each area and of the scale."""
    least_cost: Cell
    """What a fault must cost to be commented on."""
    usable: Cell
    columns: dict[str, Column]
    deductions: dict[str, Column]

    def __getitem__(self, key: str) -> Column:
        return self.columns[key]

    @property
    def is_scored(self) -> Expr:
        return self["state"].eq(1)

    def add(self, key: str, formula: Expr, style: str = "") -> Column:
        """A column for other sheets to use, whose defined name is its key."""
        self.columns[key] = self.rows.add(key, formula, style)
        self.rows.pages.book.name(NAMES.get(key, key), self[key])
        return self[key]


def _deduction(index: int, rule: Rule, value: Column, settings: SettingCells) -> Expr:
    start, limit, _, fence, _, weight = (column.at(index) for column in settings.thresholds.values())
    is_outlier = flag(value > fence if rule.side == "high" else value < fence)
    graded = fn.MIN(fn.MAX((value - start) / (limit - start), 0) ** 2, settings.options["greatest_severity"])
    severity = fn.IF(settings.options["original_rules"].eq(1), is_outlier, graded)
    return settings.options[f"points_{rule.area}"] * fn.MIN(weight * severity, 1)


def _add_states(scores: Scores) -> None:
    inputs, status = scores.inputs, scores.inputs.measured["status_code"]
    number = scores.add("number", scores.rows.position)
    typed = {key: fn.IFERROR(inputs.read(key, number) & "", "?") for key in inputs.typed}
    scores.add("student", fn.TRIM(scores.add("id", typed["id"]) & " " & scores.add("name", typed["name"])))
    mark = inputs.read("teacher_mark", number)
    scores.add("teacher_mark", fn.IF(fn.ISNUMBER(mark), mark, fn.TRIM(typed["teacher_mark"])))
    is_same = fn.AND(*(fn.EXACT(typed[key], inputs.measured[key]) for key in ("essay", "prompt")))
    is_changed, table = scores.add("is_changed", fn.IF(is_same, 0, 1)), inputs.typed["essay"].table
    inputs.sheet.highlight(table.all, fn.INDEX(is_changed.all, table.position).eq(1), "warning")
    # Apart from is_changed, so that typing a mark does not make every deduction be worked out again.
    can_score = scores.add("can_score", flag(status.eq(1)) * scores.usable)
    known = (is_changed.eq(1), STATES.index("changed") + 1), (fn.OR(can_score.eq(1), status > 1), status)
    scores.add("state", cases(*known, otherwise=STATES.index("settings") + 1))


def add_scores(pages: Pages, inputs: Inputs, settings: SettingCells) -> Scores:
    workings, options = Workings(pages, "workings"), settings.options
    out_of: dict[str, Cell] = {area: options[f"points_{area}"] for area in POINTS}
    points = workings.step("all_points", fn.IFERROR(fn.SUM(out_of["rhetoric"].to(out_of["content"])), 0))
    cost = fn.MAX(fn.IFERROR(options["comment_from"] * points, 0) - TOLERANCE, TOLERANCE)
    least_cost = workings.step("least_cost", cost)
    usable = workings.step("usable", flag(fn.AND(settings.to_mend.eq(0), points > 0)))
    rows = workings.table("workings", inputs.typed["essay"].table.rows)
    out_of |= {"total": points, "scaled": options["scale"]}
    scores = Scores(inputs, settings, workings, rows, out_of, least_cost, usable, {}, {})
    _add_states(scores)
    can_score = scores["can_score"].eq(1)
    for index, rule in enumerate(RULES):
        cost = fn.IF(can_score, _deduction(index, rule, inputs.features[rule.feature], settings), 0)
        name = pages.text(f"rule.{rule.id}.name")
        scores.deductions[rule.id] = rows.add("deduction", cost, "number", rule=name)
    for area in POINTS:
        lost = row_sum([scores.deductions[rule.id] for rule in RULES if rule.area == area])
        kept = fn.MAX(out_of[area] - lost, 0)
        scores.add(area, when(scores.is_scored, kept), "number")
    earned = scores.add("earned", fn.SUM(scores["rhetoric"].through(scores["content"])), "number")

    shortest = fn.ROUNDUP(fn.ROUND(fn.SUM(options["length"].all) * options["length_allowance"], 6), 0)
    for key, own in (("least", shortest), ("most", fn.SUM(options["max_length"].all))):
        scores.add(
            key, fn.IF(can_score, fn.IF(settings.sets_length, own, inputs.measured[f"asked_{key}"]), 0)
        )
    characters, least, most = inputs.features["characters"], scores["least"], scores["most"]
    share = fn.MIN(1, characters / fn.MAX(least, 1), fn.IF(most > 0, most / characters, 1))
    total = scores.add("total", when(scores.is_scored, earned * share), "number")
    scores.add("length_penalty", when(scores.is_scored, earned - total), "number")
    scores.add("scaled", when(scores.is_scored, total / points * options["scale"]), "number")
    scores.add("characters", when(scores.is_scored, characters))
    scores.add("corrections", when(scores.is_scored, inputs.measured["corrections"]))
    scores.add("flags", when(scores.is_scored, inputs.measured["flags"] & ""), "shrink")
    return scores
