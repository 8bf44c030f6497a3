"""What a sneaker's phone says of its hiding. It speaks only of opponents that the party can see."""

from dataclasses import dataclass
from typing import Literal

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.words import listed


@dataclass(frozen=True, slots=True)
class HidingShown:
    state: Literal["hidden", "suspected", "found"]
    headline: str
    detail: str


def hiding_shown(encounter: Encounter, own: Creature) -> HidingShown | None:
    known = encounter.knowledge
    hiding = known.hiding.get(own.id)
    if not hiding:
        return None

    def names(creatures: tuple[int, ...]) -> str:
        return listed((known.labels[identity] for identity in creatures), most=4)

    if hiding.found_by:
        still = f"Still hidden from {names(hiding.hidden_from)}." if hiding.hidden_from else ""
        return HidingShown("found", f"Spotted by {names(hiding.found_by)}", still)
    if hiding.stirred:
        return HidingShown("suspected", "Still hidden, but only just", f"{names(hiding.stirred)} noticed something.")
    whom = f"From {names(hiding.hidden_from)}." if hiding.hidden_from else "As far as you can tell."
    return HidingShown("hidden", "You are hidden", whom)
