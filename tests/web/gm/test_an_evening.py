"""From an empty campaign to the end of a fight, with two phones connected."""

from at_the_screen import click, creature, keys, row, state, tab_to, write
from browsing import check_page, settle
from playwright.sync_api import expect


def seat_two(served, visit):
    names = [one.name for one in served.table.campaign.party()]
    return names, [visit(served, name) for name in names[:2]]


def check_all(page, phones):
    for screen in (page, *phones):
        settle(screen)
        check_page(screen)
    assert page.evaluate("document.documentElement.scrollHeight") == page.viewport_size["height"]


def test_with_the_mouse_alone(serve, visit):
    served = serve()
    page = visit(served)
    page.get_by_role("button", name="New encounter").first.click()
    page.wait_for_selector("body[data-live] .found li")
    click(page, "Borrow a ready-made party")
    click(page, "Level 3")
    page.get_by_label("One more Goblin", exact=True).click(click_count=2)
    page.get_by_role("link", name="To the table").first.click()
    page.wait_for_selector("body[data-screen=gm][data-live]")
    party, phones = seat_two(served, visit)

    click(page, "Dice & light")
    click(page, "Ask the players to roll")
    click(page, "Party sneaks")
    for phone in phones:
        phone.get_by_role("button", name="Roll for me").click()
        settle(phone)
    expect(page.locator(".asks li")).to_have_count(len(party) - 2)
    click(page, "Roll for them")
    assert all(creature(served, name)["stealth"] is not None for name in party)
    page.locator(".cell").first.click()
    expect(page.locator("#reason")).to_contain_text("passive Perception 9")
    click(page, "Fight", "#stage")
    expect(page.locator("#preview")).to_contain_text(f"Waiting for {len(party)} rolls")
    click(page, "Roll the rest, and go")
    expect(page.locator("#heading")).to_contain_text("Round 1")

    for goblin in ("Goblin 1", "Goblin 2"):
        click(page, f"Damage or heal {goblin}", "#order")
        click(page, "9", "#hurt")
        click(page, "Damage", "#hurt")
        expect(row(page, goblin)).to_contain_text("dead")
    click(page, "Undo")
    check_all(page, phones)
    for _ in range(len(party) + 2):
        click(page, "Next", "#step")
    expect(phones[0].locator("body")).to_contain_text("Round 2")
    row(page, "Goblin 2").locator("[data-select]").click()
    click(page, "More for Goblin 2")
    click(page, "Dies")
    click(page, "End the fight", "#step")
    assert state(served)["phase"] == "exploring"


def test_names_that_are_typed_faster_than_the_search_each_add_their_own_creature(serve, visit):
    served = serve()
    page = visit(served)
    page.get_by_role("button", name="New encounter").first.click()
    page.wait_for_selector("body[data-live] .found li")
    held = []
    page.route("**/prepare/bestiary?*", lambda route: held.append(route))
    page.keyboard.type("ogre\nmage\n2 wolves\n")
    page.unroute("**/prepare/bestiary?*")
    expect(page.get_by_label("Name of Wolf 2")).to_be_visible()
    expect(page.get_by_label("Name of Mage")).to_be_visible()
    expect(page.get_by_label("Name of Ogre")).to_be_visible()
    assert held and len(state(served)["creatures"]) == 4


def test_with_the_keys_alone(serve, visit):
    served = serve()
    page = visit(served, theme="light")
    tab_to(page, "New encounter")
    page.keyboard.press("Enter")
    page.wait_for_selector("body[data-live] .found li")
    write(page, "2 goblins\n")
    expect(page.get_by_label("Name of Goblin 2")).to_be_visible()
    tab_to(page, "Borrow a ready-made party", "Shift+Tab")
    keys(page, "Enter", "Tab", "Enter")
    tab_to(page, "To the table", "Shift+Tab")
    page.keyboard.press("Enter")
    page.wait_for_selector("body[data-screen=gm][data-live]")
    party, phones = seat_two(served, visit)

    keys(page, "/")
    write(page, f"total stealth {' '.join(f'{name}=20' for name in party)}\n")
    keys(page, "s")
    check_all(page, phones)
    keys(page, "Space", "Space")
    assert (state(served)["round"], creature(served, "Goblin 1")["surprised"]) == (1, True)
    while state(served)["turn"] != "Goblin 1":
        keys(page, "Space")
    keys(page, "Shift+ArrowDown", "d")
    write(page, "8")
    keys(page, "Shift+Enter")
    assert [creature(served, f"Goblin {number}")["hp"] for number in (1, 2)] == [3, 3]
    for phone in phones:
        expect(phone.locator("#order")).to_contain_text("bloodied")
    keys(page, "c")
    write(page, "pro\n")
    assert creature(served, "Goblin 2")["conditions"] == ["prone"]
    keys(page, "Control+z")
    assert creature(served, "Goblin 2")["conditions"] == []
    keys(page, "d")
    write(page, "3\n")
    keys(page, "Space")
    assert state(served)["phase"] == "exploring"
