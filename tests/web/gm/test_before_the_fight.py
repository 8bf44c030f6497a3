from at_the_screen import click, creature, keys, row, select, state, write
from browsing import check_page, settle
from playwright.sync_api import expect

CAMP = """
creatures:
  - {name: Wren, side: party, hp: 20}
  - {name: Borin, side: party, hp: 30}
  - {name: Orc, hp: 15, passive_perception: 12}
  - {name: Cook, hp: 5, post: true}
"""
SNEAKED = ("total stealth Wren=15 Borin=11", "sneak party")


def test_the_grid_gives_reasons_and_takes_corrections(serve, visit):
    page = visit(serve(CAMP, *SNEAKED))
    borin_and_orc = page.locator(".grid tr[data-id=Orc] .cell").last
    expect(borin_and_orc).to_contain_text("Noticed")
    borin_and_orc.click()
    expect(page.locator("#reason")).to_contain_text("Stealth 11 falls short of passive Perception 12")
    click(page, "No line of sight")
    expect(borin_and_orc).to_contain_text("Hidden")
    page.get_by_label("Borin's standing Stealth total").fill("3")
    keys(page, "Enter")
    expect(borin_and_orc).to_contain_text("Noticed")


def test_a_preview_is_typed_over_overruled_and_cancelled(serve, visit):
    served = serve(CAMP, *SNEAKED)
    page = visit(served)
    keys(page, "f", "Escape")
    assert served.table.encounter.pending is None
    keys(page, "f")
    page.get_by_label("Borin's initiative").fill("31")
    keys(page, "Enter")
    expect(page.locator(".lineup li").first).to_have_text("Borin")
    click(page, "not surprised", "#preview tr[data-id='3']")
    check_page(page)
    assert state(served)["phase"] == "exploring"
    keys(page, "Space")
    assert (state(served)["turn"], creature(served, "Orc")["surprised"]) == ("Borin", True)


def test_the_ambush_follows_the_dragged_plan_and_a_signal(serve, visit):
    served = serve(CAMP, "total stealth Wren=15 Borin=15", "sneak party")
    page = visit(served)
    row(page, "Borin").drag_to(row(page, "Wren"), target_position={"x": 90, "y": 4})
    select(page, "Borin")
    click(page, "More for Borin")
    click(page, "Away")
    click(page, "Signal")
    click(page, "Give the signal")
    expect(row(page, "Borin")).to_contain_text("signalled")
    expect(page.locator("#step")).to_contain_text("Spring the ambush")
    keys(page, "Space", "Space")
    assert state(served)["order"][:2] == ["Borin", "Wren"]


def test_stealth_initiative_runs_on_space(serve, visit):
    served = serve(CAMP, "total initiative Wren=20 Orc=15 Cook=10 Borin=5")
    page = visit(served)
    keys(page, "Space", "v")
    page.get_by_label("Wren's Stealth total").fill("11")
    keys(page, "Enter")
    expect(row(page, "Orc")).to_contain_text("cautious")
    expect(row(page, "Cook")).to_contain_text("unaware")
    expect(page.locator("#step")).to_contain_text("Orc rolls Perception")
    check_page(page)
    click(page, "Stand", "#turn-tools")
    keys(page, "o")
    click(page, "A loud noise", "#noise")
    expect(row(page, "Cook")).to_contain_text("cautious")
    keys(page, "f", "Space")
    assert (state(served)["phase"], creature(served, "Cook")["surprised"]) == ("combat", True)


def test_a_pathfinder_start_with_the_gms_dc_then_delay_and_ready(serve, visit):
    served = serve(f"rules: pf1{CAMP}", "total initiative Borin=15 Orc=10 Cook=5", "total perception Orc=17 Cook=14")
    page = visit(served, theme="light")
    keys(page, "4")
    expect(page.locator("#toasts")).to_contain_text("Select the creature")
    select(page, "Wren")
    page.get_by_label("Perception DC").fill("15")
    check_page(page)
    click(page, "Wren begins it")
    keys(page, "Space")
    expect(page.locator("#heading")).to_contain_text("Surprise round")
    assert [creature(served, name)["surprised"] for name in ("Orc", "Cook")] == [False, True]
    click(page, "Other")
    click(page, "Delay")
    click(page, "Other")
    click(page, "Ready", "#act")
    write(page, "the orc moves\n")
    keys(page, "Space")
    expect(page.locator(".asks")).to_contain_text("the orc moves")
    click(page, "Trigger it")
    click(page, "Act next")
    assert state(served)["order"] == ["Borin", "Orc", "Wren", "Cook"]


def test_space_is_the_next_step_after_a_window_closes(serve, visit):
    served = serve(CAMP, "start")
    page, first = visit(served), state(served)["turn"]
    click(page, "Menu")
    click(page, "Keys and commands")
    keys(page, "Escape", "Space")
    settle(page)
    assert state(served)["turn"] != first


def test_a_takedown_from_a_phone_asks_the_gm_for_its_damage(serve, visit):
    scene = "creatures: [{name: Wren, side: party, hp: 20}, {name: Guard, hp: 11, ac: 16}]"
    served = serve(scene, "total initiative Wren=20 Guard=1", "infiltrate")
    page, phone = visit(served), visit(served, "Wren")
    click(phone, "Attack")
    click(phone, "Guard", "#offer-attack")
    click(phone, "End turn")
    expect(phone.locator("#confirm")).to_contain_text("Has the GM dealt your damage?")
    expect(page.locator(".asks")).to_contain_text("Guard is attacked, at AC 16")
    keys(page, "d")
    write(page, "9\n")
    assert [creature(served, name)["hp"] for name in ("Wren", "Guard")] == [20, 2]
    expect(page.locator(".asks")).to_have_count(0)


def test_rolls_that_call_for_more_rolls_are_typed_without_the_mouse(serve, visit):
    scene = "rules: pf1\ncreatures: [{name: Ann, side: party}, {name: Bo, side: party}, {name: Fence}]"
    served = serve(scene, "rule player_dice ask", "total initiative Fence=10", "preview bluff Fence")
    page = visit(served)
    page.get_by_label("Ann's Sense Motive").click()
    for _ in range(4):
        wanted = page.evaluate("document.activeElement.ariaLabel")
        write(page, {"Ann's initiative": "12\n", "Bo's initiative": "9\n"}.get(wanted, "40\n"))
    keys(page, "Enter")
    assert [creature(served, name)["initiative"] for name in ("Ann", "Bo")] == [12, 9]


def test_a_player_who_delays_before_an_unseen_turn_is_told_that_it_went_through(serve, visit):
    scene = "rules: pf1\ncreatures: [{name: Ann, side: party}, {name: Spy, secret: true}, {name: Thug}]"
    served = serve(scene, "total initiative Ann=20 Spy=10 Thug=5", "start")
    phone = visit(served, "Ann")
    click(phone, "More")
    click(phone, "Delay", "#offer-more")
    expect(phone.get_by_text("Turn ended")).to_be_visible()
    assert state(served)["turn"] == "Spy"
