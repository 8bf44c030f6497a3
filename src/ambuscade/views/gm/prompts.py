"""What the table is asking the GM: missing dice, saves, questions, and the preview of a start."""

from typing import NamedTuple

from ambuscade.model.encounter import Encounter
from ambuscade.model.rolls import Check, Terms
from ambuscade.model.rulings import QUESTIONS, Pending
from ambuscade.model.words import quoted
from ambuscade.rules.combat.saves import save_asked_of, save_terms
from ambuscade.rules.dice.checks import check_name, edge_words, working
from ambuscade.views.gm.buttons import Offer, unplaced_in
from ambuscade.views.gm.order import standing_of
from ambuscade.wording.scene import asked

_TITLES = {"sneak": "Sneak", "ambush": "Spring the ambush", "infiltrate": "Begin Stealth Initiative"}


class Ask(NamedTuple):
    """A typed total goes on the end of `typed`."""

    key: str
    text: str
    offers: tuple[Offer, ...]
    typed: str = ""
    actor: int | None = None
    """Who acts, out of turn, if an offer is taken."""
    answers: str = ""
    """The kind of question and its creature, by which a late answer is refused."""


class Blow(NamedTuple):
    """An attack that was rolled at the table, and whose damage has not been dealt."""

    target: int
    text: str


class PreviewRoll(NamedTuple):
    check: Check
    name: str
    typed: str
    total: int | None
    working: str


class PreviewRow(NamedTuple):
    creature: int
    name: str
    standing: str
    surprised: bool | None
    reason: str
    is_overruled: bool
    rolls: tuple[PreviewRoll, ...]
    with_squad: bool
    """Another of its squad rolls its initiative."""


class Preview(NamedTuple):
    title: str
    rows: tuple[PreviewRow, ...]
    order: tuple[tuple[str, str, bool], ...]
    """Each name with its standing, and whether it is surprised."""
    missing: int
    unplaced: tuple[str, ...]
    """Those with no square on the map."""


def _terms(terms: Terms) -> str:
    return ", ".join(filter(None, (f"d{terms.sides}{terms.modifier:+}".removesuffix("+0"), edge_words(terms))))


def _typed(encounter: Encounter, creature: int, check: Check) -> str:
    return f"total {check} {quoted(encounter.creatures[creature].name)}="


def asks_of(encounter: Encounter) -> tuple[Ask, ...]:
    """Until the missing dice are in, nothing else can be answered."""
    pending = encounter.pending
    asks: list[Ask] = []
    for index, wanted in enumerate(pending.wanted if pending and not pending.preview else ()):
        name = encounter.creatures[wanted.creature].name
        text = f"{name}: {check_name(encounter, wanted.check)}, {_terms(wanted.terms)}"
        roll = Offer("Roll", f"roll {quoted(name)}", "dice")
        key = f"{wanted.check}-{wanted.creature}" + f"-{index}" * any(ask.text == text for ask in asks)
        asks.append(
            Ask(key, text, (roll,), _typed(encounter, wanted.creature, wanted.check), answers=f"{wanted.check} {name}")
        )
    for index, prompt in enumerate(() if pending else encounter.prompts):
        creature = encounter.creatures[prompt.creature]
        name, key = quoted(creature.name), f"{prompt.kind}-{prompt.creature}"
        answer = f"{name} {prompt.kind}"
        if prompt.kind in QUESTIONS:
            offers = Offer("Yes", f"yes {answer}", key="y"), Offer("No", f"no {answer}", key="n")
            asks.append(Ask(key, asked(encounter, prompt), offers, answers=f"{prompt.kind} {creature.name}"))
        elif prompt == save_asked_of(encounter, creature) and prompt not in encounter.prompts[:index]:
            waits = creature.is_player and encounter.options.player_dice == "ask"
            offers = (
                Offer("Roll", f"save {name}", "dice", key="y", then="roll" * waits),
                Offer("Skip", f"no {answer}", key="n"),
            )
            text = f"{asked(encounter, prompt)}, {_terms(save_terms(encounter, prompt))}"
            asks.append(Ask(key, text, offers, f"save {name} ", answers=f"save {creature.name}"))
    return tuple(asks)


def blow_of(encounter: Encounter) -> Blow | None:
    turn = encounter.turn
    if not turn or turn.last_damage is not None or turn.last_save or encounter.pending:
        return None
    target = encounter.creatures.get(turn.last_target or 0)
    if not target or target.is_dead or target.reserve:
        return None
    armour = "" if target.sheet.ac is None else f", at AC {target.sheet.ac}"
    return Blow(
        target.id, f"{target.name} is attacked{armour}{', and is flat-footed' * encounter.part_of(target).flat_footed}."
    )


def preview_of(encounter: Encounter) -> Preview | None:
    pending = encounter.pending
    if not pending or not pending.preview:
        return None
    findings = {identity: (surprised, reason) for identity, surprised, reason in pending.findings}
    rolled = {roll.creature for roll in pending.rolls if roll.check == "initiative"}
    squads = {encounter.creatures[identity].entry for identity in rolled}
    rows, waits = [], bool(pending.wanted)
    for creature in sorted(encounter.living, key=lambda one: not one.is_player):
        rolls = _rolls(encounter, pending, creature.id)
        surprised, reason = findings.get(creature.id, (None, ""))
        with_squad = creature.id not in rolled and creature.entry in squads and (waits or creature.id in pending.order)
        if rolls or with_squad or surprised is not None:
            who = creature.id, creature.name, standing_of(creature)
            is_overruled = creature.marks.ruled_surprised is not None
            rows.append(PreviewRow(*who, surprised, reason, is_overruled, rolls, with_squad))
    ranked = [encounter.creatures[identity] for identity in pending.order]
    order = tuple((one.name, standing_of(one), findings.get(one.id, (False,))[0]) for one in ranked)
    title = _TITLES.get(pending.line.split()[0].casefold(), "Start the fight")
    return Preview(title, tuple(rows), order, len(pending.wanted), unplaced_in(encounter))


def _rolls(encounter: Encounter, pending: Pending, creature: int) -> tuple[PreviewRoll, ...]:
    """Of two roll-offs, only the first can be typed over."""
    found: dict[Check, tuple[int | None, str]] = {}
    for roll in pending.rolls:
        if roll.creature == creature:
            found.setdefault(roll.check, (roll.total, working(roll)))
    found |= {one.check: (None, _terms(one.terms)) for one in pending.wanted if one.creature == creature}
    return tuple(
        PreviewRoll(check, check_name(encounter, check), _typed(encounter, creature, check), total, how)
        for check, (total, how) in found.items()
    )
