"""Two games that differ only in what the party cannot know must send the players the same bytes."""

import json
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

PARTY = [
    {"name": "Wren", "side": "party", "hp": 40, "at": "A1", "features": ["cunning-action"]},
    {"name": "Borin", "side": "party", "hp": 50, "at": "A3"},
]
WALL = [[6, 0], [6, 6]]
LURKING = {
    "secret": ({"secret": True}, []),
    "sneaking": ({}, ["total stealth {0}=60", "sneak {0}"]),
    "in reserve": ({"reserve": True}, []),
    "behind the wall": ({}, []),
}
OPENINGS = [("dnd2014", "start"), ("dnd2024", "start"), ("pf1", "start"), ("dnd2014", "infiltrate")]
UNSEEN_DEEDS = ("damage {0} 1", "effect {0} prone", "set {0} ac 30", "temp {0} 5", "throw 3d6", "set {0} stealth 9")
OPEN_DEEDS = (
    ("gm", "next"),
    ("gm", "damage {goblin} {third}"),
    ("gm", "damage Borin 6"),
    ("gm", "effect {goblin} prone"),
    ("gm", "effect Wren poisoned"),
    ("gm", "effect Borin blinded for 1"),
    ("gm", "effect Wren frightened until end Wren"),
    ("gm", "effect {goblin} stunned until start Wren"),
    ("Wren", "attack Wren Goblin"),
    ("Wren", "attack Wren Assassin"),
    ("Wren", "attack Wren Goblin2"),
    ("Wren", "attack Wren As"),
    ("Wren", "attack Wren foes"),
    ("Wren", "dash Wren"),
    ("Wren", "move Wren C2"),
    ("Wren", "move Wren I2"),
    ("Wren", "open I2"),
    ("Wren", "hide Wren"),
    ("Wren", "search Wren"),
    ("Borin", "dice perception Borin=4"),
    ("Borin", "forget Borin perception"),
    ("Borin", "react Borin"),
    ("Borin", "total stealth Assassin=3"),
    ("Borin", "damage Assassin 3"),
)


@dataclass
class Secrets:
    lurkers: list[tuple[str, str, int]]
    """Each one's kind, how it stays unknown, and its initiative."""
    listed_before: int
    goblin_third: int
    goblin_ac: int
    deeds: list[str]
    word: str
    hidden_wall: int


def secrets(has_map):
    ways = ["secret", "in reserve", "behind the wall" if has_map else "sneaking"]
    lurker = st.tuples(st.sampled_from(["Goblin", "Assassin"]), st.sampled_from(ways), st.sampled_from([1, 7, 12, 17]))
    return st.builds(
        Secrets,
        st.lists(lurker, min_size=1, max_size=3),
        st.integers(0, 3),
        st.integers(2, 9),
        st.integers(8, 20),
        st.lists(st.sampled_from(UNSEEN_DEEDS), max_size=4),
        st.sampled_from(["cursed", "traitor"]),
        st.integers(1, 5),
    )


NONE = Secrets([], 0, 3, 10, [], "plain", 0)


