"""A Foundry actor's spells, slots and the figures that it casts with."""

from ambuscade.formats.importers.draft import Draft
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose.text import Fields, given
from ambuscade.formats.importers.tools.characters import Class, slots_of
from ambuscade.formats.importers.tools.foundry.actor import Actor, system_of
from ambuscade.formats.importers.tools.foundry.items import uses_of
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.model.words import counted, slug

_WITHOUT_SLOTS = ("innate", "atwill")


def classes_of(actor: Actor) -> list[Class]:
    subclasses = {system_of(item)["classIdentifier"].text: item for item in actor.of("subclass")}
    classes = []
    for item in actor.of("class"):
        name = system_of(item)["identifier"].text or slug(item["name"].text)
        stated = [
            system_of(one).first("spellcasting.progression", "spellcasting").text
            for one in (subclasses.get(name, Node()), item)
        ]
        progression = next((one for one in stated if one not in ("", "none")), "")
        classes.append(Class(name, system_of(item)["levels"].whole(1), progression))
    return classes


def casting_of(actor: Actor, revised: bool, draft: Draft) -> Fields:
    # A spell that a trait or an item casts is kept as a copy, and the trait's text says how often.
    spells = [item for item in actor.of("spell") if not item["flags.dnd5e.cachedFor"] and item["name"].text]
    innate = [item for item in spells if _method(item) in _WITHOUT_SLOTS]
    slotted = [item for item in spells if _method(item) not in _WITHOUT_SLOTS]
    ready = [item for item in slotted if _is_ready(item)]
    # Those who know their spells, and prepare none, leave them all unmarked.
    if not actor.is_character or not any(map(_is_marked, slotted)):
        ready = slotted
    elif len(ready) < len(slotted):
        draft.ignored.append(f"{counted(len(slotted) - len(ready), 'spell')} that it has not prepared")
    figures = _slots(actor, revised, draft) | {
        "spells": list(dict.fromkeys(item["name"].text[:80] for item in ready))[:400],
        "innate": {item["name"].text[:80]: given(uses=uses_of(actor, system_of(item))) for item in innate[:100]},
    }
    if (actor.of("spell") or figures["slots"]) and actor.spellcasting in ABILITY_FIELDS:
        figures["spell_ability"] = actor.spellcasting
        figures["spell_dc"] = int(actor.references["attributes.spell.dc"])
        figures["spell_attack"] = int(actor.references["attributes.spell.attack"]) + actor.whole("bonuses.rsak.attack")
    return figures


def _method(item: Node) -> str:
    return system_of(item).first("method", "preparation.mode").text


def _is_marked(item: Node) -> bool:
    system = system_of(item)
    return bool(system["level"].whole()) and system.first("prepared", "preparation.prepared").value == 1


def _is_ready(item: Node) -> bool:
    system = system_of(item)
    is_prepared = bool(system.first("prepared", "preparation.prepared"))
    return is_prepared or not system["level"].whole() or _method(item) in ("always", "pact")


def _slots(actor: Actor, revised: bool, draft: Draft) -> Fields:
    level = actor.system.first("attributes.spell.level", "details.spellLevel").whole()
    figures = slots_of(classes_of(actor) or [Class("", level, "full")], revised, draft) | given(caster_level=level)
    for spell in range(1, 10):
        if (override := actor.system[f"spells.spell{spell}.override"]).given:
            figures["slots"][spell] = override.whole()
    return figures | {"slots": {spell: count for spell, count in figures["slots"].items() if count}}
