"""What the essay workbook's sheets share."""

import math
import unicodedata
from dataclasses import dataclass

from xlgen.book import Book, Sheet
from xlgen.book.model import Role
from xlgen.essays.features.catalogue import FEATURES
from xlgen.formula import Expr, Operand, sentence
from xlgen.i18n import template, text

HEADER_ROW = 3
LINE_HEIGHT = 15.5

_SHEETS: dict[str, Role] = {
    "guide": "guide",
    "class": "result",
    "detail": "result",
    "feedback": "result",
    "agreement": "result",
    "essays": "input",
    "settings": "input",
    "measures": "workings",
    "workings": "workings",
    "wording": "workings",
}


@dataclass(frozen=True)
class Pages:
    """The book's sheets by their keys in the catalogue, and its words."""

    book: Book
    sheets: dict[str, Sheet]

    @classmethod
    def new(cls, lang: str) -> Pages:
        book = Book(lang, text(lang, "essays.guide.title"))
        sheets = {key: book.sheet(text(lang, f"essays.{key}.name"), role) for key, role in _SHEETS.items()}
        for key, sheet in sheets.items():
            sheet.put(0, 0, text(lang, f"essays.{key}.title"), "title")
            sheet.heights[0] = 28
        return cls(book, sheets)

    def say(self, key: str, /, **values: object) -> str:
        return text(self.book.lang, f"essays.{key}", **values)

    def fill(self, key: str, /, **values: Operand) -> Expr:
        """A sentence whose placeholders the spreadsheet fills in."""
        return sentence(template(self.book.lang, f"essays.{key}"), **values)

    def paragraph(
        self, sheet: Sheet, row: int, words: str, *, span: int, width: float, style: str = "note"
    ) -> None:
        """Wrapped text across columns of the given total width. No program fits a merged row by itself."""
        sheet.put(row, 0, words, f"{style} wrap top", span=span)
        sheet.heights[row] = height_for(words, width)


def height_for(words: str, width: float) -> float:
    breadth = sum(2.1 if unicodedata.east_asian_width(letter) in "WFA" else 1 for letter in words)
    return LINE_HEIGHT * math.ceil(breadth / width) + 4


def feature_style(feature: str) -> str:
    decimals = FEATURES[feature].decimals
    if FEATURES[feature].is_share:
        return ("percent", "percent_tenths")[decimals]
    return ("integer", "tenths", "number")[decimals]
