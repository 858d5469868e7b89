import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlgen.essays.text.characters import normalise, split_sentences
from xlgen.essays.text.layout import read_layout

LAYOUTS = {
    "hard wraps": lambda text: "\r\n".join(textwrap.wrap(text.replace("\n", ""), 20)),
    "a wrap after every character": "\n".join,
    "indents": lambda text: "\u3000" + text.replace("\n", "\n\n\u3000"),
    "full-width comma and stop": lambda text: text.replace("、", "，").replace("。", "．"),
    "ASCII comma and stop": lambda text: text.replace("、", ", ").replace("。", ". "),
    "decomposed kana": lambda text: unicodedata.normalize("NFD", text),
    "invisible characters": lambda text: "\ufeff" + text.replace("の", "の\u200b"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_changes_no_feature(layout, good, features):
    text = good + "費用は1,500円で、3.5割がWi-Fi代だ。2026、2027年も同じだ。"
    assert features(LAYOUTS[layout](text)) == features(text)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("雨だ。風も強い", ["雨だ。", "風も強い"]),
        ("本当か?!そうだ。", ["本当か？！", "そうだ。"]),
        ("「行こう。」と言った。", ["「行こう。」と言った。"]),
        ("「行こう。」私は立った。", ["「行こう。」", "私は立った。"]),
        ("「閉じ忘れた。次の文だ。", ["「閉じ忘れた。", "次の文だ。"]),
        ("３．５倍の１，０００円だ。", ["3.5倍の1,000円だ。"]),
        ("それは……分からない。。", ["それは……分からない。。"]),
    ],
)
def test_sentences(text, sentences):
    assert split_sentences(normalise(text)) == sentences


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("", "empty"),
        (" \n\u3000。", "empty"),
        ("Phones should be allowed.", "not_japanese"),
        ("我认为学校应该允许学生带手机。", "not_japanese"),
        ("学校\ufffdは", "unreadable"),
        (None, "unreadable"),
        ("あ" * 20_001, "too_long"),
    ],
    ids=range(7),
)
def test_an_essay_that_cannot_be_measured_says_why(text, status, measured):
    assert (measured(text).status, measured(text).findings) == (status, None)


@pytest.mark.parametrize("unit", ["学校へ行って", "雨。", "学校", "また、"])
def test_the_longest_essay_is_measured_whatever_its_shape(unit, features):
    assert features(("ほら" * 1000 + unit * 20_000)[:20_000])["characters"] == 20_000


PIECES = [
    "学校",
    "は",
    "、",
    "。",
    "「",
    "」",
    "持ち込み",
    "しかし",
    "ので",
    "れる",
    "です",
    "1",
    "a",
    "…",
    "𠮷",
    "😀",
    "ー",
    "？",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
@settings(derandomize=True, max_examples=300, deadline=None)
def test_any_text_has_finite_features_or_a_status(measured, text):
    essay = measured(text)
    assert essay.status != "ok" or all(abs(value) < 1e6 for value in essay.findings.values.values())


HEADINGS = [
    "{prompt}\n",
    "課題：{prompt}\n\n",
    "スマートフォンの持ち込みについて\n",
    "「スマホは学校に必要か」\n二年三組　生徒一\n",
    "スマホは学校に必要か？\n",
    "持ち込みを認めるべきだ\n",
    "\u3000\u3000\u3000私の意見\r\n\u3000\u3000\u3000\u3000\u3000第一中学校\u30002年1組\u300015番\u3000生徒\u3000一\r\n",
    "題名：持ち込みに賛成。\n氏名：生徒1\n2027年1月5日\n",
    "私の考え。\n3年B組 生徒1\n",
    "持ち込みについて。\n",
    "Seito Ichi\n",
    "中学校や高校へのスマートフォンの持ち込みを認めるべきか。\n",
]


@pytest.mark.parametrize("heading", HEADINGS, ids=range(len(HEADINGS)))
@pytest.mark.parametrize("layout", ["as typed", "hard wraps", "indents"])
def test_a_title_class_or_name_above_the_essay_changes_nothing(heading, layout, examples, prompt, features):
    text = LAYOUTS.get(layout, str)(examples["005"].text)
    assert features(heading.format(prompt=prompt) + text) == features(text)


@pytest.mark.parametrize(
    "opening",
    [
        "私は賛成だ。\n",
        "学校に必要なものは何だろうか？\n",
        "私は、\n",
        "2年1組の教室で考えた。\n",
        "「おはよう。」\n",
    ],
)
def test_a_short_first_sentence_is_no_title(opening, good, prompt):
    assert read_layout(opening + good, prompt).heading == ""


@pytest.mark.parametrize(
    ("change", "paragraphs"),
    [
        (str, 5),
        (LAYOUTS["indents"], 5),
        (LAYOUTS["hard wraps"], 1),
        (lambda text: text.replace("\n", "\u3000"), 5),
    ],
)
def test_paragraphs(change, paragraphs, good):
    assert read_layout(change(good), "").paragraphs == paragraphs
