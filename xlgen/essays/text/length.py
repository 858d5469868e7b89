"""The length that a prompt asks for: 200字以内, 八百字以上, 600〜800字, 400字程度, 原稿用紙2枚."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

# School custom: 以内 expects 80% of the number, and 程度 allows 10% either way.
_WITHIN_EXPECTS, _ABOUT_ALLOWS = 0.8, 0.1
_SHEET_OF_PAPER = 400
# A smaller number is about something else: 漢字一文字で, or 20字以内の題名.
_SHORTEST_TASK = 50
_DIGITS, _UNITS = "〇一二三四五六七八九", {"十": 10, "百": 100, "千": 1000, "万": 10_000}
_NUMBER = rf"\d+,\d{{3}}|[{_DIGITS}]、[{_DIGITS}]{{3}}|[\d{_DIGITS}十百千万]+"
_LENGTH = re.compile(
    rf"""(?P<lead>約|最低(?:でも|限)?|少なくとも|最大|上限は?)?\s*
    (?P<paper>(?:(?P<sheet>{_NUMBER})字詰め?の?)?原稿用紙(?:\((?P<own>{_NUMBER})字(?:詰め?)?\))?[にで]?)?\s*
    (?:(?P<low>{_NUMBER})\s*(?:文?字|枚)?\s*(?:[~〜\-−‐–—―ー]|から)\s*)?
    (?P<high>{_NUMBER})\s*(?(paper)枚|文?字)\s*
    (?:\)?(?P<word>以内|以下|まで|未満|を[超越]えない|以上|程度|前後|[くぐ]らい|ほど|を目安)|(?=[で)。書]|$))""",
    re.VERBOSE | re.MULTILINE,
)
_AT_LEAST = re.compile("以上|最低|少なくとも")
_AT_MOST = re.compile("以内|以下|まで|未満|えない|最大|上限")


class Length(NamedTuple):
    """The characters that an essay may have without a penalty. 0 is no limit."""

    least: int = 0
    most: int = 0
    words: str = ""
    """As the prompt has them. Words without limits are lengths that disagree."""


NO_LENGTH = Length()


def _number(spelled: str) -> int:
    total = digits = 0
    for letter in re.sub("[,、]", "", spelled):
        if letter in _UNITS:
            total, digits = total + (digits or 1) * _UNITS[letter], 0
        else:
            digits = digits * 10 + (_DIGITS.index(letter) if letter in _DIGITS else int(letter))
    return total + digits


def _length(match: re.Match[str]) -> Length:
    words, sheet = match[0].strip(), match["sheet"] or match["own"]
    unit = (_number(sheet) if sheet else _SHEET_OF_PAPER) if match["paper"] else 1
    low, high = (unit * _number(spelled) for spelled in (match["low"] or match["high"], match["high"]))
    if _AT_LEAST.search(words):
        return Length(low, 0, words)
    if _AT_MOST.search(words):
        return Length(low if match["low"] else round(high * _WITHIN_EXPECTS), high - ("未満" in words), words)
    leeway = 0 if match["low"] and not (match["word"] or match["lead"]) else _ABOUT_ALLOWS
    return Length(round(low * (1 - leeway)), round(high * (1 + leeway)), words)


@lru_cache
def asked_length(prompt: str) -> Length:
    # Spaces are kept, or 問1 800字 would ask for 1,800.
    lengths = map(_length, _LENGTH.finditer(unicodedata.normalize("NFKC", prompt)))
    found = [*{each[:2]: each for each in lengths if max(each[:2]) >= _SHORTEST_TASK}.values()]
    words = "、".join(each.words for each in found)
    match sorted(found, key=lambda each: each.most):
        case [only]:
            return only
        case [Length(least, 0), Length(_, most, within)] if least <= most and _AT_MOST.search(within):
            return Length(least, most, words)
    return Length(words=words)


def without_length(prompt: str) -> str:
    return _LENGTH.sub("、", unicodedata.normalize("NFKC", prompt))
