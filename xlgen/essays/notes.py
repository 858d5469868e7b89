"""What the command tells the teacher once a class is scored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from xlgen.errors import Message
from xlgen.essays.marking import Measured
from xlgen.essays.scoring.comments import fitting_most
from xlgen.essays.scoring.score import Settings
from xlgen.readers import listed

_MOST_LENGTHS = 4


def lengths_read(essays: Sequence[Measured]) -> Iterator[Message]:
    asked = [*dict.fromkeys(essay.asked for essay in essays if essay.findings)]
    for each in asked[:_MOST_LENGTHS]:
        key = "range" if each.most else "least" if each.least else "several" if each.words else "none"
        yield Message(f"essays.length.{key}", **each._asdict())
    if asked[_MOST_LENGTHS:]:
        yield Message("essays.length.more")


def notes_on(essays: Sequence[Measured], settings: Settings) -> Iterator[Message]:
    """The length in use, the essays that have no score or a flag, and what holds for most of the class."""
    is_set = settings.length or settings.max_length
    yield from [Message("essays.length.set")] if is_set else lengths_read(essays)
    labels = defaultdict(list)
    for number, essay in enumerate(essays, 1):
        for key in essay.flags if essay.findings else [essay.status]:
            labels[key].append(essay.submission.label or f"No. {number}")
    yield from (Message(f"essays.listing.{key}", essays=listed(own)) for key, own in labels.items())
    scores = [score for essay in essays if (score := essay.score(settings))]
    for fault in fitting_most([score.faults for score in scores]):
        yield Message("essays.class.common", faults=Message(f"essays.rule.{fault}.name"))
    far = sum(2 * score.deductions["off_topic"] > settings.points["content"] for score in scores)
    if 2 * far > len(scores):
        yield Message("essays.cli.off_topic")
