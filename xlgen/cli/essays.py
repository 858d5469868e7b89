"""xlgen essays, which suggests scores, and xlgen essay-profile, which learns what to compare essays with."""

import argparse
import sys
from collections.abc import Iterable
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from xlgen.cli.progress import with_progress
from xlgen.errors import Message, XlgenError
from xlgen.i18n import text
from xlgen.output import check_target, finished_file
lazy from xlgen.cli.saving import save
lazy from xlgen.essays.csv_output import write_csv
lazy from xlgen.essays.flags import with_flags
lazy from xlgen.essays.marking import MOST_ESSAYS, Measured, measure_class, usable_prompt
lazy from xlgen.essays.notes import notes_on
lazy from xlgen.essays.reading.documents import from_system, read_document
lazy from xlgen.essays.reading.stored import Stored, read_stored
lazy from xlgen.essays.reading.submissions import Handed, Submission, read_submissions
lazy from xlgen.essays.scoring.profile import BUILT_IN, Profile, load_profile
lazy from xlgen.essays.scoring.score import OPTIONS, Settings, thresholds_of
lazy from xlgen.essays.sheets import essay_book
lazy from xlgen.essays.training.corpora import holds_corpora
lazy from xlgen.essays.training.profiles import train_own, write_built_in
lazy from xlgen.essays.workers import shared_out

_EXTRA = ("sudachipy", "sudachidict_core", "docx", "scipy")
_MOST_ROWS = 100_000


def add_parser(commands: Any, lang: str) -> None:
    def say(key: str) -> str:
        return text(lang, f"essays.cli.{key}")

    essays = commands.add_parser(
        "essays", help=say("help"), description=say("help"), epilog=text(lang, "essays.caveat")
    )
    profile = commands.add_parser("essay-profile", help=say("profile_help"), description=say("profile_help"))
    for parser, prefix in ((essays, ""), (profile, "profile_")):
        parser.add_argument("source", type=Path, help=say(f"{prefix}source"))
        parser.add_argument(
            "-o", "--output", type=Path, required=True, metavar="FILE", help=say(f"{prefix}output")
        )
    prompt = essays.add_mutually_exclusive_group()
    prompt.add_argument("--prompt", metavar="TEXT", help=say("prompt"))
    prompt.add_argument("--prompt-file", type=Path, metavar="FILE", help=say("prompt_file"))
    essays.add_argument("--length", type=int, metavar="N", help=say("length"))
    essays.add_argument("--max-length", type=int, metavar="N", help=say("max_length"))
    essays.add_argument("--scale", type=float, metavar="N", help=say("scale"))
    essays.add_argument("--rules", choices=("graded", "original"), help=say("rules"))
    essays.add_argument("--profile", metavar="NAME", help=say("profile"))
    essays.add_argument("--store-results", action="store_true", help=say("store_results"))
    for parser in (essays, profile):
        parser.add_argument("--essay-column", metavar="HEADING", help=say("essay_column"))
        parser.add_argument("--sheet", metavar="NAME", help=say("sheet"))
        parser.add_argument("--encoding", metavar="NAME", help=say("encoding"))
        parser.add_argument("--force", action="store_true", help=text(lang, "common.cli.force"))
    essays.set_defaults(run=run)
    profile.set_defaults(run=run_profile)


def _require_extra() -> None:
    for module in _EXTRA:
        if find_spec(module) is None:
            raise XlgenError("essays.error.not_installed", module=module)


def _tell(notes: Iterable[Message], lang: str) -> None:
    for note in notes:
        print(note.say(lang), file=sys.stderr)


def _read(args: argparse.Namespace, most: int, sheet: str | None, leave_out: list[Path]) -> Handed:

    return read_submissions(
        args.source,
        most=most,
        sheet=sheet,
        encoding=args.encoding,
        essay_column=args.essay_column,
        leave_out=leave_out,
    )


