"""One intention, one action: whatever is pressed twice, and whoever else presses meanwhile."""

import time
from random import Random

from at_the_screen import click, creature, keys, select, state, write
from browsing import settle
from playwright.sync_api import expect

BRAWL = """
creatures:
  - {name: Wren, side: party, hp: 300, features: [cunning-action], actions: [{name: Bow, attack: 5, damage: 1d6}]}
  - {name: Borin, side: party, hp: 300, ac: 10, actions: [{name: Axe, attack: 5, damage: 1d8}]}
  - {name: Orc, hp: 300, ac: 10, actions: [{name: Club, attack: 5, damage: 1d6}]}
"""
FIGHT = ("total initiative Wren=20 Borin=15 Orc=10", "start")
# The middle of each button that is on top, and would act or lead to an action.
BUTTONS = """() => [...document.querySelectorAll("button:enabled")].flatMap((button) => {
  const box = button.getBoundingClientRect(), [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const isOnTop = box.width > 9 && button.contains(document.elementFromPoint(x, y));
  const acts = button.matches("[data-command], [data-open], dialog button") && !button.closest("#top > .row, #stage");
  return isOnTop && acts ? [{ x, y, goesOn: button.matches(".primary") }] : [];
})"""


class Hand:
    """Presses with the times that it is told, so that a slow machine cannot part a double press."""

    def __init__(self, page, is_finger=False):
        self.page, self.is_finger = page, is_finger
        self._input = page.context.new_cdp_session(page)

    def press(self, x, y, when):
        if self.is_finger:
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": when})
        else:
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": when}
                self._input.send("Input.dispatchMouseEvent", press)
        self.page.evaluate(
            """import("/static/js/shell.js").then(async (shell) => {
              await new Promise(requestAnimationFrame);
              await shell.settled();
              await shell.live.caughtUp();
            })"""
        )

    def press_twice(self, locator):
        box, when = locator.bounding_box(), time.time()
        for gap in (0, 0.3):
            self.press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, when + gap)
        settle(self.page)


def test_double_presses_on_three_screens_repeat_nothing(serve, visit):
    random, served = Random(7), serve(BRAWL, *FIGHT)
    hands = {None: Hand(visit(served)), **{name: Hand(visit(served, name), True) for name in ("Wren", "Borin")}}

    def press_something(who):
        """Returns the second half of the press."""
        hand = hands[who]
        settle(hand.page)
        buttons = hand.page.evaluate(BUTTONS)
        if not buttons:
            return lambda: None
        onward = [one for one in buttons if one["goesOn"]]
        button, when = random.choice(onward if onward and random.random() < 0.3 else buttons), time.time()
        before = len(served.table.log())
        hand.press(button["x"], button["y"], when)
        assert [step.seat for step in served.table.log()[before:]] in ([], [who])

        def again():
            before = served.table.encounter
            hand.press(button["x"] + 2, button["y"], when + random.uniform(0.05, 0.4))
            assert served.table.encounter is before, served.table.log(1)[0].line

        return again

    for _ in range(20):
        turn = state(served)["turn"]
        first = turn if turn in hands and random.random() < 0.6 else None
        halves = [press_something(who) for who in (first, random.choice([one for one in hands if one != first]))]
        for again in random.sample(halves, 2):
            again()
    acted = [step.seat for step in served.table.log()[len(FIGHT) :]]
    assert len(acted) >= 12 and set(acted) == set(hands)


def test_a_double_click_makes_one_encounter(serve, visit):
    served = serve()
    page = visit(served)
    page.get_by_role("button", name="New encounter").first.dblclick()
    page.wait_for_selector("body[data-live] .found li")
    assert len(served.table.encounters()) == 1


def test_each_press_means_what_it_was_aimed_at(serve, visit):
    served = serve(BRAWL, *FIGHT)
    page = visit(served)
    Hand(page).press_twice(page.locator("#step button"))
    keys(page, "Enter")
    assert state(served)["turn"] == "Borin"

    select(page, "Wren", "Borin")
    page.get_by_label("The save's DC", exact=True).fill("12")
    keys(page, "Enter")
    rolled = len(served.table.log())
    keys(page, "Enter")
    assert len(served.table.log()) == rolled and served.table.log(1)[0].line.startswith("check")

    click(page, "Damage or heal Wren", "#order")
    write(page, "5\n")
    assert [creature(served, name)["hp"] for name in ("Wren", "Borin")] == [295, 300]

    keys(page, "c")
    write(page, "pa\n")
    assert creature(served, "Wren")["conditions"] == ["paralyzed"]
    keys(page, "c")
    write(page, "pa")
    keys(page, "ArrowUp", "Enter")
    assert creature(served, "Wren")["conditions"] == ["paralyzed", "pa"]


def test_the_command_bar_says_what_a_line_will_do_and_gives_no_die_away(serve, visit):
    scene = "creatures: [{name: Wren, side: party}, {name: Goblin, count: 2, hp: 70}]"
    served, twin = serve(scene), serve(scene)
    page = visit(served)
    keys(page, "/")
    write(page, "damage Goblin 3")
    expect(page.locator("#forecast")).to_contain_text("Goblin 2 takes 3 damage")
    write(page, "d20")
    expect(page.locator("#forecast")).to_have_text("Enter: The dice decide, for Goblin 1 and Goblin 2.")
    assert served.table.log() == []
    keys(page, "Enter")
    twin.do("damage Goblin 3d20")
    assert creature(served, "Goblin 1")["hp"] == creature(twin, "Goblin 1")["hp"] < 70


def test_typing_over_a_tie_goes_on_to_the_next_creature(serve, visit):
    served = serve(BRAWL, "total initiative Wren=12 Borin=5 Orc=12", "preview start")
    page = visit(served)
    expect(page.locator("[data-check=tiebreak]")).to_have_count(2)
    page.get_by_label("Wren's initiative").click()
    keys(page, "3", "Tab", "9", "Enter", "Enter")
    assert [creature(served, name)["initiative"] for name in ("Wren", "Borin", "Orc")] == [3, 9, 12]
