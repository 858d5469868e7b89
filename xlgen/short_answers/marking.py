"""What the four kinds share in Python: the accepted answers, and marking each different answer once."""

from collections.abc import Sequence

import numpy as np

from xlgen.assessment.checking import check_settings
from xlgen.assessment.grid import Grid
from xlgen.assessment.limits import MAX_CELL_TEXT
from xlgen.assessment.question import VERSIONS, AcceptedOrder, Array, Question
from xlgen.assessment.statuses import Status
from xlgen.errors import XlgenError
from xlgen.spelling.folding import cell_text, folded_lines
from xlgen.spelling.table import NEXT_CELL, UNREADABLE

NO_ANSWER = ("", "-", "ー", "×")

type Verdict = float | Status
"""A share of the points, or why there is none."""


def accepted_answers(question: Question, version: str, *, keep_case: bool = False) -> dict[str, float]:
    """Folded, with their credits, best first. A version with answers of its own takes none of A's further ones."""
    own = question.versions.get(version)
    key, further = question.key, question.also_correct
    if own and (own.key or own.also_correct):
        key, further = own.key or key, own.also_correct
    answers = [AcceptedOrder(each) if isinstance(each, str) else each for each in (key, *further)]
    answers.sort(key=lambda each: -each.credit)
    texts = folded_lines([each.order for each in answers], keep_case=keep_case)
    if not all(texts) or max(map(len, texts)) > MAX_CELL_TEXT:
        raise XlgenError("short_answers.key.empty")
    credits: dict[str, float] = {}
    for text, each in zip(texts, answers, strict=True):
        credits.setdefault(text, each.credit)
    return credits


def all_accepted(question: Question) -> list[str]:
    return [text for version in VERSIONS for text in accepted_answers(question, version)]


class ShortMarker:
    size, cells = 1, 0

    def __init__(self, question: Question, version: str, *, keep_case: bool = False) -> None:
        check_settings(question)
        self.keep_case, self._all_accepted = keep_case, all_accepted(question)
        self.accepted = accepted_answers(question, version, keep_case=keep_case)

    def verdicts(self, texts: Sequence[str]) -> list[Verdict]:
        """For each of the different answers that the class gave, folded."""
        raise NotImplementedError

    def mark(self, answers: Sequence[object] | Grid, wanted: Sequence[str] = ()) -> dict[str, Array]:
        if isinstance(answers, Grid):
            answers = [NEXT_CELL.join(map(cell_text, row)) for row in zip(*answers.columns, strict=True)]
        if not set(map(type, answers)) <= {str}:
            answers = [*map(cell_text, answers)]
        numbers = {answer: number for number, answer in enumerate(dict.fromkeys(answers))}
        texts = folded_lines([*map(str, numbers)], keep_case=self.keep_case)
        verdicts = [
            Status.UNKNOWN
            if UNREADABLE in text
            else Status.BLANK
            if text in NO_ANSWER and text not in self._all_accepted
            else verdict
            for text, verdict in zip(texts, self.verdicts(texts), strict=True)
        ]
        codes = np.array([each if isinstance(each, Status) else Status.OK for each in verdicts], np.int8)
        shares = np.where(
            codes == Status.OK, np.array(verdicts, float), np.where(codes == Status.BLANK, 0, np.nan)
        )
        which = np.fromiter(map(numbers.__getitem__, answers), np.intp, len(answers))
        return {
            "code": codes[which],
            "share": shares[which],
            "named": (codes == Status.OK).astype(np.int8)[which],
        }
