"""Each kind of monster fights like its kind."""

import pytest
from tiny import fight, ranked, scene

from ambuscade.rules.areas.distance import feet_between
from ambuscade.tactics.combat.options import build_of
from ambuscade.tactics.combat.planning import tactics_now
from ambuscade.tactics.combat.proposing import proposed_tactics

OPEN = {"size": [20, 9]}
AXE = "actions: [{name: Axe, attack: 5, damage: 9 slashing}]"
BOW = "dex: 16, actions: [{name: Bow, attack: 5, damage: 6 piercing, reach: range 80/320 ft}]"


def hero(name, at="", more=""):
    return ", ".join(filter(None, (f"{name}, side: party, hp: 60, ac: 14", at and f"at: {at}", more)))


def tactic(game):
    return game.state["tactic"]


def feet(game, one, other):
    return feet_between(game.encounter, game.encounter.named(one), game.encounter.named(other))


@pytest.mark.parametrize(
    ("base", "style"),
    [("Ogre", "brute"), ("Scout", "archer"), ("Goblin", "skulker"), ("Wolf", "pack"), ("Mage", "caster")],
)
def test_a_style_comes_from_the_figures_and_can_be_changed(base, style):
    game = scene(f"Foe, base: {base}")
    assert build_of(game.encounter, game.encounter.named("Foe")).style == style
    game.do("set Foe style guardian")
    assert build_of(game.encounter, game.encounter.named("Foe")).style == "guardian"


def test_an_archer_keeps_its_distance_and_a_brute_closes():
    game = fight(f"Archer, at: H5, {BOW}", f"Orc, at: H4, {AXE}", hero("Ann", "E5"), map=OPEN)
    game.do("act", "next", "act")
    assert (feet(game, "Archer", "Ann"), feet(game, "Orc", "Ann")) == (40, 5)


def test_a_pack_gangs_up():
    wolves = "Wolf 1, base: Wolf, at: J5", "Wolf 2, base: Wolf, at: G2"
    game = fight(*wolves, hero("Ann", "E5"), hero("Bo", "G6"), map=OPEN)
    assert tactic(game)["targets"] == ["Bo"]
    game.do("place Wolf2 D4")
    assert tactic(game)["targets"] == ["Ann"]


def test_a_skulker_hides_again_but_not_in_plain_view():
    creatures = "Goblin, base: Goblin, at: L5", hero("Ann", "B5")
    assert "hides with Stealth" in "".join(fight(*creatures, map=OPEN, light="dark").do("act").rulings)
    assert "hides" not in "".join(fight(*creatures, map=OPEN).do("act").rulings)


def test_a_caster_spares_its_allies():
    mage = "Mage, hp: 40, spell_dc: 15, spells: [fireball, fire bolt], slots: {3: 1}, spell_attack: 7, at: A5"
    game = fight(mage, hero("Ann", "N5"), hero("Bo", "O5"), f"Orc, hp: 30, at: M5, {AXE}", map=OPEN)
    game.do("act")
    assert [row["creature"] for row in game.state["result"]] == ["Ann", "Bo"]


def test_a_caster_keeps_its_concentration():
    priest = f"Priest, spell_dc: 15, spells: [hold person], slots: {{2: 3}}, {AXE}"
    game = fight(priest, hero("Ann"), hero("Bo"))
    assert "Hold Person" in [one.action for one in tactics_now(game.encounter)]
    game.do("concentrate Priest bless")
    assert {one.action for one in tactics_now(game.encounter)} == {"Axe"}


def test_a_guardian_holds_its_post_until_it_is_hurt():
    game = fight(f"Golem, hp: 50, style: guardian, at: T5, {AXE}", hero("Ann", "A5"), map=OPEN)
    assert (tactic(game)["action"], tactic(game)["to"]) == ("Dodge", None)
    game.do("damage Golem 1")
    assert tactic(game)["to"] == "H5"


def test_a_spent_breath_waits_for_its_recharge():
    game = fight("Dragon, base: Young Red Dragon", hero("Ann"), hero("Bo"), hero("Cy"))
    game.do("act", "drop", "dice recharge Dragon=1", *["next"] * 4)
    assert tactic(game)["action"] == "Multiattack"
    game.do("dice recharge Dragon=6", *["next"] * 4)
    assert tactic(game)["action"] == "Fire Breath"


def test_the_beaten_flee_only_with_morale():
    game = fight(f"Orc, hp: 20, wounds: 16, {AXE}", hero("Ann"))
    assert tactic(game)["action"] == "Axe"
    game.do("rule morale true", "act")
    assert game.encounter.named("Orc").reserve


