"""Form tools' exports: real ones where there are any, and our own in the shapes that the tools document."""

import csv
import datetime
from statistics import mean

import pytest

from tests.assessment.files.helpers import as_csv, as_xlsx
from tests.engines import shared_file

TEXTS = """
[[question]]
key = "231"
[question.items]
1 = "Then, she left."
2 = "Dawn - at last"
3 = "She woke up."
"""
FORMS_ANSWER = "Dawn - at last;She woke up.;Then, she left.;"
NOON = datetime.datetime(2024, 5, 1, 12)


def test_real_microsoft_forms(score):
    run = score(shared_file("exports/microsoft_forms.xlsx"), key="Option 2;Option 3;Option 1")
    assert (run["lm"], run["id"]) == (["2", "1"], ["", ""])
    assert "Question 1: F “Question”" in run.err
    assert "more than once, in rows 2, 3" in run.err


def test_real_google_forms_grid(score):
    run = score(shared_file("exports/google_forms_grid.csv"), key="Autumn Summer Winter Spring")
    assert run["lm"] == ["6", "6", "5", "", "", "3", "5", "3"]
    assert run["status"][3:5] == ["missing", "missing"]


@pytest.mark.parametrize("options", [[], ["--layout", "item-per-place"], ["--layout", "place-per-item"]])
def test_real_answers_given_in_both_layouts(score, options):
    run = score(shared_file("exports/order_and_rank.csv"), *options, key="CADB")
    assert run["lm"] == ["3", "4", "1", "3", "5", "1"]
    assert "not marked" not in run.err


@pytest.mark.parametrize("name", ["potato_visual.csv", "potato_visual.rank_per_item.csv"])
def test_real_potatoes(score, name):
    with shared_file("ordering/potato_visual.key.csv").open() as file:
        key = " ".join(row["label"] for row in csv.DictReader(file))
    run = score(shared_file(f"ordering/{name}"), key=key)
    assert mean(map(float, run["lm"])) == pytest.approx(174.6667, abs=1e-4)
    assert mean(map(float, run["mrs"])) == pytest.approx(11.9167, abs=1e-4)


@pytest.mark.parametrize(
    "lead",
    [
        ["ID", "Start time", "Completion time", "Email", "Name"],
        ["Id", "開始時刻", "完了時刻", "メール", "名前"],
        ["ID", "Heure de début", "Heure de fin", "Adresse de messagerie", "Nom"],
    ],
)
@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_a_microsoft_quiz_in_any_language(score, tmp_path, lead, kind):
    rows = [
        [*lead, "Total points", "Sort them", "Points - Sort them", "Feedback - Sort them"],
        [1, NOON, NOON, "s1@example.org", "Student 1", 0, FORMS_ANSWER, 0, FORMS_ANSWER],
    ]
    source = as_xlsx(tmp_path / "a.xlsx", rows) if kind == "xlsx" else as_csv(rows)
    run = score(source, quiz=TEXTS)
    assert (run["id"], run["name"], run["mark"]) == ([""], ["Student 1"], ["1"])
    assert score(source, "--id-column", "A", quiz=TEXTS)["id"] == ["1"]


def test_an_anonymous_microsoft_form_that_asks_who_answers(score):
    header = [
        "ID",
        "開始時刻",
        "完了時刻",
        "メール",
        "名前",
        "学籍番号を入力してください",
        "名前2",
        "並べ替え",
    ]
    rows = [[n, NOON, NOON, "anonymous", "", f"0{n}0", f"生徒{n}", FORMS_ANSWER] for n in (1, 2)]
    run = score(as_csv([header, *rows]), quiz=TEXTS)
    assert (run["id"], run["name"]) == (["010", "020"], ["生徒1", "生徒2"])
    assert "more than once" not in run.err


