"""Tests of several kinds of question, in versions, with totals and a class list."""

import random

import pytest

from tests.assessment.files.helpers import as_csv, as_xlsx

MIXED = """
grades = { B = 50, A = 80, C = 0 }
[[question]]
key = "CADBE"
points = 5
topic = "Reading"
[[question]]
kind = "choice"
key = "B"
topic = "Grammar"
[[question]]
kind = "choices"
key = "B D"
points = 2
method = "right_minus_wrong"
topic = "grammar"
[[question]]
kind = "text"
key = "because"
[[question]]
kind = "number"
key = 3.14
tolerance = 0.01
"""
ROWS = [
    ["1", "Ann", "CADBE", "b", "D, B", "Because", "3.15"],
    ["2", "Bo", "ACDBE", "C", "B", "so", "3"],
    ["3", "Cy", "EBDAC", "B", "A B", "because", "3.14"],
]
MARKS = ["5", "1", "2", "1", "1", "4.5", "0", "1", "0", "0", "0", "1", "0", "1", "1"]
WORDED = ["Sort the story", "Pick one", "Tick all that apply", "Fill the gap", "What is pi?"]
VERSIONED = """
[[question]]
key = "CADBE"
versions.B = { key = "DBEAC" }
[[question]]
kind = "choice"
key = "B"
versions.B = { key = "D", number = 3 }
[[question]]
kind = "text"
key = "since"
[[question]]
kind = "number"
key = 7
"""


@pytest.fixture
def totals(score, tmp_path):
    def run(answers, class_list=None, *options, **described):
        if class_list:
            (tmp_path / "list.csv").write_text(class_list, encoding="utf-8")
            options = (*options, "--class-list", tmp_path / "list.csv")
        return score(answers, "--totals", *options, **described)

    return run


@pytest.mark.parametrize(
    "headings",
    [
        ["Q1", "Q2", "Q3", "Q4", "Q5"],
        ["問１", "問２", "問３", "問４", "問５"],
        [f"{number}. {heading}" for number, heading in enumerate(WORDED, start=1)],
        ["Q11", "Q12", "Q13", "Q14", "Q15"],
        WORDED,
    ],
)
def test_every_kind_under_any_headings(score, headings):
    assert score(as_csv([["ID", "Name", *headings], *ROWS]), quiz=MIXED)["mark"] == MARKS


def test_only_orders_have_the_methods_values(score):
    run = score(as_csv([["ID", "Name", *WORDED], ROWS[1]]), "--methods", "lm,move", quiz=MIXED)
    assert (run["lm"], run["move"][1:], set(run["status"])) == (["9", *[""] * 4], [""] * 4, {"ok"})


def test_a_microsoft_quiz_of_every_kind(score):
    lead = ["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Quiz feedback"]
    headings = [
        each for heading in WORDED for each in (heading, f"Points - {heading}", f"Feedback - {heading}")
    ]
    rows = [
        [
            row[0],
            "9:00",
            "9:10",
            f"{row[1]}@example.org",
            row[1],
            1,
            "",
            *(c for one in row[2:] for c in (one, 1, "")),
        ]
        for row in ROWS
    ]
    assert score(as_csv([[*lead, *headings], *rows]), quiz=MIXED)["mark"] == MARKS


def test_a_column_too_many_among_choices_is_asked_about(score):
    quiz = 'kind = "choice"\n[[question]]\nkey = "A"\n[[question]]\nkey = "B"'
    assert "unclear which" in score("ID,Seat,First pick,Second pick\n1,A,A,B\n2,B,C,B\n", quiz=quiz).refusal


def test_a_short_text_is_found_by_its_key_among_other_texts(score):
    quiz = '[[question]]\nkind = "text"\nkey = "because"'
    assert score("ID,Room,Fill the gap\n1,north,because\n2,south,so\n", quiz=quiz)["mark"] == ["1", "0"]


def test_a_numbered_question_that_nobody_could_answer_keeps_its_column(score):
    quiz = '[[question]]\nkind = "number"\nkey = 12'
    assert score("ID,Age,Q1\n1,12,twelve\n2,13,\n", quiz=quiz)["status"] == ["unknown", "blank"]


def test_zipgrade(score):
    text = "StudentID,FirstName,Key Version,Stu1,PriKey1,Points1,Stu2,PriKey2,Points2\n"
    text += "1,Ann,A,A,A,1,C,B,0\n2,Bo,A,B,A,0,B,B,1\n"
    quiz = 'kind = "choice"\n[[question]]\nkey = "A"\n[[question]]\nkey = "B"'
    assert score(text, quiz=quiz)["mark"] == ["1", "0", "0", "1"]


