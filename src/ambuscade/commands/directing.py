"""The GM's commands: who is in the scene, what it is like there, and overruling anything."""

from ambuscade.commands import slots
from ambuscade.commands.declaring import Call, command, number
from ambuscade.commands.lines import spelled, who
from ambuscade.commands.words import joined
from ambuscade.model.battlemap import LIGHTS
from ambuscade.model.creature import FOES
from ambuscade.model.entry import FIELDS, field_name, figures_in
from ambuscade.model.errors import OpenRefusal, Refusal, did_you_mean
from ambuscade.model.options import PRESETS, Options
from ambuscade.rules.dungeon.groups import groups_outside
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.openings.latecomers import arrive
from ambuscade.rules.scene import arrivals, overrides, surroundings
from ambuscade.rules.scene.events import Added, NotInTheBestiary, OptionSet
from ambuscade.rules.scene.new_creatures import known_fields, with_entry
from ambuscade.rules.scene.templates import base_called
from ambuscade.rules.stealth import noise
from ambuscade.rules.stealth.events import NobodyIsWarier
from ambuscade.rules.turns.initiative import FormSquad
from ambuscade.rules.turns.order import Reorder, Swap

CREATURES = "Creatures"
SCENE = "The scene"
OVERRULING = "Overruling"
USUAL_FEET = 30


@command(
    "add CREATURE [FIELD=VALUE...]",
    topic=CREATURES,
    example="add Goblin count=3",
    slots={
        "CREATURE": slots.text("a creature", lambda reading: reading.bestiary.names(reading.encounter.rules)),
        "FIELD=VALUE...": slots.pairs("a field and its value, such as hp=12", lambda reading: FIELDS),
    },
)
def add(call: Call) -> None:
    """Brings in a creature from the bestiary, or one of your own. The fields are those of a scene file.

    A name that the bestiary lacks needs at least one field. Once turns have begun, it is a late joiner.
    """
    before, name = call.encounter, call["CREATURE"]
    fields = known_fields(dict(call.get("FIELD=VALUE...", [])))
    if "base" not in fields and base_called(name, before.rules, call.bestiary):
        fields["base"] = name
    elif not fields:
        advice = did_you_mean(name, call.bestiary.names(before.rules)) or "to make it up, give a field, such as hp=10."
        several = " For several, add count=3 after the name." * any(map(str.isdigit, name))
        raise Refusal(f"`{name}` is not in the bestiary; {advice}{several}")
    else:
        fields.setdefault("name", name)
    if "base" not in fields and not figures_in(fields) and fields.get("side", FOES) == FOES:
        call.step.emit(NotInTheBestiary(name, call.bestiary.names(before.rules)))
    call.step.encounter = with_entry(before, fields, call.bestiary)
    newcomers = [one for one in call.encounter.creatures.values() if one.id not in before.creatures]
    call.step.emit(Added(tuple(newcomers)))
    # The newcomers are not at the table until this is done, so none of them can be asked for dice.
    call.step.asks_players &= not newcomers[0].is_player
    waits_outside = newcomers[0].group in groups_outside(call.encounter)
    arrive(call.step, [creature for creature in newcomers if not creature.reserve and not waits_outside])


@command("remove WHO", topic=CREATURES, example="remove Bandit2")
def remove(call: Call) -> None:
    """Takes creatures out of the encounter for good. If it was their turn, the turn passes."""
    arrivals.remove(call.step, call.who())


@command("leave WHO", topic=CREATURES, example="leave Bandit2")
def leave(call: Call) -> None:
    """Sends creatures into reserve, wounds and all."""
    arrivals.leave(call.step, call.who())


@command("join WHO", topic=CREATURES, example="join Bandit2")
def join(call: Call) -> None:
    """Brings creatures out of reserve, or a group into the fight. Once turns have begun, they are late joiners."""
    arrivals.join(call.step, call.who(reserve=True))


@command(
    "noise whisper|speech|loud [FEET] [by NAME] [at SQUARE]",
    topic=SCENE,
    example="noise loud",
    slots={"FEET": number("a distance in feet", 0)},
)
def make_noise(call: Call) -> None:
    """Makes a sound, which may wake sleepers and makes watchers cautious.

    Without a map, FEET is how far off the listeners are (30). On a map, `by` or `at` says where the sound is.
    """
    loudness = call.choice(noise.LOUDNESSES) or "loud"
    maker, feet = call.get("NAME"), call.get("FEET", USUAL_FEET)
    if "SQUARE" in call:
        require_ground(call.encounter, call["SQUARE"])
        noise.make_noise(call.step, loudness, call["SQUARE"], feet=feet, besides={maker.id} if maker else ())
    elif maker:
        noise.noise_by(call.step, maker, loudness, feet=feet)
    elif call.encounter.map and "FEET" not in call:
        raise Refusal("Where is the sound? Add `at` and a square, or `by` and whoever makes it.")
    else:
        noise.make_noise(call.step, loudness, None, feet=feet)
    if not call.step.reports:
        call.step.emit(NobodyIsWarier())


