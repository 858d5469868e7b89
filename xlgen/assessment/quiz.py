"""A whole test, and the room to leave for it in a workbook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from xlgen.assessment.question import VERSIONS, Question

Attempt = Literal["first", "last", "best"]
TotalRounding = Literal["none", "tenths", "halves", "whole"]

ABSENT_CODES = ("abs", "absent", "欠", "欠席", "公欠", "欠試", "未受験", "休", "休み")


@dataclass(frozen=True)
class OtherMark:
    """A part of the test that the teacher marks herself."""

    name: str
    maximum: float
    topic: str = ""


@dataclass(frozen=True)
class Quiz:
    questions: Sequence[Question]
    title: str = ""
    other_marks: Sequence[OtherMark] = ()
    # The least percentage for each grade.
    grades: Mapping[str, float] = field(default_factory=dict)
    absent_codes: Sequence[str] = ABSENT_CODES
    attempt: Attempt = "last"
    total_rounding: TotalRounding = "none"
    # The answers name versions, and the teacher has said that one key serves them all.
    one_key_for_all: bool = False
    students: int | None = None
    # Leave room to type one more accepted answer, distractors and other marks in the workbook.
    spare: bool = False
    # A ready-made workbook does not know its questions. They share this many rows of workings.
    shared_rows: int | None = None

    @property
    def versions(self) -> str:
        """The letters from A to the last version that any question has."""
        last = max(("A", *(letter for question in self.questions for letter in question.versions)))
        return VERSIONS[: VERSIONS.index(last) + 1]
