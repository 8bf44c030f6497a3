"""A row before any die is rolled: all that bears on the attack, the saves and the damage."""

from collections.abc import Iterable, Iterator

from ambuscade.model.abilities import Ability, sizes_apart
from ambuscade.model.action import Action, Rider
from ambuscade.model.creature import Creature
from ambuscade.model.damage import LOSSES
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.modifiers import Circumstance
from ambuscade.model.records import replace
from ambuscade.model.result import AttackRoll, CoverDegree, Note, Part, Row, Save, Unsure
from ambuscade.model.rolls import Terms
from ambuscade.model.sheet import Sheet
from ambuscade.model.spell import Caster
from ambuscade.model.square import Square
from ambuscade.model.words import slug
from ambuscade.rules.combat.attack import Attack, Edge, types_of
from ambuscade.rules.combat.checks import saving
from ambuscade.rules.combat.results.caster_traits import with_caster_traits
from ambuscade.rules.effects.bearing import Given, Giver, bearing_on
from ambuscade.rules.effects.figures import Situation, holds, score_change, stacked, undecided
from ambuscade.rules.effects.modifiers import with_bonus, with_edge
from ambuscade.rules.ruleset import rules_of

COVER = "cover"
_EDGES: dict[int, tuple[Circumstance, ...]] = {1: ("with-advantage",), 0: (), -1: ("with-disadvantage",)}
_NO_FEATURE = Feature()
_NO_FACTS: frozenset[Circumstance] = frozenset()
_CHARGED: frozenset[Circumstance] = frozenset(["charged"])


def prepared(
    encounter: Encounter,
    source: Creature | None,
    action: Action,
    target: Creature,
    *,
    is_spell: bool = False,
    edge: Edge | None = None,
    origin: Square | None = None,
) -> Row:
    """`origin` is where an area spreads from. `edge` is the GM's word on the attack roll, or else on the saves."""
    row = Row(
        0, source.id if source else None, target.id, action, is_spell, spared=_spared(encounter, source, action, target)
    )
    attacks, facts = rules_of(encounter).combat.attacks, _CHARGED if "charge" in action.tags else _NO_FACTS
    attack = Attack(encounter, source, target, action, is_spell, facts) if source else None
    if (action.is_attack or action.save == "dex") and (start := origin or source) and encounter.map:
        cover = attacks.cover(encounter, start, target, action)
        row = row if "ignores-cover" in action.tags and cover != "total" else with_cover(encounter, row, cover)
    row = replace(
        row,
        parts=tuple(Part(part.dice, part.type) for part in action.parts),
        barriers=attacks.barriers(attack) if attack and not row.spared else (),
        knockout="nonlethal" in action.tags,
        halved_by=action.name * ("halved" in action.tags),
    )
    if attack and action.is_attack:
        row, attack = _with_attack(row, attack, edge)
    elif action.is_attack:
        armour = attacks.armour(encounter, target, None)
        row = replace(row, attack=AttackRoll(with_edge(Terms(action.attack or 0), edge, "the GM"), armour))
    for clause, rider in enumerate(action.riders, 1):
        row = _with_rider(encounter, row, attack, target, clause, rider)
    if attack and action.is_attack and action.parts and action.parts[0].type not in LOSSES:
        row = _with_added_damage(row, attack)
    if source and is_spell:
        row = with_caster_traits(encounter, source, row)
    saves = (_save(encounter, source, row, clause, None if action.is_attack else edge) for clause in _with_saves(row))
    return replace(row, saves=tuple(saves))


def with_cover(encounter: Encounter, row: Row, cover: CoverDegree) -> Row:
    combat = rules_of(encounter).combat
    bonus = combat.attacks.cover_bonus(cover, on_save=not row.action.is_attack)
    return replace(row, cover=cover, cover_bonus=bonus, cover_name=combat.covers[cover])


def clause_of(action: Action, clause: int) -> Action | Rider:
    return action.riders[clause - 1] if clause else action


