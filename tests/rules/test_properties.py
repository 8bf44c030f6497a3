"""What holds whatever is typed, in every rule set, with and without a map, and whoever rolls the players' dice.

Set AMBUSCADE_SEEDS to a larger number for a longer search.
"""

import json
import os
from collections import Counter
from itertools import product
from random import Random

import pytest
from random_play import EDITS, crowded_scene, filled, likely_line, mangled_line

from ambuscade import Table
from ambuscade.commands import complete
from ambuscade.rulesets import RULE_SETS

SEEDS = range(int(os.environ.get("AMBUSCADE_SEEDS", "1")))
TABLES = list(product(RULE_SETS, (False, True), ("app", "ask")))

pytestmark = pytest.mark.parametrize(
    "table", TABLES, ids=[f"{rules}-{'map' if mapped else 'no map'}-{dice}" for rules, mapped, dice in TABLES]
)


def steps(table, salt, length=60, folder=None):
    """Plays on at random. Gives the game, the line, its reply and the encounter as it was before."""
    for seed in SEEDS:
        game = crowded_scene(seed * 10 + salt, *table, campaign=folder and folder / f"{seed}.db")
        random = Random(f"{seed} {salt} {table}")
        with game.table:
            for number in range(1, length + 1):
                before = game.encounter
                # Left to chance, some games would never come to blows.
                is_overdue = number % 15 == 0 and before.phase != "combat"
                line = ("confirm" if before.pending else "start") if is_overdue else likely_line(random, before)
                print(seed, line)
                yield game, line, game.table.run(line), before


def with_dice(game, line):
    """Runs a line to its end, rolling for the players."""
    reply = game.table.run(line)
    return game.do("confirm") if reply.ok and game.encounter.pending else reply


def is_previewed(encounter):
    return bool(encounter.pending and encounter.pending.preview)


def test_a_refusal_changes_nothing_and_undo_then_redo_is_the_identity(table):
    """A preview is a draft of one step. Its changes are undone one by one, and once confirmed it is undone whole."""
    outcomes, settled = Counter(), None
    for game, line, reply, before in steps(table, 0):
        after, settled = game.encounter, settled if is_previewed(before) else before
        outcomes[reply.ok] += 1
        if not reply.ok:
            assert after == before and not game.table.can_redo
        elif is_previewed(after):
            assert game.do("undo").encounter == before
            game.do(line)
        elif is_previewed(before) and line == "cancel":
            assert after == settled
        else:
            assert game.do("undo").encounter == settled
            assert game.do("redo").encounter == after
    assert outcomes[True] > outcomes[False] > 0


def test_a_reopened_campaign_equals_the_live_one(table, tmp_path):
    for number, (game, *_) in enumerate(steps(table, 1, length=40, folder=tmp_path), 1):
        if number % 20 == 0:
            with Table.open(campaign=game.table.campaign.path, save=False) as reopened:
                assert reopened.encounter == game.encounter
                assert reopened.look().as_json() == game.table.look().as_json()
                assert reopened.run("undo").encounter == game.do("undo").encounter


def owed_a_turn(encounter):
    """Places that nothing in the rules passes over."""
    return {
        key
        for key, place in encounter.places.items()
        if place.kind == "turn"
        and not (one := encounter.creatures[place.creature]).is_dead
        and not encounter.part_of(one).surprise
    }


def test_nobody_gains_or_loses_a_turn_through_an_edit(table):
    rounds = 0
    for seed in SEEDS:
        game, random = crowded_scene(seed * 10 + 2, *table), Random(f"{seed} {table}")
        game.do("rule skip_surprised false")
        with_dice(game, "sneak party")
        starts = ["start", "ambush party", "start walking", "infiltrate"]
        assert any(with_dice(game, line).ok for line in random.sample(starts, len(starts)))
        had, owed = [game.encounter.turn.key], owed_a_turn(game.encounter)
        for _ in range(60):
            before = game.encounter
            line = filled(random.choice(EDITS), random, before) if random.random() < 0.4 else "skip"
            print(seed, line)
            with_dice(game, line)
            after = game.encounter
            if not (before.turn and after.turn):
                break
            passes = line == "skip" or before.turn.key not in after.places
            if not passes:
                assert (after.turn, after.round) == (before.turn, before.round)
            owed &= owed_a_turn(after)
            if after.round != before.round:
                assert owed <= set(had)
                had, owed, rounds = [], owed_a_turn(after), rounds + 1
            if passes:
                assert after.turn.key not in had
                had.append(after.turn.key)
    assert rounds


def test_an_edit_ticks_no_effect_and_restores_no_reaction(table):
    random, edits = Random(str(table)), 0
    for game, *_ in steps(table, 3, length=40):
        before = game.encounter
        if before.turn and not before.pending and game.table.run(filled(random.choice(EDITS), random, before)).ok:
            after, edits = game.encounter, edits + 1
            # Removing a creature ends the spell that it was concentrating on, and with its turn it passes the turn.
            gone = [one for one in before.creatures.values() if one.id not in after.creatures]
            if before.turn.key in after.places and not any(one.concentration for one in gone):
                for was in (one for one in before.creatures.values() if one not in gone):
                    now = after.creatures[was.id]
                    assert now.effects == was.effects
                    assert after.part_of(now).reactions_spent == before.part_of(was).reactions_spent
            game.do("undo")
    assert edits


def test_surprise_always_ends(table):
    checked = 0
    for game, _, reply, before in steps(table, 4, length=80):
        now = game.encounter
        if (
            reply.ok
            and now.turn
            and not now.pending
            and now.fight.order != before.fight.order
            and now.phase == "combat"
        ):
            played = len(game.table.log())
            # A latecomer's first turn may be in the next round.
            while game.encounter.round < now.round + 2 and any(
                game.encounter.part_of(one).surprise for one in game.encounter.living
            ):
                assert with_dice(game, "next").ok
            assert not any(game.encounter.part_of(one).surprise for one in game.encounter.living)
            game.do(*["undo"] * (len(game.table.log()) - played))
            checked += 1
    assert checked


def test_the_players_learn_nothing_of_a_secret_creature_or_from_an_unseen_turn(table):
    for game, line, reply, before in steps(table, 5):
        after = game.encounter
        if (lurker := after.named("Lurker")) and lurker.marks.secret and lurker.id not in after.knowledge.labels:
            assert "Lurker" not in json.dumps([reply.players, game.table.look(seat="Ann").players])
        passed = line == "next" and reply.ok and after.phase == before.phase == "combat" and not after.pending
        if passed and after.turn.creature not in after.knowledge.seen == before.knowledge.seen:
            assert game.do("undo").players == game.do("redo").players


def test_no_line_raises(table):
    random = Random(str(table))
    for game, *_ in steps(table, 6, length=40):
        for seat in (None, None, "Ann"):
            line = mangled_line(random, game.encounter)
            print(seat, ascii(line))
            complete(game.encounter, line[: random.randint(0, len(line))], game.table.bestiary)
            reply = game.table.run(line, seat=seat)
            assert reply.ok or reply.error
            json.dumps(reply.as_json(), ensure_ascii=False, allow_nan=False).encode()
