"""xlgen handout: a shuffled question sheet, its key and its marking, from a passage or a list."""

import argparse
import sys
from pathlib import Path
from typing import Any

from xlgen.cli.new import add_workbook_options, write_workbook
from xlgen.i18n import text
from xlgen.output import check_target


def add_parser(commands: Any, lang: str) -> None:
    about = text(lang, "ordering.handout.about")
    parser = commands.add_parser("handout", help=about, description=about)
    parser.add_argument("passage", type=Path, help=text(lang, "ordering.handout.passage"))
    parser.add_argument(
        "--split",
        choices=("auto", "sentences", "lines"),
        default="auto",
        help=text(lang, "ordering.handout.split"),
    )
    parser.add_argument("--seed", type=int, default=1, metavar="N", help=text(lang, "ordering.handout.seed"))
    parser.add_argument("--points", type=float, default=1, help=text(lang, "ordering.handout.points"))
    parser.add_argument("--method", default="lm", help=text(lang, "ordering.handout.method"))
    parser.add_argument("--encoding", help=text(lang, "ordering.handout.encoding"))
    add_workbook_options(parser, lang)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from xlgen.ordering.passage import shuffled_question, split_items
    from xlgen.ordering.quiz import Question, Quiz
    from xlgen.ordering.stored import naming_the_file
    from xlgen.readers import read_text

    check_target(args.output, force=args.force, kinds=[".xlsx"], inputs=[args.passage])
    passage = read_text(args.passage, args.encoding)
    with naming_the_file(args.passage):
        question = shuffled_question(
            split_items(passage, args.split), args.seed, Question(points=args.points, method=args.method)
        )
    write_workbook(Quiz([question]), None, args)
    print(
        text(args.lang, "ordering.handout.made", count=len(question.items), key=question.key), file=sys.stderr
    )
