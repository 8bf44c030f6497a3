"""One creature, close up: how it stands, and what can be done with it now."""

from collections.abc import Iterator
from typing import NamedTuple

from ambuscade.model.abilities import Ability
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.fight import Phase
from ambuscade.model.words import listed, quoted
from ambuscade.rules.detection.hidden import has_advantage_against, is_backstage, is_infiltrating
from ambuscade.rules.detection.senses import ground_under
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.dice.real_dice import described
from ambuscade.rules.effects.durations import duration
from ambuscade.rules.effects.modifiers import HIDE_BONUS, meaning_of
from ambuscade.rules.movement.walking import movement_left
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.turns.action_economy import can_act, has_turn, why_no_reaction
from ambuscade.views.gm.buttons import Offer
from ambuscade.views.gm.stat_block import save_names
from ambuscade.wording.openings import SURPRISE_COSTS

MOST_TARGETS = 100


class Lasting(NamedTuple):
    label: str
    until: str
    meaning: str


class Target(NamedTuple):
    name: str
    note: str


class Mark(NamedTuple):
    """A fact that the GM switches on and off. Its `line` switches it."""

    label: str
    symbol: str
    note: str
    holds: bool
    line: str


class Several(NamedTuple):
    """`ability` and `dc` are those of the save that was last called for."""

    names: tuple[str, ...]
    in_reserve: tuple[str, ...]
    phase: Phase
    saves: tuple[tuple[Ability, str], ...]
    ability: Ability
    dc: int | None
    damage: int | None
    saved: tuple[str, ...]


class Card(NamedTuple):
    """In an offer's line, `{target}` stands for one of `targets`."""

    notes: tuple[str, ...]
    left: str
    """What is left of its turn."""
    effects: tuple[Lasting, ...]
    kept: tuple[str, ...]
    targets: tuple[Target, ...]
    offers: tuple[Offer, ...]
    marks: tuple[Mark, ...]
    damage: int | None
    """What was last rolled in this turn, and not dealt yet."""
    struck: str
    """Whom that attack hit."""
    save: tuple[Ability, int] | None
    """What that damage allows."""
    is_halved: bool
    spares: bool
    """That damage is nonlethal."""
    has_turn: bool
    can_cast: bool


def card_of(encounter: Encounter, creature: Creature) -> Card:
    effects = [Lasting(e.label, duration(encounter, e), _meaning(encounter, e.label)) for e in creature.effects]
    if creature.concentration:
        effects.append(Lasting("concentrating", f"on {creature.concentration}", ""))
    kept = (roll for roll in encounter.supplied if roll.creature == creature.id)
    turn = encounter.turn
    struck = encounter.creatures.get(turn.last_target) if turn and turn.last_target and not turn.last_save else None
    return Card(
        notes=tuple(_notes(encounter, creature)),
        left=_left(encounter, creature),
        effects=tuple(effects),
        kept=tuple(f"{check_name(encounter, roll.check)}, {described(roll)}" for roll in kept),
        targets=tuple(_targets(encounter, creature)),
        offers=tuple(_offers(encounter, creature)),
        marks=tuple(_marks(encounter, creature)),
        damage=turn.last_damage if turn else None,
        struck=struck.name if struck else "",
        save=turn.last_save if turn else None,
        is_halved=bool(turn and turn.saved),
        spares=bool(turn and turn.nonlethal),
        has_turn=has_turn(encounter, creature) and can_act(encounter, creature) != "none",
        can_cast=creature.is_conscious,
    )


def several_of(encounter: Encounter, creatures: list[Creature]) -> Several:
    names = tuple(one.name for one in creatures)
    in_reserve = tuple(one.name for one in creatures if one.reserve)
    turn, saves = encounter.turn, tuple(save_names(encounter).items())
    usual: tuple[Ability, None] = ("dex", None)
    ability, dc = (turn and turn.last_save) or usual
    saved = tuple(one.name for one in creatures if turn and one.id in turn.saved)
    return Several(names, in_reserve, encounter.phase, saves, ability, dc, turn.last_damage if turn else None, saved)


