from fractions import Fraction
from threading import Event

import pytest
from dungeons import dungeon
from icepool import Die, d, d20
from rehearsing import game_of, party, rehearsed
from tiny import fight, scene

from ambuscade import rehearse_fight
from ambuscade.analysis.estimate import Mean
from ambuscade.analysis.fights.gauging import gauges
from ambuscade.analysis.fights.phrasing import headline, lines_of
from ambuscade.model.errors import Refusal

ANN = {"hp": 11, "ac": 13, "attack": 4, "die": 6, "bonus": 2, "dex": 14, "stealth": 6, "passive": 11}
ORC = {"hp": 12, "ac": 12, "attack": 5, "die": 8, "bonus": 2, "dex": 10, "stealth": 5, "passive": 10}
AXE = "hp: 15, ac: 12, actions: [{name: Axe, attack: 5, damage: 1d12+3 slashing}]"
HERO = "Ann, side: party, hp: 60, ac: 16, actions: [{name: Sword, attack: 7, damage: 2d6+4 slashing}]"
LONGEST = 14


def duellist(name, side, figures):
    blade = {"name": "Blade", "attack": figures["attack"], "damage": f"1d{figures['die']}+{figures['bonus']} slashing"}
    given = {key: figures[key] for key in ("hp", "ac", "dex", "stealth")}
    return {"name": name, "side": side, **given, "passive_perception": figures["passive"], "actions": [blade]}


def blows_to_drop(attacker, target, *, from_hiding=False):
    """How many attacks it takes, as a die. `LONGEST` stands for that many or more."""
    hit = d(attacker["die"]) + attacker["bonus"]

    def lands(face):
        return face == 20 or (face > 1 and face + attacker["attack"] >= target["ac"])

    critical = hit + d(attacker["die"])

    def blow(die):
        return die.map(lambda face: critical if face == 20 else hit if lands(face) else 0)

    dealt, dropped = blow(d20.highest(2) if from_hiding else d20), [Fraction(0)]
    for _ in range(LONGEST - 1):
        dropped.append(dealt.probability(">=", target["hp"]))
        dealt = (dealt + blow(d20)).clip(0, target["hp"])
    chances = [after - before for before, after in zip(dropped, [*dropped[1:], 1], strict=True)]
    return Die({count: round(chance * 10**12) for count, chance in enumerate(chances, 1)})


def exact_win(start, rules):
    """Initiative ties go to Ann, who is the nimbler, and Stealth ties to the observer."""
    anns, orcs = blows_to_drop(ANN, ORC), blows_to_drop(ORC, ANN)
    ann_first = (d20 + 2 >= d20).probability(True)

    def win(mine, theirs, lead):
        """She strikes `lead` times before the orc first does."""
        return (mine < theirs + lead).probability(True)

    in_the_open = ann_first * win(anns, orcs, 1) + (1 - ann_first) * win(anns, orcs, 0)
    if start == "open":
        return in_the_open
    sneaker, watcher = (ORC, ANN) if start == "ambushed" else (ANN, ORC)
    need = max(watcher["passive"] + 1, 15 if rules == "dnd2024" else 0)
    unseen, hidden = (
        (d20 + sneaker["stealth"] >= need).probability(True),
        blows_to_drop(sneaker, watcher, from_hiding=True),
    )
    by_surprise = {
        "surprise": lambda: ann_first * win(hidden, orcs, 2) + (1 - ann_first) * win(hidden, orcs, 1),
        "ambush": lambda: win(hidden, orcs, 1),
        "ambushed": lambda: win(anns, hidden, 0),
    }
    return unseen * by_surprise[start]() + (1 - unseen) * in_the_open


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        *(("dnd2014", start) for start in ("open", "surprise", "ambush", "ambushed")),
        *(("dnd2024", start) for start in ("open", "ambush", "ambushed")),
    ],
)
def test_a_duel_agrees_with_the_exact_chance(rules, start):
    encounter = game_of(duellist("Ann", "party", ANN), duellist("Orc", "foes", ORC), rules=rules).encounter
    found = rehearsed(encounter, start, runs=400).starts[start]
    assert found.win.low <= exact_win(start, rules) <= found.win.high
    assert found.death.value == pytest.approx(1 - found.win.value)


