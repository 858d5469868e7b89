"""Splitting a typed key into its items' names."""

from dataclasses import dataclass

from xlgen.errors import XlgenError
from xlgen.ordering.spelling import DIVIDERS, JOINERS, PUNCTUATION, SPACES, TIE, UNCLEAR, replace_all, trim


@dataclass(frozen=True)
class KeyText:
    names: list[str]
    tied_to_previous: list[bool]
    distractors: list[str]
    is_list: bool


def _tidy(typed: str) -> str:
    """Line breaks divide a list only where no semicolon does."""
    text = replace_all(typed, PUNCTUATION)
    return trim(replace_all(text if ";" in text else text.replace("\n", ";"), SPACES))


def _list_entries(text: str) -> list[str]:
    # Microsoft Forms ends with ";" and puts no space after one, so there "; " is inside a text.
    from_forms = text.endswith(";") and ";" in text[:-1].replace("; ", "")
    entries = (text.replace("; ", "\0 ") if from_forms else text).split(";")
    return [entry.strip(" ").replace("\0", ";") for entry in entries if entry.strip(" ")]


def _labels(text: str, joiner: str = " ") -> str:
    """Labels separated by single spaces, or by a bare = where they are tied."""
    text = trim(replace_all(text, [*DIVIDERS, *((each, joiner) for each in JOINERS)]))
    return text.replace(f" {TIE}", TIE).replace(f"{TIE} ", TIE)


def split_key(key: str, distractors: str = "") -> KeyText:
    """Semicolons or lines divide whole texts; other separators divide labels; without any, characters do."""
    key, distractors = _tidy(key), _tidy(distractors)
    if len(entries := _list_entries(key)) > 1:
        return KeyText(entries, [False] * len(entries), _list_entries(distractors), is_list=True)
    labels, others = _labels(key), _labels(distractors)
    if UNCLEAR in labels + others or TIE in others or TIE * 2 in f"{TIE}{labels or ' '}{TIE}":
        raise XlgenError("ordering.key.unclear")
    # "1.5 2.5" and "red hat, blue hat" could each be two items or four.
    closed_up = _labels(key, joiner=""), _labels(key.replace(" ", ""))
    if any(0 < each.count(" ") != labels.count(" ") for each in closed_up):
        raise XlgenError("ordering.key.mixed_separators")
    if " " in labels:
        pieces, extra = labels.replace(TIE, f" {TIE}").split(" "), others.split()
    else:
        pieces, extra = " ".join(labels).replace(f"{TIE} ", TIE).split(), list(others.replace(" ", ""))
    ties = [piece.startswith(TIE) for piece in pieces]
    return KeyText([piece.removeprefix(TIE) for piece in pieces], ties, extra, is_list=False)
