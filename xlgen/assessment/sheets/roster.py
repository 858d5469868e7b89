"""The Students sheet: who is in each row, who sat the test, and who appears twice."""

import random
from collections.abc import Sequence

from xlgen.book import Cell, Column
from xlgen.formula import Expr, add, cases, contains, flag, fn, join, when
from xlgen.ordering.parsing import BLANK
from xlgen.ordering.sheets.columns import ColumnsSheet, Source
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.scoring import Scoring
from xlgen.ordering.sheets.text_steps import as_number, substituted
from xlgen.ordering.spelling import UNKNOWN

_LONGEST_LOOKUP = 250
_DIGEST_LENGTH = 12
_ABOVE_ROWS = 10_000


def _lookup_key(text: Expr) -> Expr:
    """Text that MATCH takes literally: no wildcards, no number, and not too long."""
    return "k" & fn.LEFT(substituted(fn.LOWER(text), [("~", "␁"), ("*", "␂"), ("?", "␃")]), _LONGEST_LOOKUP)


def _digest(key: Expr) -> Expr:
    """A number that is equal for equal texts, and seldom for others."""
    chance = random.Random(0)

    def of_characters(first: int) -> Expr:
        places = range(first, first + _DIGEST_LENGTH)
        return add(fn.CODE(fn.MID(key, place, 1) & " ") * int(chance.random() * 2**34) for place in places)

    return of_characters(2) + fn.IF(fn.LEN(key) > _DIGEST_LENGTH + 1, of_characters(_DIGEST_LENGTH + 2), 0)


class Roster:
    def __init__(self, work: Workings, columns: ColumnsSheet) -> None:
        self.columns = columns
        self.rows = rows = Workings(work.frame, "students").students(None)
        self.who = rows.add("student")
        self.who.width = 22
        self.id, self.name = self._text("own_id", columns.id), self._text("name", columns.name)
        self.email, self.group = self._text("email", columns.email), self._text("class", columns.group)
        self.who.formula = cases(
            (self.name.ne(""), self.name), (self.id.ne(""), self.id), otherwise=self.email
        )
        self.listed, self.present = rows.add("listed", None, "integer"), rows.add("present", None, "integer")
        self.first = self._first_attempts(work)

    def _text(self, key: str, source: Source) -> Column:
        cell = self.columns.cell(source, self.rows.position)
        return self.rows.add(key, when(source.col, fn.IFERROR(fn.TRIM(cell & ""), UNKNOWN)))

    def number(self, heading: str, source: Source, in_use: Expr) -> Column:
        cell = self.columns.cell(source, self.rows.position)
        column = self.rows.add("typed", when(in_use * source.col, as_number(cell, "")))
        column.header = heading
        return column

    def _first_attempts(self, work: Workings) -> Column:
        """The twin of `ClassList.first_attempts`."""
        rows, matches = self.rows, []
        for name, known, text in (
            ("id_in_class", self.id.ne(""), self.id & "|" & self.group),
            ("email_key", contains(self.email, "@"), self.email),
        ):
            key = rows.add(name, when(known, _lookup_key(text)))
            # MATCH compares every two rows. MODE only sorts, and usually shows that there is nothing to find.
            digest = rows.add("digest", when(key.ne(""), fn.IFERROR(_digest(key), 0)), "integer")
            may_repeat = work.step("may_repeat", flag(fn.ISNUMBER(fn.MODE(digest.all))), what=key.header)
            found = fn.IFERROR(fn.MATCH(key, key.all, 0), rows.position)
            matches.append(fn.IF(may_repeat * key.ne(""), found, rows.position))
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
        is_new = fn.IFERROR(flag(fn.MATCH(key, key.all, 0).eq(rows.position)), 0)
        step = cases((key.eq(""), 0), (key.eq(key.above), 0), otherwise=is_new)
        return rows.running_total("classes_so_far", step)


def last(count: Column) -> Cell:
    return count.at(count.table.rows - 1)


def row_of(nth: Expr | int, count: Column) -> Expr:
    """The row at which a running count reaches a number, by a binary search."""
    return fn.IFERROR(fn.MATCH(nth - 0.5, count.all, 1), 0) + 1
