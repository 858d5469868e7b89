"""Answers and keys as they are really typed, in the sheet and in Python alike."""

import math
import random

import pytest

import xlgen
from tests.engines import ENGINES, compute
from tests.ordering.helpers import book_of, class_of, marked, statuses, warnings_of
from tests.ordering.spellings import CASES, LETTERS, THREE, by_question
from xlgen.ordering.grid import Grid
from xlgen.ordering.quiz import Question
from xlgen.ordering.scheme import Scheme
from xlgen.ordering.spelling import CODES, FOLDS, SEPARATORS, fold


@pytest.mark.parametrize(("question", "answer", "status", "lm"), CASES, ids=range(len(CASES)))
def test_python_reads(question, answer, status, lm):
    result = xlgen.score([answer], question.key, items=question.items, incomplete=question.incomplete)
    assert result["status"][0] == status
    assert result["lm"][0] == lm if lm is not None else math.isnan(result["lm"][0])


@pytest.mark.parametrize("engine", ENGINES)
def test_the_sheet_reads(tmp_path, engine):
    questions, cases = zip(*by_question(), strict=True)
    values = marked(tmp_path, questions, class_of(*([case[0] for case in each] for each in cases)), engine)
    for number, each in enumerate(cases, start=1):
        found = zip(statuses(values, number), values.column(f"lm_{number}"), strict=True)
        assert [*found][: len(each)] == [(status, lm) for _, status, lm in each]


def test_a_status_names_the_item_or_the_cause(tmp_path):
    answers = ["CDAB", "CA", "CDABB", "CDAXB", "B<A", "-", "CDABE", "ABCDE"]
    values = marked(tmp_path, [Question("CADBE"), THREE], class_of(answers, [37316]))
    assert values.column("status_1") == [
        *("E is missing", "D, B, E are missing", "B is repeated", "X is unknown"),
        *("ambiguous: <, ←, a tie or a cut text", "blank", "ok", "ok, but untouched: the order handed out"),
    ]
    assert "may have become a date; retype it" in values.column("status_2")[0]
    assert values.column("total_marks") == [*["check"] * 5, None, 0.9, 0.7]
    assert values.cell("students_to_check") == 5
    assert "Faulty answers: 6" in values.sheets["Marks"][1, 0]


def test_folding_leaves_no_code_in_any_text():
    assert not set(fold(CODES + CODES.lower())) & set(CODES)
    assert not {old for old, _ in SEPARATORS} & set(CODES)
    assert len(set(CODES)) == len(CODES) >= 200