def _marks(encounter: Encounter, creature: Creature) -> Iterator[Mark]:
    def mark(label: str, symbol: str, note: str, holds: object, on: str = "true") -> Mark:
        off = "none" if label == "Surprised" and not encounter.in_combat else "false"
        line = f"set {quoted(creature.name)} {label.casefold()} {off if holds else on}"
        return Mark(label, symbol, note, bool(holds), line)

    yield mark(
        "Surprised",
        "surprise",
        "Whatever the dice say",
        encounter.part_of(creature).surprise or creature.marks.ruled_surprised,
    )
    yield mark("Asleep", "sleep", "It notices nobody until it wakes", creature.asleep, "natural")
    if not creature.is_player:
        yield mark("Secret", "hidden", "Kept from the players until it is revealed or attacks", creature.marks.secret)
    if not encounter.is_exploring:
        return
    if rules_of(encounter).opening.observers_roll:
        yield mark("Expecting", "eye", "It needs no check to act in the surprise round", creature.marks.expecting)
    else:
        yield mark("Away", "steps", "Too far off to notice or be noticed", creature.marks.away)


def _meaning(encounter: Encounter, label: str) -> str:
    feature = meaning_of(encounter, label)
    return feature.description if feature else ""


def _takes_turns(encounter: Encounter, creature: Creature) -> bool:
    """A watcher's turn is its proposal."""
    return encounter.in_combat or is_infiltrating(encounter, creature)


def _targets(encounter: Encounter, creature: Creature) -> Iterator[Target]:
    """Opponents that are standing and in its sight come first, the nearest at the top."""
    if not _takes_turns(encounter, creature) or creature.reserve or not creature.is_conscious:
        return
    ground, here, ranked = ground_under(encounter), creature.at, []
    for other in encounter.living:
        feet, is_walled_off = 0, False
        if ground and here and other.at:
            feet, is_walled_off = ground.feet(here, other.at), not ground.sees(here, other.at)
        bar = (
            "no sight"
            if is_walled_off
            else "hidden"
            if creature.id in encounter.detection.hidden_from(other.id)
            else ""
        )
        if other.id != creature.id:
            ranked.append((not creature.opposes(other), other.is_fallen, bool(bar), feet, other.id, bar))
    for *_, feet, identity, bar in sorted(ranked)[:MOST_TARGETS]:
        yield Target(encounter.creatures[identity].name, ", ".join(filter(None, (bar, f"{feet} ft" * bool(feet)))))


def _notes(encounter: Encounter, creature: Creature) -> Iterator[str]:
    if surprise := encounter.part_of(creature).surprise:
        yield f"Surprised: {SURPRISE_COSTS[surprise]}."
    if encounter.in_combat and not creature.is_fallen and not creature.reserve:
        standing = (one for one in encounter.opponents_of(creature) if not one.is_fallen)
        marks = [one.name for one in standing if has_advantage_against(encounter, creature, one)]
        if marks:
            edge = "Has advantage against" if rules_of(encounter).has_advantage else "Unseen by"
            yield f"{edge} {listed(marks, most=4)}."
    if encounter.in_stealth_initiative and (
        located := encounter.detection.located_by(creature.id) & encounter.creatures.keys()
    ):
        yield f"Has located {listed(encounter.creatures[identity].name for identity in sorted(located))}."
    label = encounter.knowledge.labels.get(creature.id, creature.name)
    if creature.id not in encounter.knowledge.seen:
        yield "The players cannot see it."
    elif label != creature.name:
        yield f"The players know it as {label}."


def _left(encounter: Encounter, creature: Creature) -> str:
    turn, able = encounter.turn, can_act(encounter, creature)
    if not turn or not has_turn(encounter, creature) or able == "none" or not _takes_turns(encounter, creature):
        return ""
    if able == "partial":
        return "One standard or move action" if turn.actions else "Its one action is spent"
    parts = ["action" if turn.actions == 1 else f"{turn.actions} actions"] * bool(turn.actions)
    parts += [rules_of(encounter).vocabulary.bonus_action] * bool(turn.bonus_actions)
    parts += [f"{movement_left(encounter, creature)} ft"] * bool(creature.at)
    return f"Left: {listed(parts)}" if parts else "Its actions are spent"


