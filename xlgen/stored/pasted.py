"""The class on the Answers sheet. Its columns are found as the workbook's formulas find them: by the picks on
the Options sheet, and then by titles, numbers and order, but never by what the cells hold.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from xlgen.assessment import headings
from xlgen.assessment.answer_files.contents import Candidate, View, sample
from xlgen.assessment.answer_files.grids import as_grid
from xlgen.assessment.answer_files.reading import Answers, overrides_by_question
from xlgen.assessment.answer_files.teachers_marks import other_mark_columns, override_columns, version_column
from xlgen.assessment.grid import Grid, heading_parts
from xlgen.assessment.question import Question
from xlgen.assessment.quiz import Quiz
from xlgen.assessment.responses import Responses
from xlgen.assessment.versions import paper_numbers, version_letters
from xlgen.errors import Message, XlgenError
from xlgen.readers import Cell, Table, heading_key
from xlgen.readers.numbers import as_marks
from xlgen.spelling.places import ORDINALS
from xlgen.stored.inputs import Inputs
from xlgen.students.columns import read_people, unfinished_column, unfinished_rows
from xlgen.students.words import ASKED_FOR

_HEADING_WITHIN_ROWS = 6
_MOST_ROWS_ABOVE = 1_000


def heading_row(inputs: Inputs) -> int:
    """The first row with two of its first three cells filled, unless the teacher has named one."""
    filled = Counter(row for row, col in inputs.sheet_of("answers_sheet") if col < 3)
    usual = next((row for row in range(_HEADING_WITHIN_ROWS) if filled[row] > 1), 0)
    typed = inputs.number("column_heading_row", 0)
    return int(typed) if 1 <= typed < _MOST_ROWS_ABOVE else usual + 1


def pasted_answers(inputs: Inputs, quiz: Quiz, where: Message) -> Answers:
    table = inputs.table("answers_sheet", heading_row(inputs), where)
    picks = {at: _column(table, inputs.text(f"column_answer_{at + 1}")) for at in range(len(quiz.questions))}
    ignored = {_column(table, heading) for heading in inputs.texts("column_ignored")}
    others = other_mark_columns(replace(table, notes=[]), quiz.other_marks)
    passed_over = (headings.without_answers(table.headings) | ignored | set(others.values())) - set(
        picks.values()
    )
    reserved = {column for column in (*passed_over, *picks.values()) if column is not None}
    chosen = {role: inputs.text(f"column_{role}") for role in ("id", "name", "email", "class")}
    people, who = read_people(table, chosen, reserved, lambda at: headings.is_a_question(table.headings[at]))
    asking = (
        heading
        for at, heading in enumerate(table.headings)
        if any(word in heading_key(heading) for word in ASKED_FOR["version"])
        and not (at in reserved or headings.is_a_question(heading))
    )
    version = version_column(table, quiz, inputs.text("column_version") or next(asking, None))
    free = [
        at
        for at, heading in enumerate(table.headings)
        if heading
        and at not in who.personal | passed_over
        and heading_key(heading) not in headings.VERSION_WORDS
    ]
    counts = {
        column: int(inputs.number(f"column_count_{at + 1}", 0))
        for at, column in picks.items()
        if column is not None
    }
    groups = _groups(table, [at for at in free if at != version], counts)
    trusts_numbers = not any(
        headings.question_number(table.headings[at]) for own in who.roles.values() for at in own
    )
    starts = _starts(table, quiz, groups, picks, inputs, trusts_numbers=trusts_numbers)
    answers = [
        _answers(table, each, groups.get(starts.get(at, -1), []), at)
        for at, each in enumerate(quiz.questions)
    ]
    questions = [
        replace(each, layout=own.layout) if isinstance(own, Grid) else each
        for each, own in zip(quiz.questions, answers, strict=True)
    ]
    versions = table.texts(version) if version is not None and len(quiz.versions) > 1 else []
    overrides = override_columns(
        table, {at: headings.question_number(table.headings[start]) for at, start in starts.items()}
    )
    responses = Responses(
        people,
        answers,
        versions,
        overrides_by_question(
            quiz, version_letters(versions), {at: table.columns[own] for at, own in overrides.items()}
        ),
        other_marks={
            at: as_marks(table.columns[own], quiz.other_marks[at].maximum) for at, own in others.items()
        },
        unfinished=unfinished_rows(table, unfinished := unfinished_column(table)),
    )
    used = {version, unfinished, *overrides.values(), *others.values()}.union(
        *who.roles.values(), *(groups[start] for start in starts.values())
    )
    if unused := [at for at in range(len(table.columns)) if at not in used and table.is_filled(at)]:
        table.notes.append(Message("files.taken.unused", columns=table.column_names(unused)))
    return Answers(replace(quiz, questions=questions), responses, table.row_numbers, table.notes)


def _column(table: Table, heading: str) -> int | None:
    """A heading names its column, and a grid's question the grid's first."""
    wanted = " ".join(heading.lower().split())
    names = ((each.lower(), heading_parts(each.lower())[0]) for each in table.headings)
    return next((at for at, own in enumerate(names) if wanted and wanted in own), None)


def _family(heading: str) -> str | int | None:
    """What the headings of one grid have in common: `Sort [A]`, `Q1_A`, or a bare `A` or `1st`."""
    plain = headings.plain(heading)
    if stem := heading_parts(plain)[0]:
        return stem
    if re.fullmatch(r"\D*\d+[ _]\w{1,3}", plain):
        return headings.question_number(plain)
    is_lone = re.fullmatch(r"[a-zア-コ]|\d+(st|nd|rd|th|位|番目)", heading_key(plain)) or plain in ORDINALS
    return 0 if is_lone else None


def _groups(table: Table, free: Sequence[int], counts: dict[int, int]) -> dict[int, list[int]]:
    """Each answer's columns, by its first. `counts` has the picked columns, with any width that was typed."""
    groups: dict[int, list[int]] = {}
    eldest: dict[tuple[str | int, int], int] = {}
    turns: Counter[str] = Counter()
    opener = -1
    for column in free:
        turns[table.headings[column]] += 1
        family, start = _family(table.headings[column]), column
        if column in counts:
            opener = column
        elif len(groups.get(opener, ())) < counts.get(opener, 0):
            start, family = opener, None
        if family is not None and not counts.get(column):
            # A grid whose headings come round again is another question.
            first = eldest.setdefault((family, turns[table.headings[column]]), column)
            start = column if column in counts else first
        groups.setdefault(start, []).append(column)
    return groups


