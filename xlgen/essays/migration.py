"""What format 1 profiles and workbooks hold that format 2 does not.

Format 1 had seven rules against keyword stuffing. Everything else in its files is read as it stands.
"""

from typing import Any, Final

FORMAT_VERSION: Final = 2
RETIRED_RULES = {
    "stuffs_keywords": "forced_keywords",
    "misplaces_keywords": "misplaced_keywords",
    "uses_formulas": "formulaic_keywords",
    "announces": "prefaces",
    "tacks_on_keywords": "tacked_keywords",
    "pays_lip_service": "empty_mentions",
    "strays": "stray_mentions",
}
"""Each with the feature that only it used."""


def migrated_profile(stored: Any) -> Any:
    match stored:
        case {"spreads": dict(spreads)} if "format_version" not in stored:
            return stored | {"spreads": {k: v for k, v in spreads.items() if k not in RETIRED_RULES.values()}}
    return stored
