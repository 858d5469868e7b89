"""A reference profile: how each feature is spread among model texts. It holds statistics, never texts."""

import json
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple

from xlgen.errors import XlgenError
from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.features.connectives import HISTORIES
from xlgen.essays.model.language import PROFILES

BUILT_IN = ("essay", "formal")
PERCENTILES = (2, 25, 50, 75, 98)


class Spread(NamedTuple):
    """A feature at each of PERCENTILES."""

    lowest: float
    lower_quartile: float
    median: float
    upper_quartile: float
    highest: float


class Profile(NamedTuple):
    name: str
    """Once loaded, what --profile takes: a built-in name or a path."""
    texts: int
    credits: tuple[str, ...]
    forward_after: dict[str, float]
    spreads: dict[str, Spread]

    def save(self, path: Path) -> None:
        path.write_text(json.dumps({"format_version": 2} | self._asdict(), indent=1) + "\n", encoding="utf-8")


def _profile(name: str, stored: Any) -> Profile:
    """Format 1 has no version, and also has the features of seven rules against keyword stuffing."""
    chances = {history: stored["forward_after"][history] for history in HISTORIES}
    spreads = {feature: Spread(*stored["spreads"][feature]) for feature in FEATURES}
    if not (
        stored.get("format_version", 1) in (1, 2)
        and all(0 < chance < 1 for chance in chances.values())
        and all(isfinite(sum(spread)) and [*spread] == sorted(spread) for spread in spreads.values())
    ):
        raise ValueError
    return Profile(name, int(stored["texts"]), tuple(stored["credits"]), chances, spreads)


def load_profile(name: str | Path = BUILT_IN[0]) -> Profile:
    """A built-in profile by its name, or a teacher's own by its path."""
    path = PROFILES / f"{name}.json" if name in BUILT_IN else Path(name)
    try:
        return _profile(str(name), json.loads(path.read_bytes()))
    except OSError as error:
        raise XlgenError("essays.error.no_profile", name=name, built_in=", ".join(BUILT_IN)) from error
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise XlgenError("essays.error.bad_profile", path=path) from error