def test_google_forms_with_places_for_rows_and_only_an_email(score):
    header = ["Timestamp", "Email Address", "Score", "Sort [1st]", "Sort [2nd]", "Sort [3rd]"]
    row = [NOON, "s1@example.org", "0 / 3", "Dawn - at last", "She woke up.", "Then, she left."]
    run = score(as_csv([header, row]), quiz=TEXTS)
    assert (run["id"], run["name"], run["mark"]) == ([""], ["s1@example.org"], ["1"])


def test_moodle_responses(score):
    right = "Dawn - ...; She wok...; Then, s..."
    header = ["Last name", "First name", "ID number", "Email address", "State", "Grade/2.00"]
    header += [f"{word} {number}" for number in (1, 2) for word in ("Question", "Response", "Right answer")]
    rows = [
        [
            last,
            "Student",
            "",
            f"{last}@example.org",
            "Finished",
            "1.00",
            "Why?",
            "True",
            "True",
            right,
            answer,
            right,
        ]
        for last, answer in [("One", "She wok...; Dawn - ...; Then, s..."), ("Two", "-"), ("One", right)]
    ]
    run = score("\ufeff" + as_csv([header, *rows]), quiz=TEXTS)
    assert (run["name"], run["lm"]) == (["Student One", "Student Two", "Student One"], ["2", "", "3"])
    assert "Student One appears more than once, in rows 2, 4" in run.err


def test_moodle_texts_cut_to_the_same_stub(score):
    run = score(
        "First name,Response 1\nX,She ope...; She ope...; End\n", key="She opened it;She opens it;End"
    )
    assert run["status"] == ["ambiguous"]


@pytest.mark.parametrize("header_rows", [2, 3])
@pytest.mark.parametrize("lead", [0, 2])
def test_qualtrics(score, header_rows, lead):
    items = ["Then, she left.", "Dawn - at last", "She woke up."]
    header = [
        [
            "StartDate",
            "Status",
            "ResponseId",
            "RecipientLastName",
            "RecipientFirstName",
            "Q4_1",
            "Q4_2",
            "Q4_3",
        ],
        ["Start Date", "Response Type", "Response ID", "Recipient Last Name", "Recipient First Name"]
        + [f"Rank these - {item}" for item in items],
        [f'{{"ImportId":"field{number}"}}' for number in range(8)],
    ]
    rows = [*header[:header_rows], [NOON, "IP Address", "R_1", "One", "Student", 3, 1, 2]]
    run = score(as_csv([row[lead:] for row in rows]), quiz=TEXTS)
    assert (run["name"], run["mark"]) == (["Student One"], ["1"])


def test_qualtrics_display_order_and_unanswered(score):
    header = ["StartDate", "EndDate", "Q2_1", "Q2_2", "Q2_3", "Q2_DO_1", "Q2_DO_2", "Q2_DO_3"]
    texts = [
        "Start Date",
        "End Date",
        *(f"Rank{how} - {item}" for how in ("", " - Display Order") for item in "ABC"),
    ]
    rows = [[NOON, NOON, 3, 1, 2, 1, 2, 3], [NOON, NOON, -99, -99, -99, 2, 1, 3]]
    assert score(as_csv([header, texts, *rows]), key="BCA")["status"] == ["ok", "blank"]


def test_moodle_in_japanese(score):
    header = "姓,名,メールアドレス,ステータス,開始日時,受験完了,継続時間,評点/10.00,問題 1,解答 1,正解 1"
    run = score(
        f"{header}\n青木,花,a@example.org,終了,9時,10時,1分,0,接続詞は?,しかし,だから\n",
        quiz='[[question]]\nkind = "text"\nkey = "だから"',
    )
    assert (run["name"], run["answer"], run["mark"]) == (["青木 花"], ["しかし"], ["0"])


def test_moodles_italics_and_subsets(score):
    run = score(
        "First name,Response 1\nX,_Emma_; Persuasion; _Sanditon_\nY,Emma; Sanditon\n",
        key="Emma;Persuasion;Sanditon",
    )
    assert run["status"] == ["ok", "missing"]
