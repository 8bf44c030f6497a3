"""Stealth Initiative without a map."""

import pytest
from tiny import ANN, BO, check, infiltration, prompts, ranked, scene, sneak, turns, who

GUARD = "Guard, hp: 11, post: true"


def awareness(game, *names):
    return [game[name]["awareness"] for name in names or ["Guard"]]


def distract(game, sneaker="Ann", deception=15):
    game.do(f"total deception {sneaker}={deception}", "total insight Guard=5", f"distract {sneaker} Guard")


def test_it_warns_of_noisy_armour():
    assert "noisy armour gives Bo disadvantage" in infiltration(ANN, f"{BO}, features: [noisy-armor]", GUARD).rulings


def test_any_side_can_sneak_and_a_bystander_is_no_watcher():
    game = ranked(scene("Imp", ANN, "Cook, side: neutral"))
    game.do("infiltrate foes")
    check(game, 2)
    assert awareness(game, "Ann", "Cook") == ["cautious", "unaware"]
    game.do("skip")
    assert game.state["proposal"] is None


def test_the_check_is_individual_and_has_no_dc_15():
    game = infiltration(ANN, BO, GUARD, rules="dnd2024", stealth_check="group")
    check(game, 11)
    assert awareness(game) == ["unaware"]
    check(game, 10)
    assert awareness(game) == ["cautious"]


def test_starting_it_gives_no_advantage_in_2024():
    game = sneak(scene(ANN, GUARD, rules="dnd2024"), Ann=25)
    game.do("dice initiative Ann=3,19", "infiltrate")
    assert game["Ann"]["initiative"] == 3


def test_keeping_still_makes_no_new_check():
    game = infiltration(ANN, GUARD, still="keep")
    check(game, 4)
    game.do("skip", "total stealth Ann=3", "next")
    assert (game["Ann"]["stealth"], awareness(game)) == (4, ["cautious"])
    game.do("skip", "hide Ann", "next")
    assert (game["Ann"]["stealth"], awareness(game)) == (3, ["alert"])


@pytest.mark.parametrize(("steps", "after"), [("any", ["alert", "aware"]), ("one", ["cautious", "alert"])])
def test_steps_in_a_round(steps, after):
    game = infiltration(ANN, BO, GUARD, steps_per_round=steps)
    check(game, 2)
    check(game, 2)
    assert awareness(game) == after[:1]
    game.do("skip")
    check(game, 2)
    assert awareness(game) == after[1:]


@pytest.mark.parametrize(("roll", "after"), [(12, "cautious"), (13, "alert")])
def test_before_its_first_check_a_sneaker_has_10_plus_stealth(roll, after):
    game = infiltration(f"{GUARD}, awareness: cautious", f"{ANN}, stealth: 3", f"{BO}, stealth: 3")
    game.do(f"total perception Guard={roll}", "next")
    assert awareness(game) == [after], "one roll is one step at most"


def test_the_roll_that_makes_it_aware_locates_all_that_it_beats():
    game = infiltration(f"{GUARD}, awareness: alert", ANN, BO, "Cy, side: party, stealth: 9")
    game.do("total perception Guard=15", "next")
    assert who(game, "hidden_from") == ["Cy"]


def test_an_aware_watcher_locates_whoever_fails_afterwards():
    game = infiltration(ANN, BO, f"{GUARD}, awareness: alert")
    check(game, 2)
    assert who(game, "hidden_from") == ["Bo"]
    check(game, 2)
    assert who(game, "hidden_from") == []


@pytest.mark.parametrize(
    ("fields", "heading", "kind"),
    [
        ("asleep: magical", {}, "sleep"),
        ("awareness: unconscious", {}, "sleep"),
        ("awareness: distracted", {}, "idle"),
        ("effects: [stunned]", {}, "idle"),
        ("awareness: alert", {}, "search"),
        ("awareness: aware", {}, "attack"),
        ("awareness: aware", {"alarm": True}, "alarm"),
        ("awareness: aware, features: [animal]", {"alarm": True}, "attack"),
    ],
)
def test_proposals(fields, heading, kind):
    assert infiltration(f"Guard, {fields}", ANN, **heading).state["proposal"] == {"kind": kind, "to": None}