def suited_to(action: Action, source: Creature | None, target: Creature) -> Action:
    """The case that the target falls under, as the undead do under a cure spell's, and foes under a prayer's."""
    is_foe = source is not None and source.opposes(target)
    cases = (case for case in action.cases if case.affects in ("anyone", "foes" if is_foe else "allies"))
    return next((case for case in cases if not _misfit(case, target)), action)


def _types(target: Creature) -> frozenset[str]:
    """A creature whose sheet gives no type is taken for a humanoid."""
    return types_of(target) if target.sheet.type else types_of(target) | {"humanoid"}


def _misfit(action: Action, target: Creature) -> Note | None:
    types = _types(target)
    # `evil-outsider` asks for both words.
    is_wanted = any(one in types or types.issuperset(one.split("-")) for one in action.only)
    if (action.only and not is_wanted) or not types.isdisjoint(action.spares):
        return Note("wrong-type")
    if action.hp_at_most and (target.hp or 0) > action.hp_at_most:
        return Note("too-strong")
    if action.hd_at_most and target.sheet.hit_dice_count > action.hd_at_most:
        return Note("too-many-hit-dice")
    return None


def _spared(encounter: Encounter, source: Creature | None, action: Action, target: Creature) -> Note | None:
    if misfit := _misfit(action, target):
        return misfit
    if source and action.immune_after_save and (source.id, action.name) in encounter.part_of(target).shrugged_off:
        return Note("shrugged-off")
    if "missile" in action.tags and (shield := bearing_on(encounter, target).special.get("stops-missiles")):
        return Note("immune", shield.name)
    return rules_of(encounter).combat.defending.immunity(encounter, target, action)


def _with_attack(row: Row, attack: Attack, edge: Edge | None) -> tuple[Row, Attack]:
    encounter, attacks = attack.encounter, rules_of(attack.encounter).combat.attacks
    terms = with_edge(attacks.terms(attack), edge, "the GM")
    found = attack.attackers_modifiers("attack") + attack.targets_modifiers("attacked")
    made = AttackRoll(
        terms,
        attacks.armour(encounter, attack.target, attack),
        melee=attack.is_melee,
        critical_from=min((attack.action.threat.lowest, *(m.critical_from for _, m in found if m.critical_from))),
        critical_by=next((giver.name for giver, modifier in found if modifier.critical), ""),
    )
    for giver, modifier in found:
        if modifier.miss_chance > made.miss_chance:
            made = replace(made, miss_chance=modifier.miss_chance, concealed_by=giver.name)
    made = attacks.adjusted(attack, made)
    unsure = [
        Unsure(_in_doubt(given), edge=int(modifier.advantage) - modifier.disadvantage, bonus=modifier.bonus)
        for given in undecided(encounter, attack.attacker, "attack", attack.of_attacker)
        if (modifier := given.modifier).advantage != modifier.disadvantage or modifier.bonus
    ]
    facts = _EDGES[terms.edge]
    return replace(row, attack=made, unsure=tuple(unsure)), replace(attack, facts=attack.facts | {*facts})


def _in_doubt(given: Given) -> str:
    """All that hangs on flanking is counted with one word from the GM."""
    return "flanking" if "flanking" in (*given.modifier.when, *given.modifier.when_any) else given.giver.name


def _with_rider(
    encounter: Encounter, row: Row, attack: Attack | None, target: Creature, clause: int, rider: Rider
) -> Row:
    """One with a maneuver is a sequel, and has a row of its own."""
    if rider.only and _types(target).isdisjoint(rider.only):
        return row
    if note := rules_of(encounter).combat.defending.immunity(encounter, target, rider):
        return replace(row, spared_riders=(*row.spared_riders, replace(note, name=rider.name or note.name)))
    if rider.maneuver:
        return row
    if rider.up_to_size and sizes_apart(target.sheet.size, rider.up_to_size) > 0:
        return row
    giver = Giver(row.action.name, _NO_FEATURE)
    held = [attack and holds(attack.encounter, attack.attacker, one, giver, attack.of_attacker) for one in rider.when]
    if False in held:
        return row
    if None in held:
        return replace(
            row, unsure=(*row.unsure, Unsure("charge" if "charged" in rider.when else "rider", clause=clause))
        )
    return with_clause(row, clause)


