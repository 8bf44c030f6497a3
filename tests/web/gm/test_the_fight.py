from pathlib import Path

import pytest
from at_the_screen import click, creature, keys, row, select, state, write
from browsing import check_page, settle
from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"
LAIR = """
creatures:
  - {name: Wren, side: party, hp: 90, ac: 1}
  - {name: Borin, side: party, hp: 90, ac: 1}
  - {name: Dragon, base: Adult Red Dragon}
"""
FIGHT = ("total initiative Dragon=25 Wren=15 Borin=5", "start")


def hp(served, name):
    return creature(served, name)["hp"]


def test_damage_asks_for_concentration_and_death_saves(serve, visit):
    served = serve(LAIR, *FIGHT, "concentrate Wren bless")
    page = visit(served)
    click(page, "Damage or heal Wren", "#order")
    write(page, "30\n")
    expect(page.locator(".asks")).to_contain_text("DC 15")
    page.locator(".asks input").fill("14")
    keys(page, "Enter")
    assert (hp(served, "Wren"), creature(served, "Wren")["conditions"]) == (60, [])
    click(page, "Damage or heal Wren", "#order")
    write(page, "5t")
    assert creature(served, "Wren")["temp_hp"] == 5
    click(page, "Damage or heal Wren", "#order")
    write(page, "65\n")
    served.do("dice save Wren=20")
    keys(page, "Space", "y")
    assert hp(served, "Wren") == 1


def test_a_whole_multiattack_is_one_key_and_enter(serve, visit):
    served = serve(LAIR, *FIGHT, *["dice attack Dragon=10"] * 3, *(f"total damage Dragon={n}" for n in (20, 7, 15, 11)))
    page = visit(served)
    page.get_by_role("combobox", name="Target").select_option("Borin")
    keys(page, "1")
    expect(page.locator("#result")).to_contain_text("In all, 53 to Borin")
    keys(page, "Enter", "Enter")
    assert (hp(served, "Borin"), state(served)["turn"]) == (90 - 53, "Dragon")


def test_a_breath_is_the_action_the_targets_and_enter(serve, visit):
    served = serve(LAIR, *FIGHT, "total save Wren=21 Borin=20", "total damage Dragon=63")
    page = visit(served)
    keys(page, "6", "a", "Enter", "Enter")
    assert [hp(served, "Wren"), hp(served, "Borin")] == [90 - 31, 90 - 63]
    expect(page.get_by_role("button", name="Fire Breath").get_by_role("img")).to_have_accessible_name("0 of 1 left")


def test_a_legendary_action_asks_for_its_targets_and_spares_those_that_save(serve, visit):
    served = serve(LAIR, *FIGHT, "next", "total save Wren=22 Borin=21", "total damage Dragon=15")
    page = visit(served)
    click(page, "Wing Attack", ".asks")
    for name in ("All the party", "Roll"):
        click(page, name, "#targeting")
    click(page, "Apply", "#result")
    assert [hp(served, name) for name in ("Wren", "Borin", "Dragon")] == [90, 75, 256]
    expect(page.locator(".asks")).to_contain_text("1 legendary left")


def test_a_timed_condition_a_dragged_row_and_the_saved_log(serve, visit):
    served = serve(LAIR, *FIGHT)
    page = visit(served)
    select(page, "Wren")
    click(page, "Condition")
    page.get_by_label("How long it lasts").select_option("until end")
    page.get_by_label("Whose turn").select_option("Borin")
    click(page, "frightened")
    row(page, "Borin").drag_to(row(page, "Wren"), target_position={"x": 90, "y": 4})
    settle(page)
    assert state(served)["order"] == ["Dragon", "Borin", "Wren"]
    keys(page, "Space")
    expect(row(page, "Wren")).to_contain_text("frightened")
    keys(page, "Space")
    expect(row(page, "Wren")).not_to_contain_text("frightened")
    click(page, "Menu")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the rulings").click()
    assert "Borin now acts just before Wren." in Path(download.value.path()).read_text(encoding="utf-8")


def test_the_command_bar_completes_keeps_a_refused_line_and_survives_an_update(serve, visit):
    served = serve(LAIR, *FIGHT)
    page = visit(served)
    keys(page, "/")
    write(page, "damage Bor")
    keys(page, "Tab")
    expect(page.locator("#line")).to_have_value("damage Borin ")
    served.do("next")
    write(page, "lots\n")
    expect(page.locator("#toasts")).to_contain_text("lots")
    expect(page.locator("#line")).to_have_value("damage Borin lots")
    page.locator("#line").fill("damage Borin 4")
    keys(page, "Enter")
    assert hp(served, "Borin") == 86


