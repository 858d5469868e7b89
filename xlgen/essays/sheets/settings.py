"""The Settings sheet: points, lengths, and each rule's thresholds and weights."""

from dataclasses import dataclass

from xlgen.book import Cell, Column, Name, Sheet
from xlgen.essays.scoring.rules import RULES, Area
from xlgen.essays.scoring.score import OPTIONS, SWITCHES, USUAL_LENGTH, Settings, Threshold
from xlgen.essays.sheets.parts import Pages, feature_style, height_for
from xlgen.formula import Expr, add, flag, fn, when

_FIRST_ROW = 3
_NOTE_SPAN, _NOTE_WIDTH = 7, 72


@dataclass(frozen=True)
class SettingCells:
    options: dict[str, Cell]
    thresholds: dict[str, Column]
    """By the fields of Threshold, with a row for each rule."""
    weight_in_use: Column
    all_points: Cell
    wanted_length: Cell
    shortest: Cell
    least_cost: Name
    """What a fault must cost to be commented on."""
    usable: Cell

    def points(self, area: Area) -> Cell:
        return self.options[f"points_{area}"]


def _within(value: Expr, low: float, high: float) -> Expr:
    return fn.AND(fn.ISNUMBER(value), value >= low, value <= high)


def _add_options(pages: Pages, sheet: Sheet, settings: Settings) -> tuple[dict[str, Cell], list[Cell]]:
    given = vars(settings) | {f"points_{area}": points for area, points in settings.points.items()}
    cells, faults = {}, []
    for row, (key, option) in enumerate(OPTIONS.items(), _FIRST_ROW):
        sheet.put(row, 0, pages.say(f"option.{key}.name"), "ruled")
        value = None if given[key] is None else float(given[key])
        cell = cells[key] = sheet.put(
            row, 1, value, f"input centre {'percent' if option.is_share else 'general'}"
        )
        note = pages.say(f"option.{key}.note", usual=USUAL_LENGTH)
        sheet.put(row, 2, note, "note small wrap indent", span=_NOTE_SPAN)
        sheet.heights[row] = height_for(note, _NOTE_WIDTH * 1.2)
        sheet.limit(cell, option.low, option.high, pages.say("settings.between", **option._asdict()))
        is_fit = _within(cell, option.low, option.high)
        if key in SWITCHES:
            is_fit = fn.AND(is_fit, fn.OR(cell.eq(0), cell.eq(1)))
        if option.may_be_empty:
            is_fit = fn.OR(fn.ISBLANK(cell), is_fit)
        if key == "max_length":
            is_fit = fn.AND(is_fit, fn.OR(fn.ISBLANK(cell), cell >= cells["length"]))
        mend = fn.IF(fn.IFERROR(flag(is_fit), 0).eq(1), "", pages.say("settings.mend"))
        faults.append(sheet.put(row, 2 + _NOTE_SPAN, mend, "bold"))
        sheet.highlight(cell, faults[-1].ne(""), "warning")
        pages.book.name(key, cell)
    return cells, faults


def add_settings(pages: Pages, settings: Settings) -> SettingCells:
    sheet = pages.sheets["settings"]
    pages.paragraph(sheet, 1, pages.say("settings.note"), span=10, width=125)
    options, faults = _add_options(pages, sheet, settings)

    row = _FIRST_ROW + len(OPTIONS) + 1
    sheet.put(row, 0, pages.say("settings.rules"), "heading")
    pages.paragraph(sheet, row + 1, pages.say("settings.rules_note"), span=10, width=125)
    table = sheet.table(row + 2, len(RULES))
    sheet.heights[table.top] = 50
    table.add(
        pages.say("settings.fault"),
        values=[pages.say(f"rule.{r.id}.name") for r in RULES],
        style="ruled",
        width=40,
    )
    table.add(
        pages.say("settings.area"),
        values=[pages.say(f"area.{r.area}") for r in RULES],
        style="ruled",
        width=13,
    )
    sign = table.add(
        pages.say("settings.side"),
        values=[r.sign for r in RULES],
        style="ruled centre",
        header_style="header centre",
        width=11,
    )
    thresholds = {}
    for field in Threshold._fields:
        column = thresholds[field] = table.add(
            pages.say(f"settings.{field}"), header_style="header right", width=11
        )
        pages.book.name(f"rule_{field}", column)
        for index, rule in enumerate(RULES):
            style = (
                "percent_tenths"
                if "weight" in field
                else feature_style(rule.feature).replace("integer", "tenths")
            )
            value = getattr(settings.thresholds[rule.id], field)
            sheet.put(table.first_row + index, column.col, value, f"input {style}")
    start, limit, weight, fence, original_weight = thresholds.values()
    for index, rule in enumerate(RULES):
        pages.book.name(f"fault_{rule.id}", start.at(index).to(original_weight.at(index)))
    for column in (weight, original_weight):
        sheet.limit(column, 0, 1, pages.say("settings.between", low="0%", high="100%"))
    in_use = fn.IF(options["original_rules"].eq(1), original_weight, weight)
    weight_in_use = table.add(
        pages.say("settings.weight_in_use"),
        fn.IFERROR(fn.N(in_use), 0),
        style="ruled percent_tenths",
        header_style="header right",
        width=11,
    )
    numbers = fn.AND(
        *map(fn.ISNUMBER, (start, limit, fence)), _within(weight, 0, 1), _within(original_weight, 0, 1)
    )
    is_fit = fn.IFERROR(flag(fn.AND(numbers, sign * (limit - start) > 0)), 0)
    mend = table.add(
        pages.say("settings.check"),
        when(is_fit.eq(0), pages.say("settings.mend")),
        style="ruled bold",
        width=11,
    )
    sheet.highlight(start.all.to(mend.all), mend.ne(""), "warning")

    row = table.first_row + table.rows + 1

    def derived(key: str, formula: Expr) -> Cell:
        nonlocal row
        row += 1
        sheet.put(row, 0, pages.say(f"settings.{key}"), "ruled")
        return sheet.put(row, 1, formula, "ruled centre")

    sheet.put(row, 0, pages.say("settings.derived"), "heading")
    points = options["points_rhetoric"].to(options["points_content"])
    all_points = derived("all_points", fn.IFERROR(fn.SUM(points), 0))
    unasked = fn.MIN(USUAL_LENGTH, options["max_length"].all)
    wanted = derived(
        "wanted_length", fn.IFERROR(fn.IF(fn.ISBLANK(options["length"]), unasked, options["length"]), 0)
    )
    shortest = derived("shortest", fn.IFERROR(fn.ROUND(wanted * options["length_allowance"], 6), 0))
    least_cost = derived("least_cost", fn.IFERROR(fn.ROUND(options["comment_from"] * all_points, 6), 0))
    to_mend = add(fn.SUMPRODUCT(place.ne("") * 1) for place in (faults[0].to(faults[-1]), mend.all))
    usable = derived("usable", flag(fn.AND(to_mend.eq(0), all_points > 0)))
    return SettingCells(
        options,
        thresholds,
        weight_in_use,
        all_points,
        wanted,
        shortest,
        pages.book.name("least_cost", least_cost),
        usable,
    )
