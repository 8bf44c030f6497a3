"""A D&D Beyond character's spells, slots and the figures that it casts with."""

from ambuscade.formats.importers.draft import Draft
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose.text import Fields, given
from ambuscade.formats.importers.tools.characters import Class, slots_of
from ambuscade.formats.importers.tools.dndbeyond.character import ABILITY_BY_ID, Character
from ambuscade.model.words import counted

_PROGRESSIONS = {
    **dict.fromkeys(("bard", "cleric", "druid", "sorcerer", "wizard"), "full"),
    **{"paladin": "half", "ranger": "half", "artificer": "artificer", "warlock": "pact"},
}
_RESETS = {1: "Short Rest", 2: "Day", 3: "Day"}


def classes_of(character: Character) -> list[Class]:
    classes = []
    for taken in character.root["classes"]:
        name = taken["definition.name"].text.lower()
        progression = _PROGRESSIONS.get(name, "third" if taken["subclassDefinition.canCastSpells"] else "")
        classes.append(Class(name, taken["level"].whole(), progression))
    return classes


def limit_of(character: Character, limited: Node) -> str:
    """`limitedUse`, such as `2/Short Rest`."""
    most = limited["maxUses"].whole() + character.modifier(ABILITY_BY_ID.get(limited["statModifierUsesId"].whole()))
    most += character.proficiency * bool(limited["useProficiencyBonus"])
    period = _RESETS.get(limited["resetType"].whole())
    return f"{max(most, 1)}/{period}" if period else ""


def casting_of(character: Character, draft: Draft) -> Fields:
    root = character.root
    known = [spell for taken in root["classSpells"] for spell in taken["spells"]]
    preparing = {taken["id"].text for taken in root["classes"] if taken["definition.spellPrepareType"]}
    ready = [
        spell
        for taken in root["classSpells"]
        for spell in taken["spells"]
        if taken["characterClassId"].text not in preparing
        or any(spell[key] for key in ("prepared", "alwaysPrepared"))
        or not spell["definition.level"].whole()
    ]
    if len(ready) < len(known):
        draft.ignored.append(f"{counted(len(known) - len(ready), 'spell')} that it has not prepared")
    granted = [spell for source in ("race", "class", "feat", "background") for spell in root[f"spells.{source}"]]
    innate = [spell for spell in granted if spell["usesSpellSlot"].value is False and spell["definition.level"].whole()]
    ready += [spell for spell in granted if spell["usesSpellSlot"] or not spell["definition.level"].whole()]
    figures = slots_of(classes_of(character), character.is_revised, draft) | {
        "spells": list(dict.fromkeys(filter(None, map(_name, ready))))[:400],
        "innate": {
            _name(one): given(uses=limit_of(character, one["limitedUse"])) for one in innate[:100] if _name(one)
        },
    }
    return figures | _ability(character, granted) if any(figures.values()) else {}


def _name(spell: Node) -> str:
    return spell["definition.name"].text[:80]


def _ability(character: Character, granted: list[Node]) -> Fields:
    """That of its highest casting class, or else of a spell that its race or a feat grants."""
    classes = sorted(character.root["classes"], key=lambda taken: -taken["level"].whole())
    sources = [*(taken[part] for taken in classes for part in ("definition", "subclassDefinition")), *granted]
    ids = (source["spellCastingAbilityId"].whole() for source in sources)
    if not (ability := next((ABILITY_BY_ID[id_] for id_ in ids if id_ in ABILITY_BY_ID), None)):
        return {}
    base = character.proficiency + character.modifier(ability)
    dc, attack = 8 + base + character.bonus("spell-save-dc"), base + character.bonus("spell-attacks")
    return {"spell_ability": ability, "spell_dc": dc, "spell_attack": attack}
