"""The Essays sheet, which the teacher may edit, and the Measures sheet, which holds what Python found."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlgen.book import Column, Name, WholeSheet
from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.marking import STATUSES, UNREADABLE_MARK, Measured
from xlgen.essays.scoring.rules import RULES
from xlgen.essays.sheets.parts import HEADER_ROW, Pages, feature_style
from xlgen.essays.text.characters import normalise
from xlgen.formula import Expr, fn

# A cell holds 32,767 UTF-16 units.
_CELL_BYTES = 2 * 32_000


@dataclass(frozen=True)
class Inputs:
    pages: Pages
    id: Column
    name: Column
    mark: Column
    text: Column
    prompt: Column

    def read(self, column: Column, position: Expr | int) -> Expr:
        """A cell of the Essays sheet, by the one kind of reference that no edit there can break."""
        return fn.INDEX(WholeSheet(column.table.sheet), column.table.first_row + position, column.col + 1)

    def flag_changes(self, is_changed: Name) -> None:
        table = self.text.table
        self.pages.sheets["essays"].highlight(
            table.all, fn.INDEX(is_changed, table.position).eq(1), "warning"
        )


@dataclass(frozen=True)
class Measures:
    status: Column
    """The place in STATUSES, from 1."""
    features: dict[str, Column]
    quotes: dict[str, Column]
    text: Column
    prompt: Column


def _cell_text(text: str) -> str:
    """The text as typed, if a cell can hold it. One that is cut here is too long to be scored anyway."""
    typed = "\n".join(text.splitlines())
    if len(typed.encode("utf-16-le")) <= _CELL_BYTES:
        return typed
    return normalise(typed).encode("utf-16-le")[:_CELL_BYTES].decode("utf-16-le", "ignore")


def add_inputs(pages: Pages, essays: Sequence[Measured]) -> Inputs:
    sheet, given = pages.sheets["essays"], [essay.submission for essay in essays]
    sheet.protected, sheet.landscape, sheet.frozen = False, True, (HEADER_ROW + 1, 2)
    sheet.repeat_rows = (HEADER_ROW, HEADER_ROW)
    pages.paragraph(sheet, 1, pages.say("essays.note"), span=5, width=155)
    table = sheet.table(HEADER_ROW, len(essays))
    # The mark keeps the essay unreadable, rather than empty, when the workbook is measured again.
    unreadable = f"{UNREADABLE_MARK} {pages.say('essays.unreadable')}"

    def add(key: str, values: Sequence[str | float], style: str, width: int) -> Column:
        return table.add(pages.say(f"column.{key}"), values=values, style=f"input top {style}", width=width)

    inputs = Inputs(
        pages,
        add("id", [who.id for who in given], "text", 10),
        add("name", [who.name for who in given], "text wrap", 16),
        add("teacher_mark", [who.teacher_mark for who in given], "centre", 10),
        add(
            "essay",
            [unreadable if who.text is None else _cell_text(who.text) for who in given],
            "wrap small",
            100,
        ),
        add("prompt", [_cell_text(who.prompt) for who in given], "wrap small", 28),
    )
    sheet.limit(inputs.mark, -1e6, 1e6, pages.say("essays.mark_must_be_number"))
    sheet.heights[HEADER_ROW] = 32
    for index, who in enumerate(given):
        lines = sum(len(line) // 52 + 1 for line in (who.text or "").splitlines())
        sheet.heights[table.first_row + index] = min(max(lines, 5) * 13 + 6, 400)
    pages.book.name("teacher_marks", inputs.mark)
    pages.book.name("essays_sheet", sheet.cells[0, 0])
    pages.book.name("essay_texts", inputs.text)
    return inputs


def add_measures(pages: Pages, essays: Sequence[Measured], inputs: Inputs) -> Measures:
    sheet, found = pages.sheets["measures"], [essay.findings for essay in essays]
    sheet.put(1, 0, pages.say("measures.note"), "note")
    sheet.frozen, sheet.heights[HEADER_ROW] = (HEADER_ROW + 1, 1), 80
    table = sheet.table(HEADER_ROW, len(essays))
    table.add(pages.say("column.number"), values=range(1, len(essays) + 1), style="centre", width=6)
    status = table.add(pages.say("measures.status"), values=[STATUSES.index(e.status) + 1 for e in essays])
    features = {
        feature: table.add(
            pages.say(f"feature.{feature}"),
            values=[each.values[feature] if each else None for each in found],
            style=feature_style(feature),
            width=14,
        )
        for feature in FEATURES
    }
    quotes = {
        rule.id: table.add(
            pages.say("measures.quote", rule=pages.say(f"rule.{rule.id}.name")),
            values=[each.quotes[rule.feature, rule.side] if each else None for each in found],
            style="wrap top",
            width=22,
        )
        for rule in RULES
    }
    text, prompt = (
        table.add(pages.say(f"measures.{key}"), values=column.values, style="wrap top", width=40)
        for key, column in (("text", inputs.text), ("prompt", inputs.prompt))
    )
    sheet.heights |= dict.fromkeys(range(table.first_row, table.first_row + table.rows), 16)
    return Measures(status, features, quotes, text, prompt)
