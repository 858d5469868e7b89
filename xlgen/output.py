"""Writing files so that nothing is lost, and text so that a spreadsheet keeps it as text."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from xlgen.errors import XlgenError

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_text(value: str) -> str:
    """A user's text for a CSV cell: an apostrophe goes before what a spreadsheet would run as a formula."""
    return "'" + value if value.startswith(FORMULA_STARTS) and value != "-" else value


def check_target(
    path: Path, *, force: bool, kinds: Sequence[str] = (), inputs: Sequence[Path | None] = ()
) -> None:
    """Refuse, before any work is done, an output path that cannot or must not be written."""
    if path.is_dir():
        raise XlgenError("common.output.is_folder", path=path)
    if not path.parent.is_dir():
        raise XlgenError("common.output.no_folder", path=path, folder=path.parent)
    if kinds and path.suffix.lower() not in kinds:
        raise XlgenError("common.output.wrong_kind", path=path, kinds=", ".join(kinds))
    if not path.exists():
        return
    if any(source and source.exists() and path.samefile(source) for source in inputs):
        raise XlgenError("common.output.is_input", path=path)
    if not force:
        raise XlgenError("common.output.exists", path=path)
    # The owner files that LibreOffice and Excel keep beside an open document.
    for lock in (f".~lock.{path.name}#", f"~${path.name}"):
        if path.with_name(lock).exists():
            raise XlgenError("common.output.open_elsewhere", path=path, lock=lock)


@contextmanager
def finished_file(path: Path, *, force: bool) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    check_target(path, force=force)
    target = path.resolve()
    scratch = target.with_name(f".xlgen-{os.urandom(4).hex()}{path.suffix}")
    try:
        scratch.touch()
        if target.exists():
            shutil.copymode(target, scratch)
        yield scratch
        check_target(path, force=force)
        scratch.replace(target)
    except OSError as error:
        raise XlgenError("common.output.failed", path=path, reason=error.strerror or error) from error
    finally:
        if scratch.exists():
            scratch.unlink()
