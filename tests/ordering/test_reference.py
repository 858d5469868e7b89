"""The NumPy reference against outside authorities: the paper, SciPy, Moodle and brute force."""

import csv
import doctest
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import kendalltau

import xlgen
from tests.engines import shared_file
from tests.ordering.helpers import random_orders, scrambled
from xlgen.ordering import api
from xlgen.ordering.key.scheme import Scheme
from xlgen.ordering.methods import METHODS, marking_methods
from xlgen.ordering.question import Ordering as Question
from xlgen.ordering.reference.guessing import guessing_level, plain_guessing_levels

MARKING = [method.id for method in marking_methods()]
MOODLE = {
    "binary": "all_or_nothing",
    "exact": "absolute_position",
    "adjacent": "relative_next_exclude_last",
    "next": "relative_next_include_last",
    "neighbours": "relative_one_previous_and_next",
    "lm": "relative_all_previous_and_next",
    "ordered_subset": "longest_ordered_subset",
    "contiguous_subset": "longest_contiguous_subset",
    "closeness": "relative_to_correct",
}
WRONG_ORDERS_OF_FIVE = ["".join(order) for order in permutations("ABCDE")][1:]
seeded = settings(derandomize=True, max_examples=20, deadline=None)


def shares(answers, key, method, **options):
    return xlgen.score(answers, key, method=method, methods=[], **options)["share"]


def moodle_cases():
    """For each length: a scrambled key, the answers in its labels, and Moodle's grades by column."""
    with shared_file("ordering/moodle_oracle.csv").open() as file:
        rows = [*csv.DictReader(file)]
    cases = []
    for n in sorted({int(row["n"]) for row in rows}):
        key, own = scrambled(n, seed=n), [row for row in rows if int(row["n"]) == n]
        answers = [" ".join(key[int(place) - 1] for place in row["answer"].split()) for row in own]
        cases.append((key, answers, {name: [float(row[name]) for row in own] for name in MOODLE.values()}))
    return cases


def test_moodles_nine():
    for key, answers, expected in moodle_cases():
        for ours, theirs in MOODLE.items():
            assert shares(answers, key, ours) == pytest.approx(expected[theirs], abs=1e-9)


def test_the_worked_examples():
    result = xlgen.score(["CDABE"], "ABCDE")
    assert {name: round(result[name][0], 4) for name in METHODS} == {
        m.id: m.example for m in METHODS.values()
    }
    expected = {
        "lm": 0.6,
        "tau": 0.2,
        "lm_gradient": 0.6,
        "mrs": 0.5,
        "mrs_dist": 0.3,
        "exact": 0.2,
        "adjacent": 0.5,
    }
    assert {name: shares(["CDABE"], "ABCDE", name)[0] for name in expected} == pytest.approx(expected)
    assert doctest.testmod(api) == (0, 1)


def test_the_papers_figures():
    options = xlgen.score(["ACBD", "BDAC", "BADC", "CDAB"], "ABCD")
    assert (options["lm"].tolist(), options["med"].tolist()) == ([5, 3, 4, 2], [1, 2, 2, 2])
    assert (options["exact"].tolist(), options["adjacent"].tolist()) == ([2, 0, 0, 0], [0, 0, 0, 2])
    table_2 = xlgen.score(["ABCED", "ABECD", "EABCD", "CDABE", "DCBAE", "EDCBA"], "ABCDE")
    assert (table_2["mrs"].tolist(), table_2["distance"].tolist()) == (
        [3, 3, 3, 2, 1, 0],
        [1, 2, 4, 4, 6, 10],
    )
    assert table_2["mrs_dist"] == pytest.approx([2.7, 2.4, 1.8, 1.2, 0.4, 0])
    matrices = xlgen.score(["ABCDE", "CDABE", "DBECA", "CBAED"], "ABCDE")
    assert (matrices["lm"].tolist(), matrices["mrs"].tolist()) == ([10, 6, 3, 6], [4, 2, 1, 1])
    assert matrices["lm_gradient"][:2].tolist() == [30, 18]
    assert [shares(["ADBEC"], "ABCDE", name)[0] for name in ("mrs_dist", "lm_gradient")] == pytest.approx(
        [0.35, 2 / 3]
    )


@pytest.mark.parametrize(
    ("alpha", "mean", "deviation", "correlations"),
    [
        (1e-3, 0.087, 0.057, (0.524, 0.368, 0.268)),
        (1e-4, 0.043, 0.045, (0.490, 0.343, 0.253)),
        (1e-6, 0.012, 0.026, (0.416, 0.288, 0.218)),  # the paper prints 0.020
        (1e-8, 0.004, 0.015, (0.350, 0.241, 0.186)),
    ],
)
def test_the_papers_tables_1_and_15(alpha, mean, deviation, correlations):
    result = xlgen.score(WRONG_ORDERS_OF_FIVE, "ABCDE", continuity_alpha=alpha, continuity_log10=True)
    continuity = result["continuity"]
    assert (continuity.mean(), continuity.std(ddof=1)) == pytest.approx((mean, deviation), abs=0.001)
    found = [np.corrcoef(continuity, result[name])[0, 1] for name in ("mrs", "mrs_dist", "lm_gradient")]
    assert found == pytest.approx(correlations, abs=0.005)


@pytest.mark.parametrize("n", [2, 7, 26, 100])
def test_tau_is_scipys(n):
    key = scrambled(n)
    answers = random_orders(key, 50, seed=n)
    expected = [
        kendalltau(range(n), [key.index(label) for label in answer.split()]).statistic for answer in answers
    ]
    assert xlgen.score(answers, key)["tau"] == pytest.approx(expected, abs=1e-12)


