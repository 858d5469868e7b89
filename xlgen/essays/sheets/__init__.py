"""The essay workbook. Python measures the features; formulas do everything after that."""

from collections.abc import Sequence

from xlgen.book import Book, Pages
from xlgen.essays.marking import Measured
from xlgen.essays.scoring.profile import Profile
from xlgen.essays.scoring.score import Settings
from xlgen.essays.sheets.agreement import add_agreement
from xlgen.essays.sheets.comments import add_comments
from xlgen.essays.sheets.detail import add_detail
from xlgen.essays.sheets.feedback import add_corrections, add_feedback
from xlgen.essays.sheets.guide import add_guide
from xlgen.essays.sheets.inputs import add_inputs
from xlgen.essays.sheets.overview import add_check, add_class
from xlgen.essays.sheets.scores import add_scores
from xlgen.essays.sheets.settings import add_settings
from xlgen.i18n import text


def essay_book(
    essays: Sequence[Measured], settings: Settings, profile: Profile, *, lang: str = "en", remark: str = ""
) -> Book:
    """The workbook for at least one measured essay. A remark is shown at the top of the Guide."""
    pages = Pages(Book(lang, text(lang, "essays.guide.title")), "essays")
    scores = add_scores(pages, add_inputs(pages, essays), add_settings(pages, settings))
    common = add_comments(pages, scores)
    check = add_check(pages, scores, add_agreement(pages, scores))
    add_class(pages, essays, settings, scores, common, check)
    add_corrections(pages, essays)
    add_feedback(pages, scores)
    add_detail(pages, profile, scores)
    add_guide(pages, profile, check, remark)
    return pages.book
