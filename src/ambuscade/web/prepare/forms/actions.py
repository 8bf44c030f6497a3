"""The rows of attacks and traits in a creature's form. What a row does not show of an action stays as it was."""

import re
from typing import Any

from ambuscade.model.action import Action
from ambuscade.model.damage import read_damage
from ambuscade.model.errors import AmbuscadeError, BadField, BadInput
from ambuscade.model.fields import validated
from ambuscade.model.words import folded, one_line
from ambuscade.web.prepare.forms.text import Form, changes_in, rows

_BLANK = Action(name="")
_WITH_CRITICAL = re.compile(r"([^/]+)/(\s*(?:\d+[-–]20|[x×]\d)\s*(?:/\s*[x×]\d\s*)?)")


def attacks_shown(action: Action) -> str:
    """With the later attacks of a full attack, as in `+6/+1`."""
    return "" if action.attack is None else "/".join(f"{bonus:+}" for bonus in (action.attack, *action.iteratives))


def actions_from(form: Form, before: tuple[Action, ...]) -> list[Action]:
    """A row with nothing typed in it is left out."""
    earlier = {str(index): action for index, action in enumerate(before)}
    typed = [
        row for row in rows(form, "action") if any(row[field] for field in row.keys() - {"kind", "on_save", "cost"})
    ]
    if not all(str(row.get("name", "")).strip() for row in typed):
        raise BadField("Give each attack or trait a name.", "actions")
    return [_action(row, earlier.get(str(row.get("was")), _BLANK)) for row in typed]


def _action(row: dict[str, Any], before: Action) -> Action:
    changes = changes_in(_as_printed(row, before), before)
    if "effects" in changes:
        known = {folded(effect.name): effect for effect in before.effects}
        names = (name.strip() for name in str(changes["effects"]).split(",") if name.strip())
        changes["effects"] = [known.get(folded(name), name) for name in names]
    try:
        action = validated(Action, dict(before) | changes) if changes else before
        if changes.keys() & {"damage", "damage_type"}:
            read_damage(action.damage, action.damage_type)
    except AmbuscadeError as error:
        raise BadInput(f"{one_line(str(row['name']))}: {error}") from None
    return action


def _as_printed(row: dict[str, Any], before: Action) -> dict[str, Any]:
    """Pathfinder prints "+6/+1" and "1d4+1/19-20/x3"."""
    row = dict(row)
    attacks = str(row.pop("attack", attacks_shown(before)))
    if attacks != attacks_shown(before):
        first, *later = attacks.split("/")
        row |= {"attack": first.strip(), "iteratives": later}
    if printed := _WITH_CRITICAL.fullmatch(str(row.get("damage", ""))):
        row |= {"damage": printed[1].strip(), "critical": printed[2].strip()}
    return row
