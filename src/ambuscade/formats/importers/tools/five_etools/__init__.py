"""5etools homebrew monsters."""

import re
from typing import Any

from ambuscade.formats.importers.draft import Draft, challenge_text, defenses, proficiency_bonus, scores
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose import action_in
from ambuscade.formats.importers.prose.distances import MOVES, speeds_in
from ambuscade.formats.importers.prose.text import TEXT_LENGTH
from ambuscade.formats.importers.tools.five_etools.copies import resolved
from ambuscade.formats.importers.tools.five_etools.tags import entries_text, spellcasting_text, untagged
from ambuscade.model.abilities import ability_modifier
from ambuscade.model.action import Action
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import ABILITY_FIELDS, Sheet
from ambuscade.model.words import slug

SOURCE = "5etools"
_KINDS = {kind: kind for kind in ("trait", "action", "bonus", "reaction", "legendary")} | {"mythic": "legendary"}
_SIZES = {"T": "Tiny", "S": "Small", "M": "Medium", "L": "Large", "H": "Huge", "G": "Gargantuan"}
_CASTING = ("spells", "slots", "innate", "spell_dc", "spell_attack", "spell_ability", "caster_level")
_OTHERS_KEYS = ("armor class", "armor_class", "armorClass", "hit points", "hit_points", "skills", "actions")
_LEADING = re.compile(r"[+\-−–]? ?\d{1,6}")


def recognises(entry: Node) -> bool:
    if entry["_copy"].is_object or entry["hp.average"].given:
        return True
    # Other tools have these six keys too.
    is_another = any(entry[key].given for key in _OTHERS_KEYS)
    return entry["dex"].given and entry["str"].given and not is_another


def name_of(entry: Node) -> str:
    return entry["name"].text


def read(entry: Node, rules: RulesId) -> Draft:
    draft = Draft({})
    monster = resolved(entry, rules, draft.assumed, draft.ignored)
    armor = next(iter(monster["ac"]), Node())
    skills = {slug(skill): bonus for skill, bonus in monster["skill"].pairs() if skill != "other"}
    saves = {str(ability): bonus for ability, bonus in monster["save"].pairs() if ability in ABILITY_FIELDS}
    draft.figures = {
        "name": name_of(entry),
        **scores(lambda ability: None if monster[ability].is_object else monster[ability].figure),
        "initiative": _initiative(monster),
        "hp": _stated(monster["hp"].first("average", "special", ""), "hit points", draft),
        "ac": _stated(armor.first("ac", "special", ""), "armour class", draft),
        "hit_dice": monster["hp.formula"].text[:40].replace(" ", ""),
        "type": _type(monster),
        "challenge": challenge_text(monster.first("cr.cr", "cr").text),
        "skills": _bonuses(skills, draft),
        "saves": _bonuses(saves, draft),
        "passive_perception": _stated(monster["passive"], "passive Perception", draft),
        **defenses(
            _harms(monster, "vulnerable"),
            _harms(monster, "resist"),
            _harms(monster, "immune") + _harms(monster, "conditionImmune"),
        ),
        "legendary_actions": monster["legendaryActions"].whole(3 if monster["legendary"] else 0),
    }
    draft.read_senses(untagged(", ".join(monster["senses"].texts())))
    draft.set_picture(monster.first("tokenHref.url", "tokenUrl").text)
    if isinstance(copied := monster["builtInSpells"].value, Sheet) and not monster["spellcasting"].given:
        draft.figures |= {field: getattr(copied, field) for field in _CASTING}
    draft.set_speeds(_speeds(monster["speed"]))
    worn = [*armor["from"].texts(), *(item.first("item", "").text.partition("|")[0] for item in monster["gear"])]
    quick = monster["initiative.advantageMode"].text == "adv"
    draft.set_actions(_actions(monster), untagged(", ".join(worn)), ["initiative-advantage"] if quick else [])
    if monster["legendaryGroup"] and not monster["lairActions"].given:
        draft.ignored.append("its lair, which is in another file; give it `lair-actions` if it fights there")
    return draft


def _stated(figure: Node, label: str, draft: Draft) -> str | None:
    """A summoned creature's figures are sums such as `11 + the spell's level`, of which the number is taken."""
    text = untagged(figure.text)
    number = _LEADING.match(text)
    if number and number[0] != text:
        draft.assumed.append(f"{label} {number[0]}, for `{text[:60]}`")
    elif text and not number:
        draft.ignored.append(f"{label} `{text[:60]}`, which is not a number")
    return number[0] if number else None


def _bonuses(listed: dict[str, Node], draft: Draft) -> dict[str, str]:
    return {name: bonus for name in listed if (bonus := _stated(listed[name], name[:40], draft))}


def _initiative(monster: Node) -> Any:
    initiative = monster["initiative"]
    if not initiative.is_object:
        return initiative.figure
    if initiative["initiative"].given or not initiative["proficiency"]:
        return initiative["initiative"].figure
    proficiency = proficiency_bonus(monster.first("cr.cr", "cr").number())
    return ability_modifier(monster["dex"].whole(10)) + initiative["proficiency"].whole() * proficiency


def _type(monster: Node) -> str:
    size = next((_SIZES.get(size, "") for size in monster["size"].texts()), "")
    kind = " or ".join(monster.first("type.type.choose", "type.type", "type").texts())
    return f"{size} {f'swarm of {kind}s' if monster['type.swarmSize'] else kind}".strip()[:200]


def _harms(monster: Node, key: str) -> list[str]:
    return [
        harm.text or f"{', '.join(harm[key].texts())} {untagged(harm.first('note', 'special').text)}".strip()
        for harm in monster[key]
    ]


def _speeds(speed: Node) -> dict[str, int]:
    if not speed.is_object:
        return speeds_in(speed.text)
    speeds = {move: speed[move].first("number", "") for move in ("walk", *MOVES) if speed[move].given}
    # `true` means "equal to its walking speed".
    walk = 0 if speed["walk"].value is True else speeds.get("walk", Node()).whole()
    return {move: walk if feet.value is True else feet.whole() for move, feet in speeds.items()}


def _actions(monster: Node) -> list[dict[str, Any]]:
    actions = []
    for key, kind in _KINDS.items():
        for action in monster[key]:
            if isinstance(built_in := action["builtIn"].value, Action):
                actions.append({"kind": kind} | built_in.model_dump(exclude_defaults=True))
            else:
                actions.append(action_in(untagged(action["name"].text), entries_text(action["entries"]), kind))
    for casting in monster["spellcasting"]:
        kind = _KINDS.get(casting["displayAs"].text, "trait")
        actions.append(action_in(untagged(casting["name"].text), spellcasting_text(casting), kind))
    if lair := entries_text(monster["lairActions"]):
        # They come as one list without names, so no one set of figures is theirs.
        actions.append({**action_in("Lair actions", "", "lair"), "text": lair[:TEXT_LENGTH]})
    return actions