def _starts(
    table: Table,
    quiz: Quiz,
    groups: dict[int, list[int]],
    picks: dict[int, int | None],
    inputs: Inputs,
    *,
    trusts_numbers: bool,
) -> dict[int, int]:
    """The first column of the answers under each number of the paper."""
    keyed = [at for at, question in enumerate(quiz.questions) if question.key]
    wanted = {paper[at] for paper in paper_numbers(quiz).values() for at in keyed}
    starts = {at: column for at, column in picks.items() if column in groups and column is not None}
    unpicked = [at for at in picks if not inputs.text(f"column_answer_{at + 1}")]
    for at in wanted.intersection(unpicked):
        if (
            column := _column(table, quiz.questions[at].title)
        ) in groups.keys() - starts.values() and column is not None:
            starts[at] = column
    rest = [start for start in groups if start not in starts.values()]
    filled = {start for start in rest if any(map(table.is_filled, groups[start]))}
    numbers = {
        start: headings.question_number(table.headings[start]) if trusts_numbers else None for start in rest
    }
    for at in unpicked:
        if at not in starts and len(own := [start for start in filled if numbers[start] == at + 1]) == 1:
            starts[at] = own[0]
    # A narrower export leaves empty prepared headings standing to its right.
    waiting = [at for at in unpicked if at not in starts and at <= max(wanted, default=-1)]
    unclaimed = [
        start for start in rest if start in filled or not headings.is_only_a_number(table.headings[start])
    ]
    unclaimed = [start for start in unclaimed if not numbers[start]]
    if len(unclaimed) == len(waiting):
        starts |= dict(zip(waiting, unclaimed, strict=True))
    for start in rest:
        if (
            (number := numbers[start])
            and number - 1 in unpicked
            and not any(numbers[each] == number for each in filled)
        ):
            starts.setdefault(number - 1, start)
    if lacking := sorted(wanted - starts.keys()):
        raise XlgenError("commands.stored.pick_column", where=table.where, number=lacking[0] + 1)
    return starts


def _answers(table: Table, question: Question, columns: list[int], index: int) -> Sequence[Cell] | Grid:
    if len(columns) < 2:
        return table.columns[columns[0]] if columns else [None] * len(table)
    marker = question.marker() if question.key else None
    own = tuple(table.headings[column] for column in columns)
    grid: Candidate | None = Candidate(
        tuple(columns), question.layout if question.is_grid else "item-per-place", own
    )
    if marker and marker.cells and not question.is_grid:
        grid = as_grid(View(table, sample(table, range(len(table))), marker, None), columns)
    if grid is None or grid.layout is None:
        raise XlgenError(
            "files.answers.orientation",
            where=table.where,
            number=index + 1,
            columns=table.column_names(columns),
        )
    return grid.answers(table.columns)
