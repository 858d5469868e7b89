"""The reports' formulas, computed by an engine, against NumPy and plain Python."""

import csv
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest

import xlgen
from tests.engines import ENGINES, compute, shared_file
from tests.ordering.helpers import assert_agrees, book_of, class_of, marked, random_orders, warnings_of
from xlgen.analysis import reference
from xlgen.ordering.marking import BEST_VALUE, comparison_results
from xlgen.ordering.methods import METHODS, PAPERS_EIGHT, marking_methods
from xlgen.ordering.quiz import OtherMark, Question, Quiz
from xlgen.ordering.results import class_results
from xlgen.ordering.scheme import schemes

QUESTIONS = [
    Question("DFACEB", points=6),
    Question("3 1 5 2 4", points=4, method="mrs", also_correct=["3 1 2 5 4"]),
]
OTHERS = [OtherMark("Summary", 5)]


def numbers(cells):
    return [np.nan if cell is None or isinstance(cell, str) else cell for cell in cells]


def close(expected):
    return pytest.approx([*expected], abs=1e-9, nan_ok=True)


@pytest.fixture(scope="module")
def pupils():
    first = [*random_orders("DFACEB", 30, 4, ""), *["DAFCBE"] * 4, *["FDAECB"] * 3, "DFAC", "", None]
    second = [*random_orders("31524", 38, 5), "3 1 5 2 4", None]
    summary = [*np.random.default_rng(6).integers(0, 6, 39).tolist(), None]
    return class_of(
        first,
        second,
        classes=["2A", "2B", "2*"] * 13 + ["2A"],
        other_marks={0: summary},
        overrides={0: [5, *[None] * 39]},
    )


@pytest.fixture(scope="module", params=[("libreoffice", "", "no"), ("gnumeric", "2B", "yes")], ids=str)
def lesson(request, pupils, tmp_path_factory):
    engine, group, raw = request.param
    book = book_of(QUESTIONS, pupils, other_marks=OTHERS)
    for name, typed in {
        "report_class": group,
        "slips_class": group,
        "compare_raw": raw,
        "view_student": "31",
    }.items():
        book.names[name].content = typed
    values = compute(book, tmp_path_factory.mktemp("lesson"), engine)
    assert_agrees(values)
    quiz, kind = Quiz(QUESTIONS, other_marks=OTHERS), BEST_VALUE if raw == "yes" else "best_share:"
    results = class_results(quiz, schemes(quiz), pupils, ["move", *comparison_results(kind)])
    included = results.present & np.array([group in ("", own) for own in pupils.classes])
    return SimpleNamespace(values=values, results=results, included=included, kind=kind, pupils=pupils)


def test_the_figures_of_each_question(lesson):
    totals = np.where(lesson.included, lesson.results.totals, np.nan)
    for index, question in enumerate(QUESTIONS):
        marks = np.where(lesson.included, lesson.results.questions[index]["mark"], np.nan)
        known = marks[~np.isnan(marks)]
        found = [
            lesson.values.cell(f"report_{name}_{index + 1}")
            for name in ("marked", "full", "mean", "median", "sd", "item_rest")
        ]
        full = (known == question.points).sum()
        assert found == close(
            [len(known), full, *reference.summary(marks), reference.correlation(marks, totals - marks)]
        )
        bars = np.bincount(np.round(known / question.points * 10, 9).astype(int), minlength=11)
        assert lesson.values.column(f"histogram_{index + 1}") == bars.tolist()


def test_the_whole_test_and_the_classes(lesson):
    results, values = lesson.results, lesson.values
    earned = [question.points * results.questions[index]["share"] for index, question in enumerate(QUESTIONS)]
    parts = np.where(lesson.included, [*earned, *results.other_marks], np.nan)
    alpha = reference.alpha(parts)
    error = reference.summary(parts.sum(axis=0))[2] * (1 - alpha) ** 0.5 if alpha >= 0 else np.nan
    found = numbers(values.cell(f"report_{name}_all") for name in ("mean", "median", "sd", "alpha", "error"))
    assert found == close(
        [*reference.summary(np.where(lesson.included, results.totals, np.nan)), alpha, error]
    )
    groups = np.array(lesson.pupils.classes)
    for (name, _, mean), group in zip(values.block("class_means"), ("2A", "2B", "2*"), strict=False):
        assert (name, mean) == (group, pytest.approx(np.nanmean(results.totals[groups == group])))


