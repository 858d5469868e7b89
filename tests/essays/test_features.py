"""Each feature on a text small enough to count by eye."""

import math
import random

import numpy as np
import pytest

from benchmarks.essays_quality import school_essays
from xlgen.essays.features.connectives import (
    CLASSES,
    FORWARD,
    REVERSE,
    find_connectives,
    pattern_fit,
    train_trigrams,
)
from xlgen.essays.features.rhetoric import yule_k
from xlgen.essays.marking import usable_prompt
from xlgen.essays.scoring.score import Settings, score, thresholds_of
from xlgen.essays.text.characters import normalise, split_sentences
from xlgen.essays.text.tokenizer import analyse

THREE = "雨だ。朝、駅まで歩いた。学校に着くと、門が開いていた。"


@pytest.mark.parametrize(
    ("text", "feature", "value"),
    [
        (THREE, "sentence_median", 9),
        (THREE, "sentence_max", 15),
        (THREE, "clause_median", 6),
        (THREE, "clause_max", 8),
        ("私は図書館で古い本を読んでいる。", "bunsetsu_max", 5),
        ("その高校生たちは毎日熱心に勉強している。", "bunsetsu_max", 4),
        ("山と川とテレビ。", "kanji_ratio", 2 / 4),
        ("母が作った料理を、遠くに住む兄に送る。静かな夜なのだ。", "embedded", 1),
        ("朝起きて、顔を洗い、パンを食べたが、まだ眠い。本を読んでいる。", "chain_max", 3),
        ("情報技術と犬の話だ。", "big_words", 1 / 3),
        ("先生に褒められた。川が流れる。", "passives", 1 / 2),
        ("私は学校へ。雨が降って。傘を差した。行こうか。", "fragments", 2 / 4),
        ("雨が降りました、傘を差しました。", "splices", 1),
        ("雨です。風も強いです。傘がいります。外は寒い。", "mixed_style", 1 / 4),
        ("雨だ。母は「寒いです。帰ります。」と言った。", "mixed_style", 0),
        ("私は毎朝駅まで歩く。私は毎朝駅まで歩く。", "repetition", 1 / 2),
        ("雨だ。しかし、行く。寒いので、走る。", "connective_rate", 2 / 3),
        ("雨だ。しかし、行く。寒いので、走る。", "connective_openings", 1 / 3),
        ("第一に、安い。第二に、速い。第二に、軽い。", "connective_openings", 1 / 3),
        ("雨は、しかし、やんだ。また、晴れた。", "connective_asides", 1 / 6),
        ("朝、私は、しかし、歩いた。" * 5, "connective_asides", 1 / 2),
        ("しかし、雨だ。", "dangling_start", 1),
        ("確かに雨だ。", "dangling_start", 0),
        ("これからの学校を考える。", "dangling_start", 0),
        ("第一に、安い。第二に、速い。", "signposts_astray", 0),
        ("第二に、速い。第一に、安い。", "signposts_astray", 1),
        ("以上のことから、賛成だ。安い。速い。", "signposts_astray", 1),
        ("確かに高い。しかし速い。", "signposts_astray", 0),
        ("しかし速い。確かに高い。", "signposts_astray", 1),
        ("駅（スマホ）へ行く。", "bunsetsu_max", 3),
    ],
)
def test_feature(text, feature, value, features):
    assert features(text)[feature] == pytest.approx(value)


def test_yule_k_by_its_definition():
    assert yule_k(np.array([3, 2, 1])) == pytest.approx(10_000 * (9 + 4 + 1 - 6) / 36)


@pytest.mark.parametrize(
    ("sentence", "kinds"),
    [
        ("また、つまり同じだ。", ["addition", "explanation"]),
        ("安いから買ったが、壊れた。", ["demonstration", "transition"]),
        ("例えば犬だ。", ["illustration"]),
        ("ただし、もちろん例外はある。", ["restriction", "concession"]),
        ("一方で兄は残った。", ["contrast"]),
        ("雨が降ったため、中止した。", ["demonstration"]),
        ("またがる橋が見える。", []),
        ("その結果を見たのである。", []),
        ("駅から歩く。", []),
    ],
)
def test_connectives(sentence, kinds):
    assert [connective.kind for connective in find_connectives(analyse(sentence))] == kinds


def test_the_eight_classes_are_exclusive():
    phrases = [phrase for phrases in (FORWARD | REVERSE).values() for phrase in phrases]
    assert (len(CLASSES), len(phrases)) == (8, len(set(phrases)))


def test_the_papers_singular_pattern():
    chances = {"": 0.47, "--": 0.44, "-a": 1 - 0.52, "ab": 0.55, "ba": 0.28}
    assert math.exp(pattern_fit("abaa", chances)) == pytest.approx(0.035 / 0.055, abs=0.01)


