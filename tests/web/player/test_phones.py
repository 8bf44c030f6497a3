"""Phones, the shared screen and the Players window, in Chromium."""

import pytest
from browsing import check_page, settle
from playwright.sync_api import expect

from ambuscade.web.server import network

SCENE = """
options: {player_dice: ask}
creatures:
  - {name: Wren, side: party, stealth: 7, hp: 20}
  - {name: Borin, side: party, hp: 30, features: [noisy-armor]}
  - {name: Orc, hp: 15, passive_perception: 30}
  - {name: Lurker, secret: true}
"""
FIGHT = ("total initiative Wren=20 Lurker=15 Orc=10 Borin=5", "start")
HOSTILE = "<img src=x onerror=alert(1)>"


def press(page, name):
    page.get_by_role("button", name=name, exact=name.isdigit()).click()
    settle(page)


def test_phones_are_asked_for_rolls_and_play_their_turns(serve, visit):
    served = serve(SCENE)
    wren, borin = visit(served, "Wren"), visit(served, "Borin", theme="light")
    assert not wren.evaluate("isSecureContext")

    served.do("sneak party")
    expect(wren.locator("#asked h2")).to_have_text("Roll Stealth +7")
    expect(borin.locator("#asked")).to_contain_text("with disadvantage")
    press(borin, "14")
    check_page(borin)
    press(wren, "12")
    press(wren, "Send 12")
    expect(wren.locator("#rolled .die")).to_have_text("19")
    # Wren's answer has redrawn Borin's phone, and the die that he had tapped is still there.
    press(borin, "3")
    press(borin, "Send 14 and 3")
    expect(borin.locator("#rolled .die")).to_have_text("3")
    assert [served.table.encounter.named(name).stealth for name in ("Wren", "Borin")] == [19, 3]

    served.do("total initiative Lurker=35 Orc=30", "start")
    wren.locator("#asked").get_by_label("The total").fill("40")
    press(wren, "Send total 40")
    press(borin, "Roll for me")
    expect(wren.locator("h1")).to_have_text("Your turn", use_inner_text=True)
    expect(borin.locator("h1")).to_have_text("Wren’s turn")
    check_page(wren)
    press(wren, "Attack")
    press(wren, "Orc")
    expect(borin.locator("#news")).to_contain_text("Wren attacks Orc.")

    press(wren, "End turn")
    expect(wren.locator("h1")).to_have_text("Turn ended", use_inner_text=True)
    assert served.table.encounter.current.name == "Lurker"
    served.do("next")
    expect(borin.locator("#banner")).to_contain_text("You are next")
    press(borin, "React")
    expect(borin.get_by_role("button", name="React")).to_be_hidden()
    assert served.table.encounter.part_of(served.table.encounter.named("Borin")).reactions_spent == 1


def test_saves_spells_and_rolls_made_ahead(serve, visit):
    served = serve(SCENE, *FIGHT)
    wren = visit(served, "Wren")
    press(wren, "Cast")
    wren.get_by_label("Spell").fill('Tasha\'s "big" laugh')
    served.do("damage Orc 9")
    expect(wren.locator("#order")).to_contain_text("bloodied")
    wren.keyboard.press("Enter")
    settle(wren)
    assert served.table.log(1)[0].rulings[0] == "Wren casts Tasha's big laugh."

    press(wren, "Stealth +7")
    press(wren, "11")
    press(wren, "Send 11")
    expect(wren.locator("#toasts")).to_contain_text("Kept for your next check")
    assert served.table.encounter.supplied[-1].faces == (11,)

    served.do("concentrate Wren Laughter", "damage Wren 2")
    press(wren, "Roll for me")
    expect(wren.locator("#asked")).to_be_hidden()
    assert not served.table.encounter.prompts

    served.do("damage Wren 18", *["next"] * 4)
    expect(wren.locator("#asked h2")).to_have_text("Roll death save")
    press(wren, "20")
    press(wren, "Send 20")
    expect(wren.locator("#dock .points")).to_contain_text("1/20")


def test_a_phone_shows_that_it_is_cut_off_and_catches_up(serve, visit):
    served = serve(SCENE, *FIGHT)
    phone = visit(served, "Borin")
    served.stop()
    expect(phone.locator("#cut-off")).to_be_visible()
    served.do("next", "next", "next")
    again = serve(served.table, port=served.port)
    expect(phone.locator("h1")).to_have_text("Your turn", use_inner_text=True)
    expect(phone.locator("#cut-off")).to_be_hidden()
    phone.get_by_role("button", name="End turn").dblclick()
    settle(phone)
    assert again.table.encounter.current.name == "Wren"


def test_a_name_is_only_ever_text(serve, visit):
    scene = f"creatures: [{{name: '{HOSTILE}', side: party, hp: 9}}, {{name: '{HOSTILE}!', hp: 9}}]"
    served = serve(scene)
    phone, tv = visit(served, HOSTILE), visit(served, "tv")
    served.do(f'total initiative "{HOSTILE}"=20 "{HOSTILE}!"=1', "start", f'effect "{HOSTILE}" "{HOSTILE}"')
    press(phone, "Attack")
    press(phone, f"{HOSTILE}!")
    for page in (phone, tv):
        expect(page.locator("#news")).to_contain_text(f"{HOSTILE} attacks {HOSTILE}!.")
        expect(page.locator("#order .badge")).to_have_text(HOSTILE)
        assert page.locator("img[src=x]").count() == 0
        check_page(page)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_shared_screen_follows_a_long_order(serve, visit, theme):
    served = serve(
        "creatures: [{name: Wren, side: party}, {name: Rat, count: 30}]", "total initiative Wren=-9", "start"
    )
    tv = visit(served, "tv", theme=theme)
    served.do(*["next"] * 30)
    expect(tv.locator("h1")).to_have_text("Wren’s turn")
    expect(tv.locator("#order [aria-current]")).to_be_in_viewport(ratio=0.9)
    check_page(tv)


def test_the_players_window_invites_and_revokes(serve, visit, monkeypatch):
    monkeypatch.setattr(network, "EVERYWHERE", network.LOOPBACK)
    monkeypatch.setattr(network, "local_addresses", lambda: [network.LOOPBACK])
    served = serve(SCENE)
    gm = visit(served)
    gm.locator("[data-open=players]").first.click()
    card = gm.locator(".invitation", has_text="Wren")
    expect(card).to_contain_text("Not connected")
    gm.get_by_role("switch").check()
    expect(gm.locator(".invitation .qr")).to_have_count(3)
    phone = visit(served, "Wren")
    expect(card.locator(".badge")).to_have_text("Connected")
    check_page(gm)

    card.get_by_role("button", name="Revoke").click()
    gm.locator("#confirm").get_by_role("button", name="Yes").click()
    expect(phone.locator("h1")).to_have_text("You need a link to join")
    expect(card).to_contain_text("Not connected")
    phone.errors[:] = [error for error in phone.errors if "401" not in error and "WebSocket" not in error]
