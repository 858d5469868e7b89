"""Bytes to text."""

import codecs
import re
from pathlib import Path

lazy import chardet

from xlgen.errors import XlgenError
from xlgen.readers.guards import read_bytes

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel saves CSV in, by the language of Windows. Further Latin or Greek code pages made the guess wrong
# on short lists of Western names.
GUESSED = ("cp932", "cp1252", "cp1251", "cp949", "gb18030")
# Cells of plain ASCII say nothing of the encoding, and would drown the few names that do.
_ASCII_CELLS = re.compile(rb"(?<![^,;\t\n])[\t-~]*[,;\t\n]")
_ENOUGH_CELLS = 1_000


def decode(path: Path, data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the standard name of its encoding."""
    if encoding is None and data.isascii() and b"\0" not in data:
        encoding = "ascii"
    if encoding is None:
        telling = _ASCII_CELLS.sub(b"", data, count=_ENOUGH_CELLS)
        guess = chardet.detect(telling, include_encodings=_UNICODE + GUESSED, no_match_encoding="cp932")
        encoding = guess["encoding"]
    if encoding is None:
        raise XlgenError("files.read.not_text", path=path)
    try:
        return data.decode(encoding).removeprefix("\ufeff"), codecs.lookup(encoding).name
    except LookupError as error:
        raise XlgenError("files.read.no_such_encoding", encoding=encoding) from error
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise XlgenError("files.read.wrong_encoding", path=path, encoding=encoding, line=line) from error


def read_text(path: Path, encoding: str | None = None) -> str:
    """A text file, with its line ends as \\n."""
    return decode(path, read_bytes(path), encoding)[0].replace("\r\n", "\n").replace("\r", "\n")
