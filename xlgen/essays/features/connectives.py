"""Connectives in Noya's eight classes, and the pattern that forward and reverse ones make."""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from xlgen.essays.text.words import Text

PHRASES = {
    table: {key: phrases.split() for key, phrases in lists.items()}
    for table, lists in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
}
FORWARD, REVERSE, USES = PHRASES["forward"], PHRASES["reverse"], PHRASES["uses"]
CLASSES = (*FORWARD, *REVERSE)
HISTORIES = ("", "--", "-a", "-b", "aa", "ab", "ba", "bb")
_CLASS_OF = {phrase: kind for kind, phrases in (FORWARD | REVERSE).items() for phrase in phrases}
_PHRASE = re.compile("|".join(sorted(_CLASS_OF, key=len, reverse=True)))
_CLAUSE_START = re.compile(f"[\n、][「（]?(?=[{''.join({phrase[0] for phrase in _CLASS_OF})}])")
# A connective opens its sentence if no particle or verb comes before it: 今日、しかし…
_GRAMMAR = re.compile("[pcnatuVWYvwy]")

# Endings that join a clause to the next, by their tags and then their spelling.
# のである and のには join nothing, though they begin as ので and のに do.
_CLAUSE_END = re.compile(r"[VWvwat](c|n[up](?![vwypa])|[NT]p?(?=,))")
_CLASS_OF_ENDING = {ending: kind for kind, endings in PHRASES["endings"].items() for ending in endings}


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
            if match[0] in USES["need_a_comma"] and not before_comma:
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

    return math.fsum(math.log(chance(h, each) / chance("", each)) for h, each in _with_histories(pattern))
