"""What the command tells the teacher once a class is scored."""

from collections.abc import Iterator, Sequence

from xlgen.errors import Message
from xlgen.essays.marking import STATUSES, Measured
from xlgen.essays.scoring.score import Settings, score
from xlgen.readers import listed


def notes_on(essays: Sequence[Measured], settings: Settings) -> Iterator[Message]:
    """Which essays have no score, and any sign that the prompt or the length was not given as meant."""
    for status in STATUSES[1:]:
        labels = [
            essay.submission.label or f"No. {number}"
            for number, essay in enumerate(essays, 1)
            if essay.status == status
        ]
        if labels:
            yield Message(
                "essays.cli.unscored", status=Message(f"essays.state.{status}.name"), essays=listed(labels)
            )
    measured = [essay.findings.values for essay in essays if essay.findings]
    short = sum(values["characters"] < settings.shortest for values in measured)
    if short and settings.length is None:
        yield Message("essays.cli.no_length", usual=settings.wanted_length, count=short)
    off_topic = sum(
        score(values, settings).deductions["off_topic"] * 2 > settings.points["content"]
        for values in measured
    )
    if off_topic * 2 > len(measured):
        yield Message("essays.cli.off_topic")
