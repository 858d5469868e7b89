"""The Options sheet: the settings of the whole test, the questions' defaults, and the grades."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from xlgen.assessment.checking import setting_choices
from xlgen.assessment.sheets.choices import NOT_A_CHOICE, Dropdown, Dropdowns, setting_words
from xlgen.assessment.sheets.plan import Plan
from xlgen.assessment.sheets.typed import Alert, anchored, trimmed
from xlgen.book import Cell, Column, Sheet
from xlgen.book.layout import Content
from xlgen.formula import Expr, as_number, cases, flag, fn, when
from xlgen.students.identity import TOTAL_DECIMALS

_WIDTHS = frozendict({0: 30, 1: 38, 2: 78, 3: 11})
_LEAST_GRADES = 6


@dataclass(frozen=True)
class Form:
    """A sheet of settings, filled from the top: each has a name, an input and an explanation."""

    plan: Plan
    sheet: Sheet

    @property
    def next_row(self) -> int:
        ends = (table.top + table.rows for table in self.sheet.tables)
        return max(*(row for row, _ in self.sheet.cells), *ends, 0) + 1

    def section(self, key: str) -> None:
        row = self.next_row + 1
        self.sheet.put(row, 0, self.plan.pages.text(f"options.{key}"), "heading")
        self.plan.pages.paragraph(self.sheet, row + 1, self.plan.pages.text(f"options.{key}_note"), span=3)

    def setting(self, name: str, label: str, value: Content, about: str) -> Cell:
        row = self.next_row
        self.sheet.put(row, 0, label, "box bold wrap")
        self.sheet.put(row, 2, about, "box note wrap")
        self.sheet.heights[row] = self.plan.pages.height_for(about, _WIDTHS[2]) + 3
        cell = self.sheet.put(row, 1, value, "input text wrap")
        self.plan.book.name(name, cell)
        return cell


@dataclass(frozen=True)
class Grades:
    """From the lowest up."""

    names: Column
    least: Column

    def of(self, percent: Expr) -> Expr:
        reached = fn.MATCH(fn.ROUND(100 * percent, TOTAL_DECIMALS), self.least.all, 1)
        return fn.IFERROR(self.names.pick(reached), "")


@dataclass(frozen=True)
class Options:
    """`chosen` and `defaults` hold ids."""

    form: Form
    chosen: Mapping[str, Cell]
    defaults: Mapping[str, Cell]
    absent_codes: Expr
    grades: Grades
    alerts: Sequence[Alert]


def read_choice(
    plan: Plan, sheet: Sheet, cell: Cell, dropdown: Dropdown, label: str, default: str = ""
) -> Cell:
    dropdown.offer(sheet, cell)
    typed = plan.work.step("typed", trimmed(anchored(sheet, cell)), setting=label)
    return plan.work.step("chosen", dropdown.chosen(typed, default), setting=label)


def options_sheet(plan: Plan, dropdowns: Dropdowns) -> Options:
    pages, quiz = plan.pages, plan.quiz
    form = Form(plan, pages.page("options", "input"))
    form.sheet.widths = dict(_WIDTHS)
    alerts = []

    def choice(name: str, label: str, about: str, dropdown: Dropdown, value: str) -> Cell:
        cell = form.setting(name, label, dropdown.words.get(value), about)
        read = read_choice(plan, form.sheet, cell, dropdown, label, value and next(iter(dropdown.words)))
        alerts.append(Alert(when(read.eq(NOT_A_CHOICE), pages.text("warning.option", setting=label)), True))
        return read

    def words(setting: str) -> tuple[str, str]:
        return pages.text(f"setting.{setting}.name"), pages.text(f"setting.{setting}.help")

    form.section("whole_test")
    chosen = {
        setting: choice(setting, *words(setting), dropdowns.get(setting, dropdowns["switch"]), value)
        for setting, value in (
            ("total_rounding", quiz.total_rounding),
            ("attempt", quiz.attempt),
            ("one_key_for_all", "yes" if quiz.one_key_for_all else "no"),
            ("gradebook", "moodle"),
        )
    }
    label, about = words("absent_codes")
    codes = anchored(form.sheet, form.setting("absent_codes", label, ", ".join(quiz.absent_codes), about))
    form.sheet.heights[form.next_row - 1] = pages.height_of(2)
    form.section("grades")
    grades, bad_grades = _grades(form)
    form.section("defaults")
    owners = {
        setting: kind
        for kind in plan.kinds
        for setting in (*(["method"] if kind.methods else []), *setting_choices(kind))
        if setting not in kind.asked_once
    }
    defaults = {}
    for setting, kind in owners.items():
        label, about = (setting_words(plan, kind, setting, part) for part in ("name", "help"))
        defaults[setting] = choice(f"default_{setting}", label, about, dropdowns[setting], "")
    return Options(form, chosen, defaults, trimmed(codes), grades, [*alerts, bad_grades])


def _grades(form: Form) -> tuple[Grades, Alert]:
    plan, sheet, top, given = form.plan, form.sheet, form.next_row, form.plan.quiz.grades
    table = sheet.table(top, max(_LEAST_GRADES, len(given)) + plan.room(spare=0, ready_made=4))
    rows, typed = plan.work.table("grades", table.rows), []
    for key, values, style in (("names", [*given], "text"), ("percents", [*given.values()], "left")):
        column = table.add(plan.pages.text(f"options.grade_{key}"), values=values, style=f"input {style}")
        plan.book.name(f"grade_{key}", column)
        area = sheet.area(0, column.col, top + table.rows + 1, column.col)
        typed.append(fn.INDEX(area, rows.position + top + 1))
    name = rows.add("name", trimmed(typed[0]))
    # A boundary typed as 80% is 0.8.
    is_percentage = fn.IFERROR(fn.LEFT(fn.CELL("format", typed[1]), 1).eq("P"), 0)
    least = rows.add(
        "least", fn.IFERROR(fn.ROUND(as_number(typed[1], "") * fn.IF(is_percentage, 100, 1), 9), "")
    )
    is_good = fn.AND(name.ne(""), least >= 0, least <= 100, fn.COUNTIF(least.all, least).eq(1))
    bad = rows.add("problem", cases((least.eq(""), flag(name.ne(""))), otherwise=1 - flag(is_good)))
    any_bad = plan.work.step("bad_grades", fn.SUM(bad.all))
    in_order = rows.add("in_order", when(any_bad.eq(0), fn.IFERROR(fn.SMALL(least.all, rows.position), "")))
    names = rows.add("name", when(in_order.ne(""), name.pick(fn.MATCH(in_order, least.all, 0))))
    return Grades(names, in_order), Alert(when(any_bad, plan.pages.text("warning.grades")))
