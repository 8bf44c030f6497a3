"""The Advanced, Giant and Young templates, by their rebuild rules: every figure follows the new scores and size."""

import re
from dataclasses import dataclass
from typing import Any

from ambuscade.model.abilities import SIZES, Ability, Size, ability_modifier
from ambuscade.model.action import Action, Rider
from ambuscade.model.damage import LOSSES, PHYSICAL, DamagePart, read_damage, written
from ambuscade.model.dice_notation import dice_only, formula
from ambuscade.model.effects import Effect
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.sheet import ABILITY_FIELDS, Sheet
from ambuscade.model.template import Template

# By size, from Fine to Colossal.
_SIZE_MODIFIERS = (8, 4, 2, 1, 0, -1, -2, -4, -8)
_SPACES = ("1/2", "1", "2-1/2", "5", "5", "10", "15", "20", "30")
_TALL_REACH = (0, 0, 0, 5, 5, 10, 15, 20, 30)
_LONG_REACH = (0, 0, 0, 5, 5, 5, 10, 15, 20)
_CONSTRUCT_HIT_POINTS = (0, 0, 0, 10, 20, 30, 40, 60, 80)

_CHALLENGES = ("1/8", "1/6", "1/4", "1/3", "1/2", *map(str, range(1, 41)))
_DICE_STEPS = (
    ("1", "1d2", "1d3", "1d4", "1d6", "1d8", "2d6", "3d6", "4d6", "6d6", "8d6", "12d6", "16d6"),
    ("1d8", "1d10", "2d8", "3d8", "4d8", "6d8", "8d8", "12d8", "16d8"),
    ("1d6", "2d4", "2d6"),
    ("1d10", "1d12", "3d6"),
    ("2d8", "2d10", "4d8"),
    ("2d8", "4d4", "4d6"),
    ("3d8", "4d10", "8d8"),
)
_SKILLS: dict[Ability, tuple[str, ...]] = {
    "str": ("climb", "swim"),
    "dex": ("acrobatics", "disable", "escape", "fly", "ride", "sleight", "stealth", "initiative"),
    "int": ("appraise", "craft", "knowledge", "linguistics", "spellcraft"),
    "wis": ("heal", "perception", "passive_perception", "profession", "sense", "survival", "insight"),
    "cha": ("bluff", "diplomacy", "disguise", "handle", "intimidate", "perform", "use", "deception", "performance"),
}
"""By the first word of their ids."""
_SKILL_FIELDS = ("initiative", "stealth", "perception", "passive_perception", "insight", "deception", "performance")
_SKILLS_BY_SIZE = {"stealth": -4, "fly": -2}


@dataclass(frozen=True)
class _Recipe:
    challenge: int
    scores: dict[Ability, int]
    natural_armor: int
    size: int = 0

    def __call__(self, sheet: Sheet) -> Sheet:
        if not 0 <= SIZES.index(sheet.size) + self.size < len(SIZES):
            raise OpenRefusal(f"{sheet.name} is {sheet.size.title()}, and there is no size beyond that.")
        return _Rebuild(sheet, self).sheet()


