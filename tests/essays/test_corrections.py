import re
import time

import pytest

from benchmarks.essays_corrections import alarms, rate, slip_outcomes
from tests.engines import shared_file
from xlgen import i18n
from xlgen.essays.corrections.finding import corrections_by_rule, find_corrections, load_rules
from xlgen.essays.text.characters import normalise
from xlgen.essays.text.tokenizer import analyse
from xlgen.essays.training.corpora import read_corpora

RULES = [rule for rule in load_rules()[0] if rule.kind != "no_paragraphs"]


def both_forms(example):
    return (re.sub(r"\{(.*?)\|(.*?)\}", group, example) for group in (r"\1", r"\2"))


def found(text, paragraphs=2):
    return find_corrections(analyse(normalise(text)), paragraphs)


def mended(text, correction):
    _, before, words, after, new, _ = correction
    return text.replace(before + words + after, before + new + after)


@pytest.mark.parametrize("rule", RULES, ids=[f"{rule.kind}-{n}" for n, rule in enumerate(RULES)])
def test_a_rule_mends_its_example_but_not_a_quotation_of_it(rule):
    written, right = both_forms(rule.example)
    own = [correction for by, correction in corrections_by_rule(analyse(written), 2) if by is rule]
    assert [mended(written, correction) for correction in own] == [right]
    assert found(right) == found(f"兄は「{written}」と言った。") == []


@pytest.mark.parametrize(
    ("polite", "plain"),
    [
        ("学校へ行きました。", "学校へ行った。"),
        ("海で泳ぎました。", "海で泳いだ。"),
        ("何も言いません。", "何も言わない。"),
        ("時間がありません。", "時間がない。"),
        ("誰も来ませんでした。", "誰も来なかった。"),
        ("帰ってきます。", "帰ってくる。"),
        ("春を感じました。", "春を感じた。"),
        ("先生に言われます。", "先生に言われる。"),
        ("毎日勉強します。", "毎日勉強する。"),
        ("一緒に帰りましょう。", "一緒に帰ろう。"),
        ("空が青いです。", "空が青い。"),
        ("花がきれいです。", "花がきれいである。"),
        ("明日は晴れるでしょう。", "明日は晴れるだろう。"),
    ],
)
def test_a_sentence_is_put_into_the_essays_style(polite, plain):
    for rest, stray, right in (
        ("雨だ。風も強い。", polite, plain),
        ("雨です。風も強いです。", plain, polite),
    ):
        (correction,) = found(rest + stray)
        assert (correction.number, mended(stray, correction)) == (3, right)


@pytest.mark.parametrize(
    "sound",
    [
        "見れば分かる。速く走れるし、英語もしゃべれる。全部は食べきれない。",
        "ごみを捨てる。旗を立てた。発表させていただく。子供に机を動かさせる。",
        "私の夢は医者で、人を助けたい。私の夢は先生になることだ。私の趣味は読書だ。",
        "理由は二つある。なぜなら時間がかかるからだ。大切なのは、努力だと思う。",
        "歌ったり踊ったりした。本を読んだりする。あたりを見る。",
        "決してあきらめない。問題を解決して帰った。",
        "それ以外にも方法はある。練習を始めて一年だ。私自身がある日考えた。",
        "私にとっても大切だ。母は「父が『見れる』と言ってた」と笑った。",
    ],
    ids=range(8),
)
def test_sound_sentences_that_look_like_slips(sound):
    assert found(sound) == []


def test_an_unclosed_quotation_hides_nothing():
    assert [each.mended for each in found("「雨だ。星が見れない。")] == ["見られない"]


def test_a_long_essay_in_one_paragraph_is_shown_where_to_break(good):
    (correction,) = found(good, paragraphs=1)
    assert (correction.kind, correction.mended[0], correction.before) == ("no_paragraphs", "↵", "")
    assert (correction.words + correction.after).startswith("第二に、")
    assert found(good) == found(good[:290], paragraphs=1) == []


@pytest.mark.parametrize(
    "unit",
    ["見たり", "私の夢は本を", "理由は", "学んだことは私が", "決して", "「", "行って、"],
)
def test_the_longest_sentence_of_any_shape_is_quick(unit):
    text, started = analyse((unit * 20_000)[:19_999] + "。"), time.process_time()
    find_corrections(text, 1)
    assert time.process_time() - started < 3


def test_most_of_the_labelled_slips_are_found():
    outcomes = [each.correction is not None for each in slip_outcomes() if each.kind]
    assert sum(outcomes) >= 0.8 * len(outcomes) > 100


def test_every_rule_is_rare_in_professional_writing():
    """A third of the texts that benchmarks/essays_corrections.py counts in."""
    corpora = read_corpora(shared_file("essays"), "held_out")
    counts = alarms({name: texts[::3] for name, texts in corpora.items()})["all"]
    assert max(rate(counts, rule.example) for rule in load_rules()[0]) < 1


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_kind_has_its_reason(lang):
    kinds = {rule.kind for rule in load_rules()[0]}
    assert len({i18n.text(lang, f"essays.slip.{kind}") for kind in kinds}) == len(kinds)
