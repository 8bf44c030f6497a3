"""The abilities that stat blocks only name, since the rules for all monsters, or all dragons, describe them."""

import re
from collections.abc import Callable

from ambuscade.formats.importers.prose.pathfinder.abilities import Special, ability_in, radius_in, reach_in, uses_in
from ambuscade.formats.importers.prose.pathfinder.consequences import (
    consequence_in,
    damage_in,
    damage_parts,
    dc_in,
    is_affliction,
    joined_damage,
    rounds_in,
)
from ambuscade.formats.importers.prose.pathfinder.text import ROLL, Body, singular, titled, with_bonus
from ambuscade.formats.importers.prose.text import Fields, given
from ambuscade.model.abilities import SIZES

Reader = Callable[[Special, Body], Fields]
_FEAR = ["mind-affecting", "fear"]


def _damage(text: str, usual: str = "bludgeoning") -> str:
    """`2d6+4 plus 2d6 acid`, wherever it stands among other figures."""
    found = re.search(rf"{ROLL}[^,;]*", re.sub(r"/(?:\d\d-20|[x×]\d)", "", text))
    parts = (
        [part for piece in re.split(" plus | and ", found[0]) for part in damage_parts(piece.strip())] if found else []
    )
    return joined_damage([part if " " in part else f"{part} {usual}".strip() for part in parts])


def _dc(special: Special, body: Body, score: int) -> int:
    return dc_in(special.words) or body.usual_dc(score)


def _grab(special: Special, body: Body) -> Fields:
    named = re.search("|".join((*SIZES, "any size")), special.words)
    return {"maneuver": "grapple", "up_to_size": named[0].replace("any size", SIZES[-1]) if named else body.size}


def _paralysis(special: Special, body: Body) -> Fields:
    if not special.aside and special.text:
        return consequence_in(special.text)
    spares = ["elf"] * ("elves" in special.aside)
    effect = given(name="paralyzed", rounds=rounds_in(special.aside), spares=spares)
    return {"save": "con", "dc": _dc(special, body, body.con), "tags": ["paralysis"], "effects": [effect]}


def _burn(special: Special, body: Body) -> Fields:
    burning = given(name="burning", damage=_damage(special.aside, "fire"), rounds="1d4")
    return {"save": "dex", "dc": _dc(special, body, body.con), "effects": [burning]}


def _bleed(special: Special, _: Body) -> Fields:
    amount = re.search(rf"{ROLL}|\d\d?", special.aside) or re.search(
        rf"(?:{ROLL}|\d\d?)(?= (?:points? of )?bleed| hit points? per round)", special.text
    )
    return {"tags": ["bleed"], "effects": [{"name": "bleed", "damage": amount[0].replace(" ", "")}]} if amount else {}


def _energy_drain(special: Special, _: Body) -> Fields:
    levels = re.match(r"(\d) (?:negative )?level", special.aside)
    return {"damage": f"{levels[1]} negative levels" if levels and levels[1] != "1" else "1 negative level"}


def _distraction(special: Special, body: Body) -> Fields:
    return {"save": "con", "dc": _dc(special, body, body.con), "effects": [{"name": "nauseated", "rounds": "1"}]}


def _lycanthropy(special: Special, _: Body) -> Fields:
    return {"save": "con", "dc": 15, "only": ["humanoid"], "tags": ["curse"], "effects": [{"name": special.name}]}


RIDERS: dict[str, Reader] = {
    "grab": _grab,
    "trip": lambda *_: {"maneuver": "trip"},
    "push": lambda *_: {"maneuver": "bull-rush"},
    "attach": lambda *_: {"effects": [{"name": "grappled"}]},
    "entangle": lambda *_: {"effects": [{"name": "entangled"}]},
    "paralysis": _paralysis,
    "burn": _burn,
    "bleed": _bleed,
    "energy drain": _energy_drain,
    "distraction": _distraction,
    "curse of lycanthropy": _lycanthropy,
}


def rider_in(special: Special, body: Body) -> Fields:
    """What the `plus` in an attack's brackets brings. Nothing, if its paragraph has no figures."""
    if special.name in RIDERS and not (special.name == "entangle" and "grapple" in special.text):
        return RIDERS[special.name](special, body)
    if "grapple check" in special.text[:200]:
        return _grab(special, body)
    figures = consequence_in(special.text) | ({} if is_affliction(special.text) else consequence_in(special.aside))
    if "dc" in figures and figures.keys() & {"save", "effects"}:
        if not figures.keys() & {"damage", "effects"}:
            figures["effects"] = [{"name": special.name}]
        return {"save": "con"} | figures
    return _bleed(special._replace(aside=""), body)


