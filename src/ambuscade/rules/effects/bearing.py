"""All that bears on a creature: its features, its traits and its effects, gathered once."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ambuscade.model.action import Action, Trigger
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.damage import Defences, read_defences
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature, Immunity, Special
from ambuscade.model.modifiers import Circumstance, Figure, Modifier
from ambuscade.model.rolls import ABILITY_CHECKS
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import slug
from ambuscade.rules.effects.features import EFFECTS
from ambuscade.rules.ruleset import RuleSet, rules_of

_NEEDS: dict[str | None, tuple[Circumstance, ...]] = {"sight": ("by-sight",), "hearing": ("by-hearing",), None: ()}


class Giver(NamedTuple):
    """A feature, a trait or an effect, under the name that a ruling gives for it."""

    name: str
    feature: Feature
    effect: ActiveEffect | None = None
    trait: Action | None = None


class Given(NamedTuple):
    giver: Giver
    modifier: Modifier


class Bearing(NamedTuple):
    givers: tuple[Giver, ...]
    modifiers: Mapping[Figure, tuple[Given, ...]]
    special: Mapping[Special, Giver]
    hindrances: frozenset[str]
    immune: frozenset[Immunity]
    defences: tuple[tuple[str, Defences], ...]
    """With the name of what gives them. The sheet's own have none."""
    condition_immunities: frozenset[str]
    triggered: Mapping[Trigger, tuple[Action, ...]]
    is_always_invisible: bool


def meaning_of(encounter: Encounter, label: str) -> Feature | None:
    """What a condition, an effect or else a feature does. The scene's own definition wins."""
    return _as_effect(rules_of(encounter), encounter.features, slug(label))


def feature_named(encounter: Encounter, label: str) -> Feature | None:
    """What it does on a sheet. Having `rage` is not the same as being in one."""
    return _as_feature(rules_of(encounter), encounter.features, slug(label))


def _as_effect(rules: RuleSet, own: Mapping[str, Feature], key: str) -> Feature | None:
    return own.get(key) or rules.conditions.get(key) or EFFECTS.get(key) or rules.features.get(key)


def _as_feature(rules: RuleSet, own: Mapping[str, Feature], key: str) -> Feature | None:
    return own.get(key) or rules.features.get(key)


def spoken(label: str) -> str:
    """An id, as a ruling says it."""
    return label.replace("-", " ").replace("armor", "armour")


def bearing_on(encounter: Encounter, creature: Creature) -> Bearing:
    is_out = creature.health.life != "up" or creature.asleep is not None
    return _bearing(rules_of(encounter), encounter.features, creature.sheet, creature.effects, is_out)


def sheet_actions(encounter: Encounter, creature: Creature) -> tuple[Action, ...]:
    """Its actions and traits, with those that its class features bring."""
    return _sheet_actions(rules_of(encounter), creature.sheet)


@cached(2048)
def _sheet_actions(rules: RuleSet, sheet: Sheet) -> tuple[Action, ...]:
    """One that the sheet only names is filled in, and keeps its own uses."""
    brought = {slug(action.name): action for action in rules.combat.class_actions(sheet)}
    listed = [(action, brought.pop(slug(action.name), None)) for action in sheet.actions]
    return (*(_filled_in(own, usual) if usual and own.is_bare else own for own, usual in listed), *brought.values())


def _filled_in(own: Action, usual: Action) -> Action:
    figures = {field: getattr(own, field) for field in ("name", "uses", "hp_at_most", "summary", "text")}
    return usual.model_copy(update={field: value for field, value in figures.items() if value})


