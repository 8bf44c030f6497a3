"""Pathfinder's attack rolls, armour classes, damage and defences."""

import pytest
from pathfinder import ANN, FIELD, SWORD, deal, melee, rolled, rows

from ambuscade.rules.combat.results.forecast import forecast
from ambuscade.rules.combat.results.settling import armour_of
from ambuscade.rules.ruleset import rules_of

KNIGHT = "Knight, hp: 60, dex: 14, ac: 19, touch_ac: 13, flat_footed_ac: 16, cmd: 18"
PARTS = "ac_parts: {armor: 3, natural: 3, dex: 2, dodge: 1}"
ARMS = "actions: [{name: Sword, attack: 5, damage: 4}, {name: Ray, attack: 5, touch: true, reach: range 30 ft}]"


def armour_against(game, weapon="sword", attacker="Ann", target="Knight"):
    game.do(f"use {attacker} {weapon} on {target}")
    return armour_of(game.encounter.result.rows[-1])


@pytest.mark.parametrize(
    ("effects", "sword", "ray"),
    [
        ((), 19, 13),
        (("off-guard",), 16, 10),
        (("prone",), 15, 17),
        (("blinded",), 14, 8),
        (("stunned",), 14, 8),
        (("paralyzed",), 7, 5),
        (("entangled",), 17, 11),
        (("grappled", "pinned"), 12, 6),
        (("dodging",), 23, 17),
        (("dodging", "off-guard"), 16, 10),
        (("dexterity-damage-3",), 18, 12),
        (("dexterity-damage-6", "off-guard"), 15, 9),
    ],
)
def test_conditions_reach_each_armour_class(effects, sword, ray):
    game = melee(f"{ANN}, {ARMS}", KNIGHT)
    game.do(*(f"effect Knight {effect}" for effect in effects))
    assert (armour_against(game), armour_against(game, "ray")) == (sword, ray)


def test_without_the_figures_they_follow_from_dexterity():
    game = melee(f"{ANN}, {ARMS}", "Knight, dex: 16, ac: 19")
    assert armour_against(game, "ray") == 13
    game.do("set Knight flat_footed true")
    assert (armour_against(game), armour_against(game, "ray")) == (16, 10)


@pytest.mark.parametrize(("feature", "armour"), [("alert", 16), ("uncanny-dodge", 19), ("blind-fight", 19)])
def test_an_unseen_attacker_meets_flat_footed_ac(feature, armour):
    game = melee(f"{ANN}, {ARMS}", f"{KNIGHT}, features: [{feature}]")
    game.do("effect Ann invisible")
    assert armour_against(game) == armour


def test_a_bonus_takes_the_place_of_the_sheets_own_and_force_stops_a_ghost():
    shell = {"modifiers": [{"on": "ac", "bonus": 4, "type": "armor"}], "special": "force-armor"}
    hide = {"modifiers": [{"on": "ac", "bonus": 2, "type": "natural"}]}
    game = melee(
        f"{ANN}, {ARMS}", f"{KNIGHT}, {PARTS}", "Shadow, base: Shadow", features={"shell": shell, "hide": hide}
    )
    game.do("effect Knight shell", "effect Knight hide")
    assert armour_against(game) == 20
    assert "+2 natural from hide does not stack" in game.rulings
    assert (armour_against(game, "ray"), armour_against(game, "incorporeal", "Shadow")) == (13, 17)


def test_fear_counts_once_and_sickness_adds_to_it():
    game = melee(f"{ANN}, {SWORD}", KNIGHT)
    game.do("effect Ann shaken", "effect Ann frightened", "effect Ann sickened")
    assert rolled(game, "use Ann sword on Knight", 19).attack.roll.total == 20
    assert "from frightened does not stack" in game.rulings
    assert rows(game) == [("Sword", "hit", 4)]


