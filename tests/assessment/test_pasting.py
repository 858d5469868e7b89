"""Exports and teachers' own tables, pasted at A1 of a ready-made workbook in a running LibreOffice."""

import random

import openpyxl
import pytest

from tests.engines import shared_file
from tests.live import shared_office
from xlgen.assessment.quiz import Quiz
from xlgen.assessment.responses import Responses
from xlgen.assessment.results import class_results
from xlgen.assessment.totals import student_totals
from xlgen.short_answers.questions import Choice
from xlgen.students.people import People

PREPARED = ["ID", "Name", "Class", "Version", *(f"Q{n}" for n in range(1, 7)), "Email"]
TIME = "2027/01/05 10:31:07"


@pytest.fixture(scope="module")
def sheet(small_file):
    """The first question is an ordering, and the second a choice."""
    (office := shared_office()).open(small_file)
    for name, value in (("key_1", "CAB"), ("points_1", 3), ("kind_2", "choice"), ("key_2", "B")):
        office.type(name, value)
    yield office
    assert office.error_cells() == []


def paste(sheet, table):
    """Each student on Marks, and the warnings."""
    sheet.clear("Answers!A1:BZ40")
    sheet.paste("Answers!A1", [PREPARED])
    rows = [line.split("|") for line in table.split("\n")]
    sheet.paste("Answers!A1", [row + [""] * (max(map(len, rows)) - len(row)) for row in rows])
    students = [(row[0], row[1], row[2], row[3]) for row in sheet.get("marks_rows") if any(row)]
    assert sheet.error_cells() == []
    return students, [each for each in sheet.column("warnings") if each]


