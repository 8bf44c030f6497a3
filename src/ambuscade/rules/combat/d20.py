"""The usual way of attacking and defending with a d20. A rule set overrides what it does differently."""

from collections.abc import Iterable, Mapping, Sequence

from ambuscade.model.action import Action, Rider
from ambuscade.model.creature import Creature
from ambuscade.model.damage import ALL, Defence
from ambuscade.model.dice_notation import dice_only
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.result import AttackRoll, Barrier, CoverDegree, Dealt, Note, Row, RowOutcome
from ambuscade.model.rolls import Roll, Tally, Term, Terms
from ambuscade.model.square import Square
from ambuscade.rules.areas.cover import cover_between
from ambuscade.rules.combat.attack import Attack
from ambuscade.rules.combat.behaviours import Chances, Sequel
from ambuscade.rules.combat.checks import escape_terms
from ambuscade.rules.detection.senses import is_in_silence
from ambuscade.rules.dice.chance import chance_to_reach
from ambuscade.rules.dice.checks import roll_unasked
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.figures import ANYWHERE, score_change, tally, terms_from
from ambuscade.rules.step import Step

SOUNDS = ("thunder", "sonic")
PERCENTILE = Terms(sides=100)


class D20Attacks:
    """A natural 1 misses, and a natural 20 is a critical hit, which rolls its dice twice."""

    maneuvers: Sequence[str] = ()

    def terms(self, attack: Attack) -> Terms:
        encounter, attacker = attack.encounter, attack.attacker
        found = attack.attackers_modifiers("attack") + attack.targets_modifiers("attacked")
        bonus = attack.action.attack if attack.action.attack is not None else attacker.sheet.spell_attack
        return terms_from(encounter, bonus or 0, found, score_change(encounter, attacker, attack.ability))

    def armour(self, encounter: Encounter, target: Creature, attack: Attack | None) -> Tally | None:
        if target.sheet.ac is None:
            return None
        return tally(encounter, target, "ac", target.sheet.ac, attack.of_target if attack else ANYWHERE)

    def is_off_guard(self, attack: Attack) -> bool:
        return attack.encounter.part_of(attack.target).flat_footed or attack.attacker_unseen is not None

    def is_open_to_precision(self, attack: Attack) -> bool:
        return True

    def figures(self, encounter: Encounter, creature: Creature) -> Mapping[str, Tally]:
        return {}

    def adjusted(self, attack: Attack, made: AttackRoll) -> AttackRoll:
        return made

    def damage_from_scores(self, attack: Attack) -> tuple[Term, ...]:
        return score_change(attack.encounter, attack.attacker, "str" if attack.ability == "str" else None)

    def cover(self, encounter: Encounter, start: Creature | Square, target: Creature, action: Action) -> CoverDegree:
        return cover_between(encounter, start, target).degree

    def cover_bonus(self, cover: CoverDegree, *, on_save: bool) -> int:
        return {"half": 2, "three-quarters": 5}.get(cover, 0)

    def follow_up(
        self, step: Step, attacker: Creature, target: Creature, action: Action, made: AttackRoll
    ) -> tuple[Roll, ...]:
        return (roll_unasked(step, attacker, "miss-chance", PERCENTILE),) if made.miss_chance else ()

    def judge(self, action: Action, made: AttackRoll, armour: int | None) -> RowOutcome:
        roll = made.roll
        if not roll or roll.natural == 1 or is_foiled(made):
            return "miss"
        if (roll.natural or 0) >= made.critical_from:
            return "critical"
        if armour is not None and roll.total < armour:
            return "miss"
        return "critical" if made.critical_by else "hit"

    def chances(self, action: Action, made: AttackRoll, armour: int | None) -> Chances:
        bare = replace(made.terms, modifier=0, bonus_dice=())
        critical = chance_to_reach(bare, made.critical_from)
        hit = min(chance_to_reach(bare, 2), 1 if armour is None else max(critical, chance_to_reach(made.terms, armour)))
        lands = 1 - made.miss_chance / 100
        return Chances(hit * lands, (hit if made.critical_by else critical) * lands)

    def critical_dice(self, action: Action, dice: str, *, is_added: bool) -> str:
        return dice_only(dice)

    def passes(self, roll: Roll, dc: int) -> bool:
        return roll.total >= dc

    def chance_to_pass(self, terms: Terms, dc: int) -> float:
        return chance_to_reach(terms, dc)

    def barriers(self, attack: Attack) -> tuple[Barrier, ...]:
        return ()

    def sequels(self, encounter: Encounter, row: Row, first: RowOutcome) -> Sequence[Sequel]:
        return ()

    def escape_terms(self, encounter: Encounter, creature: Creature) -> Terms:
        return escape_terms(encounter, creature)

    def maneuver(self, encounter: Encounter, attacker: Creature, kind: str, target: Creature) -> Action:
        """An attack roll that leaves an effect of the maneuver's name."""
        return Action(name=kind.capitalize(), attack=0, tags=("maneuver",), effects=(Effect(name=kind),))


