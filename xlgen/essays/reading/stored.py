"""What a teacher set in an essay workbook, read back so that measuring again loses none of it."""

from pathlib import Path
from typing import Any, NamedTuple

from xlgen.errors import XlgenError
from xlgen.essays.scoring.rules import POINTS, RULES
from xlgen.essays.scoring.score import OPTIONS, SWITCHES, Settings, Threshold
from xlgen.readers import check_zip
from xlgen.readers.guards import refusing_damage
lazy from xlgen.book.values import Values, defined_names


class Stored(NamedTuple):
    essays_sheet: str | None
    profile: str
    settings: Settings
    retired_rules: int
    """Format 1 has seven, against keyword stuffing."""


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _options(values: Values, path: Path) -> dict[str, Any]:
    options = {key: values.cell(key) for key in OPTIONS}
    for key, value in options.items():
        option = OPTIONS[key]
        is_fit = option.may_be_empty if value is None else _is_number(value) and option.allows(value)
        if not is_fit or (key in SWITCHES and value not in (0, 1)):
            raise XlgenError("essays.error.bad_setting", path=path, name=key)
    options["points"] = {area: options.pop(f"points_{area}") for area in POINTS}
    if not any(options["points"].values()):
        raise XlgenError("essays.error.bad_setting", path=path, name="points")
    return options | {key: bool(options[key]) for key in SWITCHES}


def _thresholds(values: Values, path: Path) -> dict[str, Threshold]:
    """By name, so that a workbook outlives a change in the list of rules."""
    thresholds = {}
    for rule in (rule for rule in RULES if f"fault_{rule.id}" in values.names):
        each = thresholds[rule.id] = Threshold(*values.column(f"fault_{rule.id}"))
        if not (
            all(map(_is_number, each))
            and (each.limit - each.start) * rule.sign > 0
            and all(0 <= weight <= 1 for weight in (each.weight, each.original_weight))
        ):
            raise XlgenError("essays.error.bad_setting", path=path, name=rule.id)
    return thresholds


def read_stored(path: Path) -> Stored | None:
    """None unless the file is a workbook that `xlgen essays` wrote."""
    if path.suffix.lower() != ".xlsx" or not path.is_file():
        return None
    check_zip(path)
    with refusing_damage(path):
        if "rule_start" not in (names := defined_names(path)):
            return None
        values = Values(path, {names[name][0] for name in ("rule_start", "profile")})
        settings = Settings(thresholds=_thresholds(values, path), **_options(values, path))
        # Deleting the title's row deletes this name, and the reader then finds the sheet by its headings.
        essays_sheet = values.names["essays_sheet"][0] if "essays_sheet" in values.names else None
        retired = sum(name.startswith("fault_") for name in values.names) - len(settings.thresholds)
        return Stored(essays_sheet, str(values.cell("profile")), settings, retired)
