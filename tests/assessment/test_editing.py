"""A teacher's edits, in a running LibreOffice."""

import pytest

CLASS = [
    ["1", "Ann", "2B", "", "CAB", "B"],
    ["2", "Bo", "2A", "", "ACB", "B"],
    ["1", "Cy", "2A", "", "BAC", "B"],
    ["4", "Di", "2B", "", "CA", "C"],
]
TOTALS = {"Ann": 4, "Bo": 3, "Cy": 1, "Di": "check"}


@pytest.fixture
def sheet(office, small_file):
    office.open(small_file)
    assert {*office.column("total_marks"), *office.column("warnings")} == {""}
    for name, value in (("key_1", "CAB"), ("points_1", 3), ("kind_2", "One choice"), ("key_2", "B")):
        office.type(name, value)
    office.paste("Answers!A2", CLASS)
    return office


def totals(sheet):
    return {row[1]: row[3] for row in sheet.get("marks_rows") if row[1]}


def warnings(sheet):
    return " ".join(sheet.column("warnings"))


def test_rows_and_columns_can_be_sorted_deleted_inserted_and_cut(sheet):
    assert totals(sheet) == TOTALS
    sheet.sort("Answers!A2:F5", 4, True)
    sheet.insert("Answers!A3:Z3", "ROWS")
    sheet.paste("Answers!A3", [["5", "Ed", "2A", "", "CBA", "B"]])
    sheet.cut_and_paste("Answers!A2:F2", "Answers!A9")
    sheet.remove("Answers!D1:D20", "COLUMNS")
    sheet.insert("Answers!A1:A20", "COLUMNS")
    assert totals(sheet) == TOTALS | {"Ed": 3}
    sheet.remove("Answers!A2:Z20", "ROWS")
    assert totals(sheet) == {}
    sheet.paste("Answers!B2", [["1", "Flo", "2C", "CAB", "C"]])
    assert totals(sheet) == {"Flo": 3}
    sheet.remove("Answers!E1:E20", "COLUMNS")
    assert totals(sheet) == {"Flo": "check"}
    assert sheet.error_cells() == []


def test_what_is_typed_about_a_student_stays_with_her(sheet):
    sheet.paste("override_ids", [["", "Di", "", "Q1", "2", "Smudged"], ["01", "", "2-A", "問1", "50%", ""]])
    sheet.type("other_name_1", "Essay")
    sheet.type("other_maximum_1", 10)
    sheet.paste(
        "hand_ids", [[*row[:3], mark] for row, mark in zip(CLASS, ["7", "８点", "3,5", 0], strict=True)]
    )
    expected = {"Ann": 11, "Bo": 11, "Cy": 6, "Di": 2}
    assert (totals(sheet), warnings(sheet).strip()) == (expected, "")
    sheet.sort("Answers!A2:F5", 1, False)
    assert totals(sheet) == expected
    sheet.clear("Answers!A1:Z20")
    assert totals(sheet) == {}
    export = [
        [name, group, number, order, choice, ""] for number, name, group, _, order, choice in CLASS[::-1]
    ]
    sheet.paste(
        "Answers!A1",
        [["Name", "Class", "ID", "Sort", "Pick", "Essay"], ["Ed", "2A", "5", "CAB", "B", 1], *export],
    )
    assert (totals(sheet), warnings(sheet).strip()) == (expected | {"Ed": 5}, "")
    # A mistyped name holds back its student's total, or all of them if she could have a mark on Answers.
    sheet.paste("hand_ids", [["", "Anne", ""]])
    assert set(totals(sheet).values()) == {"check"}
    sheet.type("Answers!F2", "")
    assert totals(sheet) == expected | {"Ann": "check", "Ed": "check"}