@command("sight NAME OTHER on|off", topic=SCENE, example="sight Wren Chief off", meanwhile="preview")
def sight(call: Call) -> None:
    """Without a map, says whether two creatures have a line of sight."""
    surroundings.set_sight(call.step, call["NAME"], call["OTHER"], clear="on" in call)


@command("light bright|dim|dark", topic=SCENE, example="light dim", meanwhile="preview")
def light(call: Call) -> None:
    """Sets the scene's light."""
    surroundings.set_light(call.step, call.choice(LIGHTS) or "bright")


@command(
    "set WHO FIELD VALUE",
    "set WHO FIELD=VALUE...",
    topic=OVERRULING,
    example="set Bandit1 awareness alert",
    meanwhile="preview",
    slots={
        "FIELD": slots.one_of("a field", overrides.SETTABLE),
        "VALUE": slots.rest("a value"),
        "FIELD=VALUE...": slots.pairs("a field and its value, such as hp=12", lambda reading: ()),
    },
)
def set_field(call: Call) -> None:
    """Sets a fact about creatures: a scene's field, or how things stand.

    `hp` is what it has now, and `max_hp` its maximum. In turn order `initiative` is the count, and `initiative_bonus`
    the modifier. There are also `surprised`, `flat_footed`, `reaction`, `dead` and `stable` (true or false), `temp_hp`,
    `nonlethal` and `stealth_total`. `none` clears a field: before a fight, `surprised none` takes back your
    ruling and leaves it to the dice.
    """
    creatures = call.who()
    for typed, value in call.get("FIELD=VALUE...") or [(call["FIELD"], joined(call["VALUE"]))]:
        field = field_name(typed)
        if field not in overrides.SETTABLE:
            raise Refusal(f"`{typed[:40]}`: {did_you_mean(field, overrides.SETTABLE) or 'there is no such field.'}")
        overrides.override(call.step, [call.step.now(creature) for creature in creatures], field, value)


@command("unseen NAME OTHER on|off", topic=OVERRULING, example="unseen Wren Chief on")
def unseen(call: Call) -> None:
    """In turn order, says whether NAME is hidden from one opponent, whatever was rolled."""
    overrides.set_hidden(call.step, call["NAME"], call["OTHER"], hidden="on" in call)


@command("swap NAME OTHER", topic=OVERRULING, example="swap Wren Borin", who="any-time")
def swap(call: Call) -> None:
    """Swaps two creatures that are tied in the order. In 2024, the Alert feat swaps with any ally."""
    if call.seat and not call["OTHER"].is_player:
        raise OpenRefusal("A player can swap only with another player.")
    call.play(Swap(call["NAME"], call["OTHER"]))


@command("reorder NAME before|after OTHER", topic=OVERRULING, example="reorder Wren before Chief")
def reorder(call: Call) -> None:
    """Moves a creature in the order. Nobody gains or loses a turn by it."""
    call.play(Reorder(call["NAME"], call["OTHER"], after="after" in call))


@command("squad WHO", topic=OVERRULING, example="squad Bandit1 Bandit2", meanwhile="preview")
def squad(call: Call) -> None:
    """Makes these creatures one squad, with one initiative roll. In turn order, all take the first one's count."""
    call.play(FormSquad(tuple(call.who())))


@command(
    "rule OPTION VALUE",
    "rule forgiving|harsh",
    topic=OVERRULING,
    example="rule stealth_check group",
    meanwhile="preview",
    slots={
        "OPTION": slots.one_of("an option", Options.model_fields),
        "VALUE": slots.text("its value", lambda reading: _choices(reading.words[1].text)),
    },
)
def rule(call: Call) -> None:
    """Changes one of the table's options. `forgiving` and `harsh` set the three that make Stealth Initiative so."""
    preset = call.choice(PRESETS)
    values = PRESETS[preset] if preset else {call["OPTION"]: call["VALUE"]}
    call.step.set(options=call.encounter.options.changed(values))
    for option in values:
        call.step.emit(OptionSet(option, getattr(call.encounter.options, option)))


def _choices(option: str) -> tuple[str, ...]:
    return Options.choices(field_name(option)) if field_name(option) in Options.model_fields else ()


@command("undo", topic=OVERRULING, example="undo", meanwhile="always")
def undo(call: Call) -> None:
    """Takes back the last command, as far back as the scene's opening."""
    raise Refusal("Type `undo` by itself.")


@command("redo", topic=OVERRULING, example="redo", meanwhile="always")
def redo(call: Call) -> None:
    """Does again what was undone, with the same dice."""
    raise Refusal("Type `redo` by itself.")


spelled(Swap, lambda move: f"swap {who(move.one, move.other)}")
spelled(
    Reorder, lambda move: f"reorder {who(move.creature)} {'after' if move.after else 'before'} {who(move.neighbour)}"
)
spelled(FormSquad, lambda move: f"squad {who(*move.members)}")
