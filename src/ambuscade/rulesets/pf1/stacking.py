"""Bonuses of one type do not stack."""

from collections.abc import Sequence

from ambuscade.model.rolls import Term

ALWAYS_STACK = ("", "dodge", "circumstance")


def best_of_each_type(terms: Sequence[Term]) -> list[Term]:
    """The highest bonus of each type counts, and the worst penalty. Of equals, the first does."""
    best: dict[tuple[str, bool], Term] = {}
    for term in terms:
        kind = term.type, term.amount > 0
        best[kind] = max(best.get(kind, term), term, key=lambda one: abs(one.amount))
    return [term for term in terms if term.type in ALWAYS_STACK or term is best[term.type, term.amount > 0]]
