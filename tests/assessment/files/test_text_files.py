"""CSV and TSV, as people and programs save them."""

import csv

import pytest

from tests.assessment.files.helpers import PLAIN, PLAIN_LM, as_csv

CLEAN = as_csv(PLAIN)
HEADER, *BODY = PLAIN
SAME = {
    "semicolons": as_csv(PLAIN, delimiter=";"),
    "tabs": as_csv(PLAIN, delimiter="\t"),
    "bars": as_csv(PLAIN, delimiter="|"),
    "all quoted": as_csv(PLAIN, quoting=csv.QUOTE_ALL),
    "old Mac line ends": as_csv(PLAIN, lineterminator="\r"),
    "no last line end": CLEAN.rstrip(),
    "spaces after separators": 'ID, Name, Q1\n001, Student 1,CADBE\n002 ,Student 2 , "C,D,A,B,E"\n'
    "003,Student 3,E;B;D;A;C",
    "Excel's separator line": "sep=;\n" + as_csv(PLAIN, delimiter=";"),
    "title": as_csv([["Unit 3, reading; part 2"], [], *PLAIN]),
    "export details": as_csv([["Class", "3A"], ["Name", "Teacher 1"], ["Date", "2024-05-01"], *PLAIN]),
    "group names": as_csv([["Student", "", "Test"], *PLAIN]),
    "key above the header": as_csv([["Key", "", "CADBE"], *PLAIN]),
    "empty rows": as_csv(
        [[], HEADER, ["", "", ""], BODY[0], ["  "], ["\u3000", ""], *BODY[1:], [], ["", "", "", ""]]
    ),
    "repeated header": as_csv([HEADER, BODY[0], HEADER, BODY[1], ["id", "name", "q1"], BODY[2]]),
    "files joined with their byte-order marks": "\ufeff"
    + as_csv(PLAIN[:2])
    + "\ufeff"
    + as_csv([HEADER, *BODY[1:]]),
    "reversed columns": as_csv([row[::-1] for row in PLAIN]),
    "margins": as_csv([["", *row, ""] for row in PLAIN]),
    "extra column": as_csv([[*row, extra] for row, extra in zip(PLAIN, ["Seat", "A", "B", ""], strict=True)]),
    "Japanese headings": as_csv([["学籍番号", "氏\u3000名", "問１"], *BODY]),
    "other spellings": as_csv([["STUDENT_ID ", "Full name", "Question 1 (5 points)"], *BODY]),
    "headings that ask": as_csv([["What is your student ID?", "Type your name", "Put them in order"], *BODY]),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_class_saved_another_way_gives_the_same_result(score, form):
    assert score(SAME[form]).out == score(CLEAN).out
    assert score(CLEAN)["lm"] == PLAIN_LM


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(
            (each, "生徒　髙橋")
            for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932")
        ),
        ("cp1252", "Élève Müller"),
        ("cp932", "林"),
        ("cp1252", "José García"),
        ("utf-16", "बबलू 上本"),
        ("cp1251", "Иванов"),
        ("cp949", "김민준"),
    ],
)
def test_usual_encodings(score, encoding, name):
    assert score(f"ID,Name,Q1\n1,{name},CADBE\n".encode(encoding))["name"] == [name]


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_the_only_japanese_name_is_far_down(score, encoding):
    text = "ID,Name,Q1\n" + ",Student,CADBE\n" * 20_000 + "1,生徒,CADBE\n"
    assert score(text.encode(encoding))["name"][-1] == "生徒"


def test_a_guessed_encoding_is_told_and_can_be_set(score):
    data = "ID,Name,Q1\n1,Dvořák,CADBE\n".encode("cp1250")
    assert "--encoding" in score(data).err
    assert score(data, "--encoding", "cp1250")["name"] == ["Dvořák"]
    assert "line 2: the text is not utf-8" in score(data, "--encoding", "utf-8").refusal
    assert "no encoding “hex”" in score(data, "--encoding", "hex").refusal


def test_rows_left_out_are_named(score):
    said = score(as_csv([["Unit 3"], [], HEADER, BODY[0], HEADER, BODY[1]])).err
    assert "The header is row 3. Rows above it were left out: 1." in said
    assert "repeat the header were left out: 5." in said


