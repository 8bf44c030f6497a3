"""`GET /api/state` and `POST /api/commands`."""

import pytest

SCENE = """
creatures:
  - {name: Wren, side: party, hp: 20}
  - {name: Borin, side: party, hp: 30}
  - {name: Orc, hp: 15}
  - {name: Lurker, secret: true}
"""
FIGHT = ("total initiative Wren=20 Lurker=15 Orc=10 Borin=5", "start")


@pytest.fixture
def served(serve):
    return serve(SCENE, *FIGHT)


def sent(served, screen, who):
    """The data that a page gets as it opens."""
    return {
        name: one for update in served.socket(screen, who).catch_up() for name, one in update.get("data", {}).items()
    }


def token(served, screen, who):
    return sent(served, screen, who)["turn"]


def test_only_the_gm_gets_the_state(served):
    assert served.get("/api/state").json()["state"]["order"] == ["Wren", "Lurker", "Orc", "Borin"]
    for who in ("Wren", "tv"):
        reply = served.get("/api/state", who).json()
        assert list(reply) == ["ok", "error", "rulings", "players"]
        assert reply["players"]["order"] == ["Wren", "Orc", "Borin"]


def test_a_command_answers_with_its_rulings_or_barely(served):
    assert "Orc" in served.command("damage Orc 3").json()["rulings"][0]
    bare = served.http.post("/api/commands", json={"line": "next"}, headers=served.headers(Prefer="return=minimal"))
    assert bare.json() == {"ok": True, "error": None}


@pytest.mark.parametrize(
    ("who", "line", "status"),
    [
        ("Wren", "attack Wren Orc", 200),
        ("Wren", "next", 200),
        ("Borin", "react Borin", 200),
        ("Borin", "total stealth Borin=12", 200),
        ("Borin", "next", 403),
        ("Borin", "total stealth Wren=1", 403),
        ("Wren", "damage Orc 99", 403),
        ("Wren", "undo", 403),
        ("tv", "next", 403),
        ("Wren", "attack Wren Nobody", 422),
        ("gm", "dance", 422),
    ],
)
def test_who_may_do_what(served, who, line, status):
    before = served.table.encounter
    reply = served.command(line, who)
    assert (reply.status_code, reply.json()["ok"]) == (status, status == 200)
    assert (served.table.encounter is before) == (status != 200)


@pytest.mark.parametrize("body", [b"", b"next", b'{"line": 3}', b"[]", b'{"line": "\\ud800"}', b"\xff", b"[" * 9999])
def test_a_malformed_body_is_explained(served, body):
    reply = served.post("/api/commands", content=body)
    assert (reply.status_code, reply.json()["error"]) == (422, 'Send JSON such as {"line": "next"}.')


def test_a_retry_applies_once(served):
    replies = [served.command("damage Orc 3", id="one").json() for _ in range(2)]
    assert replies[0] == replies[1]
    assert replies[1]["state"]["creatures"]["Orc"]["hp"] == 12


def test_a_stale_next_is_not_a_second_turn(served):
    seen = token(served, "players", "gm")
    assert served.command("damage Orc 1", seen=seen).status_code == 200
    assert served.command("next", id="first", seen=seen).status_code == 200
    assert served.command("next", id="first", seen=seen).status_code == 200
    assert served.command(" NEXT", id="second", seen=seen).status_code == 409
    assert served.command("damage Orc 1", seen=seen).json()["state"]["turn"] == "Lurker"


def test_a_seats_next_from_last_round_is_stale(served):
    seen = token(served, "seat", "Wren")
    served.do(*["next"] * 4)
    assert served.command("next", "Wren", seen=seen).status_code == 409
    assert served.command("next", "Wren", seen=token(served, "seat", "Wren")).status_code == 200


def test_with_no_encounter_open(serve):
    served = serve()
    assert served.get("/api/state").json()["state"] == {}
    assert served.command("next").json()["error"] == "No encounter is open."
    assert "not in this scene" in served.get("/seat", "Wren").text


def test_an_answer_belongs_to_its_question(served):
    def question():
        return sent(served, "seat", "Borin")["open-questions"]["save Borin"]

    def answer(face, asked):
        return served.command(f"dice save Borin={face}", "Borin", then=["save Borin"], answers=asked).status_code

    served.do("damage Borin 30", "next", "next", "next")
    first = question()
    served.do("save Borin 2")
    assert answer(20, first) == 409 and not served.table.encounter.supplied
    served.do(*["next"] * 4)
    assert (answer(20, first), answer(20, question())) == (409, 200)
    assert served.table.look().state["creatures"]["Borin"]["hp"] == 1


def test_undo_does_not_take_back_what_a_phone_did_unseen(served):
    def latest():
        return sent(served, "gm", "gm")["latest"]["step"]

    served.do("damage Orc 3")
    seen = latest()
    served.command("react Borin", "Borin")
    assert "Borin has just sent" in served.command("undo", step=seen).json()["error"]
    assert served.command("undo", step=latest()).json()["state"]["creatures"]["Borin"]["can_react"]
