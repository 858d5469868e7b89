"""The formulas, computed by real engines, against the Python reference."""

import random
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import pearsonr

from tests.engines import compute
from xlgen.essays.example import example_book
from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.features.findings import Findings
from xlgen.essays.marking import Measured, measure_class
from xlgen.essays.reading.submissions import Submission
from xlgen.essays.scoring.comments import diagnose
from xlgen.essays.scoring.rules import RULES
from xlgen.essays.scoring.score import Settings, score, thresholds_of
from xlgen.essays.sheets import essay_book


@pytest.fixture(scope="module")
def settings(profile):
    return Settings(thresholds=thresholds_of(profile), length=500)


@pytest.fixture(scope="module")
def essays(examples, prompt, profile):
    return list(measure_class((replace(each, prompt=prompt) for each in examples.values()), profile))


@pytest.fixture(scope="module")
def invented(profile, settings):
    """Features that reach every rule's start, limit and fence, and quotes that look like formulas."""
    chance, essays = random.Random(0), []
    for number in range(150):
        found = Findings([])
        for feature in FEATURES:
            found.add(feature, profile.spreads[feature].median, quote=f'={feature}"*{{quote}}')
        found.add("characters", chance.choice([90, 449, 450, 700, 701, 3000]))
        for rule in [RULES[number % len(RULES)], *chance.sample(RULES, number % 5)]:
            start, limit, _, fence, _ = settings.thresholds[rule.id]
            found.values[rule.feature] = chance.choice(
                [start, limit, fence, start + chance.uniform(0, 3) * (limit - start)]
            )
        essays.append(Measured(Submission(str(number), "", "文", "題"), "ok", found))
    return essays


def set_cell(book, name, value):
    book.names[name].content = value


def column_of(book, name):
    place = book.names[name]
    (sheet,) = (sheet for sheet in book.sheets if sheet.name == place.sheet)
    return sheet, next(c for table in sheet.tables for c in table.columns if c.all.corners == place.corners)


def set_threshold(book, field, index, value):
    sheet, column = column_of(book, f"rule_{field}")
    sheet.cells[column.at(index).row, column.col].content = value


def set_input(book, name, index, value):
    _, column = column_of(book, name)
    column.values = [value if place == index else old for place, old in enumerate(column.values)]


def assert_agrees(values, essays, settings, lang):
    names = ("total", "rhetoric", "organization", "content", "length_penalty", "scaled", "comments")
    for essay, *figures, comments in zip(essays, *map(values.column, names), strict=True):
        if essay.findings is None:
            assert figures == [None] * 6
            continue
        result = score(essay.findings.values, settings)
        assert figures == pytest.approx(
            [result.total, *result.areas.values(), result.length_penalty, result.scaled], abs=1e-9
        )
        assert [line.removeprefix("・") for line in comments.split("\n")] == diagnose(
            essay.findings, result, settings, lang
        )


@pytest.mark.parametrize(
    ("engine", "lang", "original"),
    [
        ("libreoffice", "en", False),
        ("libreoffice", "ja", True),
        ("gnumeric", "ja", False),
        ("gnumeric", "en", True),
    ],
)
def test_scores_and_comments_agree_with_the_reference(
    engine, lang, original, essays, invented, settings, profile, tmp_path
):
    settings, every = replace(settings, original_rules=original), essays + invented
    assert_agrees(
        compute(essay_book(every, settings, profile, lang=lang), tmp_path, engine), every, settings, lang
    )


def test_edited_settings_take_effect(essays, invented, settings, profile, tmp_path):
    book = essay_book(essays + invented, settings, profile)
    edits = {
        "scale": 100,
        "length": None,
        "max_length": 700,
        "greatest_severity": 2,
        "comment_from": 0,
        "length_allowance": 0.75,
    }
    for name, value in (edits | {"points_rhetoric": 40, "points_content": 0, "score_on_feedback": 0}).items():
        set_cell(book, name, value)
    first = settings.thresholds[RULES[0].id]._replace(start=20, limit=45, weight=0.5)
    for field in ("start", "limit", "weight"):
        set_threshold(book, field, 0, getattr(first, field))
    points = {"rhetoric": 40, "organization": 2, "content": 0}
    edited = replace(settings, **edits, points=points, thresholds=settings.thresholds | {RULES[0].id: first})
    values = compute(book, tmp_path)
    assert_agrees(values, essays + invented, edited, "en")
    assert values.column("feedback_scores")[0].strip() == "001 生徒1"
    assert "No required length is set, so 400" in values.cell("check")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda book: set_cell(book, "points_content", "three"),
        lambda book: set_cell(book, "length", 0),
        lambda book: set_cell(book, "max_length", 100),
        lambda book: set_threshold(book, "limit", 0, 1),
        lambda book: set_threshold(book, "weight", 3, None),
    ],
)
def test_an_unusable_setting_withholds_every_score(spoil, essays, settings, profile, tmp_path):
    book = essay_book(essays, settings, profile)
    spoil(book)
    values = compute(book, tmp_path)
    assert set(values.column("total") + values.column("rescaled")) == {None}
    assert "a setting cannot be used" in values.cell("check")


