"""xlgen handout: a shuffled question sheet, its key and its marking, from a passage or a list."""

import argparse
import sys
from pathlib import Path
from typing import Any

from xlgen.cli.new import add_workbook_options, write_workbook
from xlgen.errors import naming_the_file
from xlgen.i18n import text
from xlgen.output import check_target
lazy from xlgen.assessment.quiz import Quiz
lazy from xlgen.ordering.handout.passage import shuffled_question, split_items
lazy from xlgen.ordering.question import Ordering
lazy from xlgen.readers import read_text


def add_parser(commands: Any, lang: str) -> None:
    about = text(lang, "commands.handout.about")
    parser = commands.add_parser("handout", help=about, description=about)
    parser.add_argument("passage", type=Path, help=text(lang, "commands.handout.passage"))
    parser.add_argument(
        "--split",
        choices=("auto", "sentences", "lines"),
        default="auto",
        help=text(lang, "commands.handout.split"),
    )
    styles = ("letters", "numbers", "kana")
    parser.add_argument(
        "--labels", choices=styles, default=styles[0], help=text(lang, "commands.handout.labels")
    )
    parser.add_argument("--seed", type=int, default=1, metavar="N", help=text(lang, "commands.handout.seed"))
    parser.add_argument("--points", type=float, default=1, help=text(lang, "commands.handout.points"))
    parser.add_argument("--method", default="lm", help=text(lang, "commands.handout.method"))
    parser.add_argument("--encoding", help=text(lang, "commands.handout.encoding"))
    add_workbook_options(parser, lang)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    check_target(args.output, force=args.force, kinds=[".xlsx"], inputs=[args.passage])
    passage = read_text(args.passage, args.encoding)
    with naming_the_file(args.passage):
        title, texts = split_items(passage, args.split)
        question = shuffled_question(
            texts, args.seed, Ordering(points=args.points, method=args.method), args.labels
        )
    write_workbook(Quiz([question], title), None, args)
    print(text(args.lang, "commands.handout.made", count=len(texts), key=question.key), file=sys.stderr)
