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
from xlgen.essays.scoring.comments import diagnose, fitting_most
from xlgen.essays.scoring.rules import RULES
from xlgen.essays.scoring.score import Settings, score, thresholds_of
from xlgen.essays.sheets import essay_book

PROMPTS = ("題", "450字以上で", "700字以内で", "500字程度で")


@pytest.fixture(scope="module")
def settings(profile):
    return Settings(thresholds=thresholds_of(profile), length=500)


@pytest.fixture(scope="module")
def essays(examples, prompt, profile):
    return list(measure_class((replace(each, prompt=prompt) for each in examples.values()), profile))[:14]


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
        essays.append(Measured(Submission(str(number), "", "文", chance.choice(PROMPTS)), "ok", found))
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
    common = fitting_most([essay.score(settings).faults for essay in essays if essay.findings])
    for essay, *figures, comments in zip(essays, *map(values.column, names), strict=True):
        if essay.findings is None:
            assert figures == [None] * 6
            continue
        result = essay.score(settings)
        assert figures == pytest.approx(
            [result.total, *result.areas.values(), result.length_penalty, result.scaled], abs=1e-9
        )
        assert [line.removeprefix("・") for line in comments.split("\n")] == diagnose(
            essay.findings, result, settings.limits(essay.asked), lang, common
        )


@pytest.mark.parametrize(
    ("engine", "lang", "original"),
    [("libreoffice", "en", False), ("libreoffice", "ja", True), ("gnumeric", "ja", False)],
)
def test_scores_and_comments_agree_with_the_reference(
    engine, lang, original, essays, invented, settings, profile, tmp_path
):
    settings, every = (
        replace(settings, original_rules=original, length=500 if original else None),
        essays + invented,
    )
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
    for name, value in (edits | {"points_rhetoric": 40, "points_content": 0, "score_on_feedback": 1}).items():
        set_cell(book, name, value)
    first = settings.thresholds[RULES[0].id]._replace(start=20, limit=45, weight=0.5)
    for field in ("start", "limit", "weight"):
        set_threshold(book, field, 0, getattr(first, field))
    points = {"rhetoric": 40, "organization": 2, "content": 0}
    edited = replace(settings, **edits, points=points, thresholds=settings.thresholds | {RULES[0].id: first})
    values = compute(book, tmp_path)
    assert_agrees(values, essays + invented, edited, "en")
    assert "Relevance to the prompt: 0.0 / 0" in values.column("feedback_scores")[0]
    assert "The length that you set" in values.cell("class_remarks")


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
    assert values.cell("follows_marks") == 1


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
    assert (values.cell("follows_marks"), values.cell("warnings")) == (0, None)
    assert "have not been seen to follow your own marks" in values.cell("check")


def test_a_correlation_that_chance_could_give_is_not_green(essays, settings, profile, tmp_path):
    book = essay_book(essays, settings, profile)
    for number, mark in ((0, 7), (6, 11)):
        set_input(book, "teacher_marks", number, mark)
    values = compute(book, tmp_path)
    assert values.cell("score_interval_low") < 0 < 0.3 < values.cell("score_correlation")
    assert values.cell("follows_marks") == 0


def test_what_fits_most_of_the_class_is_said_once(examples, prompt, profile, tmp_path):
    texts = [examples[key].text.replace("\n", "") for key in ("001", "002", "009", "011", "012")]
    asked, settings = prompt.replace("500", "800"), Settings(thresholds=thresholds_of(profile))
    essays = list(measure_class((Submission("", "", text, asked) for text in texts), profile))
    values = compute(essay_book(essays, settings, profile), tmp_path)
    assert_agrees(values, essays, settings, "en")
    for words in ("Too short", "no paragraphs"):
        assert words in values.cell("class_remarks")
        assert not any(words in slip for slip in values.column("feedback"))


def test_the_example_and_its_detail_view(templates, essays, settings, profile, tmp_path):
    book = example_book(templates)
    set_cell(book, "chosen_essay", 3)
    values, findings = compute(book, tmp_path), essays[2].findings
    result, spread = score(findings.values, settings), profile.spreads["sentence_max"]
    assert values.column("detail_sentence_max") == pytest.approx(
        [201, spread.lower_quartile, spread.upper_quartile, "▲ above", result.deductions["longest_sentence"]]
    )
    assert values.cell("detail_score").startswith(f"Suggested score: {result.total:.1f} / 10")
    assert values.cell("check").startswith("14 of 16 essays")
    listed, totals = values.block("class_rows"), values.column("total")
    assert [row[0] for row in listed[:5]] == [5, 16, 11, 13, 14]
    assert [row[3] for row in listed] == [totals[row[0] - 1] for row in listed]
    assert [row[3] for row in listed[5:]] == sorted(row[3] for row in listed[5:])
    assert listed[1][-1].startswith("Shares much of its text with 011 生徒11 (No. 11)")
    assert "「500字以上」" in values.cell("class_remarks")
    assert [
        15,
        "015 生徒15",
        2,
        "なぜなら、家族とすぐに連絡が【取れます。】",
        "取れます。",
        "取れるからです。",
    ] in [row[:6] for row in values.block("correction_rows")]
    slips = values.column("feedback")
    assert "【以外】" in slips[14]
    assert not any("Shares much" in slip for slip in slips)
    assert values.column("feedback_scores")[0].strip() == "001 生徒1"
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
