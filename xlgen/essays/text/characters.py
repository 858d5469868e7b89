"""An essay's characters in one spelling, cut into sentences, so that typing habits cannot change a score."""

import re
import sys
import unicodedata

import numpy as np
from numpy.typing import NDArray

MOST_CHARACTERS = 20_000

# A hard wrap can fall anywhere, after a full stop too, so a line break does not end a sentence.
_LAYOUT = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\ud800-\udfff]+")
_MARKS = {"...": "…", ".": "。", ",": "、", "!": "！", "?": "？", "(": "（", ")": "）"}
_POINT_IN_WORD = re.compile(r"。(?<=[0-9A-Za-z]。)(?=[0-9a-z])")
_THOUSANDS = re.compile(r"、(?<=[0-9]、)(?=[0-9]{3}(?![0-9]))")
# A stop inside brackets ends no sentence if the sentence goes on: 「行こう。」と言った。
_SENTENCE_END = re.compile(
    r"[。！？]++(?:[」』）]++(?![とをがはのにも、。]|って|など|で[あす])|(?![」』）]))|」(?<=[ぁ-ん]」)(?=「)"
)

OTHER, HIRAGANA, KATAKANA, LATIN, KANJI = range(5)
SCRIPTS = np.zeros(sys.maxunicode + 1, np.uint8)
"""By code point."""
for _script, _ranges in (
    (HIRAGANA, ["ぁゖ"]),
    (KATAKANA, ["ァヺ", "ーー"]),
    (LATIN, ["AZ", "az"]),
    (KANJI, ["一鿿", "㐀䶿", "々〆", "\U00020000\U0003134f"]),
):
    for _range in _ranges:
        SCRIPTS[ord(_range[0]) : ord(_range[1]) + 1] = _script


def normalise(text: str) -> str:
    """The text without white space, in standard widths, and punctuated with 、 and 。."""
    text = unicodedata.normalize("NFKC", _LAYOUT.sub("", text)).replace(" ", "")
    for typed, standard in _MARKS.items():
        text = text.replace(typed, standard)
    return _THOUSANDS.sub(",", _POINT_IN_WORD.sub(".", text))


def split_sentences(text: str) -> list[str]:
    """The sentences of a normalised text, each with its closing marks."""
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    pieces = (text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece for piece in pieces if piece.strip("。！？、…「」『』（）")]


def codes_of(text: str) -> NDArray[np.int64]:
    return np.frombuffer(text.encode("utf-32-le"), "<u4").astype(np.int64)


def kanji_and_kana(text: str) -> tuple[int, int]:
    counts = np.bincount(SCRIPTS[codes_of(text)], minlength=KANJI + 1).tolist()
    return counts[KANJI], counts[HIRAGANA] + counts[KATAKANA]


def is_japanese(text: str) -> bool:
    """Whether much of it is kanji and kana, with the kana that Chinese lacks."""
    kanji, kana = kanji_and_kana(text)
    return kanji + kana >= 0.3 * len(text) and kana > 0.05 * kanji