def test_mrs_and_the_items_to_move_by_brute_force():
    key = "DFACEB"
    answers = ["".join(order) for order in permutations(key)]
    result = xlgen.score(answers, key, methods="mrs,move")
    for answer, mrs, move in zip(answers, result["mrs"], result["move"], strict=True):
        ascending = [
            part
            for size in range(1, 7)
            for part in combinations(answer, size)
            if sorted(part, key=key.index) == [*part]
        ]
        assert mrs == len(ascending[-1]) - 1
        staying = tuple(label for label in answer if label not in move)
        assert staying in ascending
        assert len(staying) == mrs + 1


def test_faults_that_other_graders_have_had():
    near_miss = xlgen.score(["BCDA"], "ABCD", methods="lm mrs move")
    assert (near_miss["lm"][0], near_miss["mrs"][0], near_miss["move"][0]) == (3, 2, "A")
    for method in MARKING:
        assert shares(["CDAB"], "ABCD", method)[0] < 1
        assert shares(["2 4 1 3", "2 4"], "2 4", method, distractors=["1", "3"]).tolist() == [
            0.5 * (method != "binary"),
            1,
        ]


def test_incomplete_answers_by_hand():
    result = xlgen.score(["CDBE", "CADBBE", "CADBX"], "CADBE", incomplete="score", method="edges")
    assert result["status"].tolist() == ["missing", "repeated", "unknown"]
    assert (result["lm"][0], result["mrs"][0], result["exact"][0], result["lm_gradient"][0]) == (6, 3, 1, 17)
    assert result["closeness"][0] == pytest.approx(1 - (3 + 4) / 20)
    assert result["share"] == pytest.approx([0.8, 0.8, np.nan], nan_ok=True)


def test_the_best_order_is_chosen_by_share_then_pairs_then_listing():
    partly = [xlgen.AcceptedOrder("ABDEC", 0.9)]
    assert xlgen.score(["ABDEC", "ABDCE"], "ABCDE", also_correct=partly)["share"] == pytest.approx([0.9, 0.9])
    assert xlgen.score(["EDCAB"], "ABCDE", also_correct=["EDCBA"], method="binary")["lm"][0] == 9


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"method": "distance"}, "not a marking method"),
        ({"methods": ["lcs"]}, "no method"),
        ({"points": 0}, "Points"),
        ({"points": float("nan")}, "Points"),
        ({"rounding": "up"}, "rounding cannot be"),
        *(({"also_correct": [order]}, "exactly once") for order in ("CAD", "=CABDE", "C==ABDE", "C=A=B=D=E")),
        ({"items": {"A": "the", "B": "the"}, "also_correct": ["A=CBDE"]}, "exactly once"),
        ({"distractors": ["F"], "incomplete": "flag"}, "Distractors need"),
        ({"distractors": ["A"]}, "twice"),
        ({"weights": {"A X": 2}}, "two items"),
        ({"weights": {"A B": -1}}, "Pair weights"),
        ({"weights": {"A B": 2, "B A": 3}}, "named twice"),
        ({"items": {"B": "a"}}, "all be read as labels"),
        ({"items": {"X": "text"}}, "not in the key"),
    ],
)
def test_contradictory_settings_are_refused(options, reason):
    with pytest.raises(xlgen.XlgenError, match=reason):
        xlgen.score(["CADBE"], "CADBE", **options)


def test_no_answers_give_empty_arrays():
    assert xlgen.score([], "BA")["lm"].shape == (0,)


@st.composite
def orders(draw, count):
    labels = "ABCDEFGHI"[: draw(st.integers(2, 9))]
    return ["".join(draw(st.permutations(labels))) for _ in range(count)]


@seeded
@given(orders(3))
def test_accepted_orders_earn_full_marks_and_never_lower_a_mark(drawn):
    key, further, answer = drawn
    for method in MARKING:
        with_further = shares([key, further, answer], key, method, also_correct=[further])
        assert with_further[:2] == pytest.approx([1, 1])
        assert 0 <= shares([answer], key, method)[0] <= with_further[2] + 1e-9 <= 1 + 2e-9


@seeded
@given(orders(3))
def test_relabelling_changes_nothing(drawn):
    key, answer, labels = drawn
    relabel = str.maketrans(key, labels)
    before, after = xlgen.score([answer], key), xlgen.score([answer.translate(relabel)], labels)
    assert all(before[name][0] == after[name][0] for name in METHODS)


@seeded
@given(orders(1), st.data())
def test_a_faulty_answer_never_earns_full_marks(drawn, data):
    (key,) = drawn
    place = data.draw(st.integers(0, len(key) - 1))
    faulty = [key[:place] + key[place + 1 :], key + key[place], key[:place] + "X" + key[place:], "X"]
    weights = {f"{key[place]} {other}": 0 for other in key if other != key[place]} if len(key) > 2 else {}
    for method in MARKING:
        marks = xlgen.score(
            faulty, key, method=method, distractors=["X"], weights=weights, rounding="whole", points=3
        )["mark"]
        assert ((marks >= 0) & (marks < 3)).all()


@pytest.mark.parametrize("n", [2, 5, 8])
def test_closed_forms_for_guessing_equal_the_mean_over_every_order(n):
    methods = tuple(marking_methods())
    every_order = [guessing_level(Scheme(Question(" ".join(scrambled(n)), method=name))) for name in MARKING]
    assert plain_guessing_levels(n, methods) == pytest.approx(every_order, abs=1e-9)
    if n == 5:
        levels = dict(zip(MARKING, every_order, strict=True))
        assert [round(levels[name], 2) for name in ("lm", "ordered_subset", "closeness", "exact")] == [
            0.5,
            0.56,
            0.6,
            0.2,
        ]
