"""Sharing a large class among the computer's cores."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any
lazy from concurrent.futures import ProcessPoolExecutor

type Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

# Fewer essays than this take less time than a new process needs to load the dictionary.
FEWEST_FOR_A_WORKER = 150
_MOST_WORKERS = 4


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def shared_out(essays: int) -> Iterator[Map]:
    """A `map` that uses other processes, if there are enough essays to repay starting them."""
    workers = min(os.process_cpu_count() or 1, essays // FEWEST_FOR_A_WORKER, _MOST_WORKERS)
    if workers < 2:
        yield map
        return
    pool = ProcessPoolExecutor(workers, initializer=_leave_interrupts_to_the_parent)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)