def test_a_setting_for_all_the_questions_goes_to_the_kinds_that_have_it(score):
    text = as_csv([["ID", "Name", *WORDED], ROWS[1]])
    assert score(text, "--method", "exact", "--incomplete", "score", quiz=MIXED)["mark"] == [
        "3",
        "0",
        "1",
        "0",
        "0",
    ]
    assert score(text, quiz='method = "exact"\n' + MIXED)["mark"][0] == "3"


def test_written_as_places(score):
    text = "ID,Q1\n1,2 5 1 3 4\n"
    assert score(text, key="2 4 1 3 5")["mark"] == ["0.5"]
    assert score(text, "--written-as", "places", key="2 4 1 3 5")["mark"] == ["0.9"]
    assert score("ID,Egg,Larva,Pupa\n1,2,3,1\n", "--written-as", "places", key="2 3 1")["mark"] == ["1"]


@pytest.mark.parametrize("heading", ["Version", "Form", "Key Version", "版", "問題用紙"])
def test_each_version_has_its_own_keys_and_numbers(score, heading):
    text = f"ID,{heading},Q1,Q2,Q3,Q4\n1,A,CADBE,B,since,7\n2,ｂ,DBEAC,since,D,7\n3,Form B,CADBE,so,B,8\n"
    run = score(text, quiz=VERSIONED)
    assert run["mark"] == [*"1111", *"1111", "0.3", *"000"]
    assert run["answer"][4:8] == ["DBEAC", "D", "since", "7"]


def test_columns_are_found_on_the_commoner_versions_paper(score):
    text = "ID,Version,Sort,Next,Then,Last\n1,A,CADBE,B,since,7\n2,B,DBEAC,since,D,7\n3,B,DBEAC,as,D,8\n"
    assert score(text, quiz=VERSIONED)["mark"] == [*"1111", *"1111", *"1100"]


@pytest.mark.parametrize("version", ["", "C", "Z", "AB"])
def test_a_student_of_no_known_version_is_never_marked_against_a(score, version):
    run = score(f"ID,Version,Q1,Q2,Q3,Q4\n1,{version},CADBE,B,since,7\n2,{version},,,,\n", quiz=VERSIONED)
    assert run["status"] == [*["ambiguous"] * 3, "ok", *["blank"] * 4]
    assert run["mark"] == ["", "", "", "1", "", "", "", ""]


def test_versions_without_their_column(score):
    run = score("ID,Q1,Q2,Q3,Q4\n1,CADBE,B,since,7\n", quiz=VERSIONED)
    assert run["status"][0] == "ambiguous"
    assert "--version-column" in run.err
    text = "ID,Paper,Q1,Q2,Q3,Q4\n1,B,DBEAC,since,D,7\n"
    assert score(text, "--version-column", "Paper", quiz=VERSIONED)["mark"] == [*"1111"]


def test_an_override_goes_by_the_number_on_the_students_own_paper(score):
    text = "ID,Version,Q1,Q2,Q3,Q4,Override Q2\n1,A,CADBE,B,since,7,0.5\n2,B,DBEAC,since,D,7,0.25\n"
    assert score(text, quiz=VERSIONED)["mark"] == ["1", "0.5", "1", "1", "1", "1", "0.25", "1"]


def test_a_title_cannot_head_a_column_that_holds_two_questions(score):
    quiz = VERSIONED.replace('key = "since"', 'key = "since"\ntitle = "Gap"')
    assert (
        "Head the columns Q1"
        in score("ID,Version,Sort,Pick,Gap,Sum\n1,A,CADBE,B,since,7\n", quiz=quiz).refusal
    )


@pytest.mark.parametrize("versions", ["AB", "12", "BB", ["Red", "Blue"]])
def test_versions_are_not_marked_against_one_key_unasked(score, versions):
    text = "ID,Name,Version,Q1\n1,Ann,{},CADBE\n2,Bo,{},DBEAC\n".format(*versions)
    assert "C “Version” names versions" in score(text).refusal
    assert score(text, "--one-key-for-all")["mark"] == ["1", "0.3"]
    assert score(text, quiz='one_key_for_all = true\n[[question]]\nkey = "CADBE"')["mark"] == ["1", "0.3"]


def test_a_form_that_asks_for_the_version(score):
    assert "names versions" in score("ID,Which version did you take?,Q1\n1,A,CADBE\n2,B,DBEAC\n").refusal


def test_answers_that_are_also_headings(score):
    quiz = 'kind = "text"\n[[question]]\nkey = "time"\n[[question]]\nkey = "yes"\n[[question]]\nkey = "3.0"'
    run = score("Name,Gap,Agree?,Sum\nAnn,time,No,3.0\nBo,date,No,2.0\n", quiz=quiz)
    assert run["mark"] == [*"101000"]


