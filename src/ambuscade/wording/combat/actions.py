"""Actions and spells: taking them, what stands in their way, and what is asked about them."""

from ambuscade.model.creature import Creature
from ambuscade.model.rulings import Prompt
from ambuscade.rules.combat import events as ev
from ambuscade.wording.combat.dice import shown
from ambuscade.wording.phrasebook import names, news, public, ruling, words

_REMINDERS = {
    "no-line-of-sight": "{attacker} has no line of sight to {target}.",
    "flat-footed": "{target} is flat-footed, and loses its Dexterity bonus to AC.",
    "critical": "A hit is critical: {target} is surprised.",
}
_NO_CHARGE = {
    "too-near": "{} is too near: a charge covers 10 ft at least.",
    "too-far": "{} is too far off to charge.",
    "blocked": "There is no straight, open way to charge {}.",
}
_UNPAID = {
    "turn": "It is not {}'s turn.",
    "action": "{} has no action left in this turn.",
    "bonus": "{} has no {} left in this turn.",
    "full-round": "That takes a whole turn, and {} has less than that left.",
    "reaction": "{} cannot react now.",
    "legendary": "{} has too few legendary actions to take now.",
}
_SPELL_LIMITS: dict[ev.SpellLimit, str] = {
    "bonus-spell": "In a turn with a bonus action's spell, {} can add only a cantrip that takes an action.",
    "one-slot": "{} has already spent a spell slot in this turn.",
}


def offer_question(creature: Creature, prompt: Prompt) -> str:
    about = f" for row {prompt.row}" if prompt.row else ""
    if prompt.kind == "legendary-resistance":
        return f"Does {creature.name} use a Legendary Resistance{about or f' against {prompt.label}'}?"
    if prompt.kind == "opportunity":
        return f"Does {creature.name} make an opportunity attack?"
    if prompt.kind == "reroll":
        return f"Does {creature.name} use {prompt.label}, and roll the save again{about}?"
    if prompt.kind == "inspiration":
        return f"Does {creature.name} add the die for being {prompt.label}{about}?"
    return f"Does {creature.name} use {prompt.label}{about}?"


def _gain(e: ev.HasAdvantage) -> str:
    return f"{e.attacker.name} has {'advantage' if e.is_advantage else 'the edge'}"


def _advantage_on(e: ev.HasAdvantageOn) -> str:
    why = "does not see it coming" if e.is_hidden else "has not had a turn"
    return f"{_gain(e.gain)} on this attack: {e.target.name} {why}."


def _cast(e: ev.SpellCast) -> str:
    slot = f", with a level {e.level} slot" if e.level else ""
    return f"{e.caster.name} casts {e.name or 'a spell'}{' in silence' * e.silent}{slot}."


def _legendary(e: ev.LegendaryTaken) -> str:
    return f"{e.creature.name} takes a legendary action{f', {e.name}' * bool(e.name)}: {e.left} left."


def _at_nobody(e: ev.RolledAtNobody) -> str:
    action = e.action
    said = [f"{shown(e.attack)} to hit"] if e.attack else []
    said += [f"DC {action.dc} {action.save.upper()} save"] if action.dc and action.save else []
    said += [" + ".join(f"{shown(roll)} {kind}".strip() for kind, roll in e.damage) + " damage"] if e.damage else []
    advice = "It catches nobody." if e.is_aimed else "It is aimed at nobody: name targets with `on`."
    return f"{e.creature.name}, {action.name}: {'; '.join(said)}{'. ' * bool(said)}{advice}"


def _out_of_reach(e: ev.OutOfReach) -> str:
    return f"{e.target.name if e.target else 'That square'} is {e.feet} ft away, and {e.name} reaches {e.reach} ft."


def _cannot_cast(e: ev.CannotCast) -> str:
    if e.cause == "silenced":
        return f"{e.creature.name} is silenced, and makes no sound: a spell that needs words fails."
    return f"{e.creature.name} cannot cast spells while {e.cause}."


