"""Maneuvers, and all that a monster's hit can bring."""

import pytest
from pathfinder import ANN, FIELD, SWORD, deal, melee, rolled, rows
from tiny import prompts

HERO = f"{ANN}, level: 3, str: 12, con: 14, ac: 15, cmb: 4, cmd: 15, {SWORD}"


def hit_by(kind, hero=HERO, **heading):
    return melee(f"Foe, base: {kind}", hero, **heading)


def test_a_bite_brings_a_trip_that_goes_when_the_bite_is_ruled_a_miss():
    game = hit_by("Wolf")
    rolled(game, "use Foe bite on Ann", 15, 13)
    assert [row[:2] for row in rows(game)] == [("Bite", "hit"), ("Trip", "hit")]
    game.do("row 1 miss")
    assert rows(game) == [("Bite", "miss", 0)]
    game.do("dice attack Foe=13", "row 1 hit", "apply")
    assert game["Ann"]["conditions"] == ["prone"]


def test_a_dropped_trip_stays_dropped():
    game = hit_by("Wolf")
    rolled(game, "use Foe bite on Ann", 15, 13)
    game.do("drop 2", "row 1 amount 3")
    assert rows(game) == [("Bite", "hit", 3)]


def test_a_trip_provokes_and_fails_badly():
    game = melee(HERO, "Orc, hp: 9, cmd: 16")
    deal(game, "maneuver Ann trip on Orc", 2)
    assert (game["Ann"]["conditions"], prompts(game)) == (["prone"], [("opportunity", "Orc", None)])


def test_improved_trip_adds_two_and_provokes_nothing():
    game = melee(f"{HERO}, features: [improved-trip]", "Orc, hp: 9, cmd: 14, cmd_against: {trip: 16}")
    deal(game, "maneuver Ann trip on Orc", 10)
    assert (game["Orc"]["conditions"], prompts(game)) == (["prone"], [])


def test_a_bull_rush_goes_further_with_its_margin():
    game = melee(f"{HERO}, at: A2", "Orc, at: B2, hp: 9, cmd: 12", map=FIELD)
    deal(game, "maneuver Ann bull-rush on Orc", 18)
    assert game["Orc"]["at"] == "E2"


def test_a_grab_constricts_hampers_both_and_lapses_unless_it_is_kept_up():
    game = hit_by("Constrictor Snake")
    deal(game, "use Foe bite on Ann", 15, 15)
    assert "Constrict" not in game.state["result"] and game["Ann"]["hp"] <= 30 - 10
    assert (game["Ann"]["conditions"], game["Foe"]["conditions"]) == (["grappled"], ["grappling"])
    assert "grappled" in game.refused("react Ann")
    game.do("next", "next")
    row = rolled(game, "maneuver Foe grapple on Ann", 1)
    assert "its hold" in [term.name for term in row.attack.terms.reasons]
    game.do("next")
    assert (game["Ann"]["conditions"], game["Foe"]["conditions"]) == ([], [])


@pytest.mark.parametrize(("die", "conditions"), [(8, ["grappled"]), (9, [])])
def test_escaping_is_cmb_against_the_grapplers_cmd(die, conditions):
    game = melee("Orc, hp: 9, dex: 14, cmb: 9, cmd: 15", HERO)
    deal(game, "maneuver Orc grapple on Ann", 15)
    game.do("next", f"dice check Ann={die}", "escape Ann")
    assert game["Ann"]["conditions"] == conditions


def test_two_claws_rend():
    game = hit_by("Troll")
    rolled(game, 'use Foe "full attack" on Ann', 2, 15, 15)
    assert [name for name, *_ in rows(game)] == ["Bite", "Claw", "Claw", "Rend"]
    game.do("row 2 miss")
    assert "Rend" not in [name for name, *_ in rows(game)]


def test_a_ghoul_paralyzes_and_can_then_finish_its_victim():
    game = hit_by("Ghoul")
    game.do("total save Ann=20", "total save Ann=20")
    rolled(game, "use Foe bite on Ann", 15)
    game.do("row 1 failed against paralysis", "apply")
    assert game["Ann"]["conditions"] == ["paralyzed"]
    game.do("next", "next", "total damage Foe=9", "total save Ann=18", "maneuver Foe coup-de-grace on Ann")
    assert rows(game) == [("Coup de grace", "critical", 9), ("Death blow", "failed", 0)]
    assert game.do("apply").state["creatures"]["Ann"]["conditions"] == ["dead"]


def test_an_elf_makes_no_save_against_a_ghouls_touch():
    game = hit_by("Ghoul", f"{HERO}, type: humanoid (elf)")
    assert rolled(game, "use Foe claw on Ann", 15).saves == ()
    assert "spared paralysis" in game.rulings


def test_poison_harms_with_each_failed_save_until_it_is_cured():
    poison = "{name: poisoned, damage: 2 str, rounds: 4, repeat_save: end, cure: 2}"
    rider = f"{{name: poison, save: fort, dc: 14, on_save: none, damage: 2 str, tags: [poison], effects: [{poison}]}}"
    game = melee(f"Foe, actions: [{{name: Bite, attack: 9, damage: 1, riders: [{rider}]}}]", HERO)
    game.do("total save Ann=5")
    deal(game, "use Foe bite on Ann", 15)
    for total in (5, 14, 14):
        assert "poisoned" in game["Ann"]["conditions"]
        game.do("next", "next", f"save Ann {total}")
    assert [(one.label, one.level) for one in game.encounter.named("Ann").effects] == [("strength-damage", 4)]
    assert game["Ann"]["hp"] == 29


