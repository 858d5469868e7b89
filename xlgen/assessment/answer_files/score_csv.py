"""The CSV of marks: one row for each student and question."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import cast

import numpy as np

from xlgen.ordering.class_list import ClassList
from xlgen.ordering.grid import Grid
from xlgen.ordering.marking import MOVE
from xlgen.ordering.methods.orders import Array
from xlgen.ordering.parsing import BLANK, OK, STATUSES
from xlgen.ordering.quiz import Quiz
from xlgen.ordering.results import class_results
from xlgen.ordering.scheme import schemes
from xlgen.ordering.spelling import TIE, UNKNOWN
from xlgen.output import FORMULA_STARTS, csv_text
from xlgen.readers import Cell, is_blank, shown

COLUMNS = ("id", "name", "question", "answer", "status", "mark")
_ROWS_AT_ONCE = 20_000
_NEEDS_QUOTES = ',"\r\n'


class ScoreCsv:
    """Write `header`, then `lines(start)` for each of `starts`. The tallies grow as the lines are made.

    `flagged` counts the answers that have no mark by their cause: a status, or "override".
    """

    def __init__(self, quiz: Quiz, class_list: ClassList, wanted: Sequence[str]) -> None:
        self.quiz, self.class_list, self.wanted = quiz, class_list, wanted
        self.schemes = schemes(quiz, keys_needed=False)
        self.header = ",".join([*COLUMNS, *wanted]) + "\n"
        self.starts = range(0, len(class_list), max(_ROWS_AT_ONCE // len(self.schemes), 1_000))
        self.flagged: Counter[str] = Counter()
        self.tally: Counter[str] = Counter()

    def lines(self, start: int) -> str:
        some = slice(start, start + self.starts.step)
        part = _part(self.class_list, some)
        marked = class_results(self.quiz, self.schemes, part, self.wanted)
        self.tally["absent"] += int((~marked.present).sum())
        ids, names = _cells(part.ids), _cells(_names(part))
        by_question = []
        for index, results in marked.questions.items():
            self._count(results, part.overrides.get(index), marked.present)
            answers = _cells(_as_given(part.answers[index], self.class_list.answers[index], start))
            columns = [ids, names, [str(index + 1)] * len(ids), answers, results["status"].tolist()]
            columns += [
                _cells(results[name].tolist()) if name == MOVE else _numbers(results[name])
                for name in ("mark", *self.wanted)
            ]
            by_question.append(map(",".join, zip(*columns, strict=True)))
        return "\n".join(chain.from_iterable(zip(*by_question, strict=True))) + "\n"

    def _count(self, results: dict[str, Array], overrides: Sequence[Cell] | None, present: Array) -> None:
        code, has_mark = results["code"], ~np.isnan(results["mark"])
        overridden = ~np.array([*map(is_blank, overrides)]) if overrides else np.zeros(len(code), bool)
        causes = np.bincount(code[present & ~has_mark & ~overridden], minlength=len(STATUSES))
        self.flagged.update(dict(zip(STATUSES, causes.tolist(), strict=True)))
        self.flagged["override"] += int((~has_mark & overridden).sum())
        self.tally["marked"] += int(has_mark.sum())
        self.tally["overridden"] += int((has_mark & overridden).sum())
        self.tally["incomplete"] += int((has_mark & ~overridden & (code != OK) & (code != BLANK)).sum())


def _part(whole: ClassList, some: slice) -> ClassList:
    """Some of the students, with each grid joined into texts."""
    return ClassList(
        ids=whole.ids[some],
        names=whole.names[some],
        emails=whole.emails[some],
        answers=[
            replace(each, columns=[column[some] for column in each.columns]).joined()
            if isinstance(each, Grid)
            else each[some]
            for each in whole.answers
        ],
        overrides={index: cells[some] for index, cells in whole.overrides.items()},
        other_marks={index: cells[some] for index, cells in whole.other_marks.items()},
    )


def _names(students: ClassList) -> Sequence[str]:
    """The CSV has no column for the email, so it stands in for a student who has nothing else."""
    names = students.names or [""] * len(students)
    if not students.emails:
        return names
    return [
        name if own or name else email
        for own, name, email in zip(students.ids, names, students.emails, strict=True)
    ]


def _as_given(answers: Sequence[Cell] | Grid, source: Sequence[Cell] | Grid, start: int) -> Sequence[Cell]:
    """Ranks that make no order are shown cell by cell."""
    assert not isinstance(answers, Grid)
    if not isinstance(source, Grid):
        return answers
    return [
        " | ".join(shown(column[row]) for column in source.columns) if text in (TIE, UNKNOWN) else text
        for row, text in enumerate(answers, start)
    ]


def _cells(cells: Sequence[Cell]) -> Sequence[str]:
    """Users' texts as CSV cells. One search of the whole column usually shows that none needs any change."""
    texts = cast(Sequence[str], cells)
    try:
        whole = "\0" + "\0".join(texts)
    except TypeError:
        return _cells([shown(cell) for cell in cells])
    if any(start in whole and "\0" + start in whole for start in FORMULA_STARTS):
        texts = list(map(csv_text, texts))
    if any(character in whole for character in _NEEDS_QUOTES):
        needs_quotes = re.compile(f"[{_NEEDS_QUOTES}]").search
        texts = ['"' + text.replace('"', '""') + '"' if needs_quotes(text) else text for text in texts]
    return texts


def _numbers(values: Array) -> list[str]:
    """A column has few distinct values, so each is put into digits once."""
    distinct, which = np.unique(values, return_inverse=True)
    texts: list[str] = (
        np.array([number_text(each) for each in distinct.tolist()], object).take(which).tolist()
    )
    return texts


@lru_cache(maxsize=100_000)
def number_text(value: float) -> str:
    """To twelve decimals or fifteen digits, so that 0.1 + 0.2 is 0.3. Never with an exponent."""
    if value != value:
        return ""
    decimals = min(12, 15 - len(str(int(abs(value)))))
    text = f"{value:.{decimals}f}".rstrip("0").removesuffix(".")
    return "0" if text == "-0" else text
