from dataclasses import replace

import pytest

from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.scoring.comments import diagnose, fitting_most
from xlgen.essays.scoring.rules import RULES
from xlgen.essays.scoring.score import Settings, score, thresholds_of
from xlgen.essays.text.length import NO_LENGTH, asked_length


@pytest.fixture
def settings(profile):
    return Settings(thresholds=thresholds_of(profile), length=500)


@pytest.fixture
def faultless(profile):
    return {feature: profile.spreads[feature].median for feature in FEATURES} | {
        "cohesion": 5,
        "relevance": 100,
        "connective_pattern": 0,
    }


@pytest.mark.parametrize(("distance", "lost"), [(-1, 0), (0, 0), (0.5, 0.1), (1, 0.4), (2, 1.6), (50, 2.4)])
def test_a_deduction_grows_with_the_square_of_the_distance(distance, lost, faultless, settings):
    start, limit, *_ = settings.thresholds["longest_sentence"]
    result = score(faultless | {"sentence_max": start + distance * (limit - start)}, settings)
    assert (result.total, result.scaled) == pytest.approx((10 - lost, 0.6 * (10 - lost)))


def test_the_original_rules_are_all_or_nothing_beyond_the_fence(faultless, settings, profile):
    original, spread = replace(settings, original_rules=True), profile.spreads["yule_k"]
    fence = 2.5 * spread.upper_quartile - 1.5 * spread.lower_quartile
    totals = [score(faultless | {"yule_k": fence + step}, original).total for step in (-0.01, 0.01, 900)]
    assert totals == pytest.approx([10, 10 - 5 * 2 / 13, 10 - 5 * 2 / 13])


@pytest.mark.parametrize(
    ("characters", "length", "max_length", "total"),
    [
        (720, 800, None, 10),
        (360, 800, None, 5),
        (5000, 800, None, 10),
        (1000, 600, 800, 8),
        (180, None, None, 10),
        (190, None, 200, 10),
    ],
)
def test_length_penalty(characters, length, max_length, total, faultless, settings):
    result = score(
        faultless | {"characters": characters}, replace(settings, length=length, max_length=max_length)
    )
    assert (result.total, result.length_penalty) == pytest.approx((total, 10 - total))


@pytest.mark.parametrize(
    ("words", "characters", "options", "total"),
    [
        ("200字以内", 180, {}, 10),
        ("200字以内", 80, {}, 5),
        ("200字以内", 250, {}, 8),
        ("1200字以上", 600, {}, 5),
        ("400字程度", 440, {}, 10),
        ("1200字以上", 600, {"length": 600}, 10),
        ("200字以内", 250, {"max_length": 300}, 10),
    ],
    ids=range(7),
)
def test_the_prompts_length_unless_the_teacher_set_one(
    words, characters, options, total, faultless, settings
):
    settings = replace(settings, **{"length": None} | options)
    assert score(
        faultless | {"characters": characters}, settings, asked_length(words)
    ).total == pytest.approx(total)


@pytest.mark.parametrize(("having", "without", "common"), [(3, 2, ["pads"]), (3, 3, []), (4, 0, [])])
def test_a_fault_fits_most_of_a_class_of_five_or_more(having, without, common):
    assert fitting_most([["pads"]] * having + [[]] * without) == common


@pytest.mark.parametrize(
    ("essay", "fault"),
    [
        ("003", "long_sentences"),
        ("004", "short_sentences"),
        ("005", "off_topic"),
        ("006", "repeats"),
        ("008", "few_kanji"),
        ("009", "mixes_styles"),
        ("010", "mechanical_openings"),
    ],
)
def test_each_examples_costliest_fault_is_the_one_it_was_written_with(
    essay, fault, examples, features, settings
):
    result = score(features(examples[essay].text), settings)
    assert max(result.deductions, key=result.deductions.get) == fault
    assert result.total < min(
        score(features(examples[sound].text), settings).total for sound in ("001", "002", "012")
    )


@pytest.mark.parametrize(
    ("lang", "verdict"), [("en", "One sentence is too long."), ("ja", "長すぎる文があります。")]
)
def test_the_diagnosis_quotes_the_sentence_at_fault(lang, verdict, good, measured, settings, examples):
    long_sentence = examples["003"].text.replace("。", "が、", 1).partition("。")[0] + "。"
    findings = measured(good + long_sentence).findings
    comments = diagnose(findings, score(findings.values, settings), NO_LENGTH, lang)
    assert any(comment.startswith(verdict) and long_sentence[:30] in comment for comment in comments)


def test_every_limit_lies_beyond_its_start(settings):
    assert all(
        (settings.thresholds[r.id].limit - settings.thresholds[r.id].start) * r.sign > 0 for r in RULES
    )


def test_an_essay_on_another_subject_is_told_so_plainly(examples, measured, settings):
    findings = measured(examples["005"].text, "環境問題").findings
    (first, *_) = diagnose(findings, score(findings.values, settings), NO_LENGTH, "en")
    assert first.startswith("Between the opening and the close, little of")
