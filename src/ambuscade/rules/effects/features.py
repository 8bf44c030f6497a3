"""The features and effects that every rule set knows. A rule set adds its conditions, and may change these."""

from ambuscade.model.features import Feature
from ambuscade.model.rolls import ABILITY_CHECKS
from ambuscade.rules.effects.traits import TRAITS, feature

FEATURES: dict[str, Feature] = {
    "noisy-armor": Feature(description="Disadvantage on Stealth.", checks=("stealth",), disadvantage=True),
    "stealth-advantage": Feature(description="Advantage on Stealth.", checks=("stealth",), advantage=True),
    "initiative-advantage": Feature(description="Advantage on initiative.", checks=("initiative",), advantage=True),
    "keen-hearing": Feature(
        description="Advantage on Perception.", checks=("perception",), advantage=True, needs="hearing"
    ),
    "keen-smell": Feature(description="Advantage on Perception.", checks=("perception",), advantage=True),
    "keen-sight": Feature(
        description="Advantage on Perception, with a line of sight.",
        checks=("perception",),
        advantage=True,
        needs="sight",
    ),
    "alert": Feature(
        description="2014: never surprised while conscious, and unseen attackers gain nothing. "
        "2024: can trade places in the order with an ally."
    ),
    "weapon-of-warning": Feature(
        description="Advantage on initiative, and wakes allies within 30 ft. "
        "2014: none of them is surprised. 2024: they share the advantage.",
        checks=("initiative",),
        advantage=True,
    ),
    "feral-instinct": Feature(
        description="Advantage on initiative. 2014: if surprised, may rage and act.",
        checks=("initiative",),
        advantage=True,
    ),
    "assassinate": Feature(
        description="Advantage against anyone who has yet to act. "
        "2014: a hit on the surprised is critical. 2024: advantage on initiative."
    ),
    "thiefs-reflexes": Feature(description="A second turn in round 1, at initiative -10."),
    "reliable-talent": Feature(description="A Stealth die counts as at least 10.", checks=("stealth",), floor=10),
    "lucky": Feature(
        description="A natural 1 is rolled again.", checks=(*ABILITY_CHECKS, "save", "attack"), reroll=True
    ),
    "cunning-action": Feature(description="Hide, Dash or Disengage as the bonus action."),
    "nimble-escape": Feature(description="Hide or Disengage as the bonus action."),
    "no-free-hand": Feature(description="Cannot Distract."),
    "animal": Feature(description="Rings no alarm."),
    "uncanny-dodge": Feature(description="A reaction halves a hit."),
    "combat-reflexes": Feature(
        description="Pathfinder: 1 + Dexterity modifier attacks of opportunity, even while flat-footed."
    ),
    "lair-actions": Feature(description="Its lair acts on initiative 20."),
    **TRAITS,
}

EFFECTS: dict[str, Feature] = {
    "pass-without-trace": Feature(
        description="+10 on Stealth. Staying within 30 ft is for you to judge.", checks=("stealth",), bonus=10
    ),
    "guidance": Feature(description="+1d4 on the next check.", checks=ABILITY_CHECKS, die=4, once=True),
    "lethargic": feature(
        "Cannot act or move, as haste wears off.", {"on": "speed", "times": 0}, hinders="incapacitated"
    ),
    "silenced": Feature(description="Makes no sound."),
    "disengaged": Feature(description="Provokes no opportunity attacks.", special=("provokes-nothing",)),
    "swimming": Feature(description="Moves at its swim speed."),
    "climbing": Feature(description="Moves at its climb speed."),
    "sunlit": Feature(description="Stands in sunlight, for the traits that mind."),
}
