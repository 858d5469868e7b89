"""What every kind of question has, and what a kind must supply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal, Protocol

lazy from numpy.typing import NDArray

lazy from xlgen.assessment.grid import Grid
lazy from xlgen.assessment.sheets.handles import Exam, KindFormulas

type Array = NDArray[Any]
Rounding = Literal["none", "halves", "whole"]
Layout = Literal["cell", "item-per-place", "place-per-item"]

VERSIONS = "ABCD"
STEPS_PER_POINT = frozendict(none=0, halves=2, whole=1)


@dataclass(frozen=True)
class AcceptedOrder:
    """A further right answer, of any kind of question."""

    order: str
    credit: float = 1


@dataclass(frozen=True)
class Version:
    """What differs on one version's paper. An empty key means that version A's serves."""

    key: str = ""
    number: int | None = None
    also_correct: Sequence[str | AcceptedOrder] = ()


@dataclass(frozen=True, kw_only=True)
class Question:
    """The settings that all kinds share. Without a key, a question is room for one in the workbook.

    A kind is a subclass. Each field that it adds is a setting of the quiz file, and gets a column on the
    Questions sheet or, if it is a mapping, a table on the Items sheet. The catalogue `area` has the kind's
    name as `kind.<kind>`, and a setting's words as `setting.<field>.name`, `.help` and `.<choice>`.
    """

    kind: ClassVar[str]
    area: ClassVar[str]
    # The ids that `method` may have, and the catalogue's key for each one's name. The first is the default.
    methods: ClassVar[Mapping[str, str]] = frozendict()
    # Settings that a workbook asks for once, above the questions, because no default is safe.
    asked_once: ClassVar[Sequence[str]] = ()

    key: str = field(default="", kw_only=False)
    points: float = 1
    method: str = ""
    title: str = ""
    topic: str = ""
    rounding: Rounding = "none"
    items: Mapping[str, str] = field(default_factory=dict)
    also_correct: Sequence[str | AcceptedOrder] = ()
    versions: Mapping[str, Version] = field(default_factory=dict)
    layout: Layout | None = None
    room: int | None = None

    @property
    def further_answers(self) -> list[AcceptedOrder]:
        return [AcceptedOrder(each) if isinstance(each, str) else each for each in self.also_correct]

    @property
    def is_grid(self) -> bool:
        return self.layout not in (None, "cell")

    @classmethod
    def own_settings(cls) -> list[str]:
        shared = {each.name for each in fields(Question)}
        return [each.name for each in fields(cls) if each.name not in shared]

    def marker(self, version: str = "A") -> Marker:
        """The reference, for one version's answers. It raises `XlgenError` for a bad key or setting."""
        raise NotImplementedError

    @staticmethod
    def formulas(exam: Exam) -> KindFormulas:
        """Add the workings for all the questions of this kind. Kinds that share this function share one call."""
        raise NotImplementedError


type QuestionKind = type[Question]


class Marker(Protocol):
    """One version of one question, checked and ready to mark."""

    @property
    def size(self) -> int:
        """How many items a whole answer names: 1 for a kind that has no list of items."""

    @property
    def cells(self) -> int:
        """How many columns a grid of it can have, or 0 for a kind that takes no grid."""

    def mark(self, answers: Sequence[object] | Grid, wanted: Sequence[str] = ()) -> dict[str, Array]:
        """An entry for each answer under `code` (its `Status`), `share`, and those wanted that the kind has.

        `share` runs from 0 to 1. It is 0 for a blank answer, and NaN for one that is held back. Every kind
        has `named`, which counts the items that the answer names; `move` holds texts, and the rest numbers.
        """
