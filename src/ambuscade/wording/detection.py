"""Why one creature does or does not notice another."""

from ambuscade.model.events import Cause
from ambuscade.rules.detection import reasons as why
from ambuscade.wording.phrasebook import CAUSES, names, ruling, words

CAUSES.update(
    {
        why.Sighting.ASLEEP: "asleep",
        why.Sighting.UNCONSCIOUS: "unconscious",
        why.Sighting.TOO_FAR: "too far away",
        why.Sighting.NOT_ON_THE_MAP: "not on the map with it",
        why.Sighting.UNSENSED: "out of sight and earshot",
        why.Sighting.FALSE_APPEARANCE: "deceived by its False Appearance",
        why.Sighting.PLAIN_VIEW: "in plain view",
        why.Sighting.LOCATED: "located",
        why.Sighting.STILL_HIDDEN: "still hidden",
        why.Sighting.NOT_HIDDEN: "not hidden",
        why.Sighting.REVEALED: "revealed",
        why.Sighting.NOT_SNEAKING: "not sneaking",
    }
)


def _passive(r: why.PassivePerception) -> str:
    causes = ", ".join((*r.terms.advantages, *r.terms.disadvantages))
    return f"passive Perception {r.score}{f' ({r.plain}; {causes})' if causes else ''}"


def _total(r: why.StealthTotal) -> str:
    clears = "beats" if isinstance(r.against, why.PassivePerception) else "reaches"
    verb = {"clears": clears, "ties": "only ties", "falls-short": "falls short of"}[r.result]
    return f"Stealth {r.total} {verb} {words(r.against)}"


def _group(r: why.GroupCheck) -> str:
    beat = f"{'beat' if isinstance(r.against, why.PassivePerception) else 'reached'} {words(r.against)}"
    if r.carried:
        return f"{r.passed} of {r.size} {beat}, which is enough for the group"
    aside = f" ({names(r.tied)} tied)" if r.tied else ""
    return f"{f'only {r.passed}' if r.passed else 'none'} of {r.size} {beat}{aside}"


def _noticed(r: why.Noticed) -> str:
    """A reason with figures is a clause of its own, and any other describes the creature."""
    describes = isinstance(r.why.against if isinstance(r.why, why.NotLocated) else r.why, Cause)
    return f"{r.creature.name}, {'who is' if describes else 'since'} {words(r.why)}"


ruling(why.PassivePerception, _passive)
ruling(why.HideDC, lambda r: f"the {r.dc} that hiding needs")
ruling(why.NotLocated, lambda r: f"not located; {words(r.against)}")
ruling(why.StealthTotal, _total)
ruling(why.GroupCheck, _group)
ruling(why.Noticed, _noticed)
