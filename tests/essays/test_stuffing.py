"""Adding the prompt's words must not pay, and using them honestly must not cost."""

import random
from statistics import mean

import pytest

from benchmarks import essays_spoiling as spoiling
from benchmarks.essays_quality import school_essays
from xlgen.essays.scoring.comments import diagnose
from xlgen.essays.scoring.score import Settings, score, thresholds_of

STUFFING = (
    "stuffs_keywords",
    "misplaces_keywords",
    "uses_formulas",
    "announces",
    "tacks_on_keywords",
    "pays_lip_service",
    "strays",
)

# Model-written, with the subject in most sentences.
READING = (
    "私は読書が好きだ。第一に、読書は知識を増やしてくれる。歴史の本を読めば、教科書には一行しか書かれていない"
    "事件の背景まで知ることができる。第二に、読書は想像力を育てる。部活動の試合に負けた夜も、読書の時間だけは"
    "悔しさを忘れられた。しかし、最近は若者の読書離れが進んでいる。私のクラスでも、読書の習慣がある人は五人しか"
    "いない。動画のほうが手軽で、読書の楽しさを知る機会が少ないからだろう。私はこれからも読書を続けていきたい。"
)


@pytest.fixture
def settings(profile):
    return Settings(thresholds=thresholds_of(profile), length=200)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (spoiling.keywords_in_sentences, "stuffs_keywords"),
        (spoiling.keywords_scattered, "misplaces_keywords"),
        (spoiling.keywords_as_modifiers, "tacks_on_keywords"),
        (spoiling.keywords_in_brackets, "stuffs_keywords"),
        (spoiling.keywords_for_nouns, "misplaces_keywords"),
        (spoiling.keywords_as_topics, "misplaces_keywords"),
        (spoiling.keywords_as_phrases, "uses_formulas"),
        (spoiling.keywords_as_prefaces, "announces"),
        (spoiling.keywords_in_varied_sentences, "pays_lip_service"),
    ],
)
def test_stuffing_does_not_rescue_an_essay_on_another_subject(spoil, fault, examples, measured, settings):
    case = spoiling.Case("環境", examples["005"].text + examples["012"].text, "", random.Random(0))
    findings = measured(spoil(case), case.title).findings
    intact = score(measured(case.text, case.title).findings.values, settings)
    stuffed = score(findings.values, settings)
    assert stuffed.total < intact.total - 0.5
    assert stuffed.areas["content"] < 1
    assert stuffed.deductions[fault] > 0.5
    assert any("環境" in comment for comment in diagnose(findings, stuffed, settings, "en")[:3])


def test_an_essay_that_keeps_naming_its_subject_is_not_stuffed(features, settings):
    result = score(features(READING, "読書の意義"), settings)
    assert sum(result.deductions[rule] for rule in (*STUFFING, "off_topic")) < 0.2


@pytest.mark.parametrize("essay", ["001", "002", "004", "007", "009", "012"])
def test_the_honest_examples_lose_nothing_for_stuffing(essay, examples, features, settings):
    result = score(features(examples[essay].text), settings)
    assert sum(result.deductions[rule] for rule in (*STUFFING, "off_topic")) < 0.1


def test_school_essays_that_keep_naming_their_subject_lose_little(features, settings):
    """Each prompt's second essay follows the usual template, with the prompt's words in most sentences."""
    results = [score(features(text, title), settings) for title, text in school_essays(tuning=True)[1::3]]
    assert mean(sum(result.deductions[rule] for rule in (*STUFFING, "off_topic")) for result in results) < 0.4