def test_a_second_header_in_another_order_is_refused(score):
    text = "ID,Q1,Q2\n1,CADBE,ABCDE\nID,Q2,Q1\n2,ABCDE,CADBE\n"
    assert "row 3: a second header" in score(text, key=["CADBE", "ABCDE"]).refusal


def test_an_open_quotation_mark_does_not_swallow_students(score):
    assert "line 3" in score('ID,Name,Q1\n1,A,CADBE\n2,"Student 2,CADBE\n3,Student 3,CADBE\n').refusal


@pytest.mark.parametrize("separator", ",;")
def test_an_unquoted_answer_in_the_last_column_is_put_together(score, separator):
    run = score(
        "ID,Name,Q1\n1,Student 1,C,D,A,B,E\n2,Student 2,CADBE\n3,Student 3,C,A\n".replace(",", separator)
    )
    assert (run["lm"], run["status"]) == (["9", "10", ""], ["ok", "ok", "missing"])
    assert "put together again, in rows 2, 4" in run.err


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("ID,Q1,Comment\n1,CADBE,\n2,C,A,D,B,E,late\n", ["CADBE"]),
        ("ID,Q1,Q2\n1,CADBE,ABC\n2,C,A,D,B,E,ABC\n", ["CADBE", "ABC"]),
        ("ID,Q1,Name\n1,CADBE,Student 1\n2,CADBE,Two, Student\n", ["CADBE"]),
        ("ID,Q1,\n1,CADBE,\n2,C A D,B E\n", ["CADBE"]),
    ],
)
def test_cells_that_run_on_elsewhere_are_refused(score, text, keys):
    assert (
        "row 3: there are more cells than headings" in score(text, "--incomplete", "score", key=keys).refusal
    )


def test_an_unquoted_answer_saved_again_by_a_spreadsheet(score):
    assert score("ID,Name,Q1,,,,\n1,Student 1,CADBE,,,,\n2,Student 2,C,D,A,B,E\n")["lm"] == ["10", "9"]


def test_a_note_in_an_unheaded_column_is_not_part_of_the_answer(score):
    run = score("ID,Q1,\n1,CADBE,late\n2,,ill\n")
    assert run["status"] == ["ok", "blank"]
    assert "Not used: C" in run.err


def test_one_column_and_short_rows(score):
    assert score("Answer\nC,D,A,B,E\nC;A;D;B;E\n")["lm"] == ["9", "10"]
    assert score("ID,Name,Q1\n1,Student 1\n2\n,,CADBE\n")["status"] == ["blank", "blank", "ok"]


def test_headings_in_another_language(score):
    run = score("Examen\nAlumno;Respuesta\nUno;C,D,A,B,E\nDos;C,A,D,B,E\n", "--name-column", "alumno")
    assert (run["name"], run["lm"]) == (["Uno", "Dos"], ["9", "10"])


@pytest.mark.parametrize(
    "text",
    [
        "Student 1,CADBE\nStudent 2,CDABE\n",
        "1,X,??\n2,Y,CADBE\n",
        "X,C,A,D,B,E\nY,C,D,A,B,E\n",
        "s1,Ann,C A D B X\ns2,Bo,ACDBE\ns3,Cy,EBDAC\n",
        "Ann,CADBX\nBo,ACDBE\n",
        "Ann,欠席\nBo,ACDBE\n",
        "Ann,I do not know\nBo,ACDBE\n",
        "Ann,,\nBo,ACDBE\nCy,CADBE\n",
        "a@b.jp,no idea\nc@d.jp,ACDBE\n",
    ],
)
def test_the_first_student_is_not_taken_for_a_header(score, text):
    assert "may be a student's answers" in score(text).refusal


def test_students_above_what_looks_like_the_header(score):
    text = "Wer,Folge\nEins,CADBE\nZwei,CDABE\nStudent,CADBE\nVier,CADBE\n"
    assert "--header-row" in score(text).refusal
    assert score(text, "--header-row", "1")["lm"] == ["10", "9", "10", "10"]
    assert "row 9 is empty" in score(text, "--header-row", "9").refusal
