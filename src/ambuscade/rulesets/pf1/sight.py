"""What an attacker and its target can see of each other: concealment, and being caught off guard."""

from typing import NamedTuple

from ambuscade.rules.combat.attack import Attack
from ambuscade.rules.detection.senses import exposure, feels, is_invisible_to, seen_as
from ambuscade.rules.effects.modifiers import has_special, is_immune


class Concealment(NamedTuple):
    percent: int = 0
    cause: str = ""


PARTIAL, TOTAL = 20, 50


def is_off_guard(attack: Attack) -> bool:
    encounter, target = attack.encounter, attack.target
    is_denied = encounter.part_of(target).flat_footed or has_special(encounter, target, "denied-dexterity")
    return is_denied or gains_by_being_unseen(attack)


def gains_by_being_unseen(attack: Attack) -> bool:
    if not attack.attacker_unseen or is_immune(attack.encounter, attack.target, "unseen-attackers"):
        return False
    return not (attack.is_melee and attack.target.has("blind-fight"))


def concealment(attack: Attack) -> Concealment:
    """Tremorsense and blindsense find a creature, but do not show it."""
    encounter, attacker, target = attack.encounter, attack.attacker, attack.target
    if attack.target_unseen == "hidden":
        return Concealment(TOTAL, "a hidden target")
    exposed = exposure(encounter, attacker, target)
    senses = exposed.senses._replace(
        tremorsense=0, blindsight=exposed.senses.blindsight * (not attacker.has("blindsense"))
    )
    exposed = exposed._replace(in_front=True, senses=senses)
    if feels(attacker, exposed):
        return Concealment()
    if attacker.is_under("blinded"):
        return Concealment(TOTAL, "being blinded")
    if is_invisible_to(encounter, target, attacker, exposed):
        return Concealment(TOTAL, "an invisible target")
    light = seen_as(attacker, exposed)
    if light == "dark":
        return Concealment(TOTAL, "darkness" if exposed.line else "an unseen target")
    if exposed.hazy:
        return Concealment(PARTIAL, "haze")
    has_darkvision = 0 < senses.darkvision >= (exposed.feet or 0)
    return Concealment(PARTIAL, "dim light") if light == "dim" and not has_darkvision else Concealment()
