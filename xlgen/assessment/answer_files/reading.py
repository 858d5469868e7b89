"""From a file to a class list, with an account of what was taken for what."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from xlgen.errors import Message
from xlgen.ordering.answer_files import doubts
from xlgen.ordering.answer_files.account import account, repeated_students
from xlgen.ordering.answer_files.candidates import Search
from xlgen.ordering.answer_files.choices import Choices
from xlgen.ordering.answer_files.columns import Columns, find_columns
from xlgen.ordering.answer_files.contents import Judge, Kind, sample
from xlgen.ordering.answer_files.header_rows import join_header_rows
from xlgen.ordering.answer_files.headings import is_known
from xlgen.ordering.class_list import ClassList
from xlgen.ordering.grid import heading_parts
from xlgen.ordering.limits import MAX_ROWS
from xlgen.ordering.quiz import Quiz
from xlgen.ordering.scheme import Scheme, schemes
from xlgen.readers import Table, heading_key, read_table
from xlgen.readers.numbers import as_numbers, drop_needless_points


@dataclass(frozen=True)
class Answers:
    """`quiz` has the layout of each grid set. `notes` are for the user to read."""

    quiz: Quiz
    class_list: ClassList
    notes: list[Message]


def read_answers(path: Path, quiz: Quiz, choices: Choices | None = None, max_rows: int = MAX_ROWS) -> Answers:
    choices = choices or Choices()
    judges = _judges(quiz)
    table = _table(path, quiz, judges, choices, max_rows)
    cells = sample(table)
    search = cache(lambda judge, layout: Search(table, cells, judge, layout))
    searches = [search(judge, each.layout) for judge, each in zip(judges, quiz.questions, strict=True)]
    columns = find_columns(table, quiz, searches, choices)
    doubts.check(
        table, [(index + 1, searches[index], each) for index, each in columns.answers.items()], choices
    )
    class_list = _class_list(table, columns, len(searches))
    questions = list(quiz.questions)
    for index, each in columns.answers.items():
        if each.layout != "cell":
            questions[index] = replace(questions[index], layout=each.layout)
    notes = [*account(table, quiz, columns), *table.notes, *repeated_students(class_list, table.row_numbers)]
    return Answers(replace(quiz, questions=questions), class_list, notes)


def _class_list(table: Table, columns: Columns, question_count: int) -> ClassList:
    answers = {index: each.answers(table.columns) for index, each in columns.answers.items()}
    return ClassList(
        ids=columns.people.texts("id") or [""] * len(table),
        names=columns.people.texts("name") or [""] * len(table),
        answers=[
            answers[index] if index in answers else [None] * len(table) for index in range(question_count)
        ],
        emails=columns.people.texts("email"),
        classes=columns.people.texts("class"),
        overrides={index: as_numbers(table.columns[at]) for index, at in columns.overrides.items()},
        other_marks={index: as_numbers(table.columns[at]) for index, at in columns.other_marks.items()},
    )


def _judges(quiz: Quiz) -> list[Judge]:
    """Questions with the same items read every text alike, and share a judge."""
    shared: dict[object, Judge] = {}
    return [
        shared.setdefault(each and _reading_key(each), Judge(each))
        for each in schemes(quiz, keys_needed=False)
    ]


def _reading_key(scheme: Scheme) -> object:
    items = scheme.items
    return items.n, frozenset(items.all[: items.n]), frozenset(items.all), scheme.question.answers_use


def _table(path: Path, quiz: Quiz, judges: list[Judge], choices: Choices, max_rows: int) -> Table:
    names = {heading_key(each.title) for each in quiz.questions} | {
        heading_key(each.name) for each in quiz.other_marks
    }
    names.discard("")

    @cache
    def is_heading(text: str) -> bool:
        if not (is_known(text) or heading_key(text) in names):
            return False
        # An item may have a text such as "Class" or "Task 1". A grid's many headings need no such test.
        kinds = () if heading_parts(text)[0] else (judge.kind(text) for judge in set(judges))
        return {Kind.ONE_ITEM, Kind.WHOLE_ORDER}.isdisjoint(kinds)

    table = read_table(
        path,
        is_heading,
        max_rows=max_rows,
        sheet=choices.sheet,
        encoding=choices.encoding,
        header_row=choices.header_row,
        too_many=Message("files.answers.use_score", limit=f"{MAX_ROWS:,}") if max_rows < MAX_ROWS else None,
        join_spilled=True,
    )
    join_header_rows(table)
    drop_needless_points(table)
    return table
