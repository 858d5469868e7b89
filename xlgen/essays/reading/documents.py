"""The text of one .txt or .docx file."""

import re
from collections.abc import Iterator
from pathlib import Path

lazy import docx

from xlgen.readers import check_zip, read_text
from xlgen.readers.guards import refusing_damage

READABLE = (".txt", ".docx")

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Furigana, the second copy that Word keeps of a text box, and the old place of moved text.
_NOT_TEXT = {
    f"{_WORD}rt",
    f"{_WORD}moveFrom",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}


def from_system(text: str) -> str:
    """A file name or an argument, whose bytes Python leaves undecoded if they do not fit the locale."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def _paragraphs(path: Path) -> Iterator[str]:
    """In reading order, tables included, with tracked changes accepted, and without titles and headings."""
    document = docx.Document(str(path))
    headings = {s.style_id for s in document.styles if re.match("Title|Subtitle|Heading", s.name or "")}
    for paragraph in document.element.body.iter(f"{_WORD}p"):
        words = "".join(
            run.text or "" if run.tag == f"{_WORD}t" else "\n"
            for run in paragraph.iter(f"{_WORD}t", f"{_WORD}br")
            if next(run.iterancestors(f"{_WORD}p")) is paragraph
            and next(run.iterancestors(*_NOT_TEXT), None) is None
        )
        if words and (paragraph.style not in headings or "。" in words):
            yield words


def read_document(path: Path, encoding: str | None = None) -> str:
    if path.suffix.lower() != ".docx":
        return read_text(path, encoding)
    check_zip(path)
    with refusing_damage(path):
        return "\n".join(_paragraphs(path))
