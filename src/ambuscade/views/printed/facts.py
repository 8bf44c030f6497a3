"""The figures and lists on a stat block's lines, each with what bears on it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ambuscade.model.abilities import Ability
from ambuscade.model.creature import Creature
from ambuscade.model.damage import Defence
from ambuscade.model.encounter import Encounter
from ambuscade.model.modifiers import Figure
from ambuscade.model.rolls import Tally, Terms
from ambuscade.model.sheet import ABILITY_FIELDS, FIELD_ALIASES
from ambuscade.model.words import listed, slug
from ambuscade.rules.combat.checks import SKILL_CHECKS, saving, skill_terms
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.effects.bearing import bearing_on, feature_named, sheet_actions
from ambuscade.rules.effects.figures import Situation, tally
from ambuscade.rules.effects.modifiers import Sense, armour_class, sense_of, speed_of, terms_for
from ambuscade.rules.layout import Entry, InLine, Rows
from ambuscade.rules.ruleset import rules_of
from ambuscade.wording.combat.dice import tally_lines, terms_lines

_SENSES: tuple[Sense, ...] = ("blindsight", "darkvision", "tremorsense", "truesight")
_NO_SCORE = "—"
_SIGNED = ("cmb",)
_HYPHENATED = ("low-light-vision", "all-around-vision", "mind-affecting")


class Fact(NamedTuple):
    """`lead` parts it from the one before. `reasons` has a line for each thing that bears on it.

    `check` is what follows a name in the command that rolls it.
    """

    label: str
    text: str
    reasons: str = ""
    is_changed: bool = False
    check: str = ""
    lead: str = ", "


def facts_of(scene: Encounter, creature: Creature, entry: Entry) -> list[Fact]:
    """The first has the entry's label."""
    facts = [fact for fact in _MAKERS[entry.shows](scene, creature, entry) if fact.text]
    return [first._replace(label=entry.label or first.label, lead=entry.after) for first in facts[:1]] + facts[1:]


def _plain(*texts: str) -> Iterator[Fact]:
    return (Fact("", text) for text in texts)


def _spelt(word: str) -> str:
    return word.replace("-vision", " vision") if word in _HYPHENATED else word.replace("-", " ")


def _only_sometimes(scene: Encounter, creature: Creature, on: Figure, ability: Ability | None = None) -> Iterator[str]:
    """The bonuses that are not in a figure, since they count only against some things."""
    for giver, modifier in bearing_on(scene, creature).modifiers.get(on, ()):
        whom = listed(map(_spelt, (*modifier.against, *modifier.when)), "or")
        if whom and modifier.bonus and (not modifier.abilities or ability in modifier.abilities):
            yield f"{modifier.bonus:+} {modifier.type} from {giver.name}, only against {whom}".replace("  ", " ")


def _tallied(figure: Tally, text: str, more: Iterable[str] = ()) -> Fact:
    lines = [*tally_lines(figure), *more]
    return Fact("", text, "\n".join(lines) if lines[1:] else "", figure.total != figure.base)


def _rolled(label: str, terms: Terms, check: str, more: Iterable[str] = ()) -> Fact:
    lines = [*terms_lines(terms), *more]
    is_changed = any(term.amount for term in terms.reasons)
    return Fact(label, f"{terms.modifier:+}", "\n".join(lines) if lines[1:] else "", is_changed, check)


def _features(scene: Encounter, ids: Iterable[str], spelt: Callable[[str], str] = _spelt) -> Iterator[Fact]:
    for one in ids:
        feature = feature_named(scene, one)
        yield Fact("", spelt(one), feature.description if feature else "")