def _breath(special: Special, body: Body) -> Fields:
    figures = consequence_in(special.text) | consequence_in(special.aside)
    kind = re.search(r"as a free action", special.text[:120])
    return {
        "save": "dex",
        **figures,
        "dc": _dc(special, body, body.con),
        **({"on_save": "half"} if figures.get("save", "dex") == "dex" and "negates" not in special.aside else {}),
        **given(kind="free" if kind else "action", reach=reach_in(special.words)),
        "uses": uses_in(special.words) or "1d4 rounds",
    }


def _rend(special: Special, _: Body) -> Fields:
    attacks = re.match(r"(\d) ([a-z ]+)", special.aside)
    after = f"{attacks[1]} {titled(singular(attacks[2].strip()))}" if attacks else "2 Claw"
    return given(kind="trait", after=after, damage=_damage(special.aside, "slashing"))


def _rake(special: Special, _: Body) -> Fields:
    if not (attack := re.match(r"(?:(\d) )?[a-z ]*([+-]\d\d?)", special.aside)):
        return {}
    figures = {"attack": int(attack[2]), "rays": max(int(attack[1] or 1), 1), "tags": ["rake", "natural"]}
    return {"kind": "trait", "damage": _damage(special.aside[attack.end() :], "slashing"), **figures}


def _when_holding(special: Special, _: Body) -> Fields:
    usual = "piercing" if special.name == "impale" else "bludgeoning"
    damage = damage_in(special.words) if special.name == "blood drain" else _damage(special.aside, usual)
    trips = given(effects=["prone"] * ("plus trip" in special.aside))
    return {"kind": "trait", "after": "Grapple", "damage": damage, **trips} if damage else {}


def _swallow(special: Special, body: Body) -> Fields:
    if not (damage := _damage(special.aside)):
        return {}
    inside = re.search(r"ac (\d+), (?:hp )?(\d+)", special.aside)
    way_out = f"Cut free: AC {inside[1]}, {inside[2]} hp" if inside else ""
    held = {"name": "swallowed", "damage": damage, "gives": given(includes=["grappled"], description=way_out)}
    rider = {"name": special.name, "maneuver": "grapple", "up_to_size": body.size_by(-(special.name != "engulf"))}
    summary = ". ".join(filter(None, ("On one that it holds", way_out)))
    return {"kind": "action", "reach": "reach 5 ft", "riders": [rider | {"effects": [held]}], "summary": summary}


def _trample(special: Special, body: Body) -> Fields:
    figures = {"save": "dex", "dc": _dc(special, body, body.strength), "damage": _damage(special.aside)}
    return {"kind": "full-round", **figures, "summary": f"Those in its path, {titled(body.size_by(-1))} or smaller"}


def _web(special: Special, body: Body) -> Fields:
    if not (attack := re.match(r"[+-]\d\d?", special.aside)):
        return {}
    stuck = {"name": "entangled", "escape_dc": _dc(special, body, body.con), "up_to_size": body.size_by(1)}
    return {"attack": int(attack[0]), "touch": True, "reach": "range 10/50 ft", "uses": "8/Day", "effects": [stuck]}


def _whirlwind(special: Special, body: Body) -> Fields:
    figures = given(save="dex", dc=_dc(special, body, body.strength), on_save="none", damage=_damage(special.aside))
    summary = "Strikes smaller creatures in its path. A second failed save sweeps them up"
    return {"kind": "action", **figures, **given(uses=uses_in(special.aside)), "summary": summary}


def _frightful_presence(special: Special, body: Body) -> Fields:
    return {
        "kind": "free",
        "reach": radius_in(special.aside),
        "affects": "foes",
        "save": "wis",
        "dc": _dc(special, body, body.charisma),
        "effects": [{"name": "shaken", "rounds": "5d6"}],
        "immune_after_save": True,
        "tags": _FEAR,
        "summary": f"Only below {body.hit_dice} HD. Up to 4 HD: panicked instead",
    }


def _aura(save: str, effect: Fields, usual_feet: int, tags: list[str]) -> Reader:
    def read(special: Special, body: Body) -> Fields:
        if "save" in (own := ability_in(special)) and "effects" in own:
            return own
        return {
            "kind": "trait",
            "trigger": "other-starts-turn",
            "reach": radius_in(special.aside, usual_feet),
            "affects": "foes",
            "save": save,
            "dc": _dc(special, body, body.con if save == "con" else body.charisma),
            "effects": [effect | given(rounds=rounds_in(special.aside) or effect.get("rounds") or body.hit_dice)],
            "immune_after_save": True,
            "tags": tags,
        }

    return read


def _channel(special: Special, body: Body) -> Fields:
    if not (dice := re.search(ROLL, special.aside)):
        return {}
    figures = {"reach": "30 ft emanation", "save": "wis", "dc": _dc(special, body, body.charisma)}
    if "negative" in special.name:
        figures |= {"damage": f"{dice[0]} negative", "tags": ["channel", "negative-energy"]}
    else:
        figures = {
            "reach": "30 ft emanation",
            "dc": figures["dc"],
            "heal": dice[0],
            "tags": ["channel", "positive-energy"],
        }
    return {"kind": "action", **figures, **given(uses=uses_in(special.aside))}


