"""xlgen new: a marking workbook, empty or with a class's answers in it."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xlgen.cli.answer_options import add_answer_options, answers_from
from xlgen.cli.quiz_options import add_quiz_options, quiz_from
from xlgen.i18n import text
from xlgen.ordering.limits import MAX_STUDENTS
from xlgen.output import check_target, finished_file

if TYPE_CHECKING:
    from xlgen.ordering.class_list import ClassList
    from xlgen.ordering.quiz import Quiz


def add_workbook_options(parser: argparse.ArgumentParser, lang: str) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help=text(lang, "ordering.new.output")
    )
    parser.add_argument("--force", action="store_true", help=text(lang, "common.cli.force"))
    parser.add_argument("--students", type=int, metavar="N", help=text(lang, "ordering.new.students"))
    parser.add_argument("--title", help=text(lang, "ordering.new.title"))
    parser.add_argument("--spare", action="store_true", help=text(lang, "ordering.new.spare"))
    parser.add_argument("--store-results", action="store_true", help=text(lang, "ordering.new.store_results"))


def write_workbook(quiz: Quiz, class_list: ClassList | None, args: argparse.Namespace) -> None:
    from xlgen.cli.saving import save
    from xlgen.ordering.workbook import build

    students = quiz.students if args.students is None else args.students
    quiz = replace(quiz, students=students, title=args.title or quiz.title, spare=args.spare or quiz.spare)
    book = build(quiz, class_list, args.lang)
    with finished_file(args.output, force=args.force) as scratch:
        save(book, scratch, store_results=args.store_results)
    print(text(args.lang, "ordering.new.written", path=args.output), file=sys.stderr)


def add_parser(commands: Any, lang: str) -> None:
    about = text(lang, "ordering.new.about")
    parser = commands.add_parser("new", help=about, description=about)
    add_quiz_options(parser, lang)
    parser.add_argument("--answers", type=Path, metavar="FILE", help=text(lang, "ordering.new.answers"))
    add_workbook_options(parser, lang)
    add_answer_options(parser, lang)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    check_target(args.output, force=args.force, kinds=[".xlsx"], inputs=[args.answers, args.quiz])
    quiz, class_list = quiz_from(args, keys_needed=False), None
    if args.answers:
        quiz, class_list = answers_from(args.answers, quiz, args, MAX_STUDENTS)
    write_workbook(quiz, class_list, args)
