"""The commands for attacks, spells and the other actions of a stat block."""

from ambuscade.commands import slots
from ambuscade.commands.acting import ACTIONS
from ambuscade.commands.declaring import Call, command, number
from ambuscade.commands.lines import spelled, who
from ambuscade.commands.slots import Reading
from ambuscade.model.abilities import ABILITY_NAMES
from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.errors import OpenRefusal, did_you_mean
from ambuscade.model.words import quoted, slug
from ambuscade.rules.combat import checks
from ambuscade.rules.combat.actions import (
    DeclareAttack,
    DeclareSpell,
    Disengage,
    Dodge,
    Escape,
    Help,
    Maneuver,
    TakeLegendary,
)
from ambuscade.rules.combat.attack import Edge
from ambuscade.rules.combat.using.aims import Aim
from ambuscade.rules.combat.using.moves import CastSpell, UseAction
from ambuscade.rules.combat.using.repertoire import action_named, actions_of, spells_of
from ambuscade.rules.effects.concentration import Concentrate
from ambuscade.rules.effects.spellbook import spell_named, spell_names
from ambuscade.rules.ruleset import rules_of

EDGES: tuple[Edge, ...] = ("advantage", "disadvantage")
AIMED = "[on TARGETS] [at|toward SQUARE] [with CHOICE] [advantage|disadvantage]"


def _actor(reading: Reading) -> list[Creature]:
    named = [match.creatures[0] for word in reading.words[1:] if (match := reading.names.find(word.text))]
    return named[:1]


def _actions(reading: Reading) -> list[str]:
    return [
        one.name for actor in _actor(reading) for one in actions_of(reading.encounter, actor) if one.kind != "trait"
    ]


def _spells(reading: Reading) -> list[str]:
    own = [spell.name for actor in _actor(reading) for spell in spells_of(reading.encounter, actor)]
    return list(dict.fromkeys((*own, *spell_names(reading.encounter))))


SLOTS = {
    "ACTION": slots.text("the name of an action", _actions, most=500),
    "SPELL": slots.text("the spell's name", _spells),
    "TARGETS": slots.SEVERAL,
    "CHOICE": slots.text("one of the action's choices", _actions),
    "N": number("a spell level", 1, 9),
}


def _aim(call: Call, action: Action) -> Aim:
    """A side or a shared name leaves out the dead and, if the action does harm, whoever takes it."""
    actor = call["NAME"]
    targets: list[Creature] = []
    is_hostile = action.is_harmful or bool(action.makes) or action.is_bare
    for match in call.get("TARGETS", []):
        members = [
            one for one in match.creatures if not (one.reserve or one.is_dead or (is_hostile and one.id == actor.id))
        ]
        if match.is_group and not members:
            raise OpenRefusal(f"Nobody of `{match.label}` is left to aim at.")
        targets += members if match.is_group else match.creatures
    return Aim(tuple(targets), call.get("SQUARE"), call.choice(EDGES), call.get("CHOICE", ""))


def _aimed(aim: Aim) -> str:
    words = (
        aim.targets and f"on {who(*aim.targets)}",
        aim.square and f"at {aim.square}",
        aim.choice and f"with {_in_quotes(aim.choice)}",
        aim.edge,
    )
    return "".join(f" {word}" for word in words if word)


def _in_quotes(name: str) -> str:
    """Always, so that no name is taken for a keyword."""
    return '"' + quoted(name).strip('"') + '"'


@command("attack NAME TARGET", topic=ACTIONS, example="attack Wren Bandit1", who="own-turn")
def attack(call: Call) -> None:
    """Declares an attack: it spends the action, rolls nothing, and may be repeated.

    In a fight it reveals the attacker. In Stealth Initiative it is a takedown, which starts no fight.
    """
    call.play(DeclareAttack(call["NAME"], call["TARGET"]))


@command(f"use NAME ACTION {AIMED}", topic=ACTIONS, example="use Bandit1 scimitar on Wren", who="any-time", slots=SLOTS)
def use(call: Call) -> None:
    """Rolls an action from the stat block, and leaves a result to `apply`.

    `at` centres an area, and `toward` aims a cone or a line. A Multiattack goes to its targets in turn, and `with`
    picks a weapon where it has a choice. Out of reach or uses, the GM is warned and a player is refused.
    """
    action = action_named(call.encounter, call["NAME"], call["ACTION"])
    call.play(UseAction(call["NAME"], action, _aim(call, action), call.seat is not None, call.bestiary))


