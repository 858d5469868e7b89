"""The choices behind every dropdown. Formulas work with a choice's id, never with its translated words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from xlgen.assessment.checking import setting_choices
from xlgen.assessment.question import QuestionKind
from xlgen.assessment.quiz import Attempt, TotalRounding
from xlgen.assessment.sheets.plan import Plan
from xlgen.book import Column, Sheet
from xlgen.book.model import Place
from xlgen.formula import Expr, Operand, fn
from xlgen.i18n import text

NOT_A_CHOICE = "?"

_WHOLE_TEST = frozendict(
    switch=("no", "yes"),
    attempt=get_args(Attempt),
    total_rounding=get_args(TotalRounding),
    gradebook=("moodle", "canvas"),
    sort=("listed", "class", "name", "total"),
)


@dataclass(frozen=True)
class Dropdown:
    words: Mapping[str, str]
    labels: Column
    ids: Column
    message: str

    def offer(self, sheet: Sheet, place: Place) -> None:
        sheet.offer(place, self.labels.all, self.message)

    def chosen(self, typed: Expr, default: Operand = "") -> Expr:
        """The id of the choice that a text names by its label or its id."""
        position = fn.IFERROR(fn.MATCH(typed, self.labels.all, 0), fn.MATCH(typed, self.ids.all, 0))
        return fn.IF(typed.eq(""), default, fn.IFERROR(self.ids.pick(position), NOT_A_CHOICE))


type Dropdowns = Mapping[str, Dropdown]


def setting_words(plan: Plan, kind: QuestionKind, setting: str, part: str) -> str:
    """A setting's name, help or choice, from its kind's catalogue or from that of all kinds."""
    area = kind.area if setting in kind.own_settings() else "sheets"
    return text(plan.book.lang, f"{area}.setting.{setting}.{part}")


def dropdowns(plan: Plan) -> Dropdowns:
    lang = plan.book.lang
    choices = {"kind": {kind.kind: text(lang, f"{kind.area}.kind.{kind.kind}") for kind in plan.kinds}}
    for kind in plan.kinds:
        for method, key in kind.methods.items():
            choices.setdefault("method", {}).setdefault(method, f"{text(lang, key)} ({method})")
        for setting, ids in setting_choices(kind).items():
            choices[setting] = {each: setting_words(plan, kind, setting, each) for each in ids}
    for setting, ids in _WHOLE_TEST.items():
        choices[setting] = {each: plan.pages.text(f"setting.{setting}.{each}") for each in ids}
    return {setting: _dropdown(plan, setting, words) for setting, words in choices.items()}


def _dropdown(plan: Plan, setting: str, words: Mapping[str, str]) -> Dropdown:
    rows = plan.work.table("choices", max(2, len(words)), setting=setting)
    labels, ids = rows.each("choice", [*words.values()]), rows.each("id", [*words])
    labels.alias, ids.alias = f"{setting}_labels", f"{setting}_ids"
    plan.book.name(f"choices_{setting}", labels.all.to(ids.all))
    return Dropdown(words, labels, ids, plan.pages.text("common.pick"))
