from pathlib import Path

import pytest
from at_the_screen import tab_to, write
from browsing import check_page, settle
from playwright.sync_api import expect

from ambuscade.formats.roll20 import roll20_line

HOSTILE = "<img src=x onerror=alert(1)>"
SHEET = "Our party\nName;Max HP;Init;Sneakiness;PP\nWren;27;+4;7;14\nSøren;lots;−1;-1;11\n"
SCENE = "creatures: [{name: Wren, side: party, hp: 20}, {base: Goblin, count: 2}]"
STAT_BLOCK = """Bog Imp
Small fey, chaotic evil
Armor Class 13
Hit Points 18 (4d6 + 4)
Speed 30 ft., swim 20 ft.
STR DEX CON INT WIS CHA
8 (-1) 14 (+2) 12 (+1) 10 (+0) 11 (+0) 9 (-1)
Smells faintly of peat
Challenge 1/2 (100 XP)
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.
"""
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def type_cells(page, *cells):
    for cell in cells:
        page.keyboard.type(cell)
        page.keyboard.press("Tab")


def new_encounter(page):
    press(page, "New encounter")
    page.wait_for_selector("body[data-live] .found li")


def names(served):
    return [creature.name for creature in served.table.encounter.creatures.values()]


def test_an_encounter_is_prepared_with_the_mouse_alone(serve, visit):
    served = serve()
    page = visit(served)
    check_page(page)
    new_encounter(page)
    press(page, "Borrow a ready-made party")
    press(page, "Level 3")
    page.get_by_label("One more Goblin", exact=True).click(click_count=3)
    page.get_by_label("One more Wolf", exact=True).click(click_count=2)
    press(page, "2 × Wolf")
    press(page, "Add 4 foes")
    page.get_by_label("Dim", exact=True).click()
    page.get_by_label("Quiet").click()
    press(page, "Edit Wolf")
    page.get_by_label("Secret").check()
    press(page, "Features", "tab")
    page.get_by_label("Stealth advantage").check()
    press(page, "Save")
    press(page, "Remove Goblin 3")
    press(page, "Options")
    press(page, "Forgiving")
    expect(page.get_by_label("Calm after")).to_have_value("3")
    page.get_by_label("Stealth check").select_option("group")
    press(page, "Done")
    page.get_by_label("One more Ogre", exact=True).click()
    press(page, "To the table", "link")
    page.wait_for_url(served.url + "/")
    encounter = served.table.encounter
    assert names(served) == [
        *(one.name for one in served.table.campaign.party()),
        "Goblin 1",
        "Goblin 2",
        "Wolf",
        "Ogre",
    ]
    assert (encounter.setting.light, encounter.setting.quiet, encounter.options.stealth_check) == ("dim", True, "group")
    assert encounter.named("Wolf").marks.secret
    assert encounter.named("Wolf").has("stealth-advantage")


def test_an_encounter_is_prepared_with_the_keys_alone(serve, visit):
    served = serve()
    page = visit(served)
    tab_to(page, "New encounter")
    page.keyboard.press("Enter")
    page.wait_for_selector("body[data-live] .found li")
    write(page, "2 goblins\n")
    expect(page.get_by_label("Name of Goblin 2")).to_be_visible()
    tab_to(page, "Edit Goblin 2", "Shift+Tab")
    page.keyboard.press("Enter")
    page.wait_for_selector("dialog[open]")
    tab_to(page, "Defences")
    page.keyboard.press("Tab")
    write(page, "12\n")
    expect(page.get_by_label("Edit Goblin 2")).to_be_focused()
    tab_to(page, "New character’s name", "Shift+Tab")
    type_cells(page, "Wren")
    write(page, "27\n")
    tab_to(page, "To the table", "Shift+Tab")
    page.keyboard.press("Enter")
    page.wait_for_url(served.url + "/")
    assert [(one.name, one.hp) for one in served.table.encounter.creatures.values()] == [
        ("Goblin 1", 7),
        ("Goblin 2", 12),
        ("Wren", 27),
    ]


def test_the_side_is_named_on_the_button_and_goes_back_to_foes(serve, visit):
    served = serve(SCENE)
    page = visit(served, path="/prepare/encounter")
    page.get_by_label("One more Guard", exact=True).click()
    page.get_by_label("Side", exact=True).select_option("party")
    expect(page.get_by_text("Allies join the party")).to_be_visible()
    press(page, "Add 1 ally")
    page.get_by_label("One more Wolf", exact=True).click()
    press(page, "Add 1 foe")
    expect(page.get_by_label("Name of Wolf")).to_be_visible()
    assert [served.table.encounter.named(name).side for name in ("Guard", "Wolf")] == ["party", "foes"]


