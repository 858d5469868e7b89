"""A quiz file to a `Quiz`. Types are checked here, and what the settings mean by `check_quiz`.

The settings of each part of the file are the fields of its dataclass.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Any, Literal, Union, get_args, get_origin
lazy from difflib import get_close_matches

from xlgen.assessment.checking import check_quiz, hints_of, takes
from xlgen.assessment.limits import FORMAT_VERSION, MAX_STUDENTS
from xlgen.assessment.question import AcceptedOrder, Question, QuestionKind
from xlgen.assessment.quiz import OtherMark, Quiz
from xlgen.errors import Message, XlgenError, inside, naming_the_file
from xlgen.readers import heading_key, read_text

# These hold an answer as it would be typed in a cell.
_ANSWERS = ("key", "order", "handed_out")
_NOT_IN_FILES = ("questions", "other_marks", "shared_rows")
_EXPECTED = frozendict({str: "text", float: "number", int: "whole", bool: "switch", Mapping: "table"})


class _Decimal(str):
    """A number with a point, as it was typed: the key 3.10 is not always the key 3.1."""


def load_quiz(path: Path, kinds: Mapping[str, QuestionKind]) -> Quiz:
    """Read and check a quiz file. An error names the file, the question and the setting."""
    text = read_text(path)
    with naming_the_file(path):
        try:
            settings = tomllib.loads(text, parse_float=lambda typed: _Decimal(typed.replace("_", "")))
        except (ValueError, RecursionError) as error:
            raise _syntax_error(text, error) from error
        quiz = _quiz(settings, kinds)
        check_quiz(quiz, keys_needed=False)
    return quiz


def _settings(shape: type) -> dict[str, Any]:
    hints = hints_of(shape)
    return {each.name: hints[each.name] for each in fields(shape) if each.name not in _NOT_IN_FILES}


def _quiz(settings: dict[str, Any], kinds: Mapping[str, QuestionKind]) -> Quiz:
    if settings.pop("format", 1) not in range(1, FORMAT_VERSION + 1):
        raise XlgenError("files.quiz.too_new")
    of_questions = {name: hint for kind in kinds.values() for name, hint in _settings(kind).items()}
    shared = {name for name, hint in of_questions.items() if get_origin(hint) not in (Mapping, Sequence)}
    shared = shared - {"key", "title"} | {"kind"}
    for name in of_questions.keys() & settings.keys() - shared - {"title"}:
        raise XlgenError("files.quiz.belongs_in_question", name=name)
    _refuse_unknown(settings, {*_settings(Quiz), *shared, "question", "other_mark"})
    if "question" not in settings:
        raise _wrong("missing", "question", "question")
    defaults = {name: settings.pop(name) for name in shared & settings.keys()}
    questions, other_marks = [], []
    for number, table in _tables(settings, "question"):
        with inside("question.in_question", number=number):
            questions.append(_question(table, defaults, kinds))
    for number, table in _tables(settings, "other_mark"):
        with inside("files.quiz.in_entry", name="other_mark", number=number):
            other_marks.append(OtherMark(**_values(OtherMark, table)))
    names = [heading_key(each.name) for each in other_marks]
    for other, name in zip(other_marks, names, strict=True):
        if not other.name.strip() or names.count(name) > 1:
            raise XlgenError("files.quiz.mark_twice", name=other.name)
    quiz = Quiz(questions, other_marks=other_marks or (), **_values(Quiz, settings))
    if quiz.students is not None and not 0 < quiz.students <= MAX_STUDENTS:
        raise XlgenError("commands.limit.students", count=quiz.students, limit=MAX_STUDENTS)
    return quiz


def _tables(settings: dict[str, Any], name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    tables = _as_list(settings.pop(name, []))
    if not all(isinstance(each, dict) for each in tables):
        raise _wrong("wrong_type", name, name)
    return enumerate(tables, start=1)


def _question(table: dict[str, Any], defaults: dict[str, Any], kinds: Mapping[str, QuestionKind]) -> Question:
    name = (defaults | table).get("kind", next(iter(kinds)))
    kind = kinds[_one_of(tuple(kinds), name, "kind")]
    table = {name: value for name, value in defaults.items() if takes(kind, name, value, kinds)} | table
    table.pop("kind", None)
    for setting in table.keys() - _settings(kind).keys():
        if any(setting in _settings(other) for other in kinds.values()):
            raise XlgenError("files.quiz.other_kind", name=setting, kind=name)
    # Only a kind with part credit has an answer of several parts, which a list could give.
    question = kind(**_values(kind, table, lists=bool(kind.methods)))
    if not question.key and not question.room:
        raise XlgenError("files.quiz.no_key")
    return question


def _values(shape: type, table: dict[str, Any], *, lists: bool = False) -> dict[str, Any]:
    settings = _settings(shape)
    for name in table.keys() - settings.keys():
        if name in _settings(Quiz):
            raise XlgenError("files.quiz.belongs_at_top", name=name)
    _refuse_unknown(table, {*settings, *["kind"] * issubclass(shape, Question)})
    for each in fields(shape):
        if each.default is each.default_factory is MISSING and each.name in settings.keys() - table.keys():
            raise _wrong("missing", each.name, _EXPECTED[settings[each.name]])
    return {name: _value(settings[name], value, name, lists) for name, value in table.items()}


def _value(hint: Any, value: Any, name: str, lists: bool) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Union:
        return _value(
            AcceptedOrder if AcceptedOrder in parts and type(value) is dict else parts[0], value, name, lists
        )
    if origin is Literal:
        return _one_of(parts, value, name)
    if origin is Sequence:
        return [_value(parts[0], each, name, lists) for each in _as_list(value)]
    if origin is Mapping and type(value) is dict:
        return {entry: _value(parts[1], each, name, lists) for entry, each in value.items()}
    if isinstance(hint, type) and is_dataclass(hint):
        with inside("files.place.problem", where=name):
            return hint(**_values(hint, value if type(value) is dict else {"key": value}, lists=lists))
    is_answer = name in (*_ANSWERS, "also_correct")
    if is_answer and lists and type(value) is list:
        value = _joined([_value(str, each, name, lists=False) for each in value])
    if hint is str and type(value) in (str, int, _Decimal):
        return str(value)
    if hint is float and type(value) in (int, _Decimal):
        return float(str(value))
    if type(value) is hint:
        return value
    raise _wrong("wrong_type", name, "answer" if is_answer else _EXPECTED[origin or hint])


def _joined(names: list[str]) -> str | None:
    """A list of labels or of whole texts, as one would type it in a cell."""
    if any(";" in name or not name.strip() for name in names):
        return None
    # Between semicolons, A=D would be an item's text and not a tie.
    has_ties = any("=" in name for name in names) and not any(" " in name for name in names)
    return (" " if has_ties else "; ").join(names)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _one_of(known: tuple[str, ...], value: Any, name: str) -> str:
    if value not in known:
        raise XlgenError("question.not_a_choice", setting=name, value=value, known=", ".join(known))
    return str(value)


def _refuse_unknown(table: Mapping[str, Any], known: set[str]) -> None:
    for name in table:
        if name not in known:
            if close := get_close_matches(name.lower(), known, n=1):
                raise XlgenError("files.quiz.did_you_mean", name=name, meant=close[0])
            raise XlgenError("files.quiz.unknown", name=name, known=", ".join(sorted(known)))


def _wrong(problem: str, name: str, expected: str) -> XlgenError:
    return XlgenError(f"files.quiz.{problem}", name=name, expected=Message(f"files.quiz.expected.{expected}"))


def _syntax_error(text: str, error: Exception) -> XlgenError:
    lines = text.rstrip().split("\n")
    number = min(getattr(error, "lineno", len(lines)), len(lines))
    if re.search("overwrite|twice", str(error)):
        kind = "twice"
    elif re.search("[“”‘’＝＂\u3000\xa0]", re.sub('"[^"]*"', "", lines[number - 1])):
        kind = "typographic"
    else:
        kind = "syntax"
    return XlgenError(f"files.quiz.{kind}", number=number, line=lines[number - 1].strip()[:60])
