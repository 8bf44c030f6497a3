"""Small Pathfinder fights, with nobody left flat-footed."""

from tiny import fight

ANN = "Ann, side: party, hp: 30"
SWORD = "actions: [{name: Sword, attack: 5, damage: 6 slashing, critical: 19-20/x2}]"
FIELD = {"size": [20, 8]}


def melee(*creatures, **heading):
    """It is the first creature's turn, in round 2."""
    game = fight(*creatures, rules="pf1", facing=False, **heading)
    game.do(*["next"] * len(creatures))
    return game


def rolled(game, line, *dice):
    """Runs the line with these attack dice for whoever it names first, and gives its first row."""
    had = len(game.encounter.result.rows)
    game.do(*(f"dice attack {line.split()[1]}={die}" for die in dice), line)
    return game.encounter.result.rows[had]


def deal(game, line, *dice):
    rolled(game, line, *dice)
    game.do("apply")


def rows(game):
    return [(row.action.name, row.outcome, row.damage) for row in game.encounter.result.rows]
