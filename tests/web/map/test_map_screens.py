"""The map in a real browser: by mouse on the GM's screen, and by touch on a phone."""

import base64
from io import BytesIO

from browsing import check_page, settle
from map_making import points, red_and_blue, saved, uvtt
from on_the_map import button, click, drag, drop_file, expect_on, pixel, token, tool, touch
from PIL import Image
from playwright.sync_api import expect

from ambuscade.model.square import Square

at = Square.named
TWO_ROOMS = """
light: dim
map:
  size: [12, 5]
  walls: [[[5, 0], [5, 2]], [[5, 3], [5, 5]]]
  doors: [[[5, 2], [5, 3]]]
  lights: [{at: G3, bright: 5, dim: 10}]
creatures:
  - {name: Wren, side: party, stealth: 2, at: C3}
  - {name: Guard, passive_perception: 15, at: L3, facing: west, post: true}
"""
CASTERS = """
map: {size: [10, 5]}
creatures:
  - {name: Maud, side: party, spells: [Shatter], slots: {2: 1}, spell_dc: 13, at: A1}
  - {name: Imp, actions: [{name: Breath, reach: 30 ft cone, save: dex, dc: 11, damage: 2d6 fire}], at: F2}
  - {name: Orc, at: H2}
"""
NO_MAP = "creatures: [{name: Wren, side: party}, {name: Guard}]"
SNEAKING = ("total initiative Wren=20 Guard=1", "infiltrate")


def test_the_demo_is_played_to_the_alarm_and_the_fight_and_a_phone_sees_only_what_the_party_does(serve, visit):
    served = serve("manor", "total initiative Wren=30", "total stealth Wren=1 Wren=1 Wren=1 Wren=1")
    gm, phone = visit(served), visit(served, "Wren")
    met = set()

    def press_space():
        gm.keyboard.press("Space")
        settle(gm)
        settle(phone)
        encounter = served.table.encounter
        seen = {name for one in ("Wren", "Isolde", "Borin") for name in creatures()[one]["in_sight"]}
        shown = [label.split(",")[0] for label in labels()]
        met.update(shown)
        assert set(shown) <= seen | {"Wren", "Isolde", "Borin"}
        assert not [one.name for one in encounter.present if one.name not in met and one.name in phone.content()]

    def creatures():
        return served.table.look().state["creatures"]

    def labels():
        expect(phone.locator("button.map-token")).to_have_count(len(served.table.encounter.knowledge.seen))
        return phone.locator("button.map-token").evaluate_all("(all) => all.map((one) => one.ariaLabel)")

    press_space()
    # Wren blunders up to the front door, and stands in the porter's face.
    gm.keyboard.down("Shift")
    drag(gm, "C12", "T17")
    gm.keyboard.up("Shift")
    expect_on(phone, "Wren", "T17")
    while not served.table.encounter.setting.alarm.rung:
        assert served.table.encounter.round < 3
        press_space()
    expect(gm.locator(".landmark.rung")).to_be_visible()
    gm.keyboard.press("f")
    expect(gm.locator("#preview")).to_be_visible()
    gm.locator("#preview .button.primary").click()
    settle(gm)
    press_space()
    assert served.table.encounter.phase == "combat"
    assert "Porter" in met and not met & {"Dog", "Lord Harrowgate"}
    check_page(gm)
    check_page(phone)


