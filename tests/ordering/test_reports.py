"""The Matrix and Compare sheets, and the quick workbook."""

import math
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import pearsonr

import xlgen
from tests.assessment.test_paper import pages
from tests.engines import ENGINES, compute
from tests.ordering.helpers import assert_agrees, class_of, marked, random_orders
from xlgen.assessment.quiz import OtherMark
from xlgen.book import write
from xlgen.ordering.methods import PAPERS_EIGHT, guide_order, marking_methods
from xlgen.ordering.question import Ordering
from xlgen.ordering.quick import quick_workbook
from xlgen.short_answers.questions import Choice


def pairs_of(answer, key):
    return [int(answer.index(first) < answer.index(second)) for first, second in combinations(key, 2)]


def rows_of(cells):
    rows = {}
    for (row, _), cell in sorted(cells.items()):
        rows.setdefault(row, []).append(cell)
    return [*rows.values()]


STEPS = ["Plough the field in spring.", "Sow the seed in rows.", "Wait for rain.", "Cut the wheat."]


@pytest.mark.parametrize(
    ("question", "heading", "order", "move", "note"),
    [
        (Ordering(";".join(STEPS)), "1 before 2", "4 1 2 3", "4", "3, 4 are missing"),
        (
            Ordering("CADB", items=dict(zip("CADB", STEPS, strict=True))),
            *("C before A", "B C A D", "B", "D, B are missing"),
        ),
    ],
)
def test_the_matrix_calls_long_texts_by_number_or_label(tmp_path, question, heading, order, move, note):
    last_first, first_two = ";".join([STEPS[3], *STEPS[:3]]), ";".join(STEPS[:2])
    values = marked(tmp_path, [question], class_of([last_first, last_first, first_two]))
    rows = rows_of(values.sheets["Matrix"])
    line, said = {row[0]: row for row in reversed(rows)}, " ".join(str(cell) for row in rows for cell in row)
    assert (line["Name"][9], line["Student 1"][1:4]) == (heading, [order, 0.5, move])
    assert line["Student 3"][2] == note
    assert f"2 students:  {order}" in said
    assert ("(3) Wait for rain. / (4) Cut the wheat." in said) == (not question.items)


def test_the_matrix_defends_each_mark(tmp_path):
    answers = ["ACDBE", "ACDBE", "ACDBE", "CADBE", "EBDAC", "CAD"]
    questions = [Choice("B"), Ordering("CADBE", points=5), Ordering("FEDCBAG")]
    values = marked(tmp_path, questions, class_of(["B"] * 6, answers, []))
    rows = rows_of(values.sheets["Matrix"])
    line = {row[0]: row for row in reversed(rows)}
    assert line["Name"][9:19] == [f"{first} before {second}" for first, second in combinations("CADBE", 2)]
    assert line["Student 1"][:18] == [
        "Student 1",
        "A C D B E",
        4.5,
        "C",
        9,
        0.8,
        1,
        3,
        *pairs_of("ACDBE", "CADBE"),
    ]
    assert line["Student 6"][:3] == ["Student 6", "C A D", "B, E are missing"]
    assert line["The class"][1:7] == pytest.approx([7.4, 0.48, 2.6, 2.6, 0.2, 0.8])
    scores = xlgen.score(answers[:1], "CADBE")
    for method, (value, share) in zip(guide_order(), values.block("one_values"), strict=True):
        assert value == pytest.approx(scores[method.id][0])
        if method.maximum:
            assert share == pytest.approx(xlgen.score(answers[:1], "CADBE", method=method.id)["share"][0])
    triangle = [[cell for cell in row if cell is not None] for row in values.block("one_matrix")]
    assert triangle[:3] == [["A", 0, 1, 1, 1], ["C", 1, 1, 1], ["D", 1, 1]]
    said = " ".join(str(cell) for row in rows for cell in row)
    assert all(
        words in said
        for words in ("4 of 5 did not put C before A", "3 students:  A C D B E", "Check your key")
    )


