"""Small random scenes, using everything that bears on surprise."""

import json
from dataclasses import replace
from random import Random

from playing import play

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Sneak
from ambuscade.model.square import Square

SNEAKY = ("noisy-armor", "stealth-advantage", "lucky", "reliable-talent", "thiefs-reflexes", "assassinate")
WATCHFUL = ("keen-hearing", "keen-sight", "keen-smell", "alert", "weapon-of-warning", "feral-instinct")
ROOMS = {
    "size": [8, 5],
    "walls": [[[4, 0], [4, 2]], [[4, 3], [4, 4]]],
    "doors": [[[4, 2], [4, 3]]],
    "cover": ["A1", "B2", "C3", "D4", "B4", "G2"],
    "lights": [{"at": "F2", "bright": 5, "dim": 15}],
}


def random_scene(seed, rules, sneakers=3, watchers=3, floor=1, mapped=None):
    """With a high `floor` every die has few faces that count, so that all the rolls can be gone through."""
    random = Random(f"{seed} {rules}")
    mapped = random.random() < 0.4 if mapped is None else mapped
    squares = random.sample([str(Square(x, y)) for x in range(8) for y in range(5)], sneakers + watchers)
    shift = floor // 2

    def some(choices, chance):
        return [choice for choice in choices if random.random() < chance]

    def creature(name, features, **fields):
        place = {"at": squares.pop(), "facing": random.choice(["north", "east", "south", "west"])} if mapped else {}
        marks = dict.fromkeys(some(["away"], 0.07), True)
        dex = random.randint(8, 18)
        return {"name": name, "dex": dex, "features": ["steady", *features], **place, **marks, **fields}

    party = [
        creature(
            f"Sneaker {number}",
            some(SNEAKY, 0.15),
            side="party",
            stealth=random.randint(2, 6) - shift,
            lantern=10 * (random.random() < 0.05),
            effects=some(["guidance", "invisible", "silenced", "poisoned"], 0.06),
        )
        for number in range(1, sneakers + 1)
    ]
    foes = [
        creature(
            f"Watcher {number}",
            some(WATCHFUL, 0.08),
            side=random.choice(["foes"] * 12 + ["wolves"]),
            perception=random.randint(2, 7) - (shift if rules == "pf1" else 0),
            darkvision=random.choice([0, 15, 60]),
            asleep=random.choice([None] * 9 + ["natural"]),
            expecting=random.random() < 0.1,
            effects=some(["blinded", "deafened", "poisoned"], 0.06),
        )
        for number in range(1, watchers + 1)
    ]
    options = {
        "stealth_check": random.choice(["individual", "group"]),
        "stealth_ties": random.choice(["observer", "hider"]),
        "stack_penalties": random.random() < 0.3,
        "plain_view": random.choice(["fail", "roll", "aware"]),
        "ties": random.choice(["auto", "players", "rolloff"]),
        "earshot": random.choice([15, 30]),
    }
    scene = {
        "rules": rules,
        "options": options,
        "light": random.choice(["dim", "dark"] if mapped else ["bright", "bright", "dim"]),
        "features": {"steady": {"checks": ["stealth", "perception"], "floor": floor}},
        "creatures": party + foes,
    }
    with play(json.dumps(scene | ({"map": ROOMS} if mapped else {}))).table as table:
        return _with_history(table.encounter, random)


def _with_history(encounter, random):
    """Now and then a sneaker was stunned after it rolled, or the GM has ruled on a watcher."""
    everyone = list(encounter.creatures.values())
    second, last = everyone[1], everyone[-1]
    if second.side == "party" and random.random() < 0.2:
        sneak = Sneak(random.randint(10, 20), random.choice([None, "group", "individual"]))
        second = replace(second, sneak=sneak, effects=(ActiveEffect("stunned"),))
    if random.random() < 0.1:
        last = replace(last, marks=replace(last.marks, ruled_surprised=random.random() < 0.5))
    return replace(encounter, creatures=encounter.creatures | {second.id: second, last.id: last})
