"""Everything that could make a mark wrong or missing, gathered so that it can be shown in plain view."""

from xlgen.book import Cell, Sheet
from xlgen.formula import Expr, flag, fn, when
from xlgen.ordering.sheets.answers import LAST_ROW
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.marks import WARNING_ROWS, MarksSheet
from xlgen.ordering.sheets.roster import last, row_of


class Warnings:
    def __init__(self, work: Workings, marks: MarksSheet) -> None:
        self.work, self.marks = work, marks
        frame, columns, say = work.frame, marks.columns, work.frame.say
        answers, heading_row = columns.answers, columns.headings.row
        self.beyond = work.step(
            "beyond", flag(answers.filled(heading_row + frame.students + 1, 1, LAST_ROW, answers.width) > 0)
        )
        cell_is_beyond = fn.ROW() - columns.heading_row > frame.students
        answers.highlight(fn.AND(cell_is_beyond, frame.book.name("beyond_the_room", self.beyond).eq(1)))
        said = [
            when(self.beyond, say("warning.beyond", students=frame.students)),
            *(when(s.key.problem.ne(""), s.key.label & (": " & s.key.problem)) for s in marks.scorings),
            *(when(other.problem.ne(""), other.name & ": " & other.problem) for other in marks.others),
            *(source.warning for source in (*columns.questions, *columns.others)),
            *self._unmatched(),
            when(marks.to_check, say("warning.to_check", count=marks.to_check)),
            *(
                source.warning
                for source in (columns.id, columns.name, columns.email, columns.group, *columns.overrides)
            ),
            when(marks.roster.repeats, say("warning.repeats", count=marks.roster.repeats)),
        ]
        rows = work.table("warnings", len(said))
        self._words = rows.each("problem", said)
        self._so_far = rows.running_total("warnings_so_far", flag(self._words.ne("")))
        self.count = last(self._so_far)
        frame.book.name("warnings", self._words)
        for nth, row in enumerate(WARNING_ROWS, start=1):
            more = (
                when(self.count > nth, say("warning.more", count=self.count - nth))
                if row == WARNING_ROWS[-1]
                else ""
            )
            self.show(marks.sheet, row, marks.span, self.nth(nth) & more)

    def _unmatched(self) -> list[Expr]:
        """A part with answers but no key would be left out of totals; one with a key but no answers, counted as 0."""
        marks, say, said = self.marks, self.work.frame.say, []
        headings = marks.columns.headings
        for scoring in marks.scorings:
            key, source = scoring.key, scoring.reading.source
            has_data = key.work.step(
                "has_answers", fn.IF(source.col, flag(headings.has_data(source.col, source.width)), 0)
            )
            said.append(when(has_data > key.in_use, say("warning.no_key", question=key.label)))
            said.append(
                when(
                    fn.AND(has_data < scoring.can_mark, marks.present),
                    say("warning.no_answers", question=key.label),
                )
            )
        for other, source in zip(marks.others, marks.columns.others, strict=True):
            has_marks = fn.IF(source.col, flag(headings.has_data(source.col)), 0)
            said.append(when(has_marks > other.in_use, say("warning.no_maximum", part=other.name)))
        return said

    def nth(self, nth: int) -> Expr:
        return when(self.count >= nth, self._words.pick(row_of(nth, self._so_far)))

    def show(
        self, sheet: Sheet, row: int, span: int, words: Expr | None = None, *, height: float = 20
    ) -> Cell:
        """A banner that is empty, and unseen, while all is well."""
        cell = sheet.put(
            row,
            0,
            self.nth(1) if words is None else words,
            "bold wrap" if height > 20 else "bold shrink",
            span=span,
        )
        sheet.heights[row] = height
        sheet.highlight(cell, cell.ne(""), "warning")
        return cell
