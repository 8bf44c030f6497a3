"""D&D Beyond's character JSON."""

import re
from typing import Any

from ambuscade.formats.importers.draft import ABILITY_NAMES, RULED_SKILLS, SKILLS, Draft, defenses, scores
from ambuscade.formats.importers.markup import from_html
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose import action_in
from ambuscade.formats.importers.prose.traits import features_of
from ambuscade.formats.importers.tools.characters import set_character_actions
from ambuscade.formats.importers.tools.dndbeyond.character import ABILITY_BY_ID, HEAVY, MEDIUM, Character, armor_type
from ambuscade.formats.importers.tools.dndbeyond.spells import casting_of, classes_of, limit_of
from ambuscade.formats.importers.tools.dndbeyond.weapons import weapons_of
from ambuscade.model.abilities import Ability
from ambuscade.model.options import RulesId

SOURCE = "D&D Beyond"
_SKILL_IDS = {"stealth": 5, "insight": 12, "perception": 14, "deception": 16, "performance": 18}
_SENSE_IDS = {"blindsight": 1, "darkvision": 2, "tremorsense": 3, "truesight": 4}
_MOVES = {"walk": "walking", "burrow": "burrowing", "climb": "climbing", "fly": "flying", "swim": "swimming"}
_ACTIVATIONS = {1: "action", 3: "bonus", 4: "reaction"}
_TAGGED = re.compile(r"\[(\w{1,20})\]([^\[\]]{0,200})\[/\1\]")
# The `typeId`s of `characterValues`.
_AC_OVERRIDE, _AC_BONUSES, _PASSIVE_OVERRIDE = 1, (2, 3), 5
_SKILL_OVERRIDE, _SKILL_BONUSES, _SKILL_TRAINING = 23, (24, 25), 26
_SAVE_OVERRIDE, _SAVE_BONUSES, _SAVE_TRAINING = 38, (39, 40), 41
_SIZES = {2: "tiny", 3: "small", 4: "medium", 5: "large"}


def recognises(entry: Node) -> bool:
    return isinstance(entry["stats"].value, list) and (entry["baseHitPoints"].given or entry["classes"].given)


def name_of(entry: Node) -> str:
    return entry["name"].text


def read(entry: Node, rules: RulesId) -> Draft:
    character = Character(entry)
    skills = {skill: _skill(character, skill) for skill in SKILLS}
    passive = 10 + skills["perception"] + character.bonus("passive-perception")
    classes = [f"{taken['definition.name'].text[:40]} {taken['level'].whole()}" for taken in entry["classes"]]
    figures = {
        "name": name_of(entry),
        **scores(character.scores.get),
        **{skill: skills[skill] for skill in RULED_SKILLS},
        "skills": {skill: skills[skill] for skill in SKILLS if skills[skill] != character.modifier(SKILLS[skill])},
        "saves": _saves(character),
        "initiative": _check(character, "dex", "initiative"),
        "passive_perception": character.custom(_PASSIVE_OVERRIDE).whole(passive),
        "hp": _hit_points(character),
        "ac": character.custom(_AC_OVERRIDE).whole() or _armor_class(character),
        "type": f"{entry['race.fullName'].text[:80]} {' / '.join(classes[:5])}".strip() + ", humanoid",
        "size": _SIZES.get(entry["race.sizeId"].whole()),
        "level": character.level,
        **defenses(*(character.subjects(kind) for kind in ("vulnerability", "resistance", "immunity"))),
        **{sense: _sense(character, sense) for sense in _SENSE_IDS},
    }
    draft = Draft(figures, player=True, assumed=character.assumed, ignored=character.ignored)
    draft.set_speeds(_speeds(character))
    draft.figures |= casting_of(character, draft)
    draft.set_picture(entry.first("decorations.avatarUrl", "avatarUrl").text)
    actions = [*weapons_of(character), *_traits(character)]
    set_character_actions(draft, actions, _features(character), classes_of(character), character.is_revised)
    return draft


