"""A filled xlgen workbook as a source of a quiz, or of a class's answers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from xlgen.book.values import Values
from xlgen.errors import XlgenError
from xlgen.ordering.class_list import ClassList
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


def stored_answers(path: Path, quiz: Quiz) -> tuple[Quiz, ClassList]:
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
        found = StoredClass(stored).class_list([*theirs, *rest])
        for number, answers in enumerate(found.answers[count:], start=count + 1):
            if _has_answers(answers):
                raise XlgenError("ordering.stored.more_questions", number=number, count=count)
    # The teacher's own marks come along with their maximums.
    quiz = replace(quiz, questions=theirs, other_marks=stored.other_marks() or quiz.other_marks)
    return quiz, replace(found, answers=found.answers[:count])