EXPORTS = {
    "Google Forms": (
        f"Timestamp|Username|Total score|What is your name?|Sort these|Sort these [Score]|Sort these [Feedback]|Pick\n"
        f"{TIME}|a@x.jp|0|Ann|C, A, B|1||B\n{TIME}|b@x.jp|0|Bo|A, C, B|0||C",
        ["", ""],
    ),
    "Google Forms in Japanese, with a grid of items": (
        "タイムスタンプ|出席番号を入力してください|氏名|語順 [1番目]|語順 [2番目]|語順 [3番目]|正しいものは？\n"
        f"{TIME}|７|Ann|C|A|B|B\n{TIME}|8|Bo|A|C|B|C",
        ["７", "8"],
    ),
    "Google Forms, with a grid of places": (
        f"Timestamp|Name|Order [A]|Order [B]|Order [C]|Pick\n{TIME}|Ann|2nd|3rd|1st|B\n{TIME}|Bo|1st|3rd|2nd|C",
        ["", ""],
    ),
    "Microsoft Forms": (
        "ID|Start time|Completion time|Email|Name|Total points|Quiz feedback|Name2|ID2|Sort|Points - Sort|"
        "Feedback - Sort|Part A - pick|Points - Part A - pick|Feedback - Part A - pick\n"
        f"1|{TIME}|{TIME}|anonymous||0||Ann|s1|C;A;B;|0||B|0|\n2|{TIME}|{TIME}|anonymous||0||Bo|s2|A;C;B;|0||C|0|",
        ["s1", "s2"],
    ),
    "Microsoft Forms in Japanese": (
        "ID|開始時刻|完了時刻|メール|名前|最終変更時刻|並べ替えなさい|選びなさい\n"
        f"1|{TIME}|{TIME}|a@x.jp|Ann||C;A;B;|B\n2|{TIME}|{TIME}|b@x.jp|Bo||A;C;B;|C",
        ["", ""],
    ),
    "Microsoft Forms in Spanish, with a resubmission": (
        "Id|Hora de inicio|Hora de finalización|Correo|Nombre completo|Ordena|Elige\n"
        f"1|{TIME}|{TIME}|a@x.es|Ann|B;A;C;|A\n2|{TIME}|{TIME}|b@x.es|Bo|A;C;B;|C\n3|{TIME}|{TIME}|a@x.es|Ann|C;A;B;|B",
        ["", ""],
    ),
    "Moodle": (
        "Last name|First name|ID number|Email address|Status|Started|Completed|Duration|Grade/10.00|Question 1|"
        "Response 1|Right answer 1|Question 2|Response 2|Right answer 2\n"
        "|Ann|1|a@x.jp|Finished|||1 min|9|Sort|C; A; B|C; A; B|Pick|B|B\n"
        "|Bo|2|b@x.jp|Finished|||1 min|3|Sort|A; C; B|C; A; B|Pick|C|B",
        ["1", "2"],
    ),
    "Moodle in Japanese": (
        "姓|名|IDナンバ|メールアドレス|ステータス|開始日時|受験完了|継続時間|評点/10.00|解答 1|正解 1|解答 2|正解 2\n"
        "Ann||1|a@x.jp|終了|||1 分|9|C; A; B|C; A; B|B|B\nBo||2|b@x.jp|終了|||1 分|3|A; C; B|C; A; B|C|B",
        ["1", "2"],
    ),
    "a title above, and the questions in another order": (
        "Unit 3\n番号|氏名|問２（1点）|問１（3点）|問1の得点\n1|Ann|B|CAB|9\n2|Bo|C|ACB|9",
        ["1", "2"],
    ),
    "a form that numbers all its questions": (
        f"Timestamp|1. Your name|2. Sort|3. Pick\n{TIME}|Ann|CAB|B\n{TIME}|Bo|ACB|C",
        ["", ""],
    ),
    "right answers in German": (
        "Nachname|Antwort 1|Richtige Antwort 1|Antwort 2\nAnn|CAB|CAB|B\nBo|ACB|CAB|C",
        ["", ""],
    ),
    "rows of totals": (
        "ID|Name|Q1|Q2\n|Answer key (A)|CAB|B\n1|Ann|CAB|B\n\n2|Bo|ACB|C\n"
        "合計||7|1\n|Class average|3|\n|平均（1組）|3|",
        ["1", "2"],
    ),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_is_marked_with_nothing_to_pick_and_no_warning(sheet, export):
    table, ids = EXPORTS[export]
    assert paste(sheet, table) == ([(ids[0], "Ann", "", 4), (ids[1], "Bo", "", 2)], [])


def test_real_exports_are_marked(sheet):
    forms = openpyxl.load_workbook(shared_file("exports/microsoft_forms.xlsx"))["Form1"].values
    forms = [[TIME if hasattr(cell, "year") else str(cell or "") for cell in row] for row in forms]
    grid = shared_file("exports/google_forms_grid.csv").read_text().strip().replace(",", "|")
    sheet.type("key_2", "")
    sheet.type("key_1", forms[1][5])
    # The form has eight other questions.
    sheet.type("column_answer_1", "Question")
    from_forms = paste(sheet, "\n".join(map("|".join, forms))), sheet.column("mark_1", 2)
    sheet.type("column_answer_1", "")
    sheet.type("key_1", "Autumn Summer Winter Spring")
    paste(sheet, grid)
    from_grid = sheet.column("mark_1", 8)
    sheet.type("key_1", "CAB")
    sheet.type("key_2", "B")
    assert from_forms == (([("", "first last", "", 0)], []), [3, 0])
    assert from_grid == [3, 3, 2.5, "", "", 1.5, 2.5, 1.5]


UNSETTLED = {
    "right answers under a numbered heading": "Name|Q1 oplossing|Volgorde|Q2\nAnn|CAB|CAB|B\nBo|CAB|ACB|C",
    "more columns than questions": "Name|Jawaban|Kunci|Pilihan\nAnn|CAB|CAB|B\nBo|ACB|CAB|C",
    "two columns of one number": "Name|Q1|Q1|Q2\nAnn|CAB|CAB|B\nBo|ACB|CAB|C",
    "a column too few": "Timestamp|Name|Sort\nx|Ann|CAB\nx|Bo|ACB",
    "a column of overrides": "Name|Q1|Q2|Override Q1\nAnn|CAB|B|1",
    "classes stacked with no titles or names": "No|Q1|Q2\n1|CAB|B\n2|ACB|C\nNo|Q1|Q2\n1|ACB|B",
    "numbers that start again": "No|Q1|Q2\n1|CAB|B\n2|ACB|C\n\n1|ACB|B\n2|ACB|B",
    "versions that a form asked for": "Name|Which version did you get?|Q1|Q2\nAnn|A|CAB|B\nBo|B|ACB|C",
    "no headings": "CAB|B\nACB|C\nCAB|C",
    "versions, and one key": "ID|Name|Version|Q1|Q2\n1|Ann|A|CAB|B\n2|Bo|B|ACB|C",
    "more students than there is room for": "Name|Q1|Q2" + "".join(f"\nS{n}|CAB|B" for n in range(13)),
}


@pytest.mark.parametrize("table", UNSETTLED)
def test_what_the_headings_do_not_settle_gives_no_total_and_says_why(sheet, table):
    students, warnings = paste(sheet, UNSETTLED[table])
    assert warnings
    assert {total for *_, total in students} <= {"check"}


def test_picking_by_hand_settles_the_rest(sheet):
    cases = [
        (UNSETTLED["more columns than questions"], {"column_ignored": "Kunci"}),
        (UNSETTLED["versions, and one key"], {"one_key_for_all": "yes"}),
        ("Wer|Was?*|Wie\nAnn|CAB|B\nBo|ACB|C", {"column_name": "Wer", "column_answer_1": "Was?*"}),
        (
            "FirstName|Stu1|PriKey1|Stu2|PriKey2|Stu3|PriKey3|Stu4\nAnn|C|C|A|A|B|B|B\nBo|A|C|C|A|B|B|C",
            {"column_answer_1": "Stu1", "column_count_1": 3, "column_answer_2": "Stu4"},
        ),
    ]
    for table, picks in cases:
        for name, value in picks.items():
            sheet.type(name, value)
        students, warnings = paste(sheet, table)
        for name in picks:
            sheet.type(name, "")
        assert ([(name, total) for _, name, _, total in students], warnings) == ([("Ann", 4), ("Bo", 2)], [])


STUDENTS = {
    "merged class cells": (
        "組|番号|氏名|問1|問2\n1|1|青木|CAB|B\n〃|2|井上|CAB|C\n2|1|上田|ACB|B\n|2|江藤|ACB|C",
        [("1", "青木", "1", 4), ("2", "井上", "1", 3), ("1", "上田", "2", 3), ("2", "江藤", "2", 2)],
    ),
    "classes stacked": (
        "1組\n番号|氏名|問1|問2\n1|青木|CAB|B\n2組\n番号|氏名|問1|問2\n1|上田|ACB|C",
        [("1", "青木", "1組", 4), ("1", "上田", "2組", 2)],
    ),
    "titles that only their place shows": (
        "No|Q1|Q2\n7A\n1|CAB|B\n3\n7B\nNo|Q1|Q2\n01|ACB|C",
        [("1", "", "7A", 4), ("3", "", "7A", ""), ("01", "", "7B", 2)],
    ),
    "a second export under the first": (
        "ID|Name|Q1|Q2\n1|Al|ACB|C\n2||ACB|C\nID|Name|Q1|Q2\n1|Al|CAB|B\n3||CAB|C",
        [("1", "Al", "", 4), ("2", "", "", 2), ("3", "", "", 3)],
    ),
    "placeholders and siblings": (
        "ID|Name|Email|Q1|Q2\nなし|||CAB|B\nなし|||ACB|B\n—|||CAB|B\n—|||ACB|B\n0|Al|p@x.jp|CAB|C\nN/A|Ed|p@x.jp|ACB|C",
        [
            ("なし", "", "", 4),
            ("なし", "", "", 3),
            ("—", "", "", 4),
            ("—", "", "", 3),
            ("0", "Al", "", 3),
            ("N/A", "Ed", "", 2),
        ],
    ),
    "one student in two spellings": (
        "ID|Name|Q1|Q2\n001|青木　花|ACB|C\n１|青木花|CAB|B",
        [("１", "青木花", "", 4)],
    ),
    "an attempt that was only opened, as Moodle exports it": (
        "ID|Name|Q1|Q2\n1|Al|ACB|B\n1|Al|-|-\n2|Bo|abs|\n2|Bo|-|-\n3|Cy|CAB|B\n3|Cy|BAC|-",
        [("1", "Al", "", 3), ("2", "Bo", "", 0), ("3", "Cy", "", 0)],
    ),
    "an attempt that was never handed in": (
        "ID|Name|Completed|Q1|Q2\n1|Al|1 May|ACB|B\n1|Al|-|-|B\n2|Bo|-|CAB|B\n2|Bo|1 May|-|-\n3|Cy|-|ACB|-",
        [("1", "Al", "", 3), ("2", "Bo", "", 4), ("3", "Cy", "", 2)],
    ),
    "absence and no answer": (
        "Name|Q1|Q2\nAl|欠 席|\nBo|Absent.|ＡＢＳ\nCy|-|\nDi|×|\nEd||",
        [("", "Al", "", ""), ("", "Bo", "", ""), ("", "Cy", "", 0), ("", "Di", "", 0), ("", "Ed", "", "")],
    ),
}


@pytest.mark.parametrize("table", STUDENTS)
def test_no_student_is_lost_merged_or_invented(sheet, table):
    assert paste(sheet, STUDENTS[table][0])[0] == STUDENTS[table][1]


def test_students_are_told_apart_as_the_reference_tells_them(sheet):
    """Few IDs, names and addresses, so that they collide in every way, with and without a class list."""
    chance = random.Random(1)
    pools = (
        ["", "1", "０１", "2", "a*", "-"],
        ["", "Al", "al", "Bo", "Cy"],
        ["", "", "a@x", "b@x"],
        ["1-A", "1a", "B"],
    )

    def people(count):
        return People(*([chance.choice(pool) for _ in range(count)] for pool in pools))

    for trial in range(8):
        given, listed = people(9), people(4) if trial % 2 else None
        answers = [chance.choice("BC") for _ in range(9)]
        rows = zip(given.ids, given.names, given.emails, given.classes, answers, strict=True)
        sheet.clear("Students!A5:E16")
        for name in ("ids", "names", "emails", "classes") if listed else ():
            sheet.paste(f"list_{name}", [[each] for each in getattr(listed, name)])
        paste(sheet, "ID|Name|Email|Class|Q2|Q1" + "".join(f"\n{'|'.join(row)}|CAB" for row in rows))
        totals = student_totals(class_results(Quiz([Choice("B")]), Responses(given, [answers])), listed)
        assert sheet.column("student_counted", 9) == [int(row in totals.rows) for row in range(9)], (
            given,
            listed,
        )
        shown = [row[3] for row in sheet.get("marks_rows")][: len(totals.rows)]
        expected = {"check": "check", "absent": ""}
        assert shown == [
            expected.get(status, total + 3)
            for status, total in zip(totals.statuses, totals.totals, strict=True)
        ]
    sheet.clear("Students!A5:E16")


def test_canvas_gets_its_own_headings_and_never_a_schools_id_as_its_own(sheet):
    sheet.type("gradebook", "canvas")
    paste(sheet, "Student|ID|SIS User ID|SIS Login ID|Section|Q1|Q2\nX|55|007|x|2A|CAB|B\nY|56|008|y|2A|CA|B")
    with_school_ids = sheet.get("Gradebook!A1:F3")
    paste(sheet, "Student|ID|SIS User ID|Section|Q1|Q2\nX|55||2A|CAB|B")
    with_own_ids = sheet.get("Gradebook!A2:C2")
    sheet.type("gradebook", "moodle")
    assert with_school_ids == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Total"],
        ["X", "", "007", "", "2A", 4],
        ["Y", "", "008", "", "2A", ""],
    ]
    assert with_own_ids == [["X", "55", ""]]