def test_trigrams_learn_what_follows_what():
    chances = train_trigrams(["ababab"] * 50)
    assert pattern_fit("abab", chances) > 0 > pattern_fit("aabb", chances)


def test_cohesion_is_a_z_score_under_shuffling(good, features):
    sentences, chance = split_sentences(normalise(good)), random.Random(0)
    shuffled = [features("".join(chance.sample(sentences, len(sentences))))["cohesion"] for _ in range(600)]
    assert (np.mean(shuffled), np.std(shuffled)) == pytest.approx((0, 1), abs=0.12)
    assert features(good)["cohesion"] > 3


def test_cohesion_tells_forwards_from_backwards(good, features):
    backwards = "".join(reversed(split_sentences(normalise(good))))
    assert features(backwards)["cohesion"] < features(good)["cohesion"] - 0.5


def test_unity_falls_where_the_subject_changes(good, examples, measured):
    elsewhere = normalise(examples["005"].text)
    whole, joined = measured(good).findings, measured(good + elsewhere).findings
    assert joined.values["unity"] < 0.25 < 0.5 < whole.values["unity"]
    assert joined.quotes["unity", "low"][:20] in normalise(good)[-150:] + elsewhere[:150]


@pytest.mark.parametrize(
    "slip", ["友達を図書館が本に読みましたを。", "私友達図書館本読んだ。"], ids=["wrong", "missing"]
)
def test_a_slip_in_particles_is_quoted(slip, good, measured):
    sound, slipped = measured(good).findings, measured(good + slip).findings
    assert slipped.values["odd_particles"] > sound.values["odd_particles"]
    assert slipped.quotes["odd_particles", "high"] == slip


def test_empty_remarks_are_padding(good, measured):
    remarks = ["そういうものだと思う。", "本当にそうだ。", "それはよいことである。"]
    padded = measured(good + "".join(remarks)).findings
    assert padded.values["padding"] > measured(good).findings.values["padding"] + 0.1
    assert padded.quotes["padding", "high"] in remarks


def test_a_prompts_instructions_are_not_its_subject(features, good):
    asked = "「制服の意味」について、具体例を挙げて、あなたの考えを600字以上800字以内で述べなさい。"
    assert [*usable_prompt(asked).words.values()] == ["制服", "意味"]


@pytest.mark.parametrize(("asked", "essay"), [("私", "私は走るのが好きだ。"), ("時", "時は戻らない。")])
def test_a_prompt_of_one_plain_word_is_still_a_subject(asked, essay, features):
    assert features(essay, asked)["relevance"] > 50 > features("雨が降った。", asked)["relevance"]


@pytest.mark.parametrize("asked", ["", "2", "800字以内で述べなさい。", "Should phones be allowed at school?"])
def test_a_prompt_without_a_japanese_subject_gives_no_score(asked, measured, good):
    assert measured(good, asked).status == "no_prompt"


def test_lsi_finds_a_subject_without_shared_words(features):
    text = "パソコンで電子メールを送り、ウェブサイトを検索した。"
    near, far = features(text, "インターネット"), features(text, "俳句")
    assert near["word_overlap"] == far["word_overlap"] == 0
    assert near["lsi"] > far["lsi"] + 0.1


def test_copying_the_prompt_earns_no_relevance(features, examples, prompt):
    elsewhere = examples["005"].text
    assert features(prompt + elsewhere)["relevance"] == pytest.approx(features(elsewhere)["relevance"])


def test_a_prompt_with_a_passage_still_finds_an_honest_essay_relevant(features, examples, prompt, good):
    values = features(good, examples["012"].text + prompt)
    assert values["relevance"] > 80


def test_an_answer_in_other_words_earns_content_under_a_full_prompt(features):
    asked, text = next(essay for essay in school_essays(tuning=True) if "観光客" in essay.title)
    near, far = features(text, asked), features(text, "俳句の季語と短歌の伝統について論じなさい。")
    assert near["word_overlap"] < 0.03
    assert near["relevance"] > 60 > 10 > far["relevance"]


@pytest.mark.parametrize("order", ["{0}{1}{2}", "{0}{2}{1}", "{1}{0}{2}"])
@pytest.mark.parametrize("subject", ["学校へのスマートフォンの持ち込み", "地球温暖化", "読書の意義"])
def test_framing_sentences_gain_an_off_topic_essay_little(order, subject, examples, features, profile):
    opening, close = (
        f"私は{subject.removeprefix('地球')}について考えてみたい。",
        f"このように、{subject}は大切な問題だと考える。",
    )
    elsewhere, asked = examples["005"].text, f"{subject}について、あなたの考えを述べなさい。"
    bare, framed = (
        score(features(text, asked), Settings(thresholds=thresholds_of(profile))).areas["content"]
        for text in (elsewhere, order.format(opening, elsewhere, close))
    )
    assert bare < 1
    assert framed - bare <= 0.4