def test_questions_headed_by_bare_numbers(score):
    quiz = 'kind = "choice"\n[[question]]\nkey = "A"\n[[question]]\nkey = "B"'
    assert score("Name,2,1\nAnn,B,A\n", quiz=quiz)["mark"] == ["1", "1"]


def test_a_form_that_is_a_class(score):
    assert score("ID,Form,Q1\n1,7B,CADBE\n2,7C,CADBE\n")["mark"] == ["1", "1"]


def test_totals(totals):
    rows = [*ROWS, ["4", "Di", *ROWS[0][2:]], ["5", "Ed", "CAD", "B", "", "", ""], ["6", "Flo", "abs"]]
    quiz = MIXED + '[[other_mark]]\nname = "Essay"\nmaximum = 10\ntopic = "Reading"'
    rows = [[essay, *row] for essay, row in zip([6, "４点", 0, "60%", 1, ""], rows, strict=True)]
    assert totals(as_csv([["Essay", "ID", "Name", *WORDED], *rows]), quiz=quiz).out.splitlines() == [
        "id,name,class,status,total,percent,grade,rank,Reading,Grammar",
        "1,Ann,,ok,16,80,A,1,11,3",
        "2,Bo,,ok,9.5,47.5,C,3,8.5,1",
        "3,Cy,,ok,3,15,C,4,0,1",
        "4,Di,,ok,16,80,A,1,11,3",
        "5,Ed,,check,,,,,,1",
        "6,Flo,,absent,,,,,,",
    ]


@pytest.mark.parametrize(
    ("rounding", "total", "grade"),
    [("none", "2.25", ""), ("tenths", "2.3", "P"), ("halves", "2.5", "P"), ("whole", "2", "")],
)
def test_the_grade_follows_the_rounded_total(totals, rounding, total, grade):
    quiz = f'total_rounding = "{rounding}"\ngrades = {{ P = 92 }}\n[[question]]\nkey = "CADBE"\npoints = 2.5'
    run = totals("ID,Q1\n1,ACDBE\n", quiz=quiz)
    assert (run["total"], run["grade"]) == ([total], [grade])


@pytest.mark.parametrize(
    ("attempt", "total", "row"), [("first", "0.9", 2), ("last", "0", 5), ("best", "1", 4)]
)
def test_which_attempt_counts(totals, attempt, total, row):
    text = "ID,Name,Q1\n1,Ann,ACDBE\n2,Bo,CADBE\n01,ann,CADBE\n1,,EBDAC\n1,Ann,\n"
    run = totals(text, quiz=f'attempt = "{attempt}"\n[[question]]\nkey = "CADBE"')
    assert run["total"] == [total, "1"]
    assert f"Row {row} counts" in run.err


def test_the_best_attempt_is_open_while_one_needs_checking(totals):
    run = totals("ID,Q1\n1,ACDBE\n1,CAD\n", quiz='attempt = "best"\n[[question]]\nkey = "CADBE"')
    assert run["status"] == ["check"]


@pytest.mark.parametrize("code", ["欠", "欠　席", "abs", "absent", " ABS. ", "ａｂｓ", "休ミ", "", "\u3000"])
def test_absence(totals, score, code):
    text = as_csv([["ID", "Name", *WORDED], ROWS[0], ["2", "Bo", *[code] * 5], ["3", "Cy", "", "", "", code]])
    assert totals(text, quiz=MIXED)["status"] == ["ok", "absent", "absent"]
    run = score(f"ID,Q1\n1,{code}\n")
    assert (run["status"], run["mark"]) == (["blank"], [""])


@pytest.mark.parametrize("answer", ["-", "×", "ー"])
def test_a_dash_is_a_blank_answer_of_a_student_who_was_there(totals, answer):
    run = totals(f"ID,Q1\n1,{answer}\n")
    assert (run["status"], run["total"]) == (["ok"], ["0"])


def test_an_attempt_that_was_only_opened_does_not_replace_one_with_answers(totals):
    text = "ID,Q1\n1,BDAC\n1,-\n2,abs\n2,-\n3,BDAC\n3,CADB\n"
    assert totals(text, quiz='[[question]]\nkey = "BDAC"')["total"] == ["1", "0", "0"]


@pytest.mark.parametrize("heading", ["Completed", "受験完了"])
def test_an_attempt_that_was_never_handed_in_gives_way_to_one_that_was(totals, heading):
    text = f"ID,{heading},Q1\n1,1 May,BDAC\n1,-,CADB\n2,-,BDAC\n2,1 May,-\n3,-,CADB\n3,-,BDAC\n"
    run = totals(text, quiz='[[question]]\nkey = "BDAC"')
    assert run["total"] == ["1", "1", "1"]
    assert f"never handed in: B “{heading}”" in run.err
    assert "Not used" not in run.err


