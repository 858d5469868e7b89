"""All that the teacher types for an ordering question, tidied and folded once, and the keys' rows."""

from dataclasses import dataclass
from enum import IntEnum

from xlgen.assessment.sheets.gathering import Gathered, gathered
from xlgen.assessment.sheets.handles import Exam
from xlgen.book import Column, Rows, Workings
from xlgen.formula import Expr, Operand, flag, fn, join, lift, row_of, when
from xlgen.ordering.formulas.room import Room
from xlgen.ordering.key.separators import RARE_SEPARATORS
from xlgen.ordering.question import Ordering
from xlgen.spelling.formulas import Spellings, as_text, rewrite, spellings, tag, tagged

AREA = "keys"


class Part(IntEnum):
    """The tags in a question's joined texts. The versions' keys have 1 to 4."""

    DISTRACTORS = 5
    HANDED_OUT = 6
    ASKED = 7
    LABELS = 8
    TEXTS = 9
    FURTHER = 10
    WEIGHTS = 11


@dataclass(frozen=True)
class Forms:
    """One text as `alike.spelled` gives it, with its case kept: with its form too, and without."""

    tidied: Column
    folded: Column


def forms_of(rows: Rows, spelled: Spellings) -> Forms:
    return Forms(
        spelled.tidied, rewrite(rows, "separated", spelled.folded, RARE_SEPARATORS, skip=spelled.is_plain)
    )


@dataclass(frozen=True)
class Typed:
    """`rows` is the table of questions. `keys` has a row for each version of a question that has its own key."""

    exam: Exam
    rows: Rows
    is_ordering: Column
    forms: Forms
    lists: dict[Part, Gathered]
    key_count: Column
    # For each version, its row of `keys`.
    key_rows: list[Column]
    keys: Rows
    question: Column
    version: Column
    # Version A's row of `keys`.
    first: Column

    def part(self, part: Part | Expr, question: Expr, *, folded: bool = False) -> Expr:
        """A part of a question's texts, in any table that has the question's number."""
        joined = (self.forms.folded if folded else self.forms.tidied).pick(question)
        return fn.IFERROR(tagged(joined, tag(part.value if isinstance(part, Part) else part)), "")

    def setting(self, name: str) -> Expr:
        """In the table of keys."""
        return self.exam.questions.settings[name].pick(self.question)

    def count(self, part: Part) -> Expr:
        """In the table of keys, how many rows of a list the question has."""
        return self.lists[part].count.pick(self.question) if part in self.lists else lift(0)

    def key_row(self, question: Expr, version: Operand) -> Expr:
        first, last = self.key_rows[0], self.key_rows[-1]
        return first.pick(question) if first is last else fn.INDEX(first.all.to(last.all), question, version)


def typed_texts(exam: Exam, sheet: Workings, room: Room) -> Typed:
    questions, rows = exam.questions, exam.questions.rows.worded(AREA)
    is_ordering = rows.add("is_ordering", flag(questions.kind.eq(Ordering.kind)))
    names = {Part.LABELS: "items", Part.FURTHER: "also_correct", Part.WEIGHTS: "weights"}
    lists = {
        part: gathered(exam, name, is_ordering, with_values=part == Part.LABELS)
        for part, name in names.items()
        if name in questions.lists
    }
    settings = {Part.DISTRACTORS: "distractors", Part.HANDED_OUT: "handed_out", Part.ASKED: "asked_places"}
    parts: dict[int, Operand] = {number: as_text(key) for number, key in enumerate(questions.keys, start=1)}
    parts |= {part: questions.settings[name] for part, name in settings.items()}
    parts |= {part: each.names for part, each in lists.items()}
    parts |= {Part.TEXTS: lists[Part.LABELS].values} if Part.LABELS in lists else {}
    joined = join(tag(int(number)) & text for number, text in parts.items())
    forms = forms_of(rows, spellings(rows, rows.add("joined", when(is_ordering, fn.IFERROR(joined, "")))))

    own = (
        when(fn.TRIM(as_text(key)).ne(""), number) for number, key in enumerate(questions.keys[1:], start=2)
    )
    versions = rows.add("versions", when(is_ordering, join(["1", *own])))
    key_count = rows.running_total("key_count", fn.LEN(versions))
    key_rows = [
        rows.add(
            "key_row", (key_count - fn.LEN(versions) + fn.IFERROR(fn.FIND(number, versions), 1)) * is_ordering
        )
        for number in range(1, len(questions.keys) + 1)
    ]
    keys = sheet.table("key", room.keys)
    question = keys.add(
        "question", fn.IF(keys.position > key_count.last, 0, row_of(keys.position, key_count.all))
    )
    first = keys.add("first", fn.IF(question, key_rows[0].pick(question), 0))
    version = keys.add(
        "version", fn.IF(question, fn.MID(versions.pick(question), keys.position - first + 1, 1) + 0, 0)
    )
    return Typed(exam, rows, is_ordering, forms, lists, key_count, key_rows, keys, question, version, first)
