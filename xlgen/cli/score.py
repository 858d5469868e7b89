"""`xlgen score`: marks as CSV, without a workbook."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from xlgen.cli.answer_options import add_answer_options, answers_from
from xlgen.cli.progress import with_progress
from xlgen.cli.quiz_options import add_quiz_options, quiz_from
from xlgen.i18n import text

if TYPE_CHECKING:
    from xlgen.ordering.answer_files.score_csv import ScoreCsv

PAPERS_MEASURES = ("lm", "tau", "distance", "mrs")


def add_parser(commands: Any, lang: str) -> None:
    about = text(lang, "files.score.help")
    parser = commands.add_parser("score", help=about, description=about)
    parser.add_argument("answers", type=Path, help=text(lang, "files.score.answers"))
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=text(lang, "files.score.output"))
    parser.add_argument("--force", action="store_true", help=text(lang, "common.cli.force"))
    methods = text(lang, "files.score.methods", default=",".join(PAPERS_MEASURES))
    parser.add_argument("--methods", action="append", metavar="IDS", help=methods)
    add_quiz_options(parser, lang)
    add_answer_options(parser, lang)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from xlgen.ordering.answer_files.score_csv import ScoreCsv
    from xlgen.ordering.limits import MAX_ROWS
    from xlgen.ordering.marking import wanted_results
    from xlgen.output import check_target, finished_file

    if args.output:
        check_target(args.output, force=args.force, kinds=[".csv"], inputs=[args.answers, args.quiz])
    wanted = wanted_results(",".join(args.methods or PAPERS_MEASURES))
    scores = ScoreCsv(*answers_from(args.answers, quiz_from(args), args, MAX_ROWS), wanted)
    if args.output:
        # Without the byte-order mark, Excel reads the file in the system's own encoding.
        with (
            finished_file(args.output, force=args.force) as scratch,
            scratch.open("w", encoding="utf-8-sig", newline="") as file,
        ):
            _write(scores, file, args.lang)
    else:
        _write(scores, sys.stdout, args.lang)
    _summarise(scores, args.lang)


def _write(scores: ScoreCsv, file: TextIO, lang: str) -> None:
    file.write(scores.header)
    # Rows that scroll past show the progress themselves.
    steps = 0 if file.isatty() else len(scores.starts)
    for start in with_progress(scores.starts, steps, text(lang, "files.score.marking")):
        file.write(scores.lines(start))
    file.flush()


def _summarise(scores: ScoreCsv, lang: str) -> None:
    said = [
        text(lang, f"files.score.{name}", count=f"{scores.tally[name]:,}")
        for name in ("marked", "incomplete", "overridden", "absent")
        if scores.tally[name] or name == "marked"
    ]
    if flagged := +scores.flagged:
        bad_override = text(lang, "files.score.bad_override")
        causes = ", ".join(
            f"{bad_override if cause == 'override' else cause} {count:,}" for cause, count in flagged.items()
        )
        said.append(text(lang, "files.score.flagged", count=f"{flagged.total():,}", causes=causes))
    print(*said, sep="\n", file=sys.stderr)
