"""A reference profile: how each feature is spread among model texts. It holds statistics, never texts."""

from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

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


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    format_version: Literal[2] = 2
    name: str
    """Once loaded, what --profile takes: a built-in name or a path."""
    texts: int
    credits: tuple[str, ...]
    forward_after: dict[str, Annotated[float, Field(gt=0, lt=1)]]
    spreads: dict[str, Spread]

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        """It has no version, and has the features of seven rules against keyword stuffing besides."""
        match stored:
            case {"spreads": dict(spreads)} if "format_version" not in stored:
                return stored | {"spreads": {key: spreads[key] for key in spreads if key in FEATURES}}
        return stored

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        is_in_order = all(list(spread) == sorted(spread) for spread in self.spreads.values())
        if not is_in_order or ({*self.spreads}, {*self.forward_after}) != ({*FEATURES}, {*HISTORIES}):
            raise ValueError
        return self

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
