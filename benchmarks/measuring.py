"""What the benchmarks share: seeded inputs, clocks and the table of results."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

KEY = "GCJAEHBIDF"
XLGEN = [str(Path(sys.executable).with_name("xlgen"))]
# A child's peak memory starts at its parent's, so a small process launches each command.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def orders(n: int, count: int, seed: int = 0) -> np.ndarray:
    return np.random.default_rng(seed).permuted(np.tile(np.arange(n), (count, 1)), axis=1)


def answers(labels: Sequence[str], count: int, separator: str = "", seed: int = 0) -> list[str]:
    return [separator.join(row) for row in np.array([*labels])[orders(len(labels), count, seed)].tolist()]


def messy_answers(count: int) -> list[str]:
    """Lower case, arrows, full-width letters and brackets in turn, and one in ten faulty."""
    wide = {ord(letter): ord(letter) + 0xFEE0 for letter in KEY}
    shapes = (
        lambda text: ", ".join(text.lower()),
        lambda text: "→".join(f"({letter})" for letter in text),
        lambda text: "、".join(text).translate(wide),
    )
    return [shapes[row % 3](text if row % 10 else text[1:]) for row, text in enumerate(answers(KEY, count))]


def best(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def run(command: Sequence[object], repeats: int = 1) -> tuple[float, float]:
    """A command's best time in seconds, and its peak memory in MB."""
    launch = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    runs = [subprocess.run(launch, capture_output=True, check=True).stdout.split() for _ in range(repeats)]
    return min(float(seconds) for seconds, _ in runs), max(float(peak) for _, peak in runs)


def report(what: str, ours: str, theirs: str = "", ratio: str = "") -> None:
    print(f"| {what} | {ours} | {theirs} | {ratio} |", flush=True)
