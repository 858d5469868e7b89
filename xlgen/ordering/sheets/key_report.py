"""What the Questions and Items sheets say back: how the key was understood, and what guessing earns."""

import numpy as np

from xlgen.formula import Expr, cases, flag, fn, join, when
from xlgen.ordering.guessing import EXACT_UP_TO, guessing_levels
from xlgen.ordering.methods import marking_methods
from xlgen.ordering.right_orders import RightOrder
from xlgen.ordering.scheme import Scheme
from xlgen.ordering.sheets import right_orders
from xlgen.ordering.sheets.scoring import Scoring
from xlgen.ordering.sheets.text_steps import shortened
from xlgen.ordering.spelling import CODES

_USUAL_CONTINUITY = "|1000000000|0"


def report_key(scoring: Scoring) -> Expr:
    """Fill in the question's feedback cells, and return its guessing level."""
    key, say = scoring.key, scoring.key.frame.say
    typed, lists = key.inputs.questions.questions[key.index], key.inputs.lists
    spelled = key.work.step("key_in_words", key.spelled_out(key.orders[0].codes))
    weighted = lists["method"].number("lm_weighted")
    extras = [
        when(key.items.spellings.has_ties, say("questions.has_ties")),
        when(key.names.total > key.n, say("questions.has_distractors", count=key.names.total - key.n)),
        when(
            fn.AND(scoring.main.cells.is_weighted, key.method.ne(weighted)), say("questions.weights_unused")
        ),
    ]
    ready = say("questions.ready", count=key.n, key=shortened(spelled, 80)) & join(extras)
    typed.check.content = cases((key.ready, ready), otherwise=key.problem)
    key.inputs.questions.flag_problem(typed.check, key.work.step("has_problem", key.in_use - key.ready))
    shuffled = when(key.texts.shuffled * key.ready, say("items.shuffled", key=spelled))
    key.inputs.items.questions[key.index].check.content = when(
        key.texts.count, fn.IF(key.ready, shuffled, key.problem)
    )
    return _guessing(scoring)


def _guessing(scoring: Scoring) -> Expr:
    """Plain keys are looked up. A richer one has its own figure while it is still the one it was built with."""
    key, say, lists = scoring.key, scoring.key.frame.say, scoring.key.inputs.lists
    typed, scheme = key.inputs.questions.questions[key.index], key.frame.schemes[key.index]
    assert typed.guess is not None
    assert typed.guess_kind is not None
    continuity = "|" & fn.ROUND(key.continuity_alpha * 10**12, 0) & "|" & flag(key.continuity_log10)
    further = join(right.codes for right in key.orders[1:])
    is_raised = fn.OR(key.items.spellings.has_ties, further.ne(""))
    is_altered = fn.AND(key.method.eq(lists["method"].number("continuity")), continuity.ne(_USUAL_CONTINUITY))
    level = lists.guessing(key.n, key.method)
    by_size = fn.IF(key.n <= EXACT_UP_TO, say("questions.exact"), say("questions.estimate"))
    plain_kind = fn.IF(lists.has_closed_form.pick(key.method), say("questions.exact"), by_size)
    is_rich = key.work.step("is_rich", when(key.ready, flag(fn.OR(is_raised, is_altered))))
    kind = fn.IF(is_rich, say("questions.plain_only"), plain_kind)
    if scheme is not None and _is_rich(scheme):
        rows = key.work.table("built_orders", len(key.orders))
        as_built = rows.each("as_built", [_signature(right) for right in scheme.right_orders])
        now = rows.each("as_now", [_signature_now(right, scheme.items.n) for right in key.orders])
        weight = scheme.against(scheme.right_orders[0], np.zeros((scheme.items.n, 0), np.int8)).total_weight
        unchanged = fn.AND(
            is_rich,
            fn.SUM(rows.add("has_changed", fn.IF(fn.EXACT(as_built, now), 0, 1)).all).eq(0),
            continuity.eq(_continuity(scheme)),
            fn.ABS(scoring.main.total_weight - weight) < 1e-6,
        )
        own = key.work.table("own_guessing", len(marking_methods())).each(
            "share", guessing_levels(scheme, marking_methods())
        )
        level, kind = fn.IF(unchanged, own.pick(key.method), level), fn.IF(unchanged, by_size, kind)
    typed.guess_kind.content = when(key.ready, kind)
    guess = key.work.step("guessing", when(key.ready, level))
    typed.guess.content = guess
    return guess


def _is_rich(scheme: Scheme) -> bool:
    return (
        bool(scheme.items.groups) or len(scheme.right_orders) > 1 or _continuity(scheme) != _USUAL_CONTINUITY
    )


def _continuity(scheme: Scheme) -> str:
    return f"|{round(scheme.question.continuity_alpha * 10**12)}|{int(scheme.question.continuity_log10)}"


def _signature(right: RightOrder) -> str:
    leader = {place: group[0] for group in right.groups for place in group}
    leaders = "".join(f",{leader.get(place, place) + 1}" for place in range(len(right.items)))
    return "".join(CODES[item] for item in right.items) + leaders + f"|{round(right.credit * 10**6)}"


def _signature_now(right: right_orders.RightOrder, n: int) -> Expr:
    leaders = join("," & right.leaders.at(place) for place in range(n))
    return when(right.codes.ne(""), right.codes & leaders & "|" & fn.ROUND(right.credit * 10**6, 0))
