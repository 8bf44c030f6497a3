"""An action, a trait or a spell's workings.

Damage, reach, uses and routines are kept in the short notation that a stat block has. The rules read only the values
that the properties make of them.
"""

import re
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, field_validator, model_validator

from ambuscade.model.abilities import NamedAbility, Size
from ambuscade.model.damage import DamagePart, read_damage
from ambuscade.model.dice_notation import DiceText
from ambuscade.model.effects import DamageText, Effects, Summons, ZoneEffect
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.features import Feature
from ambuscade.model.fields import Amount, AnyCase, Commas, Feet, Line, Modifier, Name, Positive, Prose, Score, Strict
from ambuscade.model.modifiers import Circumstances, Ids
from ambuscade.model.reach import ADJACENT, Area, Reach, read_reach
from ambuscade.model.uses import Limit, Routine, read_limit, read_routines

ActionKind = Literal["trait", "action", "bonus", "reaction", "legendary", "lair", "free", "move", "full-round"]
OnSave = Annotated[Literal["half", "none"], AnyCase]
Trigger = Literal[
    "turn-start", "turn-end", "other-starts-turn", "hit", "hit-in-melee", "hits-in-melee", "damaged", "death"
]
"""Its own turn starts or ends; another starts a turn in its area; it is hit; it hits; it takes damage; it dies."""

_THREAT = re.compile(r"(?:(\d+)(?:[-–]20)?)?/?(?:[x×](\d))?")
_PLAIN_ROUTINE = re.compile(r"(?=.*\d)(\d )?[A-Z][\w' -]{1,30}( \+ (\d )?[A-Z][\w' -]{1,30})*")
_NEXT_TO_IT = Reach(melee=ADJACENT)


class Threat(NamedTuple):
    lowest: int = 20
    multiple: int = 2


class Rider(Strict):
    """More that a hit brings. With a `save`, its damage and effects hang on that save."""

    name: Line = Field(default="", description="Such as `paralysis` or `grab`, for the ruling.")
    maneuver: Annotated[str, AnyCase] = Field(
        default="", description="Pathfinder: a free `grapple`, `trip` or `bull-rush`, on which the rest of it hangs."
    )
    when: Circumstances = Field(default=(), description="All of these must hold, such as `charged`.")
    only: Ids = Field(default=(), description="Only against these types of creature.")
    up_to_size: Annotated[Size, AnyCase] | None = Field(default=None, description="Larger creatures are spared.")
    save: NamedAbility | None = Field(default=None, description="The ability for its save.")
    dc: Amount | None = Field(default=None, description="The DC of its save.")
    on_save: OnSave = Field(default="half", description="What is left of its damage after a save.")
    damage: DamageText = Field(default="", description="Such as `2d8 poison`.")
    effects: Effects = Field(default=(), description="Conditions, such as `prone`.")
    tags: Ids = Field(default=(), description="Such as `poison` or `fear`. Those immune to one are spared.")
    instead: bool = Field(default=False, description="Its damage takes the place of the action's first part.")
    lowers_max_hp: bool = Field(default=False, description="The target's maximum falls by the hit's last part.")

    @property
    def parts(self) -> tuple[DamagePart, ...]:
        return read_damage(self.damage)


class Scaling(Strict):
    """What each step adds. A step is a slot level above the spell's own, or a cantrip's tier."""

    by: Literal["slot", "cantrip"] = "slot"
    every: Positive = Field(default=1, description="Levels for each step.")
    most: Positive | None = Field(default=None, description="The most steps.")
    damage: DamageText = Field(default="", description="Joins the part of its type, or with no type the first.")
    heal: DiceText = ""
    temp_hp: DiceText = ""
    hp_pool: DiceText = ""
    targets: Score = 0
    rays: Score = 0
    area: Feet = 0


class Dispel(Strict):
    """A check against each spell's `dispel_dc`."""

    bonus: Modifier = Field(default=0, description="Added to the d20.")
    most: Positive | None = Field(default=None, description="The most spells that it ends, all with one roll.")
    sure_up_to: Amount = Field(default=0, description="The highest DC that needs no roll.")