def _line(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    own = creature.sheet.lines.get(entry.label, "")
    yield from _plain(own)
    yield from _features(scene, (one for one in entry.ids if creature.has(one) and one not in slug(own)))


def _initiative(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    yield _rolled("", terms_for(scene, creature, "initiative"), "")


def _perception(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    yield _rolled("", terms_for(scene, creature, "perception"), "perception")


def _senses(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    for sense in _SENSES:
        if feet := sense_of(scene, creature, sense):
            name = "blindsense" if sense == "blindsight" and creature.has("blindsense") else sense
            yield Fact("", f"{name} {feet} ft.", is_changed=feet != getattr(creature.sheet, sense))
    yield from _line(scene, creature, entry)


def _ac(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    if armour := armour_class(scene, creature):
        yield _tallied(armour, str(armour.total), _only_sometimes(scene, creature, "ac"))


def _figure(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    """A second field holds its exceptions, such as CMD against a trip."""
    field, *others = entry.ids
    if figure := rules_of(scene).combat.attacks.figures(scene, creature).get(field):
        sign, change = ("+", figure.total - figure.base) if field in _SIGNED else ("", figure.total - figure.base)
        exceptions = [
            f"{amount + change:{sign}} {'' if sign else 'vs. '}{_spelt(kind)}"
            for other in others
            for kind, amount in getattr(creature.sheet, other).items()
        ]
        yield _tallied(figure, f"{figure.total:{sign}}")
        yield Fact("", f"({', '.join(exceptions)})" * bool(exceptions), lead=" ")


def _ac_parts(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    armour, own = armour_class(scene, creature), creature.sheet.ac_parts
    parts = [f"{bonus:+} {'Dex' if kind == 'dex' else _spelt(kind)}" for kind, bonus in own.items()]
    parts += [f"{term.amount:+} {term.name}" for term in armour.terms if term.amount] if armour and parts else []
    yield Fact("", f"({', '.join(parts)})" * bool(parts))


def _hp(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    sheet, most = creature.sheet, creature.max_hp
    if most is not None:
        amount = str(most) if creature.hp == most else f"{creature.hp} of {most}"
        yield Fact("", amount, f"{sheet.hp} on the sheet" * (most != sheet.hp), most != sheet.hp)
        yield Fact("", f"({sheet.hit_dice})" * bool(sheet.hit_dice), lead=" ")
    for trait in sheet.actions:
        if trait.trigger and trait.heal:
            stopped = f" ({listed(map(_spelt, trait.stopped_by), 'or')})" * bool(trait.stopped_by)
            yield Fact("", f"{trait.name.lower()} {trait.heal}{stopped}", lead="; ")


def _saves(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    for ability, name in rules_of(scene).vocabulary.saves.items():
        terms, failed_by = saving(scene, creature, Situation(ability))
        fact = _rolled(name, terms, f"{ability} save", _only_sometimes(scene, creature, "save", ability))
        yield fact._replace(text="fails", reasons=f"It is {failed_by}.", is_changed=True) if failed_by else fact


def _dr(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    yield from _plain(creature.sheet.dr.replace("/-", f"/{_NO_SCORE}"))
    for giver in bearing_on(scene, creature).givers:
        yield Fact("", giver.feature.dr, f"From {giver.name}", giver.effect is not None)


def _given(scene: Encounter, creature: Creature, field: str) -> Iterator[Fact]:
    """What its effects add to one of its defences."""
    for giver in bearing_on(scene, creature).givers:
        if giver.effect:
            yield from (Fact("", _spelt(one), f"From {giver.name}", True) for one in getattr(giver.feature, field))


def _immunities(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    sheet = creature.sheet
    own = (*(one.type for one in sheet.defences.immunities), *sheet.defences.conditions)
    yield from _plain(*dict.fromkeys(map(_spelt, own)), sheet.lines.get(entry.label, ""))
    for name, feature in rules_of(scene).combat.inborn(sheet):
        if name and feature.condition_immunities:
            yield Fact("", name, f"Immune to {listed(map(_spelt, feature.condition_immunities))}.")
    yield from _given(scene, creature, "immunities")
    yield from _given(scene, creature, "condition_immunities")


def _amounts(defences: Iterable[Defence]) -> list[str]:
    return [f"{one.type} {one.amount or ''}".strip() for one in defences]


def _resistances(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    yield from _plain(*_amounts(creature.sheet.defences.resistances))
    yield from _given(scene, creature, "resistances")


def _weaknesses(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    own = creature.sheet.lines.get(entry.label, "")
    yield from _line(scene, creature, entry)
    yield from _plain(
        *(f"vulnerable to {one}" for one in _amounts(creature.sheet.defences.vulnerabilities) if one not in own)
    )


def _speed(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    """The sheet's own line may say more, such as how well it flies, and stands while nothing changes a speed."""
    sheet = creature.sheet
    usual = {"walk": sheet.speed, "fly": 0, **sheet.speeds}
    now = {way: speed_of(scene, creature, way) if feet or way == "fly" else 0 for way, feet in usual.items()}
    own = sheet.lines.get(entry.label, "")
    if own and now == usual and all(f"{feet} ft" in own for feet in usual.values() if feet):
        yield from _plain(own)
        return
    for way, feet in usual.items():
        if feet or now[way]:
            fact = _tallied(tally(scene, creature, "speed", feet), f"{way} {now[way]} ft.".removeprefix("walk "))
            yield fact._replace(is_changed=now[way] != feet)


def _scores(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    for ability in ABILITY_FIELDS:
        if score := creature.sheet.score(ability):
            now = tally(scene, creature, "score", score, Situation(ability))
            yield _tallied(now, str(max(0, now.total)))._replace(label=ability.title(), check=ability)
        else:
            yield Fact(ability.title(), _NO_SCORE)


def _bab(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    yield from _plain("" if creature.sheet.bab is None else f"{creature.sheet.bab:+}")


def _skills(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    """Those that decide who is surprised are always there to roll."""
    skills = {check_name(scene, one): (terms_for(scene, creature, one), str(one)) for one in SKILL_CHECKS}
    if not {"perform", "performance"} & creature.sheet.skills.keys():
        del skills[check_name(scene, "performance")]
    for skill in creature.sheet.skills:
        if FIELD_ALIASES.get(skill.replace("-", "_"), skill) not in (*SKILL_CHECKS, "concentration"):
            kind, _, subject = skill.partition("knowledge-")
            name = kind.replace("-", " ").title() or f"Knowledge ({_spelt(subject)})"
            skills.setdefault(name.replace(" Of ", " of "), (skill_terms(scene, creature, skill), skill))
    for name, (terms, check) in sorted(skills.items()):
        fact = _rolled("", terms, check)
        yield fact._replace(text=f"{name} {fact.text}")


def _feats(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    yield from _features(scene, filter(None, creature.sheet.lines.get(entry.label, "").split(", ")), str)


def _other_features(scene: Encounter, creature: Creature, entry: Entry) -> Iterator[Fact]:
    """Those that no other line and no action names."""
    lines = (line for part in rules_of(scene).vocabulary.stat_block for line in part.lines)
    placed = {one for line in lines if not isinstance(line, Rows) for other in line for one in other.ids}
    placed |= {"blindsense", *(slug(action.name) for action in sheet_actions(scene, creature))}
    written = slug(" ".join(creature.sheet.lines.values()))
    yield from _plain(creature.sheet.lines.get(entry.label, ""))
    yield from _features(scene, (one for one in creature.sheet.features if one not in placed and one not in written))


_MAKERS: dict[InLine, Callable[[Encounter, Creature, Entry], Iterator[Fact]]] = {
    "initiative": _initiative,
    "senses": _senses,
    "perception": _perception,
    "ac": _ac,
    "figure": _figure,
    "ac-parts": _ac_parts,
    "hp": _hp,
    "saves": _saves,
    "dr": _dr,
    "immunities": _immunities,
    "resistances": _resistances,
    "weaknesses": _weaknesses,
    "speed": _speed,
    "scores": _scores,
    "bab": _bab,
    "skills": _skills,
    "feats": _feats,
    "line": _line,
    "other-features": _other_features,
}
