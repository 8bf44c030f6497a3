"""Pathfinder 1e: the aware act in a surprise round, and everyone starts flat-footed."""

from ambuscade.rules.combat.behaviours import Combat
from ambuscade.rules.ruleset import Initiative, Movement, RuleSet
from ambuscade.rulesets.pf1.attacks import PathfinderAttacks
from ambuscade.rulesets.pf1.budgets import AveragePartyLevel
from ambuscade.rulesets.pf1.class_features import class_actions
from ambuscade.rulesets.pf1.conditions import CONDITIONS, LEVELS, ONGOING
from ambuscade.rulesets.pf1.defences import Reducing
from ambuscade.rulesets.pf1.dying import NegativeHitPoints
from ambuscade.rulesets.pf1.economy import StandardAndSwift
from ambuscade.rulesets.pf1.features import FEATURES, inborn
from ambuscade.rulesets.pf1.opening import SurpriseRound
from ambuscade.rulesets.pf1.provoking import Distractions
from ambuscade.rulesets.pf1.resting import NaturalHealing
from ambuscade.rulesets.pf1.stacking import best_of_each_type
from ambuscade.rulesets.pf1.templates import TEMPLATES
from ambuscade.rulesets.pf1.upkeep import after_command, as_turn_starts
from ambuscade.rulesets.pf1.vocabulary import VOCABULARY
from ambuscade.rulesets.pf1.ways_to_attack import blows, ways_to_attack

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
    conditions=CONDITIONS,
    initiative=Initiative(ties="modifier", late_joiners="immediate"),
    templates=TEMPLATES,
    has_advantage=False,
    combat=Combat(
        PathfinderAttacks(),
        Reducing(),
        NegativeHitPoints(),
        stacking=best_of_each_type,
        levels=LEVELS,
        class_actions=class_actions,
        ways_to_attack=ways_to_attack,
        blows=blows,
        provoking=Distractions(),
        inborn=inborn,
        ongoing=ONGOING,
        cover_by_corners=("none", "half", "half", "half", "half"),
        covers={"none": "no cover", "half": "cover", "three-quarters": "improved cover", "total": "total cover"},
        hit_points_follow_maximum=True,
        as_turn_starts=as_turn_starts,
        after_command=after_command,
    ),
    movement=Movement(
        alternating_diagonals=True, costs_compound=True, provokes="moving-in-reach", drags_the_grappled=False
    ),
    vocabulary=VOCABULARY,
)
