"""The encounter as the party knows it, for asking the rules what a player may do.

It holds nothing secret about any creature. Its map is the real one, so ask only about ground that the party sees.
"""

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.battlemap import Fixtures
from ambuscade.model.cache import cached, reusing
from ambuscade.model.creature import PARTY, TRACK, Creature, Health, Watch
from ambuscade.model.detection import Detection
from ambuscade.model.encounter import Encounter
from ambuscade.model.fight import Fight, Infiltration, Participant
from ambuscade.model.records import replace
from ambuscade.model.setting import Setting
from ambuscade.model.sheet import Sheet
from ambuscade.rules.knowledge.party_sight import badges_shown, places_shown
from ambuscade.rules.ruleset import rules_of

Badges = tuple[str, ...]
_READY, _FLAT_FOOTED = Participant(), Participant(flat_footed=True)


@cached(4)
@reusing
def known_scene(encounter: Encounter) -> Encounter:
    """Strangers go by the players' names, with blank sheets. The turn is the last one shown."""
    known = encounter.knowledge
    seen = [encounter.creatures[identity] for identity in known.labels if identity in known.seen]
    creatures = {one.id: as_known(encounter, one) for one in seen}
    participants = {one.id: part_as_known(encounter, one) for one in seen if one.id in encounter.fight.participants}
    return Encounter(
        rules=encounter.rules,
        options=encounter.options,
        features=encounter.features,
        setting=Setting(light=encounter.setting.light),
        clock=encounter.clock,
        map=encounter.map,
        fixtures=_fixtures_known(encounter.fixtures),
        creatures=creatures,
        detection=_detection(encounter),
        fight=Fight(encounter.phase, participants, known.round, tuple(places_shown(encounter)), turn=known.turn),
        infiltration=encounter.infiltration and Infiltration(encounter.infiltration.side),
        prompts=tuple(
            one for one in encounter.prompts if one.creature in creatures and _is_friend(creatures[one.creature])
        ),
        knowledge=known,
    )


def as_known(encounter: Encounter, creature: Creature) -> Creature:
    """While an unseen creature acts, whatever ended as its turn began still seems to hold."""
    held = encounter.knowledge.held_badges.get(creature.id)
    if not _is_friend(creature):
        label = encounter.knowledge.labels[creature.id]
        return _from_outside(creature, label, badges_shown(encounter)[creature.id])
    if held is None:
        return creature
    lasting = {effect.label: effect for effect in creature.effects}
    return replace(creature, effects=tuple(lasting.get(label) or ActiveEffect(label) for label in held))


def part_as_known(encounter: Encounter, creature: Creature) -> Participant:
    part, held = encounter.part_of(creature), encounter.knowledge.held_badges.get(creature.id)
    if not _is_friend(creature):
        return _FLAT_FOOTED if "flat-footed" in badges_shown(encounter)[creature.id] else _READY
    if held and "surprised" in held and not part.surprise:
        return replace(part, surprise=rules_of(encounter).opening.surprise)
    return part


def _is_friend(creature: Creature) -> bool:
    return creature.side == PARTY


@cached(2048)
def _from_outside(creature: Creature, label: str, badges: Badges) -> Creature:
    return Creature(
        id=creature.id,
        name=label,
        sheet=_blank_sheet(creature.sheet),
        side=creature.side,
        asleep="natural" if creature.asleep else None,
        at=creature.at,
        height=creature.height,
        health=Health(life=creature.health.life),
        effects=tuple(map(ActiveEffect, badges)),
        watch=Watch(next((step for step in TRACK if step in badges), "unaware")),
    )


@cached(256)
def _blank_sheet(sheet: Sheet) -> Sheet:
    return Sheet(name="Stranger", size=sheet.size)


@cached(4)
def _fixtures_known(fixtures: Fixtures) -> Fixtures:
    zones = tuple(zone for zone in fixtures.zones if zone.seen)
    return fixtures if zones == fixtures.zones else replace(fixtures, zones=zones)


def _detection(encounter: Encounter) -> Detection:
    known, detection = encounter.knowledge, Detection()
    for identity, hiding in known.hiding.items():
        detection = detection.settled(hiding.hidden_from, identity, noticed=False)
        detection = detection.settled(hiding.found_by, identity, noticed=True)
    return detection
