"""Real spreadsheet engines. A missing one fails the tests; it never skips them."""

import shutil
import subprocess
from pathlib import Path

import pytest

from xlgen.book import write
from xlgen.recalc import Values, convert, recalculate

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


def shared_file(name):
    path = SHARED_DATA / name
    if not path.exists():
        pytest.skip(f"the outside data file {name} is not part of the project and is absent here")
    return path


def gnumeric(path):
    assert shutil.which("ssconvert"), "Gnumeric is missing: apt install gnumeric, or brew install gnumeric"
    computed = path.with_name(f"{path.stem}.gnumeric.xlsx")
    command = ["ssconvert", "--recalc", "--export-type=Gnumeric_Excel:xlsx2", path, computed]
    subprocess.run(command, check=True, capture_output=True, timeout=600)
    return Values(computed)


ENGINES = {"libreoffice": recalculate, "gnumeric": gnumeric}


def compute(book, folder, engine="libreoffice"):
    """Write a book without stored results, and return what the engine makes of it."""
    path = folder / "book.xlsx"
    write(book, path)
    values = ENGINES[engine](path)
    assert values.errors[:5] == []
    return values


def pictures(path, folder, last_page=30, dpi=70):
    """The printed pages of a workbook as PNG files."""
    pdf = convert(
        path, folder, f'pdf:calc_pdf_Export:{{"PageRange":{{"type":"string","value":"1-{last_page}"}}}}'
    )
    subprocess.run(["pdftoppm", "-png", "-r", str(dpi), pdf, folder / path.stem], check=True)
    return sorted(folder.glob(f"{path.stem}-*.png"))
