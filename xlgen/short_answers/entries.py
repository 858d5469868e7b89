"""`marking.accepted_answers` in formulas, as columns of the table of questions."""

from xlgen.assessment.limits import MAX_ORDERS
from xlgen.assessment.sheets.gathering import gathered, piece
from xlgen.assessment.sheets.handles import Exam
from xlgen.book import Column, Rows, across
from xlgen.formula import Expr, Operand, fn, join, lift, when
from xlgen.short_answers.steps import Entries, Entry
from xlgen.spelling.formulas import as_text, one_line, spellings, tag, tagged
from xlgen.spelling.table import NEXT_CELL

# A text often has many further right answers. The other kinds' need more columns each, and get fewer.
_SPARE_FURTHER = 3
_KEYS, _FURTHER, _LABELS, _TEXTS = 1, 2, 3, 4


def accepted_entries(
    exam: Exam, rows: Rows, is_short: Column, keeps_case: Column
) -> tuple[Entries, Expr, list[Column]]:
    """The accepted answers, how many further ones are typed, and for each version the one whose answers apply."""
    questions, quiz = exam.questions, exam.quiz
    typed = questions.lists.get("also_correct")
    needed = max(
        len(question.also_correct) + sum(len(version.also_correct) for version in question.versions.values())
        for question in quiz.questions
    )
    few, room = (needed + _SPARE_FURTHER, MAX_ORDERS - 1) if typed else (0, 0)
    further = typed and gathered(
        exam, "also_correct", is_short, rank=fn.ROUND(1000 * (1 - fn.MIN(1, typed.value)), 0)
    )
    listed = "items" in questions.lists and gathered(exam, "items", is_short, with_values=True)
    parts: list[Operand] = [tag(_KEYS), NEXT_CELL, *(as_text(key) & NEXT_CELL for key in questions.keys)]
    parts += [tag(_FURTHER), further.names] if further else []
    parts += [tag(_LABELS), listed.names, tag(_TEXTS), listed.values] if listed else []
    folded = spellings(rows, rows.add("joined", when(is_short, fn.IFERROR(join(parts), "")))).folded
    cased = rows.add("said", fn.IF(keeps_case, folded, fn.LOWER(folded)))
    keys, others, labels, texts = (
        rows.add("said", fn.IFERROR(tagged(cased, tag(k)), "")) for k in (_KEYS, _FURTHER, _LABELS, _TEXTS)
    )
    count: Expr = further.count if further else lift(0)
    numbers, versions = range(1, max(few, room) + 1), range(1, len(questions.keys) + 1)
    said = [rows.add("said", one_line(piece(keys, version))) for version in versions]
    own = [
        rows.add("version", fn.IF(count < k, 0, fn.MAX(1, typed.version.pick(further.row_of(k)))))
        for k in numbers
        if typed and further
    ]
    applying = [
        rows.add(
            "version",
            fn.IF(fn.OR(key.ne(""), fn.COUNTIF(across(own), version) if own else 0), version, 1),
        )
        for version, key in zip(versions, said, strict=True)
    ]
    said[1:] = [rows.add("said", fn.IF(key.eq(""), said[0], key)) for key in said[1:]]
    said += [
        rows.add("said", when(version, one_line(piece(others, k)))) for k, version in enumerate(own, start=1)
    ]
    credits = [rows.add("credit", lift(1)) for _ in versions] + [
        rows.add("credit", fn.IF(version, typed.value.pick(further.row_of(k)), 1))
        for k, version in enumerate(own, start=1)
        if typed and further
    ]
    entries = [*map(Entry, said, [*map(lift, versions), *own], credits, strict=True)]
    shown = rows.add("typed", when(is_short, fn.TRIM(as_text(questions.keys[0]))))
    listed_count = listed.count if listed else lift(0)
    return (
        Entries(
            rows, entries, entries[: len(versions) + few], len(versions), shown, labels, texts, listed_count
        ),
        count,
        applying,
    )
