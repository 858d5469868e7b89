"""The Students sheet: who is in each row, who sat the test, and who appears twice."""

from collections.abc import Sequence

from xlgen.book import Cell, Column
from xlgen.formula import Expr, add, cases, flag, fn, join, when
from xlgen.ordering.parsing import BLANK
from xlgen.ordering.sheets.columns import ColumnsSheet, Source
from xlgen.ordering.sheets.frame import Frame, Workings
from xlgen.ordering.sheets.scoring import Scoring
from xlgen.ordering.sheets.text_steps import as_number, substituted
from xlgen.ordering.spelling import UNKNOWN

_LONGEST_LOOKUP = 250
_ABOVE_ROWS = 10_000


def _lookup_key(text: Expr) -> Expr:
    """Text that MATCH takes literally: no wildcards, no number, and not too long."""
    return "k" & fn.LEFT(substituted(fn.LOWER(text), [("~", "␁"), ("*", "␂"), ("?", "␃")]), _LONGEST_LOOKUP)


class Roster:
    def __init__(self, frame: Frame, columns: ColumnsSheet) -> None:
        self.frame, self.columns = frame, columns
        self.rows = rows = Workings(frame, "students").students(None)
        self.who = rows.add("student")
        self.who.width = 22
        self.id, self.name = self._text("own_id", columns.id), self._text("name", columns.name)
        self.email, self.group = self._text("email", columns.email), self._text("class", columns.group)
        self.who.formula = cases(
            (self.name.ne(""), self.name), (self.id.ne(""), self.id), otherwise=self.email
        )
        self.listed, self.present = rows.add("listed", None, "integer"), rows.add("present", None, "integer")
        self.first = self._first_attempts()

    def _text(self, key: str, source: Source) -> Column:
        cell = self.columns.cell(source, self.rows.position)
        return self.rows.add(key, when(source.col, fn.IFERROR(fn.TRIM(cell & ""), UNKNOWN)))

    def number(self, heading: str, source: Source, in_use: Expr) -> Column:
        cell = self.columns.cell(source, self.rows.position)
        column = self.rows.add("typed", when(in_use * source.col, as_number(cell, "")))
        column.header = heading
        return column

    def _first_attempts(self) -> Column:
        """The twin of `ClassList.first_attempts`."""
        rows = self.rows
        identities = [
            rows.add("id_in_class", when(self.id.ne(""), _lookup_key(self.id & "|" & self.group))),
            rows.add("email_key", when(self.email.ne(""), _lookup_key(self.email))),
        ]
        matches = (
            fn.IF(key.eq(""), rows.position, fn.IFERROR(fn.MATCH(key, key.all, 0), rows.position))
            for key in identities
        )
        earlier = rows.add("same_as", fn.MIN(*matches))
        return rows.add("first_attempt", earlier.pick(earlier))

    def take_attendance(
        self, scorings: Sequence[Scoring], other_marks: Sequence[Column], blocked: Expr
    ) -> None:
        """While a question cannot be read, nobody is taken to be absent."""
        readings = [scoring.reading for scoring in scorings]
        typed = join([*(reading.override for reading in readings), *other_marks])
        self.listed.formula = flag((self.who & join(reading.text for reading in readings) & typed).ne(""))
        answered = add(reading.code.ne(BLANK) for reading in readings) > 0
        self.present.formula = fn.IF(self.listed, flag(fn.OR(answered, typed.ne(""), blocked)), 0)

    def count_attempts(self, total: Column, maximum: Expr, attempt: Expr, work: Workings) -> None:
        """Which of a student's rows counts. Under "best", one that needs checking leaves the choice open."""
        rows, first = self.rows, self.first
        later = rows.add("later_attempt", flag(first < rows.position))
        self.repeats = work.step("repeats", fn.SUM(later.all))
        self.repeated = rows.add(
            "repeated", fn.IF(self.repeats * self.listed, flag(fn.COUNTIF(first.all, first) > 1), 0)
        )
        merit = fn.IF(fn.ISNUMBER(total), fn.ROUND(total / maximum * 10**7, 0) + 1, 10**7 + 2)
        preferred = fn.CHOOSE(
            attempt, _ABOVE_ROWS - rows.position, rows.position, merit * _ABOVE_ROWS - rows.position
        )
        rank = rows.add(
            "attempt_rank", when(self.repeated, fn.IF(self.present, preferred, 0 - rows.position))
        )
        is_top = flag(fn.COUNTIFS(first.all, first, rank.all, ">" & rank).eq(0))
        self.counted = rows.add("counted", fn.IF(self.repeated, is_top, self.listed))

    def classes(self) -> Column:
        """A running count of the classes, which rises at each one's first student."""
        rows = self.rows
        key = rows.add("class_key", when(self.group.ne(""), _lookup_key(self.group)))
        count = rows.add("classes_so_far")
        is_new = fn.IFERROR(flag(fn.MATCH(key, key.all, 0).eq(rows.position)), 0)
        count.formula = fn.N(count.above) + cases((key.eq(""), 0), (key.eq(key.above), 0), otherwise=is_new)
        return count

    def running_count(self, key: str, chosen: Expr) -> Column:
        count = self.rows.add(key)
        count.formula = fn.N(count.above) + chosen
        return count


def last(count: Column) -> Cell:
    return count.at(count.table.rows - 1)


def row_of(nth: Expr | int, count: Column) -> Expr:
    """The row at which a running count reaches a number, by a binary search."""
    return fn.IFERROR(fn.MATCH(nth - 0.5, count.all, 1), 0) + 1
