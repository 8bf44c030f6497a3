"""Pathfinder's spells at the table. Each figure was worked out on paper."""

import pytest
from playing import play

from ambuscade.content.spells import BuiltInSpells
from ambuscade.rules.combat.attack import why_unseen

SCENE = """
rules: pf1
creatures:
  - {name: Mage, side: party, type: "Medium humanoid, wizard", level: 5, int: 18, dex: 14, bab: 2, hp: 30, ac: 12}
  - {name: Ann, side: party, str: 16, hp: 40, wounds: 30, ac: 16, ac_parts: {armor: 6}, bab: 5,
     actions: [{name: Sword, attack: 8, damage: 5 slashing}]}
  - {name: Thug, hp: 60, ac: 18, touch_ac: 11, flat_footed_ac: 18, hit_dice: 3d8, alignment: NE, str: 14,
     actions: [{name: Club, attack: 5, damage: 4 bludgeoning}, {name: Flurry, kind: full-round, makes: 3 Club}]}
  - {name: Bones, type: Medium undead, hp: 60, ac: 10, hit_dice: 1d8, actions: [{name: Claw, attack: 5, damage: 2}]}
  - {name: Imp, type: "Medium outsider (evil)", hp: 60, ac: 10, sr: 16, hit_dice: 6d10}
"""


def fight(*lines):
    return play(SCENE, "total initiative Mage=20 Ann=15 Thug=10 Bones=5 Imp=1", "start", *lines)


def outcomes(game):
    return [(row["creature"], row["outcome"], row["damage"]) for row in game.state["result"]]


def test_every_spell_is_cast_applied_and_undone():
    game = play(
        """
        rules: pf1
        map: {size: [14, 10]}
        creatures:
          - {name: Dummy, side: party, type: Medium humanoid, hp: 5000, wounds: 100, ac: 1, cmd: 1, at: E2}
          - {name: Caster, level: 17, hp: 200, spell_dc: 40, spell_attack: 40, at: F2}
        """,
        "total initiative Caster=20 Dummy=1",
        "start",
    )
    before = game.encounter
    for spell in BuiltInSpells().all("pf1"):
        action = spell.action
        lines = [f'cast Caster "{spell.name}" {"at H2" if action.teleport else "on Dummy"}']
        game.do(*lines)
        if rows := game.encounter.result.rows:
            lines.append("apply")
            game.do("apply")
        after, dummy = game.encounter, game.encounter.named("Dummy")
        assert bool(after.fixtures.zones) == bool(action.zone), spell.name
        assert (len(after.creatures) > 2) == bool(action.summons), spell.name
        assert rows or not (action.is_harmful or action.heal), spell.name
        assert dummy.is_dead or all(dummy.is_under(effect.name) for row in rows for effect in row.effects), spell.name
        if any(row.damage for row in rows) and not dummy.is_dead:
            assert dummy.hp == 4900 - sum(row.damage for row in rows), spell.name
        game.do(*["undo"] * len(lines))
        assert game.encounter == before, spell.name


def test_a_fireball_meets_saves_and_spell_resistance():
    game = fight("total damage Mage=21", "total save Thug=17 Bones=16", "dice check Mage=10")
    game.do("cast Mage fireball on Thug Bones Imp")
    assert outcomes(game) == [("Thug", "passed", 10), ("Bones", "failed", 21), ("Imp", "passed", 0)]
    assert "15 (rolled 10, +5) against spell resistance 16: it holds" in game.rulings


def test_a_ray_is_held_against_touch_ac():
    game = fight("dice attack Mage=7", "total damage Mage=14", 'cast Mage "scorching ray" on Thug')
    assert outcomes(game) == [("Thug", "hit", 14)]


def test_haste_and_bless_add_up_and_run_out():
    game = fight("cast Mage haste on party", "apply", "cast Mage bless on party", "apply", "next")
    game.do("dice attack Ann=8", "use Ann sword on Thug")
    assert outcomes(game) == [("Thug", "hit", 5)]
    assert game["Ann"]["ac"] == 17
    game.do("drop", *["next"] * 23)
    assert game["Ann"]["conditions"] == ["haste", "bless"]
    assert game.do("next") and game["Ann"]["conditions"] == ["bless"]


