"""The options that describe a quiz, shared by the commands that mark."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from xlgen.errors import XlgenError
from xlgen.i18n import text
from xlgen.ordering.quiz import CHOICES, Question, Quiz

# Each is given once for all the questions, or once for each.
_SETTINGS: dict[str, dict[str, Any]] = {
    "points": {"type": float, "metavar": "N"},
    "method": {"metavar": "ID"},
    **{name: {"choices": CHOICES[name]} for name in ("incomplete", "rounding", "layout", "answers_use")},
}
# These name a key's own labels, so they need a quiz of one question.
_LISTS = {"also_correct": "ORDER", "distractors": "LABELS"}


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_quiz_options(parser: argparse.ArgumentParser, lang: str) -> None:
    group = parser.add_argument_group(
        text(lang, "files.help.quiz_group"), text(lang, "files.help.quiz_about")
    )
    source = group.add_mutually_exclusive_group()
    source.add_argument("--key", action="append", help=text(lang, "files.help.key"))
    source.add_argument("--quiz", type=Path, metavar="FILE", help=text(lang, "files.help.quiz"))
    for name, details in (_SETTINGS | {name: {"metavar": shape} for name, shape in _LISTS.items()}).items():
        group.add_argument(_option(name), action="append", help=text(lang, f"files.help.{name}"), **details)


def is_filled_workbook(path: Path | None) -> bool:
    if path is None or path.suffix.lower() != ".xlsx":
        return False
    from xlgen.ordering.stored import is_stored

    return is_stored(path)


def quiz_from(args: argparse.Namespace, *, keys_needed: bool = True) -> Quiz:
    """The checked quiz of --key, of --quiz or else of a filled workbook of answers, under the other options."""
    from xlgen.ordering.scheme import schemes

    if not args.key and is_filled_workbook(source := args.quiz or args.answers):
        from xlgen.ordering.stored import stored_quiz

        quiz = stored_quiz(source)
        # A workbook's unused questions are no fault, as long as one is in use.
        keys_needed = keys_needed and not any(question.key for question in quiz.questions)
    elif args.quiz:
        from xlgen.ordering.quiz_file import load_quiz

        quiz = load_quiz(args.quiz)
    elif args.key:
        quiz = Quiz([Question(key) for key in args.key])
    else:
        raise XlgenError("files.options.no_quiz")
    quiz = replace(quiz, questions=_with_options(list(quiz.questions), args))
    for number, question in enumerate(quiz.questions, start=1):
        if keys_needed and args.quiz and not question.key:
            raise XlgenError("files.options.only_room", path=args.quiz, number=number)
    schemes(quiz, keys_needed=keys_needed)
    return quiz


def _with_options(questions: list[Question], args: argparse.Namespace) -> list[Question]:
    count = len(questions)
    for name in _SETTINGS:
        if values := getattr(args, name):
            if len(values) not in (1, count):
                raise XlgenError(
                    "files.options.how_often", option=_option(name), given=len(values), count=count
                )
            each = values if len(values) == count else values * count
            questions = [replace(one, **{name: value}) for one, value in zip(questions, each, strict=True)]
    for name in _LISTS:
        if values := getattr(args, name):
            if count > 1:
                raise XlgenError("files.options.one_question", option=_option(name))
            setting: dict[str, Any] = {name: _entries(name, values)}
            questions = [replace(questions[0], **setting)]
    return questions


def _entries(name: str, values: list[str]) -> list[str]:
    """`--distractors F,G` names two labels, unless semicolons show that they are whole texts."""
    if name != "distractors":
        return values
    return [
        each.strip() for value in values for each in value.split(";" if ";" in value else ",") if each.strip()
    ]
