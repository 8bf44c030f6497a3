"""What an action or a spell would do if it were aimed at a square, before anything is rolled."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from ambuscade import wording
from ambuscade.commands.declaring import Call
from ambuscade.commands.lines import who
from ambuscade.commands.parsing import parse
from ambuscade.geometry.masks import Mask, pack, unpack
from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import Bestiary
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.records import replace
from ambuscade.model.square import Square
from ambuscade.model.words import listed, sentence
from ambuscade.rules.areas.aiming import origin_of
from ambuscade.rules.areas.cover import cover_between
from ambuscade.rules.areas.distance import body_of, feet_between
from ambuscade.rules.combat.results.forecast import forecast
from ambuscade.rules.combat.using.aims import Aim, Strike, strikes_of
from ambuscade.rules.combat.using.moves import CastSpell, UseAction
from ambuscade.rules.combat.using.repertoire import action_named, actions_of
from ambuscade.rules.dungeon.listening import who_would_hear_a_noise
from ambuscade.rules.effects.spellbook import spell_named
from ambuscade.rules.knowledge.known_scene import known_scene
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.moves import why_not
from ambuscade.rules.step import NO_DICE, Step
from ambuscade.views.map.exposure import percent
from ambuscade.wording.combat.dice import edge_words
from ambuscade.wording.dungeon import group_name


class Ring(TypedDict):
    at: Square
    width: int
    is_ally: bool


class Row(NamedTuple):
    name: str
    words: str
    is_ally: bool = False
    """One of its own side whom it would harm."""


class AimPreview(TypedDict):
    """`line` carries it out."""

    area: str
    source: Square | None
    rings: list[Ring]
    rows: list[Row]
    words: str
    warning: str
    line: str | None


def aim_preview(
    encounter: Encounter, line: str, squares: Sequence[Square], bestiary: Bestiary, seat: str | None = None
) -> AimPreview:
    """`line` is a `use`, `cast` or `legendary` with no target. The last square is the one pointed at.

    A seat's is worked out on what the party knows, and has no chances, since those would give a foe's figures away.
    """
    command, call = parse(Step(encounter, NO_DICE), line, bestiary, seat)
    scene = known_scene(encounter) if seat else encounter
    require_ground(scene, *squares)
    move, action = _unaimed(scene, command.name, call)
    actor, square = move.creature, squares[-1]
    shown = AimPreview(area="", source=actor.at, rings=[], rows=[], words=action.name, warning="", line=None)
    if action.area or action.teleport or action.summons or action.unlocks or action.noise_at_target:
        aim, is_pointed = Aim(square=square), bool(action.area and action.area.shape in ("cone", "line"))
        line += f" {'toward' if is_pointed else 'at'} {square}"
    elif targets := tuple(one for at in squares for one in _standing_on(scene, at)[:1]):
        aim = Aim(targets)
        line += f" on {who(*targets)}"
    elif seat and action.is_attack:
        aim = Aim(square=square)
        line += f" at {square}"
    else:
        return shown | {"words": f"{action.name}: choose a creature"}
    move = replace(move, aim=aim)
    if refusal := why_not(scene, move):
        return shown | {"warning": sentence(wording.refusal_words(refusal))}
    strikes = strikes_of(scene, actor, action, aim, is_spell=isinstance(move, CastSpell))
    shown |= {"line": line, "words": f"{action.name}, {feet_between(scene, actor, square) or 0} ft away"}
    explored = _explored(scene) if seat else None
    origins = [origin_of(one.template) for one in strikes if one.template]
    if explored is not None and not all(explored[y, x] for x, y in origins):
        # The area's shape would show walls that nobody has seen.
        return shown | {"warning": "You have not seen that ground, so you cannot tell who would be caught."}
    if template := next((one.template for one in strikes if one.template), None):
        shown["area"] = pack(require_ground(scene).area(template) & (True if explored is None else explored))
    firsts = {target.id: (target, one) for one in reversed(strikes) for target in one.targets}
    for target, strike in sorted(firsts.values(), key=lambda pair: pair[0].side != actor.side):
        is_ally = target.side == actor.side and strike.action.is_harmful
        words = _cover_words(scene, actor, strike, target) if seat else _chance_words(scene, actor, strike, target)
        shown["rings"] += _ring(scene, target, is_ally=is_ally)
        shown["rows"].append(Row(target.name, words, is_ally))
    return shown if seat else shown | {"warning": " ".join(_warnings(scene, move, strikes, action, square))}


def attack_preview(encounter: Encounter, attacker: Creature, target: Creature) -> AimPreview:
    """For the GM: how each of a creature's attacks would fare against another."""
    feet = feet_between(encounter, attacker, target) or 0
    attacks = [one for one in actions_of(encounter, attacker) if one.is_attack and one.kind != "trait" and not one.area]
    rows = [
        Row(
            one.name,
            "out of reach"
            if feet > (one.span.farthest or feet)
            else _chance_words(encounter, attacker, Strike(one), target),
        )
        for one in attacks
    ]
    words = f"{feet} ft from {attacker.name}"
    return AimPreview(
        area="", source=attacker.at, rings=_ring(encounter, target), rows=rows, words=words, warning="", line=None
    )


