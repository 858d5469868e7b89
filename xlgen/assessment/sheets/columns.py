"""The Columns sheet: which column of the Answers sheet holds what."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlgen.book import Cell
from xlgen.formula import Expr, cases, flag, fn, when
from xlgen.ordering.sheets.answers import AnswersSheet, Field
from xlgen.ordering.sheets.frame import TOP, Frame
from xlgen.ordering.sheets.headings import Headings
from xlgen.ordering.sheets.key import Key
from xlgen.ordering.sheets.lists import Lists
from xlgen.ordering.sheets.text_steps import as_number, as_text, shortened

_PICK, _STATE, _WIDTH = 1, 2, 3


@dataclass(frozen=True)
class Source:
    """`col` is 0 when there is no column to read."""

    col: Cell
    width: Expr | int
    warning: Cell


class ColumnsSheet:
    def __init__(
        self, frame: Frame, lists: Lists, answers: AnswersSheet, keys: Sequence[Key], others: Sequence[Cell]
    ) -> None:
        self.frame, self.answers = frame, answers
        sheet = self.sheet = frame.page("columns", "input", note_span=3, note_height=48)
        sheet.landscape, sheet.frozen, sheet.widths = (
            True,
            (TOP + 1, 0),
            {0: 30, _PICK: 36, _STATE: 72, _WIDTH: 14},
        )
        fields = [
            answers.id,
            answers.name,
            answers.email,
            answers.group,
            *answers.answers,
            *answers.others,
            *answers.overrides,
        ]
        self._row_of = {field.name: row for row, field in enumerate(fields)}
        self._bottom = TOP + len(fields) + 2
        typed_row, checked = self._settings(lists)
        self.headings = headings = Headings(frame, answers, typed_row)
        for col, key in enumerate(("holds", "heading", "state", "width")[: 3 + headings.has_grids]):
            sheet.put(TOP, col, frame.text(f"columns.{key}"), "header")
        self._rows = headings.work.table("picks", len(fields))
        self._picks = self._rows.each("heading", [self._pick(field) for field in fields])
        self._found = self._rows.add(
            "times_found", fn.IF(self._picks.eq(""), 0, fn.SUMPRODUCT(headings.matches(self._picks)))
        )
        where = fn.SUMPRODUCT(headings.matches(self._picks) * headings.number.all)
        self._cols = self._rows.add("column", fn.IF(self._found.eq(1), where, 0))
        changed = [self._picks.at(self._row_of[field.name]).ne(field.heading) for field in answers.answers]
        self._own_layout = headings.work.step(
            "own_layout", flag(fn.OR(lists["switch"].chosen(checked).eq(2), *changed))
        )
        self.heading_row = frame.book.name("heading_row", headings.row)

        is_serial = headings.work.step(
            "is_serial", flag(fn.AND(self._cols.at(0).eq(1), headings.is_forms_export()))
        )
        self.id = self._source(answers.id, frame.text("answers.id"), unless=is_serial)
        self.name = self._source(answers.name, frame.text("answers.student"))
        self.email = self._source(answers.email, frame.text("answers.email"))
        self.group = self._source(answers.group, frame.text("answers.class"))
        self.questions = [
            self._question(field, key) for field, key in zip(answers.answers, keys, strict=True)
        ]
        self.others = [
            self._source(field, field.heading, in_use=in_use, needed=True)
            for field, in_use in zip(answers.others, others, strict=True)
        ]
        self.overrides = [
            self._source(field, field.heading, in_use=key.in_use)
            for field, key in zip(answers.overrides, keys, strict=True)
        ]

    def _settings(self, lists: Lists) -> tuple[Cell, Cell]:
        sheet, row = self.sheet, self._bottom
        for offset, key in enumerate(("heading_row", "checked")):
            sheet.put(row + offset, 0, self.frame.text(f"columns.{key}"), "box bold wrap")
            sheet.put(row + offset, _STATE, self.frame.text(f"columns.{key}_help"), "box note wrap")
            sheet.heights[row + offset] = 32
        typed_row = sheet.put(row, _PICK, None, "input left")
        self.frame.book.name("column_heading_row", typed_row)
        return typed_row, lists["switch"].put(sheet, row + 1, _PICK, "no")

    def _typed(self, field: Field, col: int) -> Expr:
        return fn.INDEX(self.sheet.area(0, col, self._bottom, col), TOP + 2 + self._row_of[field.name])

    def _pick(self, field: Field) -> Expr:
        cell = self.sheet.put(TOP + 1 + self._row_of[field.name], _PICK, field.heading, "input text shrink")
        self.sheet.offer(cell, self.headings.text.all, strict=False)
        self.frame.book.name(f"column_{field.name}", cell)
        return fn.TRIM(as_text(self._typed(field, _PICK)))

    def _question(self, field: Field, key: Key) -> Source:
        holds = self.frame.text("columns.answers_to", question=key.label)
        if key.by_places is None:
            return self._source(field, holds, in_use=key.in_use, needed=True)
        row, headings = self._row_of[field.name], self.headings
        self.frame.book.name(
            f"column_count_{key.index + 1}", self.sheet.put(TOP + 1 + row, _WIDTH, None, "input centre")
        )
        stem = headings.stem.pick(fn.MAX(1, self._cols.at(row)))
        alike = headings.work.step(
            "alike", fn.IF(stem.eq(""), 0, fn.SUMPRODUCT(headings.stem.all.eq(stem) * 1)), question=key.label
        )
        typed = as_number(self._typed(field, _WIDTH), fn.IF(alike > 1, alike, key.names.total))
        width = headings.work.step("grid_width", fn.MAX(1, fn.INT(typed)), question=key.label)
        key.problems.append((width > key.size.slots, self.frame.say("columns.too_wide", count=width)))
        return self._source(field, holds, in_use=key.in_use, needed=True, width=fn.MIN(width, key.size.slots))

    def _source(
        self,
        field: Field,
        holds: str,
        *,
        in_use: Expr | int = 1,
        needed: bool = False,
        unless: Cell | None = None,
        width: Expr | int = 1,
    ) -> Source:
        say, row, work = self.frame.say, self._row_of[field.name], self.headings.work
        pick, found, col = self._picks.at(row), self._found.at(row), self._cols.at(row)
        heading = shortened(pick, 40)
        as_prepared = pick.eq(field.heading)
        # Under an export, a prepared optional column is simply not there.
        can_lack = fn.OR(pick.eq(""), fn.AND(as_prepared, self._own_layout))
        has_moved = fn.AND(as_prepared, self._own_layout.eq(0), col.ne(field.col))
        problem = cases(
            (found > 1, say("columns.twice", heading=heading)),
            (
                found.eq(0),
                say("columns.lacking", holds=holds)
                if needed
                else fn.IF(can_lack, "", say("columns.lacking", holds=holds)),
            ),
            (has_moved, say("columns.moved", heading=heading)),
            (fn.COUNTIF(self._cols.all, col) > 1, say("columns.picked_twice", heading=heading)),
            otherwise="",
        )
        warning = work.step("column_warning", when(in_use, problem), holds=holds)
        state = cases(
            (warning.ne(""), warning),
            (col.eq(0), say("columns.none")),
            otherwise=say("columns.read", column=col),
        )
        if unless is not None:
            state, col = (
                fn.IF(unless, say("columns.serial"), state),
                work.step("id_column", fn.IF(unless, 0, col)),
            )
        self.sheet.put(TOP + 1 + row, 0, holds, "box bold")
        self.sheet.heights[TOP + 1 + row] = 32
        shown = self.sheet.put(TOP + 1 + row, _STATE, state, "box wrap")
        self.sheet.highlight(
            shown, self.frame.book.name(f"warning_{field.name}", warning).ne(""), "warning bold"
        )
        return Source(col, width, warning)

    def cell(self, source: Source, position: Expr, offset: int = 0) -> Expr:
        """A student's cell on the Answers sheet. Only use it where `source.col` is above 0."""
        return self.answers.cell(self.headings.row + position, source.col + offset if offset else source.col)
