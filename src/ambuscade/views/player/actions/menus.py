"""The menus for a character's attacks, spells and features. All are drawn from the scene as the party knows it."""

from collections.abc import Iterator
from dataclasses import replace

from ambuscade.commands import line_of
from ambuscade.model.action import Action
from ambuscade.model.creature import NEUTRAL, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.spell import Spell
from ambuscade.model.words import slug
from ambuscade.rules.combat.actions import DeclareAttack, Help, Maneuver
from ambuscade.rules.combat.using.aims import Aim
from ambuscade.rules.combat.using.moves import CastSpell, UseAction
from ambuscade.rules.combat.using.repertoire import actions_of, casting_of, spells_of
from ambuscade.rules.combat.using.uses import slots_left, uses_left
from ambuscade.rules.moves import Move, is_legal, why_not
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.player.actions.aiming import needs_no_target, target_item, ways_to_aim, whereabouts
from ambuscade.views.player.actions.menu import Menu, MenuItem, MenuName, figures_of
from ambuscade.wording import refusal_words

NO_FIGHT_YET = "Ask the GM to start the fight."


def menu_for(scene: Encounter, own: Creature, name: MenuName) -> Menu | None:
    """None if there is no longer such a thing."""
    match name.kind:
        case "attacks":
            return Menu(name, "Attack", tuple(_attacks(scene, own)))
        case "spells":
            spells = (_spell_item(scene, own, spell) for spell in spells_of(scene, own))
            return Menu(name, "Cast", (*_stances(scene, own, for_spells=True), *spells))
        case "maneuvers":
            kinds = rules_of(scene).combat.attacks.maneuvers
            return Menu(
                name, "Maneuver", tuple(MenuItem(_titled(one), opens=MenuName("maneuver", one)) for one in kinds)
            )
        case "maneuver":
            items = (target_item(scene, own, one, Maneuver(own, name.name, one, True)) for one in strangers(scene, own))
            return Menu(name, f"{_titled(name.name)} whom?", tuple(items), back=MenuName("maneuvers"))
        case "declare":
            items = (target_item(scene, own, one, DeclareAttack(own, one)) for one in strangers(scene, own))
            text = "Roll it at the table, and tell the GM."
            return Menu(name, "Attack whom?", tuple(items), text, back=MenuName("attacks"))
        case "help":
            items = (target_item(scene, own, move.ally, move) for move in Help.candidates(scene, own))
            return Menu(name, "Help whom?", tuple(items))
        case "use":
            return next(
                (_use(scene, own, one, name) for one in actions_to_take(scene, own) if one.name == name.name), None
            )
        case "cast":
            return next((_cast(scene, own, one, name) for one in spells_of(scene, own) if one.name == name.name), None)
        case "target":
            return next(
                (_against(scene, own, one, name) for one in strangers(scene, own) if one.name == name.name), None
            )


def strangers(scene: Encounter, own: Creature) -> list[Creature]:
    """Foes first."""
    return sorted((one for one in scene.living if one.side != own.side), key=lambda one: one.side == NEUTRAL)


def actions_to_take(scene: Encounter, own: Creature) -> list[Action]:
    """One with a trigger is offered when that happens."""
    return [one for one in actions_of(scene, own) if one.kind not in ("trait", "lair", "legendary") and not one.trigger]


def is_weapon(action: Action) -> bool:
    return action.is_attack or bool(action.makes)


def action_item(scene: Encounter, own: Creature, action: Action) -> MenuItem:
    uses = uses_left(scene, own).get(action.shares or action.name)
    note = ", ".join(filter(None, (_time(scene, action), uses and f"{uses.left} left")))
    item = MenuItem(action.name, note, figures_of(scene, own, action), opens=MenuName("use", action.name))
    return _if_possible(scene, item, action, UseAction(own, action, strict=True))


def _if_possible(scene: Encounter, item: MenuItem, action: Action, move: Move) -> MenuItem:
    if scene.is_exploring and (action.is_harmful or action.makes):
        return replace(item, note=NO_FIGHT_YET, opens=None)
    refusal = why_not(scene, move)
    return replace(item, note=refusal_words(refusal), opens=None) if refusal else item


def _stances(scene: Encounter, own: Creature, *, for_spells: bool) -> Iterator[MenuItem]:
    """What is chosen first, such as Power Attack."""
    for action in actions_to_take(scene, own) if scene.in_combat else ():
        move, label = UseAction(own, action, strict=True), action.name
        if (
            action.effects
            and "stance" in action.tags
            and ("guards-casting" in action.tags) == for_spells
            and is_legal(scene, move)
        ):
            effect = action.effects[0]
            does = effect.gives.description if effect.gives else ""
            is_on = own.is_under(slug(effect.name))
            yield MenuItem(label, "On", does) if is_on else MenuItem(label, "Choose first", does, line_of(move))