def test_absence_codes_are_the_teachers_own_and_never_a_right_answer(totals):
    quiz = 'absent_codes = ["sick", "away"]\n[[question]]\nkind = "text"\nkey = "away"'
    run = totals("ID,Q1\n1,sick\n2,away\n3,abs\n", quiz=quiz)
    assert (run["status"], run["total"]) == (["absent", "ok", "ok"], ["", "1", "0"])


def test_an_override_as_a_percentage(score, tmp_path):
    assert score("ID,Q1,Override\n1,,80%\n2,,３\n3,,３点\n4,,101%\n", "--points", "5")["mark"] == [
        "4",
        "3",
        "3",
        "",
    ]
    path = as_xlsx(tmp_path / "a.xlsx", [["ID", "Q1", "Override"], [1, "", 0.8]], percentages=[2])
    assert score(path, "--points", "5")["mark"] == ["4"]


def test_a_class_list_gives_the_rows_and_their_order(totals):
    run = totals(
        "ID,Name,Q1\n9,Zed,CADBE\n７,annie,ACDBE\n 12 ,Cy,CADBE\n",
        "Student ID,Name,Class\n012,Cy Young,2B\n008,Bo Chan,2A\n007,Ann Lee,2A\n",
    )
    assert run.out.splitlines()[1:] == [
        "012,Cy Young,2B,ok,1,100,,1",
        "008,Bo Chan,2A,absent,,,,",
        "007,Ann Lee,2A,ok,0.9,90,,2",
        "9,Zed,,check,,,,",
    ]
    assert "match nobody on the class list: 2 “9 Zed”" in run.err


def test_a_class_list_needs_totals_and_students(score, totals):
    assert "needs --totals" in score("ID,Q1\n1,CADBE\n", "--class-list", "list.csv").refusal
    assert "a class list needs a column" in totals("ID,Q1\n1,CADBE\n", "Seat,Room\n1,north\n").refusal
    assert totals("ID,Q1\n", "ID\n1\n")["status"] == ["absent"]


NAMES = ["Ann", "Zoë", "青木", "あおい", "สมชาย", "आरव", "🙂", "Ann Lee", "Lee"]


def random_class(rng):
    """Students who share numbers, emails and placeholders, some of them with a second attempt."""
    rows = []
    for name in rng.sample(NAMES, rng.randint(3, len(NAMES))):
        who = [
            rng.choice(["1", "01", "2", "-", "0", "", "N/A"]),
            name,
            rng.choice("AB"),
            rng.choice(["", "a@b.jp"]),
        ]
        for _ in range(rng.choice([1, 1, 2])):
            answers = ["".join(rng.sample("ABCDE", 5)), rng.choice("ABCD"), " ".join(rng.sample("ABCD", 2))]
            rows.append([*who, *answers, rng.choice(["because", "so", ""]), rng.choice(["3.14", "-3", ""])])
    return [["ID", "Name", "Class", "Email", "Q1", "Q2", "Q3", "Q4", "Q5"], *rows]


@pytest.mark.parametrize("seed", range(40))
def test_the_order_of_rows_and_columns_and_unrelated_columns_change_no_mark(totals, seed):
    rng = random.Random(seed)
    header, *rows = random_class(rng)
    quiz = 'attempt = "best"\n' + MIXED

    def marks(table):
        run = totals(as_csv(table), quiz=quiz)
        return sorted(zip(run["name"], run["total"], run["rank"], strict=True))

    before = marks([header, *rows])
    unrelated = {"Seat": "ABCD", "Age": ["3", "14"], "Remarks": ["because", "late"], "Shown as": ["ABCDE"]}
    header += list(unrelated)
    rows = [[*row, *map(rng.choice, unrelated.values())] for row in rng.sample(rows, len(rows))]
    order = rng.sample(range(len(header)), len(header))
    assert marks([[row[column] for column in order] for row in (header, *rows)]) == before


@pytest.mark.parametrize("seed", range(40))
def test_every_student_in_is_a_student_out_or_is_named_as_left_out(totals, seed):
    rng = random.Random(seed)
    header, *rows = random_class(rng)
    students = {row[1] for row in rows}
    rows.insert(rng.randrange(len(rows)), ["", "Average", "", "", "0.5"])
    run = totals(as_csv([header, *rows]), quiz=MIXED)
    assert set(run["name"]) == students
    assert "“Average”" in run.err
    listed = as_csv([header[:4], *(row[:4] for row in rng.sample(rows, 2))])
    assert set(totals(as_csv([header, *rows]), listed, quiz=MIXED)["name"]) == students
