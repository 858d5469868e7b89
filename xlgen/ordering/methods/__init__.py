"""The one list of methods, which feeds the dropdown, the help, the guide, the docs and the tests."""

from collections.abc import Iterable

from xlgen.ordering.methods import by_chains, by_neighbours, by_pairs, by_places
from xlgen.ordering.methods.method import Method

__all__ = [
    "ASKED_METHODS",
    "METHODS",
    "MOST_WANTED",
    "PAPERS_EIGHT",
    "Method",
    "guide_order",
    "marking_methods",
]

# A method defined in one of these modules is in the product.
METHODS: dict[str, Method] = {
    method.id: method
    for family in (by_pairs, by_chains, by_places, by_neighbours)
    for method in vars(family).values()
    if isinstance(method, Method)
}

MOST_WANTED = ("lm", "mrs", "exact", "binary")
# The methods that can mark a question which asks for only some places. The first is the default.
ASKED_METHODS = ("binary", "exact")
PAPERS_EIGHT = ("binary", "exact", "adjacent", "mrs", "tau", "mrs_dist", "lm", "lm_gradient")


def marking_methods(first: Iterable[str] = MOST_WANTED) -> list[Method]:
    """The methods that give marks, with the named ones in front."""
    return [METHODS[name] for name in dict.fromkeys([*first, *METHODS]) if METHODS[name].maximum]


def guide_order() -> list[Method]:
    """Every method: those that give marks as in the dropdown, then the measures."""
    return [*dict.fromkeys([*marking_methods(), *METHODS.values()])]
