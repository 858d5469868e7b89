"""xlgen.score beside SciPy and RapidFuzz."""

from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist
from scipy.stats import kendalltau

import xlgen
from benchmarks.measuring import KEY, answers, best, messy_answers, orders, report

COUNT = 200_000
SENTENCES = [f"Then came step {label}, just as planned." for label in KEY]


def _each(texts: list[str], key: str, methods: list[str] | None = None) -> float:
    """Microseconds an answer."""
    return (
        best(lambda: xlgen.score(texts, key, methods=methods), 5 if len(texts) > 1000 else 50)
        / len(texts)
        * 1e6
    )


def _scipy(n: int) -> float:
    sample, key = orders(n, 1000), orders(n, 1, seed=1)[0]
    return best(lambda: [kendalltau(key, order) for order in sample], 3) / len(sample) * 1e6


def measure() -> None:
    clean, labels = answers(KEY, COUNT), [f"P{number}" for number in range(1, 51)]
    cases = {
        "n = 10, 200,000 answers": (clean, KEY, 10),
        "messy text": (messy_answers(COUNT), KEY, 10),
        "whole sentences": (answers(SENTENCES, COUNT // 10, ";"), ";".join(SENTENCES), 10),
        "n = 50, long labels": (answers(labels, COUNT // 10, " "), " ".join(labels), 50),
        "30 answers": (clean[:30], KEY, 10),
    }
    for what, (texts, key, n) in cases.items():
        ours, theirs = _each(texts, key), _scipy(n)
        report(
            f"`xlgen.score`, twenty methods, {what}",
            f"{ours:.2f} µs",
            f"{theirs:.0f} µs",
            f"{theirs / ours:.0f}× faster",
        )
    ours, theirs = (
        _each(clean, KEY, ["mrs"]),
        best(lambda: cdist([KEY], clean, scorer=LCSseq.similarity, workers=1)) / COUNT * 1e6,
    )
    report(
        "`xlgen.score`, `mrs` alone, against RapidFuzz",
        f"{ours:.3f} µs",
        f"{theirs:.3f} µs",
        f"{ours / theirs:.2f}× the time",
    )
    small, large = _each(clean, KEY), _each(clean * 10, KEY)
    report(
        "`xlgen.score`, 2,000,000 answers against 200,000",
        f"{large:.2f} µs",
        f"{small:.2f} µs",
        f"{10 * large / small:.1f}×",
    )
