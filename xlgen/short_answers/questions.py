"""The four kinds' settings."""

from dataclasses import dataclass

from xlgen.assessment.question import Marker, Question
lazy from xlgen.assessment.sheets.handles import Exam, KindFormulas
lazy from xlgen.short_answers.choice import ChoiceMarker
lazy from xlgen.short_answers.choices import ChoicesMarker
lazy from xlgen.short_answers.number import NumberMarker
lazy from xlgen.short_answers.text import TextMarker
lazy from xlgen.short_answers.workings import short_answer_formulas


@dataclass(frozen=True, kw_only=True)
class ShortAnswer(Question):
    area = "short_answers"

    @staticmethod
    def formulas(exam: Exam) -> KindFormulas:
        return short_answer_formulas(exam)


@dataclass(frozen=True, kw_only=True)
class Choice(ShortAnswer):
    kind = "choice"

    def marker(self, version: str = "A") -> Marker:
        return ChoiceMarker(self, version)


@dataclass(frozen=True, kw_only=True)
class Choices(ShortAnswer):
    kind = "choices"
    methods = frozendict(binary="methods.binary.name", right_minus_wrong="short_answers.right_minus_wrong")

    def marker(self, version: str = "A") -> Marker:
        return ChoicesMarker(self, version)


@dataclass(frozen=True, kw_only=True)
class Text(ShortAnswer):
    kind = "text"

    match_case: bool = False

    def marker(self, version: str = "A") -> Marker:
        return TextMarker(self, version)


@dataclass(frozen=True, kw_only=True)
class Number(ShortAnswer):
    kind = "number"

    tolerance: float = 0

    def marker(self, version: str = "A") -> Marker:
        return NumberMarker(self, version)
