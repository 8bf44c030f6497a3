"""What a stat block takes for granted about each weapon: its damage types, its range and how it is held."""

import re
from typing import NamedTuple

_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
# The damage types, the range increment in feet, and any tags. Where one name ends another, the longer counts.
_WEAPONS = {
    "bite|jaws|mandibles": "PBS natural light",
    "claw|foreclaws": "SB natural light",
    "talon|rake": "S natural light",
    "gore|horn|tusk|sting|stinger|beak|spine|spike|quill": "P natural light",
    "slam|arm|tendril|vine|tongue|pseudopod|stomp": "B natural light",
    "hoof|tentacle|wing|tail|tail slap|pincer": "B natural light secondary",
    "touch|antennae|swarm|troop|shock|strand|filament|spit|spit acid": "- natural light",
    "unarmed strike|unarmed|flurry of blows|gauntlet|light mace|sap|nunchaku|sai": "B light",
    "dagger|knife|starknife": "PS 10 light thrown",
    "short sword|shortsword|rapier|light pick|siangham|punching dagger|spiked gauntlet|armor spikes": "P light",
    "kukri|sickle|handaxe|kama|dogslicer|wakizashi": "S light",
    "sword|longsword|scimitar|axe|battleaxe|waraxe|cutlass|katana|falcata|khopesh": "S",
    "mace|warhammer|hammer|flail|shield|shield bash": "B",
    "club|aklys|bolas": "B 10 thrown",
    "light hammer": "B 20 light thrown",
    "throwing axe": "S 10 light thrown",
    "morningstar": "BP",
    "pick": "P",
    "whip": "S light",
    "chain": "P",
    "spiked chain": "P light two-handed",
    "curve blade": "S light two-handed",
    "greatsword|greataxe|falchion|double axe|ogre hook": "S two-handed",
    "greatclub|heavy flail|quarterstaff|staff|earth breaker": "B two-handed",
    "halberd|scythe": "SP two-handed",
    "glaive|guisarme|bardiche|horsechopper": "S two-handed reach-weapon",
    "longspear|ranseur|lance": "P two-handed reach-weapon",
    "lucerne hammer": "BP two-handed reach-weapon",
    "spear": "P 20 two-handed thrown",
    "shortspear|dart": "P 20 thrown",
    "trident|shuriken|harpoon": "P 10 thrown",
    "javelin": "P 30 thrown",
    "rock|boulder": "B 120 thrown",
    "net|rope|flask|fire|acid": "- 10 thrown",
    "bomb": "- 20 thrown",
    "sling": "B 50 composite",
    "blowgun": "P 20",
    "bow|shortbow|short bow": "P 60",
    "composite shortbow|composite short bow": "P 70 composite",
    "longbow|long bow": "P 100",
    "composite longbow|composite long bow": "P 110 composite",
    "hand crossbow": "P 30",
    "crossbow": "P 80",
    "heavy crossbow": "P 120",
    "pistol": "BP 20",
    "musket": "BP 40",
}


class Weapon(NamedTuple):
    types: tuple[str, ...] = ()
    increment: int = 0
    tags: frozenset[str] = frozenset()


def _weapon(figures: str) -> Weapon:
    letters, *rest = figures.split()
    increment = next((int(word) for word in rest if word.isdigit()), 0)
    return Weapon(tuple(_TYPES[one] for one in letters.strip("-")), increment, frozenset(rest) - {str(increment)})


_BY_NAME = {name: _weapon(figures) for names, figures in _WEAPONS.items() for name in names.split("|")}
_NAME = re.compile(rf"\b({'|'.join(sorted(_BY_NAME, key=len, reverse=True))})(?:s|es)?(?= of |,| \(|$)")


def weapon_called(name: str) -> Weapon | None:
    """By the last words of its name: a `repeating light crossbow` is a crossbow."""
    found = _NAME.search(name.replace("hooves", "hoof"))
    return _BY_NAME[found[1]] if found else None