@pytest.mark.parametrize("ally", ["awareness: alert", "asleep: magical", "effects: [deafened]", "side: wild"])
def test_nobody_calls_when_it_would_rouse_no_ally(ally):
    assert infiltration(f"{GUARD}, awareness: alert", f"Cook, {ally}", ANN).state["proposal"]["kind"] == "search"


def test_an_alarm_rings_once_and_then_the_fight_starts():
    game = infiltration(f"{GUARD}, awareness: aware", "Cook", "Mage, asleep: magical", ANN, alarm=True)
    game.do("next", "skip", "skip")
    assert awareness(game, "Cook", "Mage") == ["alert", "unconscious"]
    check(game, 30)
    assert game.state["proposal"]["kind"] == "attack"
    assert game.do("next").state["phase"] == "combat" and who(game, "surprised") == ["Mage"]


def test_the_gm_can_pick_another_proposal():
    game = infiltration(GUARD, ANN)
    assert "`alarm` is not open" in game.refused("next alarm")
    game.do("total perception Guard=20", "next search")
    assert awareness(game) == ["cautious"]
    game.refused("next search")


def test_a_watcher_calms_down_after_quiet_rounds():
    game = infiltration(f"{ANN}, stealth: 40", f"{GUARD}, awareness: alert", calm_after=2)
    seen = [(turns(game, 2), awareness(game)[0])[1] for _ in range(6)]
    assert seen == ["alert", "cautious", "cautious", "unaware", "unaware", "unaware"]


def test_a_round_with_a_noise_is_not_quiet():
    game = infiltration(f"{ANN}, stealth: 40", f"{GUARD}, awareness: cautious", calm_after=1)
    game.do("noise loud", "next", "next")
    assert awareness(game) == ["cautious"]


def test_two_guards_do_not_keep_each_other_alert_for_ever():
    game = infiltration(GUARD, f"{ANN}, stealth: 40", "Cook", calm_after=3)
    game.do("next", "set Guard awareness alert", "noise loud")
    turns(game, 27)
    assert awareness(game, "Guard", "Cook") == ["unaware", "unaware"]


def test_the_forgiving_preset():
    game = scene(ANN)
    game.do("rule forgiving")
    options = game.encounter.options
    assert (options.still, options.steps_per_round, options.calm_after) == ("keep", "one", 3)


def test_waiting_is_brief_and_stops_at_a_change():
    game = infiltration(f"{ANN}, stealth: 40", GUARD)
    game.do("wait 50")
    assert game.rulings == "50 rounds went by, and nothing changed. It is Ann's turn."
    game.do("total stealth Ann=30", "total stealth Ann=2", "wait 50")
    assert (game.state["round"], game.state["turn"], awareness(game)) == (52, "Guard", ["cautious"])


def test_an_aware_watcher_stays_so_while_it_has_someone_located():
    game = infiltration(ANN, BO, f"{GUARD}, awareness: alert")
    check(game, 2)
    distract(game, "Bo")
    assert awareness(game) == ["aware"]
    game = infiltration(ANN, f"{GUARD}, awareness: aware")
    distract(game)
    assert awareness(game) == ["alert"]


def test_a_distraction_gives_disadvantage_only_until_the_watchers_turn_ends():
    game = infiltration(ANN, f"{GUARD}, awareness: cautious")
    distract(game)
    check(game, 6)
    game.do("next")
    assert awareness(game) == ["unaware"]
    check(game, 6)
    assert awareness(game) == ["cautious"]


def test_a_sleeper_cannot_be_distracted():
    assert "not awake" in infiltration(ANN, f"{GUARD}, asleep: natural").refused("distract Ann Guard")


def test_a_distracted_watcher_pays_attention_once_it_fights():
    game = infiltration(f"{GUARD}, awareness: distracted", ANN, rehide="passive")
    game.do("start", "next", "total stealth Ann=8", "hide Ann")
    assert game["Ann"]["hidden_from"] == []