def _settings(args: argparse.Namespace, profile: Profile, stored: Stored | None) -> Settings:
    """The command's options, over a workbook's own settings if there are any, over the defaults."""

    given = {
        key: value for key in ("length", "max_length", "scale") if (value := getattr(args, key)) is not None
    }
    for key, value in given.items():
        if not OPTIONS[key].allows(value):
            option = "--" + key.replace("_", "-")
            raise XlgenError("essays.error.not_between", option=option, value=value, **OPTIONS[key]._asdict())
    if args.rules:
        given["original_rules"] = args.rules == "original"
    kept = stored.settings.thresholds if stored and not args.profile else {}
    given["thresholds"] = {**thresholds_of(profile), **kept}
    settings = replace(stored.settings, **given) if stored else Settings(**given)
    if settings.length and settings.max_length and settings.max_length < settings.length:
        raise XlgenError("essays.error.lengths", length=settings.length, max_length=settings.max_length)
    return settings


def _with_prompts(handed: Handed, args: argparse.Namespace) -> list[Submission]:

    prompt = read_document(args.prompt_file, args.encoding) if args.prompt_file else args.prompt
    if prompt is None:
        if not any(each.prompt for each in handed.submissions):
            raise XlgenError("essays.error.no_prompt", path=args.source)
        return handed.submissions
    prompt = from_system(prompt).strip()
    if usable_prompt(prompt) is None:
        raise XlgenError("essays.error.bad_prompt", prompt=" ".join(prompt.split())[:60])
    if others := sum(each.prompt not in ("", prompt) for each in handed.submissions):
        handed.notes.append(Message("essays.cli.prompt_column_wins", count=others))
    return [replace(each, prompt=each.prompt or prompt) for each in handed.submissions]


def _write_workbook(
    essays: list[Measured], settings: Settings, profile: Profile, args: argparse.Namespace, path: Path
) -> None:

    if len(essays) > 500:
        _tell([Message("essays.cli.writing", path=args.output)], args.lang)
    book = essay_book(essays, settings, profile, lang=args.lang)
    save(book, path, store_results=args.store_results)


def run(args: argparse.Namespace) -> None:
    _require_extra()
    check_target(
        args.output, force=args.force, kinds=[".xlsx", ".csv"], inputs=[args.source, args.prompt_file]
    )

    stored, is_csv = read_stored(args.source), args.output.suffix.lower() == ".csv"
    profile = load_profile(args.profile or (stored.profile if stored else BUILT_IN[0]))
    settings = _settings(args, profile, stored)
    sheet = args.sheet or (stored.essays_sheet if stored else None)
    handed = _read(
        args,
        _MOST_ROWS if is_csv else MOST_ESSAYS,
        sheet,
        list(filter(None, (args.output, args.prompt_file))),
    )
    if stored:
        handed.notes[:] = [Message("essays.cli.kept_settings", path=args.source)]
        if added := len(settings.thresholds) - len(stored.settings.thresholds):
            handed.notes.append(Message("essays.cli.new_faults", count=added))
        if stored.retired_rules:
            handed.notes.append(Message("essays.cli.retired_faults", count=stored.retired_rules))
    submissions = _with_prompts(handed, args)
    _tell(handed.notes, args.lang)

    measuring = text(args.lang, "essays.cli.measuring")
    with shared_out(len(submissions)) as each:
        essays = list(with_progress(measure_class(submissions, profile, each), len(submissions), measuring))
    essays = with_flags(essays)
    with finished_file(args.output, force=args.force) as scratch:
        if is_csv:
            write_csv(essays, settings, args.lang, scratch)
        else:
            _write_workbook(essays, settings, profile, args, scratch)
    scored = sum(essay.status == "ok" for essay in essays)
    done = Message("essays.cli.done", path=args.output, scored=scored, count=len(essays))
    _tell([done, *notes_on(essays, settings)], args.lang)


def run_profile(args: argparse.Namespace) -> None:
    _require_extra()

    if holds_corpora(args.source):
        files = write_built_in(args.source, args.output, force=args.force)
        _tell([Message("essays.cli.built_in_done", path=args.output, files=", ".join(files))], args.lang)
        return
    check_target(args.output, force=args.force, kinds=[".json"])
    handed = _read(args, _MOST_ROWS, args.sheet, [args.output])
    _tell(handed.notes, args.lang)
    profile = train_own(args.source, handed.submissions)
    with finished_file(args.output, force=args.force) as scratch:
        profile.save(scratch)
    done = Message(
        "essays.cli.profile_done", path=args.output, count=profile.texts, given=len(handed.submissions)
    )
    _tell([done], args.lang)
