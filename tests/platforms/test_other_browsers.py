"""A short game in WebKitGTK and in Firefox, on the GM's screen and a phone's. Pictures go to .platforms/pictures."""

import time
from contextlib import ExitStack

import pytest
from at_the_screen import creature, state
from browsing import LAN_NAME
from platforms.webdriving import Screen, firefox, webkit
from playing import ROOT
from selenium.webdriver import ActionChains, Keys

from ambuscade.model.square import Square

YARD = """
name: The yard
light: dim
map:
  size: [10, 6]
  walls: [[[5, 0], [5, 2]], [[5, 4], [5, 6]]]
  lights: [{at: H3, bright: 10, dim: 10}]
creatures:
  - {name: Wren, side: party, hp: 20, stealth: 5, at: A3, actions: [{name: Dagger, attack: 5, damage: 1d4+2 piercing}]}
  - {name: Orc, hp: 15, ac: 13, at: G3}
"""


@pytest.fixture(scope="module", params=[webkit, firefox])
def browser_kind(request):
    return request.param


@pytest.fixture(scope="module")
def screens(browser_kind, tmp_path_factory):
    with ExitStack() as closing:
        yield [
            Screen(closing.enter_context(browser_kind(*size, tmp_path_factory.mktemp("home"))))
            for size in ((1366, 768), (360, 740))
        ]


@pytest.fixture
def picture(browser_kind):
    folder = ROOT / ".platforms" / "pictures"
    folder.mkdir(parents=True, exist_ok=True)
    return lambda name: folder / f"{browser_kind.__name__}-{name}.png"


def drag(screen, start, end):
    screen.come_to_rest()
    points = [
        screen.driver.execute_script(
            """const toScreen = document.querySelector(".map-lines").getScreenCTM();
            const point = new DOMPoint(...arguments).matrixTransform(toScreen);
            return [Math.round(point.x), Math.round(point.y)]""",
            *(number + 0.5 for number in Square.named(square)),
        )
        for square in (start, end)
    ]
    hand = ActionChains(screen.driver)
    hand.w3c_actions.pointer_action.move_to_location(*points[0]).pointer_down().move_to_location(
        *points[1]
    ).pointer_up()
    hand.perform()
    screen.settle()


def test_an_ambush_is_played_from_the_first_sneak_to_round_2(browser_kind, screens, serve, picture):
    (gm, phone), served = screens, serve(YARD, "rule player_dice ask", "total initiative Wren=20 Orc=5")
    gm.open(served.ready.gm_link)
    # Only Firefox can be told that a name means this computer. Under a name, a page is as insecure as on the Wi-Fi.
    is_by_name = browser_kind is firefox
    phone.open(f"http://{LAN_NAME if is_by_name else '127.0.0.1'}:{served.port}/join/{served.key('Wren')}")
    assert phone.driver.execute_script("return [innerWidth < 480, isSecureContext]") == [True, not is_by_name]

    gm.type("s")
    phone.shows("#asked", "Stealth")
    phone.check(picture("phone-roll"))
    phone.press("14", "Send 14")
    assert creature(served, "Wren")["stealth"] == 19
    gm.type("/")
    gm.type(f"damage Nobody 3{Keys.ENTER}")
    assert gm.wait_for(".toast").get_property("offsetHeight") < 150
    gm.type(Keys.ESCAPE)
    gm.type("f")
    gm.shows("#preview", "Orc")
    gm.check(picture("gm-preview"))
    gm.click(gm.wait_for("#preview .button.primary"))
    assert (state(served)["turn"], creature(served, "Orc")["surprised"]) == ("Wren", True)

    drag(gm, "A3", "F3")
    phone.wait_for("button.map-token[aria-label^='Wren,'][aria-label$=' on F3']")
    phone.check(picture("phone-turn"))
    phone.press("Attack", "Dagger")
    phone.check(picture("phone-menu"))
    phone.press("Orc", "12", "Send 12")
    phone.wait_for("#asked input").send_keys("5")
    phone.press("Send total")
    gm.shows("body", "Dagger")
    gm.check(picture("gm-result"))
    gm.press("Apply")
    assert creature(served, "Orc")["hp"] == 10
    gm.press("Undo")
    assert creature(served, "Orc")["hp"] == 15
    gm.press("Redo")

    phone.press("End turn")
    gm.shows("#step", "Surprised")
    # The GM's press counts only once there has been time to read what the phone did.
    time.sleep(0.5)
    gm.press("Surprised, no turn", within="#step")
    phone.shows("#banner", "Round 2")
    phone.check(picture("phone-round-2"))
    gm.check(picture("gm-round-2"))


def test_an_encounter_is_prepared_and_its_players_are_invited(screens, serve, picture):
    (gm, _), served = screens, serve()
    gm.open(served.ready.gm_link)
    gm.check(picture("welcome"))
    gm.follow("Your own game", to=".found li")
    gm.type(f"2 goblins{Keys.ENTER}")
    gm.wait_for("[aria-label='Name of Goblin 2']")
    gm.press("Borrow a ready-made party", "Level 3")
    gm.check(picture("preparing"))
    gm.follow("To the table", to="#order")
    assert len(state(served)["creatures"]) == 6
    gm.check(picture("gm-grid"))
    gm.press("Players")
    gm.shows("dialog[open]", served.table.campaign.party()[0].name)
    gm.check(picture("invitations"))


def test_the_shared_screen_draws_the_demo_and_follows_it(screens, serve, picture):
    (screen, _), served = screens, serve("manor")
    screen.open(served.ready.gm_link)
    screen.wait_for("button.map-token")
    screen.check(picture("gm-manor"))
    screen.open(f"{served.url}/join/{served.key('tv')}")
    served.do("infiltrate")
    screen.shows("#banner", "Round 1")
    screen.wait_for(".map-token")
    screen.check(picture("shared-screen"))
