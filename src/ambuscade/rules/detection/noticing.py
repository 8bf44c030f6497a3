"""Does this observer notice that creature, and why? The rulings, the overlay and the odds all ask here."""

from math import inf
from typing import NamedTuple

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.rolls import Terms
from ambuscade.model.square import Square
from ambuscade.rules.detection.senses import Exposure, exposure, feels, is_deaf, seen_as
from ambuscade.rules.effects.modifiers import terms_for
from ambuscade.rules.ruleset import rules_of

EDGE = 5
POINT_BLANK = 10


class Bar(NamedTuple):
    """`need` is the lowest Stealth total that goes unnoticed: -inf where any does, and inf where none does."""

    need: float
    reason: str
    terms: Terms = Terms()
    """The terms on which the observer would roll Perception against this creature."""
    plain_view: bool = False
    found_at_once: bool = False

    @property
    def can_notice(self) -> bool:
        return self.need > -inf

    @property
    def is_certain(self) -> bool:
        return self.need in (inf, -inf)


def bar_for(encounter: Encounter, observer: Creature, sneaker: Creature, square: Square | None = None) -> Bar:
    """The bar where the sneaker stands, or if it stood on `square`."""
    return bar_under(encounter, observer, sneaker, exposure(encounter, observer, sneaker, square))


def bar_under(encounter: Encounter, observer: Creature, sneaker: Creature, exposed: Exposure) -> Bar:
    if not observer.is_conscious:
        return Bar(-inf, "asleep" if observer.asleep else "unconscious")
    if observer.away or sneaker.away:
        return Bar(-inf, "too far away")
    light = seen_as(observer, exposed)
    hears = exposed.in_earshot and not is_deaf(observer) and not sneaker.is_under("silenced")
    if light == "dark" and not hears:
        return Bar(-inf, "out of sight and earshot")
    # Nobody stays absent-minded once it has taken a turn in a fight.
    distracted = observer.watch.diverted or (observer.watch.awareness == "distracted" and not observer.has_had_turn)
    own = terms_for(encounter, observer, "perception", sees=light != "dark", hears=hears)
    terms = own
    if rules_of(encounter).has_advantage:
        causes = (*own.disadvantages, *_poor_sight(observer, exposed, light), *("distracted",) * distracted)
        if encounter.options.stack_penalties and light == "dark" and _is_dim_to(observer, exposed):
            causes += ("dim light",)
        terms = Terms(own.modifier, own.advantages, causes, own.bonus_dice, own.floor, own.rerolls_ones)
    unseen = sneaker.is_under("invisible") and not feels(observer, exposed)
    plain_view = light == "bright" and exposed.line and not (exposed.cover or distracted or unseen)
    if plain_view and encounter.options.plain_view != "roll":
        at_once = encounter.options.plain_view == "aware" or (exposed.feet or 0) <= POINT_BLANK
        return Bar(inf, "in plain view", terms, plain_view=True, found_at_once=at_once)
    return _passive_bar(encounter, observer, terms, plain_view)


def need_against(encounter: Encounter, score: int) -> int:
    """The lowest Stealth or Bluff that beats a score or a roll."""
    return score + (encounter.options.stealth_ties == "observer")


def hide_dc(encounter: Encounter) -> float:
    """The total that hiding needs whoever is looking. Stealth Initiative has none."""
    dc = rules_of(encounter).hide_dc
    return -inf if dc is None or encounter.phase == "stealth" else dc


def group_carries(passed: int, size: int) -> bool:
    return 2 * passed >= size


def _poor_sight(observer: Creature, exposed: Exposure, light: str) -> tuple[str, ...]:
    if light != "dark":
        return ("dim light",) if light == "dim" else ()
    if not exposed.line:
        return ("no line of sight",)
    return ("blinded" if observer.is_under("blinded") else "darkness" if exposed.in_front else "facing away",)


def _is_dim_to(observer: Creature, exposed: Exposure) -> bool:
    """Whether the light would hamper it, if nothing else were in the way."""
    return seen_as(observer, exposed._replace(line=True, in_front=True)) == "dim"


def _passive_bar(encounter: Encounter, observer: Creature, terms: Terms, plain_view: bool) -> Bar:
    sheet = observer.sheet
    plain = sheet.passive_perception + terms.modifier - sheet.perception
    edge = bool(terms.advantages) - len(terms.disadvantages) if encounter.options.stack_penalties else terms.edge
    score = plain + EDGE * edge
    reason = f"passive Perception {score}"
    if terms.advantages or terms.disadvantages:
        reason += f" ({plain}; {', '.join((*terms.advantages, *terms.disadvantages))})"
    need, dc = need_against(encounter, score), hide_dc(encounter)
    if dc > need:
        return Bar(dc, f"the {dc} that hiding needs", terms, plain_view)
    return Bar(need, reason, terms, plain_view)
