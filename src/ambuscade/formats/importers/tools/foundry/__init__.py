"""Foundry VTT's dnd5e actors, old and new."""

import math
from typing import Any

from ambuscade.formats.importers.draft import RULED_SKILLS, SKILLS, Draft, challenge_text, defenses, scores
from ambuscade.formats.importers.markup import from_html
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose.distances import MOVES, SENSES, in_feet, senses_in, speeds_in
from ambuscade.formats.importers.prose.traits import features_of
from ambuscade.formats.importers.tools.characters import set_character_actions
from ambuscade.formats.importers.tools.foundry.actor import Actor, advancements, is_in_use, system_of
from ambuscade.formats.importers.tools.foundry.armor import armor_class, wears_noisy_armor
from ambuscade.formats.importers.tools.foundry.items import actions_of
from ambuscade.formats.importers.tools.foundry.spells import casting_of, classes_of
from ambuscade.model.damage import PHYSICAL
from ambuscade.model.errors import BadInput
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import ABILITY_FIELDS

SOURCE = "Foundry VTT"
_SKILL_KEYS = {skill: skill[:3] for skill in SKILLS} | {
    "intimidation": "itm",
    "perception": "prc",
    "performance": "prf",
    "sleight-of-hand": "slt",
}
_SIZES = {"tiny": "Tiny", "sm": "Small", "med": "Medium", "lg": "Large", "huge": "Huge", "grg": "Gargantuan"}
_BYPASSES = {"sil": "silver", "ada": "adamantine"}
_FLAGS = {
    "initiativeAlert": "alert",
    "initiativeAdv": "initiative-advantage",
    "halflingLucky": "lucky",
    "reliableTalent": "reliable-talent",
}


def recognises(entry: Node) -> bool:
    return system_of(entry)["abilities"].is_object and system_of(entry)["attributes"].is_object


def name_of(entry: Node) -> str:
    return entry["name"].text


def read(entry: Node, rules: RulesId) -> Draft:
    system = system_of(entry)
    if entry["_stats.systemId"].text not in ("", "dnd5e") or any(
        system[path].given for path in ("attributes.savingThrows", "saves", "attributes.bab")
    ):
        raise BadInput("this actor is from another game system than dnd5e; enter its figures in a spreadsheet")
    actor = Actor(entry)
    draft = Draft({}, actor.is_character, ignored=actor.ignored)
    skills = {skill: _skill(actor, skill) for skill in SKILLS}
    edge = max(-1, min(actor.whole("skills.prc.roll.mode"), 1))
    passive_bonus = actor.whole("skills.prc.bonuses.passive") + 5 * (actor.flag("observantFeat") + edge)
    trained = [skill for skill in SKILLS if actor.number(f"skills.{_SKILL_KEYS[skill]}.value")]
    draft.figures = {
        "name": name_of(entry),
        **scores(actor.scores.get),
        **{skill: skills[skill] for skill in RULED_SKILLS},
        "skills": {skill: skills[skill] for skill in trained},
        "saves": _saves(actor),
        "initiative": _initiative(actor, rules, draft),
        "passive_perception": 10 + skills["perception"] + passive_bonus,
        "hp": _hit_points(actor, draft),
        "ac": armor_class(actor),
        "hit_dice": system["attributes.hp.formula"].text[:40].replace(" ", ""),
        "type": _type(actor),
        "challenge": "" if actor.is_character else challenge_text(system["details.cr"].text),
        "legendary_actions": actor.whole("resources.legact.max"),
        "size": _SIZES.get(actor.text("traits.size")),
        "level": actor.level if actor.is_character else None,
        **defenses(*(_harms(actor, *keys) for keys in (["dv"], ["dr"], ["di", "ci"]))),
        **senses_in(system["traits.senses"].text),
        **_distances(actor, "senses", "ranges", SENSES),
    }
    old_speeds = speeds_in(f"{system['attributes.speed.value'].text}, {system['attributes.speed.special'].text}")
    draft.set_speeds(old_speeds | _distances(actor, "movement", "speeds", ("walk", *MOVES)))
    revised = (_edition(actor) or rules).endswith("2024")
    draft.figures |= casting_of(actor, revised, draft)
    pictures = [entry[path].text for path in ("prototypeToken.texture.src", "token.img", "img")]
    draft.set_picture(max(pictures, key=lambda picture: (picture.startswith("data:"), bool(picture))))
    if actor.is_character:
        set_character_actions(draft, actions_of(actor), _features(actor), classes_of(actor), revised)
    else:
        draft.set_actions(actions_of(actor), features=_features(actor))
    if edge:
        draft.assumed.append(f"passive Perception counts {5 * edge:+} for {'dis' * (edge < 0)}advantage; rolls do not")
    return draft


def _check_bonus(actor: Actor, ability: str) -> int:
    return (
        actor.modifier(ability)
        + actor.whole(f"abilities.{ability}.bonuses.check")
        + actor.whole("bonuses.abilities.check")
    )


def _half_proficiency(actor: Actor, ability: str) -> int:
    if actor.flag("remarkableAthlete") and ability in ("str", "dex", "con") and _edition(actor) != "2024":
        return math.ceil(actor.proficiency / 2)
    return actor.proficiency // 2 if actor.flag("jackOfAllTrades") else 0


def _skill(actor: Actor, skill: str) -> int:
    path = f"skills.{_SKILL_KEYS[skill]}"
    ability = actor.text(f"{path}.ability") or SKILLS[skill]
    proficiency = max(math.floor(actor.number(f"{path}.value") * actor.proficiency), _half_proficiency(actor, ability))
    bonuses = actor.whole(f"{path}.bonuses.check") + actor.whole("bonuses.abilities.skill")
    return _check_bonus(actor, ability) + proficiency + bonuses


