"""Writing a workbook, for every command that takes --store-results."""

from pathlib import Path

from xlgen.book import Book, write


def save(book: Book, path: Path, *, store_results: bool) -> None:
    results = None
    if store_results:
        from xlgen.recalc import computed_results  # slow to import, and seldom needed

        results = computed_results(book)
    write(book, path, results)