def _may_strike(e: ev.TraitMayStrike) -> str:
    where = f" ({e.trait.reach})" if e.trait.reach else ""
    return (
        f'{e.creature.name}\'s {e.trait.name}{where} may strike now: `use "{e.creature.name}" "{e.trait.name}" on WHO`.'
    )


public(ev.Attacked, lambda e: f"{e.attacker.name} attacks {e.target.name}.")
news(ev.HasAdvantage, lambda e: f"{_gain(e)} on that attack.")
ruling(ev.HasAdvantageOn, _advantage_on)
ruling(ev.AttackReminder, lambda e: _REMINDERS[e.kind].format(attacker=e.attacker.name, target=e.target.name))
public(ev.Helped, lambda e: f"{e.creature.name} helps {e.ally.name}.")
public(ev.Spoilt, lambda e: f"{e.creature.name}'s {e.name} comes to nothing.")
news(ev.StillHeld, lambda e: f"{e.creature.name} does not break free.")
public(ev.SpellCast, _cast)
ruling(ev.LegendaryTaken, _legendary)
public(ev.ActionUsed, lambda e: f"{e.creature.name} uses {e.action.name}.")
ruling(ev.LeftToTheGM, lambda e: f"{e.name}: {e.summary}")
ruling(ev.TraitMayStrike, _may_strike)
ruling(ev.RolledAtNobody, _at_nobody)
ruling(ev.Summoned, lambda e: f"{e.owner.name} summons {names(e.creatures)}.")
ruling(
    ev.Recharge,
    lambda e: f"{e.creature.name}'s {e.name} {'recharges' if e.is_back else 'does not recharge'}, on a {e.face}.",
)
ruling(ev.UsesSet, lambda e: f"{e.creature.name} has {e.left} of {e.most} left: {e.name}.")
ruling(ev.Asked, lambda e: offer_question(e.creature, e.prompt))
ruling(ev.PassedUp, lambda e: f"{offer_question(e.creature, e.prompt)} No.")
ruling(
    ev.ResistedByLegend,
    lambda e: f"{e.creature.name} uses a Legendary Resistance{'' if e.left is None else f': {e.left} left'}.",
)

ruling(ev.Warned, lambda e: f"Warning: {words(e.reason)}")
ruling(ev.OutOfReach, _out_of_reach)
ruling(ev.TooClose, lambda e: f"{e.target.name} is too close for {e.name}, which is a reach weapon.")
ruling(ev.CannotCharge, lambda e: _NO_CHARGE[e.why].format(e.target.name))
ruling(ev.BehindTotalCover, lambda e: f"{e.target.name if e.target else 'That square'} is behind total cover.")
ruling(ev.TooManyTargets, lambda e: f"{e.name} has {e.most} target{'s' * (e.most > 1)} at most.")
ruling(ev.NoUsesLeft, lambda e: f"{e.creature.name} has no use of {e.name} left.")
ruling(ev.NoSlotLeft, lambda e: f"{e.creature.name} has no level {e.level} slot left.")
ruling(ev.NothingToPayWith, lambda e: _UNPAID[e.kind].format(e.creature.name, e.name))
ruling(ev.NotOnItsList, lambda e: f"{e.name} is not among {e.creature.name}'s spells.")
ruling(ev.CannotCast, _cannot_cast)
ruling(ev.TooManySpells, lambda e: _SPELL_LIMITS[e.limit].format(e.creature.name))
ruling(ev.CharmedBy, lambda e: f"{e.creature.name} is charmed by {e.charmer.name}.")
ruling(ev.NotAble, lambda e: f"{e.creature.name} is {'dead' if e.creature.is_dead else 'incapacitated'}.")
ruling(ev.CannotSee, lambda e: f"{e.creature.name} cannot see {e.target.name}.")
