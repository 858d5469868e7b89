"""From a file to a class list, with an account of what was taken for what."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from xlgen.errors import Message
from xlgen.ordering.answer_files import doubts
from xlgen.ordering.answer_files.candidates import Candidate, Search
from xlgen.ordering.answer_files.choices import Choices
from xlgen.ordering.answer_files.chosen_columns import chosen_candidates
from xlgen.ordering.answer_files.contents import Judge, Kind, sample
from xlgen.ordering.answer_files.header_rows import join_header_rows
from xlgen.ordering.answer_files.headings import holds_no_answers, is_known, override_number, question_number
from xlgen.ordering.answer_files.matching import Matching, number_of
from xlgen.ordering.answer_files.people import People
from xlgen.ordering.answer_files.teachers_marks import as_numbers, other_mark_columns, override_columns
from xlgen.ordering.class_list import ClassList
from xlgen.ordering.limits import MAX_ROWS
from xlgen.ordering.quiz import Quiz
from xlgen.ordering.scheme import Scheme, schemes
from xlgen.readers import Table, heading_key, is_blank, listed, read_table

_MOST_NAMED = 10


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

    def holds_answers(column: int) -> bool:
        is_in_grid = table.headings[column].endswith("]")
        return is_in_grid or any(judge.fit(cells[column]).is_possible for judge in set(judges))

    chosen = chosen_candidates(table, searches, choices.answer_columns) if choices.answer_columns else []
    other_marks = other_mark_columns(table, quiz.other_marks)
    reserved = {*other_marks.values(), *(column for each in chosen for column in each.columns)}
    people = People(table, choices, reserved, holds_answers)
    if not chosen:
        matching = Matching(table, quiz.questions, searches, _free_columns(table, reserved | people.personal))
        chosen = [matching.taken[index] for index in range(len(searches))]
        if unused := [each.name(table) for each in matching.unused_answers()]:
            table.notes.append(Message("files.note.more_answers", columns=listed(unused)))
    _check(table, list(zip(searches, chosen, strict=True)), choices)
    overrides = override_columns(table, [number_of(table, each) for each in chosen])
    class_list = ClassList(
        ids=people.texts("id") or [""] * len(table),
        names=people.texts("name") or [""] * len(table),
        answers=[each.answers(table.columns) for each in chosen],
        emails=people.texts("email"),
        classes=people.texts("class"),
        overrides={index: as_numbers(table.columns[column]) for index, column in overrides.items()},
        other_marks={index: as_numbers(table.columns[column]) for index, column in other_marks.items()},
    )
    notes = [*_account(table, quiz, people, chosen, overrides, other_marks), *table.notes]
    questions = [
        question if own.layout == "cell" else replace(question, layout=own.layout)
        for question, own in zip(quiz.questions, chosen, strict=True)
    ]
    notes += repeated_students(class_list, table.row_numbers)
    return Answers(replace(quiz, questions=questions), class_list, notes)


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
        """An item may have a text such as "Class" or "Task 1"."""
        return (is_known(text) or heading_key(text) in names) and not any(
            judge.kind(text) in (Kind.ONE_ITEM, Kind.WHOLE_ORDER) for judge in set(judges)
        )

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
    return table


def _free_columns(table: Table, taken: set[int]) -> list[int]:
    """Those that could hold answers."""
    keys = [heading_key(heading) for heading in table.headings]
    # Moodle puts each question's text, as `Question 1`, beside its `Response 1`.
    texts = {
        f"{text}{question_number(key)}"
        for key in keys
        if key.startswith(("response", "解答"))
        for text in ("question", "問題")
    }
    return [
        column
        for column, heading in enumerate(table.headings)
        if column not in taken
        and keys[column] not in texts
        and not holds_no_answers(heading)
        and override_number(heading) is None
        and (heading or not all(map(is_blank, table.columns[column])))
    ]


def _check(table: Table, found: doubts.Found, choices: Choices) -> None:
    if choices.header_row is None:
        doubts.refuse_student_as_header(table, found)
        doubts.refuse_students_above_header(table, found)
    doubts.refuse_open_orientation(table, found)
    doubts.refuse_cut_answers(table, found)
    if table.spilled:
        table.notes.append(Message("files.note.rejoined", rows=listed(table.spilled)))
    for number, (search, candidate) in enumerate(found, start=1):
        kinds = set(search.judge.kinds(search.texts(candidate))) - {Kind.NOTHING}
        if search.judge.scheme and kinds and Kind.WHOLE_ORDER not in kinds:
            table.notes.append(
                Message("files.note.no_whole_order", number=number, columns=candidate.name(table))
            )


def _account(
    table: Table,
    quiz: Quiz,
    people: People,
    chosen: list[Candidate],
    overrides: dict[int, int],
    other_marks: dict[int, int],
) -> list[Message]:
    """Which columns were taken for what, and which for nothing."""
    lines = [Message("files.taken.rows", where=table.where, count=f"{len(table):,}")]
    for role, columns in people.columns.items():
        if columns:
            lines.append(Message(f"files.taken.{role}", columns=table.column_names(columns)))
    for number, each in enumerate(chosen, start=1):
        lines.append(Message(f"files.taken.{each.layout}", number=number, columns=each.name(table)))
    for index, column in overrides.items():
        lines.append(Message("files.taken.override", number=index + 1, columns=table.column_name(column)))
    for index, column in other_marks.items():
        name = quiz.other_marks[index].name
        lines.append(Message("files.taken.other_mark", name=name, columns=table.column_name(column)))
    used = {*overrides.values(), *other_marks.values()}
    used = used.union(*people.columns.values(), *(each.columns for each in chosen))
    unused = [
        at for at, cells in enumerate(table.columns) if at not in used and not all(map(is_blank, cells))
    ]
    return lines + ([Message("files.taken.unused", columns=table.column_names(unused))] if unused else [])


def repeated_students(class_list: ClassList, row_numbers: Sequence[int]) -> list[Message]:
    """A note for each student who has several rows, up to a screenful."""
    rows: dict[int, list[int]] = {}
    for index, first in enumerate(class_list.first_attempts()):
        if first != index:
            rows.setdefault(first, [row_numbers[first]]).append(row_numbers[index])
    notes = []
    for first in sorted(rows)[:_MOST_NAMED]:
        who = (
            " ".join(f"{class_list.ids[first]} {class_list.names[first]}".split()) or class_list.emails[first]
        )
        notes.append(Message("files.note.twice", who=who[:60], rows=listed(rows[first])))
    if len(rows) > _MOST_NAMED:
        notes.append(Message("files.note.more_twice", count=f"{len(rows) - _MOST_NAMED:,}"))
    return notes