def _attacks(scene: Encounter, own: Creature) -> Iterator[MenuItem]:
    yield from (action_item(scene, own, one) for one in actions_to_take(scene, own) if is_weapon(one))
    yield from _stances(scene, own, for_spells=False)
    if any(is_legal(scene, DeclareAttack(own, one)) for one in strangers(scene, own)):
        yield MenuItem("Something else", "Rolled at the table", opens=MenuName("declare"))


def _spell_item(scene: Encounter, own: Creature, spell: Spell) -> MenuItem:
    action, level = casting_of(scene, own, spell).action, spell.level_for(own.sheet)
    slots = slots_left(own).get(level)
    heading = f"Level {level}{f' · {slots.left} of {slots.most} slots' if slots else ''}" if level else "Cantrips"
    note = ", ".join(filter(None, (_time(scene, action), "Concentration" * spell.concentration)))
    item = MenuItem(
        spell.name, note, figures_of(scene, own, action), opens=MenuName("cast", spell.name), heading=heading
    )
    return _if_possible(scene, item, action, CastSpell(own, spell, strict=True))


def _use(scene: Encounter, own: Creature, action: Action, name: MenuName) -> Menu:
    verb = "Attack" if is_weapon(action) else "Use it"
    items, several = ways_to_aim(scene, own, action, lambda aim: UseAction(own, action, aim, True), verb, name.choice)
    text = _sentences(figures_of(scene, own, action), action.summary or action.text)
    back = MenuName("attacks") if is_weapon(action) else None
    return Menu(name, action.name, items, text, _choices(action, name), several, back)


def _cast(scene: Encounter, own: Creature, spell: Spell, name: MenuName) -> Menu:
    casting = casting_of(scene, own, spell, name.level, name.choice)
    action, name = casting.action, replace(name, level=name.level or casting.slot)
    items, several = ways_to_aim(
        scene, own, action, lambda aim: CastSpell(own, spell, aim, name.level, True), "Cast", name.choice
    )
    levels = tuple(
        (f"Level {level}", replace(name, level=level))
        for level, slots in slots_left(own).items()
        if casting.slot and slots.left and is_legal(scene, CastSpell(own, spell, level=level, strict=True))
    )
    ends = f"This ends your {own.concentration}" if spell.concentration and own.concentration else ""
    text = _sentences(
        figures_of(scene, own, action) if name.level and name.level > spell.level else "", spell.text, ends
    )
    tabs = (levels,) * (len(levels) > 1) + _choices(action, name)
    return Menu(name, spell.name, items, text, tabs, several, MenuName("spells"))


def _against(scene: Encounter, own: Creature, target: Creature, name: MenuName) -> Menu | None:
    """For a tap on its token: all that could strike it from here."""
    aim, moves = Aim((target,)), list[tuple[Action, Move]]()
    for action in actions_to_take(scene, own):
        moves.append((action, UseAction(own, action, aim, True)))
    for spell in spells_of(scene, own):
        moves.append((casting_of(scene, own, spell).action, CastSpell(own, spell, aim, strict=True)))
    items = tuple(
        MenuItem(action.name, _slot(scene, move), figures_of(scene, own, action), line_of(move))
        for action, move in moves
        if (action.is_harmful or action.makes) and not (action.area or action.trigger or needs_no_target(action))
        if is_legal(scene, move)
    )
    return Menu(name, target.name, items, whereabouts(scene, own, target)) if items and scene.turn else None


def _slot(scene: Encounter, move: Move) -> str:
    slot = move.casting(scene).slot if isinstance(move, CastSpell) else None
    return f"Level {slot} slot" if slot else ""


def _choices(action: Action, name: MenuName) -> tuple[tuple[tuple[str, MenuName], ...], ...]:
    names = action.alternatives
    return (tuple((one, replace(name, choice=one)) for one in names),) if names else ()


def _time(scene: Encounter, action: Action) -> str:
    return "" if action.kind == "action" else rules_of(scene).vocabulary.action_kinds.get(action.kind, "")


def _titled(kind: str) -> str:
    return kind.replace("-", " ").capitalize()


def _sentences(*parts: str) -> str:
    return " ".join(part if part.endswith(".") else f"{part}." for part in parts if part)
