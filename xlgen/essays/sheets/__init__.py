"""The essay workbook. Python measures the features; formulas do everything after that."""

from collections.abc import Sequence

from xlgen.book import Book
from xlgen.essays.marking import Measured
from xlgen.essays.scoring.profile import Profile
from xlgen.essays.scoring.score import Settings
from xlgen.essays.sheets.agreement import add_agreement
from xlgen.essays.sheets.comments import add_comments
from xlgen.essays.sheets.detail import add_detail
from xlgen.essays.sheets.guide import add_guide
from xlgen.essays.sheets.inputs import add_inputs, add_measures
from xlgen.essays.sheets.overview import add_class, add_feedback
from xlgen.essays.sheets.parts import Pages
from xlgen.essays.sheets.settings import add_settings
from xlgen.essays.sheets.workings import add_workings


def essay_book(
    essays: Sequence[Measured], settings: Settings, profile: Profile, *, lang: str = "en", remark: str = ""
) -> Book:
    """The workbook for at least one measured essay. A remark is shown at the top of the Guide."""
    pages = Pages.new(lang)
    inputs = add_inputs(pages, essays)
    measures = add_measures(pages, essays, inputs)
    cells = add_settings(pages, settings)
    workings = add_workings(pages, inputs, measures, cells)
    comments = add_comments(pages, measures, cells, workings)
    rescaled = add_agreement(pages, measures, workings)
    check = add_class(pages, inputs, measures, cells, workings, comments, rescaled)
    add_feedback(pages, cells, workings, comments)
    add_detail(pages, profile, measures, cells, workings, comments)
    add_guide(pages, profile, check, remark)
    return pages.book
