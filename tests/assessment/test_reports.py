"""A whole exam's results, as three engines compute them, against the reference and SciPy."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from tests.assessment.exams import QUIZ, sitting, workbook
from tests.engines import compute, iron_calc
from xlgen.analysis.reference import alpha
from xlgen.assessment.question import Version
from xlgen.assessment.quiz import OtherMark, Quiz
from xlgen.assessment.responses import Responses
from xlgen.assessment.results import class_results
from xlgen.assessment.totals import student_totals
from xlgen.book import write
from xlgen.ordering.question import Ordering
from xlgen.short_answers.questions import Choice
from xlgen.students.people import People

CLASS_LIST, RESPONSES = sitting()
RESULTS = class_results(QUIZ, RESPONSES)
TOTALS = student_totals(RESULTS, CLASS_LIST)
HAS_TOTAL = TOTALS.rows[~np.isnan(TOTALS.totals)]
COUNTED = [row for row in TOTALS.rows[: len(CLASS_LIST)] if row >= 0 and RESULTS.present[row]]


def close(cells, expected):
    numbers = [cell if isinstance(cell, int | float) else np.nan for cell in cells]
    np.testing.assert_allclose(numbers[: len(expected)], expected, atol=1e-8)
    assert all(np.isnan(numbers[len(expected) :]))


@pytest.fixture(scope="module", params=["libreoffice", "gnumeric", "ironcalc", "ready-made, in Japanese"])
def exam(request, tmp_path_factory):
    quiz, folder = replace(QUIZ, students=56), tmp_path_factory.mktemp("exam")
    if request.param == "ironcalc":
        write(workbook(quiz, RESPONSES, class_list=CLASS_LIST), folder / "book.xlsx")
        return iron_calc(folder / "book.xlsx", by_names=False)
    if request.param in ("libreoffice", "gnumeric"):
        return compute(workbook(quiz, RESPONSES, class_list=CLASS_LIST), folder, request.param)
    return compute(
        workbook(replace(quiz, shared_rows=130), RESPONSES, class_list=CLASS_LIST, lang="ja"), folder
    )


def test_every_mark_is_the_references(exam):
    assert {"ok", "check", "absent"} == set(TOTALS.statuses)
    for index, results in RESULTS.questions.items():
        close(exam.column(f"mark_{index + 1}"), results["mark"])
        if f"status_code_{index + 1}" in exam.names:
            close(exam.column(f"status_code_{index + 1}"), results["code"])
    close(exam.column("other_marks_1"), RESULTS.other_marks[0])


def test_marks_lists_each_student_once_with_her_total_grade_rank_and_topics(exam):
    ids, names, _, totals, percents, grades, ranks, notes, *details = zip(
        *exam.block("marks_rows"), strict=True
    )
    count = len(TOTALS.rows)
    assert [*zip(ids, names, strict=True)][: count + 1] == [
        *zip(TOTALS.people.ids, TOTALS.people.names, strict=True),
        (None, None),
    ]
    close(totals, TOTALS.totals)
    close(percents, TOTALS.percents / 100)
    close(ranks, TOTALS.ranks)
    assert [grade or "" for grade in grades[:count]] == [*TOTALS.grades]
    assert [isinstance(total, str) for total in totals[:count]] == [*(TOTALS.statuses == "check")]
    assert all(note for note, status in zip(notes, TOTALS.statuses, strict=False) if status != "ok")
    for column, subtotals in zip(details, TOTALS.topics.values(), strict=False):
        close(column, np.floor(np.round(subtotals * 100, 6) + 0.5) / 100)


def test_the_gradebook_has_the_class_list_and_no_doubtful_total(exam):
    _, ids, _, _, totals, _ = zip(*exam.block("gradebook_rows"), strict=True)
    assert [each for each in ids if each] == [*CLASS_LIST.ids]
    close(totals, TOTALS.totals[: len(CLASS_LIST)])


def test_the_figures_of_the_test(exam):
    totals = TOTALS.totals[~np.isnan(TOTALS.totals)]
    earned = [QUIZ.questions[index].points * each["share"] for index, each in RESULTS.questions.items()]
    expected = {
        "marked": len(totals),
        "mean": stats.tmean(totals),
        "median": np.median(totals),
        "sd": stats.tstd(totals),
        "alpha": alpha(np.array([*earned, *RESULTS.other_marks])[:, COUNTED]),
    }
    close([exam.cell(f"report_{name}") for name in expected], [*expected.values()])
    percents = TOTALS.percents[~np.isnan(TOTALS.totals)]
    close(exam.column("report_distribution"), np.histogram(percents, range(0, 101, 10))[0][::-1])
    classes = np.array(TOTALS.people.classes)
    close(exam.column("report_class_means"), [np.nanmean(TOTALS.totals[classes == f"2-{n}"]) for n in "ABC"])
    close(exam.column("report_topic_means"), [*map(np.nanmean, TOTALS.topics.values())])


def test_the_figures_of_each_question(exam):
    points = [*(each.points for each in QUIZ.questions), 10]
    close(
        exam.column("report_line_facility"), np.nanmean(np.array(RESULTS.parts)[:, COUNTED], axis=1) / points
    )
    close(exam.column("report_line_sd"), np.nanstd(np.array(RESULTS.parts)[:, COUNTED], axis=1, ddof=1))
    first = RESULTS.parts[0][COUNTED]
    first = first[~np.isnan(first)]
    close([exam.cell("report_question_median")], [np.median(first)])
    tenths = np.histogram(np.round(first / points[0] * 100, 6), range(0, 101, 10))[0]
    close(exam.column("report_question_distribution"), tenths[::-1])
    totals = RESULTS.totals[HAS_TOTAL]
    item_rest = [
        stats.pearsonr(part[HAS_TOTAL], totals - part[HAS_TOTAL]).statistic for part in RESULTS.parts
    ]
    close(exam.column("report_line_discrimination"), item_rest)


def test_each_slip_has_one_students_own_work(exam):
    lines = exam.block("slips_rows")
    starts = [at for at, line in enumerate(lines) if line[4] == QUIZ.title]
    rows = [row for row in TOTALS.rows if row >= 0 and RESULTS.present[row]]
    assert [lines[at][0] for at in starts] == [RESPONSES.people.names[row] for row in rows]
    for at, row in zip(starts, rows, strict=True):
        # Version B has the third question sixth.
        is_b = RESPONSES.versions[row].upper().endswith("B")
        _, mark, given, right, _ = lines[at + 2 + (5 if is_b else 2)]
        if RESPONSES.versions[row]:
            assert (given or "", right) == (RESPONSES.answers[5 if is_b else 2][row], "D" if is_b else "B")
            expected = RESULTS.questions[2]["mark"][row]
            assert ("/" not in mark) if np.isnan(expected) else mark == f"{expected:g} / 2"


def test_a_key_that_strong_students_contradict_is_pointed_out(tmp_path):
    skills = np.arange(40)
    quiz = Quiz(
        [Choice("A"), Choice("B"), Ordering("CADBE"), Choice("D", versions={"B": Version("A")})],
        other_marks=[OtherMark("Essay", 40)],
        students=40,
    )
    answers = [
        np.where(skills > 15, "A", "C"),
        np.where(skills > 15, "C", "B"),
        np.where(skills > 15, "CADEB", "ABCDE"),
        ["D"] * 40,
    ]
    people = People([str(n + 1) for n in skills], [""] * 40)
    responses = Responses(
        people, [[*map(str, each)] for each in answers], ["A", "B"] * 20, {}, {}, {0: skills.tolist()}
    )
    book = workbook(quiz, responses)
    book.names["report_version"].content = "B"
    values = compute(book, tmp_path, "gnumeric")
    assert values.block("report_line_options")[3][3] == "D 6/6"
    notes = values.column("report_line_note")
    assert notes[0] is None
    assert [note[:13] for note in notes[1:3]] == ["Check the key"] * 2
    assert notes[3] == "Check the key (B)"
    # 27% is 11 students, and one more ties with the last of them.
    assert values.block("report_line_options")[1][:3] == [None, "B 0/12", "C 12/0"]


def test_alpha_is_the_published_value(tmp_path):
    """Shrout and Fleiss (1979), Table 2: their ICC(3,4), which is alpha, is .91."""
    ratings = [[9, 6, 8, 7, 10, 6], [2, 1, 4, 1, 5, 2], [5, 3, 6, 2, 6, 4], [8, 2, 8, 6, 9, 7]]
    quiz = Quiz([Choice()], other_marks=[OtherMark(f"Judge {n}", 10) for n in range(4)], students=6)
    responses = Responses(People([*"123456"], [""] * 6), [[""] * 6], other_marks=dict(enumerate(ratings)))
    assert round(compute(workbook(quiz, responses), tmp_path, "gnumeric").cell("report_alpha"), 2) == 0.91
