"""A question's items: their labels and texts, which are interchangeable, and every spelling that names each."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from xlgen.errors import XlgenError
from xlgen.ordering.key_text import KeyText, split_key
from xlgen.ordering.limits import MAX_CELL_TEXT, MAX_ITEMS, MIN_ITEMS
from xlgen.ordering.quiz import Question
from xlgen.ordering.spelling import ALPHANUMERIC, STUB_ABOVE, STUB_ENDING, STUB_KEEPS, fold, words

# What a spelling stands for when it fits two different items.
AMBIGUOUS_ITEM = -1
SHOWN_LENGTH = 24


@dataclass(frozen=True)
class Item:
    """`name` is as the key has it; `label` is folded, and empty when the key is a list of whole texts."""

    name: str
    label: str
    text: str

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def words(self) -> str:
        return words(self.folded)

    @cached_property
    def is_phrase(self) -> bool:
        """Whether the text is looked for as it stands, punctuation and all, and not as one whole word."""
        text = self.folded
        is_word = (
            text == self.words and " " not in text and text[:1] in ALPHANUMERIC and text[-1:] in ALPHANUMERIC
        )
        return not is_word

    def shown(self, *, by_text: bool) -> str:
        """What to call the item when speaking to a student who answered with texts, or with labels."""
        name = self.text if by_text and self.folded else self.name
        return name if len(name) <= SHOWN_LENGTH else name[: SHOWN_LENGTH - 1] + "…"

    @property
    def stub(self) -> str:
        return fold(self.text[:STUB_KEEPS] + STUB_ENDING) if len(self.text) > STUB_ABOVE else ""


def groups_of(leaders: list[int]) -> list[list[int]]:
    """The indexes that share a leader, wherever two or more do."""
    groups = (
        [index for index, own in enumerate(leaders) if own == leader] for leader in sorted(set(leaders))
    )
    return [group for group in groups if len(group) > 1]


class Items:
    """The key's `n` items in the right order, then the distractors. Building it refuses a bad key."""

    def __init__(self, question: Question) -> None:
        if len(question.key) > MAX_CELL_TEXT or any(
            len(text) > MAX_CELL_TEXT for text in question.items.values()
        ):
            raise XlgenError("ordering.key.too_long", limit=MAX_CELL_TEXT)
        key = split_key(question.key, "; ".join(question.distractors))
        self.n = len(key.names)
        if self.n < MIN_ITEMS:
            raise XlgenError("ordering.key.too_short")
        if self.n + len(key.distractors) > MAX_ITEMS:
            raise XlgenError("ordering.key.too_many", count=self.n + len(key.distractors), limit=MAX_ITEMS)
        self.all = _named_items(key, question)
        self.uses_labels = question.answers_use != "texts" and all(item.label for item in self.all)
        self.uses_texts = question.answers_use != "labels" and any(item.folded for item in self.all)
        self.compact = all(len(item.label) == 1 for item in self.all)
        self.groups = self._interchangeable(key.tied_to_previous)
        if question.answers_use == "labels" and not self.uses_labels:
            raise XlgenError("ordering.key.no_labels")
        if question.answers_use == "texts" and not all(item.folded for item in self.all):
            raise XlgenError("ordering.key.no_texts")
        if self.uses_labels and self.uses_texts:
            self._refuse_clashes()

    @cached_property
    def first_with_text(self) -> list[int]:
        """For each item, the first one that has the same text."""
        texts = [item.folded for item in self.all]
        return [texts.index(text) if text else index for index, text in enumerate(texts)]

    def _interchangeable(self, tied_to_previous: list[bool]) -> list[list[int]]:
        same_text = self.first_with_text
        shared = {first for index, first in enumerate(same_text) if first != index}
        tied = [*tied_to_previous, *[False] * (len(self.all) - self.n + 1)]
        leaders: list[int] = []
        for index, item in enumerate(self.all):
            if same_text[index] in shared and item.folded.endswith(STUB_ENDING) and not item.label:
                raise XlgenError("ordering.key.cut_texts", item=item.name)
            if index >= self.n and same_text[index] != index:
                raise XlgenError("ordering.key.distractor_text", item=item.name)
            if same_text[index] in shared and (tied[index] or tied[index + 1]):
                raise XlgenError("ordering.key.tied_twice", item=item.name)
            leaders.append(leaders[-1] if tied[index] else same_text[index])
        if not any(leaders[: self.n]):
            raise XlgenError("ordering.key.all_tied")
        return groups_of(leaders)

    def _refuse_clashes(self) -> None:
        labels = {item.label for item in self.all}
        for item in self.all:
            spelt_by_labels = self.compact and item.is_phrase and set(item.words) - {" "} <= labels
            if item.words not in ("", item.label) and (item.words in labels or spelt_by_labels):
                raise XlgenError("ordering.key.clash", text=item.text)

    def phrases(self) -> dict[str, int]:
        """Texts and Moodle's stubs, to be found with their punctuation, and the item that each names."""
        found: dict[str, int] = {}
        for item, first in zip(self.all, self.first_with_text, strict=True):
            for phrase in filter(None, (item.folded if item.is_phrase else "", item.stub)):
                found[phrase] = first if found.get(phrase, first) == first else AMBIGUOUS_ITEM
        return found

    def bare_texts(self) -> dict[str, int]:
        """Texts without punctuation. Where two come to the same, only one that had none to lose is kept."""
        distinct = {first: self.all[first] for first in self.first_with_text}
        count = Counter(item.words for item in distinct.values())
        return {
            item.words: first
            for first, item in distinct.items()
            if item.words and (count[item.words] == 1 or not item.is_phrase)
        }


def _named_items(key: KeyText, question: Question) -> list[Item]:
    names = key.names + key.distractors
    labels = [words(fold(name)) for name in names]
    one_character = all(
        len(label) == 1 and label == fold(name) for label, name in zip(labels, names, strict=True)
    )
    texts = {words(fold(label)): text for label, text in question.items.items() if fold(text)}
    if key.is_list and not texts and not one_character:
        return [Item(name, "", name) for name in names]
    for index, (name, label) in enumerate(zip(names, labels, strict=True)):
        if not label or " " in label:
            raise XlgenError("ordering.key.bad_label", item=name)
        if label in labels[:index]:
            raise XlgenError("ordering.key.repeated", item=name)
    seen = set()
    for typed in (label for label, text in question.items.items() if fold(text)):
        label = words(fold(typed))
        if label not in labels or label in seen:
            raise XlgenError("ordering.key.stray_text", item=typed)
        seen.add(label)
    return [Item(name, label, texts.get(label, "")) for name, label in zip(names, labels, strict=True)]
