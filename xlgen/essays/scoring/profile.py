"""A reference profile: how each feature is spread among model texts. It holds statistics, never texts."""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from xlgen.errors import XlgenError
from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.features.connectives import HISTORIES
from xlgen.essays.migration import FORMAT_VERSION, migrated_profile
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


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    format_version: Literal[2] = FORMAT_VERSION
    name: str
    """Once loaded, what --profile takes: a built-in name or a path."""
    texts: int
    credits: tuple[str, ...]
    forward_after: dict[str, Annotated[float, Field(gt=0, lt=1)]]
    spreads: dict[str, Spread]

    _migrated = model_validator(mode="before")(migrated_profile)

    @field_validator("forward_after")
    @classmethod
    def _has_every_history(cls, chances: dict[str, float]) -> dict[str, float]:
        if chances.keys() != set(HISTORIES):
            raise ValueError("histories")
        return chances

    @field_validator("spreads")
    @classmethod
    def _has_every_feature_in_order(cls, spreads: dict[str, Spread]) -> dict[str, Spread]:
        if spreads.keys() != FEATURES.keys() or any(list(s) != sorted(s) for s in spreads.values()):
            raise ValueError("features")
        return spreads

    def save(self, path: Path) -> None:
        path.write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")


def load_profile(name: str | Path = BUILT_IN[0]) -> Profile:
    """A built-in profile by its name, or a teacher's own by its path."""
    path = PROFILES / f"{name}.json" if name in BUILT_IN else Path(name)
    try:
        return Profile.model_validate_json(path.read_bytes()).model_copy(update={"name": str(name)})
    except OSError as error:
        raise XlgenError("essays.error.no_profile", name=name, built_in=", ".join(BUILT_IN)) from error
    except ValidationError as error:
        raise XlgenError("essays.error.bad_profile", path=path) from error
