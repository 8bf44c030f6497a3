"""A rule set is made of behaviours. The rules call those, and never work out which rule set it is."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from ambuscade.model.abilities import Ability
from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.features import Feature
from ambuscade.model.fight import SurpriseKind
from ambuscade.model.options import RULES_IDS, RulesId
from ambuscade.model.order import Turn
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.model.template import Template
from ambuscade.model.words import listed
from ambuscade.rules.budgets import Budget
from ambuscade.rules.combat.behaviours import Combat
from ambuscade.rules.layout import Part
from ambuscade.rules.moves import Move
from ambuscade.rules.rests import Resting

Cost = Literal["action", "bonus", "move", "full-round", "charge", "withdraw", "run"]
"""Where a rule set has none of the later ones, each costs the action."""
Talent = Literal["swap-initiative", "rage-when-surprised", "critical-on-surprised", "second-turn-when-surprised"]


class Opening(Protocol):
    """How a fight can begin, and what being surprised by it means."""

    @property
    def surprise(self) -> SurpriseKind:
        """What it means to be surprised by an ordinary start."""

    @property
    def moves(self) -> Collection[type[Move]]:
        """The ways to begin a fight, and to prepare for one, that the rule set has."""

    @property
    def catches_flat_footed(self) -> bool: ...

    @property
    def observers_roll(self) -> bool:
        """Whether those who may be surprised roll Perception. Otherwise their passive scores count."""

    def start(self) -> Move:
        """What plain `start` means."""

    def ambush(self, ambushers: Sequence[Creature], by_name: frozenset[int], targets: Sequence[Creature]) -> Move:
        """Those `by_name` must take part. The other ambushers were named through their side."""

    def from_hiding(self, sneakers: Sequence[Creature], *, is_ambush: bool) -> Move:
        """How a side that has rolled Stealth begins a fight: by stealing up, or by a planned ambush."""


class ActionEconomy(Protocol):
    """What a creature has to spend in a turn and in a round."""

    @property
    def has_immediate_actions(self) -> bool: ...

    @property
    def has_move_actions(self) -> bool:
        """Then standing up takes one, and a charge is an action of its own."""

    @property
    def counts_shift(self) -> bool:
        """Whether a creature can delay, and moves in the order when it delays or readies."""

    def fresh(self, encounter: Encounter, turn: Turn) -> Turn:
        """The turn, with all that it has to spend as it starts."""

    def pay(self, encounter: Encounter, creature: Creature, turn: Turn, cost: Cost) -> Turn | None:
        """The turn once that is paid, or None if it cannot be."""

    def feet_left(self, encounter: Encounter, creature: Creature, turn: Turn, speed: int) -> int: ...

    def why_barred(self, encounter: Encounter, creature: Creature, action: Action | None, cost: Cost) -> str:
        """The condition that rules this out, however much of its turn is left."""

    def is_staggered(self, encounter: Encounter, creature: Creature) -> bool:
        """Whether it is held to a single action in each turn."""

    def reactions_a_round(self, encounter: Encounter, creature: Creature) -> int: ...


@dataclass(frozen=True)
class Hiding:
    """`dc` is the total that hiding needs whoever is looking. `in_a_fight` is how observers oppose it there."""

    dc: int | None = None
    in_a_fight: Literal["active", "passive"] = "active"
    gives_initiative_advantage: bool = False
    is_ended_by_casting: bool = False


@dataclass(frozen=True)
class Initiative:
    """`warning` is what a weapon of warning gives to those near it."""

    ties: Literal["dex", "modifier"] = "dex"
    late_joiners: Literal["next-round", "immediate"] = "next-round"
    warning: Literal["no-surprise", "initiative-advantage"] = "no-surprise"


@dataclass(frozen=True)
class Vocabulary:
    """The rule set's own words. `skills` holds only those that it names differently."""

    dash: str = "Dash"
    bonus_action: str = "bonus action"
    knockout: str = "Knock out"
    react: str = "React"
    skills: Mapping[str, str] = field(default_factory=dict)
    saves: Mapping[Ability, str] = field(default_factory=lambda: {one: one.upper() for one in ABILITY_FIELDS})
    dodge: str = "Dodge"
    disengage: str = "Disengage"
    sheet_fields: Mapping[str, str] = field(
        default_factory=lambda: {"spell_attack": "Spell attack", "legendary_actions": "Legendary acts"}
    )
    """The figures that only this game's sheets have, with their labels."""
    action_fields: Mapping[str, str] = field(default_factory=lambda: {"cost": "Legendary cost"})
    action_kinds: Mapping[str, str] = field(
        default_factory=lambda: {
            "action": "Action",
            "bonus": "Bonus action",
            "reaction": "Reaction",
            "trait": "Trait",
            "legendary": "Legendary",
            "lair": "Lair",
            "free": "Free",
        }
    )
    labels: Mapping[str, str] = field(default_factory=dict)
    """What its creature form says in place of the usual labels."""
    stat_block: tuple[Part, ...] = ()
    """Without one, a stat block is laid out by kind of action."""


@dataclass(frozen=True)
class Movement:
    """With `costs_compound`, two doublings make four times."""

    alternating_diagonals: bool = False
    costs_compound: bool = False
    provokes: Literal["leaving-reach", "moving-in-reach"] = "leaving-reach"
    drags_the_grappled: bool = True


@dataclass(frozen=True)
class RuleSet:
    id: RulesId
    name: str
    family: str
    """The game, without its edition."""
    summary: str
    opening: Opening
    economy: ActionEconomy
    resting: Resting
    combat: Combat
    features: dict[str, Feature]
    conditions: dict[str, Feature]
    budget: Budget | None = None
    hiding: Hiding = Hiding()
    initiative: Initiative = Initiative()
    movement: Movement = Movement()
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    talents: dict[str, Talent] = field(default_factory=dict)
    """Features that do more in this rule set than a modifier can say."""
    templates: dict[str, Template] = field(default_factory=dict)
    has_advantage: bool = True


RULE_SETS: dict[RulesId, RuleSet] = {}


def register(*rule_sets: RuleSet) -> None:
    RULE_SETS.update({rules.id: rules for rules in rule_sets})
    RULES_IDS.extend(rules.id for rules in rule_sets if rules.id not in RULES_IDS)


def rules_of(encounter: Encounter) -> RuleSet:
    return RULE_SETS[encounter.rules]


def require_opening(encounter: Encounter, move: Move, what: str) -> None:
    """Refuses a way to begin a fight that the rule set does not have."""
    rules = rules_of(encounter)
    if type(move) not in rules.opening.moves:
        homes = dict.fromkeys(one.family for one in RULE_SETS.values() if type(move) in one.opening.moves)
        raise Refusal(f"{what} is a {listed(homes, 'or')} rule, and this encounter uses {rules.name}.")
