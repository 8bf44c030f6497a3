"""A Pathfinder spell: its level for each class, and what it comes to in the hands of a caster."""

import re
from collections.abc import Mapping
from typing import Any

from ambuscade.content.spells.clauses import Clauses, area_in, read_clauses
from ambuscade.content.spells.pf1.actions import ATTACKS, Frame, action_of
from ambuscade.content.spells.pf1.lines import spell_line
from ambuscade.content.spells.pf1.metamagic import NOTES, SLOTS
from ambuscade.content.spells.pf1.ranges_and_times import range_in_words
from ambuscade.content.spells.workings import Workings
from ambuscade.model.abilities import Ability, ability_modifier
from ambuscade.model.action import Action, ActionKind
from ambuscade.model.sheet import Sheet
from ambuscade.model.spell import Caster, Spell, spell_key
from ambuscade.rulesets.pf1.armour import SIZE_MODIFIERS

CLASSES: dict[str, Ability] = {
    "wizard": "int",
    "sorcerer": "cha",
    "cleric": "wis",
    "druid": "wis",
    "bard": "cha",
    "paladin": "cha",
    "ranger": "wis",
}
"""What each casts with. A spell-like ability has its level for the first of them that has the spell."""

HIGHEST_SLOT = 9
_KINDS: dict[str, ActionKind] = {"standard action": "action", "swift action": "bonus", "immediate action": "reaction"}
_ALSO_CALLED = {"geas": "geas/quest", "quest": "geas/quest", "clairvoyance/clairaudience": "clairaudience/clairvoyance"}
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class PathfinderSpell(Spell):
    """Its `action` is as the least caster who could have it would cast it."""

    levels: dict[str, int]
    descriptors: tuple[str, ...]
    saving_throw: str
    spell_resistance: str
    frame: Frame
    workings: Workings

    def innate_name(self, sheet: Sheet) -> str | None:
        return next((name for name in sheet.innate if spell_key(plain_name(name)) == spell_key(self.name)), None)

    def level_for(self, sheet: Sheet) -> int:
        """Metamagic takes a higher slot, and leaves the DC alone."""
        more = 0 if self.innate_name(sheet) else sum(SLOTS[feat] for feat in self.frame.metamagic)
        return min(HIGHEST_SLOT, self._own_level(sheet) + more)

    def _own_level(self, sheet: Sheet) -> int:
        """By the class that its type names, or else by the ability that it casts with."""
        if innate := self.innate_name(sheet):
            return sheet.innate[innate].level or self.level
        named = [name for name in self.levels if sheet.is_a(name)]
        alike = [name for name in self.levels if CLASSES[name] == sheet.spell_ability]
        return next((self.levels[name] for name in (*named, *alike)), self.level)

    def caster_for(self, sheet: Sheet) -> Caster:
        """A sheet with no caster level has its Hit Dice, or the least that the spell needs."""
        innate, level = sheet.innate.get(self.innate_name(sheet) or ""), self._own_level(sheet)
        modifier = ability_modifier(sheet.charisma) if innate else sheet.casting_modifier
        dc = (sheet.spell_dc or 10 + modifier) + level
        caster_level = sheet.caster_level or max(sheet.level or sheet.hit_dice_count, _least_caster_level(level))
        if innate:
            dc, caster_level = innate.dc or dc, innate.caster_level or caster_level
        return Caster(dc, self._attack(sheet, modifier, caster_level), modifier, caster_level)

    def _attack(self, sheet: Sheet, modifier: int, caster_level: int) -> int:
        clauses = next((one for one in self.workings.at(caster_level) if not one.keys().isdisjoint(ATTACKS)), Clauses())
        if "grapples" in clauses:
            return int(clauses["grapples"])
        if "attack" in clauses:
            return modifier + ((sheet.bab or 0) if clauses["attack"] == "bab" else int(clauses["attack"]))
        if sheet.spell_attack is not None:
            return sheet.spell_attack
        is_nimble = "ranged" in clauses or not sheet.strength
        has_finesse = any("finesse" in weapon.tags for weapon in sheet.actions)
        score = max(sheet.strength, sheet.dex) if has_finesse else sheet.strength
        return (sheet.bab or 0) + ability_modifier(sheet.dex if is_nimble else score) + SIZE_MODIFIERS[sheet.size]

    def cast(self, caster: Caster, slot: int | None = None, choice: str = "") -> Action:
        return _cast(self.frame, self.workings, caster, choice)

    def rounds_as(self, action: Action) -> int | None:
        rounds = self.frame.rounds(action.caster_level or 1)
        return rounds if isinstance(rounds, int) else None

    def is_spoken_by(self, sheet: Sheet) -> bool:
        """A spell-like ability has no components."""
        return self.verbal and not self.innate_name(sheet)

    def facts(self) -> dict[str, str]:
        school = self.school + (f" [{', '.join(self.descriptors)}]" if self.descriptors else "")
        return {
            "School": school,
            "Level": ", ".join(f"{name} {level}" for name, level in self.levels.items()),
            "Casting Time": self.time,
            "Components": self.components,
            "Range": self.range,
            "Duration": self.duration,
            "Saving Throw": self.saving_throw,
            "Spell Resistance": self.spell_resistance,
        }

    def published(self) -> dict[str, Any]:
        return {name: value for name, value in super().published().items() if name not in ("frame", "workings")}


