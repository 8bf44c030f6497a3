"""A foe's AC, saves, DCs and uses, and whoever else an area catches, change no byte that players are sent."""

import json

import pytest

ANN = {
    **{"name": "Ann", "side": "party", "hp": 90, "ac": 12, "at": "A1", "spell_dc": 14, "slots": {3: 3}},
    **{"spells": ["Fireball"], "actions": [{"name": "Sling", "attack": 5, "damage": "1d4", "reach": "range 90 ft"}]},
}
MENUS = [
    {"kind": "spells"},
    {"kind": "use", "name": "Sling"},
    {"kind": "target", "name": "Lurker"},
    {"kind": "declare"},
]
DEEDS = [
    ("Ann", "cast Ann Fireball at P3"),
    ("gm", "apply"),
    ("gm", "extra Ann"),
    ("Ann", "cast Ann Fireball at L2"),
    ("gm", "apply"),
    ("gm", "extra Ann"),
    ("Ann", "use Ann Sling on Lurker"),
    ("Ann", "use Ann Sling on Drake"),
    ("gm", "apply"),
    ("Ann", "use Drake Breath on Ann"),
    ("Ann", "use Drake Nonsense on Ann"),
    ("Ann", "yes Drake"),
    ("gm", "next"),
    ("gm", "use Drake {breath} on Ann"),
    ("Ann", "save Ann 1"),
    ("gm", "apply"),
]


def sent_to_players(served, dice, *, ac, dc, dex, breath, uses, lurks):
    breathes = {"name": breath, "save": "dex", "dc": dc, "damage": "7", "uses": uses}
    drake = {"name": "Drake", "hp": 200, "ac": ac, "saves": {"dex": dex}, "at": "I2", "actions": [breathes]}
    lurker = {"name": "Lurker", "secret": True, "hp": 200, "at": "N3"}
    scene = {"map": {"size": [20, 6]}, "creatures": [*[lurker] * lurks, ANN, drake]}
    served.table.campaign.forget(party=["Ann"])
    served.table.open_scene_text(json.dumps(scene).encode())
    served.do(f"total initiative Ann=20 Drake=10{' Lurker=1' * lurks}", "start", f"rule player_dice {dice}")
    served.do("total attack Ann=25", "total save Drake=2")
    sockets, sent = [served.socket("seat", "Ann"), served.socket("tv", "tv")], []
    sent += [sockets[0].catch_up(menu=menu) for menu in MENUS]
    sent += [
        sockets[1].catch_up(),
        served.get("/map/aim", "Ann", params={"line": "cast Ann Fireball", "to": "L2"}).text,
    ]
    for who, line in DEEDS:
        served.table.run("forget Ann damage")
        if dice == "app":
            served.do("total damage Ann=4", "total save Ann=1")
        reply = served.command(line.format(breath=breath), who)
        sent += [(line, socket.catch_up()) for socket in sockets] + [(line, reply.text)] * (who != "gm")
        if served.table.encounter.pending:
            sent += [served.command("answer damage Ann total 4", "Ann").text, *(one.catch_up() for one in sockets)]
    assert served.table.encounter.named("Drake").health.wounds == 8
    return sent


@pytest.mark.parametrize("dice", ["app", "ask"])
def test_a_foes_figures_and_unseen_victims_change_no_byte(serve, dice):
    served = serve()
    plain = sent_to_players(served, dice, ac=11, dc=12, dex=0, breath="Breath", uses="3/Day", lurks=False)
    secretive = sent_to_players(served, dice, ac=19, dc=21, dex=7, breath="Howl", uses="Recharge 6", lurks=True)
    assert '"rows":[["Drake"' in str(plain)
    for one, other in zip(plain, secretive, strict=True):
        assert other == one
