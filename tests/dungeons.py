"""A dungeon in a line: rooms ten squares long and three deep, with a door in the middle row between each two."""

from tiny import scene


def corridor(rooms):
    ends = range(10, 10 * rooms, 10)
    walls = [line for x in ends for line in ([[x, 0], [x, 1]], [[x, 2], [x, 3]])]
    return {"size": [10 * rooms, 3], "walls": walls, "doors": [[[x, 1], [x, 2]] for x in ends]}


def dungeon(*creatures, rooms=4, **heading):
    return scene(*creatures, map=corridor(rooms), **heading)


def end_round(game):
    """Gives the rulings of the turn that ended it."""
    now = game.state["round"]
    while game.state["round"] == now:
        game.do("next")
    return game.rulings
