import base64
import json
import threading
from functools import partial
from io import BytesIO

import httpx
import pytest
from map_making import points, red_and_blue, saved, uvtt
from PIL import Image

from ambuscade.analysis.route import Cancelled
from ambuscade.model import limits
from ambuscade.views.map import walks
from ambuscade.views.map.gm import gm_map

CAMP = "creatures: [{name: Wren, side: party}, {name: Orc}]"


def walled_picture():
    """24 by 4 squares, with a wall after the fourth column. It is green up to the sixth, and red beyond."""
    image, file = Image.new("RGB", (24 * 100, 4 * 100), "red"), BytesIO()
    image.paste("green", (0, 0, 600, 400))
    image.save(file, "PNG")
    fields = {"resolution": {"map_size": {"x": 24, "y": 4}}, "line_of_sight": [[{"x": 4, "y": 0}, {"x": 4, "y": 4}]]}
    return json.dumps({**fields, "image": base64.b64encode(file.getvalue()).decode()}).encode()


def upload(served, data, who="gm", query=""):
    return served.http.post(f"/map/file{query}", content=data, headers=served.headers(who))


@pytest.fixture
def camp(serve):
    served = serve(CAMP)
    assert upload(served, walled_picture()).json()["message"] == "The map is 24 by 4 squares."
    served.do("place Wren A1", "place Orc X1")
    return served


@pytest.mark.parametrize("who", ["Wren", "tv"])
def test_a_player_gets_a_smaller_picture_of_the_explored_part_alone(camp, who):
    whole = f"/map/picture/{camp.table.encounter.map.picture}"
    assert Image.open(BytesIO(camp.get(whole).content)).size == (2400, 400)
    assert camp.get(whole, who).status_code == 403
    assert [tile[:2] for tile in camp.get("/map/drawing", who).json()["tiling"]["tiles"]] == [[0, 0]]
    tile = Image.open(BytesIO(camp.get("/map/tile/0/0", who).content))
    (_, most_red), (_, most_green), _ = tile.getextrema()
    assert (tile.width < 800, most_red < 60, most_green > 100) == (True, True, True)
    assert [camp.get(f"/map/tile/{place}", who).status_code for place in ("1/0", "-3/0", "0/99")] == [422] * 3


def test_the_gms_tools_are_closed_to_players(camp):
    for route in (
        "path",
        "square",
        "quietest",
        "exposure",
        "patrols",
        "eyes",
        "room",
        "bestiary",
        "march",
        "hearers",
        "menu",
    ):
        assert camp.get(f"/map/{route}?creature=1&to=B2").status_code == 200
        assert camp.get(f"/map/{route}?creature=1&to=B2", "Wren").status_code == 403
    assert upload(camp, walled_picture(), "Wren").status_code == 403
    assert camp.get("/map/walk?to=B2", "Wren").json()["line"] == "move Wren B2"
    assert camp.get("/map/walk?to=B2", "tv").status_code == 422


@pytest.mark.parametrize("query", ["path?creature=9&to=B2", "square?creature=1&to=Z99", "quietest?creature=1&to=2B"])
def test_a_question_about_nothing_is_refused(camp, query):
    assert camp.get(f"/map/{query}").status_code == 422


def test_a_bad_file_changes_nothing_and_a_good_one_can_be_undone(camp):
    before = camp.table.encounter
    assert "cut short" in upload(camp, walled_picture()[:-50]).json()["error"]
    assert "not a map" in upload(camp, b"Name,HP\nWren,20").json()["error"]
    picture = base64.b64decode(json.loads(walled_picture())["image"])
    assert upload(camp, picture).json() == {"pixels": [2400, 400]}
    assert f"from 1 to {limits.MAP_SIDE}" in upload(camp, picture, query="?width=500").json()["error"]
    assert camp.table.encounter is before
    upload(camp, picture, query="?width=12")
    assert (camp.table.encounter.map.width, camp.table.encounter.named("Wren").at) == (12, None)
    camp.do("undo")
    assert camp.table.encounter == before
    assert camp.get(f"/map/picture/{before.map.picture}").status_code == 200


def test_a_tokens_picture_reaches_players_only_once_they_see_it(camp):
    orc = camp.table.encounter.named("Orc").id
    drop = partial(camp.http.post, f"/map/token?creature={orc}", headers=camp.headers())
    assert "cannot be read" in drop(content=b"Not a picture").json()["error"]
    drop(content=saved(red_and_blue((900, 600))))
    address = f"/map/token/{gm_map(camp.table.encounter)['tokens'][1]['picture']}"
    assert Image.open(BytesIO(camp.get(address).content)).size == (128, 128)
    assert camp.get(address, "Wren").status_code == 422
    camp.do("place Orc B1")
    assert camp.get(address, "Wren").status_code == 200
    drop(content=b"")
    assert camp.table.encounter.named("Orc").sheet.picture == ""


def test_a_ping_reaches_every_screen_and_is_no_step(camp):
    tv, before = camp.socket("tv", "tv"), camp.table.encounter
    tv.catch_up()
    assert [camp.post("/map/ping", {"at": at}, who).status_code for at, who in (("B2", "tv"), ("B9", "gm"))] == [
        403,
        422,
    ]
    camp.post("/map/ping", {"at": "B2"}, "Wren")
    assert tv.catch_up() == [{"fields": {"map": {"ping": {"at": [1, 1], "by": "Wren", "number": 1}}}}]
    assert camp.table.encounter is before


def test_the_search_for_a_route_stops_when_the_page_gives_up(camp, monkeypatch):
    stopped = threading.Event()

    def endless(encounter, sneaker, goal, is_cancelled):
        while not is_cancelled() and not stopped.wait(0.01):
            pass
        stopped.set()
        raise Cancelled

    monkeypatch.setattr(walks, "quietest_route", endless)
    with pytest.raises(httpx.ReadTimeout):
        camp.get("/map/quietest?creature=1&to=B2", timeout=0.5)
    has_stopped = stopped.wait(20)
    stopped.set()
    assert has_stopped


def test_a_seat_walks_its_familiar_on_the_familiars_turn(camp):
    camp.do("add Owl side=party owner=Wren at=A2", "total initiative Wren=20 Orc=1", "start", "next")
    assert camp.get("/map/walk?to=B3", "Wren").json()["line"] == "move Owl B3"


@pytest.mark.parametrize(("answer", "doors", "windows"), [("doors", 1, 0), ("windows", 0, 1)])
def test_the_gm_is_asked_once_what_a_portal_that_is_not_closed_is(serve, answer, doors, windows):
    served, file = serve(CAMP), uvtt(portals=[{"bounds": points((2, 1), (2, 2)), "closed": False}])
    assert upload(served, file, query="?portals=ask").json() == {"open_portals": 1}
    assert served.table.encounter.map is None
    upload(served, file, query=f"?portals={answer}").raise_for_status()
    assert (len(served.table.encounter.map.doors), len(served.table.encounter.map.windows)) == (doors, windows)
