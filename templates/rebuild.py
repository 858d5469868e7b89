"""Rebuild generated/, docs/methods.md's table and the docs' pictures: python templates/rebuild.py

Only workbooks that are out of date are written. LibreOffice computes the results that they store.
"""

import hashlib
import re
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from functools import partial
from pathlib import Path

from xlgen.book import Book, Cell, Column, Range, theme, write
from xlgen.book.layout import formula_by_row
from xlgen.essays.example import example_book
from xlgen.formula import Expr
from xlgen.i18n import text
from xlgen.ordering.answer_files import read_answers
from xlgen.ordering.methods import guide_order
from xlgen.ordering.quiz_file import load_quiz
from xlgen.ordering.workbook import build
from xlgen.recalc import computed_results, convert

TEMPLATES = Path(__file__).resolve().parent
GENERATED, DOCS = TEMPLATES.parent / "generated", TEMPLATES.parent / "docs"

# A picture's name, its workbook, and words that only the wanted page has.
PICTURES = {
    "questions": ("example.xlsx", "How it was read"),
    "marks": ("example.xlsx", "Faulty answers"),
    "report": ("example.xlsx", "Most confused pairs"),
    "student": ("example.xlsx", "Linearity matrix, in"),
    "slips": ("example.xlsx", "Your answer"),
    "marks-ja": ("example-ja.xlsx", "不備のある解答"),
}


def _ordering(template: str, lang: str = "en") -> Book:
    quiz, class_list = load_quiz(TEMPLATES / f"{template}.toml"), None
    if (answers := TEMPLATES / f"{template}.csv").exists():
        found = read_answers(answers, quiz)
        quiz, class_list = found.quiz, found.class_list
    return build(quiz, class_list, lang)


BOOKS: dict[str, Callable[[], Book]] = {
    "ordering.xlsx": partial(_ordering, "ordering"),
    "ordering-ja.xlsx": partial(_ordering, "ordering", "ja"),
    "ordering-10-questions.xlsx": partial(_ordering, "ordering-10-questions"),
    "ordering-26-items.xlsx": partial(_ordering, "ordering-26-items"),
    "ordering-grid.xlsx": partial(_ordering, "ordering-grid"),
    "example.xlsx": partial(_ordering, "example"),
    "example-ja.xlsx": partial(_ordering, "example-ja", "ja"),
    "essays-example.xlsx": partial(example_book, TEMPLATES / "essays"),
}


def _described(thing: object) -> Iterator[str]:
    if isinstance(thing, Expr) and not isinstance(thing, Cell | Column | Range):
        yield formula_by_row(thing, "")(0)
    elif is_dataclass(thing):
        for field in fields(thing):
            value = getattr(thing, field.name)
            is_reference = field.name in ("content", "formula", "header") and isinstance(value, Expr)
            if field.name != "table":
                yield from [formula_by_row(value, "")(0)] if is_reference else _described(value)
    elif isinstance(thing, dict | list | tuple):
        for each in thing.items() if isinstance(thing, dict) else thing:
            yield from _described(each)
    else:
        yield f"{thing:.6g}" if isinstance(thing, float) else repr(thing)


def fingerprint(book: Book) -> str:
    """Of the book's description, not its bytes, which change with the libraries' versions."""
    return hashlib.sha256("\n".join(_described([book, theme.STYLES])).encode()).hexdigest()


def is_current(name: str, book: Book) -> bool:
    if not (GENERATED / name).exists():
        return False
    with zipfile.ZipFile(GENERATED / name) as archive:
        return fingerprint(book).encode() in archive.read("docProps/custom.xml")


def methods_page() -> str:
    """docs/methods.md with its table of methods made anew."""
    rows = [
        "| Method | What it counts | `CDABE` for the key `ABCDE` | When to choose it |",
        "|---|---|---|---|",
    ]
    for method in guide_order():
        name, *words = (
            text("en", f"methods.{method.id}.{key}", value=method.example)
            for key in ("name", "what", "example", "when")
        )
        rows.append(f"| **{name}** `{method.id}` | {' | '.join(words)} |")
    page = (DOCS / "methods.md").read_text(encoding="utf-8")
    return re.sub(r"\| Method \| What.*?\n\n", lambda _: "\n".join(rows) + "\n\n", page, count=1, flags=re.S)


def draw_pictures(workbook: str) -> None:
    from PIL import Image, ImageChops, ImageOps

    wanted = {name: words for name, (source, words) in PICTURES.items() if source == workbook}
    if not wanted:
        return
    with tempfile.TemporaryDirectory() as folder:
        pdf = convert(
            GENERATED / workbook,
            Path(folder),
            'pdf:calc_pdf_Export:{"PageRange":{"type":"string","value":"1-30"}}',
        )
        pages = subprocess.run(
            ["pdftotext", pdf, "-"], capture_output=True, check=True, text=True
        ).stdout.split("\f")
        for name, words in wanted.items():
            page = str(next(number for number, content in enumerate(pages, start=1) if words in content))
            subprocess.run(
                [
                    "pdftoppm",
                    "-png",
                    "-r",
                    "100",
                    "-f",
                    page,
                    "-l",
                    page,
                    "-singlefile",
                    pdf,
                    Path(folder, name),
                ],
                check=True,
            )
            picture = Image.open(Path(folder, f"{name}.png"))
            # Leave out the footer, and the empty paper round the content.
            picture = picture.crop((0, 0, picture.width, picture.height - 65))
            picture = ImageOps.expand(picture.crop(ImageChops.invert(picture).getbbox()), 16, "white")
            picture.quantize(128).save(DOCS / "pictures" / f"{name}.png", optimize=True)


def main() -> None:
    (DOCS / "methods.md").write_text(methods_page(), encoding="utf-8")
    for name, make in BOOKS.items():
        if not is_current(name, book := make()):
            book.properties["fingerprint"] = fingerprint(book)
            write(book, GENERATED / name, computed_results(book))
            draw_pictures(name)
            print(f"rebuilt generated/{name}")


if __name__ == "__main__":
    main()
