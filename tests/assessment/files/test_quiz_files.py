from dataclasses import fields
from pathlib import Path

import pytest

from xlgen.assessment.question import AcceptedOrder, Version
from xlgen.assessment.quiz import OtherMark, Quiz
from xlgen.assessment.quiz_file import load_quiz
from xlgen.errors import XlgenError
from xlgen.kinds import KINDS
from xlgen.ordering.question import Ordering

EVERYTHING = """
title = "Unit 3"
students = 40
attempt = "best"
spare = true
total_rounding = "tenths"
grades = { Pass = 49.5, Fail = 0 }
absent_codes = ["ill"]
method = "mrs"
points = 2

[[other_mark]]
name = "Essay"
maximum = 10
topic = "Writing"

[[question]]
key = "CADB"
points = 5
method = "lm_weighted"
title = "Story"
also_correct = ["CABD", { order = "ACDB", credit = 0.5 }]
distractors = ["F"]
incomplete = "score"
rounding = "halves"
answers_use = "labels"
layout = "cell"
handed_out = "ABCDF"
continuity_alpha = 0.01
continuity_log10 = true
room = 8
topic = "Reading"
written_as = "order"
asked_places = []
versions.B = { key = "DBCA", number = 2, also_correct = "DBAC" }
versions.C = "ADCB"
[question.items]
A = "She opened the door."
B = 1945
[question.weights]
"A B" = 3

[[question]]
room = 6
"""
ONE = '[[question]]\nkey = "ABC"\n'


@pytest.fixture
def load(tmp_path):
    def loaded(text, encoding="utf-8"):
        (tmp_path / "quiz.toml").write_bytes(text.encode(encoding))
        return load_quiz(tmp_path / "quiz.toml", KINDS)

    return loaded


def test_every_setting(load):
    first = Ordering(
        key="CADB",
        points=5,
        method="lm_weighted",
        title="Story",
        items={"A": "She opened the door.", "B": "1945"},
        also_correct=["CABD", AcceptedOrder("ACDB", 0.5)],
        distractors=["F"],
        incomplete="score",
        weights={"A B": 3},
        rounding="halves",
        answers_use="labels",
        layout="cell",
        handed_out="ABCDF",
        continuity_alpha=0.01,
        continuity_log10=True,
        room=8,
        topic="Reading",
        written_as="order",
        asked_places=[],
        versions={"B": Version("DBCA", 2, ["DBAC"]), "C": Version("ADCB")},
    )
    second = Ordering(room=6, method="mrs", points=2)
    assert load(EVERYTHING) == Quiz(
        [first, second],
        "Unit 3",
        [OtherMark("Essay", 10, "Writing")],
        {"Pass": 49.5, "Fail": 0},
        ["ill"],
        "best",
        "tenths",
        students=40,
        spare=True,
    )


