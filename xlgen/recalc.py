"""Have LibreOffice compute a workbook, in a private profile and within a time limit."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from xlgen.book import Book, Results, write
from xlgen.book.values import Values
from xlgen.errors import XlgenError

__all__ = ["Values", "computed_results", "convert", "find_libreoffice", "libreoffice", "recalculate"]

_USUAL_PLACES = ("/Applications/LibreOffice.app/Contents/MacOS", r"C:\Program Files\LibreOffice\program")
_MOST_SECONDS = 900

ALWAYS_RECALCULATE = {
    # LibreOffice trusts the results stored in a file unless told not to.
    ("/org.openoffice.Office.Calc/Formula/Load", "OOXMLRecalcMode"): "0",
    # Threads can go wrong in a workbook that lacks the guard of `book/cells.py`, such as one of format 1.
    ("/org.openoffice.Office.Calc/Formula/Calculation", "UseThreadedCalculationForFormulaGroups"): "false",
}

Settings = dict[tuple[str, str], str]


def find_libreoffice() -> str:
    search = os.pathsep.join([os.environ.get("PATH", ""), *_USUAL_PLACES])
    program = shutil.which(os.environ.get("XLGEN_SOFFICE", "soffice"), path=search)
    if program is None:
        raise XlgenError("common.recalc.not_installed")
    return program


@contextmanager
def libreoffice(
    *arguments: str, settings: Settings = ALWAYS_RECALCULATE
) -> Iterator[subprocess.Popen[bytes]]:
    """A headless LibreOffice that shares nothing with the user's own, and ends with the block."""
    with tempfile.TemporaryDirectory(prefix="xlgen-", ignore_cleanup_errors=True) as profile:
        items = "".join(
            f'<item oor:path="{path}"><prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop></item>'
            for (path, name), value in settings.items()
        )
        Path(profile, "user").mkdir()
        Path(profile, "user", "registrymodifications.xcu").write_text(
            f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>',
            encoding="utf-8",
        )
        command = [
            find_libreoffice(),
            f"-env:UserInstallation={Path(profile).as_uri()}",
            "--headless",
            *arguments,
        ]
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
        try:
            yield process
        finally:
            if process.poll() is None:
                # The launcher starts the real program as its child, so end the whole group.
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()


def convert(path: Path, folder: Path) -> Path:
    """Open a file in LibreOffice and save it in `folder` as xlsx."""
    with libreoffice("--convert-to", "xlsx", "--outdir", str(folder), str(path.resolve())) as process:
        try:
            process.wait(_MOST_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise XlgenError("common.recalc.too_slow", path=path, seconds=_MOST_SECONDS) from error
    converted = folder / f"{path.stem}.xlsx"
    if not converted.exists():
        raise XlgenError("common.recalc.failed", path=path)
    return converted


def recalculate(path: Path) -> Values:
    with tempfile.TemporaryDirectory(prefix="xlgen-") as folder:
        return Values(convert(path, Path(folder)))


def computed_results(book: Book) -> Results:
    """What LibreOffice computes for a book: pass it to `write`, and previews will show true values."""
    with tempfile.TemporaryDirectory(prefix="xlgen-") as folder:
        draft = Path(folder, "draft.xlsx")
        write(book, draft, compression=1)
        return recalculate(draft).sheets
