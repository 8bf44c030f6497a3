import json

from at_the_screen import click, creature, keys, state
from browsing import check_page
from playwright.sync_api import expect
from rehearsing import party

HOSTILE = "<img src=x onerror=alert(1)>"
CAMP = """
map: {size: [14, 8]}
creatures:
  - {name: Wren, side: party, hp: 90, ac: 1, at: C3}
  - {name: Borin, side: party, hp: 90, ac: 1, at: C6}
  - {name: Orc, count: 3, hp: 15, at: [H3, H4, H6], actions: [{name: Axe, attack: 5, damage: 9 slashing}]}
"""
FIGHT = ("total initiative Orc1=20 Wren=10 Borin=5", "start", "total attack Orc1=15 Orc2=15 Orc3=15")


def test_space_carries_out_a_proposed_turn_and_space_applies_it(serve, visit):
    served = serve(CAMP, *FIGHT)
    page = visit(served)
    expect(page.locator("#step")).to_contain_text("Next: Orc 2")
    click(page, "Dice & light")
    click(page, "Propose the monsters’ turns")
    expect(page.locator("#step")).to_contain_text("Orc 1: Axe on Wren")
    expect(page.locator(".map-ghost .tactic")).to_have_count(2)
    expect(page.locator(".map-reason")).to_have_text("Wren is the nearest")
    check_page(page)
    click(page, "Axe on Borin", "#tactic")
    assert [row["creature"] for row in state(served)["result"]] == ["Borin"]
    keys(page, "Control+z", "Space")
    assert (creature(served, "Orc 1")["at"], creature(served, "Wren")["hp"]) == ("D3", 90)
    keys(page, "Space")
    assert (creature(served, "Wren")["hp"], state(served)["turn"]) == (81, "Orc 1")
    keys(page, "Space", "Shift+Space")
    assert state(served)["turn"] == "Wren"
    assert creature(served, "Wren")["hp"] + creature(served, "Borin")["hp"] == 180 - 27
    expect(page.locator(".map-ghost .tactic")).to_have_count(0)


def test_preparing_shows_the_difficulty_and_rehearses_the_fight(serve, visit):
    served = serve(json.dumps({"creatures": [*party(3), {"name": HOSTILE, "base": "Adult Red Dragon"}]}))
    page = visit(served, path="/prepare/encounter")
    expect(page.locator(".difficulty")).to_contain_text("Deadly")
    expect(page.locator(".difficulty")).to_contain_text("18,000 XP")
    expect(page.locator(".difficulty")).to_contain_text("Someone dies 100% of the time", timeout=60_000)
    before = served.table.encounter
    click(page, "Rehearse", ".difficulty")
    expect(page.locator(".prospects")).to_contain_text(f"to {HOSTILE}'s Fire Breath", timeout=60_000)
    expect(page.locator(".prospects thead th")).to_have_count(4)
    click(page, "Stop")
    page.get_by_text("Read one fight: nobody sneaks").click()
    expect(page.locator(".sample[open]")).to_contain_text("Round 1.")
    check_page(page)
    assert served.table.encounter is before


def test_a_rehearsal_is_the_gms_alone_and_says_why_it_cannot_be(serve):
    served = serve("creatures: [{name: Wren, side: party}]")
    assert served.post("/odds/fight", {}, who="Wren").status_code == 403
    assert served.post("/odds/fight", {}).json()["error"] == "There is nobody to fight. Add some foes first."
