"""A change to a map as only what changed, so that one stroke on a large map costs no more than on a small one."""

from dataclasses import fields, replace
from typing import Any

from pydantic import TypeAdapter

from ambuscade.model.battlemap import BattleMap

Json = dict[str, Any]
_LONG_LISTS = ("walls", "objects", "doors", "windows", "lamps")
_MAP = TypeAdapter(BattleMap)


def edit_between(old: BattleMap, new: BattleMap) -> Json:
    """`new` has each changed field's new items. `runs` weaves a long list from old and new, and `gone` thins a set."""
    fresh: Json = {}
    runs: Json = {}
    gone: Json = {}
    for name in (field.name for field in fields(BattleMap)):
        was, now = getattr(old, name), getattr(new, name)
        if was is now or was == now:
            continue
        if name in _LONG_LISTS:
            runs[name], fresh[name] = _runs(was, now)
        elif isinstance(now, frozenset):
            gone[name], fresh[name] = sorted(was - now), now - was
        else:
            fresh[name] = now
    return {"new": _MAP.dump_python(replace(new, **fresh), mode="json", include=set(fresh)), "runs": runs, "gone": gone}


def _runs(old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[list[list[int]], tuple[Any, ...]]:
    """Each run is where a slice of the old list starts and stops, and how many new items follow it."""
    if new[: len(old)] == old:
        return [[0, len(old), len(new) - len(old)]], new[len(old) :]
    places = {item: place for place, item in enumerate(old)}
    runs, fresh = [[0, 0, 0]], []
    for item in new:
        place, run = places.get(item), runs[-1]
        if place is None:
            fresh.append(item)
            run[2] += 1
        elif place == run[1] and not run[2]:
            run[1] += 1
        else:
            runs.append([place, place + 1, 0])
    return runs, tuple(fresh)


def edited(map: Json, edit: Json) -> Json:
    changed = dict(edit["new"])
    for name, runs in edit["runs"].items():
        fresh, changed[name] = iter(changed[name]), []
        for start, stop, count in runs:
            changed[name] += [*map[name][start:stop], *(next(fresh) for _ in range(count))]
    for name, squares in edit["gone"].items():
        gone = {tuple(square) for square in squares}
        changed[name] = [*(square for square in map[name] if tuple(square) not in gone), *changed[name]]
    return map | changed
