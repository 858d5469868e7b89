"""xlgen check: recalculate a workbook in LibreOffice and compare it with the reference."""

import argparse
from pathlib import Path
from typing import Any

from xlgen.i18n import text

_SHOWN = 10


def add_parser(commands: Any, lang: str) -> None:
    about = text(lang, "ordering.check.about")
    parser = commands.add_parser("check", help=about, description=about)
    parser.add_argument("workbook", type=Path, help=text(lang, "ordering.check.workbook"))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from xlgen.ordering.check import compare, stale_results
    from xlgen.ordering.stored import naming_the_file, open_stored
    from xlgen.recalc import recalculate

    saved = open_stored(args.workbook, inputs_only=False).values
    computed = recalculate(args.workbook)
    with naming_the_file(args.workbook):
        verdict = compare(computed, args.workbook)
    differences = verdict.differences + stale_results(saved, computed)
    for difference in differences[:_SHOWN]:
        print(difference.say(args.lang))
    key = "ordering.check.failed" if differences else "ordering.check.passed"
    print(
        text(
            args.lang,
            key,
            path=args.workbook,
            count=len(differences),
            students=verdict.students,
            compared=verdict.compared,
        )
    )
    return int(bool(differences))
