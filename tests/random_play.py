"""Crowded random scenes, and commands for them: mostly ones that a table might give, and some that are mangled."""

import json
import re
from random import Random

from playing import play
from random_scenes import ROOMS

from ambuscade.commands import COMMANDS
from ambuscade.model.options import Options
from ambuscade.model.proposal import PROPOSAL_KINDS
from ambuscade.rules.effects.features import EFFECTS, FEATURES
from ambuscade.rules.scene.overrides import SETTABLE

SQUARES = [f"{column}{row}" for column in "ABCDEFGH" for row in range(1, 6)]
BITE = {"name": "Bite", "attack": 4, "damage": "1d6+2"}
BREATH = {"name": "Breath", "dc": 12, "save": "dex", "damage": "2d6"}

# <me> is whoever has the turn, <one> is anyone, and <who> may be several.
_WORDS = {
    "n": ["1", "2", "3", "5", "10", "12", "15", "20"],
    "check": ["stealth", "initiative", "perception", "tiebreak", "save", "bluff", "sense_motive", "direction"],
    "label": [*EFFECTS, "stunned", "poisoned", "blinded", "invisible", "unconscious", "grappled", "staggered", "hex"],
    "lasting": ["", "for 1", "for 2", "until start <one>", "until end <one>", "save 12", "for 2 save 10 with wis"],
    "side": ["party", "foes"],
    "square": SQUARES,
    "kind": PROPOSAL_KINDS,
    "field": SETTABLE,
    "value": ["true", "false", "none", "0", "1", "<n>", "-3", "<square>", "alert", "natural", "magical", "<side>"],
    "mark": ["surprised", "away", "secret", "asleep", "dead", "expecting"],
    "yes": ["true", "false"],
    "feature": list(FEATURES),
    "rule": [f"{option} {choice}" for option in Options.model_fields for choice in Options.choices(option) or ["2"]],
}


def _lines(text):
    return text.split("; ")


BEFORE = _lines(
    "sneak <side>; sneak <side>; sneak <who> group; total stealth <one>=25; plan <one>; signal <one>; "
    "signal <one> performance 12; travel 1; start; ambush <side>; ambush <side>; ambush <one> on <one>; infiltrate; "
    "infiltrate <side>; start walking; start by <one>; ambush <one>; bluff <one>; preview start; preview ambush <side>"
)
ACTS = _lines(
    "attack <me> <one>; use <me> bite on <one>; use <one> breath; hide <me>; dash <me>; cast <me> hex; extra <me>; "
    "cast <one> hex silent concentrating; distract <me> <one>; distract <me> <one> to <square>; shake <me> <one>; "
    "ready <me>; trigger <one>; delay <me>; resume <one>; resume <one>; react <one>; shout <me>; legendary <one>; "
    "move <me> <square>; move <me> <square>; open <square>; close <square>; save <one>; skip; next <kind>; wait 2"
)
EDITS = _lines(
    "add Imp hp=6 count=2; add Wolf; add Spy secret=true; add Dan side=party hp=9 at=<square>; "
    "add Hag features=<feature>; remove <one>; leave <one>; join <one>; join <side>; set <one> initiative <n>; "
    "set <who> initiative <n>; swap <one> <one>; reorder <one> before <one>; reorder <one> after <one>"
)
OTHERS = _lines(
    "damage <one> <n>; damage <who> 2d6 critical; damage <one> <n> knockout; heal <who> <n>; temp <one> <n>; "
    "effect <one> <label> <lasting>; effect <who> <label> <lasting>; clear <who> <label>; concentrate <one> <label>; "
    "total <check> <one>=<n>; dice <check> <one>=<n>,<n>; set <one> <field> <value>; set <one> <mark> <yes>; "
    "set <one> features <feature>; rule <rule>; noise loud; noise speech by <one>; light dim; light bright; "
    "sight <one> <one> off; place <one> <square>; lock <square>; reveal <one>; unseen <one> <one> on; yes; no; "
    "check <who> dex save dc <n>; start; ambush <side>; end"
)
MEANWHILE = _lines("roll; roll; roll; confirm; roll <one>; total <check> <one>=<n>; cancel; set <one> <mark> <yes>")
ODD_WORDS = (
    *"\"'=,[]{}%\\\x00\x1b²٣½İß🎲\u202e\ud800",
    *("", "-1", "0", "1e9", "nan", "inf", "9" * 30, "1d0", "0d6", "999d999", "2d20kh0", "{0}", "x" * 300, "ZZZ9999"),
    *("1,1", "3.5,2", "none", "a=b", "hp=-1", "count=0", "at=A1,A1", "name=", "actions=x", "saves=1", "side=neutral"),
)


