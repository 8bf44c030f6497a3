from at_the_screen import click, creature, keys, row, state
from browsing import check_page
from on_the_map import click as click_square
from playwright.sync_api import expect

# Three rooms in a row. The lookouts' door is open, the den's is shut, and the vault is out of earshot.
HIDEOUT = """
map:
  size: [40, 3]
  walls: [[[6, 0], [6, 2]], [[12, 0], [12, 1]], [[12, 2], [12, 3]], [[36, 0], [36, 3]]]
  doors: [[[12, 1], [12, 2]]]
creatures:
  - {name: Wren, side: party, hp: 20, level: 3, at: A1}
  - {name: Lookout, hp: 5, group: gate, at: H1}
  - {name: Goblin, count: 2, hp: 7, group: den, at: [R1, R3], asleep: natural}
  - {name: Boss, hp: 30, group: vault, at: AM2}
"""


def test_a_dungeon_is_explored_fought_and_rested_in(serve, visit):
    served = serve(HIDEOUT, "total stealth Wren=25", "total initiative Wren=20 Lookout=5")
    page = visit(served)
    expect(page.locator("#order .creature")).to_have_count(1)
    keys(page, "Space")
    expect(page.locator("#step")).to_contain_text("March the party")
    keys(page, "Space")
    click_square(page, "H3")
    expect(page.locator("#group-gate")).to_contain_text("in sight")
    keys(page, "Space")
    groups = page.locator("#preview .groups")
    expect(groups.get_by_role("button", name="Den")).to_contain_text("here in round 3")
    for holds in ("true", "false"):
        click(page, "Vault", "#preview .groups")
        expect(groups.get_by_role("button", name="Vault")).to_have_attribute("aria-pressed", holds)
    keys(page, "Space")
    assert state(served)["order"] == ["Wren", "Lookout"]

    keys(page, "Space", "Space")
    expect(page.locator("#group-den")).to_contain_text("here in round")
    click(page, "More for Den")
    click(page, "Holds", "#group-den")
    check_page(page)
    keys(page, "Escape")
    expect(page.locator("#group-den")).to_contain_text("holds its ground")
    served.do("damage Wren 9", "damage Lookout 5")
    click(page, "End the fight", "#step")
    expect(page.locator("#group-gate")).to_contain_text("fallen")

    keys(page, "w")
    click(page, "Short rest")
    page.get_by_label("may spend a d8").fill("6")
    keys(page, "Enter")
    assert creature(served, "Wren")["hp"] == 17
    expect(page.locator("#heading")).to_contain_text("1 hour")


def test_groups_are_unfolded_renamed_merged_and_given_notes(serve, visit):
    served = serve(HIDEOUT)
    page = visit(served)
    click(page, "Den", "#order")
    expect(row(page, "Goblin 2")).to_be_visible()
    click(page, "More for Den")
    page.locator("#group-den").get_by_label("Notes").fill("They have the key.")
    page.locator("#group-den").get_by_label("Name").fill("Great hall")
    keys(page, "Enter")
    click(page, "More for Vault")
    page.get_by_label("The group to merge Vault into").select_option("great-hall")
    click(page, "Merge into it", "#group-vault")
    assert [one.group for one in served.table.encounter.present] == ["", "gate", *["great-hall"] * 3]
    assert served.table.encounter.group("great-hall").notes == "They have the key."


def test_a_round_of_guards_costs_one_key(serve, visit):
    scene = "creatures: [{name: Wren, side: party}, {name: Guard, count: 4, post: true}]"
    served = serve(scene, "total initiative Wren=20 Guard=5", "infiltrate", "total stealth Wren=30", "next")
    keys(visit(served), "Space")
    assert (state(served)["round"], state(served)["turn"]) == (2, "Wren")
