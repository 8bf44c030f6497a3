"""A monster's proposed turn, and the next best ones, as the GM's map draws them."""

from typing import TypedDict

from ambuscade.geometry.masks import pack
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import Square
from ambuscade.rules.areas.aiming import squares_of
from ambuscade.tactics.combat.proposing import proposed_tactics
from ambuscade.wording import words


class DrawnTactic(TypedDict):
    """Creatures are given by their tokens' ids. `area` is empty for a tactic that has none."""

    creature: int
    path: tuple[Square, ...]
    targets: list[int]
    area: str
    why: str


def drawn_tactics(encounter: Encounter) -> list[DrawnTactic]:
    return [
        DrawnTactic(
            creature=tactic.creature.id,
            path=tactic.path,
            targets=[one.id for one in tactic.targets if one.id != tactic.creature.id],
            area=pack(squares_of(encounter, tactic.area)) if tactic.area else "",
            why=words(tactic.why),
        )
        for tactic in proposed_tactics(encounter)
    ]
