"""A class's essays, from a table or from a folder of files."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from xlgen.errors import Message, XlgenError
from xlgen.essays.reading.documents import READABLE, from_system, read_document
from xlgen.readers import CellError, Table, heading_key, listed, read_table, shown
from xlgen.readers.numbers import as_number
from xlgen.students.columns import is_personal, read_people
from xlgen.students.identity import first_attempts

_HEADINGS = frozendict(
    essay=("Essay", "Essay text", "本文", "小論文", "作文"),
    prompt=("Prompt", "課題", "課題文"),
    teacher_mark=("Teacher mark", "Teacher's mark", "教員の点", "教員評価"),
)
# A student who hands in one of these has handed in an essay, and must not vanish from the list.
_UNREADABLE = (".doc", ".odt", ".pdf", ".rtf", ".pages", ".jtd", ".gdoc", ".jpg", ".jpeg", ".png", ".heic")
_ID_AND_NAME = re.compile(r"([A-Za-z]*\d[\dA-Za-z-]*)[_\s]+(.+)")


@dataclass(frozen=True)
class Submission:
    id: str
    name: str
    text: str | None
    """None if the file or cell could not be read."""
    prompt: str = ""
    teacher_mark: float | str = ""
    student: int | None = None
    """The same for two essays only if one student handed in both."""

    @property
    def label(self) -> str:
        return f"{self.id} {self.name}".strip()


class Handed(NamedTuple):
    """What was handed in, and what the teacher should be told about the reading."""

    submissions: list[Submission]
    notes: list[Message]


def _mark(typed: str) -> float | str:
    """A number if it is plainly one. Anything else stays as typed, and the workbook warns of it."""
    return "" if (mark := as_number(typed)) is None else mark


def _column(table: Table, role: str) -> int | None:
    for heading in _HEADINGS[role]:
        found = [n for n, own in enumerate(table.headings) if heading_key(own) == heading_key(heading)]
        if len(found) > 1:
            raise XlgenError("essays.error.two_columns", where=table.where, columns=table.column_names(found))
        if found:
            return found[0]
    return None


def _submission(file: Path, text: str | None) -> Submission:
    # macOS spells が as two characters in a file's name.
    label = unicodedata.normalize("NFC", from_system(file.with_suffix("").as_posix()))
    named = _ID_AND_NAME.fullmatch(label)
    return Submission(named[1], named[2], text) if named else Submission(label, "", text)


def _from_document(path: Path, encoding: str | None) -> Handed:
    return Handed([_submission(Path(path.name), read_document(path, encoding))], [])


def _from_table(
    path: Path, most: int, sheet: str | None, encoding: str | None, essay_column: str | None
) -> Handed:
    known = {heading_key(each) for each in chain(*_HEADINGS.values(), [essay_column or "Essay"])}
    table = read_table(
        path,
        lambda heading: heading_key(heading) in known or is_personal(heading),
        max_rows=most,
        sheet=sheet,
        encoding=encoding,
        too_many=Message("essays.error.write_csv"),
    )
    essay = table.column(essay_column) if essay_column else _column(table, "essay")
    if essay is None and path.suffix.lower() == ".txt" and len(table.headings) == 1:
        return _from_document(path, encoding)
    if essay is None:
        raise XlgenError("essays.error.no_column", where=table.where, columns=table.column_names())
    others = _column(table, "prompt"), _column(table, "teacher_mark")
    people, _ = read_people(table, reserved={essay, *(column for column in others if column is not None)})
    prompts, marks = ([""] * len(table) if column is None else table.texts(column) for column in others)
    names = people.names if any(people.names) else people.emails or people.names
    texts = (None if isinstance(cell, CellError) else shown(cell) for cell in table.columns[essay])
    students = first_attempts(people).tolist()
    rows = map(Submission, people.ids, names, texts, prompts, map(_mark, marks), students, strict=True)
    return Handed([*rows], table.notes)


def _natural_order(path: Path) -> list[tuple[int, str]]:
    return [(int(part), "") if part.isdecimal() else (-1, part) for part in re.split(r"(\d+)", str(path))]


def _from_folder(folder: Path, most: int, encoding: str | None, leave_out: list[Path]) -> Handed:
    handed = Handed([], [])
    files: list[Path] = []
    others: list[Path] = []
    skipped = {path.resolve() for path in leave_out}
    for path in folder.rglob("*"):
        is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts)
        if path.is_file() and not is_hidden and path.resolve() not in skipped:
            (files if path.suffix.lower() in READABLE + _UNREADABLE else others).append(path)
        if len(files) > most:
            raise XlgenError("essays.error.too_many", path=folder, most=f"{most:,}")
    for path in sorted(files, key=_natural_order):
        try:
            if path.suffix.lower() not in READABLE:
                raise XlgenError("essays.error.not_a_document", path=path)
            text = read_document(path, encoding)
        except XlgenError as error:
            text = None
            handed.notes.append(error)
        handed.submissions.append(_submission(path.relative_to(folder), text))
    if others:
        handed.notes.append(Message("essays.cli.passed_over", files=listed(sorted(p.name for p in others))))
    return handed


def read_submissions(
    source: Path,
    *,
    most: int,
    sheet: str | None = None,
    encoding: str | None = None,
    essay_column: str | None = None,
    leave_out: list[Path] | None = None,
) -> Handed:
    """At least one essay and at most `most`. `leave_out` names files in a folder that are not essays."""
    if source.is_dir():
        handed = _from_folder(source, most, encoding, leave_out or [])
    elif source.suffix.lower() == ".docx":
        handed = _from_document(source, encoding)
    else:
        handed = _from_table(source, most, sheet, encoding, essay_column)
    if not handed.submissions:
        raise XlgenError("essays.error.no_essays", path=source)
    return handed
