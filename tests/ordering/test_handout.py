from itertools import pairwise
from pathlib import Path

import pytest
from scipy.stats import spearmanr

from tests.engines import ENGINES, compute
from tests.ordering.helpers import assert_agrees, book_of, class_of
from xlgen import XlgenError
from xlgen.cli import main
from xlgen.ordering.passage import shuffled_question, split_items
from xlgen.ordering.quiz import Question
from xlgen.ordering.shuffle import LETTERS, shuffled_labels
from xlgen.recalc import recalculate

PASSAGE = Path(__file__).parents[2] / "templates" / "passage.txt"
WRAPPED = """It was late when Dr. Rao reached the station at the end of the
line. The train had gone. She sat down on the only dry bench and
waited for morning."""


@pytest.mark.parametrize(
    ("text", "items"),
    [
        (
            'Mr. Li paid $3.50. "Why? Really?" she asked.\n\nHe left.',
            ["Mr. Li paid $3.50.", '"Why? Really?" she asked.', "He left."],
        ),
        (
            "彼は「行こう。今すぐ。」と言った。値は3.5だ！そうか．",
            ["彼は「行こう。今すぐ。」と言った。", "値は3.5だ！", "そうか．"],
        ),
        ("Boil the water\n\nAdd tea. Stir.\nPour", ["Boil the water", "Add tea. Stir.", "Pour"]),
        ("1. Boil. Wait.\n2) Stir. Wait.\n(3) Pour", ["Boil. Wait.", "Stir. Wait.", "Pour"]),
        ("①湯を沸かす\n②注ぐ", ["湯を沸かす", "注ぐ"]),
        ("1.5 kg\n2.5 kg", ["1.5 kg", "2.5 kg"]),
        ("　朝だ。起きた。\n　昼だ。食べた。", ["朝だ。", "起きた。", "昼だ。", "食べた。"]),
        (
            WRAPPED,
            [f"{each}." for each in WRAPPED.replace("\n", " ").replace("Dr. ", "Dr.\t")[:-1].split(". ")],
        ),
    ],
    ids=range(8),
)
def test_splitting(text, items):
    assert split_items(text) == [item.replace("\t", " ") for item in items]


@pytest.mark.parametrize("n", [2, 3, 4, 5, 6, 10, 26])
def test_a_shuffle_gives_little_away(n):
    shuffles = {tuple(LETTERS.index(label) for label in shuffled_labels(n, seed)) for seed in range(1, 41)}
    assert len(shuffles) >= {2: 1, 3: 2, 4: 2, 5: 5}.get(n, 20)
    assert tuple(range(n)) not in shuffles
    if n > 3:
        sound = [
            all(place != item for item, place in enumerate(places))
            and all(b != a + 1 for a, b in pairwise(places))
            and -0.51 < spearmanr(places, range(n)).statistic < 0.21
            for places in shuffles
        ]
        assert sum(sound) >= (0.9 * len(sound) if n > 5 else 2)


def test_a_shuffle_is_never_a_right_order():
    for seed in range(1, 20):
        question = shuffled_question(["ha", "ho", "ha"], seed, Question())
        assert [text for _, text in sorted(question.items.items())] != ["ha", "ho", "ha"]
    with pytest.raises(XlgenError, match="every order would be right"):
        shuffled_question(["ha", "ha"], 1, Question())


@pytest.mark.parametrize("engine", ENGINES)
def test_the_sheet_shuffles_as_python_does(tmp_path, engine):
    sizes = [2, 7, 27]
    book = book_of([Question(room=n) for n in sizes], class_of(["BA"], ["ABCDEFG"], []))
    columns = [
        table.columns[1] for table in next(sheet for sheet in book.sheets if sheet.name == "Items").tables
    ]
    for column, n in zip(columns, sizes, strict=True):
        column.values = [f"Step number {step}." for step in range(n)]
    book.names["seed"].content = 4242
    values = compute(book, tmp_path, engine)
    assert_agrees(values)
    lines = iter(values.block("handout_lines"))
    for number, n in enumerate(sizes, start=1):
        _, *items, _ = (next(lines) for _ in range(n + 2))
        by_step = sorted(items, key=lambda item: int(item[1].split()[-1][:-1]))
        assert [label for label, _ in by_step] == shuffled_labels(n, 4242, number)
    assert "untouched" in values.cell("status_2")


def test_the_handout_never_prints_the_right_order(tmp_path):
    texts = {"A": "First.", "B": "Second.", "C": "Third."}
    questions = [
        Question("ABC", items=texts),
        Question("ABC", items=texts, handed_out="CAB"),
        Question("One.;Two.;Three."),
    ]
    lines = compute(book_of(questions, class_of(["ABC"], [], [])), tmp_path).block("handout_lines")
    assert [label for label, _ in lines[:7]] == ["Q1", "Q2", "C", "A", "B", None, "Q3"]
    assert lines[0][1].startswith("Not printed")
    assert lines[6][1].startswith("Not printed")


def test_the_command(tmp_path, capsys):
    assert (
        main(["handout", str(PASSAGE), "--seed", "3", "--students", "2", "-o", str(tmp_path / "a.xlsx")]) == 0
    )
    values = recalculate(tmp_path / "a.xlsx")
    texts = dict(values.block("handout_lines")[1:7])
    assert " ".join(texts[label] for label in values.cell("key_1").split()) == PASSAGE.read_text().strip()
    assert [*texts] == [*"ABCDEF"]
    (tmp_path / "one.txt").write_text("Only one sentence.")
    assert main(["handout", str(tmp_path / "one.txt"), "-o", str(tmp_path / "b.xlsx")]) == 2
    assert "one.txt: it gives 1 items" in capsys.readouterr().err
