"""The Guide sheet."""

from xlgen.book import Cell, Name
from xlgen.essays.scoring.profile import Profile
from xlgen.essays.sheets.agreement import FEWEST_MARKS
from xlgen.essays.sheets.parts import Pages, height_for
from xlgen.essays.training.corpora import CREDITS

_WIDTHS = {0: 16, 1: 88}


def add_guide(pages: Pages, profile: Profile, check: Cell, remark: str) -> None:
    sheet, row = pages.sheets["guide"], 0
    sheet.widths |= _WIDTHS

    def paragraph(words: str, style: str = "", *, gap: int = 0) -> None:
        nonlocal row
        row += 1 + gap
        pages.paragraph(sheet, row, words, span=2, width=sum(_WIDTHS.values()), style=style)

    paragraph(pages.say("caveat"), "bold")
    if remark:
        paragraph(remark, "warning")
    row += 1
    sheet.heights[row] = 50
    sheet.highlight(sheet.put(row, 0, check, "good wrap", span=2), Name("warnings").ne(""), "warning")

    paragraph(pages.say("guide.steps_heading"), "heading", gap=1)
    for step in ("read", "mark", "adjust", "print", "remeasure"):
        paragraph(pages.say(f"guide.steps.{step}", fewest=FEWEST_MARKS))

    paragraph(pages.say("guide.sheets_heading"), "heading", gap=1)
    for key, other in list(pages.sheets.items())[1:]:
        row += 1
        purpose = pages.say(f"{key}.purpose")
        sheet.put(row, 0, other.name, "link ruled")
        sheet.put(row, 1, purpose, "wrap ruled")
        sheet.links[row, 0], sheet.heights[row] = other.name, height_for(purpose, _WIDTHS[1])

    paragraph(pages.say("guide.method_heading"), "heading", gap=1)
    paragraph(pages.say("guide.method"))
    row += 1
    sheet.put(row, 0, pages.say("guide.profile"), "bold")
    pages.book.name("profile", sheet.put(row, 1, profile.name, "wrap"))
    paragraph(pages.say("guide.credits", texts=profile.texts, sources="; ".join(CREDITS.values())), "note")
