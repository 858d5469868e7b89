"""Bytes to text."""

import codecs
from pathlib import Path

lazy import chardet

from xlgen.errors import XlgenError
from xlgen.readers.guards import read_bytes

# With few candidates the guess is far more often right on a short file.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
GUESSED = ("cp932", "cp1252")


def decode(path: Path, data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the standard name of its encoding."""
    if encoding is None:
        encoding = chardet.detect(
            data, max_bytes=len(data) + 1, include_encodings=_UNICODE + GUESSED, no_match_encoding="cp932"
        )["encoding"]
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