@command(
    f"cast NAME [SPELL] [level N] {AIMED} [silent] [bonus] [concentrating]",
    topic=ACTIONS,
    example="cast Wren sleep",
    who="any-time",
    slots=SLOTS,
)
def cast(call: Call) -> None:
    """Casts a spell, spends its slot, and leaves a result to `apply`. It is as loud as speech unless it is `silent`.

    Without `level` it takes the lowest slot that is left. Words that name no spell are only a label. With `bonus` it
    takes the bonus action, and with `concentrating` the caster concentrates on it whatever the spell says.
    """
    caster, label, silent, bonus = call["NAME"], call.get("SPELL", ""), "silent" in call, "bonus" in call
    if spell := spell_named(call.encounter, label) if label else None:
        aim, strict = _aim(call, spell.action), call.seat is not None
        call.play(CastSpell(caster, spell, aim, call.get("N"), strict, silent, bonus, call.bestiary))
    elif "TARGETS" in call or "SQUARE" in call:
        advice = did_you_mean(label, spell_names(call.encounter)) or "to cast it by hand, name no target."
        raise OpenRefusal(f"`{label}` is not a spell that Ambuscade knows; {advice}")
    else:
        call.play(DeclareSpell(caster, label, silent, bonus, strict=call.seat is not None))
    if "concentrating" in call and not (spell and spell.concentration):
        call.play(Concentrate(call.step.now(caster), label or "a spell"))


@command(f"legendary NAME [ACTION] {AIMED}", topic=ACTIONS, example="legendary Dragon tail", slots=SLOTS)
def legendary(call: Call) -> None:
    """Spends a legendary action at the end of another's turn, and rolls it as `use` does."""
    action = action_named(call.encounter, call["NAME"], call["ACTION"], "legendary") if "ACTION" in call else None
    call.play(TakeLegendary(call["NAME"], action, _aim(call, action) if action else Aim()))


@command("dodge NAME", topic=ACTIONS, example="dodge Wren", who="own-turn")
def dodge(call: Call) -> None:
    """Spends the action on defence, until its next turn starts."""
    call.play(Dodge(call["NAME"]))


@command("disengage NAME", topic=ACTIONS, example="disengage Wren", who="own-turn")
def disengage(call: Call) -> None:
    """Spends the action, so that this turn's movement provokes no opportunity attack."""
    call.play(Disengage(call["NAME"]))


@command("assist NAME TARGET", topic=ACTIONS, example="assist Wren Borin", who="own-turn")
def assist(call: Call) -> None:
    """Takes the Help action, for the ally's next attack or check."""
    call.play(Help(call["NAME"], call["TARGET"]))


@command(
    "maneuver NAME KIND on TARGET",
    topic=ACTIONS,
    example="maneuver Wren grapple on Bandit1",
    who="own-turn",
    slots={"KIND": slots.text("a maneuver", lambda reading: rules_of(reading.encounter).combat.attacks.maneuvers)},
)
def maneuver(call: Call) -> None:
    """Rolls a `grapple`, a `shove` or a `trip` that knocks prone, a `push`, or a Pathfinder combat maneuver."""
    call.play(Maneuver(call["NAME"], slug(call["KIND"]), call["TARGET"], strict=call.seat is not None))


@command("escape NAME", topic=ACTIONS, example="escape Wren", who="own-turn")
def escape(call: Call) -> None:
    """Spends the action on a check against the escape DC of a grapple, a web or the like."""
    call.play(Escape(call["NAME"]))


@command(
    "check WHO SKILL [save] [dc DC] [advantage|disadvantage]",
    topic=ACTIONS,
    example="check foes dex save dc 15",
    slots={"SKILL": slots.text("a skill or an ability", lambda reading: [*checks.SKILL_CHECKS, *ABILITY_NAMES])},
)
def check(call: Call) -> None:
    """Rolls a skill, an ability check or, with `save`, a saving throw.

    A skill that the sheet lacks uses its ability. `fortitude`, `reflex` and `will` are the con, dex and wis saves.
    """
    for creature in call.who():
        checks.make_check(
            call.step, creature, call["SKILL"], save="save" in call, dc=call.get("DC"), edge=call.choice(EDGES)
        )


def _cast_line(move: CastSpell) -> str:
    level = f" level {move.level}" if move.level else ""
    manner = " silent" * move.silent + " bonus" * move.bonus
    return f"cast {who(move.creature)} {_in_quotes(move.spell.name)}{level}{_aimed(move.aim)}{manner}"


def _declared_line(move: DeclareSpell) -> str:
    label = f" {_in_quotes(move.label)}" if move.label else ""
    return f"cast {who(move.caster)}{label}{' silent' * move.silent}{' bonus' * move.bonus}"


def _legendary_line(move: TakeLegendary) -> str:
    return (
        f"legendary {who(move.creature)}{f' {_in_quotes(move.action.name)}' if move.action else ''}{_aimed(move.aim)}"
    )


spelled(DeclareAttack, lambda move: f"attack {who(move.attacker, move.target)}")
spelled(UseAction, lambda move: f"use {who(move.creature)} {_in_quotes(move.action.name)}{_aimed(move.aim)}")
spelled(CastSpell, _cast_line)
spelled(DeclareSpell, _declared_line)
spelled(TakeLegendary, _legendary_line)
spelled(Dodge, lambda move: f"dodge {who(move.creature)}")
spelled(Disengage, lambda move: f"disengage {who(move.creature)}")
spelled(Help, lambda move: f"assist {who(move.creature, move.ally)}")
spelled(Maneuver, lambda move: f"maneuver {who(move.creature)} {move.kind} on {who(move.target)}")
spelled(Escape, lambda move: f"escape {who(move.creature)}")
