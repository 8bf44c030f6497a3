"""Pathfinder 1e: the aware act in a surprise round, and everyone starts flat-footed."""

from ambuscade.model.features import Feature
from ambuscade.model.rolls import ABILITY_CHECKS
from ambuscade.rules.combat.behaviours import Combat
from ambuscade.rules.combat.d20 import Halving
from ambuscade.rules.effects.features import FEATURES, SHARED_CONDITIONS
from ambuscade.rules.ruleset import Initiative, Movement, RuleSet
from ambuscade.rulesets.pf1.attacks import PathfinderAttacks
from ambuscade.rulesets.pf1.budgets import AveragePartyLevel
from ambuscade.rulesets.pf1.dying import NegativeHitPoints
from ambuscade.rulesets.pf1.economy import StandardAndSwift
from ambuscade.rulesets.pf1.opening import SurpriseRound
from ambuscade.rulesets.pf1.resting import NaturalHealing
from ambuscade.rulesets.pf1.vocabulary import VOCABULARY

_OFF_BALANCE = Feature(
    description="-2 on checks, attacks and saves.", checks=(*ABILITY_CHECKS, "attack", "save"), bonus=-2
)

PF1 = RuleSet(
    id="pf1",
    name="Pathfinder 1e",
    family="Pathfinder",
    summary="The aware act in a surprise round. Everyone starts flat-footed.",
    opening=SurpriseRound(),
    budget=AveragePartyLevel(),
    resting=NaturalHealing(),
    economy=StandardAndSwift(),
    features=FEATURES,
    conditions=SHARED_CONDITIONS
    | dict.fromkeys(("shaken", "frightened", "panicked", "sickened"), _OFF_BALANCE)
    | dict.fromkeys(("dazed", "cowering", "helpless"), SHARED_CONDITIONS["stunned"])
    | dict.fromkeys(("staggered", "nauseated"), Feature(description="Has a single action.", hinders="one-action"))
    | {
        "guidance": Feature(
            description="+1 on the next attack, save or check.",
            checks=(*ABILITY_CHECKS, "attack", "save"),
            bonus=1,
            once=True,
        ),
        "blinded": Feature(description="Has no line of sight."),
        "deafened": Feature(description="Hears nothing; -4 on initiative.", checks=("initiative",), bonus=-4),
        "invisible": Feature(description="Is never in plain view; +20 on Stealth.", checks=("stealth",), bonus=20),
        "prone": Feature(description="-4 on its melee attacks.", checks=("attack",), bonus=-4),
        "dazzled": Feature(description="-1 on attacks and Perception.", checks=("attack", "perception"), bonus=-1),
        "entangled": Feature(
            description="-2 on attacks, Stealth and initiative.", checks=("attack", "stealth", "initiative"), bonus=-2
        ),
    },
    initiative=Initiative(ties="modifier", late_joiners="immediate"),
    has_advantage=False,
    combat=Combat(PathfinderAttacks(), Halving(), NegativeHitPoints()),
    alternating_diagonals=True,
    movement=Movement(alternating_diagonals=True, costs_compound=True, provokes="moving-in-reach", standing_up=1),
    vocabulary=VOCABULARY,
)
