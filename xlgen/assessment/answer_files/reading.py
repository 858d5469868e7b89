"""From a file to a class's responses, with an account of what was taken for what."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress, count
from pathlib import Path

from xlgen.assessment import headings
from xlgen.assessment.answer_files.contents import Candidate, Content, View, sample
from xlgen.assessment.answer_files.grids import holds_one_items_places
from xlgen.assessment.answer_files.header_rows import join_header_rows
from xlgen.assessment.answer_files.matching import Matching, number_of
from xlgen.assessment.answer_files.options import Options, chosen_candidates
from xlgen.assessment.answer_files.refusals import (
    refuse_cut_answers,
    refuse_student_as_header,
    refuse_students_above_header,
)
from xlgen.assessment.answer_files.teachers_marks import (
    other_mark_columns,
    override_columns,
    refuse_hidden_versions,
    version_column,
)
from xlgen.assessment.checking import Markers, check_quiz
from xlgen.assessment.limits import MAX_ROWS
from xlgen.assessment.quiz import Quiz
from xlgen.assessment.responses import Responses
from xlgen.assessment.versions import paper_numbers, version_letters
from xlgen.errors import Message, XlgenError
from xlgen.readers import Cell, Table, heading_key, listed, read_table
from xlgen.readers.numbers import as_marks, drop_needless_points
from xlgen.students.columns import read_people, unfinished_column, unfinished_rows
from xlgen.students.people import People


@dataclass(frozen=True)
class Answers:
    """`quiz` has the layout of each grid set. `notes` are for the user to read.

    `unkept` tells of what was typed but is not in `responses`, so that a new workbook would lose it.
    """

    quiz: Quiz
    responses: Responses
    row_numbers: Sequence[int]
    notes: list[Message]
    class_list: People | None = None
    unkept: Sequence[Message] = ()


def read_answers(path: Path, quiz: Quiz, options: Options | None = None, max_rows: int = MAX_ROWS) -> Answers:
    options, markers = options or Options(), check_quiz(quiz, keys_needed=False)
    table = _table(path, quiz, options, max_rows)
    others = other_mark_columns(table, quiz.other_marks)
    views = _views(table, quiz, markers, list(range(len(quiz.questions))), "A", range(len(table)))
    orders = [view for view in views if view.size > 1]
    for view in orders:
        view.contents(table.headings)
    ranks = {
        at for at in range(len(table.headings)) if any(holds_one_items_places(view, at) for view in orders)
    }
    chosen = chosen_candidates(views, options.answer_columns) if options.answer_columns else {}
    titles = {heading_key(question.title) for question in quiz.questions} - {""}
    answering = ranks.union(*(each.columns for each in chosen.values()))
    answering |= {at for at, heading in enumerate(table.headings) if heading_key(heading) in titles}
    passed_over = (headings.without_answers(table.headings) - answering) | set(others.values())
    passed_over |= {at for at, heading in enumerate(table.headings) if not (heading or table.is_filled(at))}

    def holds_answers(column: int) -> bool:
        heading = table.headings[column]
        if heading.endswith("]") or any(view.may_suit(Candidate((column,))) for view in orders):
            return True
        return len(orders) < len(markers) and headings.is_a_question(heading)

    people, who = read_people(table, options.people, answering | passed_over, holds_answers)
    version = version_column(table, quiz, options.version_column)
    versions = table.texts(version) if version is not None and len(quiz.versions) > 1 else []
    # The columns are matched on the rows of the commonest version, with the questions in that paper's order.
    letters, papers = version_letters(versions), paper_numbers(quiz)
    letter = max(papers, key=Counter(letters).__getitem__)
    rows = list(compress(count(), map(letter.__eq__, letters))) or range(len(table))
    on_paper = sorted(range(len(quiz.questions)), key=papers[letter].__getitem__)
    views = _views(table, quiz, markers, on_paper, letter, rows)
    if chosen:
        found = chosen_candidates(views, options.answer_columns)
    else:
        free = set(range(len(table.headings))) - passed_over - who.personal - {version}
        matching = Matching([quiz.questions[index] for index in on_paper], views, sorted(free))
        found = dict(sorted(matching.taken.items()))
        if unused := [each.name(table) for each in matching.unused_answers()]:
            table.notes.append(Message("files.note.more_answers", columns=listed(unused)))
    pairs = [(views[index], each) for index, each in found.items()]
    if options.header_row is None:
        refuse_students_above_header(table, pairs)
        if not (who.name_anyone or chosen or any(map(_heading_test(quiz), table.headings))):
            refuse_student_as_header(table, pairs)
    _check(table, quiz, views, found, options)
    refuse_cut_answers(table, pairs)
    if version is None:
        taken = {column for each in found.values() for column in each.columns}
        refuse_hidden_versions(table, quiz, [at for at in range(len(table.headings)) if at not in taken])
    overrides = override_columns(table, {index: number_of(table, each) for index, each in found.items()})

    notes = [Message("files.taken.rows", where=table.where, count=f"{len(table):,}"), *who.account(table)]
    unfinished = unfinished_column(table)
    notes += _account(
        table,
        quiz,
        found,
        {"version": version, "unfinished": unfinished},
        overrides,
        others,
        who.roles.values(),
    )
    notes += [*table.notes, *[Message("files.note.nobody")] * (not who.name_anyone)]
    responses = Responses(
        people,
        [
            found[at].answers(table.columns) if at in found else [None] * len(table)
            for at in range(len(views))
        ],
        versions,
        overrides=overrides_by_question(
            quiz, letters, {at: table.columns[own] for at, own in overrides.items()}
        ),
        other_marks={
            at: as_marks(table.columns[own], quiz.other_marks[at].maximum) for at, own in others.items()
        },
        unfinished=unfinished_rows(table, unfinished),
    )
    questions = list(quiz.questions)
    for at, each in found.items():
        if each.layout != "cell":
            questions[on_paper[at]] = replace(questions[on_paper[at]], layout=each.layout)
    return Answers(replace(quiz, questions=questions), responses, table.row_numbers, notes)


def _heading_test(quiz: Quiz) -> Callable[[str], bool]:
    """An item or a right answer may have a text such as "Class" or "Task 1". Then that is no sign of a header."""
    names = [*(each.title for each in quiz.questions), *(each.name for each in quiz.other_marks)]
    texts = (
        text for each in quiz.questions for text in (*re.split("[;/\n]", each.key), *each.items.values())
    )
    known, answers = set(map(heading_key, names)) - {""}, set(map(heading_key, texts))
    return lambda text: (
        heading_key(text) in known or (heading_key(text) not in answers and headings.is_known(text))
    )


def _table(path: Path, quiz: Quiz, options: Options, max_rows: int) -> Table:
    table = read_table(
        path,
        _heading_test(quiz),
        max_rows=max_rows,
        sheet=options.sheet,
        encoding=options.encoding,
        header_row=options.header_row,
        too_many=Message("files.answers.use_score", limit=f"{MAX_ROWS:,}") if max_rows < MAX_ROWS else None,
        join_spilled=True,
    )
    join_header_rows(table)
    # Where a key is such a number, the point may matter.
    if not any(re.fullmatch(r"\d+\.0+", question.key) for question in quiz.questions):
        drop_needless_points(table)
    return table


def _views(
    table: Table, quiz: Quiz, markers: Markers, on_paper: list[int], letter: str, rows: Sequence[int]
) -> list[View]:
    cells = sample(table, rows)
    return [View(table, cells, markers.get(at, {}).get(letter), quiz.questions[at].layout) for at in on_paper]


def _check(
    table: Table, quiz: Quiz, views: list[View], found: dict[int, Candidate], options: Options
) -> None:
    """Refuse what could give a wrong mark, and note what is only odd."""
    papers = paper_numbers(quiz).values()
    moved = {
        heading_key(each.title) for at, each in enumerate(quiz.questions) if any(p[at] != at for p in papers)
    }
    for index, each in found.items():
        view, heading = views[index], table.headings[each.columns[0]]
        about = {"where": table.where, "number": index + 1, "columns": each.name(table)}
        if each.layout is None:
            raise XlgenError("files.answers.orientation", **about)
        if (
            heading_key(heading) in moved - {""}
            and not headings.question_number(heading)
            and not options.answer_columns
        ):
            raise XlgenError("files.answers.title_moves", **about)
        if view.marker and view.counts(each) and not view.share(each, Content.WHOLE_ANSWER):
            table.notes.append(Message("files.note.no_whole_answer", **about))
    if table.spilled:
        table.notes.append(Message("files.note.rejoined", rows=listed(table.spilled)))


def overrides_by_question(
    quiz: Quiz, letters: Sequence[str], by_paper: dict[int, Sequence[Cell]]
) -> dict[int, Sequence[Cell]]:
    """A file's overrides stand beside the answers, so they go by the number on each student's own paper."""
    papers, overrides = paper_numbers(quiz), dict[int, Sequence[Cell]]()
    for index, question in enumerate(quiz.questions):
        sources = {letter: by_paper.get(paper[index]) for letter, paper in papers.items()}
        cells = by_paper.get(index)
        if letters and any(source is not cells for source in sources.values()):
            own = (sources.get(letter, cells) for letter in letters)
            cells = [source[row] if source else None for row, source in enumerate(own)]
        if cells:
            overrides[index] = as_marks(cells, question.points)
    return overrides


def _account(
    table: Table,
    quiz: Quiz,
    found: dict[int, Candidate],
    about_rows: dict[str, int | None],
    overrides: dict[int, int],
    others: dict[int, int],
    people: Iterable[list[int]],
) -> list[Message]:
    """Which columns were taken for what, and which for nothing."""
    name = table.column_name
    lines = [
        Message(f"files.taken.{key}", columns=name(at)) for key, at in about_rows.items() if at is not None
    ]
    lines += [
        Message(f"files.taken.{own.layout}", number=at + 1, columns=own.name(table))
        for at, own in found.items()
    ]
    lines += [
        Message("files.taken.override", number=at + 1, columns=name(own)) for at, own in overrides.items()
    ]
    for at, own in others.items():
        lines.append(Message("files.taken.other_mark", name=quiz.other_marks[at].name, columns=name(own)))
    used = {*about_rows.values(), *overrides.values(), *others.values()}.union(
        *people, *(own.columns for own in found.values())
    )
    unused = [at for at in range(len(table.columns)) if at not in used and table.is_filled(at)]
    return lines + ([Message("files.taken.unused", columns=table.column_names(unused))] if unused else [])
