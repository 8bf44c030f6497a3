"""Starting, playing, backing up and restoring under Windows' Python in Wine."""

import json
import socket
import struct

import httpx
import pytest
from platforms.wine import PATIENCE, PYTHON, Windows
from websockets.sync.client import connect

from ambuscade import Table

pytestmark = pytest.mark.skipif(
    not (PYTHON / "python.exe").exists(), reason="Windows' Python is not here: .ci/install-platforms gets it"
)

ROAD = "creatures: [{name: Søren, side: party, hp: 20, stealth: 4}, {name: Orc, hp: 15}]"
AMBUSH = ("total stealth Søren=20", "sneak party", "total initiative Søren=20 Orc=5", "start")


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    """The first run is by double click, and sets everything up."""
    windows = Windows(tmp_path_factory.mktemp("wine"))
    try:
        assert "goblin-ambush" in windows.run("cmd", "/c", "Ambuscade.bat", "examples").stdout
        (windows.folder / "road.yaml").write_text(ROAD, "cp1252")
        yield windows
    finally:
        windows.switch_off()


def hit_points(state):
    return {name: creature["hp"] for name, creature in state["creatures"].items()}


def test_the_installed_command_starts_in_a_folder_with_an_accent(windows):
    assert "goblin-ambush" in windows.run(r".venv\Scripts\ambuscade.exe", "examples").stdout


def test_a_game_is_played_backed_up_and_restored(windows):
    state = windows.play("road.yaml", lines=[*AMBUSH, "damage Orc 4"])
    assert (state["turn"], state["creatures"]["Orc"]["surprised"]) == ("Søren", True)
    share = windows.prefix / "dosdevices" / "unc" / "attic" / "games"
    share.mkdir(parents=True)
    windows.ambuscade("backup", r"\\attic\games\Søren.db")
    assert hit_points(windows.play(lines=["damage Søren 7"])) == {"Søren": 13, "Orc": 11}
    windows.ambuscade("restore", r"\\attic\games\Søren.db")
    assert hit_points(windows.play(lines=["undo"])) == {"Søren": 20, "Orc": 15}
    with Table.open(campaign=share / "Søren.db", save=False) as here:
        assert hit_points(here.look().state) == {"Søren": 20, "Orc": 11}


def test_a_wildcard_imports_every_file(windows):
    for name in ("Imp", "Björn"):
        (windows.folder / f"{name}.json").write_text(json.dumps({"name": name, "hp": 9, "ac": 12}), "utf-8")
    report = json.loads(windows.ambuscade("import", "*.json", "--json", "--campaign", "imports.db").stdout)
    assert [creature["name"] for creature in report["creatures"]] == ["Björn", "Imp"]


def test_the_demo_is_rehearsed_on_its_map(windows):
    report = json.loads(windows.ambuscade("rehearse", "manor", "--runs", "3", "--json").stdout)
    assert report["runs"] == 3


def reset_connections(port, count):
    """As phones do that go to sleep while they connect."""
    for _ in range(count):
        with socket.create_connection(("127.0.0.1", port)) as line:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def wait_to_be_sent(text, ready, screen, key):
    address = f"{ready['url'].replace('http', 'ws')}/socket/{screen}"
    with connect(address, additional_headers={"Authorization": f"Bearer {key}"}, proxy=None) as line:
        line.send('{"ping": 1}')
        while text not in line.recv(PATIENCE):
            pass


def test_the_table_is_served_through_dropped_connections_a_restore_and_a_power_cut(windows):
    campaign = ("--campaign", "served.db")
    windows.play("road.yaml", *campaign)
    with windows.serving(*campaign) as ready:
        port, key = httpx.URL(ready["url"]).port, {"Authorization": f"Bearer {ready['gm_key']}"}
        with httpx.Client(base_url=ready["url"], headers=key, trust_env=False, timeout=PATIENCE) as gm:

            def do(*lines):
                return [gm.post("/api/commands", json={"line": line}).raise_for_status() for line in lines][-1].json()

            reset_connections(port, 100)
            assert "Søren" in gm.get("/", follow_redirects=True).text
            # Windows' registry can call a script plain text, which a browser will not run.
            assert gm.get("/static/js/shell.js").headers["content-type"].startswith("text/javascript")
            wait_to_be_sent("%", ready, "odds", ready["gm_key"])
            do(*AMBUSH, "damage Orc 4")
            wait_to_be_sent("Round 1", ready, "seat", ready["seats"]["Søren"])

            backup = gm.get("/prepare/download/backup").raise_for_status().content
            do("damage Orc 5")
            gm.post("/prepare/uploads/1", params={"name": "copy.db"}, content=backup).raise_for_status()
            gm.post("/prepare/uploads/1/restore").raise_for_status()
            assert hit_points(do("damage Søren 1")["state"]) == {"Søren": 19, "Orc": 11}

        second = windows.ambuscade("serve", "--no-browser", "--port", str(port), "--campaign", "other.db", status=2)
        assert f"Port {port} is already in use" in second.stderr
    assert hit_points(windows.play(*campaign)) == {"Søren": 19, "Orc": 11}
