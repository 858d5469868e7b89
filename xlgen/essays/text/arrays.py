"""Words and the like as numbers, so that NumPy can do the work."""

import hashlib
import zlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

type Keys = NDArray[np.int64]
type Places = NDArray[np.intp]
type Mask = NDArray[np.bool_]
type Numbers = NDArray[Any]


def key_of(name: str) -> int:
    return zlib.crc32(name.encode())


def multipliers(count: int) -> Keys:
    """Odd numbers that mix keys into one. They must never change, as the stored weights depend on them."""
    return np.frombuffer(hashlib.shake_128().digest(8 * count), "<i8") | 1


def is_among(keys: Keys, others: Keys) -> Mask:
    """As np.isin, at a fraction of its cost on arrays of an essay's size."""
    others = np.sort(others)
    return others.searchsorted(keys) < others.searchsorted(keys, "right")


def next_wanted(is_wanted: Mask, places: Places, step: int = 0) -> Places:
    """The first wanted word from each place on, or with a step of -1 the last one before it."""
    wanted = is_wanted.nonzero()[0]
    return wanted[wanted.searchsorted(places) + step]


class Tally(NamedTuple):
    """Distinct keys in order, how often each occurs, and which of them each of the tallied keys is."""

    keys: Keys
    counts: Places
    which: Places


def tally(keys: Keys) -> Tally:
    """As np.unique, at half its cost on arrays of an essay's size."""
    order = keys.argsort()
    in_order, is_new = keys[order], np.ones(len(keys), bool)
    np.not_equal(in_order[1:], in_order[:-1], out=is_new[1:])
    which = np.empty_like(order)
    which[order] = is_new.cumsum() - 1
    return Tally(in_order[is_new], np.bincount(which), which)
