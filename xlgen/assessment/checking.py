"""The checks of a quiz that are the same for every kind of question."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args, get_origin, get_type_hints

from xlgen.assessment import limits
from xlgen.assessment.question import VERSIONS, Marker, Question, QuestionKind
from xlgen.assessment.quiz import OtherMark, Quiz
from xlgen.assessment.versions import paper_numbers
from xlgen.errors import XlgenError, inside

# By the question's index, and then by the version's letter.
type Markers = dict[int, dict[str, Marker]]

_HINTS: dict[type, dict[str, Any]] = {}


def hints_of(shape: type) -> dict[str, Any]:
    if shape not in _HINTS:
        _HINTS[shape] = get_type_hints(shape)
    return _HINTS[shape]


def setting_choices(kind: type[Question | Quiz]) -> dict[str, tuple[str, ...]]:
    """The settings that take one of a few words, and those words."""
    return {
        setting: get_args(option)
        for setting, hint in hints_of(kind).items()
        for option in (hint, *get_args(hint))
        if get_origin(option) is Literal
    }


def takes(kind: QuestionKind, setting: str, value: object, kinds: Mapping[str, QuestionKind]) -> bool:
    """Whether a setting that is given once for all the questions is meant for this kind."""
    if setting == "method":
        # A method that no kind has goes to the first, which refuses it.
        owners = [each for each in kinds.values() if value in tuple(each.methods)]
        return kind in (owners or [*kinds.values()][:1])
    if setting in ("layout", "room"):
        return kind is next(iter(kinds.values()))
    return setting in kind.__dataclass_fields__


def _check_choices(owner: Question | Quiz) -> None:
    for setting, allowed in setting_choices(type(owner)).items():
        if (value := getattr(owner, setting)) not in (None, *allowed):
            raise XlgenError("question.not_a_choice", setting=setting, value=value, known=", ".join(allowed))


def check_settings(question: Question) -> None:
    """Refuse what is wrong whatever the key."""
    if question.method and question.method not in question.methods:
        known = ", ".join(question.methods) or "-"
        raise XlgenError("question.not_a_marking_method", name=question.method, known=known)
    _check_choices(question)
    if not 0 < question.points <= limits.MAX_POINTS:
        raise XlgenError("question.points")
    if question.room is not None and question.room < 1:
        raise XlgenError("question.room", low=limits.MIN_ITEMS, limit=limits.MAX_ITEMS)
    if len(question.also_correct) >= limits.MAX_ORDERS:
        raise XlgenError("question.too_many_orders", limit=limits.MAX_ORDERS)
    if not all(0 < further.credit <= 1 for further in question.further_answers):
        raise XlgenError("question.credit")


def check_quiz(quiz: Quiz, *, keys_needed: bool = True) -> Markers:
    """Refuse whatever is contradictory, naming its question. A question that is only room gets no markers."""
    if not 0 < len(quiz.questions) <= limits.MAX_QUESTIONS:
        raise XlgenError("commands.limit.questions", count=len(quiz.questions), limit=limits.MAX_QUESTIONS)
    markers = {}
    for index, question in enumerate(quiz.questions):
        with inside("question.in_question", number=index + 1):
            check_settings(question)
            if strays := [letter for letter in question.versions if letter not in tuple(VERSIONS[1:])]:
                raise XlgenError("question.version_letter", version=strays[0])
            if question.key or keys_needed:
                markers[index] = _markers(question)
    paper_numbers(quiz)
    _check_choices(quiz)
    if quiz.one_key_for_all and len(quiz.versions) > 1:
        raise XlgenError("question.one_key_and_versions")
    boundaries = set(quiz.grades.values())
    if len(boundaries) < len(quiz.grades) or not all(0 <= least <= 100 for least in boundaries):
        raise XlgenError("question.grades")
    _check_other_marks(quiz.other_marks)
    return markers


def _markers(question: Question) -> dict[str, Marker]:
    markers = dict.fromkeys(VERSIONS, question.marker())
    for letter in question.versions:
        with inside("question.in_version", version=letter):
            markers[letter] = question.marker(letter)
    return markers


def _check_other_marks(other_marks: Sequence[OtherMark]) -> None:
    if len(other_marks) > limits.MAX_OTHER_MARKS:
        raise XlgenError("commands.limit.other_marks", count=len(other_marks), limit=limits.MAX_OTHER_MARKS)
    for other in other_marks:
        if not 0 < other.maximum <= limits.MAX_POINTS:
            raise XlgenError("question.maximum", name=other.name)