def test_it_is_seeded_however_the_runs_are_shared_out_and_changes_nothing():
    game = scene(HERO, f"Orc, count: 2, {AXE}")
    before, seen = game.encounter, []
    spread = rehearse_fight(before, ["open"], runs=110, seed=3, progress=lambda so_far: seen.append(so_far.runs))
    assert spread == rehearsed(before, "open", runs=110, seed=3) != rehearsed(before, "open", runs=110, seed=4)
    assert (game.encounter, seen[-1]) == (before, 110)


def test_cancelling_gives_the_runs_so_far():
    cancel = Event()
    found = rehearse_fight(
        scene(HERO, f"Orc, {AXE}").encounter,
        runs=100_000,
        progress=lambda so_far: so_far.runs and cancel.set(),
        cancel=cancel,
    )
    assert 0 < found.runs < 100_000
    assert list(found.starts) == ["open", "surprise", "ambush", "ambushed"]


def test_it_says_who_falls_to_what_and_gives_a_fight_to_read():
    encounter = game_of(*party(3), {"base": "Adult Red Dragon"}).encounter
    result = rehearsed(encounter, "open")
    found = result.starts["open"]
    assert (found.win.value, found.death.value) == (0, 1)
    assert (found.falls[0].chance.value, found.falls[0].cause.partition("'s ")[0]) == (1, "Adult Red Dragon")
    assert found.hit_points.value == sum(one.hp for one in encounter.sides["party"])
    assert "Round 1." in found.sample and any("Fire Breath" in line for line in found.sample)
    assert headline(result) == "Someone dies 100% of the time."


def test_it_begins_from_the_partys_present_state():
    game = game_of(*party(3), {"base": "Ogre", "count": 2})
    fresh = rehearsed(game.encounter, "open").starts["open"]
    casters = [one for one in game.encounter.sides["party"] if one.sheet.slots]
    game.do(*(f'uses {one.name} "{level}" left 0' for one in casters for level in one.sheet.slots))
    game.do(*(f"set {one.name} hp 1" for one in game.encounter.sides["party"]))
    spent = rehearsed(game.encounter, "open").starts["open"]
    assert (spent.slots.value, fresh.slots.value > 1) == (0, True)
    assert spent.win.value < fresh.win.value


@pytest.mark.parametrize("rules", ["dnd2014", "dnd2024", "pf1"])
def test_a_character_with_no_attacks_is_named_and_stood_in_for(rules):
    game = scene("Wren, side: party, level: 5, hp: 500, stealth: 9", f"Orc, {AXE}", "Statue", rules=rules)
    result = rehearsed(game.encounter, "open", runs=3)
    assert result.notes[0].startswith("Wren has no attacks, and fights as a ready-made level 5 ")
    assert result.notes[1] == "Left out, with no hit points: Statue."
    assert result.starts["open"].win.value == 1


def test_stealth_is_rolled_and_not_assumed():
    game = scene(f"{HERO}, stealth: 0", f"Orc, passive_perception: 15, {AXE}")
    game.do("total stealth Ann=30", "sneak Ann")
    found = rehearsed(game.encounter, "surprise", runs=150).starts["surprise"].surprised
    assert found.low < 0.25 < found.high < 0.5


def test_a_fight_that_is_under_way_is_rehearsed_from_there():
    game = fight(HERO, f"Orc, wounds: 14, {AXE}")
    assert list(rehearsed(game.encounter).starts) == ["now"]
    assert rehearsed(game.encounter, runs=20).starts["now"].rounds.value < 1.6
    with pytest.raises(Refusal, match="only be rehearsed from `now`"):
        rehearsed(game.encounter, "ambush")