def test_slow_undoes_haste():
    game = fight("effect Thug haste", "total save Thug=5", "cast Mage slow on Thug", "apply")
    assert game["Thug"]["conditions"] == ["slow", "staggered"] and game["Thug"]["ac"] == 17


def test_mage_armor_does_not_add_to_armour_and_shield_does():
    game = fight('cast Mage "mage armor" on Ann', "apply", "effect Mage mage-armor", "cast Mage shield")
    assert (game["Ann"]["ac"], game["Mage"]["ac"]) == (16, 20)
    assert outcomes(game.do('cast Thug "magic missile" on Mage') and game)[0] == ("Mage", "passed", 0)


def test_a_cure_heals_the_living_and_burns_the_undead():
    game = fight("total damage Mage=9", 'cast Mage "cure light wounds" on Ann', "apply")
    assert game["Ann"]["hp"] == 19
    game.do("dice attack Mage=15", "total damage Mage=9", "total save Bones=20")
    game.do('cast Mage "cure light wounds" on Bones')
    assert outcomes(game) == [("Bones", "hit", 4)]


def test_sleep_counts_hit_dice_and_spares_the_undead():
    game = fight("total save Thug=1", "dice check Mage=20", "cast Mage sleep on Thug Bones Imp", "apply")
    assert [game[name]["conditions"] for name in ("Thug", "Bones", "Imp")] == [["unconscious"], [], []]
    assert game.do("damage Thug 1") and game["Thug"]["conditions"] == []


def test_color_spray_does_less_to_the_strong():
    game = fight("total save Thug=1 Imp=1", "dice check Mage=20", 'cast Mage "color spray" on Thug Imp', "apply")
    assert (game["Thug"]["conditions"], game["Imp"]["conditions"]) == (["blinded", "stunned"], ["stunned"])


@pytest.mark.parametrize(("total", "condition"), [(14, "frightened"), (15, "shaken")])
def test_cause_fear_shakes_one_that_saves(total, condition):
    game = fight(f"total save Thug={total}", 'cast Mage "cause fear" on Thug', "apply")
    assert game["Thug"]["conditions"] == [condition]


def test_protection_from_evil_asks_for_the_attackers_alignment():
    game = fight("effect Ann protection from evil", "total attack Thug=17 Bones=17")
    game.do("use Thug club on Ann", "use Bones claw on Ann")
    assert [outcome for _, outcome, _ in outcomes(game)] == ["miss", "hit"]


def test_a_prayer_helps_friends_and_hinders_foes():
    game = fight("cast Mage prayer on Ann Thug", "apply", "dice attack Ann=9 Thug=11")
    game.do("use Ann sword on Thug", "use Thug club on Ann")
    assert outcomes(game) == [("Thug", "hit", 6), ("Ann", "miss", 0)]
    assert game["Mage"]["conditions"] == ["prayer"]


def test_holy_smite_goes_by_alignment():
    game = fight("set Ann alignment LG", "total save Thug=1 Bones=1 Imp=1", "dice check Mage=20")
    game.do(*["total damage Mage=12"] * 3, 'cast Mage "holy smite" on Thug Bones Imp Ann')
    assert {name: damage for name, _, damage in outcomes(game)} == {"Thug": 12, "Bones": 6, "Imp": 12, "Ann": 0}
    assert "7d6" in game.rulings and "3d8" in game.rulings


def test_a_choice_is_made_with_with():
    game = fight('cast Mage "resist energy" on Ann with cold', "apply", "damage Ann 12 cold", "damage Ann 3 fire")
    assert game["Ann"]["hp"] == 5
    assert "fire, cold, electricity, acid or sonic" in game.refused('cast Mage "resist energy" on Ann with love')


