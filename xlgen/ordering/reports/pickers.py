"""The dropdowns of the ordering sheets."""

from collections.abc import Mapping
from dataclasses import dataclass

from xlgen.book import Cell, Column, Pages, Sheet, Workings
from xlgen.formula import Expr, Operand, fn
from xlgen.ordering.methods import Method


def method_label(pages: Pages, method: Method) -> str:
    return f"{pages.worded('methods').text(f'{method.id}.name')} ({method.id})"


@dataclass(frozen=True)
class Picker:
    """A cell may hold a choice's label or its id."""

    words: Mapping[str, str]
    labels: Column
    ids: Column
    message: str

    def put(self, sheet: Sheet, row: int, col: int, chosen: str | None, *, span: int = 1) -> Cell:
        cell = sheet.put(row, col, self.words.get(chosen or ""), "input left shrink text", span=span)
        sheet.offer(cell, self.labels.all, self.message)
        return cell

    def number(self, cell: Expr, otherwise: Operand) -> Expr:
        """Which choice the cell names, from 1."""
        return fn.IFERROR(
            fn.MATCH(cell & "", self.labels.all, 0),
            fn.IFERROR(fn.MATCH(cell & "", self.ids.all, 0), otherwise),
        )


def picker(work: Workings, words: Mapping[str, str]) -> Picker:
    rows = work.worded("reports").table("choices", max(2, len(words)))
    labels, ids = rows.each("choice", [*words.values()]), rows.each("id", [*words])
    return Picker(words, labels, ids, rows.pages.text("pick"))


def labelled(pages: Pages, sheet: Sheet, row: int, col: int, key: str, *, span: int = 1) -> None:
    sheet.put(row, col, pages.text(key), "bold right", span=span)
