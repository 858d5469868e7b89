"""The options that say how to read an answers file, shared by the commands that take one."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from xlgen.cli.quiz_options import is_filled_workbook
from xlgen.i18n import text

if TYPE_CHECKING:
    from xlgen.ordering.class_list import ClassList
    from xlgen.ordering.quiz import Quiz

_OPTIONS = {
    "sheet": "NAME",
    "encoding": "NAME",
    "header_row": "N",
    **dict.fromkeys(("id_column", "name_column", "email_column", "class_column"), "COLUMN"),
}


def add_answer_options(parser: argparse.ArgumentParser, lang: str) -> None:
    group = parser.add_argument_group(
        text(lang, "files.help.answers_group"), text(lang, "files.help.answers_about")
    )
    for name, shape in _OPTIONS.items():
        option, kind = "--" + name.replace("_", "-"), row_number if shape == "N" else str
        group.add_argument(option, type=kind, metavar=shape, help=text(lang, f"files.help.{name}"))
    group.add_argument(
        "--answer-column", action="append", metavar="COLUMN", help=text(lang, "files.help.answer_column")
    )


def row_number(typed: str) -> int:
    if not 0 < int(typed) <= 10_000:
        raise ValueError(typed)
    return int(typed)


def answers_from(path: Path, quiz: Quiz, args: argparse.Namespace, max_rows: int) -> tuple[Quiz, ClassList]:
    """Read a class's answers, and say on standard error how. The quiz comes back with its grids' layouts."""
    from xlgen.ordering.answer_files import Choices, read_answers

    choices = Choices(
        **{name: getattr(args, name) for name in _OPTIONS}, answer_columns=args.answer_column or ()
    )
    if choices == Choices() and is_filled_workbook(path):
        from xlgen.ordering.stored import stored_answers

        answers = stored_answers(path, quiz)
    else:
        answers = read_answers(path, quiz, choices, max_rows)
    for note in answers.notes:
        print(note.say(args.lang), file=sys.stderr)
    return answers.quiz, answers.class_list
