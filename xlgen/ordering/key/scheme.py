"""One version of a question, checked and made ready for marking. Whatever is contradictory is refused here."""

import numpy as np

from xlgen.assessment import limits
from xlgen.assessment.checking import check_settings
from xlgen.assessment.question import AcceptedOrder, Array
from xlgen.assessment.statuses import Status
from xlgen.errors import XlgenError
from xlgen.ordering.key.items import Items
from xlgen.ordering.key.right_orders import RightOrder, further_order, matching_count
from xlgen.ordering.methods import ASKED_METHODS, METHODS
from xlgen.ordering.question import Ordering
from xlgen.ordering.reference.parsing import Parser
from xlgen.ordering.reference.tokens import STRANGE

MAX_MATCHINGS = 720


def check_own_settings(question: Ordering) -> None:
    """The checks that need no key."""
    check_settings(question)
    if not 0 < question.continuity_alpha <= limits.MAX_CONTINUITY_ALPHA:
        raise XlgenError("ordering.refusal.continuity_alpha", limit=limits.MAX_CONTINUITY_ALPHA)
    if question.distractors and question.incomplete == "flag":
        raise XlgenError("ordering.refusal.distractors_flagged")
    if question.asked_places and question.method not in ("", *ASKED_METHODS):
        raise XlgenError("ordering.refusal.asked_method")


class Scheme:
    def __init__(self, question: Ordering, version: str = "A") -> None:
        check_own_settings(question)
        self.question, self.version = question, self._keyed(question, version)
        self.items = items = Items(question, version)
        self.asked = [*question.asked_places]
        if self.asked != sorted({place for place in self.asked if 1 <= place <= items.n}):
            raise XlgenError("ordering.refusal.asked_places", count=items.n)
        self.method = METHODS[question.method or (ASKED_METHODS[0] if self.asked else "lm")]
        self.scores_incomplete = question.scores_incomplete and not self.asked
        self.parse = Parser(items, asked=len(self.asked), scores_incomplete=self.scores_incomplete)
        self._refuse_texts_that_are_labels()
        self.right_orders = [RightOrder(np.arange(items.n), items.groups), *self._further_orders()]
        self.matchings = 1 if self.asked else matching_count(items)
        if self.matchings > MAX_MATCHINGS and self.needs_matchings:
            raise XlgenError("ordering.key.many_identical")
        first = self._parser_of("A")
        self.weights = self._weights(first) if first and question.weights else None
        if question.handed_out and self.version == "A":
            self._check_handed_out(question.handed_out)

    @staticmethod
    def _keyed(question: Ordering, version: str) -> str:
        return version if version in question.versions and question.versions[version].key else "A"

    @property
    def needs_matchings(self) -> bool:
        """Whether a mark can depend on which of two identical items is taken for which."""
        return self.scores_incomplete or not self.method.matches_in_turn

    def _parser_of(self, version: str) -> Parser | None:
        """What is typed for another version holds here too if that has the same items, under other labels."""
        if self._keyed(self.question, version) == self.version:
            return self.parse
        theirs = Items(self.question, version)
        return Parser(theirs) if theirs.has_labels and self.items.has_labels else None

    def _further_orders(self) -> list[RightOrder]:
        typed = {"A": self.question.also_correct} | {
            v: own.also_correct for v, own in self.question.versions.items()
        }
        return [
            further_order(self.items, parser, AcceptedOrder(each) if isinstance(each, str) else each)
            for version, orders in typed.items()
            if orders and (parser := self._parser_of(version))
            for each in orders
        ]

    def _refuse_texts_that_are_labels(self) -> None:
        """A whole answer in texts must hold something that tells it from an answer in labels."""
        if self.items.uses_labels and self.items.uses_texts:
            key = self.items.all[: self.items.n]
            symbols, by_text = self.parse.named([" ".join(item.text or item.name for item in key)])
            if not by_text[0] and symbols[symbols < STRANGE].tolist() != [*range(len(key))]:
                raise XlgenError("ordering.key.clash")

    def _check_handed_out(self, typed: str) -> None:
        reading = self.parse([typed])
        if reading.status[0] != Status.OK or not reading.places.all():
            raise XlgenError("ordering.refusal.bad_order", order=typed)
        is_right = any(
            (np.diff(right.settled(reading.places)[:, 0]) > 0).all() for right in self.right_orders
        )
        if is_right and not reading.distractors_used[0]:
            raise XlgenError("ordering.refusal.handed_out_is_right")

    def _weights(self, parser: Parser) -> Array:
        weights, seen = np.ones((self.items.n, self.items.n)), set()
        for name, weight in self.question.weights.items():
            pair = tuple(sorted(parser.named([name])[0][:-1].tolist()))
            if len(pair) != 2 or not pair[0] < pair[1] < self.items.n or pair in seen:
                raise XlgenError("ordering.refusal.weight_pair", pair=name)
            if not 0 <= weight <= limits.MAX_WEIGHT:
                raise XlgenError("ordering.refusal.weights")
            seen.add(pair)
            weights[pair] = weights[pair[::-1]] = weight
        if not np.triu(weights, 1).any():
            raise XlgenError("ordering.refusal.weights")
        return weights
