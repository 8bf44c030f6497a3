from math import inf
from random import Random

import pytest

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.battlemap import LIGHTS, BattleMap, Fixtures, Lamp
from ambuscade.model.creature import Creature, Watch
from ambuscade.model.effects import ZoneEffect
from ambuscade.model.encounter import Encounter
from ambuscade.model.options import Options
from ambuscade.model.reach import Area
from ambuscade.model.setting import Setting
from ambuscade.model.sheet import Sheet
from ambuscade.model.square import HEADINGS, Body, Square
from ambuscade.model.zone import Template, Zone
from ambuscade.rules.detection.exposure_map import needs_by_square, squares_seen_by
from ambuscade.rules.detection.noticing import stealth_dc
from ambuscade.rules.detection.senses import exposure_of_square, seen_as

SQUARES = [Square(x, y) for x in range(11) for y in range(8)]
ZONES = [
    ZoneEffect(obscures="heavily"),
    ZoneEffect(obscures="lightly"),
    ZoneEffect(darkness=True),
    ZoneEffect(silence=True),
    ZoneEffect(bright=5, dim=15),
]


def random_scene(random):
    def lines(count):
        return tuple(tuple(random.randint(0, side) for side in (11, 8, 11, 8)) for _ in range(count))

    def creature(number, at, side):
        senses = random.sample(["darkvision", "blindsight", "tremorsense", "truesight"], random.randint(0, 2))
        return Creature(
            number,
            f"Someone {number}",
            Sheet(
                name="Someone",
                size=random.choice(["medium", "medium", "large", "huge"]),
                passive_perception=random.randint(8, 16),
                features=random.sample(["keen-hearing", "keen-sight"], random.randint(0, 1)),
                **{sense: random.choice([5, 10, 25]) for sense in senses},
            ),
            side=side,
            at=at,
            height=random.choice([0, 0, 0, 15]),
            facing=random.choice([None, *HEADINGS]),
            lantern=random.choice([0, 0, 0, 10]),
            effects=tuple(
                ActiveEffect(label) for label in ("invisible", "blinded", "deafened") if random.random() < 0.15
            ),
            watch=Watch(random.choice(["unaware", "unaware", "distracted"])),
        )

    def zone(number):
        at, follows = random.choice(SQUARES), random.choice([None, None, 1])
        return Zone(number, "Zone", Template(Area("sphere", 10), Body(at), at), random.choice(ZONES), follows=follows)

    places = zip(random.sample(SQUARES, 3), ["party", "foes", "foes"], strict=True)
    return Encounter(
        rules=random.choice(["dnd2014", "dnd2024", "pf1"]),
        options=Options(
            plain_view=random.choice(["fail", "roll", "aware"]), earshot=20, stack_penalties=random.random() < 0.5
        ),
        setting=Setting(random.choice(LIGHTS)),
        map=BattleMap(
            11,
            8,
            lines(2),
            lines(1),
            lines(1),
            lamps=(Lamp(4.5, 3.5, 10, 20),),
            cover=frozenset(random.sample(SQUARES, 20)),
        ),
        fixtures=Fixtures(zones=tuple(zone(number) for number in range(random.choice([0, 1, 3])))),
        creatures={number: creature(number, *place) for number, place in enumerate(places)},
    )


@pytest.mark.parametrize("seed", range(60))
def test_the_overlay_is_the_ruling_on_every_square(seed):
    scene = random_scene(Random(seed))
    sneaker, *watchers = scene.creatures.values()
    needs, seen = needs_by_square(scene, sneaker), squares_seen_by(scene, watchers[0])
    for square in SQUARES:
        ruled = max((stealth_dc(scene, watcher, sneaker, square).need for watcher in watchers), default=-inf)
        assert needs[square.y, square.x] == ruled, square
        assert seen[square.y, square.x] == (
            seen_as(watchers[0], exposure_of_square(scene, watchers[0], square)) != "dark"
        )
