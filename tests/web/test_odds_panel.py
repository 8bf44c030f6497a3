import json
from threading import Event
from time import monotonic, sleep

import pytest
from browsing import check_page
from playwright.sync_api import expect
from serving import PATIENCE
from websockets.exceptions import InvalidStatus

from ambuscade.web.odds import jobs

HOSTILE = "<img src=x onerror=alert(1)>"
CAMP = f"""
creatures:
  - {{name: Hero, side: party, count: 4, stealth: 3}}
  - {{name: Orc, count: 5}}
  - {{name: "{HOSTILE}"}}
"""


def until(socket, text):
    """All that a socket is sent, until this has been among it."""
    sent, deadline = "", monotonic() + PATIENCE
    while text not in sent:
        assert monotonic() < deadline, sent
        sent += json.dumps(socket.catch_up())
        sleep(0.02)
    return sent


@pytest.mark.parametrize("who", ["tv", "Hero 1"])
def test_players_are_never_sent_the_odds(serve, who):
    served = serve(CAMP)
    screen = served.socket("tv" if who == "tv" else "seat", who)
    assert screen.catch_up()
    before = served.get("/api/state", who).text
    gm = served.socket("odds")
    until(gm, "18%")
    served.post("/odds/rehearsal", {"runs": 5})
    until(gm, "5 careful runs")
    assert screen.catch_up() == []
    assert served.get("/api/state", who).text == before
    assert "odds" not in served.get("/", who, follow_redirects=True).text
    refused = [
        served.get("/odds/rules", who),
        *(served.post(f"/odds/rehearsal{end}", {}, who) for end in ("", "/cancel")),
    ]
    assert [reply.status_code for reply in refused] == [403] * 3
    with pytest.raises(InvalidStatus):
        served.socket("odds", who)


def test_no_command_waits_for_the_odds(serve, monkeypatch):
    asked, may_answer, ask = Event(), Event(), jobs.WORKER.ask

    def slowly(*question):
        asked.set()
        may_answer.wait(2 * PATIENCE)
        return ask(*question)

    monkeypatch.setattr(jobs.WORKER, "ask", slowly)
    served = serve(CAMP)
    gm = served.socket("odds")
    until(gm, "Working out")
    assert asked.wait(PATIENCE)
    assert served.command("rule stealth_check group").json()["ok"]
    assert gm.catch_up() == []
    may_answer.set()
    until(gm, "87%")


def test_a_rehearsal_leaves_the_game_untouched_and_playable(serve):
    served = serve(CAMP)
    gm, before = served.socket("odds"), served.table.encounter
    assert served.post("/odds/rehearsal", {"runs": 100_000}).json()["ok"]
    assert "Cancel it first" in served.post("/odds/rehearsal", {}).json()["error"]
    until(gm, "of 100000")
    assert served.table.encounter is before and not served.table.can_undo
    assert served.command("sneak party").json()["ok"]
    served.post("/odds/rehearsal/cancel")
    until(gm, "Cancelled")
    assert "no map" in served.post("/odds/rehearsal", {"goal": "B2"}).json()["error"]


def test_the_panel_follows_the_scene_and_compares_the_rules(serve, visit):
    served = serve(CAMP)
    page = visit(served)
    panel = page.locator("odds-panel")
    expect(panel.locator(".odds-headline")).to_contain_text("18%")
    expect(panel.locator(".odds-each")).to_contain_text(HOSTILE)
    expect(panel.get_by_role("row", name="A group check")).to_contain_text("87%")
    served.do("rule stealth_check group", "total stealth Hero1=20 Hero2=20", "sneak party")
    expect(panel.locator(".odds-headline")).to_contain_text("87%")
    expect(panel).to_contain_text("As rolled: 6")
    panel.get_by_role("button", name="Compare rules").click()
    expect(page.locator(".odds-rules tbody tr")).to_have_count(6)
    check_page(page)
    page.keyboard.press("Escape")
    panel.get_by_label("The side that sneaks").select_option("foes")
    expect(panel).to_contain_text("to surprise all 4")
    served.do("start")
    expect(panel).to_be_hidden()


def test_a_rehearsal_in_the_browser(serve, visit):
    page = visit(serve(CAMP), theme="light")
    page.locator("odds-panel").get_by_role("button", name="Rehearse").click()
    page.get_by_role("button", name="Sneaking past").click()
    dialog = page.locator("#odds-rehearsal")
    dialog.get_by_role("combobox", name="Runs").select_option("5000")
    dialog.get_by_role("button", name="Rehearse").click()
    expect(dialog.get_by_role("progressbar")).not_to_have_attribute("value", "0")
    dialog.get_by_role("button", name="Cancel").click()
    expect(dialog).to_contain_text("Cancelled after")
    expect(dialog).to_contain_text("notices Hero")
    expect(dialog.get_by_role("img", name="Round 1")).to_be_visible()
    check_page(page)
