"""Writing a workbook, for every command that takes --store-results."""

from pathlib import Path
lazy import tempfile

lazy from xlgen.book import Book, write
lazy from xlgen.recalc import computed_results


def save(book: Book, path: Path, *, store_results: bool) -> None:
    # XlsxWriter keeps a temporary file for each sheet, and leaves them behind if it is stopped.
    with tempfile.TemporaryDirectory(prefix="xlgen-", ignore_cleanup_errors=True) as folder:
        usual, tempfile.tempdir = tempfile.tempdir, folder
        try:
            write(book, path, computed_results(book) if store_results else None)
        finally:
            tempfile.tempdir = usual
