"""Armour class, in each of its kinds, and combat maneuver defense."""

from typing import NamedTuple

from ambuscade.model.abilities import Size, ability_modifier
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.rolls import Tally, Term
from ambuscade.model.sheet import Sheet
from ambuscade.rules.effects.bearing import Given
from ambuscade.rules.effects.figures import ANYWHERE, Situation, applying, score_change, stacked
from ambuscade.rulesets.pf1.stacking import ALWAYS_STACK

SIZE_MODIFIERS: dict[Size, int] = {
    "fine": 8,
    "diminutive": 4,
    "tiny": 2,
    "small": 1,
    "medium": 0,
    "large": -1,
    "huge": -2,
    "gargantuan": -4,
    "colossal": -8,
}
"""To AC and attacks. CMB and CMD take the opposite."""
SOLID = ("armor", "shield", "natural", "armor-enhancement", "shield-enhancement", "natural-enhancement")
"""The bonuses that a touch gets past."""


class Guard(NamedTuple):
    """How a target meets an attack. Force armour stops a touch that is `ghostly`."""

    situation: Situation = ANYWHERE
    is_off: bool = False
    touch: bool = False
    ghostly: bool = False


def modifier_of(score: int) -> int:
    """A score of 0 is one that the creature does not have."""
    return ability_modifier(score) if score else 0


def armour_class(encounter: Encounter, target: Creature, guard: Guard) -> Tally | None:
    sheet = target.sheet
    if sheet.ac is None:
        return None

    def counts(given: Given) -> bool:
        is_force = guard.ghostly and "force-armor" in given.giver.feature.special
        return not (guard.touch and given.modifier.type in SOLID) or is_force

    own = {kind: bonus for kind, bonus in sheet.ac_parts.items() if not (guard.touch and kind in SOLID)}
    bonuses = stacked(encounter, filter(counts, _guarding(encounter, target, guard)))
    return Tally(
        (_touch_ac(sheet, sheet.ac) if guard.touch else sheet.ac) - _agility(sheet) * guard.is_off,
        (*_beside_its_own(bonuses, own), *_dexterity(encounter, target, guard.is_off)),
        f"{'flat-footed ' * guard.is_off}{'touch ' * guard.touch}AC",
    )


def maneuver_defense(encounter: Encounter, target: Creature, guard: Guard, kind: str = "") -> Tally:
    """Penalties to AC count, and so do the bonuses that a touch would meet."""
    sheet = target.sheet
    usual = sheet.cmd
    if usual is None:
        scores = modifier_of(sheet.strength) + modifier_of(sheet.dex)
        usual = 10 + (sheet.bab or 0) + scores - SIZE_MODIFIERS[sheet.size]
    base = sheet.cmd_against.get(kind, usual + 2 * target.has(f"improved-{kind}"))
    found = [given for given in _guarding(encounter, target, guard) if given.modifier.type not in (*SOLID, "size")]
    bonuses = stacked(encounter, found + applying(encounter, target, "cmd", guard.situation))
    return Tally(
        base - _agility(sheet) * guard.is_off,
        (
            *_beside_its_own(bonuses, {kind: bonus for kind, bonus in sheet.ac_parts.items() if kind not in SOLID}),
            *score_change(encounter, target, "str"),
            *_dexterity(encounter, target, guard.is_off),
        ),
        f"{'flat-footed ' * guard.is_off}CMD",
    )


def _guarding(encounter: Encounter, target: Creature, guard: Guard) -> list[Given]:
    found = applying(encounter, target, "ac", guard.situation)
    return [given for given in found if given.modifier.type != "dodge"] if guard.is_off else found


def _touch_ac(sheet: Sheet, ac: int) -> int:
    if sheet.touch_ac is not None:
        return sheet.touch_ac
    if sheet.ac_parts:
        return ac - sum(bonus for kind, bonus in sheet.ac_parts.items() if kind in SOLID)
    return min(ac, 10 + modifier_of(sheet.dex) + SIZE_MODIFIERS[sheet.size])


def _agility(sheet: Sheet) -> int:
    """What it loses off guard. With Uncanny Dodge, the flat-footed AC on a sheet does not say."""
    if sheet.ac is not None and sheet.flat_footed_ac is not None:
        has_no_such_state = "uncanny-dodge" in sheet.features or "improved-uncanny-dodge" in sheet.features
        if sheet.flat_footed_ac < sheet.ac or not has_no_such_state:
            return sheet.ac - sheet.flat_footed_ac
    return max(0, sheet.ac_parts.get("dex", modifier_of(sheet.dex))) + sheet.ac_parts.get("dodge", 0)


def _beside_its_own(bonuses: tuple[Term, ...], own: dict[str, int]) -> list[Term]:
    """A bonus takes the place of a lower one of its type that is in the sheet's figure."""
    terms = []
    for term in bonuses:
        had = own.get(term.type, 0) if term.amount > 0 and term.type not in (*ALWAYS_STACK, "size") else 0
        if had >= term.amount > 0:
            terms.append(replace(term, amount=0, unstacked=term.amount))
        else:
            terms += [term, *[Term(f"its own {term.type} bonus, which does not stack", -had)] * (had > 0)]
    return terms


def _dexterity(encounter: Encounter, target: Creature, is_off_guard: bool) -> list[Term]:
    """Off guard only a penalty counts, and armour that caps the bonus goes on capping it."""
    usual = modifier_of(target.sheet.dex)
    worn = target.sheet.ac_parts.get("dex", usual)
    terms = []
    for term in score_change(encounter, target, "dex"):
        now = usual + term.amount
        cap = 0 if is_off_guard else worn if worn < usual else max(usual, now)
        if change := min(cap, now) - min(cap, usual):
            terms.append(replace(term, amount=change))
    return terms
