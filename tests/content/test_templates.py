import pytest
from playing import play

from ambuscade.content.bestiary import BuiltIn
from ambuscade.model.errors import BadField
from ambuscade.rules.scene.templates import with_templates


def scene(*entries):
    return play("\n".join(["rules: pf1", "creatures:", *(f"- {{{entry}}}" for entry in entries)]))


def sheet(game, name):
    return game.encounter.named(name).sheet


def test_an_advanced_ghoul_has_a_ghasts_figures():
    ghast = sheet(scene("base: Ghoul, template: advanced"), "Advanced Ghoul")
    bite = ghast.actions[0]
    assert (ghast.challenge, ghast.hp, ghast.hit_dice, ghast.con, ghast.initiative) == ("2", 17, "2d8+8", 0, 4)
    assert (ghast.ac, ghast.touch_ac, ghast.flat_footed_ac, ghast.cmb, ghast.cmd) == (18, 14, 14, 4, 18)
    assert (ghast.saves, ghast.perception, ghast.stealth) == ({"con": 4, "dex": 4, "wis": 7}, 9, 9)
    assert (bite.attack, bite.parts[0].dice, [rider.dc for rider in bite.riders]) == (5, "1d6+3", [15, 15])


def test_a_giant_ogre_is_huge_in_every_figure():
    ogre = sheet(scene("base: giant ogre"), "Giant Ogre")
    club, javelin = ogre.actions[:2]
    assert (ogre.size, ogre.type, ogre.hp, ogre.lines["Reach"]) == ("huge", "Huge humanoid (giant)", 38, "15 ft.")
    assert (ogre.ac, ogre.touch_ac, ogre.flat_footed_ac, ogre.cmb, ogre.cmd, ogre.stealth) == (18, 6, 18, 12, 20, -10)
    assert (club.attack, club.parts[0].dice, club.span.melee) == (8, "3d8+10", 15)
    assert (javelin.attack, javelin.parts[0].dice) == (-1, "2d6+7")


def test_a_young_creature_loses_only_the_natural_armor_that_it_has():
    game = scene("base: Wolf (young)", "base: Goblin, template: young")
    wolf, goblin = sheet(game, "Young Wolf"), sheet(game, "Young Goblin")
    assert (wolf.challenge, wolf.hp, wolf.ac, wolf.actions[0].parts[0].dice, wolf.intelligence) == (
        "1/2",
        9,
        15,
        "1d4-1",
        2,
    )
    assert (goblin.size, goblin.ac, goblin.actions[1].parts[0].dice) == ("tiny", 19, "1d3")


def test_a_real_name_is_no_template():
    game = scene("base: Giant Spider", "base: Young Red Dragon", "base: Giant Spider (giant), name: Big")
    assert [sheet(game, name).hp for name in ("Giant Spider", "Young Red Dragon", "Big")] == [16, 115, 22]


def test_a_template_goes_on_and_off_in_play():
    game = scene("base: Ghoul")
    plain = sheet(game, "Ghoul")
    game.do("add Ghoul template=advanced count=2", "damage Ghoul 3", "set Ghoul template advanced,giant")
    assert (game["Ghoul"]["hp"], sheet(game, "Ghoul").size) == (14, "large")
    game.do("set Ghoul template none", "set AdvancedGhoul2 template none")
    assert (sheet(game, "Ghoul"), game["Ghoul"]["hp"], game["Ghoul 2"]["hp"]) == (plain, 10, 13)


def test_figures_that_were_changed_by_hand_are_never_lost():
    game = scene("base: Ghoul, template: advanced, name: Gnaw, hp: 40")
    game.do("set Gnaw template advanced,giant")
    assert (game["Gnaw"]["hp"], sheet(game, "Gnaw").lines["Template"]) == (40, "Advanced, Giant")
    assert "changed since" in game.refused("set Gnaw template none")


def test_a_template_that_does_not_suit_is_refused():
    game = scene("base: Tarrasque")
    assert "no size beyond" in game.refused("set Tarrasque template giant")
    assert "advanced" in game.refused("add Ghoul template=advansed")
    assert "have none" in play("creatures: [{base: Ghoul}]").refused("set Ghoul template young")


@pytest.mark.parametrize("template", ["advanced", "giant", "young"])
def test_every_creature_takes_it_and_its_armor_still_adds_up(template):
    for plain in BuiltIn().all("pf1"):
        try:
            new = with_templates(plain, [template], "pf1")
        except BadField:
            assert plain.size == {"giant": "colossal", "young": "fine"}[template]
            continue
        assert new.ac - sum(new.ac_parts.values()) == plain.ac - sum(plain.ac_parts.values()), plain.name


@pytest.mark.parametrize(("template", "damage"), [("giant", "1d8+4 piercing"), ("advanced", "1d6+4 piercing")])
def test_a_sole_natural_attack_adds_half_its_strength_again(template, damage):
    game = scene(f"base: Wolf, template: {template}")
    assert game.encounter.living[0].sheet.actions[0].damage == damage
