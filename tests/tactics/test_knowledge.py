"""A monster knows only what it has noticed."""

from dataclasses import replace
from random import Random

import pytest
from rehearsing import FIELD, game_of, party
from tiny import fight, ranked, scene, sneak

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Health
from ambuscade.model.square import Square
from ambuscade.rules.detection.hidden import is_hidden_from
from ambuscade.tactics.combat.planning import tactics_now

MONSTERS = ("Goblin", "Wolf", "Mage", "Young Red Dragon", "Scout", "Ogre", "Priest", "Giant Spider")
AXE = "actions: [{name: Axe, attack: 5, damage: 9 slashing}]"


def as_seen(encounter):
    return [
        (one.action, [target.name for target in one.targets], one.path, one.square, [type(move) for move in one.moves])
        for one in tactics_now(encounter)
    ]


def with_secrets_changed(encounter, random):
    """Other figures for every character, and for the hidden ones another square and other wounds too."""
    monster, creatures = encounter.current, dict(encounter.creatures)
    taken = {Square(one.at.x + x, one.at.y + y) for one in encounter.living if one.at for x in (0, 1) for y in (0, 1)}
    free = [Square(x, y) for x in range(16) for y in range(12) if Square(x, y) not in taken]
    for one in encounter.sides["party"]:
        figures = {
            "hp": one.health.wounds + random.randint(1, 200),
            "ac": random.randint(5, 25),
            "saves": {"dex": random.randint(-5, 15), "wis": random.randint(-5, 15)},
            "immunities": random.choice([(), ("fire", "piercing"), ("slashing", "bludgeoning", "cold")]),
        }
        changed = replace(one, sheet=one.sheet.model_copy(update=figures))
        if is_hidden_from(encounter, one, monster):
            at = one.at and free.pop(random.randrange(len(free)))
            changed = replace(changed, at=at, health=Health(wounds=0), effects=(ActiveEffect("prone"),))
        creatures[one.id] = changed
    return replace(encounter, creatures=creatures)


@pytest.mark.parametrize("rules", ["dnd2014", "dnd2024"])
def test_changing_what_is_hidden_from_it_leaves_its_tactic_unchanged(rules):
    hidden = struck = 0
    for seed in range(16):
        random, is_mapped = Random(f"{rules} {seed}"), seed % 4 > 0
        squares = [str(Square(x, y)) for x, y in random.sample([(x, y) for x in range(0, 16, 2) for y in (0, 4, 8)], 6)]
        foes = [{"name": name, "base": base} for name, base in (("Foe", MONSTERS[seed % 8]), ("Friend", "Wolf"))]
        foes = [foe | {"at": square} for foe, square in zip(foes, squares[4:], strict=True)] if is_mapped else foes
        heroes = party(3, rules, squares[:4] * is_mapped, wounds=random.randint(0, 9))
        heading = {"map": FIELD, "options": {"plain_view": "roll"}} if is_mapped else {}
        game = game_of(*heroes, *foes, rules=rules, light="dim", **heading)
        sneaks = [one["name"] for one in random.sample(heroes, random.randint(1, 3))]
        game.do(f"total stealth {' '.join(f'{name}=40' for name in sneaks)}", f"sneak {' '.join(sneaks)}")
        game.do("set Foe surprised false", "total initiative Foe=40", "start")
        encounter = game.encounter
        expected = as_seen(encounter)
        unseen = {one.name for one in encounter.sides["party"] if is_hidden_from(encounter, one, encounter.current)}
        hidden, struck = hidden + len(unseen), struck + bool(expected[0][1])
        assert unseen.isdisjoint(name for _, targets, *_ in expected for name in targets)
        for _ in range(3):
            assert as_seen(with_secrets_changed(encounter, random)) == expected, seed
    assert hidden > 16 and struck > 8


def test_it_searches_where_it_last_saw_an_opponent():
    rogue = "Rogue, side: party, hp: 20, features: [cunning-action], at: H2"
    game = fight(rogue, f"Orc, perception: -20, at: A2, {AXE}", map={"size": [20, 9]}, light="dark")
    game.do("total stealth Rogue=30", "hide Rogue", "move Rogue H8", "next")
    assert [game.state["tactic"][key] for key in ("action", "targets", "to")] == ["Search", [], "G2"]
    assert "last saw or heard someone at H2" in "".join(game.do("act").rulings)


def test_it_learns_of_a_defence_only_by_seeing_it_at_work():
    actions = "[{name: Flame, attack: 5, damage: 12 fire}, {name: Claw, attack: 5, damage: 8 slashing}]"
    game = fight(f"Imp, actions: {actions}", "Ann, side: party, hp: 50, ac: 10, immunities: [fire]")
    assert game.state["tactic"]["action"] == "Flame"
    game.do("total attack Imp=15", "act", "apply", "next", "next")
    assert game.state["tactic"]["action"] == "Claw"


def test_a_walk_that_meets_a_hidden_creature_is_not_refused():
    corridor = {"size": [8, 1]}
    creatures = f"Orc, at: A1, {AXE}", "Rogue, side: party, hp: 9, at: D1", "Knight, side: party, hp: 50, at: G1"
    game = fight(*creatures, map=corridor, light="dark")
    game.do("undo", "total stealth Rogue=30", "sneak Rogue", "start", "act")
    assert (game["Orc"]["at"], game.state["result"]) == ("C1", [])


def test_a_monster_finds_whoever_hides_in_its_way_and_does_not_try_the_same_again():
    game = scene(
        "Orc, base: Orc, at: C1, actions: [{name: Axe, attack: 5, damage: 1d12}]",
        "Wren, side: party, at: B1",
        "Maud, side: party, at: A1",
        map={"size": [8, 1]},
        light="dark",
    )
    ranked(sneak(game, Wren=25)).do("start", "act")
    assert "Orc runs into Wren" in game.rulings
    assert (game["Wren"]["hidden_from"], game.state["tactic"]["targets"]) == ([], ["Wren"])


def test_a_monster_that_cannot_go_through_with_its_plan_proposes_it_no_more():
    orc = "Orc, at: C1, actions: [{name: Axe, attack: 5, damage: 1d12}]"
    game = fight(orc, "Wren, side: party, at: B1, secret: true", "Maud, side: party, at: A1", map={"size": [8, 1]})
    game.do("act")
    assert "nothing worth doing" in game.refused("act")