def _sneak_attack(special: Special, _: Body) -> Fields:
    dice = re.search(ROLL, special.aside)
    return {"kind": "trait", "damage": dice[0]} if dice else {}


def _healing(special: Special, _: Body) -> Fields:
    if not (amount := re.match(r"\d{1,3}", special.aside)):
        return {"kind": "trait", "summary": "It gives no amount, so it heals nothing by itself"}
    stops = re.findall(r"cold iron|acid|fire|cold|electricity|sonic|silver|good|evil|lawful|chaotic", special.aside)
    stopped_by = list(dict.fromkeys(stops)) * (special.name == "regeneration")
    return {"kind": "trait", "trigger": "turn-start", "heal": amount[0], **given(stopped_by=stopped_by)}


def _channel_resistance(special: Special, _: Body) -> Fields:
    bonus = re.search(r"\d\d?", special.aside)
    modifier = bonus and {"on": ["save"], "against": ["channel"], "bonus": int(bonus[0])}
    return {"kind": "trait", "gives": {"modifiers": [modifier]}, "summary": f"+{bonus[0]}"} if bonus else {}


_MENACED = {"description": "Ends when it hits the archon", "modifiers": [{"on": ["attack", "ac", "save"], "bonus": -2}]}
_FEAR_AURA = _aura("wis", {"name": "panicked"}, 30, _FEAR)
ACTIONS: dict[str, Reader] = {
    "breath weapon": _breath,
    "rend": _rend,
    "rake": _rake,
    **dict.fromkeys(("constrict", "blood drain", "impale", "death roll"), _when_holding),
    **dict.fromkeys(("swallow whole", "engulf"), _swallow),
    "trample": _trample,
    "web": _web,
    **dict.fromkeys(("whirlwind", "vortex"), _whirlwind),
    "frightful presence": _frightful_presence,
    "stench": _aura("con", {"name": "sickened", "rounds": "10"}, 30, ["poison"]),
    "fear aura": _FEAR_AURA,
    "aura of menace": _aura("wis", {"name": "menaced", "rounds": "14400", "gives": _MENACED}, 20, []),
    **dict.fromkeys(("channel positive energy", "channel negative energy"), _channel),
    "sneak attack": _sneak_attack,
    **dict.fromkeys(("fast healing", "regeneration"), _healing),
    "channel resistance": _channel_resistance,
}

_BREATHS = {
    "sleep breath": ("wis", "unconscious", ["sleep", "mind-affecting"]),
    "slow breath": ("con", "slow", []),
    "paralyzing breath": ("con", "paralyzed", ["paralysis"]),
    "repulsion breath": ("wis", "repulsed", ["mind-affecting", "compulsion"]),
}
_CRUSH = {"huge": "2d8", "gargantuan": "4d6", "colossal": "4d8"}
_SWEEP = {"gargantuan": ("2d6", 30), "colossal": ("2d8", 40)}


def dragons_ability(special: Special, body: Body, breath: Fields) -> Fields:
    """Those of a true dragon's that take their figures from its breath, which has two dice for each age category."""
    dice, area = re.match(r"\d+", breath.get("damage", "")), re.match(r"(\d+) ft (\w+)", breath.get("reach", ""))
    if not dice or not area or dc_in(special.text):
        return {}
    age, dc, weight = int(dice[0]) // 2, dc_in(special.aside) or breath["dc"], body.might * 3 // 2
    cone = {"reach": f"{int(area[1]) // (2 if area[2] == 'line' else 1)} ft cone", "dc": dc, "shares": "Breath Weapon"}
    if special.name in _BREATHS:
        save, condition, tags = _BREATHS[special.name]
        wakes = given(ends_on=["damage", "shake"] * ("sleep" in tags))
        return cone | given(save=save, effects=[{"name": condition, "rounds": f"1d6+{age}", **wakes}], tags=tags)
    if special.name == "weakening breath":
        return cone | {"save": "con", "damage": f"{age} str"}
    if special.name == "crush" and body.size in _CRUSH:
        damage = _damage(special.aside) or f"{with_bonus(_CRUSH[body.size], weight)} bludgeoning"
        pinned = {"name": "pinned", "up_to_size": body.size_by(-3)}
        figures = {"save": "dex", "dc": dc, "damage": damage, "on_save": "none", "effects": [pinned]}
        return figures | {"summary": f"Lands on those under it, {titled(body.size_by(-3))} or smaller"}
    if special.name == "tail sweep" and body.size in _SWEEP:
        sweep, feet = _SWEEP[body.size]
        figures = {
            "save": "dex",
            "dc": dc,
            "damage": _damage(special.aside) or f"{with_bonus(sweep, weight)} bludgeoning",
        }
        summary = f"Half of the circle. {titled(body.size_by(-4))} or smaller"
        return figures | {"reach": f"{feet} ft emanation", "summary": summary}
    return {}
