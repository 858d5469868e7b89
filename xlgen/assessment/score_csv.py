"""The CSV files that `xlgen score` writes. Each gives its text in batches, and counts what it has written."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import cast

import numpy as np

from xlgen.assessment.checking import check_quiz
from xlgen.assessment.grid import SHARED_PLACE, Grid
from xlgen.assessment.question import Array
from xlgen.assessment.quiz import Quiz
from xlgen.assessment.responses import Responses
from xlgen.assessment.results import Results, class_results
from xlgen.assessment.statuses import STATUSES, Status
from xlgen.output import csv_cells, csv_numbers
from xlgen.readers import Cell, shown
from xlgen.spelling.table import UNREADABLE
from xlgen.students.people import People
lazy from xlgen.assessment.totals import Totals

_ROWS_AT_ONCE = 20_000
_STATUS_NAMES = np.array(STATUSES, object)


class MarksCsv:
    """One row for each student and question.

    `flagged` counts the answers that have no mark by their cause: a status, or "override".
    """

    def __init__(self, quiz: Quiz, responses: Responses, wanted: Sequence[str]) -> None:
        self.quiz, self.responses, self.wanted = quiz, responses, wanted
        self.markers = check_quiz(quiz, keys_needed=False)
        self.header = ",".join(["id,name,question,answer,status,mark", *wanted]) + "\n"
        self.starts = range(0, len(responses), max(_ROWS_AT_ONCE // len(self.markers), 2_000))
        self.flagged: Counter[str] = Counter()
        self.tally: Counter[str] = Counter(marked=0, incomplete=0, overridden=0, absent=0)

    def lines(self, start: int) -> str:
        part = self.responses.part(slice(start, start + self.starts.step))
        marked = class_results(self.quiz, part, self.wanted, self.markers)
        self.tally["absent"] += int((~marked.present).sum())
        ids, names, empty = csv_cells(part.people.ids), csv_cells(_names(part.people)), [""] * len(part)
        given = [_texts(answers) for answers in part.answers]
        by_question = []
        for index, results in marked.questions.items():
            self._count(results, marked.present)
            answers = given[index]
            if (results["paper"] != index).any():
                answers = [given[paper][row] for row, paper in enumerate(results["paper"].tolist())]
            columns = [
                ids,
                names,
                [str(index + 1)] * len(ids),
                answers,
                _STATUS_NAMES[results["code"]].tolist(),
            ]
            for values in map(results.get, ("mark", *self.wanted)):
                if values is None:
                    columns.append(empty)
                else:
                    columns.append(
                        csv_cells(values.tolist()) if values.dtype == object else csv_numbers(values)
                    )
            by_question.append(map(",".join, zip(*columns, strict=True)))
        return "\n".join(chain.from_iterable(zip(*by_question, strict=True))) + "\n"

    def _count(self, results: Results, present: Array) -> None:
        code, has_mark, overridden = results["code"], ~np.isnan(results["mark"]), results["overridden"]
        causes = np.bincount(code[present & ~has_mark & ~overridden], minlength=len(STATUSES))
        self.flagged.update(dict(zip(STATUSES, causes.tolist(), strict=True)))
        self.flagged["override"] += int((~has_mark & overridden).sum())
        self.tally["marked"] += int(has_mark.sum())
        self.tally["incomplete"] += int((has_mark & ~overridden & (code > Status.BLANK)).sum())
        self.tally["overridden"] += int((has_mark & overridden).sum())


class TotalsCsv:
    """One row for each student."""

    def __init__(self, totals: Totals) -> None:
        self.totals, self._names = totals, _names(totals.people)
        self.header = (
            ",".join(["id,name,class,status,total,percent,grade,rank", *csv_cells([*totals.topics])]) + "\n"
        )
        self.starts = range(0, len(totals.rows), _ROWS_AT_ONCE)
        self.flagged: Counter[str] = Counter()
        self.tally = Counter(
            {f"totals_{each}": int((totals.statuses == each).sum()) for each in ("ok", "absent", "check")}
        )
        # Students with the same total, or the same reason for none, share these cells, which are put together once.
        outcomes = np.where(totals.statuses == "absent", -1, totals.totals)
        distinct, self._outcomes = np.unique(outcomes, return_inverse=True)
        some = np.zeros(len(distinct), int)
        some[self._outcomes] = np.arange(len(outcomes))
        columns = (
            totals.statuses[some].tolist(),
            csv_numbers(totals.totals[some]),
            csv_numbers(totals.percents[some]),
            csv_cells(totals.grades[some].tolist()),
            csv_numbers(totals.ranks[some]),
        )
        self._cells = np.array([*map(",".join, zip(*columns, strict=True))], object)

    def lines(self, start: int) -> str:
        some, people = slice(start, start + self.starts.step), self.totals.people
        ids = people.ids[some]
        columns = [
            *map(csv_cells, (ids, self._names[some], people.classes[some] or [""] * len(ids))),
            self._cells[self._outcomes[some]].tolist(),
            *(csv_numbers(values[some]) for values in self.totals.topics.values()),
        ]
        return "\n".join(map(",".join, zip(*columns, strict=True))) + "\n"


def _names(people: People) -> Sequence[str]:
    """The CSV has no column for the email, so it stands in for a student who has nothing else."""
    if not any(people.emails):
        return people.names
    rows = zip(people.ids, people.names, people.emails, strict=True)
    return [name if own or name else email for own, name, email in rows]


def _texts(answers: Sequence[Cell] | Grid) -> Sequence[str]:
    """A grid is shown as its order or, if its places make none, cell by cell."""
    if isinstance(answers, Grid):
        rows = zip(answers.joined(), *answers.columns, strict=True)
        answers = [
            " | ".join(map(shown, cells)) if text == SHARED_PLACE or UNREADABLE in text else text
            for text, *cells in rows
        ]
    try:
        return csv_cells(cast(Sequence[str], answers))
    except TypeError:
        return csv_cells([*map(shown, answers)])
