"""The options that say how to read a class's answers, shared by the commands that take them."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path
lazy from dataclasses import replace

from xlgen.cli.quiz_options import is_filled_workbook, option_name
from xlgen.errors import Message
from xlgen.i18n import text
lazy from xlgen.assessment.answer_files.options import Options
lazy from xlgen.assessment.answer_files.reading import Answers, read_answers
lazy from xlgen.assessment.quiz import Quiz
lazy from xlgen.stored.opening import stored_answers
lazy from xlgen.students.class_list import read_class_list

_ROLES = ("id", "name", "email", "class")
_MOST_ROWS_ABOVE_HEADER = 10_000


def add_answer_options(parser: argparse.ArgumentParser, lang: str) -> None:
    parser.add_argument("--class-list", type=Path, metavar="FILE", help=text(lang, "files.help.class_list"))
    group = parser.add_argument_group(
        text(lang, "files.help.answers_group"), text(lang, "files.help.answers_about")
    )
    columns = {f"{role}_column": "COLUMN" for role in (*_ROLES, "version")}
    for name, shape in {"sheet": "NAME", "encoding": "NAME", "header_row": "N", **columns}.items():
        kind = row_number if shape == "N" else str
        group.add_argument(option_name(name), type=kind, metavar=shape, help=text(lang, f"files.help.{name}"))
    group.add_argument(
        "--answer-column", action="append", metavar="COLUMN", help=text(lang, "files.help.answer_column")
    )


def row_number(typed: str) -> int:
    if not 0 < int(typed) <= _MOST_ROWS_ABOVE_HEADER:
        raise ValueError(typed)
    return int(typed)


def tell(notes: Iterable[Message], lang: str) -> None:
    for note in notes:
        print(note.say(lang), file=sys.stderr)


def answers_from(quiz: Quiz, args: argparse.Namespace, max_rows: int) -> Answers:
    """Read the answers and any class list. The quiz comes back with its grids' layouts."""
    options = Options(
        args.sheet,
        args.encoding,
        args.header_row,
        {role: name for role in _ROLES if (name := getattr(args, f"{role}_column"))},
        args.version_column,
        args.answer_column or (),
    )
    if options == Options() and is_filled_workbook(args.answers):
        answers = stored_answers(args.answers, quiz)
    else:
        answers = read_answers(args.answers, quiz, options, max_rows)
    if args.class_list:
        class_list, notes = read_class_list(args.class_list, max_rows=max_rows)
        return replace(answers, class_list=class_list, notes=answers.notes + notes)
    return answers
