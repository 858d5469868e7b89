"""The Guide sheet."""

from itertools import count

from xlgen.book import Name, Pages
from xlgen.essays.scoring.profile import Profile
from xlgen.essays.sheets.agreement import FEWEST_MARKS
from xlgen.essays.sheets.overview import show_check
from xlgen.essays.training.corpora import CREDITS

_SHEETS = "guide class corrections detail feedback agreement essays settings measures workings wording"


def add_guide(pages: Pages, profile: Profile, check: Name, remark: str) -> None:
    sheet, rows = pages.page("guide", "guide"), count(1)
    sheet.widths |= {0: 16, 1: 88}
    pages.book.sheets.sort(key=lambda each: _SHEETS.split().index(each.key))

    def paragraph(words: str, style: str = "") -> None:
        if style == "heading":
            next(rows)
        pages.paragraph(sheet, next(rows), words, span=2, style=style)

    paragraph(pages.text("caveat"), "bold")
    if remark:
        paragraph(remark, "warning")
    show_check(sheet, row := next(rows), check, 2)
    sheet.heights[row] = pages.height_of(4)
    paragraph(pages.text("guide.steps_heading"), "heading")
    for step in ("read", "mark", "adjust", "print", "remeasure"):
        paragraph(pages.text(f"guide.steps.{step}", fewest=FEWEST_MARKS))
    paragraph(pages.text("guide.sheets_heading"), "heading")
    for other in pages.book.sheets[1:]:
        sheet.put(row := next(rows), 0, other.name, "link ruled")
        sheet.put(row, 1, pages.text(f"{other.key}.purpose"), "shrink ruled")
        sheet.links[row, 0] = other.name
    paragraph(pages.text("guide.method_heading"), "heading")
    paragraph(pages.text("guide.method"))
    sheet.put(row := next(rows), 0, pages.text("guide.profile"), "bold")
    pages.book.name("profile", sheet.put(row, 1, profile.name, "wrap"))
    paragraph(pages.text("guide.credits", texts=profile.texts, sources="; ".join(CREDITS.values())), "note")
