"""The Items sheet: items' texts, further right answers and the kinds' own tables, side by side."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from xlgen.assessment.question import VERSIONS, AcceptedOrder, Question, QuestionKind
from xlgen.assessment.sheets.choices import setting_words
from xlgen.assessment.sheets.handles import Listed
from xlgen.assessment.sheets.plan import Plan
from xlgen.assessment.sheets.typed import Alert, InputTable, input_table, question_number
from xlgen.book import Column, Sheet
from xlgen.formula import as_number, cases, flag, fn, when

_HEADER_ROW = 4

type Entry = tuple[int, str, str, object]
"""A question's number, a version's letter, a name and a value."""


@dataclass(frozen=True)
class Items:
    sheet: Sheet
    free_column: int
    lists: Mapping[str, Listed]
    tables: Sequence[InputTable]
    alerts: Sequence[Alert]


def is_table(kind: QuestionKind, setting: str) -> bool:
    return isinstance(getattr(kind(), setting), Mapping)


def _entries(setting: str, number: int, question: Question) -> Iterator[Entry]:
    if setting != "also_correct":
        yield from ((number, "", name, value) for name, value in getattr(question, setting, {}).items())
        return
    for letter, owner in {"": question, **question.versions}.items():
        for each in getattr(owner, setting):
            further = AcceptedOrder(each) if isinstance(each, str) else each
            yield number, letter, further.order, None if further.credit == 1 else further.credit


def _room(plan: Plan, setting: str, used: int) -> int:
    if plan.is_ready_made:
        return used + (300 if setting == "items" else 60)
    if setting == "items":
        return (
            sum(
                max(plan.grid_cells(index), len(each.items)) for index, each in enumerate(plan.quiz.questions)
            )
            + 3
        )
    return used + 10 + plan.quiz.spare * len(plan.indexes)


def items_sheet(plan: Plan, numbers: Column) -> Items:
    """`numbers` are those of the questions."""
    sheet = plan.pages.page("items", "input")
    sheet.landscape, sheet.fit_width, sheet.frozen = True, False, (_HEADER_ROW + 1, 0)
    owners = dict.fromkeys(("items", "also_correct"), plan.kinds[0]) | {
        setting: kind for kind in plan.kinds for setting in kind.own_settings() if is_table(kind, setting)
    }
    lists, tables, alerts, left = {}, [], [], 0
    for setting, kind in owners.items():
        table, lists[setting], alert = _list(plan, sheet, left, kind, setting, numbers)
        left += len(table.table.columns) + 1
        sheet.widths[left - 1] = 3
        sheet.column_breaks.append(left)
        tables.append(table)
        alerts.append(alert)
    return Items(sheet, left, lists, tables, alerts)


def _list(
    plan: Plan, sheet: Sheet, left: int, kind: QuestionKind, setting: str, numbers: Column
) -> tuple[InputTable, Listed, Alert]:
    pages, is_texts = plan.pages, setting == "items"
    title, about, name_heading, value_heading = (
        setting_words(plan, kind, setting, part) for part in ("name", "help", "entry", "value")
    )
    entries = [
        entry for at, each in enumerate(plan.quiz.questions, 1) for entry in _entries(setting, at, each)
    ]
    given = [*zip(*entries, strict=True)] or [()] * 4
    table = input_table(plan, sheet, _HEADER_ROW, _room(plan, setting, len(entries)), left=left)
    questions = table.add(f"{setting}_questions", pages.text("questions.label"), given[0], 10, "text centre")
    has_versions = setting == "also_correct" and len(plan.versions) > 1
    versions = (
        table.add(f"{setting}_versions", pages.text("answers.version"), given[1], 9) if has_versions else None
    )
    names = table.add(f"{setting}_names", name_heading, given[2], 8 if is_texts else 26, "text wrap")
    style = "text wrap" if is_texts else "percent" if setting == "also_correct" else "general"
    values = table.add(f"{setting}_values", value_heading, given[3], 60 if is_texts else 10, style)
    sheet.put(_HEADER_ROW - 2, left, title, "heading")
    sheet.put(_HEADER_ROW - 1, left, about, "note wrap top", span=len(table.inputs))
    height = pages.height_for(about, 0.9 * sum(each.cells.width or 0 for each in table.inputs))
    sheet.heights[_HEADER_ROW - 1] = max(height, sheet.heights.get(_HEADER_ROW - 1, 0))

    rows = plan.work.table("list", table.table.rows, name=title)
    rows = replace(rows, name=setting)
    at = rows.position
    name = rows.add("name", names.text(at))
    value = rows.add("value", values.text(at) if is_texts else as_number(values.cell(at), 1))
    named = rows.add("named")
    named.formula = fn.IF(
        questions.text(at).eq(""), fn.N(named.above), question_number(questions.text(at), numbers)
    )
    is_empty = (name & value if is_texts else name).eq("")
    question = rows.add("question", fn.IF(is_empty, 0, fn.MAX(0, named)))
    version = rows.add("version", 0 * question)
    if versions:
        letter = fn.IFERROR(
            fn.FIND("|" & fn.UPPER(versions.text(at)) & "|", f"||{'|'.join(VERSIONS)}|") / 2, -1
        )
        version.formula = fn.IF(question, fn.INT(letter), 0)
    stray = rows.add("problem", cases((is_empty, 0), otherwise=flag(fn.OR(question.eq(0), version < 0))))
    row = fn.MATCH(1, stray.all, 0) + fn.ROW(names.cells.heading)
    alert = Alert(
        when(fn.SUM(stray.all), pages.say("warning.stray_entry", table=title, row=row)), blocks=True
    )
    return table, Listed(rows, question, version, name, value), alert
