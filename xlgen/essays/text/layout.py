"""An essay's lines: the title, class and name above it, and the paragraphs of its body."""

import re
from collections.abc import Iterable
from itertools import pairwise, takewhile
from typing import NamedTuple

from xlgen.essays.text.characters import normalise

# A line this near the longest may have been ended by a hard wrap, not by the writer.
_FULL_LINE = 0.85
# Room for a title, a subtitle, a school, a class, a name and a date.
_MOST_HEADING_LINES, _LONGEST_HEADING_LINE = 6, 60
_ENDS_SENTENCE = re.compile(r"[。．.！!？?」』]\s*$")
_GOES_ON = re.compile(r"(?:[、，,]|(?:の|[^ぁ-ん])[はがを])$")
# A title may ask a question, but does not address the reader as ですか and だろうか do.
_SENTENCE = re.compile(r"(?<!について)(?:(?<=[ぁ-ん])。|。$)|(?:[すんたう]か|[だすた])[？！]$")
_LABELLED = re.compile(r"(?:題名?|タイトル|テーマ|課題|氏名|名前):|[\dA-Z一二三四五六七八九]組|\d番(?!目)")


class Layout(NamedTuple):
    heading: str = ""
    body: str = ""
    """Normalised."""
    paragraphs: int = 0


def _paragraphs(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if line.strip()]
    full = _FULL_LINE * max((len(line.strip()) for line in lines), default=0)
    cut_short = sum(len(line.strip()) >= full and not _ENDS_SENTENCE.search(line) for line in lines[:-1])
    is_wrapped = 3 * cut_short >= len(lines)
    paragraphs = lines[:1]
    for above, line in pairwise(lines):
        is_full = is_wrapped and len(above.strip()) >= full and "\u3000" not in above.strip()
        if not line[0].isspace() and (is_full or _GOES_ON.search(above.rstrip()[-2:])):
            paragraphs[-1] += line
        else:
            paragraphs.append(line)
    return paragraphs


def _heading_lines(lines: Iterable[str], prompt: str) -> int:
    """How many of the first lines are no sentence, repeat the prompt, or stand above a class or name."""

    def is_prompt(line: str) -> bool:
        return line.strip("「」『』【】。？") in prompt or (prompt.endswith("。") and line.endswith(prompt))

    def is_label(line: str) -> bool:
        label = _LABELLED.search(line)
        return bool(label and (label[0].endswith(":") or not _SENTENCE.search(line)))

    short = [*takewhile(lambda line: len(line) <= _LONGEST_HEADING_LINE or is_prompt(line), lines)]
    labelled = max((count for count, line in enumerate(short, 1) if is_label(line)), default=0)
    rest = takewhile(lambda line: is_prompt(line) or not _SENTENCE.search(line), short[labelled:])
    return labelled + len([*rest])


def read_layout(text: str, prompt: str) -> Layout:
    paragraphs = _paragraphs(text)
    count = _heading_lines(map(normalise, paragraphs[:-1][:_MOST_HEADING_LINES]), normalise(prompt))
    # In an essay without full stops, nothing tells a title from a sentence.
    if not any(map(_ENDS_SENTENCE.search, paragraphs[count:])):
        count = 0
    body = "".join(paragraphs[count:])
    # A form may lose the line breaks and keep the indents.
    indents = sum(paragraph.strip().count("。\u3000") for paragraph in paragraphs[count:])
    heading = " / ".join(map(str.strip, paragraphs[:count]))
    return Layout(heading, normalise(body), len(paragraphs) - count + indents)
