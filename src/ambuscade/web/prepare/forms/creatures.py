"""Making and changing a creature: one in the encounter, a member of the party, or one of the GM's own."""

from dataclasses import replace
from typing import Any, Literal

from fastapi import APIRouter
from fastapi.responses import Response

from ambuscade.content.spells import BuiltInSpells
from ambuscade.formats.importers import Found
from ambuscade.model.abilities import SIZES
from ambuscade.model.creature import FOES, NEUTRAL, PARTY, TRACK, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import Entry, marks_of
from ambuscade.model.errors import BadInput
from ambuscade.model.party import with_sheet
from ambuscade.model.sheet import ABILITY_FIELDS, Sheet
from ambuscade.model.words import folded, listed
from ambuscade.rules.ruleset import rules_of
from ambuscade.table import Table
from ambuscade.web.live.rendering import page, render
from ambuscade.web.prepare.forms.actions import attacks_shown
from ambuscade.web.prepare.forms.sheet import MARKS, box_text, marks_from, sheet_from, spell_rows
from ambuscade.web.prepare.forms.text import Form, shown
from ambuscade.web.prepare.homebrew import mismatches
from ambuscade.web.prepare.party import keep
from ambuscade.web.prepare.steps import Answer, command, differing, edit, party_rules, rules_in_use
from ambuscade.web.server.site import At, Gm, Site

router = APIRouter()
Kept = Literal["party", "own"]
BLANK = Sheet(name="Nobody")
GONE = "That creature is no longer there."
_FOR_EVERY_FORM: dict[str, Any] = {
    "abilities": ABILITY_FIELDS,
    "sizes": SIZES,
    "track": TRACK[1:],
    "shown": shown,
    "box_text": box_text,
    "attacks_shown": attacks_shown,
}


@router.get("/dialog/creature")
def dialog(
    site: At, viewer: Gm, id: int | None = None, kept: Kept = "own", name: str = "", base: str = "", add: bool = False
) -> Response:
    """For the creature `id`, the kept one called `name`, or a new one: perhaps from a `base`, perhaps to `add` now."""
    table = site.table
    with table.locked():
        is_in_encounter = id is not None or add
        encounter = table.encounter if is_in_encounter else Encounter(rules=party_rules(table))
        creature = None if id is None else _creature(table, id)
        sheet = _kept(table, kept, name) if name else table.bestiary.find(base, encounter.rules) if base else None
    sheet, rules = creature.sheet if creature else sheet, rules_of(encounter)
    features = {**rules.features, **encounter.features}
    if not rules.has_advantage:
        features = {name: one for name, one in features.items() if not (one.advantage or one.disadvantage)}
    return page(
        "prepare/creature.html",
        viewer,
        target={"id": id} if creature else {"kept": kept, "name": name, "base": base, "add": add},
        sheet=sheet,
        creature=creature,
        alike=_alike(encounter, creature) if creature else [],
        features={one: features.get(one) for one in (*features, *(sheet.features if sheet else ()))},
        sides=dict.fromkeys([PARTY, FOES, NEUTRAL, *(one.side for one in encounter.creatures.values())]),
        has_map=encounter.map is not None,
        rolls_perception=rules.opening.observers_roll,
        words=rules.vocabulary,
        spells=spell_rows(sheet) if sheet else [],
        spell_names=BuiltInSpells().names(rules.id),
        marked=[mark for mark, holds in marks_of(creature).items() if holds] if creature else [],
        marks={mark: (label, Entry.model_fields[mark].description) for mark, label in MARKS.items()},
        **_FOR_EVERY_FORM,
    )


@router.post("/creature")
def save(
    form: dict[str, Any],
    site: At,
    id: int | None = None,
    kept: Kept = "own",
    name: str = "",
    base: str = "",
    add: bool = False,
) -> Answer:
    table = site.table
    with table.locked():
        if id is not None:
            before = _creature(table, id)
            _change(table, before, form)
            is_changed = _creature(table, id).sheet != before.sheet
            return _ask_about_homebrew(site, before.sheet.name, "encounter") if is_changed and _is_whole(form) else {}
        if name:
            sheet = _kept(table, kept, name)
            _change_kept(site, kept, sheet, form)
            is_changed = kept == "own" and _known(table, kept, name) != sheet
            return _ask_about_homebrew(site.preparing, name, "kept") if is_changed and _is_whole(form) else {}
        _make(site, kept, base, form, add)
    return {}


def _is_whole(form: Form) -> bool:
    """After a single figure in a row the page asks instead, so that typing can go on."""
    return "has_actions" in form


