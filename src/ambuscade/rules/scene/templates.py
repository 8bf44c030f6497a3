"""Putting templates on creatures, and taking them off again."""

import re
from collections.abc import Sequence

from ambuscade.model.creature import Creature, Templated
from ambuscade.model.entry import Bestiary
from ambuscade.model.errors import BadField, OpenRefusal, Refusal, did_you_mean
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import listed, slug
from ambuscade.rules.ruleset import RULE_SETS
from ambuscade.rules.step import Step


def base_called(name: str, rules: RulesId, bestiary: Bestiary) -> Templated | None:
    """Reads `Ghoul`, `Advanced Ghoul` and `Ghoul (advanced, giant)`. A Giant Spider is itself, and no template."""
    known, ids = RULE_SETS[rules].templates, list[str]()
    while not (sheet := bestiary.find(name, rules)):
        first, _, rest = name.strip().partition(" ")
        marked = re.fullmatch(r"(.+) \(([^()]+)\)", name.strip())
        named = [slug(word) for word in marked[2].split(",")] if marked else []
        if marked and set(named) <= known.keys():
            ids, name = ids + named, marked[1]
        elif slug(first) in known and rest:
            ids, name = [*ids, slug(first)], rest
        else:
            return None
    return Templated(tuple(ids), sheet)


def with_templates(plain: Sheet, ids: Sequence[str], rules: RulesId) -> Sheet:
    """It is named after them. Raises `BadField`."""
    known, sheet = RULE_SETS[rules].templates, plain
    for one in ids:
        if one not in known:
            advice = did_you_mean(one, known) or (f"use {listed(known, 'or')}" if known else "these rules have none")
            raise BadField(f"`template`: there is no `{one}`; {advice}", "template")
        try:
            sheet = known[one].rebuild(sheet)
        except OpenRefusal as refusal:
            raise BadField(f"`template`: {refusal}", "template") from None
    names = [known[one].name for one in ids]
    shown = {"lines": sheet.lines | {"Template": ", ".join(names)}, "name": " ".join((*names, plain.name))[:80]}
    return sheet.changed(shown) if ids else plain


def set_templates(step: Step, creature: Creature, ids: tuple[str, ...]) -> None:
    """It ends with just these. Figures that were changed by hand stay when one is added, but cannot be told apart."""
    rules, sheet = step.encounter.rules, creature.sheet
    had = creature.templated or Templated((), sheet)
    is_untouched = with_templates(had.plain, had.ids, rules).model_copy(update={"name": sheet.name}) == sheet
    if is_untouched:
        sheet = with_templates(had.plain, ids, rules)
    elif ids[: len(had.ids)] == had.ids:
        sheet = with_templates(sheet, ids[len(had.ids) :], rules)
        sheet = sheet.changed({"lines": sheet.lines | with_templates(had.plain, ids, rules).lines})
    else:
        raise Refusal(f"{creature.name}'s figures have been changed since it took its template. Undo, or add another.")
    # A smaller maximum does not knock it out.
    if sheet.hp and not creature.is_fallen:
        step.change_health(creature, wounds=min(creature.health.wounds, sheet.hp - 1))
    step.change(
        step.now(creature),
        sheet=sheet.model_copy(update={"name": creature.sheet.name}),
        templated=Templated(ids, had.plain) if ids else None,
    )
    # An Advanced Ghoul that is no longer advanced does not keep the word.
    was, now = (with_templates(had.plain, some, rules).name for some in (had.ids, ids))
    renamed = now + creature.name.removeprefix(was)
    if had.ids and creature.name.startswith(was) and not step.encounter.named(renamed):
        step.change(step.now(creature), name=renamed)