@pytest.mark.parametrize("rules", ["dnd2014", "pf1"])
def test_a_hostile_name_is_text_everywhere(serve, visit, rules):
    scene = f"""
name: '{HOSTILE}'
rules: {rules}
notes: '{HOSTILE}'
creatures:
  - {{name: '{HOSTILE}', side: party, hp: 20, actions: [{{name: '{HOSTILE}', attack: 3, text: '{HOSTILE}'}}]}}
  - {{name: Orc, hp: 15}}
"""
    served = serve(scene)
    page = visit(served)

    def shows_text(*places):
        for place in places:
            expect(page.locator(place)).to_contain_text(HOSTILE)
        expect(page.locator("img[src=x]")).to_have_count(0)

    keys(page, "s", "ArrowDown")
    shows_text("#heading", "#order", "#board", "#card", "#sheet")
    keys(page, "Space")
    shows_text("#preview")
    keys(page, "Space")
    select(page, HOSTILE)
    keys(page, "1", "c")
    shows_text("#afflict", "#wide-sheet", "#log")
    write(page, f"{HOSTILE}\n")
    keys(page, "d")
    shows_text("#hurt", ".effects")
    write(page, "3\n")
    keys(page, "/")
    write(page, "heal ")
    shows_text("#completions")
    check_page(page)
    assert hp(served, HOSTILE) == 17


def test_damage_goes_to_whoever_was_hit_and_a_plus_heals(serve, visit):
    served = serve(LAIR, *FIGHT, "dice attack Dragon=10", "total damage Dragon=15")
    page = visit(served)
    keys(page, "ArrowRight", "3", "ArrowLeft")
    click(page, "Apply", "#result")
    click(page, "Damage or heal Borin", "#order")
    write(page, "+5\n")
    assert (hp(served, "Wren"), hp(served, "Borin")) == (90, 80)


def test_after_the_fight_the_big_button_sees_to_the_dying_and_then_leads_on(serve, visit):
    served = serve(LAIR, *FIGHT, "damage Wren 90", "damage Dragon 999", "end", "dice save Wren=20")
    page = visit(served)
    click(page, "Wren is dying", "#step")
    assert hp(served, "Wren") == 1
    page.keyboard.press("Space")
    page.wait_for_url(served.url + "/prepare")


def test_real_initiative_is_typed_box_after_box_and_an_overruling_is_taken_back(serve, visit):
    served = serve(LAIR, "total stealth Dragon=30", "sneak Dragon", "total initiative Dragon=20", "preview start")
    page = visit(served)
    page.get_by_label("Wren's initiative").click()
    keys(page, "3", "Tab")
    write(page, "40\n")
    verdict = page.locator("#preview tr", has_text="Wren").first
    for why in ("GM says so", "Stealth"):
        verdict.get_by_role("button").click()
        settle(page)
        expect(verdict).to_contain_text(why)
    keys(page, "Space")
    assert state(served)["order"] == ["Borin", "Dragon", "Wren"] and creature(served, "Wren")["surprised"]
    expect(page.locator("#step")).to_contain_text("Surprised, no turn")


def test_a_sap_deals_nonlethal_damage_and_the_gm_rolls_a_players_save_in_one_press(serve, visit):
    sap = "{name: Sap, attack: 5, damage: '4', damage_type: Non-lethal}"
    scene = f"rules: pf1\ncreatures: [{{name: Ann, side: party, hp: 9}}, {{name: Thug, actions: [{sap}]}}]"
    served = serve(scene, "total initiative Thug=20 Ann=5", "start", "dice attack Thug=10", "rule player_dice ask")
    page = visit(served)
    keys(page, "1", "Enter")
    expect(row(page, "Ann")).to_contain_text("4 nonlethal")
    assert hp(served, "Ann") == 9
    served.do("damage Ann 11", "next")
    click(page, "Roll", ".asks")
    expect(page.locator("#log li").first).to_contain_text("check to stabilize with")


def test_the_keys_of_a_closed_menu_work(serve, visit):
    served = serve(LAIR, *FIGHT)
    page = visit(served)
    keys(page, "r", "s")
    write(page, "fire bolt\n")
    expect(page.locator("#targeting")).to_contain_text("Dragon: Fire Bolt")
    assert served.table.log(1)[0].line == "react Dragon"
    keys(page, "Escape")
    click(page, "Menu")
    click(page, "Type a command")
    expect(page.locator("#line")).to_be_focused()