@cached(4096)
def _bearing(
    rules: RuleSet, own: Mapping[str, Feature], sheet: Sheet, effects: tuple[ActiveEffect, ...], is_out: bool
) -> Bearing:
    actions = _sheet_actions(rules, sheet)
    givers = [*_of_sheet(rules, own, sheet, actions)]
    for effect in (*effects, *([ActiveEffect("unconscious")] if is_out else ())):
        if not effect.is_casting:
            givers += _of_effect(rules, own, effect, sheet.defences.conditions)
    modifiers: dict[Figure, tuple[Given, ...]] = {}
    for giver in givers:
        for figure, modifier in modifiers_of(giver):
            modifiers[figure] = (*modifiers.get(figure, ()), Given(giver, modifier))
    triggered: dict[Trigger, tuple[Action, ...]] = {}
    for action in actions:
        if action.trigger and action.kind == "trait":
            triggered[action.trigger] = (*triggered.get(action.trigger, ()), action)
    defences = (("", sheet.defences), *((one.name, found) for one in givers if any(found := _defences(one.feature))))
    return Bearing(
        givers=tuple(givers),
        modifiers=modifiers,
        special={special: giver for giver in givers for special in giver.feature.special},
        hindrances=frozenset(giver.feature.hinders for giver in givers if giver.feature.hinders),
        immune=frozenset(immunity for giver in givers for immunity in giver.feature.immune),
        defences=defences,
        condition_immunities=frozenset(condition for _, found in defences for condition in found.conditions),
        triggered=triggered,
        is_always_invisible="natural-invisibility" in sheet.features
        or any(giver.trait and "invisible" in giver.feature.includes for giver in givers),
    )


def _of_sheet(rules: RuleSet, own: Mapping[str, Feature], sheet: Sheet, actions: tuple[Action, ...]) -> Iterator[Giver]:
    traits = {slug(action.name): action for action in actions if action.kind == "trait"}
    for key, trait in traits.items():
        if feature := trait.gives or _as_feature(rules, own, key):
            # Where the sheet has the feature too, it is named as the features are.
            yield Giver(trait.name if trait.damage or key not in sheet.features else spoken(key), feature, trait=trait)
    for key in sheet.features:
        if key not in traits and (feature := _as_feature(rules, own, key) or _as_effect(rules, own, key)):
            yield Giver(spoken(key), feature)
    yield from (Giver(name, feature) for name, feature in rules.combat.inborn(sheet))


def _of_effect(
    rules: RuleSet, own: Mapping[str, Feature], effect: ActiveEffect, immune: tuple[str, ...]
) -> Iterator[Giver]:
    key = slug(effect.rule.name if effect.rule else effect.label)
    levels = rules.combat.levels.get(key)
    given = effect.rule.gives if effect.rule else None
    feature = given or (levels[min(effect.level, len(levels)) - 1] if levels else _as_effect(rules, own, key))
    found, seen = [(key, feature)], {key} if not given else set()
    for key, feature in found:
        if feature:
            yield Giver(spoken(key), feature, effect)
            found += [(one, _as_effect(rules, own, one)) for one in feature.includes if one not in (*seen, *immune)]
            seen.update(feature.includes)


def modifiers_of(giver: Giver) -> Iterator[tuple[Figure, Modifier]]:
    feature = giver.feature
    if feature.checks:
        short = Modifier(
            on=feature.checks,
            when=_NEEDS[feature.needs],
            bonus=feature.bonus,
            dice=f"1d{feature.die}" if feature.die else "",
            advantage=feature.advantage,
            disadvantage=feature.disadvantage,
            at_least=feature.floor,
            reroll=feature.reroll,
            once=feature.once,
        )
        yield from ((check, short) for check in feature.checks)
    for modifier in feature.modifiers:
        if "hit-damage" in modifier.on and giver.trait and giver.trait.parts:
            amount = giver.trait.parts[0]
            modifier = modifier.model_copy(update={"dice": amount.dice, "damage_type": amount.type})
        # Beside named checks, `check` is only those that have no name.
        is_every_check = {*modifier.on}.intersection(ABILITY_CHECKS) == {"check"}
        figures = dict.fromkeys((*modifier.on, *(ABILITY_CHECKS if is_every_check else ())))
        yield from ((figure, modifier) for figure in figures)


def _defences(feature: Feature) -> Defences:
    return read_defences(feature.resistances, feature.immunities, feature.vulnerabilities, feature.condition_immunities)
