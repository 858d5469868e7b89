"""The example workbook."""

from dataclasses import replace
from pathlib import Path

from xlgen.book import Book
from xlgen.essays.flags import with_flags
from xlgen.essays.marking import MOST_ESSAYS, measure_class
from xlgen.essays.reading.documents import read_document
from xlgen.essays.reading.submissions import read_submissions
from xlgen.essays.scoring.profile import load_profile
from xlgen.essays.scoring.score import Settings, thresholds_of
from xlgen.essays.sheets import essay_book
from xlgen.i18n import text


def example_book(folder: Path, lang: str = "en") -> Book:
    """The workbook for the model-written essays in `folder`, which is templates/essays."""
    prompt, profile = read_document(folder / "prompt.txt").strip(), load_profile()
    handed = read_submissions(folder / "model-written-essays.csv", most=MOST_ESSAYS)
    essays = measure_class((replace(each, prompt=prompt) for each in handed.submissions), profile)
    settings = Settings(thresholds=thresholds_of(profile))
    return essay_book(
        with_flags([*essays]), settings, profile, lang=lang, remark=text(lang, "essays.guide.example")
    )
