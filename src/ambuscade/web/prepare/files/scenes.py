"""Opening a scene file in the browser, where the GM is asked before it touches the party."""

from dataclasses import replace
from typing import Literal

from ambuscade.formats.scene import Scene
from ambuscade.model.creature import Creature
from ambuscade.model.fields import Strict
from ambuscade.model.party import Member
from ambuscade.model.sheet import Sheet
from ambuscade.storage.party.carrying import can_join
from ambuscade.table import Table
from ambuscade.web.live.rendering import render
from ambuscade.web.prepare.steps import Answer


class Terms(Strict):
    """The GM's answers."""

    newcomers: Literal["join", "visit"] = "join"
    figures: Literal["party", "scene"] = "party"


def open_scene(table: Table, scene: Scene, terms: Terms | None, batch: str) -> Answer:
    """With no terms, a scene that needs some is not opened, and the answer is the dialog that asks for them."""
    encounter = scene.encounter
    characters = [(one, table.campaign.member(one.name)) for one in encounter.creatures.values() if can_join(one)]
    newcomers = [one for one, member in characters if not member]
    differing = [(one, member) for one, member in characters if member and _differences(one, member)]
    if terms is None and (newcomers or differing):
        differences = {one.name: _differences(one, member) for one, member in differing}
        context = {"newcomers": newcomers, "differences": differences, "batch": batch}
        return {"dialog": render("prepare/scene_party.html", **context)}
    terms = terms or Terms()
    if terms.figures == "party":
        own = {one.id: member.wounding(replace(one, sheet=member.sheet)) for one, member in differing}
        scene = replace(scene, encounter=replace(encounter, creatures=encounter.creatures | own))
    table.prepare_scene(scene, guests={one.id for one in newcomers if terms.newcomers == "visit"})
    return {"go": "/prepare/encounter"}


def _differences(creature: Creature, member: Member) -> list[str]:
    figures = (field for field in Sheet.model_fields if field != "name")
    return [field for field in figures if getattr(creature.sheet, field) != getattr(member.sheet, field)]
