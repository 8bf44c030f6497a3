"""What the GM is told at a glance. The browser and the terminal both draw from this."""

from collections.abc import Collection
from typing import NamedTuple

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.setting import HintMoment
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.detection.senses import is_watcher
from ambuscade.rules.dungeon.groups import groups_in, groups_in_contact, groups_outside
from ambuscade.rules.dungeon.listening import is_on_its_way
from ambuscade.rules.stealth.awareness import is_at_least
from ambuscade.views.gm.buttons import Button
from ambuscade.views.gm.next_step import next_step
from ambuscade.views.gm.order import Section, sections_of
from ambuscade.views.gm.preview import Preview, preview_of
from ambuscade.views.gm.questions import DeclaredAttack, Question, declared_attack, questions_of
from ambuscade.views.gm.result import ResultPanel, result_of
from ambuscade.wording.dungeon import span

_PHASES = {"exploring": "Before the fight", "stealth": "Stealth Initiative", "combat": "The fight"}


class GmView(NamedTuple):
    phase: str
    clock: str
    round: str
    sections: tuple[Section, ...]
    next_step: Button | None
    questions: tuple[Question, ...]
    attack: DeclaredAttack | None
    result: ResultPanel | None
    preview: Preview | None
    hint: str


def gm_view(
    encounter: Encounter, selected: Creature | None = None, unfolded: Collection[str] = (), shows_map: bool = False
) -> GmView:
    clock = encounter.clock.seconds
    return GmView(
        phase="Exploring" if encounter.is_exploring and (clock or groups_in(encounter)) else _PHASES[encounter.phase],
        clock=span(clock) if clock and encounter.is_exploring else "",
        round="" if encounter.round is None else f"Round {encounter.round}" if encounter.round else "Surprise round",
        sections=sections_of(encounter, unfolded),
        next_step=next_step(encounter, selected),
        questions=questions_of(encounter, shows_map),
        result=result_of(encounter),
        attack=declared_attack(encounter),
        preview=preview_of(encounter),
        hint=_hint(encounter),
    )


def _hint(encounter: Encounter) -> str:
    hints = encounter.briefing.hints
    return next((hints[moment] for moment in _moments(encounter) if moment in hints), "") if hints else ""


def _moments(encounter: Encounter) -> list[HintMoment]:
    """The most pressing first."""
    current, goal = encounter.current, encounter.setting.goal
    if encounter.in_combat:
        is_heard = any(
            is_on_its_way(encounter, one) for members in groups_outside(encounter).values() for one in members
        )
        return ["heard", "combat"] if is_heard else ["combat"]
    if not encounter.in_stealth_initiative or not current:
        return _while_exploring(encounter)
    watchers = [one for one in encounter.living if is_watcher(encounter, one)]
    moments: dict[HintMoment, bool] = {
        "goal": goal is not None
        and any(one.at == goal and is_infiltrating(encounter, one) for one in encounter.living),
        "alarm": bool(encounter.setting.alarm and encounter.setting.alarm.rung)
        or any(one.awareness == "aware" for one in watchers),
        "suspicion": current in watchers and is_at_least(current, "cautious"),
        "sneaker-turn": is_infiltrating(encounter, current),
        "watcher-turn": True,
    }
    return [moment for moment, holds in moments.items() if holds]


def _while_exploring(encounter: Encounter) -> list[HintMoment]:
    party, goal = encounter.sides.get(PARTY, ()), encounter.setting.goal
    moments: dict[HintMoment, bool] = {
        "goal": goal is not None and any(one.at == goal for one in party) and bool(groups_in(encounter)),
        "contact": bool(groups_in_contact(encounter)),
        "sneaking": any(one.stealth is not None for one in party),
        "exploring": True,
    }
    return [moment for moment, holds in moments.items() if holds]