def plain_name(name: str) -> str:
    """`Teleport, Greater (self only)` is greater teleport, and `summon monster 3` is summon monster III."""
    name = re.sub(r"\((greater|lesser|mass)\)", r", \1", name.casefold())
    name = re.sub(r"\s*\(.*\)", "", name).strip()
    name = re.sub(rf"((?:(?:{'|'.join(SLOTS)}) )*)(.+?)\s*,\s*(greater|lesser|mass)$", r"\1\3 \2", name)
    return re.sub(r"(?<=[ -])[1-9]$", lambda digit: _NUMERALS[int(digit[0]) - 1], _ALSO_CALLED.get(name, name))


def read_spell(name: str, entry: Mapping[str, str], metamagic: tuple[str, ...]) -> PathfinderSpell:
    school, classes, time, components, spell_range, duration, saving_throw, resistance = entry["figures"].split("; ")
    school, _, descriptors = school.removesuffix("]").partition(" [")
    listed = {one: int(level) for one, level in map(str.split, classes.split(", "))}
    levels = {one: listed[one] for one in CLASSES if one in listed}
    level, workings = next(iter(levels.values())), Workings.of(entry)
    name = " ".join((*map(str.capitalize, metamagic), name))
    note = " ".join(filter(None, (entry.get("note"), *map(NOTES.get, metamagic))))
    time = "swift action" if "quickened" in metamagic else time
    tags = tuple(re.findall(r"[\w-]+", f"{school} {descriptors}"))
    kind = _KINDS.get(time, "full-round")
    frame = Frame(name, kind, spell_range, duration, tags, "yes" in resistance, note, metamagic)
    least = _least_caster_level(level)
    return PathfinderSpell(
        name=name,
        level=level,
        school=school.partition(" ")[0],
        time=time,
        range=range_in_words(spell_range),
        duration=duration,
        components=components,
        area=area_in(workings.at(least)[0]),
        verbal=components.startswith("V") and "silent" not in metamagic,
        text=spell_line([read_clauses(line) for line in (workings.shown, *workings.cases)], note),
        action=_cast(frame, workings, Caster(0, 0, 0, least), ""),
        levels=levels,
        descriptors=tuple(filter(None, descriptors.split(", "))),
        saving_throw=saving_throw,
        spell_resistance=resistance,
        frame=frame,
        workings=workings,
    )


def _least_caster_level(level: int) -> int:
    return max(1, 2 * level - 1)


def _cast(frame: Frame, workings: Workings, caster: Caster, choice: str) -> Action:
    return workings.joined(*(action_of(frame, clauses, caster) for clauses in workings.at(caster.level, choice)))
