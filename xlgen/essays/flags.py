"""What only the whole class shows: near copies, and an essay unlike the others. Neither changes a score."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from xlgen.errors import Message
from xlgen.essays.features.findings import shortened
from xlgen.essays.marking import Measured
from xlgen.essays.text.arrays import Keys, Numbers, is_among, multipliers, tally
from xlgen.essays.text.characters import codes_of, normalise

# In trials, copies shared 95% of their runs of eight characters, and honest pairs under 5%.
_RUN, _COPIED_SHARE, _FEWEST_COPIED_RUNS = 8, 0.4, 40
_MIX = multipliers(_RUN)
# Partners are looked for in a sample of one run in four, whose low bits make room for the essay's number.
_SAMPLED, _NUMBER_BITS = 4, 20
# The share of the class's median likeness below which an essay is unlike the class.
_UNLIKE, _SMALLEST_CLASS = 0.5, 10


def _runs(text: str) -> Keys:
    return np.correlate(codes_of(text.ljust(_RUN)), _MIX)


def _own_runs(essay: Measured) -> tuple[Keys, Keys]:
    """The runs and their places, less those in the prompt, which anyone may quote."""
    runs = _runs(essay.layout.body)
    places = (~is_among(runs, _runs(normalise(essay.submission.prompt)))).nonzero()[0]
    return runs[places], places


def _likely_partners(essays: Sequence[Measured]) -> Iterator[tuple[int, int]]:
    """Each run links the essays that have it in a chain, not in every pair, so the work is linear."""
    samples = [tally(runs[(runs >> 32) % _SAMPLED == 0]).keys for runs, _ in map(_own_runs, essays)]
    keyed = np.sort(np.concatenate([(runs << _NUMBER_BITS) + n for n, runs in enumerate(samples)]))
    runs, numbers = np.divmod(keyed, 1 << _NUMBER_BITS)
    links, counts, _ = tally(((numbers[:-1] << _NUMBER_BITS) + numbers[1:])[runs[:-1] == runs[1:]])
    pairs, sizes = np.array(np.divmod(links, 1 << _NUMBER_BITS)), np.array([*map(len, samples)])
    return zip(*pairs[:, counts >= sizes[pairs].min(axis=0) * _COPIED_SHARE / 4].tolist(), strict=True)


def _copies(essays: Sequence[Measured]) -> dict[int, tuple[int, int, str]]:
    """For each near copy, the most runs that it shares with one partner, the partner and the longest passage."""
    copies: dict[int, tuple[int, int, str]] = {}
    for first, second in _likely_partners(essays):
        (runs, places), (others, _) = _own_runs(essays[first]), _own_runs(essays[second])
        shared, student = places[is_among(runs, others)], essays[first].submission.student
        enough = max(_COPIED_SHARE * min(len(runs), len(others)), _FEWEST_COPIED_RUNS)
        if len(shared) >= enough and (student is None or student != essays[second].submission.student):
            longest = max(np.split(shared, (np.diff(shared) > 1).nonzero()[0] + 1), key=len)
            passage = essays[first].layout.body[longest[0] : longest[-1] + _RUN]
            for own, partner in ((first, second), (second, first)):
                copies[own] = max(copies.get(own, (0, 0, "")), (len(shared), partner, passage))
    return copies


def likeness(essays: Sequence[Measured]) -> Numbers:
    """The cosine of each essay's TF-IDF weights with the sum of all the others'."""
    keys, weights = map(np.concatenate, zip(*(essay.terms for essay in essays), strict=True))
    owners, which = np.arange(len(essays)).repeat([len(e.terms[0]) for e in essays]), tally(keys).which
    total = np.bincount(which, weights)
    shared = np.bincount(owners, weights * (total[which] - weights), len(essays))
    return shared / np.sqrt(np.maximum(total @ total - 2 * shared - 1, 1))


def with_flags(essays: Sequence[Measured]) -> list[Measured]:
    places = [place for place, essay in enumerate(essays) if essay.findings]
    flags: list[dict[str, Message]] = [{} for _ in essays]
    for own, (_, other, passage) in _copies([essays[place] for place in places]).items() if places else ():
        partner = f"{essays[places[other]].submission.label} (No. {places[other] + 1})".strip()
        flags[places[own]]["copy"] = Message("essays.flag.copy", partner=partner, passage=shortened(passage))
    classes = defaultdict(list)
    for place in places:
        classes[essays[place].submission.prompt].append(place)
    for members in (members for members in classes.values() if len(members) >= _SMALLEST_CLASS):
        cosines = likeness([essays[place] for place in members])
        for place in np.compress(cosines < _UNLIKE * np.median(cosines), members):
            flags[place]["unlike_class"] = Message("essays.flag.unlike_class")
    return [essay._replace(flags=own) for essay, own in zip(essays, flags, strict=True)]
