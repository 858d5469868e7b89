"""A score in words: the reference for the workbook's comments, and the CSV's."""

from xlgen.essays.features.findings import Findings
from xlgen.essays.scoring.rules import RULES, Rule
from xlgen.essays.scoring.score import Score, Settings
from xlgen.i18n import text

MOST_COMMENTS = 3
QUOTE = "{quote}"
"""Where a rule's advice quotes the essay."""


def wording(rule: Rule, part: str, lang: str) -> str:
    """A rule's `mild` or `plain` verdict, or its `advice` with the place for the quote left open."""
    return text(lang, f"essays.rule.{rule.id}.{part}", quote=QUOTE)


def _length_comment(characters: float, settings: Settings, lang: str) -> str:
    if settings.max_length and characters > settings.max_length:
        return text(lang, "essays.comment.too_long", characters=characters, length=settings.max_length)
    if characters < settings.shortest:
        return text(lang, "essays.comment.too_short", characters=characters, length=settings.wanted_length)
    return ""


def diagnose(findings: Findings, score: Score, settings: Settings, lang: str) -> list[str]:
    """Any length penalty, then the costliest faults, each with advice that quotes the essay."""
    cost = {rule: round(score.deductions[rule.id], 6) for rule in RULES}
    least = round(settings.comment_from * sum(settings.points.values()), 6)
    faults = sorted(
        (rule for rule in RULES if cost[rule] > 0 and cost[rule] >= least), key=lambda r: -cost[r]
    )
    comments = [_length_comment(findings.values["characters"], settings, lang)]
    for rule in faults[:MOST_COMMENTS]:
        verdict = wording(rule, "plain" if round(score.severities[rule.id], 6) >= 1 else "mild", lang)
        advice = wording(rule, "advice", lang).replace(QUOTE, findings.quotes[rule.feature, rule.side])
        comments.append(text(lang, "essays.comment.fault", verdict=verdict, advice=advice))
    return list(filter(None, comments)) or [text(lang, "essays.comment.none")]
