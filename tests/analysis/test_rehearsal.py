from dataclasses import replace
from random import Random
from threading import Event

import pytest
from playing import play

from ambuscade import Table, commands, rehearse
from ambuscade.analysis.forecast import forecast
from ambuscade.analysis.rehearsal import brief_for, summed_up
from ambuscade.analysis.runs import play_runs
from ambuscade.analysis.worker import Worker, WorkerLost
from ambuscade.content.bestiary import BuiltIn
from ambuscade.model.errors import Refusal
from ambuscade.model.square import Square
from ambuscade.rules.movement.routes import costed
from ambuscade.rules.movement.space import bars_the_way, occupied, require_ground
from ambuscade.rules.movement.speeds import movement_left
from ambuscade.rules.movement.walking import walk
from ambuscade.tactics import sneakers

NO_MAP = "creatures: [{name: Wren, side: party, stealth: 1}, {name: Guard, post: true}]"
YARD = """
light: dark
goal: M2
alarm: G2
options: {earshot: 10}
map: {size: [13, 7], lights: [{at: G1, bright: 15, dim: 15}]}
creatures:
  - {name: Wren, side: party, stealth: 2, at: A2}
  - {name: Guard, post: true, at: G1}
"""


def rehearsed_here(encounter, runs, style="careful", rounds=None, seed=0):
    brief = brief_for(encounter, None, side="party", style=style, runs=runs, rounds=rounds, seed=seed)
    return summed_up([run for _, run in play_runs(encounter, brief, range(runs))], brief)


def test_it_is_seeded_however_the_runs_are_shared_out():
    encounter, told = play(NO_MAP).encounter, []
    before = replace(encounter)
    result = rehearse(encounter, runs=150, seed=7, progress=told.append)
    assert result == rehearsed_here(encounter, 150, seed=7) != rehearsed_here(encounter, 150, seed=8)
    assert told == sorted(told) and told[-1] == result.runs == 150
    assert encounter == before


def test_the_chance_of_an_alarm_agrees_with_playing_the_commands():
    encounter, dice, bestiary, games = play(NO_MAP).encounter, Random(3), BuiltIn(), 200
    fights = []
    for _ in range(games):
        game = commands.run(encounter, "infiltrate", dice, bestiary).encounter
        while game.phase == "stealth" and (last := game.round) <= 4:
            for line in ["hide Wren", "next"] if game.current.name == "Wren" else ["next"]:
                game = commands.run(game, line, dice, bestiary).encounter
        fights += [last] if game.phase == "combat" else []
    result = rehearsed_here(encounter, 400, rounds=4)
    played = [sum(last <= number for last in fights) / games for number in (1, 2, 3, 4)]
    assert [chance.value for chance in result.alarm_by_round] == pytest.approx(played, abs=0.1)
    assert 0.2 < result.alarm.value == result.alarm_by_round[-1].value == pytest.approx(1 - result.neither.value)


def test_the_careful_go_round_the_lamp_and_the_careless_are_seen_under_it():
    encounter = play(YARD).encounter
    careful, careless = (rehearsed_here(encounter, 20, style) for style in ("careful", "careless"))
    assert (careful.reached.value, careful.rounds_to_goal, careful.troubles) == (1, 2, ())
    assert careless.alarm.value == 1
    assert [str(trouble) for trouble in careless.troubles] == ["Guard notices Wren, most often at G2"]


def test_it_plays_on_from_the_middle_of_an_infiltration():
    game = play(YARD, "total initiative Wren=20 Guard=1", "infiltrate", "next", "next", "place Wren M6", "hide Wren")
    result = rehearsed_here(game.encounter, 5)
    assert (game.state["round"], result.reached.value, result.rounds_to_goal) == (2, 1, 1)


def test_in_the_demo_care_wins_by_legal_moves_and_carelessness_raises_the_alarm(monkeypatch):
    def lawful_walk(step, sneaker, squares):
        encounter, others = step.encounter, occupied(step.encounter, sneaker)
        assert costed(encounter, sneaker.at, squares).feet <= movement_left(encounter, sneaker)
        for here, there in zip((sneaker.at, *squares), squares, strict=False):
            assert there in require_ground(encounter).neighbours(here) and there not in encounter.map.hazards
            assert there not in others or (there != squares[-1] and not bars_the_way(others[there], sneaker))
        walk(step, sneaker, squares)

    monkeypatch.setattr(sneakers, "walk", lawful_walk)
    with Table.open("manor") as table:
        assert rehearsed_here(table.encounter, 40).reached.low > 0.6
        assert rehearsed_here(table.encounter, 40, "careless").alarm.low > 0.6


def test_cancelling_gives_the_runs_so_far():
    cancel = Event()
    result = rehearse(play(NO_MAP).encounter, runs=100_000, progress=lambda done: done and cancel.set(), cancel=cancel)
    assert 0 < result.runs < 100_000


@pytest.mark.parametrize(
    ("scene", "lines", "choices", "reason"),
    [
        (YARD, ["start"], {}, "The fight has started"),
        (YARD + "rules: pf1", [], {}, "a 5e rule"),
        (YARD.replace("goal: M2", ""), [], {}, "has no goal"),
        (YARD, [], {"goal": "nowhere"}, "not a square"),
        (YARD, [], {"goal": Square(40, 1)}, "off the map"),
        (YARD.replace("7],", "7], walls: [[[9, 0], [9, 7]]],"), [], {}, "No sneaker has a way to M2"),
        (NO_MAP, [], {"goal": "B2"}, "no map"),
        (NO_MAP, [], {"runs": 0}, "1 to 100,000 runs"),
        (NO_MAP, [], {"rounds": 101}, "1 to 100 rounds"),
        (NO_MAP, [], {"style": "bold"}, "`careful` or `careless`"),
        (NO_MAP, ["remove Guard"], {}, "nobody to sneak past"),
    ],
)
def test_what_cannot_be_rehearsed_is_refused(scene, lines, choices, reason):
    with pytest.raises(Refusal, match=reason):
        rehearse(play(scene, *lines).encounter, **choices)


def test_a_worker_passes_on_a_refusal_and_says_when_it_is_lost():
    worker, encounter = Worker(), play(NO_MAP).encounter
    with pytest.raises(Refusal, match="elves"):
        list(worker.ask(forecast, encounter, "elves"))
    assert list(worker.ask(forecast, encounter, "party")) == list(forecast(encounter, "party"))
    worker.stop()
    with pytest.raises(WorkerLost):
        list(worker.ask(forecast, encounter, "party"))