@pytest.mark.parametrize(("answer", "after"), [("yes", "alert"), ("set Guard asleep false", "alert"), ("no", None)])
def test_the_gm_says_whether_a_magical_sleeper_wakes(answer, after):
    game = infiltration(ANN, f"{GUARD}, asleep: magical")
    game.do("shake Ann Guard")
    assert prompts(game) == [("wake", "Guard", None)] and game["Guard"]["conditions"] == ["unconscious"]
    game.do(answer)
    assert awareness(game) == [after or "unconscious"] and not prompts(game)


@pytest.mark.parametrize(
    ("lines", "after"),
    [
        (["noise whisper"], "unaware"),
        (["noise whisper 10"], "cautious"),
        (["noise speech"], "cautious"),
        (["noise speech 35"], "unaware"),
        (["noise loud 120"], "cautious"),
        (["noise loud 125"], "unaware"),
        (["shout Ann"], "cautious"),
        (["cast Ann sleep"], "cautious"),
        (["cast Ann sleep silent"], "unaware"),
        (["effect Ann silenced", "cast Ann sleep"], "unaware"),
        (["effect Ann silenced", "noise loud by Ann"], "unaware"),
        (["effect Guard deafened", "noise loud"], "unaware"),
        (["set Guard awareness alert", "noise loud"], "alert"),
    ],
)
def test_noises(lines, after):
    game = infiltration(ANN, GUARD)
    game.do(*lines)
    assert awareness(game) == [after] and game["Ann"]["hidden_from"] == ["Guard"]


def test_in_2024_casting_aloud_gives_the_caster_away():
    game = infiltration(ANN, GUARD, rules="dnd2024")
    game.do("cast Ann sleep")
    assert game["Ann"]["hidden_from"] == []


@pytest.mark.parametrize(("quiet", "after"), [(False, "unconscious"), (True, "cautious")])
def test_a_takedown_is_as_loud_as_speech(quiet, after):
    game = infiltration(ANN, GUARD, "Cook", "Cat, passive_perception: 20, asleep: natural", quiet=quiet)
    game.do("attack Ann Guard")
    assert awareness(game, "Cook", "Cat") == ["cautious", after] and "Cook" in game["Ann"]["hidden_from"]


def test_a_silenced_watcher_rouses_nobody():
    game = infiltration(f"{GUARD}, awareness: alert, effects: [silenced]", "Cook", ANN)
    game.do("next call")
    assert awareness(game, "Cook") == ["unaware"]


def test_the_fight_can_roll_afresh():
    game = infiltration(ANN, GUARD, keep_initiative=False)
    assert game.do("total initiative Ann=1 Guard=2", "start").state["order"] == ["Guard", "Ann"]


def test_in_2024_only_the_surprised_roll_again():
    game = infiltration(GUARD, "Cook, awareness: alert", ANN, rules="dnd2024")
    game.do("dice initiative Guard=19,2", "start")
    assert [game[name]["initiative"] for name in game.state["order"]] == [28, 26, 2]


def test_a_watcher_that_was_waiting_keeps_its_roll_for_the_fight():
    game = infiltration(ANN, GUARD, "Cook, reserve: true")
    game.do("total initiative Cook=29", "join Cook", "start")
    assert game.state["order"] == ["Ann", "Cook", "Guard"]


def test_an_ambush_goes_by_awareness():
    game = infiltration(f"{GUARD}, awareness: alert", ANN)
    assert "it is alert" in game.refused("ambush party")
    game.refused("ready Ann")


@pytest.mark.parametrize(("cook", "phase"), [("awareness: cautious", "stealth"), ("awareness: aware", "exploring")])
def test_after_the_fight_it_resumes_if_anyone_is_left_to_fool(cook, phase):
    game = infiltration(ANN, GUARD, f"Cook, {cook}")
    assert game.do("start", "damage Guard 11 knockout", "end").state["phase"] == phase
    assert awareness(game, "Cook") == [cook.split()[1]]