def test_in_a_dungeon_the_party_is_brought_up_and_the_groups_that_would_come_are_counted():
    foes = (f"{name}, group: {name.lower()}, at: {at}, {AXE}" for name, at in (("Gate", "S2"), ("Kennel", "W2")))
    far = f"Crypt, group: crypt, at: BQ2, {AXE}"
    encounter = dungeon(f"{HERO}, at: A2".replace("2d6+4", "4"), *foes, far, rooms=7).encounter
    result, alone = rehearsed(encounter, "open", runs=4), rehearsed(encounter, "open", runs=4, alone=True)
    assert (result.group, list(result.starts["open"].groups)) == ("gate", ["kennel"])
    assert "brought up in single file to J2" in result.notes[0]
    assert "Joined by the kennel" in [line.label for line in lines_of(result)]
    assert (alone.starts["open"].groups, alone.starts["open"].win.value) == ({}, 1)
    deepest = rehearsed(encounter, "open", runs=1, group="Crypt")
    assert (deepest.group, deepest.notes[1].partition(": ")[2]) == ("crypt", "the gate and the kennel.")
    with pytest.raises(Refusal, match="did you mean `kennel`"):
        rehearsed(encounter, group="kenel")


def test_a_fight_that_nobody_can_win_is_undecided():
    found = rehearsed(scene(HERO, "Wall, hp: 9, ac: 5, immunities: [slashing]").encounter, "open", runs=2)
    assert (found.starts["open"].undecided.value, found.starts["open"].win.value) == (1, 0)
    assert found.notes == ("Listed with no attack, and so harmless here: Wall.",)


@pytest.mark.parametrize(
    ("creatures", "choices", "reason"),
    [
        ([HERO], {}, "Add some foes first"),
        ([HERO, "Orc"], {}, "Give the foes hit points"),
        ([f"Orc, {AXE}"], {}, "borrow a ready-made one"),
        ([HERO, f"Orc, {AXE}"], {"starts": ["sneak"]}, "Choose open, surprise, ambush or ambushed"),
        ([HERO, f"Orc, {AXE}"], {"runs": 0}, "1 to 100,000 runs"),
        ([HERO, f"Orc, {AXE}"], {"group": "den"}, "this scene has none"),
    ],
)
def test_what_cannot_be_rehearsed_is_refused_with_what_to_do(creatures, choices, reason):
    with pytest.raises(Refusal, match=reason):
        rehearse_fight(scene(*creatures).encounter, **choices)


def test_the_quick_rehearsal_goes_round_the_groups():
    encounter = scene(HERO, f"Gate, group: gate, {AXE}", f"Mob, count: 50, group: mob, {AXE}").encounter
    coming = gauges(encounter)
    assert next(coming) == ("mob", "There are too many for a quick rehearsal.")
    assert [(group, found.runs) for group, found in (next(coming), next(coming))] == [("gate", 10), ("gate", 20)]


def test_a_means_interval():
    mean = Mean()
    for value in (2, 4, 4, 4, 5, 5, 7, 9):
        mean.add(value)
    found = mean.estimate()
    assert (found.value, found.high - found.value) == (5, pytest.approx(1.96 * (32 / 7 / 8) ** 0.5))


def test_the_rest_of_a_multiattack_is_not_spent_on_a_character_who_has_dropped():
    claws = "[{name: Multiattack, makes: 5 Claw}, {name: Claw, attack: 50, damage: 70 slashing}]"
    game = fight(
        f"Bear, hp: 1, ac: 1, actions: {claws}",
        HERO.replace("Ann", "Bo").replace("hp: 60", "hp: 5000"),
        f"{HERO}, wounds: 1",
    )
    assert rehearsed(game.encounter, runs=1).starts["now"].falls[0].character == "Ann"
    assert rehearsed(game.encounter, runs=1).starts["now"].death.value == 0