class Action(Strict):
    """Its damage and effects come with a hit, or else a failed save. With both, only the effects need the save."""

    name: Line = Field(description="What it is called.")
    kind: Annotated[ActionKind, AnyCase] = Field(
        default="action",
        description="`action`, `trait`, `bonus`, `reaction`, `legendary`, `lair`, `free`, `move` or `full-round`.",
    )
    attack: Modifier | None = Field(default=None, description="The bonus to hit.")
    spell_attack: bool = Field(default=False, description="A spell attack. Without `attack`, the sheet has the bonus.")
    reach: Line = Field(
        default="",
        description="`reach 10 ft`, `range 80/320 ft`, `60 ft cone`, `range 150 ft, 20 ft sphere` or `self`.",
    )
    damage: Line = Field(default="", description="Such as `1d8+3`, or `2d10+8 piercing + 2d6 fire`.")
    damage_type: Line = Field(default="", description="Such as `slashing`, where `damage` names none.")
    dc: Amount | None = Field(default=None, description="The DC of its save. The default is the sheet's `spell_dc`.")
    save: NamedAbility | None = Field(default=None, description="The ability for that save, such as `dex`.")
    on_save: OnSave = Field(default="half", description="What is left of the damage after a save: `half` or `none`.")
    effects: Effects = Field(
        default=(), description="Or `effect`: what a failed save, or else a hit, brings. Such as `prone`."
    )
    half_on_miss: bool = Field(default=False, description="A miss still does half of its first part.")
    immune_after_save: bool = Field(default=False, description="One who has saved is immune for the rest of the fight.")
    riders: tuple[Rider, ...] = Field(default=(), max_length=10, description="More that a hit brings.")
    magical: bool = Field(default=False, description="It gets past defences against nonmagical attacks.")
    tags: Ids = Field(default=(), description="Such as `finesse`, `silver`, `adamantine` or `cold-iron`.")
    heal: DiceText = Field(default="", description="Hit points that it restores.")
    temp_hp: DiceText = Field(default="", description="Temporary hit points that it gives.")
    adds_modifier: bool = Field(default=False, description="The casting modifier is added to its healing or damage.")
    drains: Literal["half", "all", "temporary"] | None = Field(
        default=None, description="Whoever acts regains `half` or `all` of the last part, or gains it as `temporary`."
    )
    cures: Ids = Field(default=(), description="Conditions that it ends. `dying` stabilizes, and `dead` revives.")
    dispels: Dispel | None = Field(default=None, description="It ends spells on its target.")
    targets: Positive | None = Field(default=None, description="The most creatures that it can be aimed at.")
    rays: Annotated[Positive, Field(le=100)] = Field(default=1, description="How many times it strikes.")
    affects: Annotated[Literal["anyone", "foes", "allies"], AnyCase] = Field(
        default="anyone", description="Whom its area catches: `anyone`, `foes` or `allies`."
    )
    only: Ids = Field(default=(), description="It works only on these types of creature.")
    spares: Ids = Field(default=(), description="It does nothing to these types of creature.")
    hp_pool: DiceText = Field(default="", description="It takes the weakest first, up to this many hit points in all.")
    hp_at_most: Positive | None = Field(default=None, description="It works only on those with so few hit points.")
    pool_of_hit_dice: bool = Field(default=False, description="`hp_pool` counts Hit Dice, and not hit points.")
    hd_at_most: Positive | None = Field(default=None, description="It works only on those with so few Hit Dice.")
    cases: tuple["Action", ...] = Field(
        default=(), max_length=10, description="What it does instead to some targets. The first that suits one counts."
    )
    choices: Annotated[tuple[Name, ...], Commas] = Field(
        default=(), max_length=20, description="What a spell lets its caster choose, the usual one first."
    )
    caster_level: Score | None = Field(default=None, description="Of a spell, if not the sheet's.")
    kills: bool = Field(default=False, description="Those that it works on die.")
    extra_action: bool = Field(default=False, description="It gives another action in this turn.")
    push: Feet = Field(default=0, description="How far the target is pushed.")
    teleport: Feet = Field(default=0, description="How far it takes whoever acts.")
    unlocks: bool = Field(default=False, description="It unlocks the door that it is aimed at.")
    noise: Feet = Field(default=0, description="How far it is heard.")
    noise_at_target: bool = Field(default=False, description="The noise comes from where it is aimed.")
    zone: ZoneEffect | None = Field(default=None, description="What its area does while it lasts.")
    summons: Summons | None = Field(default=None, description="Creatures that it brings.")
    concentration: bool = Field(default=False, description="What it leaves lasts only while it is concentrated on.")
    again: Annotated[Literal["action", "bonus", "move", "free"], AnyCase] | None = Field(
        default=None, description="While the spell lasts, an `action` or a `bonus` action repeats it with no slot."
    )
    scaling: Scaling | None = Field(default=None, description="What a higher level adds.")
    cast_at: Score = Field(default=0, description="The level that a spell is cast at. Casting fills it in.")
    makes: Line = Field(
        default="",
        description="Other actions or spells: `Bite + 2 Claw`, `2 Sword/Bow`, `3 Rend | Fireball (level 4)`.",
    )
    cost: Positive = Field(default=1, description="In legendary actions.")
    uses: Line = Field(default="", description="Such as `Recharge 5-6`, `3/Day` or `1/Short Rest`.")
    regains: Score = Field(default=0, description="How many of its daily uses a short rest gives back.")
    shares: Line = Field(default="", description="The action or trait whose uses it spends.")
    trigger: Annotated[Trigger, AnyCase] | None = Field(
        default=None, description="What sets off a trait, or offers a reaction: `turn-start`, `hit`, `death` and so on."
    )
    stopped_by: Ids = Field(default=(), description="Damage types that stop a trait for a turn, as in Regeneration.")
    gives: Feature | None = Field(
        default=None, description="As a feature: what a trait always does, or what bears on this attack."
    )
    critical: Line = Field(default="", description="Pathfinder: such as `19-20/x2`. The default is `20/x2`.")
    touch: bool = Field(default=False, description="Pathfinder: it is held against touch AC.")
    iteratives: Annotated[tuple[Modifier, ...], Commas] = Field(
        default=(), max_length=10, description="Pathfinder: the bonuses of a full attack's later attacks."
    )
    spell_resistance: bool = Field(default=False, description="Pathfinder: spell resistance applies.")
    after: Line = Field(
        default="", description="Pathfinder: the hits on one target that set off a trait: `2 Claw`, or `Grapple`."
    )
    summary: Line = Field(default="", description="A short reminder of whatever the figures leave out.")
    text: Prose = Field(default="", description="What it does.")

    @model_validator(mode="before")
    @classmethod
    def _as_written(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        # What `published` adds follows from the rest, so that its JSON can go into a scene as it is.
        fields = {name: value for name, value in given.items() if name not in ("parts", "area", "recharge")}
        if "effect" in fields:
            fields["effects"] = fields.pop("effect")
        if fields.get("name") == "Multiattack" and _PLAIN_ROUTINE.fullmatch(str(fields.get("text", ""))):
            fields.setdefault("makes", fields["text"])
        return fields

    @field_validator("critical")
    @classmethod
    def _is_a_threat(cls, text: str) -> str:
        given = _THREAT.fullmatch(text.casefold().replace(" ", ""))
        if not given or not 2 <= int(given[1] or 20) <= 20:
            raise ValueError(f"`{text[:40]}` is not a critical range; write one like 19-20/x2")
        return text

    @property
    def parts(self) -> tuple[DamagePart, ...]:
        """Its own damage, without its riders'. Text that is not dice gives none."""
        with suppress(OpenRefusal):
            return read_damage(self.damage, self.damage_type)
        return ()

    @property
    def is_bare(self) -> bool:
        """Whether it has nothing for the rules to carry out."""
        rolls = self.is_attack or self.save or self.damage or self.heal or self.temp_hp or self.makes or self.riders
        leaves = self.effects or self.zone or self.summons or self.cures or self.dispels or self.gives or self.kills
        return not (rolls or leaves or self.teleport or self.noise or self.unlocks or self.extra_action)

    @property
    def is_harmful(self) -> bool:
        return bool(self.is_attack or self.save or self.damage or self.hp_pool or self.kills or self.riders)

    @property
    def is_attack(self) -> bool:
        return self.attack is not None or self.spell_attack

    @property
    def raises_maximum(self) -> bool:
        return any("max-hp" in one.on for effect in self.effects if effect.gives for one in effect.gives.modifiers)

    @property
    def span(self) -> Reach:
        """With no reach given, an attack is melee at 5 ft."""
        return _NEXT_TO_IT if self.is_attack and not self.reach else read_reach(self.reach)

    @property
    def area(self) -> Area | None:
        return read_reach(self.reach).area

    @property
    def limit(self) -> Limit | None:
        return read_limit(self.uses)

    @property
    def routines(self) -> tuple[Routine, ...]:
        return read_routines(self.makes)

    @property
    def alternatives(self) -> tuple[str, ...]:
        """What `with` picks from: the weapons that it is made with, what it summons, or its own choices."""
        routines = self.routines
        steps = [name for one in routines for step in one for name in step.names if len(routines) + len(step.names) > 2]
        names = tuple(dict.fromkeys((*steps, *(self.summons.creatures if self.summons else ()), *self.choices)))
        return names if len(names) > 1 else ()

    @property
    def threat(self) -> Threat:
        given = _THREAT.fullmatch(self.critical.casefold().replace(" ", ""))
        return Threat(int(given[1] or 20), int(given[2] or 2)) if given else Threat()

    def published(self) -> dict[str, Any]:
        """As the command line's JSON has it."""
        fields = self.model_dump(mode="json", exclude_defaults=True)
        riders = [rider for rider in self.riders if not rider.when]
        parts = [*self.parts, *(part for rider in riders for part in rider.parts)]
        parts = parts or [part for effect in self.effects for part in read_damage(effect.damage)]
        if self.parts:
            fields["damage"] = "+".join(part.dice for part in self.parts)
        if any(part.type for part in self.parts):
            fields["damage_type"] = ", ".join(part.type for part in self.parts)
        if parts:
            fields["parts"] = [part._asdict() for part in parts]
        sources: tuple[Action | Rider, ...] = (self, *riders)
        if saved := next((one for one in sources if one.save), None):
            fields["on_save"] = saved.on_save if saved.parts and not (saved is self and self.is_attack) else "none"
            fields |= {"save": saved.save} | ({"dc": saved.dc} if saved.dc else {})
        if self.area:
            fields["area"] = {"shape": self.area.shape, "size": self.area.size}
        if self.limit and self.limit.recharge:
            fields["recharge"] = self.limit.recharge
        return fields
