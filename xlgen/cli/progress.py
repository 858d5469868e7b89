"""A progress bar, on a terminal only."""

import sys
from collections.abc import Iterable

lazy from rich.console import Console
lazy from rich.progress import track


def with_progress[Step](steps: Iterable[Step], total: int, description: str) -> Iterable[Step]:
    if total < 2 or not sys.stderr.isatty():
        return steps
    return track(steps, description, total, console=Console(stderr=True), transient=True)
