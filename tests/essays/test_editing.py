"""Edits to the Essays sheet in a running LibreOffice. None may leave a student with another's score."""

import pytest

from xlgen.book import write
from xlgen.essays.example import example_book

EDITS = {
    "reorder rows": lambda live: live.paste("Essays!A5:E9", live.get("Essays!A5:E9")[::-1]),
    "delete a row": lambda live: live.remove("Essays!A7:E7", "ROWS"),
    "insert a row": lambda live: live.insert("Essays!A7:E7", "ROWS"),
    "insert a column": lambda live: live.insert("Essays!C1:C1", "COLUMNS"),
    "move an essay": lambda live: live.cut_and_paste("Essays!D5:D5", "Essays!D6:D6"),
    "change a prompt": lambda live: live.type("Essays!E5:E5", "制服は必要か。"),
}


@pytest.fixture
def live(office, workbook):
    office.open(workbook)
    return office


@pytest.fixture(scope="module")
def workbook(templates, tmp_path_factory):
    path = tmp_path_factory.mktemp("essays") / "example.xlsx"
    write(example_book(templates), path)
    return path


def scores(live):
    pairs = zip(live.column("student_ids"), live.column("total"), strict=True)
    return {student: total for student, total in pairs if total != ""}


@pytest.mark.parametrize("edit", EDITS)
def test_a_score_is_right_or_withheld(edit, live):
    before = scores(live)
    EDITS[edit](live)
    assert len(before) == 14
    assert scores(live).items() < before.items()
    assert "must be measured again" in live.cell("check")
    assert not live.error_cells()


def test_typing_a_mark_or_a_setting_takes_effect_at_once(live):
    live.type("Essays!C5:C5", 3)
    live.type("length", 560)
    assert live.column("marks_given")[0] == 3
    assert "Too short: 125 characters, where at least 504" in live.column("headline")[6]