def test_the_undead_are_spared_poison_and_what_works_on_the_mind():
    gaze = "{name: Gaze, save: will, dc: 30, effects: [shaken], tags: [fear]}"
    game = melee(f"{ANN}, actions: [{gaze}]", "Ghoul, base: Ghoul", "Spider, base: Giant Spider")
    game.do("use Ann gaze on Ghoul")
    assert rows(game) == [("Gaze", "unaffected", 0)]
    assert rolled(game, "use Spider bite on Ghoul", 19).saves == ()


def test_a_shadow_takes_strength_until_its_victim_dies():
    game = hit_by("Shadow")
    game.do("dice damage Foe=5")
    deal(game, "use Foe incorporeal on Ann", 15)
    assert game["Ann"]["hp"] == 30
    game.do("next")
    assert rolled(game, "use Ann sword on Foe", 10).attack.roll.total == 13
    game.do("next")
    rolled(game, "use Foe incorporeal on Ann", 15)
    game.do("row 1 amount 7", "apply")
    assert game["Ann"]["conditions"] == ["dead"]


def test_constitution_takes_hit_points_with_it_and_a_night_gives_a_point_back():
    game = melee(HERO, "Orc")
    game.do("damage Ann 10", "effect Ann constitution-damage-4")
    assert (game["Ann"]["hp"], game.encounter.named("Ann").max_hp) == (14, 24)
    game.do("remove Orc", "end", "rest long")
    assert game.encounter.named("Ann").max_hp == 27


def test_a_score_of_nothing_fells_it_and_negative_levels_kill():
    game = melee(HERO, "Orc")
    game.do("effect Ann wisdom-damage-10")
    assert "unconscious" in game["Ann"]["conditions"]
    game.do("clear Ann wisdom-damage", "effect Ann negative-levels-2")
    assert (game["Ann"]["conditions"], game["Ann"]["hp"]) == (["negative-levels"], 20)
    assert game.do("effect Ann negative-levels").state["creatures"]["Ann"]["conditions"] == ["dead"]


def test_only_the_worse_bleed_counts_until_any_healing():
    game = melee("Orc", HERO)
    game.do("effect Ann bleed 3", "effect Ann bleed 2", "next")
    assert game["Ann"]["hp"] == 27
    game.do("heal Ann 1", "next", "next")
    assert (game["Ann"]["hp"], game["Ann"]["conditions"]) == (28, [])


def test_a_troll_cannot_die_until_fire_stops_its_regeneration():
    game = melee(HERO, "Troll, base: Troll")
    game.do("damage Troll 100 slashing", "next")
    assert game["Troll"]["hp"] == 63 - 100 + 5
    game.do("damage Troll 1 fire")
    assert game["Troll"]["conditions"] == ["dead"]


def test_fire_costs_a_troll_one_round_of_healing():
    game = melee(HERO, "Troll, base: Troll")
    game.do("damage Troll 20 fire", "next")
    assert game["Troll"]["hp"] == 43
    game.do("next", "next")
    assert (game["Troll"]["hp"], game["Troll"]["conditions"]) == (48, [])


def test_fast_healing_goes_on_while_it_is_down():
    game = melee(HERO, "Imp, hp: 10, actions: [{name: Fast Healing, kind: trait, trigger: turn-start, heal: 2}]")
    game.do("damage Imp 11", "next")
    assert (game["Imp"]["hp"], game["Imp"]["conditions"], prompts(game)) == (1, [], [])


def test_the_undead_are_destroyed_at_zero_and_an_orc_fights_on():
    game = melee(HERO, "Ghoul, base: Ghoul", "Orc, base: Orc")
    game.do("damage Ghoul 13", "damage Orc 8", "next")
    assert (game["Ghoul"]["conditions"], game["Orc"]["conditions"], game["Orc"]["hp"]) == (["dead"], ["staggered"], -3)


def test_a_critical_hit_drains_twice_the_energy():
    game = hit_by("Wight")
    assert [loss.amount for loss in rolled(game, "use Foe slam on Ann", 20, 20).losses] == [2]


def test_an_attack_on_one_that_stands_up_finds_it_still_prone():
    game = melee("Foe, base: Ogre, at: A1", f"{HERO}, at: C1", map=FIELD)
    game.do("effect Foe prone", "stand Foe", "yes Ann")
    assert game.encounter.result.rows[0].attack.armour.total == 17 - 4
    assert "prone" not in game["Foe"]["conditions"]


def test_a_spells_untyped_damage_is_halved_against_the_incorporeal():
    game = melee(f"{HERO}, caster_level: 5, bab: 9", "Foe, base: Shadow")
    game.do("total damage Ann=18")
    assert rolled(game, "cast Ann searing light on Foe", 15).damage == 9


def test_one_traits_two_racial_bonuses_count_once():
    hardy = "{on: save, bonus: 2, type: racial, against: poison}, {on: save, bonus: 2, type: racial, when: spell}"
    game = melee("Foe", f"{ANN}, actions: [{{name: Hardy, kind: trait, gives: {{modifiers: [{hardy}]}}}}]")
    game.do("dice attack Foe=19", "cast Foe poison on Ann")
    assert game.encounter.result.rows[0].saves[0].terms.modifier == 2


def test_bless_needs_no_aim_on_a_map():
    game = melee(f"{HERO}, at: A1", "Bo, side: party, at: B1", "Foe, at: C1", map=FIELD)
    game.do("cast Ann bless", "apply")
    assert [game[name]["conditions"] for name in ("Ann", "Bo", "Foe")] == [["bless"], ["bless"], []]
