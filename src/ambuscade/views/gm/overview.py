"""What the GM is told at a glance. The browser and the terminal both draw from this."""

from typing import NamedTuple

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.setting import HintMoment
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.detection.senses import is_watcher
from ambuscade.rules.stealth.awareness import is_at_least
from ambuscade.views.gm.buttons import Offer, next_step, out_of_turn
from ambuscade.views.gm.order import Group, groups_of
from ambuscade.views.gm.prompts import Ask, Blow, Preview, asks_of, blow_of, preview_of


class GmView(NamedTuple):
    phase: str
    round: str
    groups: tuple[Group, ...]
    next_step: Offer | None
    asks: tuple[Ask, ...]
    blow: Blow | None
    preview: Preview | None
    hint: str


def gm_view(encounter: Encounter, selected: Creature | None = None) -> GmView:
    held = (
        Ask(f"held-{index}", text, offers, actor=actor)
        for index, (actor, text, offers) in enumerate(out_of_turn(encounter))
    )
    return GmView(
        phase={"exploring": "Before the fight", "stealth": "Stealth Initiative", "combat": "The fight"}[
            encounter.phase
        ],
        round="" if encounter.round is None else f"Round {encounter.round}" if encounter.round else "Surprise round",
        groups=groups_of(encounter),
        next_step=next_step(encounter, selected),
        asks=(*asks_of(encounter), *(() if encounter.pending else held)),
        blow=blow_of(encounter),
        preview=preview_of(encounter),
        hint=_hint(encounter),
    )


def _hint(encounter: Encounter) -> str:
    if not encounter.briefing.hints:
        return ""
    return next(
        (encounter.briefing.hints[moment] for moment in _moments(encounter) if moment in encounter.briefing.hints), ""
    )


def _moments(encounter: Encounter) -> list[HintMoment]:
    """The most pressing first."""
    current, goal = encounter.current, encounter.setting.goal
    if not encounter.in_stealth_initiative or not current:
        return ["combat" if encounter.in_combat else "exploring"]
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