def test_the_beaten_run_to_fetch_the_nearest_group():
    walls = [[[10, 0], [10, 8]]]
    others = f"Near, group: den, at: L8, {AXE}", f"Far, group: pit, at: T1, {AXE}"
    game = scene(f"Orc, hp: 20, wounds: 16, at: E1, {AXE}", hero("Ann", "A1"), *others, map=OPEN | {"walls": walls})
    ranked(game, "Near", "Far").do("rule morale true", "start", "act")
    assert "runs to fetch the den" in game.rulings
    assert feet(game, "Orc", "Near") <= 15


def test_nothing_is_proposed_until_it_is_switched_on_and_next_never_acts():
    game = fight(f"Orc, {AXE}", hero("Ann"))
    assert proposed_tactics(game.encounter) == ()
    game.do("rule tactics true")
    assert proposed_tactics(game.encounter)[0].action == "Axe"
    game.do("next")
    assert (game["Ann"]["hp"], game.state["result"]) == (60, [])


def test_one_legendary_action_is_proposed_as_each_other_turn_ends():
    game = fight(hero("Ann"), hero("Bo"), "Dragon, base: Adult Red Dragon", tactics=True)
    assert proposed_tactics(game.encounter)[0].creature.name == "Dragon"
    game.do("act Dragon", "apply")
    assert proposed_tactics(game.encounter) == ()
    game.do("next")
    assert proposed_tactics(game.encounter)[0].creature.name == "Dragon"


def test_an_opportunity_attack_is_proposed():
    game = fight(hero("Ann", "B5"), f"Orc, at: C5, {AXE}", map=OPEN, tactics=True)
    game.do("move Ann B9", "total attack Orc=19", "act Orc", "apply")
    assert (game["Ann"]["hp"], game["Orc"]["can_react"]) == (51, False)


def test_a_squad_goes_as_one_and_is_undone_as_one():
    game = scene(f"Orc, count: 3, {AXE}", hero("Ann"))
    game.do("total initiative Orc1=20 Ann=1", "start", "total attack Orc1=19 Orc2=2 Orc3=19", "act squad")
    assert (game["Ann"]["hp"], game.state["turn"]) == (42, "Ann")
    game.do("undo")
    assert (game["Ann"]["hp"], game.state["turn"]) == (60, "Orc 1")


def test_a_squad_stops_for_a_players_question():
    game = scene(f"Orc, count: 3, {AXE}", hero("Ann", more="spells: [shield], slots: {1: 1}"))
    game.do("total initiative Orc1=20 Ann=1", "start", "total attack Orc1=15", "act squad")
    assert (game["Ann"]["hp"], game.state["turn"], game.state["prompts"][0]["kind"]) == (60, "Orc 1", "reaction")


def test_act_says_why_it_cannot():
    game = scene(hero("Ann"), f"Orc, {AXE}")
    assert "Start the fight first" in game.refused("act")
    ranked(game).do("start")
    assert game.refused("act") == "Ann is a player's to run."
    game.do("next")
    assert game.refused("act 2") == "Orc has only 1 tactic."
    game.do("act")
    assert "nothing worth doing" in game.refused("act")
    game.refused("act", seat="Ann")


def test_a_walk_that_provokes_waits_for_that_attack():
    game = fight(f"Orc, hp: 9, at: C5, {AXE}", hero("Ann", "B5", AXE), hero("Bo", "G5", "wounds: 59"), map=OPEN)
    game.do("act")
    assert (game["Orc"]["at"], game.state["result"], game.state["prompts"][0]["kind"]) == ("F5", [], "opportunity")
    game.do("no Ann", "act")
    assert game.state["result"][0]["creature"] == "Bo"


def test_a_swarm_crawls_onto_its_prey():
    game = fight("Bugs, base: Spider Swarm, at: A1", hero("Ann", "D1"), map=OPEN, rules="pf1")
    game.do("act")
    assert feet(game, "Bugs", "Ann") == 0


def test_what_costs_nothing_is_proposed_once_in_a_turn():
    roar = "actions: [{name: Roar, kind: free, save: wis, dc: 12, damage: 3 thunder, reach: range 30 ft}]"
    game = fight(f"Beast, hp: 30, {roar}", hero("Ann"))
    assert tactic(game)["action"] == "Roar"
    game.do("act", "apply")
    assert (tactic(game) or {}).get("action") != "Roar"