def test_pairs_and_wrong_orders(lesson):
    key = QUESTIONS[0].key
    answers = [
        answer
        for answer, counts in zip(lesson.pupils.answers[0], lesson.included, strict=True)
        if counts and len(answer) == 6
    ]
    wrong = {
        (a, b): sum(answer.index(a) > answer.index(b) for answer in answers) for a, b in combinations(key, 2)
    }
    heat = lesson.values.block("pair_shares_1")
    assert [heat[i][j] for i, j in combinations(range(6), 2)] == close(
        1 - count / len(answers) for count in wrong.values()
    )
    worst = [
        f"{count} of {len(answers)} did not put {a} before {b}"
        for (a, b), count in Counter(wrong).most_common(5)
    ]
    assert lesson.values.column("confused_pairs_1") == worst
    orders = Counter(answer for answer in answers if answer != key)
    shown = [
        line.split(" students:  ")
        for line in lesson.values.column("wrong_orders_1")
        if line and "students" in line
    ]
    assert [int(count) for count, _ in shown] == [count for _, count in orders.most_common(3) if count > 1]
    assert all(orders[order.replace(" ", "")] == int(count) for count, order in shown)


def test_the_methods_compared(lesson):
    methods = [method.id for method in marking_methods(PAPERS_EIGHT)]
    parts = [lesson.results.parts(method, lesson.included, lesson.kind) for method in methods]
    scores = [each[:2].sum(axis=0) + 0 * each[2] for each in parts]
    table = lesson.values.block("by_method")
    for col, (own, each, row) in enumerate(
        zip(scores, parts, lesson.values.block("compare_table"), strict=True)
    ):
        assert numbers(line[col] for line in table) == close(own)
        assert numbers(row) == close([*reference.summary(own)[::2], reference.alpha(each)])
    matrix = lesson.values.block("method_correlations")
    pairs = [*combinations(range(len(methods)), 2)]
    assert numbers(matrix[j][i] for i, j in pairs) == close(
        reference.correlation(scores[i], scores[j]) for i, j in pairs
    )
    r = reference.correlation(scores[methods.index("lm_gradient")], scores[methods.index("mrs_dist")])
    assert lesson.values.cell("compare_r_squared") == pytest.approx(r**2)


def test_each_slip_has_one_students_own_work(lesson):
    lines, rows = lesson.values.column("slips"), np.flatnonzero(lesson.included)
    assert not any(lines[2 * len(rows) :])
    for slip, row in enumerate(rows):
        head, first = lines[2 * slip], lines[2 * slip + 1].splitlines()[0]
        assert head.startswith(f"Student {row + 1} ({row + 1:03})")
        assert lesson.pupils.answers[0][row] in first
        if (move := lesson.results.questions[0]["move"][row]) and row:
            assert first.endswith(f"Move {move}.")
            assert first.startswith(f"Q1: {lesson.results.questions[0]['mark'][row]:.3g} out of 6.")


def test_the_student_view(lesson):
    values, expected = lesson.values, xlgen.score(["DAFCBE"], "DFACEB")
    assert [values.cell(f"view_{name}") for name in ("answer", "mark", "move")] == [
        "DAFCBE",
        "5.2 out of 6",
        "F, E",
    ]
    assert values.column("view_actions") == ["stays", "stays", "move", "stays", "stays", "move"]
    assert values.column("view_values") == close(expected[name][0] for name in METHODS)
    shares = [
        xlgen.score(["DAFCBE"], "DFACEB", method=m.id)["share"][0] if m.share else np.nan
        for m in METHODS.values()
    ]
    assert numbers(values.column("view_shares")) == close(shares)


@pytest.mark.parametrize(
    ("gradient", "rows"),
    [("no", [[1, 0, 0, 1], [0, 0, 1], [1, 1], [1], []]), ("yes", [[4, 0, 0, 1], [0, 0, 2], [4, 3], [4], []])],
)
def test_the_matrix_is_the_papers_tables_5_and_12(tmp_path, gradient, rows):
    book = book_of([Question("BA"), Question("ABCDE")], class_of(["AB"], ["CDABE"]))
    book.names["view_gradient"].content, book.names["view_question"].content = gradient, "Q2"
    matrix = compute(book, tmp_path).block("view_matrix")
    assert [row[place:] for place, row in enumerate(matrix)] == [
        [item, *row] for item, row in zip("CDABE", rows, strict=True)
    ]