def is_foiled(made: AttackRoll) -> bool:
    """By its miss chance."""
    return any(roll.check == "miss-chance" and roll.total <= made.miss_chance for roll in made.follow_ups or ())


class Halving:
    """Immunity leaves nothing, resistance leaves half, and vulnerability doubles."""

    def tags(self, encounter: Encounter, source: Creature, action: Action) -> Iterable[str]:
        return ()

    def immunity(self, encounter: Encounter, target: Creature, clause: Action | Rider) -> Note | None:
        immune = bearing_on(encounter, target).condition_immunities.intersection(clause.tags)
        return Note("immune", min(immune)) if immune else None

    def after_save(self, encounter: Encounter, target: Creature, part: Dealt, *, passed: bool, evades: bool) -> Dealt:
        if evades:
            return part.changed("saved" if passed else "halved", 0 if passed else part.amount // 2, "Evasion")
        return part.changed("saved", part.amount // 2) if passed else part

    def meet(self, encounter: Encounter, target: Creature, parts: Sequence[Dealt], tags: frozenset[str]) -> list[Dealt]:
        return [self.meet_one(encounter, target, part, tags) if part.amount else part for part in parts]

    def meet_one(self, encounter: Encounter, target: Creature, part: Dealt, tags: frozenset[str]) -> Dealt:
        defences = bearing_on(encounter, target).defences
        if part.type in SOUNDS and is_in_silence(encounter, target):
            return part.changed("immunity", 0, "silence")
        for name, _ in against(part, tags, ((name, one.immunities) for name, one in defences))[:1]:
            return part.changed("immunity", 0, name)
        resisted = against(part, tags, ((name, one.resistances) for name, one in defences))
        if resisted:
            name, leaves = min(((name, self.resisted(part.amount, one)) for name, one in resisted), key=lambda n: n[1])
            part = part.changed("resistance", leaves, name)
        for name, _ in against(part, tags, ((name, one.vulnerabilities) for name, one in defences))[:1]:
            part = part.changed("vulnerability", self.worsened(part.amount), name)
        return part

    def resisted(self, amount: int, defence: Defence) -> int:
        return max(0, amount - defence.amount) if defence.amount else amount // 2

    def worsened(self, amount: int) -> int:
        return amount * 2


def against(
    part: Dealt, tags: frozenset[str], defences: Iterable[tuple[str, Sequence[Defence]]]
) -> list[tuple[str, Defence]]:
    """The defences that meet this part, with what gives each. Damage with no type meets none."""
    return [
        (name, defence)
        for name, listed in defences
        for defence in listed
        if part.type
        and defence.type in (part.type, ALL)
        and not (defence.nonmagical and "magical" in tags)
        and tags.isdisjoint(defence.unless)
    ]
