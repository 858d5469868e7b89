"""The Settings sheet: points, lengths, and each rule's thresholds and weights."""

from collections.abc import Sequence
from typing import NamedTuple

from xlgen.book import Cell, Column, Pages, Range, Sheet
from xlgen.book.layout import Content
from xlgen.book.pages import TOP
from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.scoring.rules import RULES
from xlgen.essays.scoring.score import OPTIONS, SWITCHES, Settings, Threshold
from xlgen.formula import Expr, flag, fn, when

_NOTE_SPAN, _NOTE_WIDTH = 7, 86


class SettingCells(NamedTuple):
    options: dict[str, Cell]
    thresholds: dict[str, Column]
    """By the fields of Threshold, and `weight_in_use`, with a row for each rule."""
    to_mend: Expr
    """How many cannot be used."""

    @property
    def sets_length(self) -> Expr:
        return fn.COUNT(self.options["length"].all, self.options["max_length"].all) > 0


def _within(value: Expr, low: float, high: float) -> Expr:
    return fn.AND(fn.ISNUMBER(value), value >= low, value <= high)


def _mend_unless(pages: Pages, is_fit: Expr) -> Expr:
    return when(fn.IFERROR(flag(is_fit), 0).eq(0), pages.text("settings.mend"))


def _add_options(pages: Pages, sheet: Sheet, settings: Settings) -> tuple[dict[str, Cell], Range]:
    given = vars(settings) | {f"points_{area}": points for area, points in settings.points.items()}
    cells, mends = {}, []
    for row, (key, option) in enumerate(OPTIONS.items(), TOP):
        sheet.put(row, 0, pages.text(f"option.{key}.name"), "ruled")
        value, style = given[key] if given[key] is None else float(given[key]), "percent" * option.is_share
        cell = cells[key] = sheet.put(row, 1, value, f"input centre {style}")
        sheet.put(row, 2, note := pages.text(f"option.{key}.note"), "note small wrap indent", span=_NOTE_SPAN)
        sheet.heights[row] = pages.height_for(note, _NOTE_WIDTH)
        sheet.limit(cell, option.low, option.high, pages.text("settings.between", **option._asdict()))
        is_fit = _within(cell, option.low, option.high)
        if key in SWITCHES:
            is_fit = fn.AND(is_fit, fn.OR(cell.eq(0), cell.eq(1)))
        if key == "max_length":
            is_fit = fn.AND(is_fit, cell >= cells["length"])
        if option.may_be_empty:
            is_fit = fn.OR(fn.ISBLANK(cell), is_fit)
        mends.append(sheet.put(row, 2 + _NOTE_SPAN, _mend_unless(pages, is_fit), "bold"))
        sheet.highlight(cell, mends[-1].ne(""), "warning")
        pages.book.name(key, cell)
    return cells, mends[0].to(mends[-1])


def add_settings(pages: Pages, settings: Settings) -> SettingCells:
    sheet, row = pages.page("settings", "input"), TOP + len(OPTIONS) + 1
    options, option_mends = _add_options(pages, sheet, settings)
    sheet.put(row, 0, pages.text("settings.rules"), "heading")
    table = sheet.table(row + 2, len(RULES))
    sheet.heights[table.top] = 50

    def column(key: str, values: Sequence[Content] = (), style: str = "centre", width: int = 11) -> Column:
        header = pages.text(f"settings.{key}")
        return table.add(
            header, values=values, style=f"ruled {style}", header_style="header centre", width=width
        )

    column("fault", [pages.text(f"rule.{rule.id}.name") for rule in RULES], "", 40)
    column("area", [pages.text(f"column.{rule.area}") for rule in RULES], "shrink", 18)
    sign = column("side", [rule.sign for rule in RULES])
    thresholds = {field: column(field) for field in Threshold._fields}
    start, limit, weight, fence, original_weight = thresholds.values()
    for index, rule in enumerate(RULES):
        own = FEATURES[rule.feature].style.replace("integer", "tenths")
        for field, value in settings.thresholds[rule.id]._asdict().items():
            style = "percent_tenths" if "weight" in field else own
            sheet.put(table.first_row + index, thresholds[field].col, value, f"input {style}")
        pages.book.name(f"fault_{rule.id}", start.at(index).to(original_weight.at(index)))
    for field, each in thresholds.items():
        pages.book.name(f"rule_{field}", each)
        if "weight" in field:
            sheet.limit(each, 0, 1, pages.text("settings.between", low="0%", high="100%"))
    in_use = thresholds["weight_in_use"] = column("weight_in_use", style="percent_tenths")
    in_use.formula = fn.IFERROR(fn.N(fn.IF(options["original_rules"].eq(1), original_weight, weight)), 0)
    numbers = *map(fn.ISNUMBER, (start, limit, fence)), _within(weight, 0, 1), _within(original_weight, 0, 1)
    mends = column("check", style="bold")
    mends.formula = _mend_unless(pages, fn.AND(*numbers, sign * (limit - start) > 0))
    sheet.highlight(start.all.to(mends.all), mends.ne(""), "warning")
    for at, key in ((1, "note"), (row + 1, "rules_note")):
        pages.paragraph(sheet, at, pages.text(f"settings.{key}"), span=len(table.columns))
    to_mend = fn.SUMPRODUCT(option_mends.ne("") * 1) + fn.SUMPRODUCT(mends.all.ne("") * 1)
    return SettingCells(options, thresholds, to_mend)
