"""Writing a workbook, for every command that takes --store-results."""

from pathlib import Path

lazy from xlgen.book import Book, write
lazy from xlgen.recalc import computed_results


def save(book: Book, path: Path, *, store_results: bool) -> None:
    write(book, path, computed_results(book) if store_results else None)