def test_a_wrong_order_that_beats_the_key(tmp_path):
    values = marked(
        tmp_path, [Question("CAB"), Question("CAB")], class_of(["CAB", "CBA", "c-b-a"], ["CAB", "CAB", "ACB"])
    )
    assert values.cell("key_alert_1").startswith("Check your key")
    assert values.cell("key_alert_2") is None


def test_alpha_is_the_published_value(tmp_path):
    with shared_file("ordering/cronbach_alpha.csv").open() as file:
        scores = np.array([row[1:] for row in [*csv.reader(file)][1:]], float).T
    assert reference.alpha(scores) == pytest.approx(0.5917188485995826)
    others = [OtherMark(f"Part {number}", 10) for number in range(10)]
    pupils = class_of([None] * 15, other_marks=dict(enumerate(scores.tolist())))
    values = compute(book_of([Question(room=2)], pupils, other_marks=others), tmp_path)
    assert [values.cell("report_alpha_all"), values.cell("alpha_lm")] == close([0.5917188485995826] * 2)


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        ([["CAB", "ABC"]], "two or more parts"),
        ([["CAB"], ["ABC"]], "two or more students"),
        ([["ACB"] * 3] * 2, "the same total"),
    ],
)
def test_what_is_undefined_stays_empty_with_its_reason(tmp_path, answers, reason):
    values = marked(tmp_path, [Question("CAB", points=0.1)] * len(answers), class_of(*answers))
    assert [values.cell(name) for name in ("report_alpha_all", "report_error_all", "report_item_rest_1")] == [
        None
    ] * 3
    assert all(
        any(reason in str(cell) for cell in values.sheets[sheet].values()) for sheet in ("Report", "Compare")
    )


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("attempt", "totals"), [("first", [1, 3, 0, 2]), ("last", [3, 2, 0, None]), ("best", [3, 3, 0, None])]
)
def test_the_gradebook_has_one_row_for_each_student(tmp_path, engine, attempt, totals):
    pupils = class_of(
        ["ABC", "CAB", "CAB", "CBA", None, "BAC", "ACB", "CA"],
        ids=["7", "8", "", "7", "7", "7", "9", "9"],
        classes=["A", "A", "", "A", "A", "B", "A", "A"],
        emails=["", "b@example.org", "B@example.org ", "", "", "", "", ""],
    )
    pupils.answers[0][2:4] = "CBA", "CAB"
    values = marked(tmp_path, [Question("CAB", points=3)], pupils, engine, attempt=attempt)
    rows = [row for row in values.block("gradebook_rows") if row[0]]
    assert Counter(row[3] for row in rows) == Counter(totals)
    header = [values.sheets["Gradebook"][0, col] for col in range(5)]
    assert header[:3] + header[4:] == ["Student", "ID", "Section", "Email"]
    assert ("WARNING" in header[3]) == (None in totals)
    assert any("repeat a student: 4" in words for words in warnings_of(values))


def test_japanese_gives_the_same_scores(tmp_path, pupils):
    english, japanese = (
        marked(tmp_path, QUESTIONS, pupils, lang=lang, other_marks=OTHERS) for lang in ("en", "ja")
    )
    for name in ("mark_1", "mark_2", "total_marks", "by_method", "compare_table"):
        assert numbers(japanese.column(name)) == close(numbers(english.column(name)))
    assert japanese.column("status_1")[37] == "E, B が不足"


def test_only_real_twins_are_taken_for_one_student(tmp_path):
    long = "a.very.long.address.indeed.{}@example.org"
    ids = ["1*", "12", "1?", "松", "竹", "", "", ""]
    emails = [*["anonymous"] * 5, long.format(1), long.format(2), long.format(1)]
    values = marked(tmp_path, [Question("BA")], class_of(["BA"] * 8, ids=ids, emails=emails))
    assert [row[0] for row in values.block("gradebook_rows")] == [
        *(f"Student {k}" for k in (1, 2, 3, 4, 5, 7, 8)),
        None,
    ]
