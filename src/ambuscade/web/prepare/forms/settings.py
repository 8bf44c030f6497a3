"""An encounter's name, rule set, light and notes, and the table's options."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response

from ambuscade.model.battlemap import Light
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import BadInput, Refusal
from ambuscade.model.fields import Name, Prose, Strict, validated
from ambuscade.model.options import PRESETS, Options, RulesId
from ambuscade.model.setting import Alarm
from ambuscade.model.words import listed
from ambuscade.rulesets import RULE_SETS
from ambuscade.table import Table
from ambuscade.web.live.rendering import page
from ambuscade.web.prepare.steps import Answer, command, differing, edit
from ambuscade.web.server.site import At, Gm

router = APIRouter()


class Setting(Strict):
    name: Name | None = None
    rules: RulesId | None = None
    light: Light | None = None
    quiet: bool | None = None
    alarm: bool | None = None
    notes: Prose | None = None


def _options(table: Table) -> Options:
    return table.encounter.options if table.has_encounter else table.campaign.options()


@router.get("/dialog/options")
def options_dialog(site: At, viewer: Gm) -> Response:
    table, topics = site.table, dict[str, dict[str, Any]]()
    for option, field in Options.model_fields.items():
        topics.setdefault(Options.topic(option), {})[option] = field
    with table.locked():
        options, encounter = _options(table), table.encounter if table.has_encounter else None
    return page(
        "prepare/options.html",
        viewer,
        encounter=encounter,
        options=options,
        topics=topics,
        presets={name: not differing(values, options) for name, values in PRESETS.items()},
        rule_sets=RULE_SETS,
    )


@router.post("/setting")
def change_setting(typed: dict[str, Any], site: At) -> Answer:
    table, given = site.table, validated(Setting, typed).model_dump(exclude_none=True)
    with table.locked():
        before = table.encounter
        if "alarm" in given:
            if before.map and given["alarm"] and not before.setting.alarm:
                raise Refusal("On a map the alarm needs a square. Draw it there.")
            given["alarm"] = (before.setting.alarm or Alarm()) if given["alarm"] else None
        now = {**vars(before), **vars(before.setting), **vars(before.briefing)}
        changes = {field: value for field, value in given.items() if value != now[field]}
        if "rules" in changes and not before.is_exploring:
            raise Refusal("The rule set cannot change in the middle of play. End the fight first.")
        if light := changes.pop("light", None):
            command(table, "light", light)
        if changes:
            edit(table, f"Changed: the {listed(changes)}", lambda encounter: _with(encounter, changes))
        if "rules" in changes and not before.briefing.example:
            table.campaign.set_rules(changes["rules"])
    return {}


def _with(encounter: Encounter, changes: dict[str, Any]) -> Encounter:
    def own(record: object) -> dict[str, Any]:
        return {field: value for field, value in changes.items() if field in vars(record)}

    setting, briefing = encounter.setting, encounter.briefing
    setting, briefing = replace(setting, **own(setting)), replace(briefing, **own(briefing))
    return replace(encounter, setting=setting, briefing=briefing, **own(encounter))


@router.post("/options")
def change_options(typed: dict[str, Any], site: At) -> Answer:
    table = site.table
    with table.locked():
        before = _options(table)
        for option, value in differing(dict(before.changed(typed)), before).items():
            if table.has_encounter:
                command(table, "rule", option, value)
            else:
                table.campaign.set_options({option: value})
    return {}


@router.post("/presets/{name}")
def choose_preset(name: str, site: At) -> Answer:
    table = site.table
    if name not in PRESETS:
        raise BadInput(f"The presets are {listed(PRESETS)}.")
    with table.locked():
        if table.has_encounter:
            command(table, "rule", name)
        else:
            table.campaign.set_options(PRESETS[name])
    return {}
