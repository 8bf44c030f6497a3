"""Scenes in a line or two. A creature is its name, and then its fields as a scene file has them."""

import json

from playing import play

from ambuscade.model.options import Options

ANN, BO, CY = (f"{name}, side: party" for name in ("Ann", "Bo", "Cy"))


def scene(*creatures, **heading):
    """Keywords are the scene's fields and the table's options."""
    options = {name: heading.pop(name) for name in list(heading) if name in Options.model_fields}
    lines = [f"{name}: {json.dumps(value)}" for name, value in {**heading, "options": options}.items()]
    return play("\n".join([*lines, "creatures:", *(f"- {{name: {creature}}}" for creature in creatures)]))


def ranked(game, *but):
    """Supplies initiative so that the order is the scene's: 30, 28, 26 and so on."""
    names = [one.name for one in game.encounter.living if one.name not in but]
    game.do("total initiative " + " ".join(f'"{name}"={30 - 2 * index}' for index, name in enumerate(names)))
    return game


def begun(line, *creatures, **heading):
    game = ranked(scene(*creatures, **heading))
    game.do(line)
    return game


def fight(*creatures, **heading):
    return begun("start", *creatures, **heading)


def infiltration(*creatures, **heading):
    return begun("infiltrate", *creatures, **heading)


def sneak(game, **totals):
    game.do(f"total stealth {' '.join(f'{name}={total}' for name, total in totals.items())}")
    game.do(f"sneak {' '.join(totals)}")
    return game


def check(game, total):
    """Ends the sneaker's turn with this Stealth total."""
    game.do(f'total stealth "{game.state["turn"]}"={total}', "next")


def who(game, field):
    return [name for name, creature in game.state["creatures"].items() if creature[field]]


def turns(game, count):
    """Whose the next turns are."""
    return [game.do("next").state["turn"] for _ in range(count)]


def prompts(game):
    return [(prompt["kind"], prompt["creature"], prompt["dc"]) for prompt in game.state["prompts"]]
