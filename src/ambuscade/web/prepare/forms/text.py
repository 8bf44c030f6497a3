"""A figure as a form shows it, and whether what came back is a change."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

Form = Mapping[str, Any]
_SIGNED = {"initiative", "stealth", "perception", "insight", "deception", "performance", "spell_attack", "bab", "cmb"}


def shown(record: BaseModel | None, field: str) -> str:
    value = getattr(record, field, None)
    if value is None:
        return ""
    if isinstance(value, tuple):
        return ", ".join(str(getattr(item, "name", item)) for item in value)
    return f"{value:+}" if field in _SIGNED else str(value)


def changes_in(form: Form, before: BaseModel) -> dict[str, Any]:
    """Its fields that were changed. A blank is no figure where there may be none, and otherwise no change."""
    changes = {}
    for field, declared in type(before).model_fields.items():
        if field not in form:
            continue
        typed, old = form[field], getattr(before, field)
        if isinstance(typed, list):
            is_changed = set(map(str, typed)) != set(old)
        elif typed == "" and declared.default is None:
            typed, is_changed = None, old is not None
        else:
            is_left_blank = isinstance(old, int) and not str(typed).strip()
            is_changed = typed not in (old, str(old), shown(before, field)) and not is_left_blank
        if is_changed:
            changes[field] = typed
    return changes


def group(form: Form, prefix: str) -> dict[str, Any]:
    """From fields such as `save.dex`."""
    return {field.partition(".")[2]: value for field, value in form.items() if field.startswith(f"{prefix}.")}


def rows(form: Form, prefix: str) -> list[dict[str, Any]]:
    """From fields such as `action.3.damage`."""
    found: dict[str, dict[str, Any]] = {}
    for key, value in group(form, prefix).items():
        row, _, field = key.partition(".")
        found.setdefault(row, {})[field] = value
    return list(found.values())