def with_clause(row: Row, clause: int) -> Row:
    rider, own = row.action.riders[clause - 1], row.action.parts
    usual = own[0].type if own else ""
    parts = tuple(Part(part.dice, part.type or usual, clause=0 if rider.instead else clause) for part in rider.parts)
    parts = (*parts, *row.parts[1:]) if rider.instead and parts else (*row.parts, *parts)
    return replace(row, clauses=(*row.clauses, clause), parts=parts)


def _with_added_damage(row: Row, attack: Attack) -> Row:
    encounter, usual = attack.encounter, row.action.parts[0].type
    found = attack.attackers_modifiers("hit-damage") + attack.targets_modifiers("damaged")
    flat = stacked(encounter, (given for given in found if not given.modifier.damage_type))
    flat += rules_of(encounter).combat.attacks.damage_from_scores(attack)
    parts = (
        *_dice_added(found, usual),
        *(Part(str(term.amount), usual, term.name, unstacked=term.unstacked) for term in flat),
    )
    unsure = [
        Unsure(_in_doubt(given), parts=added)
        for given in undecided(encounter, attack.attacker, "hit-damage", attack.of_attacker)
        if (added := tuple(_dice_added([given], usual, with_bonuses=True)))
    ]
    halved_by = next((giver.name for giver, modifier in found if modifier.times < 1), "")
    return replace(row, parts=(*row.parts, *parts), unsure=(*row.unsure, *unsure), halved_by=halved_by)


def _dice_added(found: Iterable[Given], usual: str, *, with_bonuses: bool = False) -> Iterator[Part]:
    for giver, modifier in found:
        is_apart = modifier.bonus and (modifier.damage_type or with_bonuses)
        if dice := modifier.dice or (str(modifier.bonus) if is_apart else ""):
            yield Part(dice, modifier.damage_type or usual, giver.name, once_a_turn=modifier.once_a_turn)


def _with_saves(row: Row) -> list[int]:
    """Those of riders that the GM may yet count are made ready too."""
    clauses = (*row.clauses, *(one.clause for one in row.unsure if one.clause))
    return [clause for clause in clauses if clause_of(row.action, clause).save]


def _save(encounter: Encounter, source: Creature | None, row: Row, clause: int, edge: Edge | None) -> Save:
    action, rule, target = row.action, clause_of(row.action, clause), encounter.creatures[row.target]
    assert rule.save
    names = [
        name
        for effect in rule.effects
        for name in (slug(effect.name), *(effect.gives.includes if effect.gives else ()))
    ]
    against = {*names, *rule.tags, *(part.type for part in rule.parts), *(types_of(source) if source else ())}
    facts: list[Circumstance] = ["spell", "magical"] if row.is_spell else ["magical"] * action.magical
    terms, failed_by = saving(encounter, target, Situation(rule.save, frozenset(against), frozenset(facts)))
    for modifier in action.gives.modifiers if action.gives and row.is_spell else ():
        # Some spells go harder with one kind of creature.
        if "save" in modifier.on and (kinds := sorted(_types(target).intersection(modifier.against))):
            failed_by = failed_by or f"a {kinds[0]}" * modifier.fails
            terms = with_edge(terms, "disadvantage" if modifier.disadvantage else None, f"its type ({kinds[0]})")
    if not action.is_attack and rule.save == "dex":
        terms = with_bonus(terms, COVER, row.cover_bonus)
    dc = rule.dc or action.dc or Caster.of((source or target).sheet).dc
    if source and row.is_spell:
        dc += sum(term.amount for term in score_change(encounter, source, _casts_with(source.sheet)))
    return Save(
        clause,
        rule.save,
        dc,
        with_edge(terms, edge, "the GM"),
        decided_by=failed_by,
        passed=False if failed_by else None,
        name=rules_of(encounter).vocabulary.saves.get(rule.save, rule.save.upper()),
        against=rule.name if clause else "",
    )


def _casts_with(sheet: Sheet) -> Ability:
    mental: tuple[Ability, ...] = ("int", "wis", "cha")
    return sheet.spell_ability or max(mental, key=sheet.score)
