"""A progress bar, on a terminal only."""

import sys
from collections.abc import Iterable
from typing import TypeVar

Step = TypeVar("Step")


def with_progress[Step](steps: Iterable[Step], total: int, description: str) -> Iterable[Step]:
    if total < 2 or not sys.stderr.isatty():
        return steps
    from rich.console import Console
    from rich.progress import track

    return track(steps, description, total, console=Console(stderr=True), transient=True)
