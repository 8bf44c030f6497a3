"""A spell: its figures, a short line, and the action that casting it makes."""

from collections import Counter
from typing import Any, NamedTuple, Protocol

from ambuscade.model.action import Action, Dispel, Rider, Scaling
from ambuscade.model.damage import DamagePart, read_damage, written
from ambuscade.model.dice_notation import formula
from ambuscade.model.effects import DamageText, Effect
from ambuscade.model.fields import Line, Name, Positive, Prose, Score, Strict
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import Sheet

CANTRIP_TIERS = (5, 11, 17)


class Caster(NamedTuple):
    dc: int
    attack: int
    modifier: int
    level: int

    @classmethod
    def of(cls, sheet: Sheet) -> "Caster":
        """What the sheet leaves out follows from its level or challenge, as in 5e."""
        challenge = int(sheet.challenge) if sheet.challenge.isdecimal() else 0
        rank = sheet.level or challenge or 1
        modifier = sheet.casting_modifier
        usual = sheet.spell_dc - 8 if sheet.spell_dc is not None else modifier + 2 + (rank - 1) // 4
        attack = usual if sheet.spell_attack is None else sheet.spell_attack
        return cls(sheet.spell_dc or attack + 8, attack, modifier, sheet.caster_level or rank)


class SpellArea(NamedTuple):
    """As the spell describes it. That may be a `square` or a `wall`, which an action's area cannot be."""

    shape: str
    size: int

    def __str__(self) -> str:
        return f"{self.size} ft {self.shape}"


class Spell(Strict):
    """`time`, `range`, `duration`, `components` and `text` are for people. The rules read `action`."""

    name: Name
    level: Score
    school: Line
    time: Line
    range: Line
    duration: Line
    components: Line
    rounds: Positive | None = None
    """Its duration, where that is a time that can be counted."""
    area: SpellArea | None = None
    verbal: bool = True
    ritual: bool = False
    text: Prose = ""
    action: Action
    """At its lowest level, and with no caster's figures."""
    later: Rider | None = None
    """A save or damage that does not come with the casting. The GM calls for it."""
    effect_scaling: DamageText = ""
    """What each step adds to the damage of its effects."""

    @property
    def concentration(self) -> bool:
        return self.action.concentration

    @property
    def resolves(self) -> bool:
        """Whether casting it does more than spend a slot and time a label."""
        action = self.action
        rolls = (action.is_attack, action.save, action.damage, action.heal, action.temp_hp, action.cures, action.kills)
        leaves = (action.zone, action.summons, action.noise, action.teleport, action.unlocks, action.dispels)
        return any((*rolls, *leaves, *(not _is_label(effect) for effect in action.effects)))

    def level_for(self, sheet: Sheet) -> int:
        """The slot that it takes from this caster."""
        return self.level

    def innate_name(self, sheet: Sheet) -> str | None:
        """What the sheet calls it, if it is among those that need no slot."""
        return next((name for name in sheet.innate if spell_key(name) == spell_key(self.name)), None)

    def is_spoken_by(self, sheet: Sheet) -> bool:
        return self.verbal

    def rounds_as(self, action: Action) -> int | None:
        """How long that casting of it lasts."""
        return self.rounds

    def caster_for(self, sheet: Sheet) -> Caster:
        caster, innate = Caster.of(sheet), sheet.innate.get(self.innate_name(sheet) or "")
        return (
            caster._replace(dc=innate.dc or caster.dc, level=innate.caster_level or caster.level) if innate else caster
        )

    def as_cast(self, sheet: Sheet, slot: int | None = None, choice: str = "") -> Action:
        return self.cast(self.caster_for(sheet), slot, choice)

    def cast(self, caster: Caster, slot: int | None = None, choice: str = "") -> Action:
        """The action for this caster, slot and choice, with every figure worked out."""
        action, scaling = self.action, self.action.scaling or Scaling()
        steps = _steps(scaling, caster.level, max((slot or 0) - self.level, 0))
        dispel_dc = 10 + (slot or self.level)
        modifier = caster.modifier if action.adds_modifier else 0
        figures: dict[str, Any] = {
            "attack": caster.attack if action.spell_attack else action.attack,
            "dc": action.dc or caster.dc,
            "damage": _more_damage(action.damage, scaling.damage, steps, modifier),
            "heal": _more(action.heal, scaling.heal, steps, 0 if action.damage else modifier),
            "temp_hp": _more(action.temp_hp, scaling.temp_hp, steps),
            "hp_pool": _more(action.hp_pool, scaling.hp_pool, steps),
            "targets": action.targets and action.targets + scaling.targets * steps,
            "rays": action.rays + scaling.rays * steps,
            "riders": tuple(rider.model_copy(update={"dc": rider.dc or caster.dc}) for rider in action.riders),
            "effects": tuple(self._cast_effect(effect, caster, scaling, steps) for effect in action.effects),
            "dispels": action.dispels and Dispel(bonus=caster.modifier, sure_up_to=dispel_dc),
            "cast_at": max(slot or 0, self.level),
            "adds_modifier": False,
            "scaling": None,
        }
        if (area := action.area) and scaling.area:
            wider = area.size + scaling.area * steps
            figures["reach"] = action.reach.replace(f"{area.size} ft {area.shape}", f"{wider} ft {area.shape}")
        return open_to_dispelling(action.model_copy(update=figures), dispel_dc * (self.duration != "instant"))

    def _cast_effect(self, effect: Effect, caster: Caster, scaling: Scaling, steps: int) -> Effect:
        figures: dict[str, Any] = {"damage": _more_damage(effect.damage, self.effect_scaling, steps)}
        figures["temp_hp"] = (
            str(max(0, caster.modifier)) if effect.temp_hp and self.action.adds_modifier else effect.temp_hp
        )
        if effect.gives and scaling.heal:
            # As in aid, a maximum that rises with the healing rises as far.
            more = formula(scaling.heal).bonus * steps
            modifiers = tuple(
                one.model_copy(update={"bonus": one.bonus + more}) if "max-hp" in one.on else one
                for one in effect.gives.modifiers
            )
            figures["gives"] = effect.gives.model_copy(update={"modifiers": modifiers})
        return effect.model_copy(update=figures)

    def facts(self) -> dict[str, str]:
        """The head of its entry, as its own book would give it."""
        return {
            "Level": f"{self.level}, {self.school}" if self.level else f"{self.school} cantrip",
            "Time": f"{self.time}, or as a ritual" if self.ritual else self.time,
            "Range": self.range,
            "Duration": f"{self.duration}, concentration" if self.concentration else self.duration,
            "Components": self.components,
        }

    def published(self) -> dict[str, Any]:
        """As the command line's JSON has it."""
        fields = self.model_dump(mode="json", exclude={"action", "later", "effect_scaling", "area", "verbal", "rounds"})
        riders = (*self.action.riders, self.later) if self.later else self.action.riders
        action = self.action.model_copy(update={"riders": riders}).published()
        fields |= {name: action[name] for name in ("save", "on_save", "parts", "heal") if name in action}
        if self.action.damage and not self.action.save:
            # Its damage does not hang on the save.
            fields.pop("on_save", None)
        fields |= {"area": self.area._asdict()} if self.area else {}
        return fields | {"concentration": self.concentration, "resolves": self.resolves}


