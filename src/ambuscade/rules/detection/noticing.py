"""Does this observer notice that creature, and why? The rulings, the overlay and the odds all ask here."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Why
from ambuscade.model.records import replace
from ambuscade.model.rolls import Term, Terms
from ambuscade.model.square import Square
from ambuscade.rules.detection.reasons import HideDC, PassivePerception, Sighting
from ambuscade.rules.detection.senses import Exposure, exposure, is_deaf, is_invisible_to, seen_as, smells
from ambuscade.rules.effects.modifiers import passes_for_an_object, terms_for
from ambuscade.rules.ruleset import rules_of

EDGE = 5
POINT_BLANK = 10
SCENT_BONUS = 8
FEET_A_POINT = 10


class StealthDC(NamedTuple):
    """`need` is the lowest Stealth total that goes unnoticed: -inf where any does, and inf where none does."""

    need: float
    reason: Why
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


def stealth_dc(encounter: Encounter, observer: Creature, sneaker: Creature, square: Square | None = None) -> StealthDC:
    """The DC where the sneaker stands, or if it stood on `square`."""
    return stealth_dc_under(encounter, observer, sneaker, exposure(encounter, observer, sneaker, square))


def stealth_dc_under(encounter: Encounter, observer: Creature, sneaker: Creature, exposed: Exposure) -> StealthDC:
    if not observer.is_conscious and not listens_asleep(encounter, observer):
        return StealthDC(-inf, Sighting.ASLEEP if observer.asleep else Sighting.UNCONSCIOUS)
    if observer.marks.away or sneaker.marks.away:
        return StealthDC(-inf, Sighting.TOO_FAR)
    if encounter.map and not observer.at:
        return StealthDC(-inf, Sighting.NOT_ON_THE_MAP)
    if sneaker.sneak and passes_for_an_object(encounter, sneaker):
        return StealthDC(-inf, Sighting.FALSE_APPEARANCE)
    light = seen_as(observer, exposed) if observer.is_conscious else "dark"
    hears = exposed.in_earshot and not is_deaf(observer) and not sneaker.is_under("silenced")
    is_smelt = smells(exposed, sneaker)
    if light == "dark" and not (hears or is_smelt):
        return StealthDC(-inf, Sighting.ASLEEP if observer.asleep else Sighting.UNSENSED)
    # Nobody stays absent-minded once it has taken a turn in a fight.
    watch = observer.watch
    distracted = watch.diverted or (watch.awareness == "distracted" and not encounter.part_of(observer).has_had_turn)
    own = terms_for(encounter, observer, "perception", sees=light != "dark", hears=hears)
    terms = own
    if rules_of(encounter).has_advantage:
        causes = (*own.disadvantages, *_poor_sight(observer, exposed, light), *("distracted",) * distracted)
        if encounter.options.stack_penalties and light == "dark" and _is_dim_to(observer, exposed):
            causes += ("dim light",)
        terms = Terms(own.modifier, own.advantages, causes, own.bonus_dice, own.floor, own.rerolls_ones)
    if is_smelt or counts_distance(encounter):
        withheld = (*[Term("scent", SCENT_BONUS)] * is_smelt, *_hindrances(encounter, observer, exposed))
        modifier = terms.modifier + sum(term.amount for term in withheld)
        terms = replace(terms, modifier=modifier, reasons=(*terms.reasons, *withheld), withheld=withheld)
    unseen = is_invisible_to(encounter, sneaker, observer, exposed)
    plain_view = light == "bright" and exposed.line and not (exposed.cover or distracted or unseen)
    if plain_view and encounter.options.plain_view != "roll":
        at_once = encounter.options.plain_view == "aware" or (exposed.feet or 0) <= POINT_BLANK
        return StealthDC(inf, Sighting.PLAIN_VIEW, terms, plain_view=True, found_at_once=at_once)
    return _passive_dc(encounter, observer, terms, plain_view)


def counts_distance(encounter: Encounter) -> bool:
    return encounter.options.perception_distance and bool(encounter.map) and rules_of(encounter).opening.observers_roll


def listens_asleep(encounter: Encounter, creature: Creature) -> bool:
    return creature.asleep == "natural" and counts_distance(encounter) and not creature.is_under("unconscious")


def _hindrances(encounter: Encounter, observer: Creature, exposed: Exposure) -> Iterator[Term]:
    if not counts_distance(encounter) or exposed.feet is None:
        return
    if exposed.feet >= FEET_A_POINT:
        yield Term(f"{exposed.feet} ft of distance", -(exposed.feet // FEET_A_POINT))
    if exposed.muffled:
        yield Term("a closed door", -5)
    if observer.asleep:
        yield Term("being asleep", -10)


def need_against(encounter: Encounter, score: int) -> int:
    """The lowest Stealth or Bluff that beats a score or a roll."""
    return score + (encounter.options.stealth_ties == "observer")


def hide_dc(encounter: Encounter) -> float:
    """The total that hiding needs whoever is looking. Stealth Initiative has none."""
    dc = rules_of(encounter).hiding.dc
    return -inf if dc is None or encounter.in_stealth_initiative else dc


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


def _passive_dc(encounter: Encounter, observer: Creature, terms: Terms, plain_view: bool) -> StealthDC:
    sheet = observer.sheet
    plain = sheet.passive_perception + terms.modifier - sheet.perception
    edge = bool(terms.advantages) - len(terms.disadvantages) if encounter.options.stack_penalties else terms.edge
    score = plain + EDGE * edge
    need, dc = need_against(encounter, score), hide_dc(encounter)
    if dc > need:
        return StealthDC(dc, HideDC(int(dc)), terms, plain_view)
    return StealthDC(need, PassivePerception(score, plain, terms), terms, plain_view)
