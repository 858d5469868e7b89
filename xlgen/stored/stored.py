"""A filled xlgen workbook as a source of a quiz, or of a class's answers."""

import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from xlgen.book.values import Values
from xlgen.errors import Message, XlgenError
from xlgen.ordering.answer_files import Answers, repeated_students
from xlgen.ordering.grid import Grid
from xlgen.ordering.limits import MIN_ITEMS
from xlgen.ordering.quiz import Question, Quiz
from xlgen.ordering.stored_class import StoredClass
from xlgen.ordering.stored_quiz import INPUT_NAMES, StoredQuiz
from xlgen.readers.guards import check_zip, refusing_damage


@contextmanager
def naming_the_file(path: Path) -> Iterator[None]:
    try:
        yield
    except XlgenError as error:
        raise XlgenError("ordering.stored.in_file", path=path, problem=error) from error


def is_stored(path: Path) -> bool:
    """Whether this is an ordering workbook of ours. Any fault in the file is left for its reader to report."""
    with suppress(XlgenError):
        if path.is_file() and "xl/workbook.xml" in check_zip(path):
            with refusing_damage(path), zipfile.ZipFile(path) as archive:
                return b'name="answers_sheet"' in archive.read("xl/workbook.xml")
    return False


def open_stored(path: Path, *, inputs_only: bool = True) -> StoredQuiz:
    check_zip(path)
    with refusing_damage(path):
        return StoredQuiz(Values(path, INPUT_NAMES if inputs_only else None), path)


def stored_quiz(path: Path) -> Quiz:
    stored = open_stored(path)
    with naming_the_file(path):
        return stored.quiz()


def _has_answers(answers: Sequence[object] | Grid) -> bool:
    columns = answers.columns if isinstance(answers, Grid) else [answers]
    return any(cell is not None for column in columns for cell in column)


def stored_answers(path: Path, quiz: Quiz) -> Answers:
    """The workbook's class, question for question. Whatever the quiz has no place for is refused, not dropped."""
    stored, count = open_stored(path), len(quiz.questions)
    with naming_the_file(path):
        if count > len(stored.questions):
            raise XlgenError("ordering.stored.fewer_questions", count=len(stored.questions), number=count)
        theirs = [
            replace(question, layout=stored.layout(number))
            for number, question in enumerate(quiz.questions, start=1)
        ]
        rest = [Question(room=MIN_ITEMS, layout=stored.layout(number)) for number in stored.questions[count:]]
        pasted = StoredClass(stored)
        found = pasted.class_list([*theirs, *rest])
        for number, answers in enumerate(found.answers[count:], start=count + 1):
            if _has_answers(answers):
                raise XlgenError("ordering.stored.more_questions", number=number, count=count)
    # The teacher's own marks come along with their maximums.
    quiz = replace(quiz, questions=theirs, other_marks=stored.other_marks() or quiz.other_marks)
    notes = [Message("files.taken.rows", where=path, count=f"{len(found):,}")]
    for number, (question, answers) in enumerate(zip(theirs, found.answers, strict=False), start=1):
        if not question.key and _has_answers(answers):
            notes.append(
                Message("sheets.warning.no_key", question=Message("sheets.common.question", number=number))
            )
    notes += repeated_students(found, [row + 1 for row in pasted.rows])
    return Answers(quiz, replace(found, answers=found.answers[:count]), notes)
