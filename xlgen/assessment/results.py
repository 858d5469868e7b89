"""Every row's marks: the reference for the workbook's Marks sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from xlgen.assessment.checking import Markers, check_quiz
from xlgen.assessment.grid import Grid
from xlgen.assessment.question import Array, Marker
from xlgen.assessment.quiz import Quiz
from xlgen.assessment.responses import Responses
from xlgen.assessment.rounding import rounded
from xlgen.assessment.statuses import Status
from xlgen.assessment.versions import paper_numbers, version_letters
from xlgen.readers.numbers import typed_mark
from xlgen.students.absence import says_nothing

type Results = dict[str, Array]


@dataclass(frozen=True)
class ClassResults:
    """Results row for row, by the index of each question that has a key.

    A question has its marker's results, `mark`, `overridden`, and `paper`: the index of the answers that were
    marked. NaN is a mark that is held back, or an absent student's.
    """

    quiz: Quiz
    responses: Responses
    questions: dict[int, Results]
    other_marks: list[Array]
    present: Array

    @property
    def parts(self) -> list[Array]:
        return [*(results["mark"] for results in self.questions.values()), *self.other_marks]

    @cached_property
    def totals(self) -> Array:
        return sum(self.parts, np.where(self.present, 0, np.nan))


def class_results(
    quiz: Quiz, responses: Responses, wanted: Sequence[str] = (), markers: Markers | None = None
) -> ClassResults:
    """`markers` are those of `check_quiz`, for a caller that marks in batches."""
    markers = markers or check_quiz(quiz, keys_needed=False)
    count, papers = len(responses), paper_numbers(quiz)
    letters = (
        np.array(version_letters(responses.versions) or [""] * count) if len(papers) > 1 else np.array([])
    )
    sat = {letter: letters == letter for letter in papers}
    questions = {}
    for index, own in markers.items():
        if quiz.questions[index].versions or any(paper[index] != index for paper in papers.values()):
            by_version = [(sat[letter], own[letter], paper[index]) for letter, paper in papers.items()]
            questions[index] = _by_version(responses, by_version, wanted)
        else:
            questions[index] = _marked(own["A"], responses.answers[index], wanted)
            questions[index]["paper"] = np.broadcast_to(index, count)
    present = _present(quiz, responses, questions)
    for index, results in questions.items():
        question = quiz.questions[index]
        typed, overridden = _typed(responses.overrides.get(index), question.points, count)
        marks = np.where(overridden, typed, rounded(results["share"], question.points, question.rounding))
        results["mark"], results["overridden"] = np.where(present, marks, np.nan), overridden & present
        results["code"] = np.where(present, results["code"], np.int8(Status.BLANK))
    others = enumerate(quiz.other_marks)
    other_marks = [_typed(responses.other_marks.get(index), each.maximum, count)[0] for index, each in others]
    return ClassResults(quiz, responses, questions, other_marks, present)


def _marked(marker: Marker, answers: Sequence[object] | Grid, wanted: Sequence[str]) -> Results:
    # Another version may have a grid under this question's number.
    return marker.mark(
        answers.joined() if isinstance(answers, Grid) and not marker.cells else answers, wanted
    )


def _by_version(
    responses: Responses, versions: Sequence[tuple[Array, Marker, int]], wanted: Sequence[str]
) -> Results:
    """Each version's rows, with its marker and its paper's index. A row of no known version is ambiguous."""
    count = len(responses)
    merged = {
        "code": np.full(count, Status.AMBIGUOUS, np.int8),
        "paper": np.full(count, versions[0][2], np.uint8),
    }
    for rows, marker, paper in versions:
        answers, chosen = responses.answers[paper], rows.tolist()
        if isinstance(answers, Grid):
            answers = answers.with_columns([list(compress(column, chosen)) for column in answers.columns])
        else:
            answers = list(compress(answers, chosen))
        merged["paper"][rows] = paper
        for name, values in _marked(marker, answers, wanted).items():
            if name not in merged:
                merged[name] = (
                    np.full(count, "", object) if values.dtype == object else np.full(count, np.nan)
                )
            merged[name][rows] = values
    return merged


def _present(quiz: Quiz, responses: Responses, questions: Mapping[int, Results]) -> Array:
    """A row was sat if it earned something, or has any cell that is neither empty nor an absence code."""
    present = np.zeros(len(responses), bool)
    for results in questions.values():
        present |= results["share"] > 0
    papers = {paper[index] for paper in paper_numbers(quiz).values() for index in questions}
    columns = [column for paper in sorted(papers) for column in responses.columns_of(paper)]
    columns += [cells for index, cells in responses.overrides.items() if index in questions]
    for cells in filter(len, (*columns, *responses.other_marks.values())):
        rows = np.flatnonzero(~present)
        present[rows] = ~says_nothing([cells[row] for row in rows.tolist()], quiz.absent_codes)
    return present


def _typed(cells: Sequence[object] | None, maximum: float, count: int) -> tuple[Array, Array]:
    """The teacher's marks, NaN unless from 0 to the maximum, and where she typed anything."""
    if not cells:
        return np.full(count, np.nan), np.zeros(count, bool)
    texts = {cell: typed_mark(cell, maximum) for cell in set(cells) if cell is None or isinstance(cell, str)}
    marks = np.array([texts[cell] if cell in texts else typed_mark(cell, maximum) for cell in cells], float)
    return np.where((marks >= 0) & (marks <= maximum), marks, np.nan), ~np.isnan(marks)
