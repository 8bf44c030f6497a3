"""A creature as an importer gathers it, and the figures that follow when a file leaves them out."""

import base64
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ambuscade.formats.importers.prose import completed
from ambuscade.formats.importers.prose.damage import defences_in
from ambuscade.formats.importers.prose.distances import MOVES, senses_in, speeds_in, unread
from ambuscade.formats.importers.prose.languages import in_english
from ambuscade.formats.importers.prose.traits import features_in
from ambuscade.model.abilities import Ability, ability_modifier
from ambuscade.model.errors import BadInput
from ambuscade.model.fields import validated
from ambuscade.model.sheet import ABILITY_FIELDS, Sheet

ACTIONS = 300
ABILITY_NAMES: dict[Ability, str] = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
SKILLS: dict[str, Ability] = {
    "athletics": "str",
    **dict.fromkeys(("acrobatics", "sleight-of-hand", "stealth"), "dex"),
    **dict.fromkeys(("arcana", "history", "investigation", "nature", "religion"), "int"),
    **dict.fromkeys(("animal-handling", "insight", "medicine", "perception", "survival"), "wis"),
    **dict.fromkeys(("deception", "intimidation", "performance", "persuasion"), "cha"),
}
RULED_SKILLS = ("stealth", "perception", "insight", "deception", "performance")
_PATHFINDER_SKILLS = {"insight": "sense-motive", "deception": "bluff", "performance": "perform"}


@dataclass
class Draft:
    """`figures` are a `Sheet`'s fields, not yet checked. One that is None was not given."""

    figures: dict[str, Any]
    player: bool = False
    assumed: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    is_stat_block: bool = True
    """A stat block lists every trained skill, where a spreadsheet may just lack the column."""
    is_pathfinder: bool = False

    def set_speeds(self, speeds: Mapping[str, int | None]) -> None:
        others = {move: speeds[move] for move in MOVES if speeds.get(move)}
        walk = speeds.get("walk")
        self.figures |= {"speed": 0 if walk is None and others else walk, "speeds": others}

    def read_senses(self, text: str) -> None:
        self.figures |= senses_in(text)
        self.ignored += [f"the sense `{part}`" for part in unread(text)]

    def read_speeds(self, text: str) -> None:
        self.set_speeds(speeds_in(text))
        self.ignored += [f"the speed `{part}`" for part in unread(text)]

    def set_picture(self, picture: bytes | str) -> None:
        """A tool's file holds the picture itself, a data URL, or only a link, which is never followed."""
        try:
            if isinstance(picture, str) and not picture.startswith("data:image/"):
                is_its_own = picture and self.player and not re.search(r"\.svg$|^systems/|default", picture)
                self.ignored += ["its picture, which is only a link; drop the picture on its token"] * bool(is_its_own)
            elif picture:
                # It loads numpy, which most imports can do without.
                from ambuscade.formats.pictures import token_picture

                data = picture if isinstance(picture, bytes) else base64.b64decode(picture.partition(",")[2])
                self.figures["picture"] = token_picture(data)
        except (BadInput, ValueError):
            self.ignored.append("its picture, which is damaged")

    def set_actions(self, actions: list[dict[str, Any]], armor: str = "", features: Iterable[str] = ()) -> None:
        """Also sets the features, the spells and the legendary actions that these imply."""
        found = features_in(actions, armor, "" if self.player else self.figures.get("type") or "")
        read = completed(actions[:ACTIONS])
        self.figures |= {name: value for name, value in read.items() if not self.figures.get(name)}
        self.figures |= {"actions": read["actions"][:ACTIONS], "features": list(dict.fromkeys([*found, *features]))}
        self.ignored += [] if self.player else filter(None, map(_unread_figures, read["actions"]))
        if len(actions) > ACTIONS:
            self.ignored.append(f"traits and actions past the first {ACTIONS}")
        if any(action["kind"] == "legendary" for action in actions) and not self.figures.get("legendary_actions"):
            self.figures["legendary_actions"] = 3
            self.assumed.append("3 legendary actions a round")

    def unknown_skills(self) -> list[str]:
        """Where a sheet has no skill that is known, its Stealth or Perception may be among those that are not."""
        skills = [_skill_id(str(skill)) for skill in self.figures.get("skills") or ()]
        return [] if self.is_pathfinder or any(skill in SKILLS for skill in skills) else skills

    def given(self) -> frozenset[str] | None:
        """The fields that the file speaks of, unless it gives a whole sheet."""
        if self.is_stat_block:
            return None
        given = {name for name, value in self.figures.items() if value not in (None, "", [], {})}
        return frozenset(given | (self.figures.get("skills", {}).keys() & set(RULED_SKILLS)))

    def sheet(self) -> Sheet:
        """A skill that is not listed is its ability's modifier. Raises `BadField`."""
        given = {name: value for name, value in self.figures.items() if value is not None and value != ""}
        if isinstance(skills := given.get("skills"), dict):
            given["skills"] = {_skill_id(skill): bonus for skill, bonus in skills.items()}
        sheet = validated(Sheet, {"name": "", **given})
        follows = {"initiative": ability_modifier(sheet.dex)}
        for skill in RULED_SKILLS:
            listed = sheet.skills.get(skill, sheet.skills.get(_PATHFINDER_SKILLS.get(skill, skill)))
            follows[skill] = ability_modifier(sheet.score(SKILLS[skill])) if listed is None else listed
        if not self.is_stat_block and "passive_perception" in given and "perception" not in sheet.skills:
            follows["perception"] = sheet.passive_perception - 10
        follows["passive_perception"] = 10 + (sheet.perception if "perception" in given else follows["perception"])
        follows |= _casting(sheet) if self.is_stat_block and not self.is_pathfinder else {}
        return validated(Sheet, {**dict(sheet), **{name: follows[name] for name in follows.keys() - given.keys()}})