def test_an_edited_essay_must_be_measured_again(essays, settings, profile, tmp_path):
    book = essay_book(essays, settings, profile)
    set_input(book, "essay_texts", 0, essays[0].submission.text.replace("二つ", "三つ"))
    set_input(book, "essay_texts", 12, "遅れて提出した。")
    set_input(book, "teacher_marks", 3, "B+")
    sheet, texts = column_of(book, "essay_texts")
    sheet.put(texts.at(len(essays)).row, texts.col, "転校生の作文。")
    values = compute(book, tmp_path)
    assert [n for n, status in enumerate(values.column("status")) if status == "measure again"] == [0, 12]
    assert [total is None for total in values.column("total")[:2]] == [True, False]
    assert values.cell("detail_score") is None
    for warning in ("measured: 2.", "A row has been added", "left out: 1."):
        assert warning in values.cell("check")


@pytest.mark.parametrize("engine", ["libreoffice", "gnumeric"])
def test_agreement_with_the_teachers_marks(engine, essays, settings, profile, tmp_path):
    book = essay_book(essays, settings, profile)
    set_input(book, "teacher_marks", 0, None)
    set_input(book, "teacher_marks", 12, 0)  # an empty essay's mark has no score to be compared with
    values = compute(book, tmp_path, engine)
    marks = np.array([essay.submission.teacher_mark for essay in essays[1:12]])
    scores = np.array([score(essay.findings.values, settings).total for essay in essays[:12]])
    lengths = np.array([essay.findings.values["characters"] for essay in essays[:12]])
    for name, every in (("length", lengths), ("score", scores)):
        paired = every[1:]
        result = pearsonr(paired, marks)
        rescaled = np.clip(
            marks.mean() + (every - paired.mean()) * marks.std() / paired.std(), marks.min(), marks.max()
        )
        figures = [
            values.cell(f"{name}_{figure}")
            for figure in ("correlation", "interval_low", "interval_high", "gap")
        ]
        assert figures == pytest.approx(
            [result.statistic, *result.confidence_interval(), np.abs(rescaled[1:] - marks).mean()], abs=1e-4
        )
    assert values.column("rescaled") == pytest.approx([*rescaled, None, None])


@pytest.mark.parametrize(
    ("mark", "verdict"),
    [
        (lambda n, mark: mark if n < 9 else "", "So far: 9."),
        (lambda n, mark: 7, "all the same"),
        (lambda n, mark: mark and 20 - mark, "too weakly"),
    ],
)
def test_no_rescaled_score_without_grounds(mark, verdict, essays, settings, profile, tmp_path):
    book = essay_book(essays, settings, profile)
    for number, essay in enumerate(essays):
        set_input(book, "teacher_marks", number, mark(number, essay.submission.teacher_mark))
    values = compute(book, tmp_path)
    assert verdict in values.cell("agreement_verdict")
    assert set(values.column("rescaled")) == {None}


def test_the_example_and_its_detail_view(templates, essays, settings, profile, tmp_path):
    book = example_book(templates)
    set_cell(book, "chosen_essay", 3)
    values, findings = compute(book, tmp_path), essays[2].findings
    result, spread = score(findings.values, settings), profile.spreads["sentence_max"]
    assert values.column("detail_sentence_max") == pytest.approx(
        [201, spread.lower_quartile, spread.upper_quartile, "▲ above", result.deductions["longest_sentence"]]
    )
    assert values.cell("detail_score").startswith(f"Suggested score: {result.total:.1f} / 10")
    assert values.cell("check").startswith("12 of 14 essays")
    assert any("model-written" in str(value) for value in values.sheets["Guide"].values())


def test_awkward_text_stays_text_and_counts_as_unedited(good, prompt, settings, profile, tmp_path):
    texts = ["=1+1" + good, good + "\x0b\r\n_x000D_<r>😀 ", "あ\n" * 19_000, "𠮷あ" * 30_000, None]
    essays = list(measure_class((Submission("007", "=SUM(1,1)", text, prompt) for text in texts), profile))
    book = essay_book(essays, settings, profile)
    set_cell(book, "chosen_essay", "x")
    values = compute(book, tmp_path)
    assert values.column("status") == ["scored", "scored", "scored", "too long", "unreadable"]
    assert (values.column("student_ids")[0], values.column("student_names")[0]) == ("007", "=SUM(1,1)")


def test_one_essay_under_the_wrong_prompt(good, measured, settings, profile, tmp_path):
    values = compute(essay_book([measured(good, "俳句と季語")], settings, profile), tmp_path)
    assert "Check the prompt" in values.cell("check")