def test_a_deleted_encounter_comes_back_from_a_backup(serve, visit, tmp_path):
    served = serve(f"name: Ford\n{SCENE}", campaign=tmp_path / "campaign.db")
    served.table.delete(1)
    assert served.post("/prepare/backups/campaign/restore").status_code == 422
    page = visit(served, path="/prepare")
    press(page, "Files")
    press(page, "Restore a backup")
    page.locator("#backups li button").click()
    check_page(page)
    settle(page)
    page.locator("#confirm").get_by_text("Restore", exact=True).click()
    expect(page.get_by_label("Resume Ford")).to_be_visible()


def test_a_dropped_party_sheet_is_corrected_and_played_to_round_1(serve, visit):
    served = serve()
    page = visit(served)
    page.evaluate(DROP, ["party.csv", SHEET])
    page.get_by_label("Read the column Sneakiness as").select_option("stealth")
    expect(page.get_by_label("Stealth of Wren")).to_have_value("+7")
    check_page(page)
    page.get_by_label("Hp of Søren").fill("34")
    page.keyboard.press("Enter")
    assert served.table.campaign.party() == []
    press(page, "Import 2 characters")
    new_encounter(page)
    page.keyboard.type("3 goblins\n")
    expect(page.get_by_label("Name of Goblin 3")).to_be_visible()
    press(page, "To the table", "link")
    page.wait_for_selector("body[data-screen=gm][data-live]")
    press(page, "Start the fight")
    settle(page)
    page.keyboard.press("Space")
    expect(page.get_by_text("Round 1").first).to_be_visible()
    assert (served.table.encounter.round, served.table.encounter.named("Søren").hp) == (1, 34)


def test_a_pasted_stat_block_is_shown_beside_what_was_read(serve, visit):
    served = serve(SCENE)
    page = visit(served, path="/prepare/encounter")
    press(page, "Paste a stat block")
    page.get_by_label("Or paste a stat block").fill(STAT_BLOCK)
    page.keyboard.press("Escape")
    page.locator("#confirm").get_by_text("Cancel").click()
    page.get_by_role("button", name="Preview", exact=True).click()
    expect(page.locator(".pasted .unused")).to_have_text(["Not usedSmells faintly of peat"])
    expect(page.locator(".as-read")).to_contain_text("+4 to hit · reach 5 ft · 1d6+2 piercing")
    check_page(page)
    press(page, "Import 1 monster")
    page.get_by_label("One more Bog Imp").click()
    press(page, "Add 1 foe")
    expect(page.get_by_label("HP of Bog Imp")).to_have_value("18")


def test_a_second_encounter_is_prepared_while_the_first_stays_on_the_table(serve, visit):
    served = serve(f"name: Ford\n{SCENE}")
    page = visit(served, path="/prepare")
    page.get_by_role("button", name="New encounter").dblclick()
    page.wait_for_selector("body[data-live] .found li")
    page.keyboard.type("2 wolves\n")
    press(page, "Remove Wolf 2")
    expect(page.get_by_label("Name of Wolf 2")).to_have_count(0)
    assert (names(served), len(served.table.encounters())) == (["Wren", "Goblin 1", "Goblin 2"], 2)
    press(page, "To the table", "link")
    page.wait_for_url(served.url + "/")
    assert names(served) == ["Wren", "Wolf 1"]


def test_the_party_is_typed_in_and_changed_in_place(serve, visit):
    served = serve()
    page = visit(served, path="/prepare/party")
    page.get_by_label("New character’s name").click()
    type_cells(page, "Wren", "27", "15", "+4")
    page.keyboard.press("Enter")
    expect(page.get_by_label("New character’s name")).to_be_focused()
    page.keyboard.type("Bo\n")
    settle(page)
    page.get_by_label("HP of Bo").fill("lots")
    page.keyboard.press("Tab")
    expect(page.get_by_role("status")).to_contain_text("not a whole number")
    expect(page.get_by_label("HP of Bo")).to_have_value("")
    page.get_by_label("Name of Wren").fill("Wrenna")
    page.keyboard.press("Tab")
    expect(page.get_by_label("HP of Wrenna")).to_be_focused()
    type_cells(page, "31")
    expect(page.get_by_label("HP of Wrenna")).to_have_value("31")
    press(page, "Delete Bo")
    page.locator("#confirm").get_by_text("Delete", exact=True).click()
    expect(page.get_by_label("Name of Bo")).to_have_count(0)
    assert [(one.name, one.hp, one.sheet.initiative) for one in served.table.campaign.party()] == [("Wrenna", 31, 4)]