def _offers(encounter: Encounter, creature: Creature) -> Iterator[Offer]:
    name, turn = quoted(creature.name), encounter.turn
    if creature.reserve:
        yield Offer("Join the scene", f"join {name}", "door")
    elif creature.is_fallen:
        if creature.health.life == "dying":
            yield Offer("Stabilize", f"set {name} stable true", "heart")
    elif creature.asleep:
        yield Offer("Wake", f"set {name} asleep false", "sun")
    elif not turn:
        yield Offer("Roll again" if creature.sneak else "Sneak", f"sneak {name}", "hood", "Rolls Stealth for it alone")
        if creature.stealth is not None:
            yield Offer("Stop sneaking", f"reveal {name}", "eye")
    elif has_turn(encounter, creature):
        yield from _on_its_turn(encounter, creature, name)
    elif turn.reacting == creature.id:
        yield Offer("Attack", f"attack {name} {{target}}", "sword", "With that reaction", "t")
    if encounter.in_combat and not why_no_reaction(encounter, creature):
        pathfinder = rules_of(encounter).economy.has_immediate_actions
        yield Offer("Opportunity" if pathfinder else "React", f"react {name}", "reaction", "Spends its reaction", "r")
    if (
        turn
        and rules_of(encounter).economy.has_immediate_actions
        and not why_no_reaction(encounter, creature, immediate=True)
    ):
        yield Offer("Immediate", f"react {name} immediate", "bolt", "Spends its immediate action")
    is_stranger = is_backstage(encounter, creature) and creature.stealth is None
    if not creature.reserve and (creature.marks.secret or encounter.detection.hidden_from(creature.id) or is_stranger):
        yield Offer("Reveal", f"reveal {name}", "eye", "Shows it to the players")


def _on_its_turn(encounter: Encounter, creature: Creature, name: str) -> Iterator[Offer]:
    turn, sneaks = encounter.turn, is_infiltrating(encounter, creature)
    if not turn or can_act(encounter, creature) == "none" or not _takes_turns(encounter, creature):
        return
    cunning = bool(turn.bonus_actions) and creature.has("cunning-action")
    nimble = cunning or (bool(turn.bonus_actions) and creature.has("nimble-escape"))
    if turn.actions or turn.attacking:
        note = "Starts no fight, but is as loud as speech" if sneaks else "Reveals it, and rolls nothing"
        yield Offer("Take down" if sneaks else "Attack", f"attack {name} {{target}}", "sword", note, "t")
    if (turn.actions or nimble) and not turn.hiding:
        note = f"+{HIDE_BONUS} on this turn's Stealth check" if sneaks else "A new Stealth check"
        yield Offer("Hide", f"hide {name}", "hood", note, "v")
    if (turn.actions or cunning) and can_act(encounter, creature) == "full":
        label = rules_of(encounter).vocabulary.dash
        yield Offer(label, f"dash {name}", "dash", "Double movement" + ", and disadvantage on Stealth" * sneaks)
    if (
        turn.actions
        and not sneaks
        and any(creature.id in encounter.detection.hidden_from(one.id) for one in encounter.opponents_of(creature))
    ):
        yield Offer("Search", f"search {name}", "eye", "Perception against the Stealth of those hidden from it")
    if turn.actions and sneaks:
        yield Offer("Distract", f"distract {name} {{target}}", "question", "Deception against Insight")
    if turn.actions and any(one.asleep for one in encounter.living):
        yield Offer("Shake awake", f"shake {name} {{target}}", "sleep", "Wakes the target, and takes the action")
    if not sneaks and rules_of(encounter).economy.counts_shift and not (turn.acted or turn.feet_moved):
        yield Offer("Delay", f"delay {name}", "hourglass", "Steps aside, to act later")
    if not turn.actions:
        yield Offer("Extra action", f"extra {name}", "plus", "For Action Surge or haste")