@pytest.mark.parametrize(("engine", "shared_rows"), [("libreoffice", 80), ("gnumeric", None)])
def test_the_methods_compared(tmp_path, engine, shared_rows):
    keys, points = ["CADBE", "FBDAEC"], [5, 3]
    answers = [random_orders(key, 20, seed=len(key), separator="") for key in keys]
    questions = [Ordering(key, points=own, room=6) for key, own in zip(keys, points, strict=True)]
    # The first student lacks only the mark given by hand, so she is compared, but is not in alpha.
    responses = class_of(*answers, other_marks={0: [None, *(row % 6 for row in range(19))]})
    values = marked(
        tmp_path, questions, responses, engine, other_marks=[OtherMark("Summary", 5)], shared_rows=shared_rows
    )
    scores = {
        method.id: sum(
            xlgen.score(own, key, method=method.id, points=worth)["mark"]
            for own, key, worth in zip(answers, keys, points, strict=True)
        )
        for method in marking_methods(PAPERS_EIGHT)
    }
    assert pytest.approx(np.array([*scores.values()])) == np.array(values.block("by_method")).T
    assert [row[0] for row in values.block("compare_table")] == pytest.approx(
        [own.mean() for own in scores.values()]
    )
    x, y = scores["lm_gradient"] / 8, scores["mrs_dist"] / 8
    assert values.cell("compare_r_squared") == pytest.approx(pearsonr(x, y).statistic ** 2)
    assert values.cell("alpha_lm") is not None
    inside = [point for point in values.block("compare_ellipse") if 0 < min(point) <= max(point) < 1]
    away = np.array(inside) - [x.mean(), y.mean()]
    assert np.einsum("ij,jk,ik->i", away, np.linalg.inv(np.cov(x, y)), away) == pytest.approx(
        -2 * math.log(0.1)
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_the_quick_workbook(tmp_path, engine):
    answers = ["ｃ－ｄ－ａ－ｂ－ｅ", "EBDAC", "CADB", None, "-", "abs"]
    book = quick_workbook(Ordering("CADBE", points=5), class_of(answers), students=8)
    values = compute(book, tmp_path, engine)
    assert_agrees(values)
    assert len(values.sheets) == 2
    assert values.column("mark_1")[:6] == [4.5, 0, None, None, 0, None]
    assert [values.cell(f"{name}_1") for name in ("move", "lm", "tau", "distance", "mrs")] == [
        "A",
        9,
        pytest.approx(0.8),
        1,
        3,
    ]
    assert values.block("pairs_1")[0][:11] == [*pairs_of("CDABE", "CADBE"), None]
    assert "Answers to check: 1" in values.cell("warnings")


def test_the_quick_workbook_survives_a_teachers_edits(tmp_path, office):
    write(quick_workbook(Ordering(), students=8), path := tmp_path / "quick.xlsx")
    office.open(path)
    office.paste("student_names", [["Cy", "3 2 1"], ["Ann", "2 3 1"], ["Bo", "3 1 2"]])
    office.type("key_1", "3 1 2")
    assert "order, or each item's place" in office.cell("warnings")
    assert office.column("mark_1", 3) == ["", "", ""]
    office.type("written_as", "order")
    assert office.column("lm_1", 3) == [2, 1, 3]
    assert [page.count("before") for page in pages(office, "Marks", tmp_path)] == [3]
    office.cut_and_paste("Marks!A11:B11", "Marks!A14")
    assert office.column("lm_1", 4) == ["", 1, 3, 2]
    office.remove("Marks!A11:B12", "ROWS")
    assert office.column("lm_1", 3) == [3, 2, ""]
    office.insert("Marks!A12:B12", "ROWS")
    office.paste("Marks!A12", [["Di", "1 2 3"]])
    assert office.column("lm_1", 3) == [3, "", 2]
    assert "no formulas" in office.cell("warnings")
    office.type("Marks!B30", "3 1 2")
    assert "Nothing is marked" in office.cell("warnings")
    assert office.cell("mark_1") == ""