def test_a_drag_shows_its_path_its_cost_and_who_would_see_it(serve, visit):
    served = serve(TWO_ROOMS, *SNEAKING)
    gm = visit(served)
    tip = gm.locator(".map-tip")
    click(gm, (5, 2.5))
    expect(gm.locator(".door.open")).to_be_visible()
    expect(gm.locator(".map-exposure .band[data-chance='40']")).to_be_attached()
    gm.mouse.move(*pixel(gm, "J3"))
    expect(tip).to_contain_text("Guard 40% passive Perception 10 (15; dim light)")

    drag(gm, "C3", "H3", drop=False)
    expect(tip).to_contain_text("25 of 30 ft to H3")
    expect(tip).to_contain_text("Guard 100% in plain view")
    expect(gm.locator(".map-marks .way")).to_have_attribute("d", "M2.5,2.5L3.5,2.5L4.5,2.5L5.5,2.5L6.5,2.5L7.5,2.5")
    assert served.table.encounter.named("Wren").at == at("C3")
    gm.mouse.up()
    expect_on(gm, "Wren", "H3")

    gm.keyboard.press("Space")
    expect(token(gm, "Guard").locator(".sign.cautious")).to_be_visible()
    expect(gm.locator(".map-ghost circle")).to_have_attribute("cx", "8.5")

    click(gm, (5, 2.5), button="right")
    button(gm, "Lock").click()
    expect(gm.locator(".door.locked")).to_be_visible()
    click(gm, "G3")
    expect(gm.locator(".lamp:not(.lit)")).to_be_visible()


def test_a_blank_grid_is_drawn_on_erased_and_undone(serve, visit):
    served = serve(NO_MAP)
    gm = visit(served, theme="light")
    gm.get_by_role("button", name="Menu").click()
    gm.get_by_role("button", name="Add or change the map").click()
    gm.get_by_label("Columns").fill("12")
    gm.get_by_label("Rows").fill("8")
    gm.get_by_label("Rows").press("Enter")
    button(gm, "Wren").click()
    click(gm, "A1")
    expect(gm.locator(".map-hint")).to_contain_text("for Guard")
    gm.keyboard.press("Control+z")
    expect(gm.locator(".map-hint")).to_contain_text("for Wren")
    gm.mouse.dblclick(*pixel(gm, "B2"))
    click(gm, "K7")
    expect_on(gm, "Guard", "K7")

    tool(gm, "Draw")
    drag(gm, (5, 0.1), (5, 7.9))
    strokes = {"Door": (5.05, 2.5), "Window": (5.05, 5.5), "Light": "H2", "Cover": "C4", "Hazard": "D6", "Alarm": "L1"}
    for name, where in strokes.items():
        button(gm, name).click()
        click(gm, where)
    button(gm, "Patrol").click()
    for square in ("K7", "K3", "H5", "K7"):
        click(gm, square)
    drawn = served.table.encounter
    assert (drawn.map.doors, drawn.map.windows, len(drawn.map.walls)) == (((5, 2, 5, 3),), ((5, 5, 5, 6),), 3)
    assert (drawn.map.lamps[0].square, drawn.map.cover, drawn.map.hazards) == (at("H2"), {at("C4")}, {at("D6")})
    assert (drawn.setting.alarm.at, drawn.named("Guard").watch.patrol) == (at("L1"), (at("K7"), at("K3"), at("H5")))
    check_page(gm)

    button(gm, "Erase").click()
    drag(gm, (4.5, 1.2), (8.5, 3.5))
    expect(gm.locator(".door, .lamp")).to_have_count(0)
    gm.keyboard.press("Control+z")
    expect(gm.locator(".door, .lamp")).to_have_count(2)
    assert served.table.encounter.map == drawn.map


