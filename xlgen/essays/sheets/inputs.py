"""The Essays sheet, which the teacher may edit, and the Measures sheet, which holds what Python found."""

from collections.abc import Sequence
from typing import NamedTuple

from xlgen.book import Column, Pages, Sheet, WholeSheet, Workings
from xlgen.book.cells import LONGEST_TEXT, cell_length
from xlgen.book.layout import Content
from xlgen.book.pages import TOP
from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.features.findings import shortened
from xlgen.essays.marking import STATUSES, UNREADABLE_MARK, Measured
from xlgen.essays.scoring.comments import correction_lines, fitting_most
from xlgen.essays.scoring.rules import RULES
from xlgen.essays.text.characters import normalise
from xlgen.formula import Expr, fn

MOST_ON_A_SLIP = 12


class Inputs(NamedTuple):
    sheet: Sheet
    typed: dict[str, Column]
    """The columns of Essays."""
    measured: dict[str, Column]
    """The columns of Measures, but for these two blocks."""
    features: dict[str, Column]
    quotes: dict[str, Column]
    lacks_paragraphs: bool
    """Whether most of the class does. The slips then leave it unsaid."""

    def read(self, key: str, position: Expr | int) -> Expr:
        """A cell of the Essays sheet, by the one kind of reference that no edit there can break."""
        return fn.INDEX(WholeSheet(self.sheet.name), TOP + 1 + position, self.typed[key].col + 1)


def _cell_text(text: str) -> str:
    """The text as typed, if a cell can hold it. One that is cut here is too long to be scored anyway."""
    typed = "\n".join(text.splitlines())
    fits = cell_length(typed) <= LONGEST_TEXT
    return typed if fits else normalise(typed).encode("utf-16")[: 2 * LONGEST_TEXT].decode("utf-16", "ignore")


def _add_essays(pages: Pages, essays: Sequence[Measured]) -> tuple[Sheet, dict[str, Column]]:
    sheet, given = pages.page("essays", "input"), [essay.submission for essay in essays]
    sheet.protected, sheet.landscape, sheet.frozen, sheet.repeat_rows = False, True, (TOP + 1, 2), (TOP, TOP)
    table = sheet.table(TOP, len(essays))
    # The mark keeps the essay unreadable, rather than empty, when the workbook is measured again.
    unreadable = f"{UNREADABLE_MARK} {pages.text('essays.unreadable')}"
    texts = [unreadable if who.text is None else _cell_text(who.text) for who in given]
    typed = {
        key: table.add(pages.text(f"column.{key}"), values=values, style=f"input top {style}", width=width)
        for key, values, style, width in (
            ("id", [who.id for who in given], "text", 10),
            ("name", [who.name for who in given], "text wrap", 16),
            ("teacher_mark", [who.teacher_mark for who in given], "centre", 10),
            ("essay", texts, "wrap small", 100),
            ("prompt", [_cell_text(who.prompt) for who in given], "wrap small", 28),
        )
    }
    pages.paragraph(sheet, 1, pages.text("essays.note"), span=len(typed))
    sheet.limit(typed["teacher_mark"], -1e6, 1e6, pages.text("essays.mark_must_be_number"))
    sheet.heights[TOP] = 32
    for row, text in enumerate(texts, table.first_row):
        sheet.heights[row] = pages.height_of(max(sum(len(line) // 60 + 1 for line in text.splitlines()), 4))
    pages.book.name("teacher_marks", typed["teacher_mark"])
    pages.book.name("essays_sheet", sheet.cells[0, 0])
    pages.book.name("essay_texts", typed["essay"])
    return sheet, typed


def add_inputs(pages: Pages, essays: Sequence[Measured]) -> Inputs:
    (sheet, typed), lang = _add_essays(pages, essays), pages.book.lang
    workings, found = Workings(pages, "measures", steps=False), [essay.findings for essay in essays]
    rows = workings.table("measures", len(essays))
    kinds = [[each.kind for each in essay.corrections] for essay in essays if essay.findings]
    unsaid = {"no_paragraphs"}.intersection(fitting_most(kinds))
    slips = ([each for each in essay.corrections if each.kind not in unsaid] for essay in essays)
    columns: dict[str, Sequence[Content]] = {
        "number": range(1, len(essays) + 1),
        "status_code": [STATUSES.index(essay.status) + 1 for essay in essays],
        "asked_least": [essay.asked.least for essay in essays],
        "asked_most": [essay.asked.most for essay in essays],
        "corrections": [len(essay.corrections) for essay in essays],
        "slip": [correction_lines(own, MOST_ON_A_SLIP, lang) for own in slips],
        "flags": [essay.flag_lines(lang) for essay in essays],
        "heading": [shortened(essay.layout.heading) for essay in essays],
        "essay": typed["essay"].values,
        "prompt": typed["prompt"].values,
    }
    measured = {key: rows.each(key, values, "wrap top") for key, values in columns.items()}
    features, quotes = {}, {}
    for key, feature in FEATURES.items():
        features[key] = rows.headed(pages.text(f"feature.{key}"), key, style=feature.style, width=16)
        features[key].values = [each.values[key] if each else None for each in found]
    for rule in RULES:
        quotes[rule.id] = rows.add("quote", None, "wrap top", rule=pages.text(f"rule.{rule.id}.name"))
        quotes[rule.id].values = [each.quotes[rule.feature, rule.side] if each else None for each in found]
    workings.sheet.frozen = (TOP + 1, 1)
    workings.sheet.heights |= dict.fromkeys(range(TOP + 1, TOP + 1 + len(essays)), 16)
    return Inputs(sheet, typed, measured, features, quotes, bool(unsaid))
