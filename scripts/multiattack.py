"""A Multiattack's sentences as figures, such as "1 Bite + 2 Claw", for build_bestiary.py."""

import re

NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7"}

# Those of SRD 5.1 and 5.2 that follow no pattern, by the creature's key.
IRREGULAR = {
    "srd_bandit-captain": "2 Scimitar + 1 Dagger, or 2 thrown Dagger",
    "srd_barbed-devil": "1 Tail + 2 Claw, or 2 Hurl Flame",
    "srd_centaur": "1 Pike + 1 Hooves, or 2 Longbow",
    "srd_chimera": "1 Bite + 1 Horns + 1 Claws; may swap Bite or Horns for Fire Breath",
    "srd_chuul": "2 Pincer; Tentacles too, if grappling",
    "srd_dragon-turtle": "1 Bite + 2 Claw, or 1 Bite + 1 Tail",
    "srd_drider": "3 Longsword, or 3 Longbow; may swap 1 for Bite",
    "srd_erinyes": "3 Longsword/Longbow",
    "srd_gibbering-mouther": "1 Bites + Blinding Spittle",
    "srd_glabrezu": "2 Pincer + 2 Fist, or 2 Pincer + a spell",
    "srd_grick": "1 Tentacles; on a hit, 1 Beak",
    "srd_horned-devil": "2 Fork + 1 Tail; may swap any for Hurl Flame",
    "srd_hydra": "1 Bite per head",
    "srd_kraken": "3 Tentacle; may swap any for Fling",
    "srd_lizardfolk": "2 melee, different weapons",
    "srd_manticore": "1 Bite + 2 Claw, or 3 Tail Spike",
    "srd_medusa": "1 Snake Hair + 2 Shortsword, or 2 Longbow",
    "srd_oni": "2 Claw, or 2 Glaive",
    "srd_purple-worm": "1 Bite + 1 Tail Stinger",
    "srd_roper": "4 Tendril + Reel + 1 Bite",
    "srd_shambling-mound": "2 Slam; if both hit, Engulf",
    "srd_tarrasque": "Frightful Presence + 1 Bite + 2 Claw + 1 Horns + 1 Tail; may swap Bite for Swallow",
    "srd_tyrannosaurus-rex": "1 Bite + 1 Tail, different targets",
    "srd_werebear": "2 Claw, or 2 Greataxe",
    "srd_wereboar": "2 attacks, at most 1 Tusks",
    "srd_wererat": "2 attacks, at most 1 Bite",
    "srd_weretiger": "2 Scimitar, or 2 Longbow, or 2 Claw",
    "srd_werewolf": "2 Spear, or 1 Bite + 1 Claws",
    "srd_wight": "2 Longsword, or 2 Longbow; may swap 1 Longsword for Life Drain",
    "srd_wyvern": "1 Bite + 1 Stinger; in flight, may swap 1 for Claws",
    **dict.fromkeys(("srd_vampire", "srd_vampire-spawn"), "2 attacks, at most 1 Bite"),
    **dict.fromkeys(("srd_veteran", "srd_half-red-dragon-veteran"), "2 Longsword + 1 Shortsword, if drawn"),
    "srd-2024_clay-golem": "2 Slam, or 3 after Hasten",
    "srd-2024_hydra": "1 Bite per head",
}

_REWRITES = (
    (r"^The .*? (?=makes|can |uses)", ""),
    (r" if available| if it can|\([AB]\) |a use of |Spellcasting to cast | version| in any combination|either ", ""),
    (r"\. It then ", " and "),
    (r"\. It can replace (?:the )?(\w+) attacks? with (?:an? )?(.*?)(?: attack)?\.$", r"; may swap \1 for \2"),
    (r"(?:it )?(?:can make|makes) \d (?:melee )?attacks: ", ""),
    (r"(?:uses|can use) (?:its )?([A-Z][\w ]*?) twice", r"2 \1"),
    (r"(?:it )?(?:makes|can use|uses) (?:its )?", ""),
    (r" (?:other )?attacks, using (.*?)(?=;|\.|$)", lambda using: " " + re.sub(r",? (?:or|and) |, ", "/", using[1])),
    (r"(?: attacks?)? (?:with its|to) ", " "),
    (r" attacks?|\.$", ""),
    (r",? or (?=\d)", ", or "),
    (r"(?:, (?=[A-Z]\w*(?: [A-Z]\w*)*, or [A-Z]))|,? or (?!\d)", "/"),
    (r",? and |, (?!or )", " + "),
)


def routine(key: str, text: str, names: list[str]) -> str:
    """`names` are the creature's actions, and the routine spells them as they do."""
    if key in IRREGULAR:
        return IRREGULAR[key]
    text = re.sub(rf"\b({'|'.join(NUMBERS)})\b", lambda number: NUMBERS[number[1]], text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    for name in sorted((name.partition(" (")[0] for name in names), key=len):
        text = re.sub(rf"\b{re.escape(name.lower().removesuffix('s'))}s?\b", name, text)
    return text
