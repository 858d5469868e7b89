"""Real spreadsheet engines. A missing one fails the tests; it never skips them."""

import html
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import ironcalc
import pytest

from tests.editing import rewritten
from tests.live import shared_office
from xlgen.book import write
from xlgen.book.values import Values, defined_names, place_of

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


def shared_file(name):
    path = SHARED_DATA / name
    if not path.exists():
        pytest.skip(f"the outside data file {name} is not part of the project and is absent here")
    return path


# Every sheet with tabs between its cells, in UTF-8, with each text quoted and each number in full.
_AS_CSV = "Text - txt - csv (StarCalc)", "9,34,76,1,,1033,true,true,false,false,false,-1"
_FILTERS = {"xlsx": "Calc MS Excel 2007 XML", "xls": "MS Excel 97", "ods": "calc8"}
_FIELD = re.compile(r'(?:"((?:[^"]|"")*)"|([^\t"\n]*))(\t*\n|\t+)')


def _number(text):
    if text.isalpha():
        return {"TRUE": True, "WAHR": True, "FALSE": False, "FALSCH": False}[text]
    number = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    return int(number) if number.is_integer() else number


def saved_by_libreoffice(path, folder, kind="xlsx"):
    shared_office().export(path, saved := folder / f"{path.stem}.{kind}", _FILTERS[kind])
    return saved


def libre_office(path, office=None, *, forced=False):
    """It computes every formula that has no stored result, and if `forced` all of them again, with threads.

    The results are saved as CSV, which spares saving the formulas again.
    """
    values = Values(path, sheets=())
    with tempfile.TemporaryDirectory() as folder:
        (office or shared_office()).export(path, Path(folder, "book.csv"), *_AS_CSV, forced)
        for file in Path(folder).iterdir():
            sheet, row, col = file.stem.removeprefix("book-"), 0, 0
            cells = values.sheets[sheet] = {}
            for text, other, end in _FIELD.findall(file.read_text(encoding="utf-8", newline="")):
                if other.startswith(("#", "Err:")):
                    values.errors.append(f"{place_of(sheet, row, col)} {other}")
                    cells[row, col] = other
                elif text or other:
                    cells[row, col] = text.replace('""', '"') or _number(other)
                row, col = (row + 1, 0) if end[-1] == "\n" else (row, col + len(end))
    assert values.sheets, f"LibreOffice could not open {path}"
    return values


def gnumeric(path):
    """It computes every formula that has no stored result."""
    assert shutil.which("ssconvert"), "Gnumeric is missing: apt install gnumeric, or brew install gnumeric"
    computed = path.with_name(f"{path.stem}.gnumeric.xlsx")
    command = ["ssconvert", "--export-type=Gnumeric_Excel:xlsx2", path, computed]
    subprocess.run(command, check=True, capture_output=True, timeout=600)
    return Values(computed)


def iron_calc(path, *, by_names=True):
    with tempfile.TemporaryDirectory() as folder:
        loaded = path if by_names else _without_names(path, Path(folder, "book.xlsx"))
        model, values = ironcalc.load_from_xlsx(str(loaded), "en", "UTC"), Values(path, sheets=())
    model.evaluate()
    sheets = [each["name"] for each in model.get_worksheets_properties()]
    values.sheets = {sheet: {} for sheet in sheets}
    for sheet, row, col in model.get_all_cells():
        if (value := model.get_cell_value(sheet, row, col)) not in (None, ""):
            values.sheets[sheets[sheet]][row - 1, col - 1] = value
    return values


def _without_names(path, target):
    """A copy in which addresses stand for the defined names. IronCalc searches all the names for each use of one,
    which is most of its time in a large workbook."""
    places = {name: f"'{sheet}'!{address}" for name, (sheet, address) in defined_names(path).items()}

    def spelled_out(formula):
        return re.sub(r'"[^"]*"|\b[a-z][\w.]*', lambda word: places.get(word[0], word[0]), formula[0])

    def change(_, xml):
        return re.sub("<definedNames>.*</definedNames>", "", re.sub(">[^<]+</f>", spelled_out, xml))

    return rewritten(path, target, change)


def assert_same_on_show(book, expected, found):
    """Two engines agree on every cell of every sheet but the workings."""
    for sheet in (sheet.name for sheet in book.sheets if sheet.role != "workings"):
        theirs, own = expected.sheets[sheet], found.sheets[sheet]
        differing = [
            (sheet, place, theirs.get(place), own.get(place))
            for place in sorted({*theirs, *own})
            if own.get(place) != theirs.get(place)
            and own.get(place) != pytest.approx(theirs.get(place), abs=1e-9)
        ]
        assert differing[:6] == []


def formulas_in(path):
    """Every formula's text. A shared one is there once."""
    with zipfile.ZipFile(path) as archive:
        sheets = "".join(
            archive.read(name).decode() for name in archive.namelist() if "worksheets/sheet" in name
        )
    return [*map(html.unescape, re.findall("<f(?: [^>]*)?>([^<]+)</f>", sheets))]


ENGINES = {"libreoffice": libre_office, "gnumeric": gnumeric}


def write_to_compute(book, path):
    """Without stored results, and without print areas and printed headings, for which LibreOffice lays out pages."""
    for sheet in book.sheets:
        sheet.print_area = sheet.repeat_rows = None
        sheet.most_pages = 1, 0
    write(book, path, compression=1)
    return path


def compute(book, folder, engine="libreoffice"):
    """What the engine makes of a book."""
    path = write_to_compute(book, folder / "book.xlsx")
    values = ENGINES[engine](path)
    assert values.errors[:5] == []
    return values
