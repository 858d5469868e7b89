"""Sentences as words, from SudachiPy.

Each word has a one-letter tag, so that grammar rules can be regular expressions over a sentence's tags:

    N noun    M number    P pronoun    S suffix    X prefix    J adjectival noun    D adverb and the like
    T noun or suffix that can stand alone as an adverb (今日, 場合)
    V W Y     verb or adjective: any other form, attributive (連体形), continuative (連用形)
    v w y     the same forms of one that can lean on the word before it (する, いる, ない)
    a t u     the same forms of an auxiliary
    c conjunctive particle    n the の that makes a noun    p other particle
    , comma    ( opening bracket    . other symbol
"""

from functools import cache
from sys import intern
from typing import Any, NamedTuple

from sudachipy import Dictionary

from xlgen.essays.prose import kanji_of, split_sentences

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
_PREDICATE_TAGS = frozenset("VWYvwyatu")
# Tagged as nouns or verbs, but about nothing.
_EMPTY_WORDS = frozenset(
    "こと 事 もの 物 為 所 時 よう 訳 筈 方 中 上 等 言う つく 因る 於く 対する 関する".split()  # noqa: SIM905
)


class Word(NamedTuple):
    surface: str
    lemma: str
    tag: str
    reading_length: int
    term: str
    """The lemma if the word carries subject matter, else empty."""
    role: str
    """What grammar sees: the lemma of a particle or auxiliary, else the part of speech; and the form."""


class Sentence(NamedTuple):
    """A sentence and, field by field, its words."""

    text: str
    kanji: str
    surfaces: tuple[str, ...]
    lemmas: tuple[str, ...]
    tags: str
    reading_lengths: tuple[int, ...]
    terms: tuple[str, ...]
    roles: tuple[str, ...]

    @property
    def has_predicate(self) -> bool:
        return not _PREDICATE_TAGS.isdisjoint(self.tags)


_known_words: dict[tuple[int, str], Word] = {}


@cache
def tokenizer() -> Any:
    return Dictionary().tokenizer(fields={"pos", "normalized_form", "reading_form"})


def _describe(morpheme: Any) -> Word:
    major, minor, use, _, _, inflection = morpheme.part_of_speech()
    kind, form, lemma = f"{major},{minor}", inflection.partition("-")[0], intern(morpheme.normalized_form())
    if forms := _INFLECTED_TAGS.get(kind) or _INFLECTED_TAGS.get(major):
        tag = forms[{"連体形": 1, "連用形": 2}.get(form, 0)]
    else:
        tag = _TAGS.get(kind) or _TAGS.get(major, ".")
    if tag in "NS" and "副詞可能" in use:
        tag = "T"
    has_subject_matter = tag in "NTJVWY" and lemma not in _EMPTY_WORDS
    role = f"{lemma if major in ('助詞', '助動詞') else major}{tag}" if major != "補助記号" else kind
    return Word(
        morpheme.surface(),
        lemma,
        tag,
        len(morpheme.reading_form()),
        lemma if has_subject_matter else "",
        intern(role + inflection.strip("*")),
    )


def _learn(morpheme: Any) -> Word:
    word = _known_words[morpheme.word_id(), morpheme.surface()] = _describe(morpheme)
    return word


def _sentence(text: str) -> Sentence:
    known = _known_words.get
    words = [
        known((morpheme.word_id(), morpheme.surface())) or _learn(morpheme)
        for start in range(0, len(text), _LONGEST_PIECE)
        for morpheme in tokenizer().tokenize(text[start : start + _LONGEST_PIECE])
    ]
    surfaces, lemmas, tags, reading_lengths, terms, roles = zip(*words, strict=True)
    return Sentence(text, kanji_of(text), surfaces, lemmas, "".join(tags), reading_lengths, terms, roles)


def analyse(text: str) -> list[Sentence]:
    """The sentences of a normalised text."""
    if len(_known_words) > _MOST_REMEMBERED_WORDS:
        _known_words.clear()
    return [_sentence(sentence) for sentence in split_sentences(text)]
