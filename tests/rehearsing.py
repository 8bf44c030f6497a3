"""Scenes with the ready-made party, and rehearsals that are played in this process."""

import json

from playing import play

from ambuscade.analysis.fights.rehearsal import Rehearser, play_runs
from ambuscade.content.characters import ready_made_party

FIELD = {"size": [16, 12], "walls": [[[8, 0], [8, 3]]], "cover": ["F6", "K9"], "difficult": ["H9:I11"]}


def party(level, rules="dnd2014", squares=(), **fields):
    sheets = [sheet.model_dump(mode="json", exclude_defaults=True) for sheet in ready_made_party(level, rules)]
    places = [{"at": square} for square in squares] or [{}] * len(sheets)
    return [sheet | {"side": "party"} | place | fields for sheet, place in zip(sheets, places, strict=True)]


def game_of(*creatures, **heading):
    return play(json.dumps({**heading, "creatures": creatures}))


def rehearsed(encounter, *starts, runs=10, **choices):
    rehearser = Rehearser(encounter, starts, **choices)
    for played in play_runs(rehearser.encounter, rehearser.brief, range(runs)):
        rehearser.take(played)
    return rehearser.so_far()