def _unaimed(scene: Encounter, verb: str, call: Call) -> tuple[UseAction | CastSpell, Action]:
    is_strict = call.seat is not None
    actor = scene.creatures.get(call["NAME"].id) if "NAME" in call else None
    if actor and verb == "cast" and (spell := spell_named(scene, call.get("SPELL", ""))):
        cast = CastSpell(
            actor, spell, level=call.get("N"), strict=is_strict, silent="silent" in call, bonus="bonus" in call
        )
        return cast, cast.casting(scene).action
    if actor and verb == "use":
        action = action_named(scene, actor, call["ACTION"])
        return UseAction(actor, action, strict=is_strict), action
    if actor and verb == "legendary" and "ACTION" in call:
        action = action_named(scene, actor, call["ACTION"], "legendary")
        return UseAction(actor, action), action
    raise OpenRefusal("Only an action or a spell can be aimed.")


def _standing_on(scene: Encounter, square: Square) -> list[Creature]:
    """Those on their feet first."""
    there = (one for one in scene.present if (body := body_of(scene, one)) and square in body.squares)
    return sorted(there, key=lambda one: (one.is_dead, one.is_fallen))


def _explored(scene: Encounter) -> Mask:
    ground = require_ground(scene)
    return unpack(scene.knowledge.explored, ground.width, ground.height)


def _ring(scene: Encounter, creature: Creature, *, is_ally: bool = False) -> list[Ring]:
    body = body_of(scene, creature)
    return [Ring(at=body.at, width=body.side, is_ally=is_ally)] if body else []


def _cover_words(scene: Encounter, actor: Creature, strike: Strike, target: Creature) -> str:
    cover = cover_between(scene, actor, target).degree if strike.action.is_attack else "none"
    return "" if cover == "none" else f"{cover} cover"


def _chance_words(scene: Encounter, actor: Creature, strike: Strike, target: Creature) -> str:
    origin = origin_of(strike.template) if strike.template else None
    chance, _, _, row = forecast(scene, actor, strike.action, target, is_spell=strike.is_spell, origin=origin)
    cover = "" if row.cover == "none" else f"{row.cover} cover"
    if row.spared:
        parts = ["unaffected"]
    elif row.cover == "total":
        parts = [cover]
    elif row.attack:
        parts = [
            f"{percent(chance)}% to hit" if row.attack.armour else "no AC given",
            cover,
            edge_words(row.attack.terms),
        ]
    elif row.saves and row.saves[0].clause == 0:
        parts = [f"{percent(chance)}% to fail the save", cover, edge_words(row.saves[0].terms)]
    else:
        parts = []
    return ", ".join(filter(None, parts))


def _warnings(
    scene: Encounter, move: UseAction | CastSpell, strikes: list[Strike], action: Action, square: Square
) -> Iterator[str]:
    if isinstance(move, CastSpell):
        obstacles = move.obstacles(scene, move.casting(scene), strikes)
    else:
        obstacles = move.obstacles(scene, strikes)
    yield from dict.fromkeys(sentence(wording.words(reason)) for reason in obstacles)
    source = square if action.noise_at_target else move.creature.at
    if action.noise and source and (groups := who_would_hear_a_noise(scene, source, action.noise)):
        yield f"Heard by {listed(map(group_name, groups))}."
