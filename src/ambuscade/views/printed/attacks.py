"""An attack as a stat block prints it, `+13/+8 (1d8+7/19-20 plus trip)`, with all that bears on it now."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ambuscade.model.action import Action, Rider, Threat
from ambuscade.model.creature import NEUTRAL, Creature
from ambuscade.model.damage import PHYSICAL
from ambuscade.model.dice_notation import dice_only, formula
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.result import Part, Row
from ambuscade.model.sheet import Sheet
from ambuscade.rules.combat.results.preparing import prepared
from ambuscade.rules.combat.using.aims import Aim, strikes_of
from ambuscade.wording.combat.dice import terms_lines

_ANYBODY = Creature(id=-1, name="Anybody", sheet=Sheet(name="Anybody", ac=10), side=NEUTRAL)


class PrintedAttack(NamedTuple):
    figures: str
    reasons: str
    is_changed: bool


def printed_attack(scene: Encounter, creature: Creature, action: Action) -> PrintedAttack:
    """One that is made of others has each weapon's bonuses: `bite +3, 2 claws +3`."""
    rows = _rows(scene, creature, action)
    if not rows:
        return PrintedAttack(action.makes, "", False)
    first = rows[0]
    assert first.attack
    added = _flat_additions(first)
    reasons = [*terms_lines(first.attack.terms), *map(_damage_reason, added)]
    is_changed = any(term.amount for term in first.attack.terms.reasons) or any(part.dice != "0" for part in added)
    figures = ", ".join(_routine(rows)) if action.makes else f"{_bonus(first)}{' touch' * action.touch}{_hit(first)}"
    return PrintedAttack(figures, "\n".join(reasons) if reasons[1:] else "", is_changed)


def bonuses_now(scene: Encounter, creature: Creature, action: Action) -> tuple[int, int]:
    """For one attack: its bonus to hit, and the flat damage that effects add."""
    row = _rows(scene, creature, action)[0]
    assert row.attack
    return row.attack.terms.modifier, sum(int(part.dice) for part in _flat_additions(row))


def _flat_additions(row: Row) -> list[Part]:
    return [part for part in row.parts if part.name and not dice_only(part.dice)]


def leads_with(scene: Encounter, creature: Creature, action: Action) -> Action:
    return next((row.action for row in _rows(scene, creature, action)), action) if action.makes else action


def _rows(scene: Encounter, creature: Creature, action: Action) -> list[Row]:
    """The rules work each blow out, against nobody in particular."""
    scene = replace(scene, creatures={**scene.creatures, _ANYBODY.id: _ANYBODY})
    strikes = strikes_of(scene, creature, action, Aim((_ANYBODY,)))
    return [prepared(scene, creature, strike.action, _ANYBODY) for strike in strikes if strike.action.is_attack]


def _bonus(row: Row) -> str:
    return f"{row.attack.terms.modifier:+}" if row.attack else ""


def _routine(rows: list[Row]) -> Iterator[str]:
    names = list(dict.fromkeys(row.action.name for row in rows))
    for name, blows in groupby(sorted(rows, key=lambda row: names.index(row.action.name)), lambda row: row.action.name):
        same = sorted(blows, key=lambda row: -int(_bonus(row)))
        bonuses = [*map(_bonus, same)]
        if bonuses[1:] and len(set(bonuses)) == 1 and "natural" in same[0].action.tags:
            yield f"{len(bonuses)} {_plural(name.lower())} {bonuses[0]}"
        else:
            yield f"{name.lower()} {'/'.join(bonuses)}"


def _plural(weapon: str) -> str:
    return (
        weapon if weapon.endswith("s") else "hooves" if weapon == "hoof" else weapon + "e" * weapon.endswith("ch") + "s"
    )


def _damage_reason(part: Part) -> str:
    if part.unstacked:
        return f"Damage: {part.unstacked:+} from {part.name} does not stack"
    return f"Damage: {int(part.dice):+} from {part.name}"


def _hit(row: Row) -> str:
    """Flat bonuses go into the weapon's own dice."""
    own = [part for part in row.parts if not part.clause]
    flat = [part for part in own if part.name and not dice_only(part.dice) and part.type == own[0].type]
    words = [f"{part.dice}{_kind(part)}" for part in own[1:] if part not in flat]
    words += filter(None, (*map(_rider, row.action.riders), *(effect.name for effect in row.action.effects)))
    if own:
        dice, bonus = dice_only(own[0].dice), sum(formula(part.dice).bonus for part in (own[0], *flat))
        amount = f"{dice}{bonus:+}" if dice and bonus else dice or str(bonus)
        words.insert(0, amount + _kind(own[0]) + _threat(row))
    return f" ({words[0]}{' plus ' * bool(words[1:])}{' and '.join(words[1:])})" if words else ""


def _kind(part: Part) -> str:
    return "" if part.type in ("", *PHYSICAL) else f" {part.type}"


def _rider(rider: Rider) -> str:
    return (
        "" if rider.when else rider.name or rider.maneuver or rider.damage or ", ".join(e.name for e in rider.effects)
    )


def _threat(row: Row) -> str:
    usual, lowest = Threat(), row.attack.critical_from if row.attack else Threat().lowest
    multiple = row.action.threat.multiple
    return f"/{lowest}–20" * (lowest < usual.lowest) + f"/×{multiple}" * (multiple != usual.multiple)