class _Rebuild:
    def __init__(self, old: Sheet, recipe: _Recipe) -> None:
        self.old, self.recipe = old, recipe
        self.scores = {ability: self._score(ability) for ability in ABILITY_FIELDS}
        self.gains = {
            ability: ability_modifier(score) - ability_modifier(old.score(ability))
            for ability, score in self.scores.items()
        }
        self.was = SIZES.index(old.size)
        self.now = self.was + recipe.size
        self.size_gain = self._by_size(_SIZE_MODIFIERS)
        self.vigor = self.gains["cha" if old.is_a("undead") else "con"]

    def _score(self, ability: Ability) -> int:
        """A score that it lacks stays missing, and an animal stays an animal."""
        score = self.old.score(ability)
        stays = not score or (ability == "int" and score <= 2)
        return score if stays else min(max(score + self.recipe.scores.get(ability, 0), 1), 100)

    def _by_size(self, table: tuple[int, ...]) -> int:
        return table[self.now] - table[self.was]

    def sheet(self) -> Sheet:
        old, gains = self.old, self.gains
        casting = gains[old.spell_ability or "cha"]
        size = SIZES[self.now]
        return old.changed(
            {
                **{ABILITY_FIELDS[ability]: score for ability, score in self.scores.items()},
                **{field: getattr(old, field) + self._skill_gain(field) for field in _SKILL_FIELDS},
                "skills": {name: bonus + self._skill_gain(name) for name, bonus in old.skills.items()},
                "saves": {
                    key: bonus + (self.vigor if key == "con" else gains[key]) for key, bonus in old.saves.items()
                },
                "type": re.sub(rf"(?i)^{old.size}\b", size.title(), old.type),
                "size": size,
                "challenge": _stepped(_CHALLENGES, old.challenge, self.recipe.challenge),
                "xp": None,
                "spell_dc": _plus(old.spell_dc, casting),
                "innate": {
                    name: spell.model_copy(update={"dc": _plus(spell.dc, gains["cha"])})
                    for name, spell in old.innate.items()
                },
                "actions": [self._action(action) for action in old.actions],
                "lines": old.lines | self._space_and_reach(),
                **self._hit_points(),
                **self._armor(),
                **self._maneuvers(),
            }
        )

    def _skill_gain(self, skill: str) -> int:
        word = skill.partition("-")[0]
        usual: Ability | None = (self.old.spell_ability or "cha") if word == "concentration" else None
        ability = next((ability for ability, words in _SKILLS.items() if word in words), usual)
        return (self.gains[ability] if ability else 0) + _SKILLS_BY_SIZE.get(word, 0) * self.recipe.size

    def _hit_points(self) -> dict[str, Any]:
        old = self.old
        more = self.vigor * old.hit_dice_count + self._by_size(_CONSTRUCT_HIT_POINTS) * old.is_a("construct")
        dice = re.fullmatch(r"(.*d\d+)([+-]\d+)?", old.hit_dice)
        return {
            "hp": old.hp and max(old.hp + more, old.hit_dice_count),
            "hit_dice": _with_bonus(dice[1], int(dice[2] or 0) + more) if dice else old.hit_dice,
        }

    def _armor(self) -> dict[str, Any]:
        old, parts = self.old, self.old.ac_parts
        before, after = ability_modifier(old.dex), ability_modifier(self.scores["dex"])
        counted = parts.get("dex", 0) if parts else before
        # Where armour already holds its Dexterity back, more of it is no use.
        dex = (min(after, counted) if counted < before else after) - counted
        is_bodiless = old.is_a("incorporeal")
        natural = 0 if is_bodiless else max(self.recipe.natural_armor, -parts.get("natural", 0))
        gains = {"dex": dex, "natural": natural, "size": self.size_gain, "deflection": self.gains["cha"] * is_bodiless}
        total = sum(gains.values())
        lost_when_flat_footed = max(counted + dex, 0) - max(counted, 0)
        changed = {name: parts.get(name, 0) + gains.get(name, 0) for name in {**parts, **gains}}
        return {
            "ac": _plus(old.ac, total),
            "touch_ac": _plus(old.touch_ac, total - natural),
            "flat_footed_ac": _plus(old.flat_footed_ac, total - lost_when_flat_footed),
            "ac_parts": {name: bonus for name, bonus in changed.items() if bonus} if parts else {},
        }

    def _maneuvers(self) -> dict[str, Any]:
        old = self.old

        def knack(size: int) -> Ability:
            return (
                "dex" if size <= SIZES.index("tiny") or not old.strength or "agile-maneuvers" in old.features else "str"
            )

        skill = ability_modifier(self.scores[knack(self.now)]) - ability_modifier(old.score(knack(self.was)))
        offence = skill - self.size_gain
        defence = self.gains["str"] + self.gains["dex"] - self.size_gain + self.gains["cha"] * old.is_a("incorporeal")
        return {
            "cmb": None if old.cmb is None else old.cmb + offence,
            "cmd": _plus(old.cmd, defence),
            "cmb_for": {name: bonus + offence for name, bonus in old.cmb_for.items()},
            "cmd_against": {name: _plus(figure, defence) for name, figure in old.cmd_against.items()},
        }

    @property
    def _reach_gain(self) -> int:
        reaches = [action.span.melee or 0 for action in self.old.actions if action.is_attack and action.span.melee]
        stands = self.old.is_a("humanoid", "outsider", "fey", "undead", "construct", "plant")
        is_tall = min(reaches, default=0) >= _TALL_REACH[self.was] if self.was > SIZES.index("medium") else stands
        return self._by_size(_TALL_REACH if is_tall else _LONG_REACH)

    def _space_and_reach(self) -> dict[str, str]:
        if not self.recipe.size:
            return {}
        printed = self.old.lines.get("Reach", f"{min(_LONG_REACH[self.was], 5)} ft.")
        reach = re.sub(r"\d+", lambda feet: str(max(int(feet[0]) + self._reach_gain, 0)), printed)
        return {"Space": f"{_SPACES[self.now]} ft.", "Reach": reach}

    def _action(self, action: Action) -> Action:
        changes = self._consequences(action, action)
        changes["riders"] = [rider.model_copy(update=self._consequences(rider, action)) for rider in action.riders]
        is_ranged = action.span.melee is None
        if action.attack is not None:
            gain = self.gains["dex" if is_ranged or "finesse" in action.tags else "str"] + self.size_gain
            changes |= {"attack": action.attack + gain, "iteratives": [one + gain for one in action.iteratives]}
        if action.is_attack and action.reach and action.span.melee:
            farther = self._reach_gain * (2 if "reach-weapon" in action.tags else 1)
            feet = max(action.span.melee + farther, 5)
            changes["reach"] = action.reach.replace(f"reach {action.span.melee}", f"reach {feet}")
        return Action.model_validate({**dict(action), **changes})

    def _consequences(self, source: Action | Rider, action: Action) -> dict[str, Any]:
        """What an action and a rider have in common."""
        is_a_blow = source is action and action.is_attack
        changes: dict[str, Any] = {"effects": tuple(self._effect(effect, source) for effect in source.effects)}
        if source.dc:
            changes["dc"] = _plus(source.dc, self._dc_gain(source.dc, source))
        if source.parts and (is_a_blow or (source.parts[0].type in PHYSICAL and formula(source.parts[0].dice).bonus)):
            changes["damage"] = self._damage(source.parts, self._share(action) if is_a_blow else None)
            changes |= {"damage_type": ""} if source is action else {}
        if isinstance(source, Rider) and source.up_to_size:
            changes["up_to_size"] = self._larger(source.up_to_size)
        return changes

    def _effect(self, effect: Effect, source: Action | Rider) -> Effect:
        parts = read_damage(effect.damage)
        return effect.model_copy(
            update={
                "dc": effect.dc and _plus(effect.dc, self._dc_gain(effect.dc, source)),
                "escape_dc": effect.escape_dc and _plus(effect.escape_dc, self._dc_gain(effect.escape_dc, source)),
                "up_to_size": effect.up_to_size and self._larger(effect.up_to_size),
                "damage": self._damage(parts, None) if parts and parts[0].type in PHYSICAL else effect.damage,
            }
        )

    def _larger(self, size: Size) -> Size:
        return size if size == SIZES[-1] else _stepped(SIZES, size, self.recipe.size)

    def _dc_gain(self, dc: int, source: Action | Rider) -> int:
        """A stat block does not say which score a DC comes from, so it is the likeliest that gives that DC."""
        is_of_the_mind = source.save == "wis" or not self.old.con
        likely: tuple[Ability, ...] = ("cha", "con", "str") if is_of_the_mind else ("con", "str", "cha")
        base = dc - 10 - self.old.hit_dice_count // 2
        return self.gains[next((one for one in likely if ability_modifier(self.old.score(one)) == base), likely[0])]

    def _share(self, attack: Action) -> float | None:
        """How much of its Strength modifier goes into an attack's damage, if the tags say."""
        if attack.parts[0].type not in PHYSICAL and attack.touch:
            return 0
        if attack.span.melee is None and "composite" not in attack.tags:
            is_shot = attack.span.range and (attack.span.long_range or 0) >= 10 * attack.span.range
            return 0 if is_shot else None
        if self._is_its_only_natural_attack(attack):
            return 1.5
        return 1.5 if "two-handed" in attack.tags else None if {"secondary", "off-hand"} & {*attack.tags} else 1

    def _is_its_only_natural_attack(self, attack: Action) -> bool:
        blows = [one for one in self.old.actions if one.makes or (one.is_attack and one.span.melee is not None)]
        bonus = _part_of(ability_modifier(self.old.strength or 10), 1.5)
        return blows == [attack] and "natural" in attack.tags and formula(attack.parts[0].dice).bonus == bonus

    def _damage(self, parts: tuple[DamagePart, ...], share: float | None) -> str:
        first, *rest = parts
        if first.type in LOSSES:
            return written(parts)
        before, after = ability_modifier(self.old.strength or 10), ability_modifier(self.scores["str"] or 10)
        dice, bonus = dice_only(first.dice), formula(first.dice).bonus
        if share is None:
            share = min((1, 0.5, 1.5, 2), key=lambda share: abs(_part_of(before, share) - bonus))
        dice, bonus = (dice, bonus) if dice else (str(bonus), 0)
        ladder = next((steps for steps in _DICE_STEPS if dice in steps), ())
        bonus += _part_of(after, share) - _part_of(before, share)
        return written((DamagePart(_with_bonus(_stepped(ladder, dice, self.recipe.size), bonus), first.type), *rest))