def _check(character: Character, ability: Ability, subject: str, training: int = 0) -> int:
    """`training` overrides the sheet: 1 for none, 2 for half, 3 for proficiency and 4 for expertise."""
    subjects = (subject, f"{ABILITY_NAMES[ability]}-ability-checks", "ability-checks")
    full = character.proficiency
    by_kind = {"half-proficiency": full // 2, "half-proficiency-round-up": (full + 1) // 2}
    by_kind |= {"proficiency": full, "expertise": 2 * full}
    earned = [worth for kind, worth in by_kind.items() if any(character.always(kind, one) for one in subjects)]
    proficiency = {1: 0, 2: full // 2, 3: full, 4: 2 * full}.get(training, max(earned, default=0))
    return character.modifier(ability) + proficiency + character.bonus(*subjects)


def _skill(character: Character, skill: str) -> int:
    number = _SKILL_IDS.get(skill, -1)
    total = _check(character, SKILLS[skill], skill, character.custom(_SKILL_TRAINING, number).whole())
    total += sum(character.custom(kind, number).whole() for kind in _SKILL_BONUSES)
    return character.custom(_SKILL_OVERRIDE, number).whole(total)


def _saves(character: Character) -> dict[Ability, int]:
    saves = {}
    for number, ability in ABILITY_BY_ID.items():
        subjects = (f"{ABILITY_NAMES[ability]}-saving-throws", "saving-throws")
        earned = 3 if any(character.always("proficiency", subject) for subject in subjects) else 1
        full = character.proficiency
        training = {2: full // 2, 3: full, 4: 2 * full}.get(character.custom(_SAVE_TRAINING, number).whole(earned), 0)
        total = character.modifier(ability) + training + character.bonus(*subjects)
        total += sum(character.custom(kind, number).whole() for kind in _SAVE_BONUSES)
        if (total := character.custom(_SAVE_OVERRIDE, number).whole(total)) != character.modifier(ability):
            saves[ability] = total
    return saves


def _hit_points(character: Character) -> int:
    root = character.root
    total = root["baseHitPoints"].whole() + root["bonusHitPoints"].whole() + character.modifier("con") * character.level
    for modifier in character.always("bonus", "hit-points-per-level"):
        # A class's feature counts only that class's levels.
        taken, _ = character.class_features.get(modifier["componentId"].text, (Node(), None))
        total += character.worth(modifier) * taken["level"].whole(character.level)
    return root["overrideHitPoints"].whole() or total


def _armor_class(character: Character) -> int:
    dex = character.modifier("dex")
    shield = max((shield["armorClass"].whole(2) for shield in character.shields), default=0)
    if character.armors:
        most = max([2, *(one["value"].whole() for one in character.all("set", "ac-max-dex-armored-modifier"))])
        allowed = {MEDIUM: min(dex, most), HEAVY: 0}
        base = max(armor["armorClass"].whole(10) + allowed.get(armor_type(armor), dex) for armor in character.armors)
        base += character.bonus("armored-armor-class")
    else:
        counted = 0 if character.all("ignore", "unarmored-dex-ac-bonus") else dex
        # A monk's defence, from Wisdom, is lost with a shield.
        ways = [
            way for way in character.all("set", "unarmored-armor-class") if not (shield and way["statId"].whole() == 5)
        ]
        fixed = [one["value"].whole() for one in character.all("set", "minimum-base-armor")]
        base = max([10 + dex, *fixed, *(10 + counted + character.worth(way) for way in ways)])
        base += 0 if shield else sum(map(character.worth, character.all("bonus", "unarmored-armor-class")))
    return base + shield + character.bonus("armor-class") + sum(character.custom(kind).whole() for kind in _AC_BONUSES)


def _typed_over(listed: Node, key: str, number: int) -> int:
    return next((one["distance"].whole() for one in listed if one[key].whole() == number), 0)


def _sense(character: Character, sense: str) -> int:
    base = max((one["value"].whole() for one in character.all("set-base", sense)), default=0)
    added = sum(one["value"].whole() for one in character.all("sense", sense))
    return _typed_over(character.root["customSenses"], "senseId", _SENSE_IDS[sense]) or base + added


def _speeds(character: Character) -> dict[str, int]:
    unarmored = not character.armors and not character.shields
    extra = character.bonus("speed") + unarmored * sum(
        map(character.worth, character.all("bonus", "unarmored-movement"))
    )
    speeds: dict[str, int] = {}
    for number, (move, moving) in enumerate(_MOVES.items(), 1):
        innate = character.always("set", f"innate-speed-{moving}")
        racial = character.root[f"race.weightSpeeds.normal.{move}"].whole(30 if move == "walk" else 0)
        base = max([racial, *(one["value"].whole() for one in innate)])
        speed = base and base + extra + character.bonus(f"speed-{moving}")
        if any(not one["value"] for one in innate):
            speed = max(speed, speeds.get("walk", 0))
        speeds[move] = _typed_over(character.root["customSpeeds"], "movementId", number) or speed
    return speeds


def _traits(character: Character) -> list[dict[str, Any]]:
    root = character.root
    definitions = [
        *(trait["definition"] for trait in root["race.racialTraits"]),
        *(
            one
            for taken, one in character.class_features.values()
            if one["requiredLevel"].whole() <= taken["level"].whole()
        ),
        *(feat["definition"] for feat in root["feats"]),
    ]
    used = {action["name"].text: action for _, actions in root["actions"].pairs() for action in actions}
    texts = {
        one["name"].text: one.first("description", "snippet").text for one in definitions if not one["hideInSheet"]
    }
    return [_trait(character, name, text, used.get(name, Node())) for name, text in texts.items() if name]


def _trait(character: Character, name: str, text: str, use: Node) -> dict[str, Any]:
    kind = _ACTIVATIONS.get(use["activation.activationType"].whole(), "trait")
    return action_in(name, _plain(text), kind, uses=limit_of(character, use["limitedUse"]) or None)


def _plain(html: str) -> str:
    """Without the site's own tags, such as [condition]prone[/condition] and [spell]light;lights[/spell]."""
    return _TAGGED.sub(lambda tag: tag[2].rpartition(";")[2], from_html(html))


def _features(character: Character) -> list[str]:
    master = any(feat["definition.name"].text == "Medium Armor Master" for feat in character.root["feats"])
    noisy = [armor for armor in character.armors if armor["stealthCheck"].whole() == 2]
    has = {
        "noisy-armor": any(not (master and armor_type(armor) == MEDIUM) for armor in noisy),
        "stealth-advantage": character.always("advantage", "stealth"),
        "initiative-advantage": character.always("advantage", "initiative"),
    }
    features = [feature for feature in has if has[feature]]
    for modifier in character.all("advantage", "perception"):
        relies = modifier["restriction"].text.lower() or "sight hearing"
        features += [f"keen-{sense}" for sense in ("sight", "hearing", "smell") if sense in relies]
    for item in character.equipped:
        if item["isAttuned"] or not item["definition.canAttune"]:
            features += features_of(item["definition.name"].text)
    return features
