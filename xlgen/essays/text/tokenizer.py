"""Finding a text's words with SudachiPy."""

import re
import struct
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from sudachipy import Config, Dictionary

from xlgen.essays.text.arrays import key_of
from xlgen.essays.text.characters import split_sentences
from xlgen.essays.text.words import Text

# SudachiPy refuses more than 49,149 bytes at once, and a text without stops is one sentence.
_LONGEST_PIECE = 4000
_MOST_REMEMBERED_WORDS = 300_000

_TAGS = {
    "名詞": "N",
    "名詞,数詞": "M",
    "名詞,助動詞語幹": "a",
    "代名詞": "P",
    "接尾辞": "S",
    "接頭辞": "X",
    "形状詞": "J",
    "形状詞,助動詞語幹": "a",
    "副詞": "D",
    "連体詞": "D",
    "接続詞": "D",
    "感動詞": "D",
    "助詞": "p",
    "助詞,接続助詞": "c",
    "助詞,準体助詞": "n",
    "補助記号,読点": ",",
    "補助記号,括弧開": "(",
}
_INFLECTED_TAGS = {
    "動詞": "VWY",
    "形容詞": "VWY",
    "動詞,非自立可能": "vwy",
    "形容詞,非自立可能": "vwy",
    "助動詞": "atu",
    "接尾辞,動詞的": "atu",
    "接尾辞,形容詞的": "atu",
}
# Tagged as nouns or verbs, but about nothing.
_EMPTY_WORDS = frozenset(
    "こと 事 もの 物 為 所 時 よう 訳 筈 方 中 上 等 言う つく 因る 於く 対する 関する".split()  # noqa: SIM905
)
# A word's fields, in the order that Words takes them.
_FIELDS = 7
_RECORD = struct.Struct(f"={_FIELDS}I")
_END = _RECORD.pack(0, 0, 0, 0, False, 1, ord("\n"))
# A dictionary word in these letters is known by its number alone. Others, and numerals, may share a number.
_PLAIN = re.compile("[ぁ-ん一-鿿、。]+")
_known_words: dict[object, bytes] = {}
lemma_of: dict[int, str] = {}
"""For each word in any text analysed so far."""


@cache
def tokenizer() -> Any:
    # The usual plugins hide any short kana word in brackets, as a reading.
    config = Config(inputTextPlugin=[{"class": "com.worksap.nlp.sudachi.DefaultInputTextPlugin"}])
    fields = {"pos", "normalized_form", "dictionary_form", "reading_form"}
    return Dictionary(config=config).tokenizer(fields=fields)


@cache
def _grammar_of(part_of_speech: tuple[str, ...], function_word: str) -> tuple[str, int, int]:
    major, minor, use, _, _, inflection = part_of_speech
    kind, form = f"{major},{minor}", inflection.partition("-")[0]
    if forms := _INFLECTED_TAGS.get(kind) or _INFLECTED_TAGS.get(major):
        tag = forms[{"連体形": 1, "連用形": 2}.get(form, 0)]
    else:
        tag = _TAGS.get(kind) or _TAGS.get(major, ".")
    if tag in "NS" and "副詞可能" in use:
        tag = "T"
    role = (kind if major == "補助記号" else f"{function_word or major}{tag}") + inflection
    return tag, key_of(role), key_of(role + minor + use)


def _describe(morpheme: Any) -> bytes:
    part_of_speech, lemma = morpheme.part_of_speech(), morpheme.normalized_form()
    tag, role, kind = _grammar_of(part_of_speech, lemma if part_of_speech[0] in ("助詞", "助動詞") else "")
    key, is_term = key_of(lemma), tag in "NTJVWY" and lemma not in _EMPTY_WORDS
    lemma_of[key] = lemma
    return _RECORD.pack(key, role, kind, len(morpheme.reading_form()), is_term, len(morpheme), ord(tag))


def _record(morpheme: Any) -> bytes:
    word = number, surface = morpheme.word_id(), morpheme.surface()
    if word not in _known_words:
        _known_words[word] = _describe(morpheme)
        if _PLAIN.fullmatch(surface) and not morpheme.is_oov() and "数詞" not in morpheme.part_of_speech():
            _known_words[number] = _known_words[word]
    return _known_words[word]


def _records(sentence: str) -> bytes:
    pieces = (sentence[start : start + _LONGEST_PIECE] for start in range(0, len(sentence), _LONGEST_PIECE))
    words = chain.from_iterable(map(tokenizer().tokenize, pieces))
    return b"".join([_known_words.get(word.word_id()) or _record(word) for word in words]) + _END


def analyse(text: str) -> Text:
    """The words of a normalised text."""
    if len(_known_words) > _MOST_REMEMBERED_WORDS:
        _known_words.clear()
    sentences = split_sentences(text)
    words = np.frombuffer(b"".join(map(_records, sentences)), np.uint32).reshape(-1, _FIELDS)
    return Text(sentences, words.T.astype(np.int64, order="C"))
