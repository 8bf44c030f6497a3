from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from playing import play
from random_scenes import random_scene

from ambuscade.analysis.route import Cancelled, quietest_route
from ambuscade.model.errors import Refusal
from ambuscade.model.fight import Fight
from ambuscade.model.square import Square
from ambuscade.rules.detection.noticing import stealth_dc
from ambuscade.rules.dice.chance import stealth_spread
from ambuscade.rules.movement.routes import costed
from ambuscade.rules.movement.space import bars_the_way, occupied, require_ground

YARD = """
light: dark
options: {earshot: EARSHOT}
map: {size: [13, 7], lights: [{at: G1, bright: 15, dim: 15}]}
creatures:
  - {name: Wren, side: party, stealth: 2, at: A2}
  - {name: Guard, post: true, at: G1}
"""


def route_in(game, goal):
    return quietest_route(game.encounter, game.encounter.named("Wren"), Square.named(goal))


def best_chances(encounter, sneaker):
    """Slow and obvious: every walk of one turn from every square, until no square's chance improves."""
    ground, others = require_ground(encounter), occupied(encounter, sneaker)
    spread, passes = stealth_spread(encounter, sneaker), {}
    for square in (Square(x, y) for x in range(ground.width) for y in range(ground.height)):
        needs = [stealth_dc(encounter, one, sneaker, square).need for one in encounter.opponents_of(sneaker)]
        passes[square] = spread.chance_to_reach(max(needs))

    def walks(start, walk):
        for there in ground.neighbours((start, *walk)[-1]):
            barred = there in others and bars_the_way(others[there], sneaker)
            if not barred and costed(encounter, start, (*walk, there)).feet <= sneaker.sheet.speed:
                yield (*walk, there)
                yield from walks(start, (*walk, there))

    best, improved = {sneaker.at: Fraction(1)}, {sneaker.at}
    while improved:
        start = improved.pop()
        for walk in walks(start, ()):
            chance = best[start] * min(map(passes.get, walk))
            if walk[-1] not in others and chance > best.get(walk[-1], -1):
                best[walk[-1]] = chance
                improved.add(walk[-1])
    return best


@pytest.mark.parametrize("rules", ["dnd2024", "pf1"])
@pytest.mark.parametrize("seed", range(5))
def test_no_way_is_quieter(rules, seed):
    scene = random_scene(seed, rules, sneakers=2, watchers=2, mapped=True)
    sneaker = scene.living[0]
    sneaker = replace(sneaker, sheet=sneaker.sheet.changed({"speed": 10}), effects=(), lantern=0)
    doors = replace(scene.fixtures, open=frozenset(scene.map.doors))
    encounter = replace(scene, fixtures=doors, creatures=scene.creatures | {sneaker.id: sneaker})
    best = best_chances(replace(encounter, fight=Fight("stealth")), sneaker)
    for goal in Random(seed).sample(sorted(best), 8):
        route = quietest_route(encounter, sneaker, goal)
        assert route.unnoticed == best[goal]
        assert (sneaker.at, *route.squares)[-1] == (sneaker.at, *route.stops)[-1] == goal


def test_it_goes_round_the_lamplight_in_as_few_turns_as_it_can():
    route = route_in(play(YARD.replace("EARSHOT", "10")), "M2")
    assert (route.unnoticed, route.feet, len(route.stops), route.watchers) == (1, 60, 2, ())
    assert Square.named("G5") in route.squares


def test_its_chance_is_that_of_the_checks_that_the_table_then_makes():
    game = play(YARD.replace("EARSHOT", "60"), "total initiative Wren=20 Guard=1", "infiltrate", "hide Wren")
    route = route_in(game, "M2")
    # Passive Perception is 5 in the dark. Hiding makes it +4 in this turn, and +2 in the next.
    assert (route.unnoticed, route.watchers) == (Fraction(19, 20) * Fraction(17, 20), ("Guard",))


def test_a_door_that_it_opens_counts():
    game = play("""
    options: {earshot: 0}
    map: {size: [5, 1], doors: [[[2, 0], [2, 1]]], cover: [C1]}
    creatures: [{name: Wren, side: party, at: A1}, {name: Guard, at: E1}]
    """)
    assert [route_in(game, goal).unnoticed for goal in ("B1", "C1")] == [1, Fraction(1, 2)]


@pytest.mark.parametrize("walk", ["move Wren B2 via D2", "move Wren A4 via D2"])
def test_it_counts_what_this_turns_walk_has_already_shown(walk):
    game = play(YARD.replace("EARSHOT", "10"), "total initiative Wren=20 Guard=1", "infiltrate")
    assert route_in(game, "A7").unnoticed == 1
    game.do(walk)
    route = route_in(game, "A7")
    assert (route.unnoticed, route.watchers) == (0, ("Guard",))


def test_it_can_be_cancelled_at_any_point():
    encounter, asked = play(YARD.replace("EARSHOT", "60")).encounter, []
    quietest_route(encounter, encounter.named("Wren"), Square.named("M2"), lambda: asked.append(1))
    for patience in range(len(asked)):
        answers = iter([False] * patience + [True])
        with pytest.raises(Cancelled):
            quietest_route(encounter, encounter.named("Wren"), Square.named("M2"), answers.__next__)
    assert len(asked) > 2


@pytest.mark.parametrize(("goal", "reason"), [("G1", "standing on G1"), ("Z9", "off the map"), ("B2", "cannot move")])
def test_no_route_is_refused(goal, reason):
    with pytest.raises(Refusal, match=reason):
        route_in(play(YARD.replace("EARSHOT", "10"), "effect Wren grappled"), goal)
