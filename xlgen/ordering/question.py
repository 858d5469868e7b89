"""The ordering question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from xlgen.assessment.question import Marker, Question
from xlgen.ordering.methods import marking_methods
lazy from xlgen.assessment.sheets.handles import Exam, KindFormulas
lazy from xlgen.ordering.formulas.workings import ordering_formulas
lazy from xlgen.ordering.reference.marking import OrderingMarker

Incomplete = Literal["flag", "score"]
AnswersUse = Literal["either", "labels", "texts"]
WrittenAs = Literal["order", "places"]


@dataclass(frozen=True, kw_only=True)
class Ordering(Question):
    kind = "ordering"
    area = "ordering"
    methods = frozendict({method.id: f"methods.{method.id}.name" for method in marking_methods()})
    asked_once = ("written_as",)

    # A ready-made workbook asks for this where the key could be either. Elsewhere it is "order".
    written_as: WrittenAs | None = None
    asked_places: Sequence[int] = ()
    distractors: Sequence[str] = ()
    incomplete: Incomplete | None = None
    answers_use: AnswersUse = "either"
    handed_out: str = ""
    # By two items, such as "A B".
    weights: Mapping[str, float] = field(default_factory=dict)
    continuity_alpha: float = 0.001
    continuity_log10: bool = False

    @property
    def scores_incomplete(self) -> bool:
        return self.incomplete == "score" or bool(self.distractors)

    def marker(self, version: str = "A") -> Marker:
        return OrderingMarker(self, version)

    @staticmethod
    def formulas(exam: Exam) -> KindFormulas:
        return ordering_formulas(exam)
