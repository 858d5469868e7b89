"""The Marks sheet: a mark for each part, the total, and in words whatever needs the teacher's eye."""

from collections.abc import Sequence

from xlgen.book import Column
from xlgen.formula import Expr, add, cases, flag, fn, join, when
from xlgen.ordering.marking import DECIMALS
from xlgen.ordering.parsing import BLANK
from xlgen.ordering.sheets.columns import ColumnsSheet
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.other_marks import OtherPart
from xlgen.ordering.sheets.roster import Roster
from xlgen.ordering.sheets.scoring import Scoring
from xlgen.ordering.sheets.text_steps import shortened

_NOTE_LENGTH = 76
COUNTS_ROW, WARNING_ROWS, _HEADER_ROW = 1, (2, 3), 4


class MarksSheet:
    def __init__(
        self,
        work: Workings,
        roster: Roster,
        columns: ColumnsSheet,
        scorings: Sequence[Scoring],
        others: Sequence[OtherPart],
    ) -> None:
        self.frame, self.roster, self.columns, self.scorings, self.others = (
            work.frame,
            roster,
            columns,
            scorings,
            others,
        )
        frame, keys = work.frame, [scoring.key for scoring in scorings]
        # In a long key one wrong pair costs less than a hundredth of a point.
        self._digits = "number" if frame.widest <= 14 else "precise" if frame.widest <= 44 else "grade"
        self.parts = work.step(
            "parts", add([key.in_use for key in keys] + [other.in_use for other in others])
        )
        points = [*(key.in_use * key.points for key in keys), *(other.maximum for other in others)]
        self.maximum = work.step("maximum", add(points))
        self._typed = [
            roster.number(frame.text("common.other", number=k + 1), source, other.in_use)
            for k, (other, source) in enumerate(zip(others, columns.others, strict=True))
        ]
        roster.take_attendance(
            scorings,
            self._typed,
            work.step("blocked", flag(add(s.key.in_use - s.can_mark for s in scorings) > 0)),
        )

        sheet = self.sheet = frame.page("marks", "result")
        sheet.landscape, sheet.frozen, sheet.repeat_rows = (
            True,
            (_HEADER_ROW + 1, 2),
            (_HEADER_ROW, _HEADER_ROW),
        )
        sheet.heights[_HEADER_ROW] = 34
        self.table = table = sheet.table(_HEADER_ROW, frame.students)
        table.add(frame.text("answers.id"), roster.id, style="shrink", width=12)
        table.add(
            frame.text("answers.student"),
            fn.IF(roster.name.eq(""), roster.email, roster.name),
            style="shrink",
            width=24,
        )
        table.add(frame.text("answers.class"), roster.group, style="shrink", width=8)
        self.marks = [
            self._part(s.key.label, s.key.in_use, s.key.points, when(roster.present * s.can_mark, s.mark()))
            for s in scorings
        ]
        self.other_marks = [
            self._other(other, typed) for other, typed in zip(others, self._typed, strict=True)
        ]
        self._totals()
        self.note = table.add(
            frame.text("marks.note"), style="indent shrink", header_style="header indent", width=46
        )
        self.span = len(table.columns)
        sheet.print_area = sheet.area(0, 0, _HEADER_ROW + frame.students, self.note.col)
        self.statuses = [self._status(scoring) for scoring in scorings]
        attempt = fn.MAX(1, keys[0].inputs.options.whole_test["attempt"])
        roster.count_attempts(self.total, self.maximum, work.step("attempt", attempt), work)
        self.flags = [self._flag(*each) for each in zip(scorings, self.marks, strict=True)]
        self._notes()
        self._counts(work)

    @staticmethod
    def shown(mark: Expr, points: Expr) -> Expr:
        """A mark for a sentence: two decimals, but never full points for less than a full mark."""
        is_full = fn.ROUND(mark - points, DECIMALS) >= 0
        return fn.IF(fn.OR(is_full, fn.ROUND(mark, 2) < points), fn.ROUND(mark, 2), fn.ROUNDDOWN(mark, 2))

    def _part(self, name: Expr | str, in_use: Expr | int, maximum: Expr, formula: Expr) -> Column:
        header = when(
            in_use, fn.IF(maximum > 0, self.frame.say("marks.out_of", part=name, points=maximum), name)
        )
        return self.table.add(
            header, formula, style=f"{self._digits} right", header_style="header right", width=10
        )

    def _other(self, other: OtherPart, typed: Column) -> Column:
        is_valid = fn.AND(fn.ISNUMBER(typed), other.problem.eq(""), typed >= 0, typed <= other.maximum)
        return self._part(other.name, other.in_use, other.maximum, when(is_valid, typed))

    def _totals(self) -> None:
        frame, parts = self.frame, [*self.marks, *self.other_marks]
        marks = parts[0].through(parts[-1])
        total = fn.IF(fn.COUNT(marks) < self.parts, frame.text("marks.check"), fn.SUM(marks))
        self.total = self._part(
            frame.text("marks.total"), 1, self.maximum, when(self.roster.present * self.parts, total)
        )
        self.total.style = f"{self._digits} right bold"
        percent = when(fn.ISNUMBER(self.total), self.total / self.maximum)
        self.percent = self.table.add(
            frame.text("marks.percent"), percent, style="percent", header_style="header right", width=9
        )
        frame.book.name("total_marks", self.total)
        frame.book.name("percent_marks", self.percent)

    def _status(self, scoring: Scoring) -> Column:
        key, say = scoring.key, self.frame.say
        said = cases(
            (key.ready.eq(0), say("status.bad_key")),
            (scoring.can_mark.eq(0), say("status.no_column")),
            otherwise=scoring.reading.in_words(),
        )
        header = when(key.in_use, say("marks.status", question=key.label))
        return self.table.add(
            header,
            when(key.in_use * self.roster.listed, said),
            style="indent shrink",
            header_style="header indent",
            width=34,
        )

    def _flag(self, scoring: Scoring, mark: Column) -> Column:
        """1 where a mark is held back. Conditional formats light the mark, and the answer where it was typed."""
        book, number, source = self.frame.book, scoring.key.index + 1, scoring.reading.source
        book.name(f"mark_{number}", mark)
        book.name(f"status_{number}", self.statuses[number - 1])
        held = scoring.reading.rows.add(
            "held_back", flag(fn.AND(scoring.key.in_use, self.roster.present, mark.eq(""))), "integer"
        )
        name, work = book.name(f"held_back_{number}", held), scoring.key.work
        self.sheet.highlight(mark, fn.INDEX(name, self.table.position).eq(1), "warning")
        first = book.name(f"first_column_{number}", work.step("first_column", scoring.can_mark * source.col))
        after = book.name(
            f"after_column_{number}",
            work.step("after_column", scoring.can_mark * (source.col + source.width)),
        )
        position = fn.ROW() - self.columns.heading_row
        is_flagged = fn.INDEX(book.name(f"status_code_{number}", scoring.reading.code), position) > BLANK
        self.columns.answers.highlight(
            fn.IF(
                fn.AND(
                    fn.COLUMN() >= first, fn.COLUMN() < after, position > 0, position <= self.frame.students
                ),
                is_flagged,
                0,
            )
        )
        return held

    def _notes(self) -> None:
        say, roster = self.frame.say, self.roster
        notes: list[Expr] = []
        for scoring, held, status in zip(self.scorings, self.flags, self.statuses, strict=True):
            label, overridden = scoring.key.label, scoring.reading.override.ne("")
            bad_override = say("marks.bad_override", question=label, points=scoring.key.points)
            plain = fn.OR(roster.present * scoring.key.in_use < 1, status.eq(say("status.ok")))
            note = cases(
                (
                    fn.AND(overridden, scoring.can_mark),
                    fn.IF(held, bad_override, say("marks.overridden", question=label)),
                ),
                (plain, ""),
                otherwise=say("marks.about", question=label, status=status),
            )
            notes.append(scoring.reading.rows.add("note", note))
        for other, mark in zip(self.others, self.other_marks, strict=True):
            notes.append(when(fn.AND(other.in_use, mark.eq("")), say("marks.bad_other", part=other.name)))
        twice = when(
            roster.repeated, fn.IF(roster.counted, say("marks.twice_counted"), say("marks.twice_not_counted"))
        )
        said = fn.TRIM(twice & fn.IF(roster.present, join(notes), when(self.parts, say("marks.absent"))))
        # The statuses stand in full beside the notes.
        self.note.formula = shortened(roster.rows.add("note", when(roster.listed, said)), _NOTE_LENGTH)
        for column in (self.total, self.note):
            self.sheet.highlight(column, fn.AND(fn.ISTEXT(self.total), self.total.ne("")), "warning")
        listed = self.frame.book.name("listed_students", roster.listed)
        self.sheet.highlight(self.table.all, fn.INDEX(listed, self.table.position).eq(1), "ruled")

    def _counts(self, work: Workings) -> None:
        roster, say = self.roster, self.frame.say
        self.students = work.step("students", fn.SUM(roster.listed.all))
        self.present = work.step("present", fn.SUM(roster.present.all))
        self.to_check = work.step("to_check", fn.IF(self.parts, self.present - fn.COUNT(self.total.all), 0))
        self.frame.book.name("students_to_check", self.to_check)
        faulty, blank = [], []
        for scoring in self.scorings:
            code, step = scoring.reading.code.all, scoring.key.work.step
            faulty.append(step("faulty_answers", scoring.can_mark * fn.COUNTIF(code, f">{BLANK}")))
            blank.append(
                step("blank_answers", scoring.can_mark * fn.COUNTIFS(code, BLANK, roster.present.all, 1))
            )
        counts = say(
            "marks.counts",
            students=self.students,
            absent=fn.IF(self.parts, self.students - self.present, 0),
            blank=add(blank),
            faulty=add(faulty),
            check=self.to_check,
        )
        self.sheet.put(COUNTS_ROW, 0, counts, "note", span=self.span)
