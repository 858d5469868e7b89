"""Seeded properties over keys in many scripts."""

import random
from itertools import permutations

import pytest

import xlgen
from tests.engines import ENGINES
from tests.ordering.helpers import class_of, marked
from tests.ordering.spellings import messy
from xlgen.ordering.key.items import Items
from xlgen.ordering.question import Ordering

POOLS = [
    ["é", "è", "e", "ß", "Ø", "café", "cafe", "thé", "Éa", "naïve"],
    ["ア", "あ", "ガ", "カ", "パン", "ぱん", "コーヒー", "ケーキを", "ー"],
    ["私", "私は", "は", "毎朝", "朝", "𠮟る", "食べた。", "一", "二十"],
    ["กิ", "ก", "ขี", "คุ", "น้ำ", "แม่"],
    ["कि", "क", "क्ष", "राम", "त्रि"],
    ["🍎", "🍌", "🍎🍌", "❤️", "👍🏽", "👍", "🇯🇵"],
    ["-3", "3", "-1", "0", "0.5", "1/2", "12", "1", "2", "-0.5", "1,000", "3 kg", "-3 kg"],
    [
        "ice",
        "cream",
        "ice cream",
        "I",
        "a",
        "mW",
        "MW",
        "it's",
        "its",
        "x < 2",
        "Stop!",
        "Stop.",
        "the cat sat on it",
    ],
]


def accepted_keys(seed, count):
    """Keys that xlgen takes, each with the separator that it was written with."""
    chance, found = random.Random(seed), []
    while len(found) < count:
        pool = POOLS[len(found) % len(POOLS)] + chance.choice([[], [], chance.choice(POOLS)])
        separator = chance.choice([";", "; ", "\n", "\t", " / ", "/", " ", "、", ""])
        key = separator.join(chance.sample(sorted({*pool}), chance.randint(2, 4)))
        try:
            if Items(Ordering(key)).n <= 5:
                found.append((key, separator))
        except xlgen.XlgenError:
            continue
    return found


def test_a_key_earns_full_marks_and_no_other_order_does():
    for key, separator in accepted_keys(seed=1, count=400):
        items = Items(Ordering(key))
        orders = [*permutations(range(items.n))]
        answers = [(separator.strip() or " ").join(items.all[at].name for at in order) for order in orders]
        first, *others = xlgen.score([key, *answers], key, methods=[])["share"]
        assert first == 1, key
        for order, answer, share in zip(orders, answers, others, strict=True):
            is_right = [items.first_with_text[at] for at in order] == items.first_with_text
            assert is_right or share != 1 or "".join(answer.split()) == "".join(key.split()), (key, answer)


@pytest.mark.parametrize(("engine", "seed"), [*zip(ENGINES, (2, 3), strict=True)])
def test_the_workbook_and_the_reference_agree(tmp_path, engine, seed):
    chance, questions = random.Random(seed), [Ordering(key) for key, _ in accepted_keys(seed, 16)]
    answers = [[question.key, *(messy(chance, question) for _ in range(7))] for question in questions]
    values = marked(tmp_path, questions, class_of(*answers), engine)
    assert [values.cell(f"mark_{number + 1}") for number in range(len(questions))] == [1] * len(questions)