def test_a_map_file_or_a_picture_is_dropped_on_the_page(serve, visit):
    served = serve(NO_MAP)
    gm = visit(served)
    picture = saved(red_and_blue())
    portal = {"bounds": points((1, 1), (2, 1)), "closed": False}
    whole = uvtt(line_of_sight=[points((3, 0), (3, 4))], portals=[portal], image=base64.b64encode(picture).decode())

    drop_file(gm, "crypt.dd2vtt", whole[:-40])
    expect(gm.locator(".map-fault")).to_contain_text("cut short")
    assert served.table.encounter.map is None

    drop_file(gm, "crypt.dd2vtt", whole)
    gm.get_by_role("button", name="Windows (Dungeondraft)").click()
    expect(gm.locator(".map-walls .window")).to_have_attribute("d", "M1 1L2 1")
    expect(gm.locator(".pictured .map-walls .wall")).to_have_attribute("d", "M3 0L3 4")

    drop_file(gm, "field 12x8.png", picture)
    gm.get_by_role("button", name="Change the map", exact=True).click()
    expect(gm.get_by_label("How many squares wide is it?")).to_have_value("12")
    # The grid's corner is dragged to the middle of the top edge, which leaves the red half in the margin.
    gm.locator(".map-sample b").first.drag_to(
        gm.locator(".map-sample img"), target_position={"x": 60, "y": 0}, force=True
    )
    expect(gm.locator("#add-map [name=left]")).to_have_value("60")
    gm.get_by_label("How many squares wide is it?").fill("3")
    gm.get_by_role("button", name="Use this picture").click()
    expect(gm.locator(".map-lines")).to_have_attribute("viewBox", "0 0 3 4")
    kept = Image.open(BytesIO(served.table.campaign.picture(served.table.encounter.map.picture)))
    assert kept.getextrema()[0][1] < 60
    gm.keyboard.press("Control+z")
    expect(gm.locator(".map-lines")).to_have_attribute("viewBox", "0 0 6 4")


def test_a_player_moves_opens_a_door_and_zooms_by_touch(serve, visit):
    phone = visit(serve(TWO_ROOMS, *SNEAKING), "Wren")
    touch(phone, *([pixel(phone, square)] for square in ("C3", "C2", "D2")))
    expect_on(phone, "Wren", "D2")

    phone.touchscreen.tap(*pixel(phone, "E3"))
    expect(phone.locator(".map-hint")).to_contain_text("5 of 25 ft")
    button(phone, "Move here").tap()
    expect_on(phone, "Wren", "E3")

    expect(token(phone, "Guard")).not_to_be_attached()
    # The near edge of the door lies under Wren's token, and the square beyond it is for walking to.
    phone.touchscreen.tap(*pixel(phone, (4.9, 2.5)))
    expect_on(phone, "Guard", "L3")
    phone.touchscreen.tap(*pixel(phone, (5.3, 2.7)))
    expect(phone.locator(".map-hint")).to_contain_text("5 of 20 ft")

    (x, y), (next_x, _) = pixel(phone, "D3"), pixel(phone, "E3")
    touch(phone, *([(x, y - gap), (x, y + gap)] for gap in (30, 40, 50, 60)))
    assert pixel(phone, "E3")[0] - pixel(phone, "D3")[0] > 1.4 * (next_x - x)


def test_an_area_is_aimed_with_a_finger_and_with_the_mouse(serve, visit):
    served = serve(CASTERS, "total initiative Maud=20 Imp=10 Orc=1", "start")
    gm, phone = visit(served), visit(served, "Maud")
    phone.get_by_role("button", name="Cast").tap()
    phone.get_by_role("button", name="Shatter").tap()
    settle(phone)
    phone.locator("[data-aim]").tap()
    phone.touchscreen.tap(*pixel(phone, "G2"))
    expect(phone.locator(".map-hint")).to_contain_text("It catches Imp, Orc")
    button(phone, "Do it").tap()
    expect(gm.locator("#log")).to_contain_text("Shatter")
    assert [row["creature"] for row in served.table.look().state["result"]] == ["Imp", "Orc"]

    served.do("next")
    gm.mouse.move(*pixel(gm, "A1"))
    expect(gm.locator(".map-tip")).to_contain_text("25 ft from Imp")
    gm.locator("[data-aim*=Breath]").click()
    gm.mouse.move(*pixel(gm, "B1"))
    expect(gm.locator(".map-tip")).to_contain_text("Maud 50% to fail the save")
    click(gm, "B1")
    expect(gm.locator("#log")).to_contain_text("Breath")
    assert [row["creature"] for row in served.table.look().state["result"]] == ["Maud"]
