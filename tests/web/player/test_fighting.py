"""Attacks, spells, saves, reactions and rests, played from a phone in Chromium."""

import re

from browsing import check_page, settle
from playwright.sync_api import expect

SCENE = """
creatures:
  - name: Ann
    side: party
    hp: 30
    ac: 12
    con: 14
    level: 5
    spells: [Fire Bolt, Magic Missile, Shield, Fireball]
    slots: {1: 2, 2: 1}
    spell_dc: 14
    spell_attack: 6
    actions: [{name: Dagger, attack: 5, damage: 1d4+2 piercing}]
  - {name: Wolf, owner: Ann, side: party, hp: 11, actions: [{name: Bite, attack: 4, damage: 2d4+2}]}
  - name: Ogre
    hp: 59
    ac: 11
    actions: [{name: Club, attack: 6, damage: "9"}, {name: Vile Belch, save: con, dc: 23, damage: "8"}]
  - {name: Rat, hp: 20, ac: 10}
"""
FIGHT = ("total initiative Ann=20 Ogre=10 Rat=5", "start")


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=re.compile(rf"^{re.escape(name)}\b")).first.click()
        settle(page)


def test_an_attack_is_rolled_with_real_dice_and_the_gm_applies_it(serve, visit):
    served = serve(SCENE, *FIGHT, "rule player_dice ask")
    ann = visit(served, "Ann")
    press(ann, "Attack", "Dagger", "Ogre")
    expect(ann.locator("#asked h2")).to_have_text("Roll Dagger to hit +5")
    press(ann, "12", "Send 12")
    expect(ann.locator("#asked h2")).to_have_text("Roll 1d4+2")
    ann.locator("#asked").get_by_label("The total").fill("5")
    press(ann, "Send total")
    expect(ann.locator("#hiding")).to_contain_text("17 to hit Ogre, 5 damage")
    served.do("apply")
    expect(ann.locator("#news")).to_contain_text("Ann hits Ogre.")
    assert served.table.encounter.named("Ogre").hp == 54
    press(ann, "End turn")
    expect(ann.locator("h1")).to_have_text("Your Wolf", use_inner_text=True)
    press(ann, "Attack", "Bite", "Rat", "15", "Send 15")
    expect(ann.locator("#asked h2")).to_have_text("Roll Wolf's 2d4+2")
    press(ann, "Roll for me")
    assert [row.action.name for row in served.table.encounter.result.rows] == ["Bite"]


def test_spells_saves_reactions_and_a_rest(serve, visit):
    served = serve(SCENE, *FIGHT)
    ann = visit(served, "Ann")
    press(ann, "Cast")
    expect(ann.locator("#menu .barred")).to_contain_text("no level 3 slot")
    press(ann, "Magic Missile", "Level 2")
    for name in ("Ogre", "Rat"):
        ann.get_by_role("checkbox", name=name).check()
    check_page(ann)
    ann.locator("#menu").get_by_role("button", name="Cast").click()
    settle(ann)
    assert (len(served.table.encounter.result.rows), served.table.encounter.named("Ann").spent.slots) == (4, {2: 1})

    served.do("apply", "next", "next", "total attack Ogre=14", "use Ogre Club on Ann")
    expect(ann.locator("#asked h2")).to_have_text("Ogre hits you for 9. Use Shield?")
    press(ann, "Yes")
    assert served.table.encounter.result.rows[0].outcome == "miss"
    expect(ann.locator("#sheet dd").first).to_have_text("17")

    served.do("apply", "rule player_dice ask", "use Ogre Vile on Ann")
    expect(ann.locator("#asked h2")).to_have_text("Roll CON save +2")
    assert not re.search(r"Belch|\b23\b", ann.content() + served.get("/api/state", "Ann").text)
    press(ann, "3", "Send 3")
    served.do("apply", "end", "rest short")
    press(ann, "5", "Send 5")
    expect(ann.locator("#dock .points")).to_contain_text("29/30")


def test_dice_sent_ahead_are_listed_and_can_be_dropped(serve, visit):
    served = serve(SCENE, "total stealth Ann=30")
    ann = visit(served, "Ann")
    press(ann, "Stealth", "11", "Send 11")
    expect(ann.locator("#entered p")).to_contain_text("Stealth: rolled 11.")
    press(ann, "Drop")
    expect(ann.locator("#entered")).to_be_hidden()
    assert [roll.total for roll in served.table.encounter.supplied] == [30]
    press(ann, "Roll any dice", "d100")
    expect(ann.locator("#news")).to_contain_text("Ann rolls")
