"""Applying rules.toml, which explains its own fields, to an essay."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from xlgen.essays.features.connectives import find_connectives
from xlgen.essays.features.rhetoric import stray_style
from xlgen.essays.text.tokenizer import tokenizer
from xlgen.essays.text.words import Text

_QUOTATION = re.compile(r"「(?:[^「」]|「[^「」]*」)*+」|『[^『』]*』|“[^“”]*”|\"[^\"\n]*\"")
_VERB_FORMS = ("dictionary", "continuative", "negative", "past", "volitional")
# An answer of 200 or 300 characters is often asked for in one paragraph.
_LONGEST_SINGLE_PARAGRAPH = 300
# The letters before a slip that a rule may look at.
_LOOK_BACK = 40


class SlipRule(NamedTuple):
    kind: str
    find: re.Pattern[str]
    mend: str | dict[str, str]
    example: str
    before: str = ""
    tags: str = ""
    needs: Sequence[str] = ()


class Correction(NamedTuple):
    number: int
    """Of the sentence, from 1."""
    before: str
    """The sentence up to the words at fault."""
    words: str
    after: str
    mended: str
    kind: str


@cache
def load_rules() -> tuple[list[SlipRule], dict[str, list[str]]]:
    """With the endings of each class of verb."""
    kinds = tomllib.loads(Path(__file__).with_name("rules.toml").read_text("utf-8"))
    verbs = kinds.pop("verbs")
    return [SlipRule(k, re.compile(r.pop("find")), **r) for k, rules in kinds.items() for r in rules], verbs


def _conjugated(letters: str, end: int, template: str) -> tuple[int, str] | None:
    """If a verb ends here, where it starts, and the template filled in with its forms."""
    start, verbs = max(end - _LOOK_BACK, 0), load_rules()[1]
    for word in tokenizer().tokenize(letters[start : end + 4]):
        if start + word.end() == end:
            base, group = word.dictionary_form(), word.part_of_speech()[4]
            if endings := verbs.get(f"{group} {base[-2:]}") or verbs.get(group) or verbs.get(group[1:3]):
                forms = (base[: -len(endings[0])] + ending for ending in endings)
                return start + word.begin(), template.format(**dict(zip(_VERB_FORMS, forms, strict=True)))
    return None


def _mend(rule: SlipRule, match: re.Match[str]) -> tuple[int, int, str] | None:
    """The letters to replace, and what with."""
    if isinstance(rule.mend, str):
        return *match.span(), match.expand(rule.mend)
    letters, mends = match.string, []
    for pattern, template in rule.mend.items():
        for hit in re.compile(pattern).finditer(letters, *match.span()):
            is_of_verb = template.startswith("{")
            if new := _conjugated(letters, hit.start(), template) if is_of_verb else (hit.start(), template):
                mends.append((new[0], hit.end(), hit.expand(new[1])))
                break
    return min(mends, key=itemgetter(0), default=None)


def _correction(text: Text, start: int, stop: int, new: str, kind: str) -> Correction:
    """Widened to whole words, from a content word to the end of its inflection, so that it can be read alone."""
    first, last = text.word_of.item(start), text.word_of.item(stop - 1) + 1
    number = text.sentence_of.item(first)
    while first > text.starts[number] and text.tags[first] in "atucnpS,.":
        first -= 1
    while text.tags[last] in "atuc":
        last += 1
    before, after = text.spelled(text.starts[number], first), text.spelled(last, text.ends[number])
    mended = text.letters[text.offsets[first] : start] + new + text.letters[stop : text.offsets[last]]
    return Correction(number + 1, before, text.spelled(first, last), after, mended, kind)


def _sentences_for(text: Text, paragraphs: int) -> dict[str, list[int]]:
    """For the kinds of slip that depend on the whole essay, the sentences where they apply."""
    stray, is_polite, _ = stray_style(text)
    turn = []
    if paragraphs == 1 and len(text.letters) - len(text.sentences) > _LONGEST_SINGLE_PARAGRAPH:
        # A reason or a consequence belongs with the sentence before it. Other connectives may open a paragraph.
        connectives = [each for each in find_connectives(text) if each.kind != "demonstration"]
        openers = {each.sentence for each in connectives if each.opens_sentence}
        count = len(text.sentences)
        turn = sorted(range(1, count), key=lambda n: abs(n / count - 0.5) - (n in openers) / 4)[:1]
    return {"polite": stray * is_polite, "plain": stray * (not is_polite), "no_paragraphs": turn}


def corrections_by_rule(text: Text, paragraphs: int) -> Iterator[tuple[SlipRule, Correction]]:
    letters = _QUOTATION.sub(lambda quoted: re.sub(".", "〓", quoted[0]), text.letters)
    only_in = {
        kind: [(text.offsets[text.starts[n]], text.offsets[text.ends[n]]) for n in sentences]
        for kind, sentences in _sentences_for(text, paragraphs).items()
    }
    for rule in load_rules()[0]:
        if rule.needs and not any(map(letters.__contains__, rule.needs)):
            continue
        spans = only_in.get(rule.kind, [(0, len(letters))])
        for match in (match for span in spans for match in rule.find.finditer(letters, *span)):
            start, word = match.start(), text.word_of.item(match.start())
            before = letters[max(start - _LOOK_BACK, 0) : start]
            if rule.tags and not (
                text.offsets[word] == start and re.compile(rule.tags).match(text.tags, word)
            ):
                continue
            if re.search(rf"(?m)(?:{rule.before})\Z", before) and (mend := _mend(rule, match)):
                yield rule, _correction(text, *mend, rule.kind)


def find_corrections(text: Text, paragraphs: int) -> list[Correction]:
    """In the order of the essay."""
    return sorted({correction for _, correction in corrections_by_rule(text, paragraphs)})
