"""Groups, secret doors, traps, notes and zones that the party has not found change no byte that players are sent."""

import json

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

# The party's room is A1 to F6. East of the wall is a hall that it cannot see into.
WALL = [[6, 0], [6, 6]]
PIT = {"name": "Pit", "save": "dex", "dc": 11, "damage": "2d6"}
SECRETS = {
    "secret_doors": [{"line": [[6, 2], [6, 3]], "dc": 40}],
    "traps": [{"at": "E1", "dc": 40, "action": PIT}, {"at": "H2", "dc": 5, "action": PIT}],
    "notes": [{"at": "B2", "text": "The gnome lies."}, {"at": "J2", "text": "Gold."}],
    "lights": [{"at": "J3", "bright": 20, "dim": 40}],
    "difficult": ["H1:I6"],
}
# Out of earshot: by the rules, a walk halts when a watcher notices it.
DENS = [
    {"name": "Goblin 1", "group": "den", "hp": 9, "at": "W1", "patrol": ["W1", "W5"]},
    {"name": "Ogre", "group": "cave", "hp": 50, "size": "large", "at": "T4", "asleep": "natural"},
]
PARTY = [
    {"name": "Wren", "side": "party", "hp": 40, "at": "A1"},
    {"name": "Borin", "side": "party", "hp": 50, "at": "A3"},
]
UNSEEN_DEEDS = ["zone fog 5 at K3", "group den hold", "group cave notes Hungry", "damage Ogre 1", "disarm H2"]
EXPLORING = [
    ("Wren", "move Wren F3"),
    ("Wren", "move Wren H3"),
    ("Wren", "open F3"),
    ("Wren", "search Wren"),
    ("Borin", "move Borin D2"),
    ("Borin", "move Borin J2"),
    ("Borin", "sneak Borin"),
    ("Borin", "hitdie Borin 3"),
    ("Borin", "shake Borin den"),
    ("gm", "march C5"),
    ("gm", "damage Borin 6"),
    ("gm", "pass 10 minutes"),
    ("gm", "rest short"),
]
FIGHTING = [
    ("gm", "next"),
    ("gm", "next"),
    ("Wren", "search Wren"),
    ("Wren", "move Wren F3"),
    ("gm", "noise loud at B2"),
]
PATHS = ["/seat", "/api/state", "/map/drawing", "/map/tile/0/0", *(f"/map/walk?to={to}" for to in ("E1", "F1", "G3"))]


def sent_to_players(served, secrets, unseen_deeds, exploring, fighting):
    lookout = {"name": "Goblin 2", "group": "gate", "hp": 9, "at": "C6", "asleep": "magical"}
    groups = {"den": {"notes": "They have the key."}} if secrets else {}
    scene = {
        "map": {"size": [24, 6], "walls": [WALL], **{name: SECRETS[name] for name in secrets}},
        "groups": groups,
        "creatures": [*(DENS if secrets else ()), *PARTY, lookout],
    }
    served.table.campaign.forget(party=["Wren", "Borin"])
    served.table.open_scene_text(json.dumps(scene).encode())
    # Unseen creatures use up dice, so the rolls that the party can see are fixed.
    served.do("total perception" + " Wren=9" * 15, "total stealth" + " Borin=9" * 15)
    served.do("total initiative Wren=20 Borin=10 Goblin2=5")
    sockets = {"Wren": served.socket("seat", "Wren"), "tv": served.socket("tv", "tv")}
    sent = [socket.catch_up() for socket in sockets.values()]
    for number, (who, line) in enumerate([*exploring, ("gm", "start"), *fighting]):
        reply = served.command(line, who)
        sent += [] if who == "gm" else [(line, reply.status_code, reply.text)]
        sent += [(line, name, socket.catch_up()) for name, socket in sockets.items()]
        for deed in unseen_deeds[number : number + 1]:
            served.table.run(deed)
        sent += [(name, socket.catch_up()) for name, socket in sockets.items()]
    for socket in sockets.values():
        socket.connection.close()
    return [*sent, *((path, served.get(path, "Wren").content) for path in PATHS)]


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr("ambuscade.web.server.pace.PER_SECOND", 10**6)


def test_an_unexplored_dungeon_changes_no_byte_that_players_get(serve):
    served = serve()

    @settings(max_examples=6, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(
        st.permutations(UNSEEN_DEEDS),
        st.lists(st.sampled_from(EXPLORING), min_size=5, max_size=9),
        st.lists(st.sampled_from(FIGHTING), min_size=4, max_size=6),
    )
    def compare(unseen_deeds, exploring, fighting):
        plain = sent_to_players(served, (), [], exploring, fighting)
        secretive = sent_to_players(served, SECRETS, unseen_deeds, exploring, fighting)
        assert served.table.encounter.in_combat
        assert served.table.encounter.map.secret_doors
        for one, other in zip(plain, secretive, strict=True):
            assert other == one

    compare()
