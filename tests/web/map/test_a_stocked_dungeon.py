"""A dungeon from a bare map to its second fight, in a real browser."""

from at_the_screen import click as press
from at_the_screen import creature, keys, state
from browsing import check_page, settle
from map_making import points, uvtt
from on_the_map import button, click, drag, expect_on, march, pixel, token, tool
from playing import ROOT
from playwright.sync_api import expect

PARTY = """
creatures:
  - {name: Wren, side: party, hp: 20, level: 3, hit_dice: 3d8}
  - {name: Borin, side: party, hp: 30, level: 3, hit_dice: 3d10}
"""
TOMB = ROOT.parent / "shared" / "data" / "maps" / "dd-lich-tomb.dd2vtt"


def tomb():
    """The real map, or where that is not beside the project, one with a cave and a hall in the same places."""
    if TOMB.exists():
        return TOMB.read_bytes()
    doorways = {8: 12, 13: 10, 17: 10}
    walls = [points((x, top), (x, end)) for x, y in doorways.items() for top, end in ((0, y), (y + 1, 27))]
    doors = [{"bounds": points((x, y), (x, y + 1))} for x, y in doorways.items()]
    return uvtt((48, 27), line_of_sight=walls, portals=doors)


def test_a_map_is_stocked_and_two_rooms_are_fought_with_a_rest_between(serve, visit):
    served = serve(PARTY, *["total stealth Wren=30 Borin=30"] * 2)
    gm = visit(served)
    gm.get_by_label("Map file").set_input_files({"name": "tomb.dd2vtt", "mimeType": "text/plain", "buffer": tomb()})
    button(gm, "Wren").click()
    click(gm, "E13")
    click(gm, "D13")
    tool(gm, "Stock")
    for kind, count, square in (("Zombie", "2", "L13"), ("Skeleton", "3", "X11")):
        gm.locator("battle-map").get_by_label("Creature").fill(kind)
        gm.get_by_label("How many", exact=True).fill(count)
        click(gm, square)
    keys(gm, "Escape")
    expect(gm.locator(".map-label.group")).to_have_text(["Zombie room", "Skeleton room"])

    tool(gm, "Who hears")
    gm.mouse.move(*pixel(gm, "O11"))
    expect(gm.locator(".map-tip")).to_contain_text("2 groups would hear")
    keys(gm, "Escape")

    keys(gm, "Space")
    march(gm, "K13")
    keys(gm, "Space", "Space")
    assert sorted(state(served)["order"]) == ["Borin", "Wren", "Zombie 1", "Zombie 2"]
    expect(token(gm, "Skeleton 1")).to_have_attribute("data-states", "unaware unseen outside")
    served.do("damage Wren 9", "damage Zombie 90")
    press(gm, "End the fight", "#step")

    keys(gm, "w")
    press(gm, "Short rest")
    gm.get_by_label("may spend a d8").fill("6")
    keys(gm, "Enter")
    assert (creature(served, "Wren")["hp"], state(served)["clock"] > 3600) == (17, True)

    keys(gm, "Space")
    march(gm, "V11")
    keys(gm, "Space", "Space")
    assert sorted(state(served)["order"]) == ["Borin", "Skeleton 1", "Skeleton 2", "Skeleton 3", "Wren"]
    check_page(gm)


def test_secrets_and_zones_are_drawn_by_mouse_and_reach_the_shared_screen_only_when_found(serve, visit):
    served = serve("map: {size: [12, 6], walls: [[[6, 0], [6, 6]]]}\ncreatures: [{name: Wren, side: party, at: A1}]")
    gm, tv = visit(served), visit(served, "tv")
    tool(gm, "Draw")
    for name, where in {"Secret door": (6.05, 3.5), "Trap": "E2", "Difficult": "C3", "Note": "I3"}.items():
        button(gm, name).click()
        click(gm, where)
    gm.get_by_label("Note on I3").fill("A <b>loose</b> stone")
    keys(gm, "Enter")
    button(gm, "Zone").click()
    gm.get_by_label("Kind of zone").select_option("haze")
    gm.get_by_label("Feet").fill("5")
    click(gm, "B5")
    keys(gm, "Escape")
    gm.mouse.move(*pixel(gm, "I3"))
    expect(gm.locator(".map-tip")).to_contain_text("A <b>loose</b> stone")
    expect(tv.locator(".map-features > *")).to_have_class(["zone haze"])

    for square, secret in (("E2", "trap"), ("F4", "secret door")):
        click(gm, square)
        button(gm, f"The party finds the {secret}").click()
    expect(tv.locator(".trap.found .ground")).to_be_attached()
    expect(tv.locator(".door.closed")).to_be_attached()

    tool(gm, "Ruler")
    drag(gm, "A1", "E4")
    expect(gm.locator(".map-tip")).to_have_text("20 ft")
    keys(gm, "Escape", "u")
    expect(gm.locator(".map-eyes-note")).to_contain_text("Select a creature")
    click(gm, "A1")
    expect(gm.locator(".map-eyes-note")).to_have_text("Wren sees no opponent.")
    tv.locator(".map-pings").evaluate(
        "(layer) => new MutationObserver(() => (window.pinged = true)).observe(layer, {childList: true})"
    )
    gm.keyboard.down("Alt")
    click(gm, "C2")
    settle(tv)
    assert tv.evaluate("window.pinged")
    expect_on(tv, "Wren", "A1")