class Game:
    """Plays one side of the comparison, and keeps all that the players' devices are sent."""

    def __init__(self, served, hidden, rules, has_map):
        self.served, self.hidden, self.sent = served, hidden, {"replies": [], 0: [], 1: [], 2: []}
        self.lurkers = [f"{kind} {number}" for number, (kind, _, _) in enumerate(hidden.lurkers, 1)]
        self.goblin = f"Goblin {len(self.lurkers) + 1}"
        served.table.campaign.forget(party=["Wren", "Borin"])
        served.table.open_scene_text(json.dumps(self._scene(rules, has_map)).encode())
        for name, (_, way, _) in zip(self.lurkers, hidden.lurkers, strict=True):
            served.do(*(line.format(f'"{name}"') for line in LURKING[way][1]))
        self.sockets = [served.socket("seat", "Wren"), served.socket("seat", "Borin"), served.socket("tv", "tv")]

    def _scene(self, rules, has_map):
        hidden = self.hidden
        lurkers = [
            {"name": name, "hp": 99, "at": f"J{row}", **LURKING[way][0]}
            for row, (name, (_, way, _)) in enumerate(zip(self.lurkers, hidden.lurkers, strict=True), 1)
        ]
        goblin = {"name": self.goblin, "hp": hidden.goblin_third * 3, "ac": hidden.goblin_ac, "at": "D4", "post": True}
        creatures = [*lurkers[: hidden.listed_before], *PARTY, goblin, *lurkers[hidden.listed_before :]]
        scene = {"name": hidden.word, "notes": hidden.word, "rules": rules, "light": "dim", "creatures": creatures}
        if not has_map:
            return scene | {"creatures": [{k: v for k, v in one.items() if k != "at"} for one in creatures]}
        far_walls = [[[8, 0], [8, hidden.hidden_wall]]] * bool(hidden.hidden_wall)
        return scene | {"map": {"size": [12, 6], "walls": [WALL, *far_walls]}}

    def play(self, opening, deeds):
        counts = [f'"{name}"={count}' for name, (*_, count) in zip(self.lurkers, self.hidden.lurkers, strict=True)]
        # No lurker is first: a fight that opens on nobody's turn cannot be disguised.
        self._gm(f'total initiative Wren=20 "{self.goblin}"=15 Borin=10 {" ".join(counts)}')
        self._gm(f'effect "{self.goblin}" {self.hidden.word}')
        # Unseen creatures use up dice, so the rolls that the party can see are fixed.
        self._gm("total stealth " + "Wren=30 Borin=30 " * (len(deeds) + 1))
        self._gm(opening)
        for who, line in deeds:
            line = line.format(goblin=f'"{self.goblin}"', third=self.hidden.goblin_third)
            if who == "gm":
                self._gm(line)
            else:
                self._keep(self.served.command(line, who))
            self._in_secret()
            for sent in self.sent.values():
                sent.append(f"after {line.split()[0]}")
        for path in ("/seat", "/api/state", "/map/drawing", "/map/walk?to=E2", "/map/walk?to=J1", "/map/tile/0/0"):
            self._keep(self.served.get(path, "Wren"))
        for path in ("/tv", "/api/state"):
            self._keep(self.served.get(path, "tv"))
        for socket in self.sockets:
            socket.connection.close()
        return self.sent

    def _in_secret(self):
        for name, deed in zip(self.lurkers * 4, self.hidden.deeds, strict=False):
            self._gm(deed.format(f'"{name}"'))
        while self.served.table.encounter.current.name in self.lurkers:
            self._gm("next")

    def _gm(self, line):
        self.served.table.run(line)
        self._listen()

    def _keep(self, reply):
        headers = [pair for pair in reply.headers.raw if pair[0] != b"date"]
        self.sent["replies"].append((reply.status_code, headers, reply.text))
        self._listen()

    def _listen(self):
        for number, socket in enumerate(self.sockets):
            self.sent[number] += map(json.dumps, socket.catch_up())


@pytest.mark.parametrize("has_map", [False, True])
def test_hidden_facts_change_no_byte_that_players_get(serve, monkeypatch, has_map):
    monkeypatch.setattr("ambuscade.web.server.pace.PER_SECOND", 10**6)
    served = serve()
    deeds = st.lists(st.sampled_from(OPEN_DEEDS) | st.just(OPEN_DEEDS[0]), min_size=5, max_size=12)

    @settings(max_examples=12, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(secrets(has_map), st.sampled_from(OPENINGS), deeds)
    def compare(hidden, rules_and_opening, deeds):
        rules, opening = rules_and_opening
        if opening == "infiltrate":
            # A guard that is hurt calls to its allies, and the characters can tell that for themselves.
            deeds = [deed for deed in deeds if not deed[1].startswith(("damage {goblin}", "attack Wren Goblin"))]
            hidden.deeds = [deed for deed in hidden.deeds if not deed.startswith("damage")]
        plain, secretive = (Game(served, facts, rules, has_map).play(opening, deeds) for facts in (NONE, hidden))
        assert served.table.encounter.phase != "exploring"
        assert "Goblin" in str(plain)
        assert secretive == plain

    compare()