def test_a_critical_multiplies_flat_bonuses_but_no_added_dice():
    axe = "{name: Axe, attack: 9, critical: x3, damage: 10 slashing + 3 fire, tags: [two-handed]}"
    sneak = "{name: Sneak Attack, kind: trait, damage: 2d1}"
    game = melee(f"{ANN}, bab: 4, features: [power-attack], actions: [{axe}, {sneak}]", KNIGHT)
    game.do("use Ann power", "effect Knight off-guard")
    rolled(game, "use Ann axe on Knight", 20, 9)
    assert rows(game) == [("Axe", "critical", 3 * (10 + 6) + 3 + 2)]


@pytest.mark.parametrize(
    ("dice", "outcome"), [((19,), "miss"), ((20, 19), "hit"), ((20, 20), "critical"), ((1,), "miss")]
)
def test_only_a_20_hits_whatever_the_armour(dice, outcome):
    game = melee(f"{ANN}, {SWORD}", "Wall, hp: 50, ac: 40")
    assert rolled(game, "use Ann sword on Wall", *dice).outcome == outcome


def test_an_ooze_takes_no_critical_and_no_sneak_attack():
    game = melee(f"{ANN}, level: 5, features: [sneak-attack], {SWORD}", "Blob, type: ooze, hp: 50, ac: 5")
    game.do("effect Blob off-guard")
    rolled(game, "use Ann sword on Blob", 20)
    assert rows(game) == [("Sword", "hit", 6)]


def test_the_forecast_is_what_every_pair_of_dice_comes_to():
    game = melee(f"{ANN}, {SWORD}", "Orc, hp: 500, ac: 17")
    ann, orc = game.encounter.named("Ann"), game.encounter.named("Orc")
    expected = forecast(game.encounter, ann, ann.sheet.actions[0], orc)
    assert (expected.chance, expected.critical) == pytest.approx((9 / 20, 2 / 20 * 9 / 20))
    assert expected.damage == pytest.approx(6 * (9 / 20 + 18 / 400))


def test_flanking_brings_its_bonus_and_a_sneak_attack():
    rogue = f"{ANN}, at: B2, level: 3, features: [sneak-attack], {SWORD}"
    game = melee(rogue, "Orc, at: C2, hp: 50, ac: 15", "Bo, side: party, at: D2", map=FIELD)
    row = rolled(game, "use Ann sword on Orc", 8)
    assert (row.outcome, [part.dice for part in row.parts]) == ("hit", ["6", "2d6"])
    game.do("place Bo D3")
    assert rolled(game, "use Ann sword on Orc", 8).outcome == "miss"


def test_without_a_map_one_word_counts_flanking():
    game = melee(f"{ANN}, level: 1, features: [sneak-attack], {SWORD}", "Orc, hp: 50, ac: 15", "Bo, side: party")
    rolled(game, "use Ann sword on Orc", 8)
    game.do("dice damage Ann=4", "row 1 with flanking")
    assert rows(game) == [("Sword", "hit", 10)]


@pytest.mark.parametrize(
    ("sheet", "light", "chance"),
    [
        ("dex: 10", "dim", 20),
        ("dex: 10", "dark", 50),
        ("features: [low-light-vision]", "dim", 0),
        ("darkvision: 60", "dark", 0),
        ("features: [blind-fight]", "dark", 25),
        ("blindsight: 30", "dark", 0),
        ("blindsight: 30, features: [blindsense]", "dark", 50),
    ],
)
def test_concealment(sheet, light, chance):
    game = melee(f"{ANN}, {sheet}, {SWORD}", "Orc, hp: 50, ac: 10, darkvision: 60", light=light)
    game.do("total miss-chance Ann=20")
    row = rolled(game, "use Ann sword on Orc", 15)
    assert (row.attack.miss_chance, row.outcome) == (chance, "miss" if chance else "hit")


def test_range_a_melee_and_cover_all_count_against_a_shot():
    bow = "actions: [{name: Bow, attack: 10, damage: 4, reach: range 20/200 ft}]"
    game = melee(f"{ANN}, at: A2, {bow}", "Orc, at: J2, hp: 50, ac: 10", "Bo, side: party, at: I2", map=FIELD)
    row = rolled(game, "use Ann bow on Orc", 10)
    assert (row.attack.roll.total, armour_of(row)) == (10 + 10 - 4 - 4, 14)


