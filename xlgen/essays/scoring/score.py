"""Features to a score: the reference that the workbook's formulas are checked against."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.scoring.profile import Profile
from xlgen.essays.scoring.rules import POINTS, RULES, Area, Rule
from xlgen.essays.text.length import NO_LENGTH, Length

# The paper calls a value an outlier beyond this many interquartile ranges.
_TUKEY_FENCE = 1.5
TOLERANCE = 5e-7
"""So that a cost on the threshold for a comment gets one in every program."""


class Option(NamedTuple):
    """The numbers that a setting may be. Its key is also the defined name of its cell."""

    low: float
    high: float
    is_share: bool = False
    may_be_empty: bool = False

    def allows(self, value: float) -> bool:
        return self.low <= value <= self.high


OPTIONS = {
    "points_rhetoric": Option(0, 1000),
    "points_organization": Option(0, 1000),
    "points_content": Option(0, 1000),
    "scale": Option(0.01, 10_000),
    "length": Option(1, 20_000, may_be_empty=True),
    "length_allowance": Option(0.01, 1, is_share=True),
    "max_length": Option(1, 20_000, may_be_empty=True),
    "original_rules": Option(0, 1),
    "greatest_severity": Option(1, 100),
    "comment_from": Option(0, 1, is_share=True),
    "score_on_feedback": Option(0, 1),
}
SWITCHES = ("original_rules", "score_on_feedback")


class Threshold(NamedTuple):
    """One rule's editable numbers."""

    start: float
    limit: float
    weight: float
    fence: float
    original_weight: float


def _threshold(rule: Rule, profile: Profile) -> Threshold:
    spread, least = profile.spreads[rule.feature], FEATURES[rule.feature].least_spread
    reach = _TUKEY_FENCE * (spread.upper_quartile - spread.lower_quartile)
    if rule.side == "high":
        start, fence = spread.upper_quartile, spread.upper_quartile + reach
        limit = max(spread.highest, start + least)
    else:
        start, fence = spread.lower_quartile, spread.lower_quartile - reach
        limit = min(spread.lowest, start - least)
    start, limit = rule.fixed or (start, round(limit, 4))
    fence = round(fence, 4) if rule.original_fence is None else rule.original_fence
    return Threshold(start, limit, rule.weight, fence, rule.original_weight)


def thresholds_of(profile: Profile) -> dict[str, Threshold]:
    return {rule.id: _threshold(rule, profile) for rule in RULES}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Everything that a teacher can change on the workbook's Settings sheet."""

    thresholds: Mapping[str, Threshold]
    original_rules: bool = False
    points: Mapping[Area, float] = POINTS
    greatest_severity: float = 6
    length: int | None = None
    length_allowance: float = 0.9
    """The share of the required length below which the penalty starts."""
    max_length: int | None = None
    scale: float = 6
    comment_from: float = 0.02
    """The share of all the points that a fault must cost to be commented on."""
    score_on_feedback: bool = False

    def limits(self, asked: Length) -> Length:
        """The teacher's lengths if she gave either, or else the prompt's."""
        if self.length or self.max_length:
            return Length(ceil(round((self.length or 0) * self.length_allowance, 6)), self.max_length or 0)
        return asked


class Score(NamedTuple):
    total: float
    areas: dict[Area, float]
    length_penalty: float
    scaled: float
    severities: dict[str, float]
    """By rule: 0 among the middle half of the model texts, 1 at the limit."""
    deductions: dict[str, float]
    faults: list[str]
    """What deserves a comment: too_short or too_long, and then rules, the costliest first."""


def _severity(rule: Rule, value: float, settings: Settings) -> float:
    threshold = settings.thresholds[rule.id]
    if settings.original_rules:
        return float(value > threshold.fence if rule.side == "high" else value < threshold.fence)
    distance = max((value - threshold.start) / (threshold.limit - threshold.start), 0)
    # Squared, so that the small departures which every good writer makes cost next to nothing.
    return min(distance**2, settings.greatest_severity)


def score(values: Mapping[str, float], settings: Settings, asked: Length = NO_LENGTH) -> Score:
    severities, deductions = {}, {}
    lost = dict.fromkeys(settings.points, 0.0)
    for rule in RULES:
        threshold = settings.thresholds[rule.id]
        weight = threshold.original_weight if settings.original_rules else threshold.weight
        severities[rule.id] = _severity(rule, values[rule.feature], settings)
        deductions[rule.id] = settings.points[rule.area] * min(weight * severities[rule.id], 1)
        lost[rule.area] += deductions[rule.id]
    areas = {area: max(points - lost[area], 0.0) for area, points in settings.points.items()}
    earned = sum(areas.values())
    # An essay keeps its points in proportion as it falls short of the length, or runs over it.
    characters, limits = values["characters"], settings.limits(asked)
    total = earned * min(1, characters / (limits.least or 1), (limits.most or characters) / characters)
    scaled = total / sum(settings.points.values()) * settings.scale
    least_cost = max(settings.comment_from * sum(settings.points.values()) - TOLERANCE, TOLERANCE)
    faults = ["too_short"] * (characters < limits.least) + ["too_long"] * (0 < limits.most < characters)
    costly = (rule for rule, cost in deductions.items() if cost >= least_cost)
    faults += sorted(costly, key=lambda rule: -round(deductions[rule], 6))
    return Score(total, areas, earned - total, scaled, severities, deductions, faults)
