"""How many rows and columns the ordering questions get."""

from dataclasses import dataclass

from xlgen.assessment import limits
from xlgen.assessment.question import VERSIONS
from xlgen.assessment.quiz import Quiz
from xlgen.errors import XlgenError
from xlgen.ordering.key.scheme import Scheme, check_own_settings
from xlgen.ordering.question import Ordering

# Each matching of identical items takes a row of Pairs. Where no mark depends on it, fewer are tried.
MATCHINGS_FOR_A_MARK, MATCHINGS_FOR_THE_REST = 48, 8
SPARE_DISTRACTORS = 3
_SHARED_KEYS, _SHARED_ORDERS, _USUAL_ROOM = 56, 112, 10


@dataclass(frozen=True)
class Size:
    """`slots` counts distractors as well as `items`. Each answer has `rows` rows of Pairs."""

    items: int
    slots: int
    rows: int


@dataclass(frozen=True)
class Room:
    """`sizes` go by the question's index. `keys` and `orders` are the rows of the tables on the Keys sheet."""

    sizes: dict[int, Size]
    schemes: dict[int, Scheme]
    keys: int
    orders: int

    @property
    def largest(self) -> Size:
        return Size(self.items, self.slots, 0)

    @property
    def items(self) -> int:
        return max(size.items for size in self.sizes.values())

    @property
    def slots(self) -> int:
        return max(size.slots for size in self.sizes.values())


def _rows(scheme: Scheme, spare: bool) -> int:
    most = MATCHINGS_FOR_A_MARK if scheme.needs_matchings else MATCHINGS_FOR_THE_REST
    if scheme.matchings > most and scheme.needs_matchings:
        raise XlgenError("ordering.key.many_identical")
    return (len(scheme.right_orders) + spare) * (scheme.matchings if scheme.matchings <= most else 1)


def _size(question: Ordering, schemes: list[Scheme], spare: bool) -> Size:
    n = max((scheme.items.n for scheme in schemes), default=limits.MIN_ITEMS)
    items = n if question.room is None else question.room
    if not n <= items <= limits.MAX_ITEMS:
        raise XlgenError("question.room", low=n, limit=limits.MAX_ITEMS)
    distractors = max((len(scheme.items.all) - scheme.items.n for scheme in schemes), default=0)
    slots = max(items + distractors + spare * SPARE_DISTRACTORS, len(question.items))
    rows = max((_rows(scheme, spare) for scheme in schemes), default=1 + spare + len(question.also_correct))
    return Size(items, min(slots, limits.MAX_ITEMS), rows)


def room_for(quiz: Quiz) -> Room:
    sizes: dict[int, Size] = {}
    first_schemes: dict[int, Scheme] = {}
    for index, question in enumerate(quiz.questions):
        if isinstance(question, Ordering):
            try:
                check_own_settings(question)
                schemes = [Scheme(question, version) for version in quiz.versions if question.key]
                sizes[index] = _size(question, schemes, quiz.spare)
            except XlgenError as error:
                raise XlgenError("question.in_question", number=index + 1, problem=error) from error
            first_schemes |= {index: schemes[0]} if schemes else {}
    if quiz.shared_rows:
        keys = min(_SHARED_KEYS, max(2, len(quiz.questions) * len(VERSIONS)))
        orders = min(_SHARED_ORDERS, keys * MATCHINGS_FOR_THE_REST)
        return Room(
            sizes or {0: _size(Ordering(room=_USUAL_ROOM), [], quiz.spare)}, first_schemes, keys, orders
        )
    orders = len(quiz.versions) * sum(size.rows for size in sizes.values()) + MATCHINGS_FOR_THE_REST
    return Room(sizes, first_schemes, max(2, len(quiz.versions) * len(sizes)), orders)
