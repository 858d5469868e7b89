"""The Guide sheet."""

from xlgen.book import Name, Pages
from xlgen.essays.scoring.profile import Profile
from xlgen.essays.sheets.agreement import FEWEST_MARKS
from xlgen.essays.sheets.overview import show_check
from xlgen.essays.training.corpora import CREDITS

_SHEETS = "guide class corrections detail feedback agreement essays settings measures workings wording"


def add_guide(pages: Pages, profile: Profile, check: Name, remark: str) -> None:
    sheet, row = pages.page("guide", "guide"), 0
    sheet.widths |= {0: 16, 1: 88}
    pages.book.sheets.sort(key=lambda each: _SHEETS.split().index(each.key))

    def paragraph(words: str, style: str = "", *, gap: int = 0) -> None:
        nonlocal row
        row += 1 + gap
        pages.paragraph(sheet, row, words, span=2, style=style)

    paragraph(pages.text("caveat"), "bold")
    if remark:
        paragraph(remark, "warning")
    row += 1
    sheet.heights[row] = pages.height_of(4)
    show_check(sheet, row, check, 2)

    paragraph(pages.text("guide.steps_heading"), "heading", gap=1)
    for step in ("read", "mark", "adjust", "print", "remeasure"):
        paragraph(pages.text(f"guide.steps.{step}", fewest=FEWEST_MARKS))

    paragraph(pages.text("guide.sheets_heading"), "heading", gap=1)
    for other in pages.book.sheets[1:]:
        row += 1
        purpose = pages.text(f"{other.key}.purpose")
        sheet.put(row, 0, other.name, "link ruled")
        sheet.put(row, 1, purpose, "wrap ruled")
        sheet.links[row, 0], sheet.heights[row] = other.name, pages.height_for(purpose, sheet.width(1))

    paragraph(pages.text("guide.method_heading"), "heading", gap=1)
    paragraph(pages.text("guide.method"))
    row += 1
    sheet.put(row, 0, pages.text("guide.profile"), "bold")
    pages.book.name("profile", sheet.put(row, 1, profile.name, "wrap"))
    paragraph(pages.text("guide.credits", texts=profile.texts, sources="; ".join(CREDITS.values())), "note")