class Spellbook(Protocol):
    def find(self, name: str, rules: RulesId) -> Spell | None: ...

    def names(self, rules: RulesId) -> list[str]: ...

    def search(self, text: str, rules: RulesId) -> list[Spell]: ...


def spell_key(name: str) -> str:
    """A spell's name as it is compared: `Hunter's Mark` and `hunters-mark` are one."""
    return "".join(filter(str.isalnum, name.casefold()))


def open_to_dispelling(action: Action, dc: int) -> Action:
    """The same, with that DC on all its effects. Being knocked prone is no magic that lasts."""

    def marked(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(one if one.name == "prone" else one.model_copy(update={"dispel_dc": dc}) for one in effects)

    riders = tuple(rider.model_copy(update={"effects": marked(rider.effects)}) for rider in action.riders)
    return action.model_copy(update={"effects": marked(action.effects), "riders": riders})


def _is_label(effect: Effect) -> bool:
    says = effect.gives.model_dump(exclude_defaults=True).keys() if effect.gives else None
    return (
        says is not None
        and says <= {"description"}
        and not (effect.damage or effect.heal or effect.images or effect.retorts)
    )


def _steps(scaling: Scaling, caster_level: int, levels_up: int) -> int:
    levels = {
        "slot": levels_up,
        "cantrip": sum(caster_level >= tier for tier in CANTRIP_TIERS),
    }
    steps = levels[scaling.by] // scaling.every
    return min(steps, scaling.most or steps)


def _more(dice: str, step: str, steps: int, bonus: int = 0) -> str:
    """`8d6` with two steps of `1d6` is `10d6`."""
    if not dice:
        return ""
    counts: Counter[int] = Counter()
    for text, times in ((dice, 1), (step or "0", steps)):
        bonus += formula(text).bonus * times
        for handful in formula(text).handfuls:
            counts[handful.sides] += handful.dice * times
    rolled = "+".join(f"{count}d{sides}" for sides, count in counts.items() if count)
    return f"{rolled}{bonus:+}" if rolled and bonus else rolled or str(bonus)


def _more_damage(damage: str, step: str, steps: int, bonus: int = 0) -> str:
    parts = read_damage(damage)
    if not parts:
        return ""
    added = {part.type or parts[0].type: part.dice for part in read_damage(step)}
    return written(
        tuple(
            DamagePart(_more(part.dice, added.get(part.type, ""), steps, 0 if place else bonus), part.type)
            for place, part in enumerate(parts)
        )
    )