def _saves(actor: Actor) -> dict[str, int]:
    extras = {
        ability: math.floor(
            max(actor.number(f"abilities.{ability}.proficient"), actor.flag("diamondSoul")) * actor.proficiency
        )
        + actor.whole(f"abilities.{ability}.bonuses.save")
        + actor.whole("bonuses.abilities.save")
        for ability in ABILITY_FIELDS
    }
    return {ability: actor.modifier(ability) + extra for ability, extra in extras.items() if extra}


def _edition(actor: Actor) -> str:
    """Foundry keeps the edition in the world's settings, but an actor or its class may name its own."""
    documents = [actor.document, *actor.of("class")]
    return next(filter(None, (system_of(document)["source.rules"].text for document in documents)), "")


def _initiative(actor: Actor, rules: RulesId, draft: Draft) -> int:
    ability = actor.text("attributes.init.ability") or "dex"
    # Old versions stored the extra in `value`, and a copy of it, with Alert added, in `bonus`.
    alert, half = actor.flag("initiativeAlert"), _half_proficiency(actor, ability)
    old = actor.whole("attributes.init.value") or (alert and actor.system["attributes.init.value"].given)
    extra = actor.whole("attributes.init.value" if old else "attributes.init.bonus")
    edition = _edition(actor) or ("2024" if rules == "dnd2024" else "2014")
    if (alert or half) and not _edition(actor):
        draft.assumed.append(f"initiative follows the {edition} rules")
    training = actor.proficiency * alert if edition == "2024" else 5 * alert + half
    return _check_bonus(actor, ability) + extra + training


def _hit_points(actor: Actor, draft: Draft) -> Any:
    if actor.system["attributes.hp.max"]:
        return actor.whole("attributes.hp.max") or actor.system["attributes.hp.max"].figure
    gains = []
    for item in actor.of("class"):
        system = system_of(item)
        die = Node(system.first("hd.denomination", "hitDice").text.lstrip("d"), "hitDice").whole(8)
        for step in advancements(item, "HitPoints"):
            for _, gain in step["value"].pairs()[: max(system["levels"].whole(1), 0)]:
                gains.append({"max": die, "avg": die // 2 + 1}.get(gain.text) or gain.whole())
    if not gains:
        draft.assumed.append("its current hit points are its maximum")
        return actor.system["attributes.hp.value"].figure or None
    bonus = actor.whole("attributes.hp.bonuses.level") * actor.level + actor.whole("attributes.hp.bonuses.overall")
    total = sum(max(gain + actor.modifier("con"), 1) for gain in gains) + bonus
    return max(total, actor.system["attributes.hp.value"].whole() - actor.system["attributes.hp.tempmax"].whole())


def _distances(actor: Actor, group: str, newer: str, names: tuple[str, ...]) -> dict[str, int]:
    """The actor's own, or else its race's."""
    sources = [actor.system[f"attributes.{group}"], *(system_of(race)[group] for race in actor.of("race")[:1])]
    metric = next(filter(None, (source["units"].text for source in sources)), "ft") == "m"
    found = {}
    for name in names:
        stored = next((node for source in sources if (node := source.first(f"{newer}.{name}", name)).given), Node())
        distance = actor.value_of(stored)
        for path in (f"attributes.{group}.{name}", f"attributes.{group}.{newer}.{name}"):
            distance = actor.changed(path, distance)
        if distance or stored.given:
            found[name] = in_feet(distance + (distance and actor.number(f"attributes.{group}.bonus")), metric)
    return found


def _type(actor: Actor) -> str:
    if actor.is_character:
        kind = next((system_of(race)["type.value"].text[:40] for race in actor.of("race")), "") or "humanoid"
        return " ".join(item["name"].text[:40] for item in [*actor.of("race"), *actor.of("class")][:5]) + f", {kind}"
    kind = actor.system["details.type"].first("custom", "value", "").text[:200]
    return f"{_SIZES.get(actor.system['traits.size'].text, '')} {kind}".strip()


def _harms(actor: Actor, *keys: str) -> list[str]:
    harms = []
    for key in keys:
        added = [change.text for _, change in actor.changes.get(f"traits.{key}.value", ())]
        kinds = [kind for kind in (*actor.system[f"traits.{key}.value"].texts(), *added) if not kind.startswith("-")]
        # Old versions have one type, `physical`, for all three from nonmagical weapons.
        bypasses = actor.system[f"traits.{key}.bypasses"].texts()
        rider = " ".join(word for code, word in _BYPASSES.items() if code in bypasses)
        kinds = ["nonmagical" if kind == "physical" else kind for kind in kinds]
        harms += [f"nonmagical {kind} {rider}" if kind in PHYSICAL and "mgc" in bypasses else kind for kind in kinds]
        harms += actor.system[f"traits.{key}.custom"].texts()
    return harms


def _features(actor: Actor) -> list[str]:
    modes = {
        "noisy-armor": wears_noisy_armor(actor) or actor.number("skills.ste.roll.mode") < 0,
        "stealth-advantage": actor.number("skills.ste.roll.mode") > 0,
        "initiative-advantage": actor.number("attributes.init.roll.mode") > 0
        or (actor.flag("remarkableAthlete") and _edition(actor) == "2024"),
        "lair-actions": actor.system["resources.lair.value"] and _edition(actor) != "2024",
    }
    features = [feature for feature, has in modes.items() if has]
    features += [feature for flag, feature in _FLAGS.items() if actor.flag(flag)]
    for item in filter(is_in_use, actor.of("equipment")):
        features += features_of(item["name"].text, from_html(system_of(item)["description.value"].text))
    return features
