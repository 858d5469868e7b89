import re
from itertools import pairwise
from pathlib import Path

import pytest
from scipy.stats import spearmanr

from tests.engines import ENGINES, compute
from tests.ordering.helpers import book_of, class_of
from xlgen import XlgenError
from xlgen.assessment.question import Version
from xlgen.book import write
from xlgen.book.values import Values
from xlgen.cli import main
from xlgen.ordering.handout.passage import shuffled_question, split_items
from xlgen.ordering.handout.shuffle import shuffled_labels
from xlgen.ordering.question import Ordering as Question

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
    assert split_items(text) == ("", [item.replace("\t", " ") for item in items])


@pytest.mark.parametrize("n", [2, 3, 4, 5, 6, 10, 26])
def test_a_shuffle_gives_little_away(n):
    shuffles = {tuple(ord(label) - ord("A") for label in shuffled_labels(n, seed)) for seed in range(1, 41)}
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


@pytest.mark.parametrize(
    ("text", "title", "count"),
    [
        (
            "Life cycle of a frog\n1. Eggs are laid.\n2. Tadpoles hatch.\n3. Legs grow.\n4. The tail shrinks.",
            "Life cycle of a frog",
            4,
        ),
        ("お茶の入れ方：\n・湯を沸かす\n・注ぐ", "お茶の入れ方：", 2),
        ("A wet day\n\nIt rained. We stayed in. We read.", "A wet day", 3),
        ("Boil\nPour\nStir", "", 3),
        ("Tea\nStep 1: Boil water.\nStep 2: Pour it.", "Tea", 2),
        ("I. It rained.\nII. We stayed in.\nIII. We read.", "", 3),
    ],
)
def test_a_title_is_no_item(text, title, count):
    found, items = split_items(text)
    assert (found, len(items)) == (title, count)
    assert not any(re.search(r"\d|I\.", item) for item in items)


def printed(values):
    return [line or "" for line in values.column("handout_lines")]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_handout_prints_each_version_and_never_the_right_order(tmp_path, engine):
    steps = {
        label: f"Step {number} " + "goes on and on " * number * 4 + "here."
        for number, label in enumerate("ABCDE")
    }
    questions = [
        Question("ABCDE", items=steps, handed_out="CAEBD"),
        Question("The cat sat on a mat."),
        Question(
            "2 4 1 5 3",
            items=dict(zip("24153", steps.values(), strict=True)),
            versions={"B": Version("5 3 2 1 4")},
        ),
        Question("CAB"),
    ]
    lines = printed(
        compute(book_of(questions, class_of(["ABCDE"], [], [], [], versions=["A"])), tmp_path, engine)
    )
    pages = [lines[start : start + 40] for start in range(0, len(lines), 40)]
    starts = [re.findall(r"^(\w) +Step (\d)", "\n".join(page), re.MULTILINE) for page in pages]
    assert [len(each) for each in starts] == [5, 5, 5, 5]
    assert "".join(label for label, _ in starts[0]) == "CAEBD"
    assert ["".join(step for _, step in starts[page]) for page in (1, 3)] == ["20413", "32140"]
    assert "version B" in pages[2][0]
    assert " ".join(steps["E"].split()) in " ".join(" ".join(lines).split())
    assert max(map(len, lines)) <= 94
    bank = next(line for line in lines if "mat" in line).strip("[ ]").split("  /  ")
    assert sorted(bank) == sorted(["the", "cat", "sat", "on", "a", "mat"]) != bank
    assert bank[0] != "the"


def test_texts_are_marked_only_against_a_key_that_is_typed(tmp_path, office):
    """A key that followed the shuffle number would mark a printed handout anew whenever that changed."""
    book = book_of([Question(room=5)], class_of(["CADBE"]), spare=True)
    write(book, path := tmp_path / "book.xlsx")
    office.open(path)
    office.paste("items_questions", [["1"]])
    office.paste("items_values", [[f"Step {step}."] for step in range(5)])
    assert office.cell("mark_1") == ""
    key = office.cell("Handout!A2").rpartition(": ")[2]
    office.type("key_1", key)
    office.type("answers_1", key)
    before = office.column("handout_lines")
    assert f"{key[0]}   Step 0." in before
    office.type("Handout!B5", 2)
    office.type("items_values", "A mended step.")
    assert office.cell("mark_1") == 1
    assert office.column("handout_lines") == [line.replace("Step 0.", "A mended step.") for line in before]


def test_the_command(tmp_path, capsys):
    options = ["--seed", "3", "--students", "2", "--labels", "kana", "--store-results"]
    assert main(["handout", str(PASSAGE), *options, "-o", str(tmp_path / "a.xlsx")]) == 0
    values = Values(tmp_path / "a.xlsx")
    texts = dict(line.split("   ") for line in printed(values) if re.match(".   ", line) and line[0] != " ")
    assert " ".join(texts[label] for label in values.cell("key_1").split()) == PASSAGE.read_text().strip()
    assert [*texts] == [*"アイウエオカ"]
    (tmp_path / "one.txt").write_text("Only one sentence.")
    assert main(["handout", str(tmp_path / "one.txt"), "-o", str(tmp_path / "b.xlsx")]) == 2
    assert "one.txt: it gives 1 items" in capsys.readouterr().err