def crowded_scene(seed, rules, mapped=False, dice="app", campaign=None):
    random = Random(f"{seed} {rules} {mapped} {dice}")
    squares = random.sample(SQUARES, 12)

    def entry(name, count=1, **fields):
        marks = {mark: True for mark in ("away", "reserve", "asleep", "post") if random.random() < 0.08}
        place = {"at": [squares.pop() for _ in range(count)], "patrol": random.sample(SQUARES, 2)} if mapped else {}
        figures = {"dex": random.choice([10, 14]), "hp": random.choice([8, 20, None]), "stealth": random.randint(2, 9)}
        features = random.sample(list(FEATURES), random.randint(0, 3))
        return {"name": name, "count": count, "features": features, **figures, **marks, **place, **fields}

    options = {
        option: random.choice(choices)
        for option in Options.model_fields
        if (choices := Options.choices(option)) and random.random() < 0.4
    }
    scene = {
        "rules": rules,
        "options": options | {"player_dice": dice},
        "light": random.choice(["dim", "dark"] if mapped else ["bright", "dim"]),
        "alarm": "H5" if mapped else True,
        "map": ROOMS if mapped else None,
        "creatures": [
            *(entry(name, side="party", actions=[BITE]) for name in ("Ann", "Bo")),
            entry("Orc", random.randint(2, 4), actions=[BITE]),
            entry("Drake", legendary_actions=2, actions=[BITE, BREATH]),
            entry("Lurker", secret=True, side=random.choice(["foes", "wolves"])),
            entry("Driver", side="neutral"),
        ],
    }
    return play(json.dumps(scene), seed=seed, campaign=campaign)


def filled(template, random, encounter):
    names = [f'"{creature.name}"' for creature in encounter.creatures.values()] or ["Nobody"]
    words = _WORDS | {
        "me": [f'"{encounter.current.name}"'] if encounter.current else names,
        "one": names,
        "who": ["<one>", "<one> <one>", "<side>", "Orc"],
    }
    while blank := re.search(r"<(\w+)>", template):
        template = template.replace(blank[0], random.choice(words[blank[1]]), 1)
    return template


def likely_line(random, encounter):
    if encounter.pending:
        kinds = [MEANWHILE] * 9 + [OTHERS]
    elif encounter.phase == "exploring":
        kinds = [BEFORE] * 4 + [OTHERS]
    else:
        kinds = [["next"]] * 4 + [ACTS] * 3 + [OTHERS] * 2 + [EDITS]
    return filled(random.choice(random.choice(kinds)), random, encounter)


def mangled_line(random, encounter):
    """A good line, with words dropped, doubled, swapped for odd ones or run together."""
    good = random.choice([random.choice(COMMANDS).example, random.choice(BEFORE + ACTS + EDITS + OTHERS)])
    good = re.sub(r"Wren|Borin|Chief|Bandit\d|Dragon", "<one>", good)
    words = filled(good, random, encounter).split()
    for _ in range(random.randint(0, 2)):
        at, odd = random.randrange(len(words)), random.choice(ODD_WORDS)
        word = words[at]
        stem = word.partition("=")[0]
        words[at] = random.choice([odd, odd, word + odd, f"{word} {odd}", f"{word} {word}", f"{stem}={odd}", word[:-1]])
    return " ".join(words)
