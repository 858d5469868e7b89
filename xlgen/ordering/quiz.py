"""What a teacher sets: questions, their options, and the room to leave in the workbook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

Incomplete = Literal["flag", "score"]
Rounding = Literal["none", "halves", "whole"]
AnswersUse = Literal["either", "labels", "texts"]
Layout = Literal["cell", "item-per-place", "place-per-item"]
Attempt = Literal["first", "last", "best"]

CHOICES: dict[str, tuple[str, ...]] = {
    "incomplete": get_args(Incomplete),
    "rounding": get_args(Rounding),
    "answers_use": get_args(AnswersUse),
    "layout": get_args(Layout),
    "attempt": get_args(Attempt),
}


@dataclass(frozen=True)
class AcceptedOrder:
    order: str
    credit: float = 1


@dataclass(frozen=True)
class Question:
    """One ordering question. Without a key it is room for one, to be typed in the workbook."""

    key: str = ""
    points: float = 1
    method: str = "lm"
    title: str = ""
    items: Mapping[str, str] = field(default_factory=dict)
    also_correct: Sequence[str | AcceptedOrder] = ()
    distractors: Sequence[str] = ()
    incomplete: Incomplete | None = None
    # By two labels, "A B", or by two places in the key, from 0.
    weights: Mapping[str, float] | Mapping[tuple[int, int], float] = field(default_factory=dict)
    rounding: Rounding = "none"
    answers_use: AnswersUse = "either"
    layout: Layout | None = None
    handed_out: str = ""
    continuity_alpha: float = 0.001
    continuity_log10: bool = False
    room: int | None = None

    @property
    def further_orders(self) -> list[AcceptedOrder]:
        return [AcceptedOrder(each) if isinstance(each, str) else each for each in self.also_correct]

    @property
    def scores_incomplete(self) -> bool:
        return self.incomplete == "score" or bool(self.distractors)

    @property
    def is_grid(self) -> bool:
        return self.layout not in (None, "cell")


@dataclass(frozen=True)
class OtherMark:
    """A part of the test that the teacher marks herself, in the answers' column of this name."""

    name: str
    maximum: float


@dataclass(frozen=True)
class Quiz:
    questions: Sequence[Question]
    title: str = ""
    other_marks: Sequence[OtherMark] = ()
    students: int | None = None
    attempt: Attempt = "last"
    # Leave room to type one more accepted order, distractors and other marks in the workbook.
    spare: bool = False
