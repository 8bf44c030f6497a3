"""The hideout demo can be taken room by room, or brought down all at once."""

import pytest
from playing import play

from ambuscade.formats.examples import FOLDER
from ambuscade.model.square import Square
from ambuscade.rules.dungeon.groups import groups_in, groups_in_contact

HIDEOUT = (FOLDER / "hideout.yaml").read_text("utf-8")


def sneak_to(game, square):
    """Marches on past finds and sounds, until a group is in sight or the party is there."""
    game.do("total stealth Wren=18 Isolde=17 Borin=14 Maud=14", "sneak party")
    for _ in range(6):
        if groups_in_contact(game.encounter) or game["Wren"]["at"] == square:
            return
        if game.do(f"march {square}").state["result"]:
            game.do("apply")


@pytest.mark.parametrize(
    "rooms",
    [
        {"J12": "gatehouse", "J16": "kennel", "O18": "kitchen", "S12": "patrol", "Q9": "bunkroom", "Z15": "jail"},
        {"X3": None, "X5": None, "W12": "patrol", "Z15": "jail", "AC12": "hall"},
    ],
    ids=["by the gate", "by the secret door"],
)
def test_a_stealthy_party_surprises_one_room_at_a_time(rooms):
    game = play(HIDEOUT)
    for square, group in rooms.items():
        sneak_to(game, square)
        assert groups_in_contact(game.encounter) == [group] * bool(group), square
        if group:
            foes = [one.name for one in groups_in(game.encounter)[group] if one.side == "foes"]
            game.do("ambush party")
            fighting = [one.name for one in game.encounter.combatants if one.side == "foes"]
            assert fighting == foes and all(game[name]["surprised"] for name in foes), group
            game.do(*(f'damage "{name}" 40' for name in foes), "end")
    assert not [one.name for one in game.encounter.living if one.awareness in ("alert", "aware") and one.side == "foes"]


def test_a_loud_party_brings_all_but_the_jailer_down_on_itself():
    game = play(HIDEOUT)
    while not groups_in_contact(game.encounter):
        game.do("march J12")
    game.do("start", "place Borin R11")
    while game.state["round"] < 6:
        game.do("next")
    outside = [one.name for one in game.encounter.living if game.encounter.is_outside(one)]
    assert (outside, game["Jailer"]["awareness"]) == (["Jailer", "Ferryman"], "alert")
    assert game.encounter.named("Jailer").at == Square.named("X16")
