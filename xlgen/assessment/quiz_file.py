"""A quiz file to a `Quiz`. Types are checked here; what the settings mean is checked by `schemes`."""

import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from xlgen.errors import Message, XlgenError
from xlgen.ordering.limits import MAX_POINTS, MAX_STUDENTS
from xlgen.ordering.quiz import (
    CHOICES,
    AcceptedOrder,
    AnswersUse,
    Attempt,
    Incomplete,
    Layout,
    OtherMark,
    Question,
    Quiz,
    Rounding,
)
from xlgen.ordering.scheme import schemes
from xlgen.ordering.spelling import TIE
from xlgen.readers import heading_key, read_text


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _as_order(value: object) -> object:
    """A list of labels or of whole texts, written as one would type it in a cell."""
    if not isinstance(value, list):
        return _as_text(value)
    names = [name for each in value if isinstance(name := _as_text(each), str) and name.strip()]
    if len(names) != len(value) or len(names) < 2 or any(";" in name for name in names):
        return value
    # Between semicolons, A=D would be an item's text and not a tie.
    has_ties = any(TIE in name for name in names) and not any(" " in name for name in names)
    return (" " if has_ties else "; ").join(names)


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _as_accepted(value: object) -> object:
    return value if isinstance(value, dict) else {"order": value}


_Text = Annotated[str, BeforeValidator(_as_text)]
_Order = Annotated[str, BeforeValidator(_as_order)]
_ONE_OR_MORE = BeforeValidator(_as_list)


class _Table(BaseModel):
    """A setting that is left out stays None here, and takes its default from the classes in quiz.py."""

    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    def given(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.model_fields_set}


class _Accepted(_Table):
    order: _Order
    credit: float | None = None


class _OtherMark(_Table):
    name: Annotated[str, Field(pattern=r"\S")]
    maximum: Annotated[float, Field(gt=0, le=MAX_POINTS)]


class _Defaults(_Table):
    """What may be set once for every question."""

    points: float | None = None
    method: str | None = None
    incomplete: Incomplete | None = None
    rounding: Rounding | None = None
    answers_use: AnswersUse | None = None
    layout: Layout | None = None
    continuity_alpha: float | None = None
    continuity_log10: bool | None = None
    room: Annotated[int, Field(gt=1)] | None = None


class _Question(_Defaults):
    key: _Order | None = None
    title: _Text | None = None
    items: dict[str, _Text] | None = None
    also_correct: Annotated[list[Annotated[_Accepted, BeforeValidator(_as_accepted)]], _ONE_OR_MORE] = []
    distractors: Annotated[list[_Text], _ONE_OR_MORE] = []
    weights: dict[str, float] | None = None
    handed_out: _Order | None = None


class _Quiz(_Defaults):
    title: _Text | None = None
    students: Annotated[int, Field(gt=0, le=MAX_STUDENTS)] | None = None
    attempt: Attempt | None = None
    spare: bool | None = None
    question: Annotated[list[_Question], _ONE_OR_MORE]
    other_mark: Annotated[list[_OtherMark], _ONE_OR_MORE] = []


_TABLES: dict[str, type[_Table]] = {
    "question": _Question,
    "other_mark": _OtherMark,
    "also_correct": _Accepted,
}


def load_quiz(path: Path) -> Quiz:
    """Read and check a quiz file. An error names the file, the question and the setting."""
    text = read_text(path)
    try:
        settings = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _in_file(path, _syntax_problem(text, error)) from error
    try:
        quiz = _quiz(_Quiz.model_validate(settings))
        schemes(quiz, keys_needed=False)
    except ValidationError as error:
        # A misspelt name also makes the right one missing, and is the more useful to hear of.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise _in_file(path, _setting_problem(first)) from error
    except XlgenError as error:
        raise _in_file(path, error) from error
    return quiz


def _in_file(path: Path, problem: Message) -> XlgenError:
    return XlgenError("files.place.problem", where=path, problem=problem)


def _quiz(typed: _Quiz) -> Quiz:
    settings = typed.given()
    defaults = {name: settings.pop(name) for name in _Defaults.model_fields if name in settings}
    questions = []
    for number, each in enumerate(settings.pop("question"), start=1):
        own = defaults | each.given()
        if each.also_correct:
            own["also_correct"] = [
                further.order if further.credit is None else AcceptedOrder(**further.given())
                for further in each.also_correct
            ]
        if not own.get("key") and not own.get("room"):
            raise XlgenError(
                "ordering.setting.in_question", number=number, problem=Message("files.quiz.no_key")
            )
        questions.append(Question(**own))
    other_marks = [OtherMark(**each.given()) for each in settings.pop("other_mark", [])]
    names = [heading_key(each.name) for each in other_marks]
    for index, each in enumerate(other_marks):
        if names[index] in names[:index]:
            raise XlgenError("files.quiz.mark_twice", name=each.name)
    return Quiz(questions, other_marks=other_marks or (), **settings)


def _syntax_problem(text: str, error: Exception) -> Message:
    lines = text.rstrip().split("\n")
    place = re.search(r"at line (\d+)", str(error))
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1].strip()
    if re.search("overwrite|twice", str(error)):
        kind = "twice"
    elif re.search("[“”‘’＝＂\u3000\xa0]", re.sub('"[^"]*"', "", lines[number - 1])):
        kind = "typographic"
    else:
        kind = "syntax"
    return Message(f"files.quiz.{kind}", number=number, line=line[:60])


def _setting_problem(error: ErrorDetails) -> Message:
    path = list(error["loc"])
    table: type[_Table] = _Quiz
    wrappers = []
    while len(path) > 2 and path[0] in _TABLES:
        table = _TABLES[str(path[0])]
        wrappers.append((str(path[0]), int(path[1]) + 1))
        del path[:2]
    problem = _field_problem(error, table, str(path[0]))
    for name, number in reversed(wrappers):
        key = "ordering.setting.in_question" if name == "question" else "files.quiz.in_entry"
        problem = Message(key, name=name, number=number, problem=problem)
    return problem


def _field_problem(error: ErrorDetails, table: type[_Table], name: str) -> Message:
    if error["type"] == "extra_forbidden":
        if table is _Quiz and name in _Question.model_fields:
            return Message("files.quiz.belongs_in_question", name=name)
        if table is not _Quiz and name in _Quiz.model_fields:
            return Message("files.quiz.belongs_at_top", name=name)
        if close := get_close_matches(name.lower(), table.model_fields, n=1):
            return Message("files.quiz.did_you_mean", name=name, meant=close[0])
        return Message("files.quiz.unknown", name=name, known=", ".join(sorted(table.model_fields)))
    if name in CHOICES:
        known = ", ".join(CHOICES[name])
        return Message("ordering.setting.not_a_choice", setting=name, value=error["input"], known=known)
    expected = Message(f"files.quiz.expected.{name}", students=MAX_STUDENTS)
    problem = "missing" if error["type"] == "missing" else "wrong_type"
    return Message(f"files.quiz.{problem}", name=name, expected=expected)