def test_encounters_are_saved_opened_copied_and_deleted(serve, visit, tmp_path):
    served = serve(f"name: Ford\n{SCENE}")
    page = visit(served, path="/prepare")
    with page.expect_download() as download:
        press(page, "Save Ford as a scene file", "link")
    saved = tmp_path / download.value.suggested_filename
    saved.write_bytes(Path(download.value.path()).read_bytes().replace(b"Ford", b"Bridge"))
    press(page, "Duplicate Ford")
    page.get_by_label("Delete Ford", exact=True).click()
    page.locator("#confirm").get_by_text("Delete", exact=True).click()
    expect(page.get_by_label("Resume Ford", exact=True)).to_have_count(0)
    press(page, "Files")
    with page.expect_file_chooser() as chooser:
        press(page, "Open a scene file")
    chooser.value.set_files(saved)
    expect(page.get_by_label("Encounter’s name")).to_have_value("Bridge")
    press(page, "Encounters", "link")
    press(page, "Resume Ford (copy)")
    page.wait_for_url(served.url + "/")
    assert [one.name for one in served.table.encounters()] == ["Ford (copy)", "Bridge"]


def test_a_dropped_map_becomes_the_encounters(serve, visit):
    page = visit(serve(SCENE), path="/prepare/encounter")
    size = '{"resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 8, "y": 5}, "pixels_per_grid": 70}}'
    page.evaluate(DROP, ["cave.dd2vtt", size])
    expect(page.get_by_role("button", name="Map: 8 by 5")).to_be_visible()


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_hostile_name_is_text_on_every_page(serve, visit, theme):
    served = serve(f"name: '{HOSTILE}'\n{SCENE}")
    page = visit(served, path="/prepare/encounter", theme=theme)

    def shows_text(where):
        expect(page.locator(where)).to_contain_text(HOSTILE)
        expect(page.locator("img[src=x]")).to_have_count(0)
        check_page(page)

    press(page, "Import")
    page.get_by_label("Or paste a stat block").fill(f"Name\tHP\tCR\t{HOSTILE}\n{HOSTILE}\t9\t1\tx")
    page.get_by_role("button", name="Preview", exact=True).click()
    shows_text("#import-preview")
    press(page, "Import 1 monster")
    expect(page.locator("#import-preview")).to_have_count(0)
    page.get_by_label("Search the bestiary").fill("onerror")
    expect(page.locator(".found li")).to_have_count(1)
    page.get_by_label(f"One more {HOSTILE}").click()
    shows_text(".basket")
    press(page, "Add 1")
    page.get_by_label(f"Edit {HOSTILE}").click()
    shows_text("#edit-creature h2")
    page.goto(served.url + "/prepare")
    shows_text("#encounters")
    page.goto(served.url + "/prepare/party")
    press(page, f"Delete {HOSTILE}")
    shows_text("#confirm")


def test_saving_an_untouched_stat_block_changes_nothing_and_an_attack_can_be_added(serve, visit):
    served = serve("creatures: [{base: Adult Red Dragon}]")
    page = visit(served, path="/prepare/encounter")
    for attack in (None, "Sneeze"):
        assert not served.table.can_undo
        page.get_by_label("Edit Adult Red Dragon").click()
        if attack:
            press(page, "Attacks and traits", "tab")
            press(page, "Add an attack")
            type_cells(page, attack, "", "+3", "2d6")
        press(page, "Save")
        expect(page.locator("#edit-creature")).to_have_count(0)
    last = served.table.encounter.creatures[1].sheet.actions[-1]
    assert (last.name, last.attack, last.damage) == ("Sneeze", 3, "2d6")


def test_the_dialogs_work_in_mid_fight(serve, visit):
    served = serve(SCENE, "start")
    page = visit(served, permissions=["clipboard-read", "clipboard-write"])

    def open_dialog(path):
        page.locator(f"[data-dialog^='/prepare/dialog/{path}']").first.dispatch_event("click")
        expect(page.locator("dialog[open]")).to_be_visible()

    open_dialog("add")
    page.keyboard.type("2 wolves\n")
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert served.table.look().state["waiting"] == ["Wolf 1", "Wolf 2"]
    open_dialog("options")
    expect(page.get_by_label("Pathfinder 1e")).to_be_disabled()
    check_page(page)
    press(page, "Done")
    open_dialog("roll20")
    expect(page.locator("#toasts")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == roll20_line(served.table.encounter)