def _unread_figures(action: Mapping[str, Any]) -> str:
    text, name = action.get("text", ""), action["name"][:40]
    if len(re.findall(r"Attack(?: Roll)?: [+-]\d", text)) > 1:
        return f"a second attack inside `{name}`; put it on a line of its own, after its name and a full stop"
    is_read = action["kind"] == "trait" or action.keys() & {"attack", "save", "damage", "heal", "makes", "effects"}
    return (
        "" if is_read or not re.search(r"\+\d.{0,200}\dd\d", text) else f"the figures in `{name}`, which stays as text"
    )


def _skill_id(skill: str) -> str:
    english = in_english(skill.replace("-", " ")).strip(".: ").replace(" ", "-")
    return english if english in SKILLS else skill.strip(".:-") or skill


def _casting(sheet: Sheet) -> dict[str, int]:
    """A stat block leaves out the DC or the attack bonus where its spells seldom need one."""
    if sheet.spell_dc:
        return {"spell_attack": sheet.spell_dc - 8}
    rating = re.match(r"\d{1,2}(?![/\d])", sheet.challenge)
    bonus = proficiency_bonus(sheet.level or (int(rating[0]) if rating else 0)) + sheet.casting_modifier
    return {"spell_dc": max(8 + bonus, 0), "spell_attack": bonus} if sheet.spell_ability else {}


@dataclass(frozen=True)
class Candidate:
    """An entry of a file, not yet read, so that a fault in it spoils no other. `where` is "row 4" or "entry 2"."""

    name: str
    where: str
    read: Callable[[], Draft]


def scores(score_of: Callable[[Ability], Any]) -> dict[str, Any]:
    return {name: score_of(ability) for ability, name in ABILITY_FIELDS.items()}


def challenge_text(rating: str) -> str:
    """0.25 as 1/4, and 10.0 as 10."""
    known = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2", "0.13": "1/8", "0.16": "1/6", "0.17": "1/6", "0.33": "1/3"}
    short = rating.rstrip("0").rstrip(".") if "." in rating else rating
    return known.get(short, known.get(short[:4], short))[:40] if any(map(str.isdigit, short)) else ""


def proficiency_bonus(level_or_challenge: float | Fraction) -> int:
    return 2 + int(max(level_or_challenge - 1, 0) // 4)


def defenses(vulnerable: Iterable[str], resistant: Iterable[str], immune: Iterable[str]) -> dict[str, Any]:
    """A sheet's fields, from a tool's three lists."""
    return defences_in(*("; ".join(kinds) for kinds in (vulnerable, resistant, immune)))
