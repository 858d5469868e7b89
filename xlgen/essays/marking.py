"""A class's essays to their features, or to the reason why one cannot be measured."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from typing import Literal, get_args

from xlgen.essays.features.findings import Findings
from xlgen.essays.features.measure import measure
from xlgen.essays.features.prompt import Prompt
from xlgen.essays.model.language import load_language
from xlgen.essays.reading.submissions import Submission
from xlgen.essays.scoring.profile import Profile
from xlgen.essays.text.characters import MOST_CHARACTERS, is_japanese, kanji_and_kana, normalise
from xlgen.essays.text.layout import read_layout
from xlgen.essays.text.tokenizer import analyse
from xlgen.essays.text.words import Text
from xlgen.essays.workers import Map

Status = Literal["ok", "empty", "not_japanese", "unreadable", "too_long", "no_prompt"]
STATUSES: tuple[Status, ...] = get_args(Status)
UNREADABLE_MARK = "\ufffd"
MOST_ESSAYS = 5000
"""In one workbook."""

# A prompt as short as "AI" or "SDGs" names a subject in any language.
_LONGEST_FOREIGN_PROMPT = 12
_BATCH = 75


@dataclass(frozen=True)
class Measured:
    submission: Submission
    status: Status
    findings: Findings | None = None


@lru_cache(maxsize=64)
def usable_prompt(text: str) -> Prompt | None:
    """The analysed prompt, or None if it names no subject that a Japanese essay could be compared with."""
    plain = normalise(text)
    is_foreign = not any(kanji_and_kana(plain))
    if len(plain) > MOST_CHARACTERS or (len(plain) > _LONGEST_FOREIGN_PROMPT and is_foreign):
        return None
    prompt = Prompt(text, load_language())
    return prompt if prompt.words else None


def text_status(text: str) -> Status:
    """Whether a normalised text can be measured."""
    if len(text) > MOST_CHARACTERS:
        return "too_long"
    if UNREADABLE_MARK in text:
        return "unreadable"
    if not any(map(str.isalnum, text)):
        return "empty"
    return "ok" if is_japanese(text) else "not_japanese"


def _analysed(submission: Submission) -> tuple[Text, Prompt] | Status:
    if submission.text is None:
        return "unreadable"
    text = read_layout(submission.text, submission.prompt).body
    if (status := text_status(text)) != "ok":
        return status
    prompt = usable_prompt(submission.prompt)
    return (analyse(text), prompt) if prompt else "no_prompt"


def _measured(batch: Sequence[Submission], profile: Profile) -> list[tuple[Status, Findings | None]]:
    # All are analysed first: the dictionary and the language model would push each other out of the cache.
    return [
        (each, None) if isinstance(each, str) else ("ok", measure(*each, profile.forward_after))
        for each in list(map(_analysed, batch))
    ]


def measure_class(submissions: Iterable[Submission], profile: Profile, each: Map = map) -> Iterator[Measured]:
    """Each essay in turn, measured without regard to the others. `each` may share the work out."""
    given = list(submissions)
    batches = (given[start : start + _BATCH] for start in range(0, len(given), _BATCH))
    results = chain.from_iterable(each(partial(_measured, profile=profile), batches))
    return (Measured(submission, *result) for submission, result in zip(given, results, strict=True))