def _part_of(modifier: int, share: float) -> int:
    """A penalty is never multiplied."""
    return int(modifier * share) if modifier > 0 or not share else modifier


def _plus(figure: int | None, gain: int) -> int | None:
    return None if figure is None else max(figure + gain, 0)


def _with_bonus(dice: str, bonus: int) -> str:
    return str(max(int(dice) + bonus, 1)) if dice.isdecimal() else f"{dice}{bonus:+}" if bonus else dice


def _stepped(ladder: tuple[Any, ...], rung: Any, steps: int) -> Any:
    return ladder[min(max(ladder.index(rung) + steps, 0), len(ladder) - 1)] if rung in ladder else rung


TEMPLATES = {
    "advanced": Template(
        "Advanced", "CR +1: +4 to every score, +2 natural armor", _Recipe(1, dict.fromkeys(ABILITY_FIELDS, 4), 2)
    ),
    "giant": Template(
        "Giant",
        "CR +1: a size larger, +4 Str and Con, -2 Dex, +3 natural armor",
        _Recipe(1, {"str": 4, "con": 4, "dex": -2}, 3, size=1),
    ),
    "young": Template(
        "Young",
        "CR -1: a size smaller, -4 Str and Con, +4 Dex, -2 natural armor",
        _Recipe(-1, {"str": -4, "con": -4, "dex": 4}, -2, size=-1),
    ),
}
