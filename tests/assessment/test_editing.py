"""The ready-made workbooks in a running LibreOffice, pasted into and edited as teachers do."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from tests.engines import shared_file
from tests.live import live_libreoffice
from tests.ordering.helpers import assert_agrees
from xlgen.cli import main
from xlgen.ordering.shuffle import shuffled_labels
from xlgen.recalc import Values

pytestmark = pytest.mark.xdist_group("live")

ROOT = Path(__file__).parents[2]
CLASS = [
    ["01", "Ann", "CADBE"],
    ["02", "Bo", "CDABE"],
    ["03", "Cy", "EBDAC"],
    ["04", "Di", "ACDEB"],
    ["05", "Ed", "CAD"],
]
MARKS = {"Ann": 10, "Bo": 9, "Cy": 7, "Di": 8, "Ed": "check"}
OVERRIDE = "J"


@pytest.fixture(scope="module")
def office():
    with live_libreoffice() as live:
        yield live


def opened(office, folder, name="ordering.xlsx"):
    office.open(Path(shutil.copy(ROOT / "generated" / name, folder)))
    return office


@pytest.fixture(scope="module")
def made_by_new(tmp_path_factory):
    path = tmp_path_factory.mktemp("new") / "new.xlsx"
    assert main(["new", "--quiz", str(ROOT / "templates/ordering.toml"), "-o", str(path)]) == 0
    return path


@pytest.fixture(params=["with stored results", "without"])
def sheet(request, office, tmp_path, made_by_new):
    """Five students, of whom Cy has an override and Ed an item missing."""
    live = opened(office, tmp_path, made_by_new if request.param == "without" else "ordering.xlsx")
    live.paste("key_1", [["CADBE", 10]])
    live.paste("student_ids", CLASS)
    live.type(f"Answers!{OVERRIDE}4", 7)
    assert marks(live) == MARKS
    yield live
    assert live.error_cells() == []


def marks(live):
    rows = zip(live.column("Marks!B6:B205"), live.column("total_marks"), strict=True)
    shown = [
        (name, round(total, 9) if isinstance(total, float) else total)
        for name, total in rows
        if name or total != ""
    ]
    assert len(dict(shown)) == len(shown)
    return dict(shown)


def banner(live):
    return " ".join(live.column("Marks!A3:A4"))


def test_rows_can_be_sorted_deleted_inserted_and_cut(sheet):
    sheet.sort("Answers!A2:L201", 1, False)
    assert [*marks(sheet).items()] == [*MARKS.items()][::-1]
    sheet.remove("Answers!A2:A3", "ROWS")
    sheet.insert("Answers!A3:A3", "ROWS")
    sheet.paste("Answers!A3", [["06", "Flo", "CADEB"]])
    assert marks(sheet) == {"Cy": 7, "Flo": 9, "Bo": 9, "Ann": 10}
    sheet.cut_and_paste("Answers!A2:L2", "Answers!A20")
    sheet.cut_and_paste("Answers!C5", "Answers!C3")
    sheet.remove("Answers!A2:L2", "UP")
    sheet.insert("Answers!A1:A1", "ROWS")
    assert marks(sheet) == {"Cy": 7, "Flo": 10, "Bo": 9, "Ann": ""}
    assert banner(sheet).strip() == ""


def test_the_sheet_can_be_emptied_for_the_next_class(sheet):
    sheet.clear("Answers!A2:Z201")
    assert marks(sheet) == {}
    sheet.remove("Answers!A2:A300", "ROWS")
    sheet.paste("Answers!A2", CLASS[:3])
    assert marks(sheet) == {"Ann": 10, "Bo": 9, "Cy": 0}


def test_moved_and_deleted_columns_raise_a_warning(sheet):
    sheet.insert("Answers!C1:C1", "COLUMNS")
    assert marks(sheet) == MARKS
    assert "“Q1” has moved" in banner(sheet)
    sheet.remove("Answers!C1:C1", "COLUMNS")
    sheet.remove(f"Answers!{OVERRIDE}1:{OVERRIDE}1", "COLUMNS")
    assert "“Override Q1” was not found" in banner(sheet)
    sheet.remove("Answers!C1:C1", "COLUMNS")
    assert set(marks(sheet).values()) == {"check"}
    assert "“Answers to Q1” was not found" in banner(sheet)
    assert "was not found" in sheet.cell("Start!A3")


def test_answers_that_would_go_unmarked_raise_a_warning(sheet):
    sheet.paste("Answers!A202", CLASS[:1])
    assert "NOT marked" in banner(sheet)
    assert "WARNING" in sheet.cell("Gradebook!D1")
    sheet.clear("Answers!A202:C202")
    sheet.type("Answers!D2", "BA")
    assert "Q2 has answers but no key" in banner(sheet)
    sheet.type("key_3", "BA")
    assert "Q3 has a key but no answers" in banner(sheet)


def test_retyping_the_key_and_method_marks_again(sheet):
    sheet.type("method_1", "Longest sequence in order (mrs)")
    assert marks(sheet) == MARKS | {"Bo": 7.5, "Di": 5}
    sheet.type("key_1", "D A C")
    assert marks(sheet) == dict.fromkeys(MARKS, "check") | {"Cy": 7, "Ed": 0}
    sheet.cut_and_paste("key_1", "Questions!B6")
    sheet.remove("Questions!A5:A5", "ROWS")
    assert (sheet.column("mark_1", 5), sheet.column("mark_2", 5)) == ([""] * 5, [""] * 5)
    assert "Q1 has answers but no key" in banner(sheet)


def test_deleting_from_the_other_input_sheets_gives_no_wrong_mark(sheet):
    sheet.remove("Items!A3:A8", "ROWS")
    sheet.remove("Questions!A3:A3", "ROWS")
    assert marks(sheet) == MARKS
    sheet.remove("Items!A1:B1", "COLUMNS")
    assert marks(sheet) == MARKS or "deleted" in banner(sheet)


def test_every_option_can_be_typed_in(sheet, tmp_path):
    typed = {"key_1": "C A=D B E", "method_1": "lm_weighted", "also_correct_1_1": "ACDEB", "credit_1_1": 0.95}
    typed |= {"incomplete_1": "Score what is there", "distractors_1": "X Y", "rounding_1": "To half points"}
    for name, value in (typed | {"Weights!C5": 4, "Answers!C2": "CADBEX"}).items():
        sheet.type(name, value)
    assert marks(sheet) == {"Ann": 8.5, "Bo": 10, "Cy": 7, "Di": 9.5, "Ed": 3}
    sheet.save(tmp_path / "saved.xlsx")
    assert_agrees(Values(tmp_path / "saved.xlsx"))


def test_a_forms_export_is_pasted_whole(office, tmp_path, capsys):
    rows = openpyxl.load_workbook(shared_file("exports/microsoft_forms.xlsx"))["Form1"].iter_rows(
        values_only=True
    )
    export = [[44824.47 if hasattr(cell, "year") else cell or "" for cell in row] for row in rows]
    live = opened(office, tmp_path)
    live.paste("Answers!A1", export)
    live.type("key_1", export[1][5])
    assert "was not found" in banner(live)
    live.type("column_answer_1", "Question")
    assert live.column("lm_1", 3) == [3, 0, ""]
    assert live.get("gradebook_rows")[0] == ["first last", "", "", 0, "name@email.com"]
    assert "repeat a student" in banner(live)
    assert "not found" not in banner(live)
    live.save(tmp_path / "saved.xlsx")
    assert main(["score", str(tmp_path / "saved.xlsx")]) == 0
    assert [line.split(",")[::5] for line in capsys.readouterr().out.splitlines()[1:]] == [
        ["", "1"],
        ["", "0"],
    ]


def test_a_google_forms_grid_is_pasted_whole(office, tmp_path):
    export = [
        line.split(",") for line in shared_file("exports/google_forms_grid.csv").read_text().splitlines()
    ]
    live = opened(office, tmp_path, "ordering-grid.xlsx")
    live.paste("Answers!A1", export)
    for name, value in {
        "key_1": "Autumn Summer Winter Spring",
        "layout_1": "Each cell holds a place",
        "column_answer_1": export[0][1],
    }.items():
        live.type(name, value)
    assert live.column("lm_1", 8) == [6, 6, 5, "", "", 3, 5, 3]
    assert live.column("status_1")[3] == "Autumn, Summer, Winter are missing"


def test_a_lesson_from_six_sentences_to_the_gradebook(office, tmp_path):
    sentences = [each.strip() + "." for each in (ROOT / "templates/passage.txt").read_text().split(".")[:6]]
    live = opened(office, tmp_path)
    live.paste("Items!B7", [[each] for each in sentences])
    for seed in (999_999, 2, 1):
        live.type("seed", seed)
        handed_out = {text: label for label, text in live.get("handout_lines")[1:7]}
        key = [handed_out[each] for each in sentences]
        assert key == shuffled_labels(6, seed)
    assert [*handed_out.values()] == [*"ABCDEF"]
    assert " ".join(key) in live.cell("Questions!G5")
    answers = ["".join(key[1:] + key[:1]), "abcdef", *["-".join(key)] * 33]
    live.paste(
        "student_ids",
        [[f"{row:02}", f"Student {row}", answer] for row, answer in enumerate(answers, start=1)],
    )
    assert "untouched" in live.column("status_1")[1]
    assert live.column("slips")[1].endswith(f"Move {key[0]}.\n")
    assert (live.cell("slip_count"), live.cell("report_full_1")) == (35, 33)
    assert live.get("gradebook_rows")[0][:4] == ["Student 1", "01", "", pytest.approx(10 / 15)]
    assert live.cell("Start!A3") == "Students marked: 35. Nothing needs checking."
    live.save(tmp_path / "saved.xlsx")
    assert_agrees(Values(tmp_path / "saved.xlsx"))
