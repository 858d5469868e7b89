"""The Detail sheet: one essay, with each feature against the model texts' range."""

from xlgen.book import Cell, Sheet
from xlgen.essays.features.connectives import CLASSES
from xlgen.essays.scoring.profile import Profile
from xlgen.essays.scoring.rules import POINTS, RULES, Rule
from xlgen.essays.sheets.comments import Comments
from xlgen.essays.sheets.inputs import Measures
from xlgen.essays.sheets.overview import score_lines
from xlgen.essays.sheets.parts import Pages, feature_style
from xlgen.essays.sheets.settings import SettingCells
from xlgen.essays.sheets.workings import Workings
from xlgen.formula import Expr, add, cases, flag, fn, when

_WIDTHS = {"feature": 42, "value": 9, "range_from": 9, "range_to": 9, "position": 11, "lost": 8, "quote": 58}
_SPAN = len(_WIDTHS)
_TEXT_SHOWN = 1600


class _Rows:
    """Writes the table of features for the chosen essay, a row at a time."""

    def __init__(
        self,
        pages: Pages,
        profile: Profile,
        measures: Measures,
        workings: Workings,
        cells: SettingCells,
        number: Cell,
        is_scored: Expr,
    ) -> None:
        self.pages, self.sheet, self.profile = pages, pages.sheets["detail"], profile
        self.measures, self.workings, self.least_cost = measures, workings, cells.least_cost
        self.number, self.is_scored = number, is_scored
        self.row = 6

    def heading(self, key: str) -> None:
        self.row += 1
        self.sheet.put(self.row, 0, self.pages.say(key), "subheader", span=_SPAN)

    def feature(self, feature: str) -> None:
        self.row += 1
        say, style, spread = (
            self.pages.say,
            f"ruled centre {feature_style(feature)}",
            self.profile.spreads[feature],
        )

        def put(col: int, content: Expr | str | float, look: str) -> Cell:
            return self.sheet.put(self.row, col, content, look)

        put(0, say(f"feature.{feature}"), "ruled shrink")
        value = put(
            1, when(self.is_scored, self.measures.features[feature].pick(self.number)), f"{style} bold"
        )
        low, high = put(2, spread.lower_quartile, style), put(3, spread.upper_quartile, style)
        rules = [rule for rule in RULES if rule.feature == feature]
        # Only a side on which points can be lost gets an arrow.
        arrows = {rule.side: "▲ " if rule.side == "high" else "▼ " for rule in rules}
        position = cases(
            (value < low, arrows.get("low", "") + say("detail.below")),
            (value > high, arrows.get("high", "") + say("detail.above")),
            otherwise=say("detail.within"),
        )
        put(4, when(self.is_scored, position), "ruled centre")
        lost = put(
            5, when(self.is_scored, add(map(self._cost, rules))) if rules else "", "ruled centre number"
        )
        put(6, self._quote(rules) if rules else "", "ruled small wrap")
        self.sheet.highlight(value.to(lost), fn.AND(fn.N(lost) > 0, fn.N(lost) >= self.least_cost), "warning")
        self.sheet.heights[self.row] = 26 if rules else 17
        self.pages.book.name(f"detail_{feature}", value.to(lost))

    def _cost(self, rule: Rule) -> Expr:
        return self.workings.deductions[rule.id].pick(self.number)

    def _quote(self, rules: list[Rule]) -> Expr:
        quotes = (
            (self._cost(rule) > self.least_cost / 4, self.measures.quotes[rule.id].pick(self.number) & "")
            for rule in rules
        )
        return when(self.is_scored, cases(*quotes, otherwise=""))


def _add_chooser(pages: Pages, sheet: Sheet, workings: Workings) -> tuple[Cell, Expr]:
    """The cell for the essay's number, and a formula that is 1 if there is such an essay."""
    rows = workings.table.rows
    sheet.put(2, 0, pages.say("detail.choose"), "bold right")
    number = sheet.put(2, 1, 1, "input centre bold")
    sheet.offer(number, workings.table.columns[0].all, pages.say("detail.no_such", count=rows))
    pages.book.name("chosen_essay", number)
    is_row = fn.IF(
        fn.ISNUMBER(number), flag(fn.AND(number >= 1, number <= rows, number.eq(fn.INT(number)))), 0
    )
    return number, is_row


def add_detail(
    pages: Pages,
    profile: Profile,
    measures: Measures,
    cells: SettingCells,
    workings: Workings,
    comments: Comments,
) -> None:
    sheet = pages.sheets["detail"]
    sheet.widths |= dict(enumerate(_WIDTHS.values()))
    sheet.frozen = (3, 0)
    pages.paragraph(sheet, 1, pages.say("detail.note"), span=_SPAN, width=sum(_WIDTHS.values()))
    number, is_row = _add_chooser(pages, sheet, workings)
    exists = is_row.eq(1)
    who = fn.TRIM(workings.id.pick(number) & " " & workings.name.pick(number))
    sheet.put(
        2,
        2,
        fn.IF(exists, who, pages.say("detail.no_such", count=workings.table.rows)),
        "heading indent",
        span=_SPAN - 2,
    )
    is_scored = fn.IF(exists, workings.state.pick(number), 0).eq(1)
    areas = [column.pick(number) for column in workings.areas.values()]
    lines = score_lines(pages, cells, workings.total.pick(number), areas, workings.earned.pick(number))
    summary = sheet.put(4, 0, when(is_scored, fn.MID(lines, 2, 1000)), "box wrap top bold large")
    sheet.put(4, 1, when(exists, comments.all.pick(number)), "box wrap top", span=_SPAN - 1)
    pages.book.name("detail_score", summary)
    sheet.heights |= {2: 22, 3: 6, 4: 150, 5: 6, 6: 48}

    for col, key in enumerate(_WIDTHS):
        sheet.put(
            6, col, pages.say(f"detail.{key}"), "header" if key in ("feature", "quote") else "header centre"
        )
    rows = _Rows(pages, profile, measures, workings, cells, number, is_scored)
    for area in POINTS:
        rows.heading(f"area.{area}")
        if area == "organization":
            sheet.page_breaks = [rows.row]
        for feature in dict.fromkeys(rule.feature for rule in RULES if rule.area == area):
            rows.feature(feature)
    rows.heading("detail.counts")
    for feature in ("characters", "sentences", *CLASSES):
        rows.feature(feature)
    rows.heading("measures.text")
    text = measures.text.pick(number)
    shown = fn.LEFT(text, _TEXT_SHOWN) & when(fn.LEN(text) > _TEXT_SHOWN, pages.say("detail.continues"))
    sheet.put(rows.row + 1, 0, when(exists, shown), "wrap top", span=_SPAN)
    sheet.heights[rows.row + 1] = 400
