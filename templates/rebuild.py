"""Rebuild generated/, docs/methods.md's table and the docs' pictures: python -m templates.rebuild

Only workbooks that are out of date are written. LibreOffice computes the results that the examples store.
"""

import hashlib
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import partial
from pathlib import Path

from templates.pictures import draw_essay_pictures, draw_pictures
from xlgen.assessment.answer_files.reading import read_answers
from xlgen.assessment.limits import MAX_STUDENTS
from xlgen.assessment.quiz import Quiz
from xlgen.assessment.quiz_file import load_quiz
from xlgen.assessment.workbook import build
from xlgen.book import Book, Cell, Column, Range, theme, write
from xlgen.book.layout import formula_by_row
from xlgen.essays.example import example_book
from xlgen.formula import Expr
from xlgen.i18n import text
from xlgen.kinds import KINDS
from xlgen.ordering.methods import guide_order
from xlgen.ordering.question import Ordering
from xlgen.ordering.quick import quick_workbook
from xlgen.recalc import computed_results
from xlgen.students.class_list import read_class_list

TEMPLATES = Path(__file__).resolve().parent
GENERATED, DOCS = TEMPLATES.parent / "generated", TEMPLATES.parent / "docs"


def ready_made(
    lang: str = "en", *, questions: int = 50, items: int = 10, students: int = 240, answers: int = 1600
) -> Book:
    quiz = Quiz([Ordering(room=items)] * questions, students=students, spare=True, shared_rows=answers)
    return build(quiz, kinds=KINDS.values(), lang=lang)


def example(name: str, lang: str) -> Book:
    found = read_answers(TEMPLATES / f"{name}.csv", load_quiz(TEMPLATES / f"{name}.toml", KINDS))
    class_list, _ = read_class_list(TEMPLATES / f"{name}-class-list.csv", max_rows=MAX_STUDENTS)
    book = build(found.quiz, found.responses, kinds=KINDS.values(), class_list=class_list, lang=lang)
    book.opens_on = "matrix"
    return book


def quick_example(name: str, lang: str) -> Book:
    """The example's first question, as some students of version A answered it. It is only for a picture."""
    quiz = load_quiz(TEMPLATES / f"{name}.toml", KINDS)
    responses = read_answers(TEMPLATES / f"{name}.csv", quiz).responses
    some = slice(0, 24, 2)
    people = replace(responses.people, ids=responses.people.ids[some], names=responses.people.names[some])
    question = Ordering(quiz.questions[0].key, points=5, room=6)
    return quick_workbook(
        question,
        replace(responses, people=people, answers=[responses.answers[0][some]]),
        students=12,
        lang=lang,
    )


# An empty workbook stores no results: it has none worth a preview, and opens sooner without them.
EMPTY: dict[str, Callable[[], Book]] = {
    "quick.xlsx": partial(quick_workbook, Ordering()),
    "quick-ja.xlsx": partial(quick_workbook, Ordering(), lang="ja"),
    "ordering.xlsx": ready_made,
    "ordering-ja.xlsx": partial(ready_made, "ja"),
    "ordering-26-items.xlsx": partial(ready_made, questions=10, items=26, students=60, answers=120),
}
BOOKS: dict[str, Callable[[], Book]] = EMPTY | {
    "example.xlsx": partial(example, "example", "en"),
    "example-ja.xlsx": partial(example, "example-ja", "ja"),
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
    elif isinstance(thing, dict | list | tuple | set):
        for each in (
            thing.items() if isinstance(thing, dict) else sorted(thing) if isinstance(thing, set) else thing
        ):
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
        properties = zipfile.Path(archive, "docProps/custom.xml")
        return properties.exists() and fingerprint(book).encode() in properties.read_bytes()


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


def main() -> None:
    (DOCS / "methods.md").write_text(methods_page(), encoding="utf-8")
    for name, make in BOOKS.items():
        if not is_current(name, book := make()):
            book.properties["fingerprint"] = fingerprint(book)
            write(book, GENERATED / name, None if name in EMPTY else computed_results(book), compression=9)
            if name.startswith("example"):
                draw_pictures(book, quick_example(name.removesuffix(".xlsx"), book.lang), DOCS / "pictures")
            elif name.startswith("essays"):
                draw_essay_pictures(book, DOCS / "pictures")
            print(f"rebuilt generated/{name}")


if __name__ == "__main__":
    main()
