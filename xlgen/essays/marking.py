"""A class's essays to their features, or to the reason why one cannot be measured."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import batched, chain
from typing import Literal, NamedTuple, get_args

from xlgen.errors import Message
from xlgen.essays.corrections.finding import Correction, find_corrections
from xlgen.essays.features.findings import Findings
from xlgen.essays.features.measure import measure
from xlgen.essays.features.prompt import Prompt
from xlgen.essays.model.language import load_language
from xlgen.essays.reading.submissions import Submission
from xlgen.essays.scoring.profile import Profile
from xlgen.essays.scoring.score import Score, Settings, score
from xlgen.essays.text.arrays import Numbers, is_among, tally
from xlgen.essays.text.characters import MOST_CHARACTERS, is_japanese, kanji_and_kana, normalise
from xlgen.essays.text.layout import Layout, read_layout
from xlgen.essays.text.length import Length, asked_length
from xlgen.essays.text.tokenizer import analyse
from xlgen.essays.text.words import Text
from xlgen.essays.workers import Map

Status = Literal["ok", "empty", "not_japanese", "unreadable", "too_long", "no_prompt"]
STATUSES = get_args(Status)
UNREADABLE_MARK = "\ufffd"
MOST_ESSAYS = 5000
"""In one workbook."""

# A prompt as short as "AI" or "SDGs" names a subject in any language.
_LONGEST_FOREIGN_PROMPT = 12
_BATCH = 75


class Measured(NamedTuple):
    submission: Submission
    status: Status
    findings: Findings | None = None
    layout: Layout = Layout()
    corrections: Sequence[Correction] = ()
    terms: tuple[Numbers, ...] = ()
    """Its words, other than the prompt's, and their TF-IDF weights."""
    flags: Mapping[str, Message] = frozendict()

    @property
    def asked(self) -> Length:
        return asked_length(self.submission.prompt)

    def score(self, settings: Settings) -> Score | None:
        return score(self.findings.values, settings, self.asked) if self.findings else None

    def flag_lines(self, lang: str) -> str:
        return "\n".join(flag.say(lang) for flag in self.flags.values())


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


def _analysed(submission: Submission) -> tuple[Layout, Text, Prompt] | Status:
    if submission.text is None:
        return "unreadable"
    layout = read_layout(submission.text, submission.prompt)
    if (status := text_status(layout.body)) != "ok":
        return status
    prompt = usable_prompt(submission.prompt)
    return (layout, analyse(layout.body), prompt) if prompt else "no_prompt"


def _measured(who: Submission, layout: Layout, text: Text, prompt: Prompt, profile: Profile) -> Measured:
    bag = tally(text.lemmas[text.is_term & ~is_among(text.lemmas, prompt.keys)])
    terms = bag.keys, prompt.language.words.weigh(bag)[1]
    findings = measure(text, prompt, profile.forward_after)
    return Measured(who, "ok", findings, layout, find_corrections(text, layout.paragraphs), terms)


def _batch(batch: Sequence[Submission], profile: Profile) -> list[Measured]:
    # All are analysed first: the dictionary and the language model would push each other out of the cache.
    return [
        Measured(who, each) if isinstance(each, str) else _measured(who, *each, profile)
        for who, each in [(who, _analysed(who)) for who in batch]
    ]


def measure_class(submissions: Iterable[Submission], profile: Profile, each: Map = map) -> Iterator[Measured]:
    """Each essay in turn, measured without regard to the others. `each` may share the work out."""
    batches = batched(submissions, _BATCH, strict=False)
    return chain.from_iterable(each(partial(_batch, profile=profile), batches))
