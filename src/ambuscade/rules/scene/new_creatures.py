"""Making creatures from a scene's entry or an `add` command."""

from collections.abc import Iterable, Mapping
from typing import Any

from ambuscade.model import limits
from ambuscade.model.creature import Creature, Health, Marks, Templated, Watch
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import FIELDS, Bestiary, Entry, field_name, figures_in
from ambuscade.model.errors import BadField, did_you_mean
from ambuscade.model.fields import validated
from ambuscade.model.records import replace
from ambuscade.model.sheet import Sheet
from ambuscade.model.square import Square
from ambuscade.model.words import folded, one_line, split_number
from ambuscade.rules.effects.by_hand import effects_named
from ambuscade.rules.ruleset import RULE_SETS
from ambuscade.rules.scene.templates import base_called, with_templates


def with_entry(encounter: Encounter, typed: Mapping[Any, Any], bestiary: Bestiary) -> Encounter:
    """The encounter with the entry's creatures added at the end. Raises `BadField`, whose path starts at the field."""
    fields = known_fields(typed)
    figures = figures_in(fields)
    entry = validated(Entry, {field: value for field, value in fields.items() if field not in figures})
    sheet, templated = _sheet(encounter, entry, figures, bestiary)
    if len(encounter.creatures) + entry.count > limits.CREATURES:
        raise BadField(f"an encounter holds {limits.CREATURES} creatures at most", "count")
    if entry.at and len(entry.at) != entry.count:
        raise BadField(f"`at`: give one square for each creature: {entry.count}, not {len(entry.at)}", "at")
    if sheet.hp is not None and entry.wounds >= sheet.hp:
        raise BadField(f"`wounds`: this should be less than its {sheet.hp} hit points", "wounds")
    check_squares(encounter, entry.patrol, "patrol")
    check_squares(encounter, entry.at, "at")
    if not entry.reserve:
        _check_free(encounter, entry.at)
    owner = owner_named(encounter, entry.owner)
    first = encounter.serial + 1
    asleep = entry.asleep or ("natural" if entry.awareness == "unconscious" else None)
    newcomers = {
        first + index: Creature(
            id=first + index,
            name=name,
            sheet=sheet,
            templated=templated,
            entry=first,
            asleep=asleep,
            at=entry.at[index] if entry.at else None,
            side=owner.side if owner and "side" not in fields else entry.side,
            group=entry.group or "",
            npc=entry.npc or owner is not None,
            owner=owner.id if owner else None,
            reserve=entry.reserve,
            facing=entry.facing,
            height=entry.height,
            lantern=entry.lantern,
            marks=Marks(away=entry.away, expecting=entry.expecting, secret=entry.secret, style=entry.style),
            health=Health(entry.wounds),
            effects=tuple(
                one for label in dict.fromkeys(entry.effects) for one in effects_named(encounter, sheet, label)
            ),
            watch=Watch("unaware" if entry.awareness == "unconscious" else entry.awareness, entry.post, entry.patrol),
        )
        for index, name in enumerate(_names(encounter, sheet.name, entry.count))
    }
    return replace(encounter, creatures=encounter.creatures | newcomers, serial=encounter.serial + entry.count)


def owner_named(encounter: Encounter, name: str | None) -> Creature | None:
    owner = encounter.named(name) if name else None
    if name and not owner:
        advice = did_you_mean(name, (one.name for one in encounter.creatures.values())) or "put the owner in first"
        raise BadField(f"`owner`: nobody here is called {name}; {advice}", "owner")
    if owner and owner.owner is not None:
        raise BadField(f"`owner`: {owner.name} has an owner itself; name that one", "owner")
    return owner


def known_fields(typed: Mapping[Any, Any]) -> dict[str, Any]:
    """The fields under their proper names. One that was left empty counts as not given."""
    fields = {}
    for key, value in typed.items():
        field = field_name(key)
        if field not in FIELDS:
            advice = did_you_mean(field, FIELDS) or "a creature has no such field"
            raise BadField(f"`{one_line(str(key))[:40]}`: {advice}", key)
        if field in fields:
            raise BadField(f"`{field}` is given twice", key)
        if value is not None:
            fields[field] = value
    return fields


def check_features(encounter: Encounter, features: Iterable[str]) -> None:
    known = [*(one for rules in RULE_SETS.values() for one in rules.features), *encounter.features]
    for feature in features:
        if feature not in known:
            advice = did_you_mean(feature, known) or "no such feature; a scene can define it under `features`"
            raise BadField(f"`{feature}`: {advice}", "features")


def check_squares(encounter: Encounter, squares: Iterable[Square], field: str) -> None:
    for square in squares:
        if not encounter.map:
            raise BadField(f"`{field}`: there is no map for {square} to be on; add a map first", field)
        if not encounter.map.holds(square):
            last = Square(encounter.map.width - 1, encounter.map.height - 1)
            raise BadField(f"`{field}`: {square} is off the map, which runs from A1 to {last}", field)


def _check_free(encounter: Encounter, squares: Iterable[Square]) -> None:
    taken = {creature.at: creature.name for creature in encounter.living}
    for square in squares:
        if square in taken:
            raise BadField(f"`at`: {taken[square]} is already at {square}; choose another square", "at")
        taken[square] = "another of them"


def _sheet(
    encounter: Encounter, entry: Entry, figures: dict[str, Any], bestiary: Bestiary
) -> tuple[Sheet, Templated | None]:
    """Figures that are given beside a `base` are the last word. Without one, they are what a template works on."""
    if entry.base:
        base = base_called(entry.base, encounter.rules, bestiary)
        if not base:
            advice = did_you_mean(entry.base, bestiary.names(encounter.rules)) or "it is not in the bestiary"
            raise BadField(f"`{entry.base}`: {advice}", "base")
    elif entry.name:
        base = Templated((), Sheet.of({**figures, "name": entry.name}))
    else:
        raise BadField("a creature needs a `name` or a `base`")
    ids = (*base.ids, *entry.template)
    sheet = with_templates(base.plain, ids, encounter.rules)
    sheet = sheet.changed({**(figures if entry.base else {}), "name": entry.name or sheet.name})
    if "features" in figures:
        check_features(encounter, sheet.features)
    return sheet, Templated(ids, base.plain) if ids else None


def _names(encounter: Encounter, name: str, count: int) -> list[str]:
    """Newcomers take the numbers after the highest of their kind."""
    kind = split_number(name)[0] if count == 1 else name
    same = [creature.name for creature in encounter.creatures.values() if folded(creature.kind) == folded(kind)]
    if count == 1 and not encounter.named(name) and not (same and name == kind):
        return [name]
    number = max((split_number(other)[1] or 1 for other in same), default=0)
    taken = {folded(creature.name) for creature in encounter.creatures.values()}
    names: list[str] = []
    while len(names) < count:
        number += 1
        if folded(f"{kind} {number}") not in taken:
            names.append(f"{kind} {number}")
    return names
