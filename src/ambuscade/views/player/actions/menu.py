"""A menu on a phone: a list of attacks or spells, or the ways to aim one."""

from dataclasses import dataclass
from typing import Literal

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.damage import written
from ambuscade.model.encounter import Encounter
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.printed.attacks import bonuses_now


@dataclass(frozen=True)
class MenuName:
    """Which menu a phone has open. `name` is an action's, a spell's or, for `target`, a creature's."""

    kind: Literal["attacks", "spells", "maneuvers", "use", "cast", "maneuver", "declare", "help", "target"]
    name: str = ""
    level: int | None = None
    choice: str = ""


@dataclass(frozen=True)
class MenuItem:
    """It runs a `line`, is aimed on the map, or `opens` another menu. With none of those, `note` says why not."""

    label: str
    note: str = ""
    detail: str = ""
    line: str = ""
    aim: str = ""
    opens: MenuName | None = None
    heading: str = ""


@dataclass(frozen=True)
class SeveralTargets:
    """The names that are ticked go after the `line`."""

    line: str
    verb: str
    most: int | None
    targets: tuple[MenuItem, ...]


@dataclass(frozen=True)
class Menu:
    """Each row of `tabs` holds other ways to open the same menu, such as with a higher slot."""

    name: MenuName
    title: str
    items: tuple[MenuItem, ...] = ()
    text: str = ""
    tabs: tuple[tuple[tuple[str, MenuName], ...], ...] = ()
    several: SeveralTargets | None = None
    back: MenuName | None = None


def figures_of(scene: Encounter, own: Creature, action: Action) -> str:
    """Such as "+5 to hit · 1d8+3 slashing", with the effects that it is under."""
    to_hit, added = (None, 0) if action.attack is None or action.makes else bonuses_now(scene, own, action)
    save = action.save and f"{rules_of(scene).vocabulary.saves.get(action.save, action.save.upper())} save"
    figures = (
        action.makes.replace(" | ", " or "),
        to_hit is not None and f"{to_hit:+} to hit",
        save and (f"DC {action.dc} {save}" if action.dc else save),
        action.rays > 1 and f"{action.rays} times",
        written(action.parts) + f", {added:+}" * bool(added),
        action.heal and f"heals {action.heal}",
        action.reach,
    )
    return " · ".join(one for one in figures if one)