def test_a_change_to_strength_reaches_attack_damage_and_maneuvers():
    axe = "actions: [{name: Axe, attack: 8, damage: 10 slashing, tags: [two-handed]}]"
    game = melee(f"{ANN}, str: 16, cmb: 8, cmd: 18, {axe}", "Orc, hp: 50, ac: 10")
    game.do("effect Ann rage")
    row = rolled(game, "use Ann axe on Orc", 10)
    figures = rules_of(game.encounter).combat.attacks.figures(game.encounter, game.encounter.named("Ann"))
    assert (row.attack.roll.total, row.damage, figures["cmb"].total, figures["cmd"].total) == (20, 13, 10, 18)


@pytest.mark.parametrize(
    ("target", "attack", "left"),
    [
        ("dr: 5/silver", "damage: 12 slashing", 7),
        ("dr: 5/silver", "damage: 12 slashing, tags: [silver]", 12),
        ("dr: 5/good and silver", "damage: 12 slashing, tags: [silver]", 7),
        ("dr: 5/cold iron or good", "damage: 12 slashing, tags: [cold-iron]", 12),
        ("dr: 10/magic", "damage: 12 slashing, magical: true", 12),
        ("dr: 5/—", "damage: 3 slashing + 4 piercing + 2 fire", 4),
        ("dr: 5/bludgeoning", "damage: 12 piercing, tags: [bludgeoning]", 12),
        ("dr: 5/-", "damage: 12", 7),
        ("dr: 5/hardness", "damage: 12 fire", 7),
        ("vulnerabilities: [fire]", "damage: 11 fire", 16),
        ("resistances: [cold 5]", "damage: 11 cold", 6),
        ("type: undead (incorporeal)", "damage: 12 slashing", 0),
        ("type: undead (incorporeal)", "damage: 13 slashing, magical: true", 6),
        ("type: undead (incorporeal)", "damage: 13 force, magical: true", 13),
        ("type: undead (incorporeal)", "damage: 13 slashing, tags: [ghost-touch]", 13),
        ("type: Tiny animal (swarm)", "damage: 12 slashing", 6),
        ("type: Fine vermin (swarm)", "damage: 12 bludgeoning", 0),
    ],
)
def test_defences(target, attack, left):
    game = melee(f"{ANN}, actions: [{{name: Blow, attack: 9, {attack}}}]", f"Foe, hp: 50, ac: 5, {target}")
    assert rolled(game, "use Ann blow on Foe", 10).damage == left


def test_a_hit_does_one_nonlethal_at_least():
    game = melee(f"{ANN}, actions: [{{name: Pin, attack: 9, damage: 1d2-4 piercing}}]", "Orc, hp: 9, ac: 5")
    deal(game, "use Ann pin on Orc", 10)
    assert (game["Orc"]["hp"], game.encounter.named("Orc").health.nonlethal) == (9, 1)


@pytest.mark.parametrize(("die", "outcomes"), [(12, ["unaffected"] * 2), (13, ["affected"] * 2)])
def test_spell_resistance_is_tested_once_for_all_the_rays(die, outcomes):
    darts = "actions: [{name: Darts, rays: 2, damage: 3 force, spell_resistance: true}]"
    game = melee(f"{ANN}, caster_level: 5, {darts}", "Imp, hp: 20, sr: 18")
    game.do(f"dice check Ann={die}", "dice check Ann=20", "use Ann darts on Imp")
    assert [row.outcome for row in game.encounter.result.rows] == outcomes
    assert "against spell resistance 18" in game.rulings


@pytest.mark.parametrize(("feature", "taken"), [("alert", (5, 10)), ("evasion", (0, 10)), ("improved-evasion", (0, 5))])
def test_evasion(feature, taken):
    blast = "actions: [{name: Blast, save: reflex, dc: 15, damage: 10 fire}]"
    game = melee(f"{ANN}, {blast}", f"Imp, hp: 50, features: [{feature}]")
    game.do("total save Imp=15", "total save Imp=14", "use Ann blast on Imp", "use Ann blast on Imp")
    assert tuple(damage for _, _, damage in rows(game)) == taken