def test_an_override_is_read_as_it_was_meant_or_held_back(sheet):
    sheet.paste("override_ids", [["", "Ann", "", "1"]])
    for typed, total in (
        ("80%", 3.4),
        ("３", 4),
        ("1,5", 2.5),
        ("4", "check"),
        ("1/2", "check"),
        ("-1", "check"),
    ):
        sheet.enter("override_marks", typed)
        assert totals(sheet)["Ann"] == pytest.approx(total)
    sheet.show_as_percentage("override_marks")
    sheet.type("override_marks", 0.5)
    assert totals(sheet)["Ann"] == 2.5
    sheet.paste("override_ids", [["", "Ann", "", "1", "1"], ["1", "", "2B", "1", "2"]])
    assert totals(sheet) == TOTALS | {"Ann": "check"}
    assert "need mending: 2" in warnings(sheet)
    for unplaced in (["1", "", "", "2"], ["", "Anne", "", "1"], ["", "Bo", "", "3"], ["", "", "", "1"]):
        sheet.paste("override_ids", [unplaced])
        assert set(totals(sheet).values()) == {"check"}
        assert "fits no single student" in warnings(sheet)


def test_marks_can_be_seen_by_class_name_or_total(sheet):
    sheet.paste("Answers!A6", [["03", "Al", "2A", "", "CAB", "C"]])
    orders = {"class": "Cy Bo Al Ann Di", "name": "Al Ann Bo Cy Di", "total": "Ann Bo Al Cy Di"}
    for sort, names in orders.items():
        sheet.type("marks_sort", sort)
        assert [*totals(sheet)] == names.split()
    sheet.type("marks_class", "2A")
    sheet.type("marks_from", "2")
    assert [*totals(sheet)] == ["Al", "Cy"]
    sheet.type("report_class", "2A")
    assert sheet.cell("report_mean") == pytest.approx(7 / 3)


def test_versions_can_be_typed_in(sheet):
    sheet.type("key_1_B", "BAC")
    sheet.type("number_1_B", 2)
    sheet.paste("Answers!D2", [["A", "CAB", "B"], ["b", "B", "BAC"], ["", "CAB", "B"], ["C", "CAB", "B"]])
    assert totals(sheet) == {"Ann": 4, "Bo": 4, "Cy": "check", "Di": "check"}
    sheet.type("number_2_B", 2)
    assert set(totals(sheet).values()) == {"check"}


def test_settings_for_the_whole_test_can_be_typed_in(sheet):
    sheet.type("default_method", "exact")
    sheet.type("points_1", 4)
    sheet.type("default_rounding", "halves")
    sheet.paste("also_correct_questions", [["2", "", "C", 0.5], ["Q1", "", "BAC", ""]])
    sheet.paste("grade_names", [["Pass", 50], ["Top", 100]])
    sheet.type("absent_codes", "ill、休み")
    sheet.paste("Answers!E5", [["休み", "Ill"]])
    sheet.type("Answers!F2", "C")
    assert totals(sheet) == {"Ann": 4.5, "Bo": 2.5, "Cy": 5, "Di": ""}
    assert sheet.column("student_grades", 4) == ["Pass", "Pass", "Top", ""]
    sheet.type("slips_right_answers", "no")
    assert {cell for line in sheet.get("slips_rows")[1:4] for cell in line[3:]} == {""}


def test_deleting_from_the_other_input_sheets_gives_no_wrong_mark(sheet):
    for place in ("Items!A6:A9", "Students!A5:A6", "By hand!A9:A12", "Questions!A9:A10"):
        sheet.remove(place, "ROWS")
    sheet.insert("Questions!D1:D2", "COLUMNS")
    assert totals(sheet) == TOTALS
    sheet.type("Students!B30", "Past the last row")
    assert set(totals(sheet).values()) == {"check"}
    assert "Students sheet runs past" in warnings(sheet)
    sheet.type("Students!B30", "")
    sheet.remove("Questions!E1:E2", "COLUMNS")
    assert set(totals(sheet).values()) == {"check"}
    assert "deleted on the Questions sheet" in warnings(sheet)
