"""1,000 rehearsed fights of 4 against 6 without a map, against the manor's 1,000 infiltrations.

Each time includes starting the processes. In the plain fight four swordsmen meet six bandits. In the full one the
ready-made level 3 party, with its spells and reactions, meets two orcs and four goblins that hide in every turn.
Memory is Python's count of live blocks, in a process that plays and adds up the fights itself.
"""

import gc
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from target import Target, compared

from ambuscade import Table, rehearse, rehearse_fight
from ambuscade.analysis.fights.rehearsal import Rehearser, play_runs
from ambuscade.content.characters import ready_made_party
from ambuscade.model.cache import forget_everything
from ambuscade.model.encounter import Encounter

SWORD = {"name": "Sword", "attack": 5, "damage": "1d8+3 slashing"}
PLAIN = [
    {"name": "Hero", "count": 4, "side": "party", "hp": 28, "ac": 16, "actions": [SWORD]},
    {"base": "Bandit", "count": 6},
]


def _scene(creatures: list[dict]) -> Encounter:
    with Table.open() as table:
        table.open_scene_text(json.dumps({"creatures": creatures}).encode())
        return table.encounter


def _timed(encounter: Encounter) -> tuple[float, float]:
    """Milliseconds until the end, and until the first figures."""
    start, shown = perf_counter(), []
    rehearse_fight(encounter, ["open"], progress=lambda so_far: so_far.runs and shown.append(perf_counter()))
    return 1000 * (perf_counter() - start), 1000 * (shown[0] - start)


def _blocks_after(rehearser: Rehearser, numbers: range) -> int:
    """The caches have a fixed size, and are emptied so that how full they happen to be does not count."""
    for played in play_runs(rehearser.encounter, rehearser.brief, numbers):
        rehearser.take(played)
    forget_everything()
    gc.collect()
    return sys.getallocatedblocks()


def measure(_: Path) -> Iterator[Target]:
    party = [
        one.model_dump(mode="json", exclude_defaults=True) | {"side": "party"} for one in ready_made_party(3, "dnd2014")
    ]
    full = _scene([*party, {"base": "Orc", "count": 2}, {"base": "Goblin", "count": 4}])
    with Table.open("manor") as table:
        start = perf_counter()
        rehearse(table.encounter)
        manor = 1000 * (perf_counter() - start)
    yield compared("1,000 plain fights", _timed(_scene(PLAIN))[0], manor, 0.5)
    whole, first = _timed(full)
    yield compared("1,000 full fights", whole, manor, 0.5)
    yield Target("The first figures", first / 1000, "at most", 1, "of the full fight, from a cold start", "s")
    rehearser = Rehearser(full, ["open"])
    early, late = _blocks_after(rehearser, range(50)), _blocks_after(rehearser, range(50, 250))
    yield Target(
        "Memory after 250 fights", late / early, "at most", 1.01, f"{late:,} blocks against {early:,} after 50"
    )
