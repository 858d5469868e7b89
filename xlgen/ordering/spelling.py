"""The one table of spellings and separators. The formulas and the Python reader both apply it, in this order."""

import re
import unicodedata
from collections.abc import Sequence

Replacements = Sequence[tuple[str, str]]


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


def _each(characters: str, replacement: str) -> list[tuple[str, str]]:
    return [(character, replacement) for character in characters]


def _plain(characters: str, shape: str = "{}") -> list[tuple[str, str]]:
    return [(each, shape.format(unicodedata.normalize("NFKC", each).upper())) for each in characters]


_WIDE_LETTERS = _span("０", "９") + _span("Ａ", "Ｚ") + _span("ａ", "ｚ")
_HIRAGANA = _span("ぁ", "ゖ")
_NARROW_KANA = _span("ｦ", "ｯ") + _span("ｱ", "ﾟ")
_VOICED = "ガギグゲゴザジズゼゾダヂヅデドバビブベボパピプペポヴ"

SPACES: Replacements = [
    *_each("\t\n\v\f\r\x85\xa0\u2028\u2029\u202f\u205f\u2060\u3000\ufeff", " "),
    *_each(_span("\u2000", "\u200f") + _span("\u202a", "\u202e") + _span("\u2066", "\u2069"), " "),
    *_each("\xad\ufe0e\ufe0f", ""),
]

PUNCTUATION: Replacements = [
    *_plain("".join(each for each in _span("！", "～") if each not in _WIDE_LETTERS) + "｡｢｣､･ｰ…"),
    *_each("‘’", "'"),
    *_each("“”", '"'),
    *_each("‐‑‒–—―−", "-"),
]

# An enclosed number or a Roman numeral is a whole label, even with no separator beside it.
NUMBERS: Replacements = [*_plain(_span("０", "９")), *_plain(_span("①", "⑳"), " {} ")]

LETTERS: Replacements = [
    *NUMBERS,
    *_plain(_WIDE_LETTERS[10:] + _span("Ⓐ", "Ⓩ") + _span("㋐", "㋙")),
    *_plain(_span("Ⅰ", "Ⅻ") + _span("ⅰ", "ⅻ") + _span("⑴", "⑽"), " {} "),
    *[(each, f" {unicodedata.digit(each)} ") for each in _span("❶", "❾") + _span("➀", "➈")],
    *_each("❿➉", " 10 "),
    *[(each, chr(ord(each) + ord("ア") - ord("あ"))) for each in _HIRAGANA],
    *_plain(_NARROW_KANA),
    # Half-width kana carry their voicing as a second character, so all kana are brought to that form.
    *[(each, unicodedata.normalize("NFD", each)) for each in _VOICED],
]

FOLDS: Replacements = [*SPACES, *PUNCTUATION, *LETTERS]

# These separate labels, but also stand inside words and numbers.
JOINERS = "-.'/:_+ー"
UNCLEAR = "<"
TIE = "="
UNKNOWN = "?"

DIVIDERS: Replacements = [
    *[(arrow, " ") for arrow in ("===>", "==>", "=>")],
    *_each(',;>()[]{}|\\~!&"`、。・「」『』【】〈〉《》〔〕〖〗〘〙〜·•‣◦●○■□«»‹›„‚´′″─━│‥⟨⟩،', " "),
    *_each("→⇒⇨⇾⇢⇛⇉↦↣↠↝↪↳⟶⟹➔➙➛➜➝➞➟➠➡➢➣➤➨➩➪⮕⭢￫▶▷▸▹►〉☞↓⇓⇩⬇▼\U0001f812\U0001f862\U0001f86a\uf0e0\uf0e8", " "),
    *_each("←⇐⇦⟵⟸⬅￩◀◁◄↑⇑⇧⬆↔⇔⟷⇄≤≥≦≧≒≈\uf0df\uf0e7", UNCLEAR),
]
SEPARATORS: Replacements = [*DIVIDERS, *_each(JOINERS, " ")]

# Folding removes these from any answer, so the workings can use them to stand for items: ① is the key's first.
CODES = _span("①", "⑳") + _HIRAGANA + _NARROW_KANA + _WIDE_LETTERS

ALPHANUMERIC = _span("0", "9") + _span("A", "Z")

# A grid cell may say 2nd or 2位 for the place 2.
PLACES: Replacements = [
    *_each("\xa0\u3000", " "),
    *NUMBERS,
    *[(word, "") for word in ("ST", "ND", "RD", "TH", "第", "位", "番目", "番", " ")],
]

# Moodle's report cuts a text of more than 10 characters to 7 and adds three dots.
STUB_ABOVE, STUB_KEEPS, STUB_ENDING = 10, 7, "..."


def replace_all(text: str, replacements: Replacements) -> str:
    for old, new in replacements:
        text = text.replace(old, new)
    return text


def trim(text: str) -> str:
    """As a spreadsheet's TRIM."""
    return re.sub("  +", " ", text).strip(" ")


def fold(text: str) -> str:
    """The text without differences of case, width, kana or white space."""
    # The reader of answers ends each with NUL, so no spelling may hold one.
    return trim(replace_all(text.upper().replace("\0", UNKNOWN), FOLDS))


def words(folded: str) -> str:
    """A folded text with one space for each run of separators."""
    return trim(replace_all(folded, SEPARATORS))
