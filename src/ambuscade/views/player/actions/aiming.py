"""The ways in which a player may aim one action or spell, at those whom the party knows of."""

from collections.abc import Callable, Iterator

from ambuscade.commands import line_of
from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rules.areas.cover import cover_between
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.combat.using.aims import Aim, spreads_from_its_user
from ambuscade.rules.moves import Move, why_not
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.player.actions.menu import MenuItem, SeveralTargets
from ambuscade.wording import refusal_words

Aimed = Callable[[Aim], Move]


def ways_to_aim(
    scene: Encounter, own: Creature, action: Action, aimed: Aimed, verb: str, choice: str = ""
) -> tuple[tuple[MenuItem, ...], SeveralTargets | None]:
    """An area is aimed on the map. Without one, the player ticks whom it catches."""
    unaimed = aimed(Aim(choice=choice))
    if refusal := why_not(scene, unaimed):
        return (MenuItem(verb, refusal_words(refusal)),), None
    line = line_of(unaimed)
    if scene.map and own.at and spreads_from_its_user(action):
        return (MenuItem(verb, line=line),), None
    if scene.map and own.at and (action.area or action.teleport or action.unlocks or action.summons):
        return (MenuItem("Aim on the map", aim=line),), None
    if needs_no_target(action):
        return (MenuItem(verb, line=line),), None
    likely = list(_likely(scene, own, action))
    targets = tuple(target_item(scene, own, one, aimed(Aim((one,), choice=choice))) for one in likely)
    pair = tuple(one for one, item in zip(likely, targets, strict=True) if item.line)[:2]
    nobody: tuple[MenuItem, ...] = (MenuItem("On nobody", line=line),)
    if action.is_harmful or action.heal or action.makes:
        nobody = ()
    if action.is_attack and own.at and _may_hide_foes(scene, own):
        nobody = (MenuItem("Aim at a square", "For a foe that you cannot see", aim=line),)
    most = None if action.area or action.makes else action.targets or action.rays
    if most == 1 or len(pair) < 2 or why_not(scene, aimed(Aim(pair, choice=choice))):
        return (*targets, *nobody) or (MenuItem(verb, "There is nobody in sight to aim at."),), None
    return nobody, SeveralTargets(f"{line} on", verb, most, targets)


def _may_hide_foes(scene: Encounter, own: Creature) -> bool:
    is_obscured = any(zone.effect.darkness or zone.effect.obscures == "heavily" for zone in scene.fixtures.zones)
    return is_obscured or scene.setting.light == "dark" or own.is_under("blinded")


def needs_no_target(action: Action) -> bool:
    is_own = action.effects and all(effect.on_self for effect in action.effects) and not action.is_harmful
    is_placed = action.summons or action.teleport or action.unlocks
    return bool(action.span.on_self or is_own or is_placed or action.extra_action or action.is_bare)


def target_item(scene: Encounter, own: Creature, target: Creature, move: Move) -> MenuItem:
    if refusal := why_not(scene, move):
        return MenuItem(target.name, refusal_words(refusal))
    return MenuItem(target.name, "You" if target.id == own.id else whereabouts(scene, own, target), line=line_of(move))


def whereabouts(scene: Encounter, own: Creature, target: Creature) -> str:
    """Such as "30 ft, half cover". It is empty without a map."""
    feet = feet_between(scene, own, target)
    if feet is None:
        return ""
    cover = cover_between(scene, own, target).degree
    return f"{feet} ft" if cover == "none" else f"{feet} ft, {rules_of(scene).combat.covers[cover]}"


def _likely(scene: Encounter, own: Creature, action: Action) -> Iterator[Creature]:
    """Those that it is meant for come first, and the nearest of them. An attack is not offered against the party."""
    is_hostile, is_attack = action.is_harmful or bool(action.makes), action.is_attack or bool(action.makes)

    def rank(one: Creature) -> tuple[bool, bool, int]:
        is_meant = own.opposes(one) if is_hostile else one.side == own.side
        return not is_meant, one.is_fallen == is_hostile, feet_between(scene, own, one) or 0

    for one in sorted(scene.present if "dead" in action.cures else scene.living, key=rank):
        if not (is_attack and one.side == own.side) and not (is_hostile and one.id == own.id):
            yield one
