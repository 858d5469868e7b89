"""A score in words: the reference for the workbook's comments, and the CSV's."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from xlgen.essays.corrections.finding import Correction
from xlgen.essays.features.findings import Findings, shortened
from xlgen.essays.scoring.rules import RULES
from xlgen.essays.scoring.score import Score
from xlgen.essays.text.length import Length
from xlgen.i18n import text

MOST_COMMENTS, MOST_CORRECTIONS = 3, 50
FEWEST_IN_A_CLASS = 5
"""With fewer essays, what most of them share says nothing about a class."""
QUOTE = "{quote}"
"""Where a rule's advice quotes the essay."""
_RULES = {rule.id: rule for rule in RULES}
# Of the sentence, only the letters near the words at fault are shown.
_FAR_BEFORE, _FAR_AFTER = re.compile("^.+(?=.{12})"), re.compile("(?<=.{6}).+")


def wording(fault: str, part: str, lang: str) -> str:
    """A fault's `name`, its `mild` or `plain` verdict, or its `advice` with the place for the quote left open."""
    return text(lang, f"essays.rule.{fault}.{part}", quote=QUOTE)


def fitting_most(faults: Sequence[Iterable[str]]) -> list[str]:
    """Of each scored essay's faults, those to tell the teacher once, and not each student."""
    counts = Counter(fault for own in faults for fault in set(own))
    return sorted(fault for fault, count in counts.items() if 2 * count > len(faults) >= FEWEST_IN_A_CLASS)


def diagnose(
    found: Findings, score: Score, limits: Length, lang: str, common: Sequence[str] = ()
) -> list[str]:
    """Any length penalty, then the costliest faults, each with advice that quotes the essay."""
    faults = [fault for fault in score.faults if fault not in common]
    comments = [
        text(lang, f"essays.comment.{fault}", characters=found.values["characters"], **limits._asdict())
        for fault in faults
        if fault not in _RULES
    ]
    for rule in map(_RULES.__getitem__, faults[len(comments) :][:MOST_COMMENTS]):
        verdict = wording(rule.id, "plain" if round(score.severities[rule.id], 6) >= 1 else "mild", lang)
        advice = wording(rule.id, "advice", lang).replace(QUOTE, found.quotes[rule.feature, rule.side])
        comments.append(text(lang, "essays.comment.fault", verdict=verdict, advice=advice))
    return comments or [text(lang, "essays.comment.checked")]


def correction_lines(corrections: Sequence[Correction], most: int, lang: str) -> str:
    lines = [
        text(
            lang,
            "essays.comment.correction",
            number=number,
            before=_FAR_BEFORE.sub("…", before, 1),
            words=shortened(words),
            after=_FAR_AFTER.sub("…", after, 1),
            mended=shortened(mended),
            why=text(lang, f"essays.slip.{kind}"),
        )
        for number, before, words, after, mended, kind in corrections[:most]
    ]
    more = len(corrections) - most
    return "\n".join(lines + [text(lang, "essays.comment.more", count=more)] * (more > 0))