def _messy(chance, question):
    items = Scheme(question).items.all
    names = [chance.choice([each for each in (item.name, item.text, item.stub) if each]) for item in items]
    chance.shuffle(names)
    strays = ["x", "13", "?", "<", "=", "the", "ン", "①", "e", chance.choice(names), chance.choice(names)]
    for _ in range(chance.choice([0, 0, 0, 1, 1, 2])):
        spot = chance.randrange(len(names) + 1)
        names[spot : spot + chance.randint(0, 1)] = chance.sample(strays, chance.randint(0, 1))
    separators = [old for old, new in (*FOLDS, *SEPARATORS) if new == " "]
    usual = chance.choice(["", " ", ", ", ";", "; ", "→", None])
    text = "".join(name + (chance.choice(separators) if usual is None else usual) for name in names)
    other_forms = {new.strip(): old for old, new in chance.sample(list(FOLDS), 200) if old >= " "}
    if chance.random() < 0.5:
        text = "".join(
            other_forms.get(each, each) for each in chance.choice([text, text.lower(), text.upper()])
        )
    return (
        int(text) if text.isascii() and text.isdigit() and len(text) < 10 and chance.random() < 0.5 else text
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_messy_answers_get_the_same_results_from_formulas_and_python(tmp_path, engine):
    questions = [question for question, _ in by_question()] + [
        Question("C A=D B E", incomplete="score", also_correct=["BCADE"], method="mrs"),
        Question("2 4 5", distractors=["1", "3"], method="edges"),
        Question("P12 P7 P1 P2", incomplete="score", items={"P1": "go", "P2": "going on", "P7": "go"}),
    ]
    chance = random.Random(3)
    answers = [[_messy(chance, question) for _ in range(120)] for question in questions]
    values = marked(tmp_path, questions, class_of(*answers), engine)
    seen = [status for number in range(len(questions)) for status in statuses(values, number + 1)]
    assert all(seen.count(status) > 30 for status in ("ok", "missing", "repeated", "unknown", "ambiguous"))


GOOD_KEYS = {
    "CADBE": "C A D B E",
    " c, a, d ": "c a d",
    "(C)→(A)→(B)": "C A B",
    "C; A; B;": "C A B",
    "C\nA\nB": "C A B",
    "CA=DB": "C A D B",
    "C A ＝ D B": "C A D B",
    "P12-P7-P9": "P12 P7 P9",
    "うあい": "う あ い",
    "⑩③①": "⑩ ③ ①",
    "C A B;": "C A B",
    "1.5; 2.5; -1": "1.5 / 2.5 / -1",
    "a; b c;d;": "a; b c / d",
}
BAD_KEYS = {
    "AABCD": "twice",
    "A a B": "twice",
    "A;A;B": "twice",
    "A": "at least 2",
    "-": "at least 2",
    "B<A<C": "first to last",
    "=A B": "misplaced =",
    "A==B C": "misplaced =",
    "A=B=C": "every order would be right",
    "1.5 2.6 3.7": "mixes separators",
    "red hat, blue cap": "mixes separators",
    "She ope...; She ope...; It": "cannot be told apart",
}


@pytest.mark.parametrize(("key", "reason"), BAD_KEYS.items())
def test_python_refuses_a_bad_key(key, reason):
    with pytest.raises(xlgen.XlgenError, match=reason):
        xlgen.score(["AB"], key)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_sheet_reads_typed_keys_as_python_does(tmp_path, engine):
    keys = [*GOOD_KEYS, *BAD_KEYS, "ABCDEFG"]
    book = book_of([Question(room=6)] * len(keys), class_of(*([key] for key in keys)))
    for number, key in enumerate(keys, start=1):
        book.names[f"key_{number}"].content = key
    values = compute(book, tmp_path, engine)
    said = {key: values.sheets["Questions"][4 + row, 6] for row, key in enumerate(keys)}
    for key, names in GOOD_KEYS.items():
        assert f"items: {names}" in said[key]
        assert " ".join(item.name for item in Scheme(Question(key)).items.all) == names.replace(" / ", " ")
    for number, (key, reason) in enumerate(
        [*BAD_KEYS.items(), ("ABCDEFG", "room for")], start=len(GOOD_KEYS) + 1
    ):
        assert reason in said[key]
        assert values.cell(f"mark_{number}") is None
    assert values.cell("total_marks") == "check"
    assert "twice" in warnings_of(values)[0]


@pytest.mark.parametrize("engine", ENGINES)
def test_grids(tmp_path, engine):
    by_item = [
        ["2", 3, 1],
        ["3rd", "1st", "2nd"],
        ["３位", "第1", "②"],
        [1, 1, 2],
        [1, None, 2],
        [1, 2, 4],
        [1, "x", 2],
        [None, "-", ""],
    ]
    by_place = [[2, 3, 1], ["１", "2", "3"], [2, None, 1], [2, 2, 1], ["#N/A", 3, 1], [], [], []]

    def grid(layout, rows):
        return Grid(
            layout,
            ["Rank [1]", "Rank [2]", "Rank [3]"],
            [[(*row, None, None, None)[col] for row in rows] for col in range(3)],
        )

    questions = [Question("2 3 1", layout="place-per-item"), Question("2 3 1", layout="item-per-place")]
    values = marked(
        tmp_path,
        questions,
        class_of(grid("place-per-item", by_item), grid("item-per-place", by_place)),
        engine,
    )
    assert statuses(values, 1) == ["ok", "ok", "ok", "ambiguous", "missing", "unknown", "unknown", "blank"]
    assert values.column("lm_1")[:3] == [1, 3, 3]
    assert statuses(values, 2)[:6] == ["ok", "ok", "missing", "repeated", "unknown", "blank"]
    assert values.column("lm_2")[:2] == [3, 1]


def test_python_takes_rows_of_a_grid():
    ranks = xlgen.score([[3, 1, 2]], "2 3 1", layout="place-per-item", headings=["1", "2", "3"])
    assert ranks["mark"][0] == xlgen.score([[2, 3, 1]], "2 3 1", layout="item-per-place")["mark"][0] == 1


def test_a_long_batch_reads_as_its_answers_do_singly():
    chance = random.Random(5)
    answers = [_messy(chance, LETTERS) for _ in range(300)] + ["A\0B", "\ud800"]
    singly = [xlgen.score([answer], "CADBE", methods=[])["status"][0] for answer in answers]
    assert xlgen.score(answers * 200, "CADBE")["status"].tolist() == singly * 200
    assert singly[-2:] == ["unknown", "unknown"]
    assert xlgen.score(["one\0two;three"], "B A", items={"A": "three", "B": "one\0two"})["mark"][0] == 1
