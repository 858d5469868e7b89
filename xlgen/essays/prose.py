"""An essay's characters in one spelling, cut into sentences, so that layout cannot change a score."""

import re
import unicodedata

MOST_CHARACTERS = 20_000

# A hard wrap can fall anywhere, after a full stop too, so line breaks can be given no meaning at all.
_LAYOUT = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\ud800-\udfff]+")
_MARKS = {"...": "…", ".": "。", ",": "、", "!": "！", "?": "？", "(": "（", ")": "）"}
_POINT_IN_WORD = re.compile(r"。(?<=[0-9A-Za-z]。)(?=[0-9a-z])")
_THOUSANDS = re.compile(r"、(?<=[0-9]、)(?=[0-9]{3}(?![0-9]))")
# A stop inside brackets ends no sentence if the sentence goes on: 「行こう。」と言った。
_SENTENCE_END = re.compile(
    r"[。！？]++(?:[」』）]++(?![とをがはのにも、。]|って|など|で[あす])|(?![」』）]))|」(?<=[ぁ-ん]」)(?=「)"
)
_KANJI = re.compile(r"[一-鿿㐀-䶿々〆\U00020000-\U0003134f]+")
_HIRAGANA = re.compile(r"[ぁ-ゖ]+")
_KANA = re.compile(r"[ぁ-ゖァ-ヺー]+")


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


def kanji_of(text: str) -> str:
    return "".join(_KANJI.findall(text))


def kana_of(text: str) -> str:
    return "".join(_KANA.findall(text))


def hiragana_of(text: str) -> str:
    return "".join(_HIRAGANA.findall(text))


def is_japanese(text: str) -> bool:
    """Whether much of it is kanji and kana, with the kana that Chinese lacks."""
    kanji, kana = len(kanji_of(text)), len(kana_of(text))
    return kanji + kana >= 0.3 * len(text) and kana > 0.05 * kanji
