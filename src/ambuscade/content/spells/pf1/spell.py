"""A Pathfinder spell: its level for each class, and what it comes to in the hands of a caster."""

import re
from collections.abc import Mapping
from typing import Any

from ambuscade.content.spells.clauses import Clauses, area_in, read_clauses
from ambuscade.content.spells.pf1.actions import Frame, action_of
from ambuscade.content.spells.pf1.levels import at_level, range_in_words, rounds_at
from ambuscade.content.spells.pf1.lines import spell_line
from ambuscade.model.abilities import Ability, Size, ability_modifier
from ambuscade.model.action import Action, ActionKind
from ambuscade.model.sheet import Sheet
from ambuscade.model.spell import Caster, Spell, spell_key
from ambuscade.model.words import folded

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

_SIZE_ON_ATTACKS: dict[Size, int] = {
    **{"fine": 8, "diminutive": 4, "tiny": 2, "small": 1, "medium": 0},
    **{"large": -1, "huge": -2, "gargantuan": -4, "colossal": -8},
}
_KINDS: dict[str, ActionKind] = {"standard action": "action", "immediate action": "reaction"}
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_QUICKENED = "quickened "


class PathfinderSpell(Spell):
    """Its `action` is as the least caster who could have it would cast it."""

    levels: dict[str, int]
    descriptors: tuple[str, ...]
    saving_throw: str
    spell_resistance: str
    frame: Frame
    does: dict[str, str]
    """Its clauses, by the caster's choice. With no choice to make, that is empty."""
    cases: tuple[str, ...]

    def innate_name(self, sheet: Sheet) -> str | None:
        """One that is quickened as well is cast the usual way."""
        names = (name for name in sheet.innate if spell_key(plain_name(name)) == spell_key(self.name))
        return min(names, key=lambda name: name.casefold().startswith(_QUICKENED), default=None)

    def level_for(self, sheet: Sheet) -> int:
        """By the class that its type names, or else by the ability that it casts with."""
        if innate := self.innate_name(sheet):
            return sheet.innate[innate].level or self.level
        named = [name for name in self.levels if sheet.is_a(name)]
        alike = [name for name in self.levels if CLASSES[name] == sheet.spell_ability]
        return next((self.levels[name] for name in (*named, *alike)), self.level)

    def caster_for(self, sheet: Sheet) -> Caster:
        """A sheet with no caster level has its Hit Dice, or the least that the spell needs."""
        innate, level = sheet.innate.get(self.innate_name(sheet) or ""), self.level_for(sheet)
        modifier = ability_modifier(sheet.charisma) if innate else sheet.casting_modifier
        dc = (sheet.spell_dc or 10 + modifier) + level
        caster_level = sheet.caster_level or max(sheet.level or sheet.hit_dice_count, _least_caster_level(level))
        if innate:
            dc, caster_level = innate.dc or dc, innate.caster_level or caster_level
        return Caster(dc, self._attack(sheet, modifier, caster_level), modifier, caster_level)

    def _attack(self, sheet: Sheet, modifier: int, caster_level: int) -> int:
        clauses = read_clauses(at_level(next(iter(self.does.values())), caster_level))
        if "grapples" in clauses:
            return int(clauses["grapples"])
        if "attack" in clauses:
            return modifier + ((sheet.bab or 0) if clauses["attack"] == "bab" else int(clauses["attack"]))
        if sheet.spell_attack is not None:
            return sheet.spell_attack
        is_nimble = "ranged" in clauses or not sheet.strength
        score = max(sheet.strength, sheet.dex) if "weapon-finesse" in sheet.features else sheet.strength
        return (sheet.bab or 0) + ability_modifier(sheet.dex if is_nimble else score) + _SIZE_ON_ATTACKS[sheet.size]

    def as_cast(self, sheet: Sheet, slot: int | None = None, choice: str = "") -> Action:
        """A quickened spell-like ability is a swift action."""
        action, innate = super().as_cast(sheet, slot, choice), self.innate_name(sheet) or ""
        return action.model_copy(update={"kind": "bonus"}) if innate.casefold().startswith(_QUICKENED) else action

    def cast(self, caster: Caster, slot: int | None = None, choice: str = "") -> Action:
        return _cast(self.frame, self.does, self.cases, caster, choice)

    def rounds_as(self, action: Action) -> int | None:
        rounds = rounds_at(self.duration, action.caster_level or 1)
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
        return {name: value for name, value in super().published().items() if name not in ("frame", "does", "cases")}