def test_heroism_is_for_skills_and_not_for_initiative():
    game = play(SCENE, "effect Ann heroism", "dice initiative Ann=10", "dice stealth Ann=10", "sneak Ann", "start")
    assert (game["Ann"]["stealth"], game["Ann"]["initiative"]) == (12, 10)


def test_guidance_is_pathfinders():
    game = fight("effect Ann guidance", "dice attack Ann=9", "use Ann sword on Thug")
    assert outcomes(game) == [("Thug", "hit", 5)] and game["Ann"]["conditions"] == []


def test_a_ray_of_enfeeblement_weakens_a_blow():
    game = fight("dice attack Mage=15", "total save Thug=1", 'cast Mage "ray of enfeeblement" on Thug', "apply")
    penalty = game.encounter.named("Thug").effects[0].level
    game.do("total attack Thug=19", "use Thug club on Ann")
    assert 3 <= penalty <= 8 and 0 < outcomes(game)[0][2] <= 3


def test_mirror_images_take_hits_and_near_misses_until_none_is_left():
    game = fight('cast Mage "mirror image"')
    images = game.encounter.named("Mage").effects[0].level
    assert 2 <= images <= 5
    game.do("total attack Thug=6", "use Thug club on Mage", "total attack Thug=7", "use Thug club on Mage", "apply")
    assert game.encounter.named("Mage").effects[0].level == images - 1
    for _ in range(20):
        if game["Mage"]["conditions"]:
            game.do("heal Mage 9", "total attack Thug=19", "use Thug club on Mage", "apply")
    assert game["Mage"]["conditions"] == []


def test_dispel_magic_ends_the_strongest_spell_that_its_check_reaches():
    game = fight("set Imp caster_level 12", "cast Imp haste on Thug", "cast Mage blur on Thug", "apply")
    game.do("dice check Mage=11", 'cast Mage "dispel magic" on Thug')
    assert "DC 23: Haste holds" in game.rulings and "DC 16: Blur would end" in game.rulings
    assert game.do("apply") and game["Thug"]["conditions"] == ["haste"]


def test_a_flaming_sphere_rolls_on_for_its_casters_level_in_rounds():
    game = fight("total save Thug=1", 'cast Mage "flaming sphere" on Thug', "drop", *["next"] * 20)
    game.do('use Mage "flaming sphere" on Thug', "drop", *["next"] * 5)
    game.refused('use Mage "flaming sphere" on Thug')


def test_black_tentacles_grapple_against_cmd():
    game = fight("set Thug cmd 22", "dice attack Mage=10", "total damage Mage=7", 'cast Mage "black tentacles" on Thug')
    assert outcomes(game) == [("Thug", "hit", 7)]
    assert game.do("apply") and game["Thug"]["conditions"] == ["grappled"] and game["Mage"]["conditions"] == []


def test_a_spell_like_ability_is_counted_and_silent():
    game = play(
        """
        rules: pf1
        creatures:
          - {name: Ann, side: party, hp: 30, ac: 10}
          - {name: Imp, cha: 14, caster_level: 6, innate: {invisibility: {}, suggestion: {uses: 1/Day}}}
        """,
        "total initiative Imp=20 Ann=1",
        "start",
        "effect Imp silenced",
        "total save Ann=14",
        "cast Imp suggestion on Ann",
    )
    assert "DC 15" in game.rulings and "silenced" not in game.rulings
    assert outcomes(game) == [("Ann", "failed", 0)] and game["Imp"]["uses"] == {"suggestion": 0}


def test_darkness_dims_the_light_by_a_step_and_darkvision_sees_through_it():
    game = play(
        """
        rules: pf1
        light: dim
        map: {size: [14, 3]}
        creatures:
          - {name: Drow, at: A2}
          - {name: Human, side: party, at: F2, lantern: 20}
          - {name: Dwarf, side: party, at: I1, darkvision: 60}
        """,
        "cast Drow darkness on Drow",
    )
    drow, human, dwarf = game.encounter.creatures.values()
    assert (why_unseen(game.encounter, drow, human), why_unseen(game.encounter, drow, dwarf)) == ("out of sight", None)