def test_the_example_above_has_every_field_of_a_question():
    assert [each.name for each in fields(Ordering) if each.name not in EVERYTHING] == []


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("3142", "3-1-4-2"),
        ("[3, 1, 12]", "3 1 12"),
        ('["C", "A=D", "B"]', "CDAB"),
        ('["P12", "P7"]', "p12,p7"),
        ('["the", "cat", "saw", "the", "dog"]', "The cat saw the dog"),
        ('["Then, she left.", "x = 2"]', "Then, she left.;x = 2;"),
    ],
)
def test_keys_as_numbers_and_lists(score, key, answer):
    assert score(f'ID,Q1\n1,"{answer}"\n', quiz=f"[[question]]\nkey = {key}")["mark"] == ["1"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_as_notepad_saves_it(load, encoding):
    quiz = load('title = "第３課の小テスト"\r\n[[question]]\r\nkey = "ウアエイ"\r\n', encoding)
    assert quiz == Quiz([Ordering("ウアエイ")], "第３課の小テスト")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "“question” is missing"),
        ("question = []", "1 to 200 questions"),
        (ONE * 201, "1 to 200 questions"),
        ('question = "ABC"', "“question” must be a [[question]] line"),
        ('[[questions]]\nkey = "ABC"', "Did you mean “question”?"),
        (ONE + ONE + "pionts = 2", "Question 2: There is no setting “pionts”. Did you mean “points”?"),
        ('[[question]]\nKey = "ABC"', "Did you mean “key”?"),
        (ONE + "zzz = 2", "Choose from: also_correct,"),
        ('key = "ABC"', "Move it under a [[question]] line"),
        (ONE + "students = 30", "Move it to the top"),
        ("[[question]]\npoints = 2", "Question 1: There is no key"),
        ('[[question]]\nkey = "AAB"', "Question 1: A is in the key"),
        ("[[question]]\nkey = true", "“key” must be an answer in quotes"),
        ('[[question]]\nkind = "text"\nkey = ["as", "since"]', "“key” must be an answer in quotes"),
        (ONE + 'kind = "essay"', "Choose from: ordering, choice, choices, text, number"),
        (ONE + "tolerance = 1", "“tolerance” is not a setting of the kind “ordering”"),
        ('method = "kendall"\n' + ONE, "not a marking method"),
        (ONE + 'versions.E = { key = "CBA" }', "There is no version “E”"),
        (ONE + 'versions.B = { key = "CBB" }', "Question 1: Version B: B is in the key"),
        (ONE + "versions.B = { numbr = 1 }", "Did you mean “number”?"),
        (ONE + "versions.B = { number = 2 }", "from 1 to 1"),
        ((ONE + "versions.B = { number = 2 }\n") * 2, "Each needs its own"),
        ("one_key_for_all = true\n" + ONE + 'versions.B = "CBA"', "Remove one or the other"),
        ("grades = { A = 80, B = 80 }\n" + ONE, "its own least percentage"),
        ("grades = { A = 0.8, B = 101 }\n" + ONE, "from 0 to 100"),
        ("format = 3\n" + ONE, "later format"),
        ('[[question]]\nkey = ["A;B", "C"]', "cannot contain ;"),
        ("[[question]]\nkey = ABC", "Line 2 (key = ABC) is not valid TOML"),
        ("[[question]]\nkey = 0123", "Line 2"),
        ('[[question]]\nkey = "ABC', "Line 2"),
        ("[[question]]\nkey = “ABC”", "curly quote"),
        ('[[question]]\n\u3000key = "ABC"', "full-width"),
        (ONE + 'key = "CBA"\n', 'Line 3 (key = "CBA") sets something a second time'),
        (ONE + 'points = "5"', "“points” must be a number"),
        (ONE + "points = true", "“points” must be a number"),
        (ONE + "points = nan", "Points must be"),
        (ONE + "points = 1" + "0" * 400, "Points must be"),
        (ONE + "points = 1" + "0" * 5000, "is not valid TOML"),
        (ONE + 'rounding = "half"', "Choose from: none, halves, whole"),
        (ONE + 'method = "kendall"', "not a marking method"),
        (
            ONE + 'also_correct = [{ order = "ACB", credits = 1 }]',
            "Question 1: also_correct: There is no",
        ),
        (ONE + "also_correct = [{ credit = 1 }]", "“order” is missing"),
        (ONE + 'also_correct = ["AB"]', "each item of the key exactly once"),
        (ONE + 'items = ["x", "y"]', "“items” must be a table"),
        (ONE + '[question.items]\nA = "x y"\npoints = 5', "points"),
        (ONE + '[question.weights]\n"A B" = "3"', "“weights” must be"),
        ("students = 0\n" + ONE, "1 to 5000"),
        (ONE + '[[other_mark]]\nname = "Essay"', "other_mark, entry 1: “maximum” is missing"),
        (ONE + '[[other_mark]]\nname = "Essay"\nmaximum = 1\n' * 2, "a name of its own"),
    ],
)
def test_mistakes_name_the_file_the_place_and_the_mend(load, text, said):
    with pytest.raises(XlgenError) as caught:
        load(text)
    assert said in str(caught.value)
    for lang in ("en", "ja"):
        assert "quiz.toml" in caught.value.say(lang)
        assert "\n" not in caught.value.say(lang)


def test_a_number_is_the_key_as_it_was_typed(load):
    assert load('[[question]]\nkind = "text"\nkey = 3.10').questions[0].key == "3.10"


def test_the_manual_has_every_setting_and_its_examples_load(load):
    page = (Path(__file__).parents[3] / "docs" / "quiz-files.md").read_text(encoding="utf-8")
    quizzes = [load(part.split("```")[0]) for part in page.split("```toml")[1:]]
    assert {each.kind for quiz in quizzes for each in quiz.questions} == set(KINDS)
    settings = {each.name for shape in (*KINDS.values(), Quiz, OtherMark, Version) for each in fields(shape)}
    assert {name for name in settings if name not in page} <= {"other_marks", "shared_rows"}