def plain_name(name: str) -> str:
    """`Teleport, Greater (self only)` is greater teleport, and `summon monster 3` is summon monster III."""
    name = re.sub(r"\((greater|lesser|mass)\)", r", \1", name.casefold())
    name = re.sub(r"\s*\(.*\)", "", name).strip().removeprefix(_QUICKENED)
    name = re.sub(r"(.+?)\s*,\s*(greater|lesser|mass)$", r"\2 \1", name)
    return re.sub(r"(?<=[ -])[1-9]$", lambda digit: _NUMERALS[int(digit[0]) - 1], name)


def read_spell(name: str, entry: Mapping[str, str]) -> PathfinderSpell:
    school, classes, time, components, spell_range, duration, saving_throw, resistance = entry["figures"].split("; ")
    school, _, descriptors = school.removesuffix("]").partition(" [")
    listed = {one: int(level) for one, level in map(str.split, classes.split(", "))}
    levels = {one: listed[one] for one in CLASSES if one in listed}
    level, note, does = next(iter(levels.values())), entry.get("note", ""), _choices(entry)
    cases = tuple(line for key, line in entry.items() if key.startswith("case "))
    tags = tuple(re.findall(r"[\w-]+", f"{school} {descriptors}"))
    frame = Frame(name, _KINDS.get(time, "full-round"), spell_range, duration, tags, "yes" in resistance, note)
    least = _least_caster_level(level)
    action, usual = _cast(frame, does, cases, Caster(0, 0, 0, least), ""), next(iter(does.values()))
    shown = read_clauses(entry.get("does", usual).replace("{choice}", " or ".join(does)))
    return PathfinderSpell(
        name=name,
        level=level,
        school=school.partition(" ")[0],
        time=time,
        range=range_in_words(spell_range),
        duration=duration,
        components=components,
        area=area_in(read_clauses(at_level(usual, least))),
        verbal=components.startswith("V"),
        text=spell_line(shown, [read_clauses(case) for case in cases], note),
        action=action,
        levels=levels,
        descriptors=tuple(filter(None, descriptors.split(", "))),
        saving_throw=saving_throw,
        spell_resistance=resistance,
        frame=frame,
        does=does,
        cases=cases,
    )


def _least_caster_level(level: int) -> int:
    return max(1, 2 * level - 1)


def _choices(entry: Mapping[str, str]) -> dict[str, str]:
    """Either `with NAME` lines, or a list of `choices` that fill in the `does` line."""
    own = {key.removeprefix("with "): line for key, line in entry.items() if key.startswith("with ")}
    names = entry.get("choices", "").split(", ")
    return own or {name: entry.get("does", "").replace("{choice}", name) for name in names}


def _cast(frame: Frame, does: Mapping[str, str], cases: tuple[str, ...], caster: Caster, choice: str) -> Action:
    def clauses(line: str) -> Clauses:
        return read_clauses(at_level(line, caster.level))

    chosen = next((name for name in does if folded(name).startswith(folded(choice))), next(iter(does)))
    action = action_of(frame, clauses(does[chosen]), caster)
    # A case strikes where the spell does.
    aimed = {"reach": action.reach, "targets": action.targets, "zone": action.zone}
    suited = tuple(action_of(frame, clauses(case), caster).model_copy(update=aimed) for case in cases)
    return action.model_copy(update={"cases": suited, "choices": tuple(filter(None, does))})
