"""Connectives in Noya's eight classes, and the pattern that forward and reverse ones make."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from xlgen.essays.text.words import Text

FORWARD = {
    "addition": """
        そして そうして また 又 さらに 更に さらには しかも そのうえ その上 それに それから 加えて
        これに加えて それに加えて あわせて 併せて おまけに かつ むしろ 寧ろ 同時に と同時に 同様に
        のみならず そればかりか それだけでなく そのほか その他 このほか この他 まず 先ず はじめに 次に
        つぎに 次いで 続いて 最後に 第一に 第二に 第三に 一つ目は 二つ目は 三つ目は 1つ目は 2つ目は
        3つ目は
    """,
    "explanation": """
        つまり すなわち 即ち 要するに 言い換えれば 言い換えると いいかえれば 換言すれば いわば 言わば
        結局 このように こうして かくして かくて 以上のように まとめると 一言で言えば 端的に言えば
        結論として いずれにせよ いずれにしても とにかく ともかく
    """,
    "demonstration": """
        だから ですから したがって 従って ゆえに 故に それゆえ それ故 よって そのため その為 このため
        そのために その結果 この結果 結果として それで そこで すると なので それだから だからこそ
        これにより それにより このことから 以上から 以上より 以上のことから 以上の理由から なぜなら
        なぜならば 何故なら なぜかというと というのは というのも その理由は 理由は だとすれば とすれば
        そうすれば それなら それならば してみると
    """,
    "illustration": """
        例えば たとえば 具体的には 例として 一例として 例を挙げると 例をあげると 一例を挙げれば 実際
        実際に 現に 特に とくに とりわけ ことに 殊に なかでも 中でも
    """,
}
REVERSE = {
    "transition": """
        しかし 然し 併し しかしながら だが ですが が でも けれど けれども だけど ところが しかるに 然るに
        それでも それなのに なのに にもかかわらず それにもかかわらず それにしても さて ところで では
        それでは
    """,
    "restriction": """
        ただし 但し ただ もっとも 尤も なお 尚 ちなみに とはいえ とは言え とはいうものの といっても
    """,
    "concession": """
        確かに たしかに もちろん 勿論 むろん 無論 なるほど もとより 当然
    """,
    "contrast": """
        一方 一方で 一方では その一方で 他方 他方で 反対に 逆に 反面 その反面 これに対して これに対し
        それに対して それに対し 対して これに反して それに反して それとも あるいは または もしくは
    """,
}
CLASSES = (*FORWARD, *REVERSE)
HISTORIES = ("", "--", "-a", "-b", "aa", "ab", "ba", "bb")
_CLASS_OF = {phrase: kind for kind, phrases in (FORWARD | REVERSE).items() for phrase in phrases.split()}
_PHRASE = re.compile("|".join(sorted(_CLASS_OF, key=len, reverse=True)))
# These begin ordinary phrases too (その結果を見る, ただ一人), so they count only before a comma.
_NEED_A_COMMA = frozenset(
    "が ただ 一方 他方 反面 実際 当然 その他 この他 その上 その結果 この結果 そのため このため それに".split()  # noqa: SIM905
)
_CLAUSE_START = re.compile(f"[\n、][「（]?(?=[{''.join({phrase[0] for phrase in _CLASS_OF})}])")
# A connective opens its sentence if no particle or verb comes before it: 今日、しかし…
_GRAMMAR = re.compile("[pcnatuVWYvwy]")

# Endings that join a clause to the next, by their tags and then their spelling.
# のである and のには join nothing, though they begin as ので and のに do.
_CLAUSE_END = re.compile(r"[VWvwat](c|n[up](?![vwypa])|[NT]p?(?=,))")
_CLASS_OF_ENDING = {
    **dict.fromkeys(("ので", "から", "ため", "為", "結果"), "demonstration"),
    **dict.fromkeys(("が", "けれど", "けど", "のに", "ものの"), "transition"),
    **dict.fromkeys(("一方", "一方で", "反面"), "contrast"),
    "し": "addition",
}


class Connective(NamedTuple):
    offset: int
    sentence: int
    phrase: str
    kind: str
    opens_sentence: bool = False
    before_comma: bool = False


def _leading(text: Text) -> Iterator[Connective]:
    letters, word_of = text.letters, text.word_of.item
    for clause in _CLAUSE_START.finditer("\n" + letters):
        offset = clause.end() - 1
        while (match := _PHRASE.match(letters, offset)) and word_of(match.end() - 1) < word_of(match.end()):
            before_comma = letters.startswith("、", match.end())
            if match[0] in _NEED_A_COMMA and not before_comma:
                break
            sentence = text.sentence_of.item(word_of(offset))
            opens = not _GRAMMAR.search(text.tags, text.starts[sentence], word_of(offset))
            yield Connective(offset, sentence, match[0], _CLASS_OF[match[0]], opens, before_comma)
            offset = match.end()


def find_connectives(text: Text) -> list[Connective]:
    """A text's connectives, in order."""
    found = list(_leading(text))
    for match in _CLAUSE_END.finditer(text.tags):
        start, stop = match.span(1)
        if (phrase := text.spelled(start, stop)) in _CLASS_OF_ENDING:
            offset, sentence = text.offsets.item(start), text.sentence_of.item(start)
            found.append(Connective(offset, sentence, phrase, _CLASS_OF_ENDING[phrase]))
    return sorted(found)


def pattern_of(connectives: Iterable[Connective]) -> str:
    """The paper's notation: a for each forward connective and b for each reverse one."""
    return "".join("a" if connective.kind in FORWARD else "b" for connective in connectives)


def _with_histories(pattern: str) -> Iterator[tuple[str, str]]:
    padded = f"--{pattern}"
    return ((padded[place : place + 2], symbol) for place, symbol in enumerate(pattern))


def train_trigrams(patterns: Iterable[str]) -> dict[str, float]:
    """The chance of a forward connective after each two symbols (- is the start), and, under "", of any."""
    counts = Counter(step for pattern in patterns for step in _with_histories(pattern))
    for (_, symbol), count in list(counts.items()):
        counts["", symbol] += count
    return {h: (counts[h, "a"] + 1) / (counts[h, "a"] + counts[h, "b"] + 2) for h in HISTORIES}


def pattern_fit(pattern: str, forward_after: Mapping[str, float]) -> float:
    """The log of the pattern's chance with history over its chance without. Below 0 it is "singular"."""

    def chance(history: str, symbol: str) -> float:
        return forward_after[history] if symbol == "a" else 1 - forward_after[history]

    return sum(
        (math.log(chance(h, symbol) / chance("", symbol)) for h, symbol in _with_histories(pattern)), 0.0
    )