def _ask_about_homebrew(site: Site, name: str, figures: Literal["encounter", "kept"]) -> Answer:
    own = site.table.campaign.creature(name)
    if not own or not mismatches(site.table, [own]):
        return {}
    context = {"name": own.name, "figures": figures, "encounter": site.table.encounter.name}
    return {"dialog": render("prepare/homebrew.html", is_preparing=site is not site.main, **context)}


def _creature(table: Table, number: int) -> Creature:
    if number not in table.encounter.creatures:
        raise BadInput(GONE)
    return table.encounter.creatures[number]


def _known(table: Table, kept: Kept, name: str) -> Sheet | None:
    if kept == "own":
        return table.campaign.creature(name)
    member = table.campaign.member(name)
    return member.sheet if member else None


def _kept(table: Table, kept: Kept, name: str) -> Sheet:
    if sheet := _known(table, kept, name):
        return sheet
    raise BadInput(GONE)


def _check_free(table: Table, kept: Kept, name: str) -> None:
    if _known(table, kept, name):
        among = "in the party" if kept == "party" else "among your creatures"
        raise BadInput(f"{name} is already {among}. Choose another name.")


def _alike(encounter: Encounter, creature: Creature) -> list[Creature]:
    return [one for one in encounter.creatures.values() if (one.kind, one.side) == (creature.kind, creature.side)]


def _change(table: Table, creature: Creature, form: Form) -> None:
    """What the rules must hear of, such as a lair or a new side, goes through `set`."""
    before = creature.sheet.model_copy(update={"name": creature.name})
    figures, facts = differing(dict(sheet_from(form, before)), before), _changed_marks(creature, marks_from(form))
    if "features" in figures:
        facts["features"] = ",".join(figures.pop("features")) or "none"
    if name := figures.pop("name", None):
        command(table, "set", creature.name, name=name)
    numbers = [one.id for one in (_alike(table.encounter, creature) if form.get("all") else [])]
    chosen = [_creature(table, number) for number in dict.fromkeys([creature.id, *numbers])]

    def refigured(encounter: Encounter) -> Encounter:
        changed = {one.id: with_sheet(one, one.sheet.model_copy(update=figures)) for one in chosen}
        return replace(encounter, creatures=encounter.creatures | changed)

    if figures:
        fields = listed(field.replace("_", " ") for field in figures)
        edit(table, f"Changed for {listed(one.name for one in chosen)}: {fields}", refigured)
    if facts:
        command(table, "set", *(one.name for one in chosen), **facts)


def _changed_marks(creature: Creature, marks: dict[str, Any]) -> dict[str, Any]:
    """Setting awareness wakes a sleeper, and to that step, so it goes first and stands for waking."""
    awareness = marks.pop("awareness", creature.watch.awareness)
    asleep = marks.pop("asleep", creature.asleep)
    stirs = awareness != creature.watch.awareness or bool(creature.asleep and not asleep)
    changed = {"awareness": awareness} if stirs else {}
    if asleep and (stirs or asleep != creature.asleep):
        changed["asleep"] = asleep
    return changed | {mark: value for mark, value in marks.items() if value != marks_of(creature).get(mark, value)}


def _change_kept(site: Site, kept: Kept, before: Sheet, form: Form) -> None:
    table, sheet = site.table, sheet_from(form, before)
    is_renamed = folded(sheet.name) != folded(before.name)
    if is_renamed:
        _check_free(table, kept, sheet.name)
    if is_renamed and kept == "party":
        other = (
            table.encounter.named(sheet.name) if table.has_encounter and not table.encounter.briefing.example else None
        )
        if other and other.id not in table.lineup.members.values():
            raise BadInput(f"There is already somebody called {sheet.name} in the encounter.")
        table.campaign.rename(before.name, sheet.name)
    keep(table, [Found(sheet.name, sheet, kept == "party")])
    if is_renamed and kept == "own":
        table.campaign.forget(creatures=[before.name])


def _make(site: Site, kept: Kept, base: str, form: Form, add: bool) -> None:
    """A creature that is made is kept for later encounters too."""
    table = site.table
    start = (table.bestiary.find(base, rules_in_use(table)) if base else None) or BLANK
    sheet, marks = sheet_from(form, start).changed({"name": form.get("name", "")}), marks_from(form)
    if folded(sheet.name) != folded(base):
        _check_free(table, kept, sheet.name)
    if not base or sheet != start:
        keep(table, [Found(sheet.name, sheet, kept == "party")])
    if add and not (kept == "party" and table.encounter.named(sheet.name)):
        given = {mark: value for mark, value in marks.items() if value != Entry.model_fields[mark].default}
        command(table, "add", sheet.name, **given | ({"side": PARTY} if kept == "party" else {}))
