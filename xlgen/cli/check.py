"""xlgen check: recalculate a workbook in LibreOffice and compare it with the reference."""

import argparse
from pathlib import Path
from typing import Any

from xlgen.i18n import text
lazy from xlgen.stored.check import check_workbook

_SHOWN = 10


def add_parser(commands: Any, lang: str) -> None:
    about = text(lang, "commands.check.about")
    parser = commands.add_parser("check", help=about, description=about)
    parser.add_argument("workbook", type=Path, help=text(lang, "commands.check.workbook"))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    verdict = check_workbook(args.workbook)
    for difference in verdict.differences[:_SHOWN]:
        print(difference.say(args.lang))
    key = "commands.check.failed" if verdict.differences else "commands.check.passed"
    counts = {"count": len(verdict.differences), "students": verdict.students, "compared": verdict.compared}
    print(text(args.lang, key, path=args.workbook, **counts))
    return int(bool(verdict.differences))
