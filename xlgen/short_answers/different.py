"""The different answers that the class gave to each question. Each is marked once, however many gave it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xlgen.assessment.sheets.gathering import piece
from xlgen.assessment.sheets.handles import Exam
from xlgen.book import Column, Range, Rows
from xlgen.formula import Expr, contains, fn, row_of, when
from xlgen.short_answers.questions import Choice, Choices, ShortAnswer
from xlgen.spelling.formulas import LONGEST_TEXT, first_equal, occurrences, one_line, tag, tagged
from xlgen.spelling.table import NEXT_CELL, UNREADABLE

_SHARED_ROWS = 1200
# How many different answers there is room for in each version, where that is far fewer than the students.
_USUAL = frozendict({Choice.kind: 30, Choices.kind: 100})


@dataclass(frozen=True)
class Lanes:
    """A row for each student, and blocks of columns with one for each question of `indexes`."""

    exam: Exam
    rows: Rows
    indexes: Sequence[int]

    def block(self, key: str, formula: Callable[[int], Expr | None]) -> dict[int, Column]:
        say, labels = self.rows.pages.say, self.exam.questions.label
        return {
            at: self.rows.headed(say(f"lane.{key}", question=labels.at(at)), key, formula(at))
            for at in self.indexes
        }

    def whole(self, block: dict[int, Column]) -> Range:
        return block[self.indexes[0]].all.to(block[self.indexes[-1]].all)


@dataclass(frozen=True)
class Different:
    """`rows` has a row for each different answer. `found` has, for each student and question, her answer's row.

    `lane` is in the table of questions, and has each one's place in a block of `lanes`.
    """

    rows: Rows
    question: Column
    version: Column
    said: Column
    lanes: Lanes
    lane: Column
    found: dict[int, Column]
    is_full: Expr


def _room(exam: Exam, indexes: Sequence[int]) -> int:
    students, quiz = len(exam.responses.rows), exam.quiz
    if quiz.shared_rows:
        return min(_SHARED_ROWS, students * len(indexes))
    return sum(
        min(students, _USUAL.get(quiz.questions[at].kind, students) * len(quiz.versions)) for at in indexes
    )


def different_answers(exam: Exam, kind: Column, keeps_case: Column, applying: Sequence[Column]) -> Different:
    """`applying` has, for each version, the one whose accepted answers apply to it."""
    responses, work = exam.responses, exam.work.worded("short_answers")
    questions = exam.questions.rows.worded("short_answers")
    indexes = [
        at
        for at, own in enumerate(exam.quiz.questions)
        if exam.quiz.shared_rows or isinstance(own, ShortAnswer)
    ]
    students = work.table("lanes", len(responses.rows))
    lanes, in_use = Lanes(exam, students, indexes), students.position <= responses.count
    students.add("student", when(in_use, responses.who.pick(students.position)))
    version = students.add("version", fn.IF(in_use, responses.version.pick(students.position), 0))
    cased = students.add("answers", when(version, responses.texts.forms.folded.pick(students.position)))
    lower = students.add("answers", fn.LOWER(cased))
    tags = [questions.add("tag", tag(column)) for column in exam.questions.columns]

    def said_in(at: int) -> Expr:
        """The version's number stands before the answer, since a label may be right in only one."""
        own_tag, own_version = (
            each[0].at(at).to(each[-1].at(at)).pick(1, version) for each in (tags, applying)
        )
        cut = tagged(fn.IF(keeps_case.at(at), cased, lower), own_tag)
        return when(version * kind.at(at), own_version & one_line(fn.IFERROR(cut, UNREADABLE)))

    said, seen = lanes.block("said", said_in), lanes.block("seen", lambda at: None)
    for at, own in seen.items():
        before = fn.IF(students.position > 1, own.above, NEXT_CELL)
        is_old = fn.OR(said[at].eq(""), contains(own.above, NEXT_CELL & said[at] & NEXT_CELL))
        own.formula = before & fn.IF(is_old, "", said[at] & NEXT_CELL)
    lane = questions.each(
        "lane", [indexes.index(at) + 1 if at in indexes else 0 for at in range(len(questions))]
    )
    all_seen = questions.add("seen", when(kind, lanes.whole(seen).pick(len(students), lane)))
    room = max(2, _room(exam, indexes))
    # In Excel a list that is too long for a cell is an error.
    count = questions.add("count", fn.IF(kind, fn.IFERROR(occurrences(all_seen, NEXT_CELL) - 1, room + 1), 0))
    so_far = questions.running_total("so_far", count)
    before = questions.add("so_far", so_far - count)
    is_full = work.step("is_full", 1 * (so_far.last > room))
    found = lanes.block(
        "found",
        lambda at: fn.IF(
            said[at].eq("") + is_full, 0, before.at(at) + first_equal(seen[at], NEXT_CELL, said[at])
        ),
    )

    rows = work.table("different", room)
    rows.table.is_large = students.table.is_large = True
    question = rows.add(
        "question", fn.IF((rows.position > so_far.last) + is_full, 0, row_of(rows.position, so_far.all))
    )
    own = rows.add(
        "typed", when(question, piece(all_seen.pick(question), rows.position - before.pick(question)))
    )
    applies = rows.add("version", fn.IF(question, fn.LEFT(own) + 0, 0))
    return Different(
        rows, question, applies, rows.add("said", fn.MID(own, 2, LONGEST_TEXT)), lanes, lane, found, is_full
    )
