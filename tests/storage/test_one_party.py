"""The campaign is the party's one home, whichever encounter is played."""

from random import Random

import pytest
from playing import Game, play

from ambuscade import Table
from ambuscade.content.characters import ready_made_party
from ambuscade.formats.importers import read_creatures
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import quoted
from ambuscade.storage.importing import save

PARTY = "creatures: [{name: Wren, side: party, hp: 27}, {name: Borin, side: party, hp: 30}, {name: Orc}]"
CAVE = b"name: The cave\ncreatures: [{name: Ogre, hp: 59}]"
A, B = 1, 2


@pytest.fixture
def game():
    """Two prepared encounters, with A on the table."""
    game = play(PARTY)
    game.table.open_scene_text(CAVE)
    game.table.resume(A)
    return game


def at(game, encounter_id, *lines):
    game.table.resume(encounter_id)
    game.do(*lines)
    return game


def kept_hp(game, name="Wren"):
    return game.table.campaign.member(name).hp


def test_wounds_reach_an_encounter_that_was_prepared_earlier(game):
    game.do("start", "damage Wren 12", "end")
    assert at(game, B)["Wren"]["hp"] == 15
    game.do("damage Wren 2")
    assert (kept_hp(game), at(game, A)["Wren"]["hp"]) == (13, 13)


def test_death_levels_names_and_house_rules_reach_it_and_its_duplicate(game):
    copy = game.table.duplicate(B)
    game.do("damage Borin 99", "set Wren hp 33", "set Wren name Jenny", "rule ties rolloff", "plan Jenny")
    for other in (B, copy):
        assert "dead" in at(game, other)["Borin"]["conditions"]
        assert (game["Jenny"]["hp"], game.encounter.options.ties, game.encounter.plan) == (33, "rolloff", (1,))
        assert (list(game.state["creatures"]), game.table.can_undo) == (["Jenny", "Borin", "Ogre"], False)


def test_newcomers_come_and_leavers_go_but_one_left_out_stays_out(game):
    at(game, B, "remove Borin")
    game.table.campaign.keep(party=[Sheet.of({"name": "Pip"})])
    game.table.campaign.forget(party=["Wren"])
    assert list(game.state["creatures"]) == ["Ogre", "Pip"]
    assert list(at(game, A).state["creatures"]) == ["Borin", "Orc"]


def test_a_fight_that_was_left_adds_its_blows_and_takes_the_party_up_when_it_ends(game):
    game.do("start", "damage Wren 12")
    at(game, B).table.campaign.rest()
    game.do("damage Wren 2")
    assert at(game, A, "damage Wren 3")["Wren"]["hp"] == 12
    assert (kept_hp(game), game.do("end").state["creatures"]["Wren"]["hp"]) == (22, 22)


def test_undoing_an_old_blow_spares_the_wounds_that_came_later(game):
    game.do("damage Wren 12")
    at(game, B, "damage Wren 2")
    assert (at(game, A, "undo")["Wren"]["hp"], at(game, A, "redo")["Wren"]["hp"]) == (25, 13)
    game.table.campaign.rest()
    at(game, B, "damage Wren 5")
    assert (at(game, A, "undo")["Wren"]["hp"], at(game, A, "redo")["Wren"]["hp"]) == (22, 22)


def test_a_scene_s_figures_and_options_are_for_that_encounter_alone(game):
    game.do("damage Wren 4")
    old = game.table.open_scene_text(b"options: {ties: dex}\ncreatures: [{name: Wren, side: party, hp: 10, ac: 12}]")
    assert (game["Wren"]["hp"], kept_hp(game), game.table.campaign.member("Wren").sheet.ac) == (6, 23, None)
    game.do("damage Wren 1", "set Wren ac 13")
    at(game, A, "rule ties rolloff", "rule squad_size 5", "set Wren speed 25")
    wren = at(game, old).encounter.named("Wren")
    assert (wren.hp, wren.sheet.ac, wren.sheet.speed, kept_hp(game)) == (5, 13, 25, 22)
    assert game.table.campaign.member("Wren").sheet.ac is None
    assert (game.encounter.options.ties, game.encounter.options.squad_size) == ("dex", 5)


def test_a_sheet_of_a_few_columns_changes_only_those(game):
    armed = {"name": "Wren", "hp": 27, "dex": 18, "stealth": 7, "actions": [{"name": "Rapier", "attack": 6}]}
    game.table.campaign.keep(party=[Sheet.of(armed)])
    save(game.table.campaign, read_creatures(b"Name,HP\nWren,33", "dnd2014").creatures)
    assert game.table.campaign.member("Wren").sheet == Sheet.of(armed | {"hp": 33})


def test_a_name_with_low_quotes_can_be_typed(game):
    game.table.campaign.rename("Wren", "Wren „die Flinke“")
    game.do(f"damage {quoted('Wren „die Flinke“')} 2")
    assert kept_hp(game, "Wren „die Flinke“") == 25


def test_lasting_effects_and_hit_dice_go_with_the_party_and_time_runs_on(game):
    game.do("damage Wren 20", "rest short", "hitdie Wren 5", "effect Wren cursed", "effect Borin brave for 100")
    game.do("effect Borin prone", "pass 40 rounds")
    at(game, B, "pass 59 rounds")
    assert (game["Wren"]["conditions"], game["Borin"]["conditions"]) == (["cursed"], ["brave"])
    assert "no hit dice left" in at(game, B, "rest short").refused("hitdie Wren")
    assert at(game, A)["Borin"]["conditions"] == ["prone"]
    assert at(game, B, "undo")["Borin"]["conditions"] == ["brave"]


def test_a_scene_s_effects_and_a_familiar_stay_in_their_encounter(game):
    scene = b"creatures: [{name: Wren, side: party, effects: [invisible]}, {base: Owl, owner: Wren}]"
    own = game.table.open_scene_text(scene)
    game.do("add Wolf owner=Wren", "effect Wren cursed")
    assert (list(at(game, B).state["creatures"]), game["Wren"]["conditions"]) == (["Wren", "Borin", "Ogre"], ["cursed"])
    assert at(game, own)["Wren"]["conditions"] == ["invisible", "cursed"]
    game.table.open_scene_text(game.table.export().data)
    assert game.encounter.named("Wolf").owner == game.encounter.named("Wren").id


@pytest.mark.parametrize(("rules", "hp"), [("dnd2014", 27), ("pf1", 10)])
def test_a_long_rest_is_the_rule_set_s_own(game, rules, hp):
    game.do("set Wren level 3", "damage Wren 20")
    game.table.campaign.rest(rules)
    assert game["Wren"]["hp"] == hp


def test_an_ally_called_wolf_is_not_every_wolf(game):
    game.do("add Wolf side=party npc=true hp=40", "add Wolf count=3")
    assert [one.hp for one in game.encounter.creatures.values() if one.kind == "Wolf"] == [40, 11, 11, 11]


def test_a_member_who_joins_a_fight_late_brings_her_wounds(game):
    game.do("damage Wren 12")
    assert at(game, B, "remove Wren", "start", "add Wren side=party", "damage Wren 1")["Wren"]["hp"] == 14
    assert kept_hp(game) == 14


def test_an_encounter_is_prepared_beside_the_one_on_the_table(game):
    game.table.prepare(B)
    aside = Game(game.table.preparing)
    aside.do("add Goblin", "damage Wren 3")
    assert (game.table.encounter_id, list(game.state["creatures"]), game["Wren"]["hp"]) == (
        A,
        ["Wren", "Borin", "Orc"],
        24,
    )
    assert game.do("damage Wren 1").ok and aside["Wren"]["hp"] == 23
    assert "Goblin" in at(game, B).state["creatures"]
    assert game.table.preparing is game.table and not aside.table.run("damage Wren 1").ok


class Evenings:
    """Plays at random, and keeps its own count of each character's maximum and wounds."""

    def __init__(self, table, dice):
        self.table, self.dice, self.game = table, dice, Game(table)
        self.maximum, self.wounds = {"Wren": 900, "Borin": 800}, {"Wren": 0, "Borin": 0}
        table.campaign.keep(party=[Sheet.of({"name": name, "hp": hp}) for name, hp in self.maximum.items()])
        self.files, self.following = [CAVE], {table.open_scene_text(CAVE)}

    def someone(self):
        return self.dice.choice(list(self.maximum))

    def is_fighting(self):
        return self.table.encounter.phase != "exploring"

    def hurt(self):
        name, amount = self.someone(), self.dice.randint(1, 9)
        self.game.do(f"damage {name} {amount}")
        self.wounds[name] += amount

    def heal(self):
        name = self.someone()
        if amount := min(self.wounds[name], self.table.encounter.named(name).health.wounds, 3):
            self.game.do(f"heal {name} {amount}")
            self.wounds[name] -= amount

    def change_mind(self):
        self.game.do(f"damage {self.someone()} 7", "undo", "redo", "undo")

    def fight(self):
        self.game.do(*(["end"] if self.is_fighting() else ["preview start", "confirm"]))

    def rest(self):
        self.table.campaign.rest()
        self.wounds = dict.fromkeys(self.wounds, 0)

    def level_up(self):
        name = self.someone()
        self.maximum[name] += 5
        save(self.table.campaign, read_creatures(f"Name,HP\n{name},{self.maximum[name]}".encode(), "dnd2014").creatures)

    def save_scene(self):
        self.files.append(self.table.export().data)

    def open_scene(self):
        file = self.dice.choice(self.files)
        opened = self.table.open_scene_text(file)
        self.following |= {opened} if file is CAVE else set()

    def duplicate(self):
        copy = self.table.duplicate(self.table.encounter_id)
        self.following |= {copy} if self.table.encounter_id in self.following else set()

    def resume(self):
        self.table.resume(self.dice.choice(sorted(one.id for one in self.table.encounters())))

    def check(self):
        for name, maximum in self.maximum.items():
            member, creature = self.table.campaign.member(name), self.table.encounter.named(name)
            assert (member.sheet.hp, member.health.wounds) == (maximum, self.wounds[name])
            if not self.is_fighting():
                assert creature.health.wounds == self.wounds[name]
                assert creature.sheet.hp == maximum or self.table.encounter_id not in self.following


@pytest.mark.parametrize("seed", range(12))
def test_the_party_never_loses_a_wound_or_a_level(seed):
    dice = Random(seed)
    with Table.open(seed=seed) as table:
        evenings = Evenings(table, dice)
        rare = ("heal", "change_mind", "rest", "level_up", "save_scene", "open_scene", "duplicate")
        for happening in dice.choices([*rare, *("hurt", "fight", "resume") * 3], k=70):
            getattr(evenings, happening)()
            evenings.check()


SPELLS = (
    *('cast Ysolde "mage armor" on Ysolde', "cast Dagna bless on Pim Harrek", "cast Dagna aid on Pim", "apply"),
    *(
        'cast Dagna "pass without trace" on Pim Dagna',
        'cast Ysolde "hold person" on Bandit',
        "clear Dagna concentrating",
    ),
    *(
        'cast Ysolde "conjure animals"',
        'use Harrek "second wind"',
        "effect Pim exhaustion",
        "damage Dagna 9",
        "save Dagna",
    ),
)
AROUND_THEM = (
    *(
        "start",
        "preview start",
        "confirm",
        "cancel",
        "next",
        "end",
        "end",
        "pass 5 rounds",
        "pass 2 hours",
        "rest long",
    ),
    *("damage Pim 30", "heal Pim 8", "remove Harrek", "add Harrek side=party", "set Pim name Pip", "set Pip name Pim"),
    *("undo", "undo", "redo", "apply"),
)


@pytest.fixture
def adventurers():
    game = Game(Table.open(seed=1))
    game.table.campaign.keep(party=ready_made_party(5, "dnd2014"))
    for _ in (A, B):
        game.table.open_scene_text(b"creatures: [{base: Bandit}]")
    return at(game, A)


def test_slots_and_a_spell_that_is_concentrated_on_go_to_the_next_encounter(adventurers):
    game = adventurers
    game.do('cast Dagna "pass without trace" on Pim', "apply", "pass 50 minutes")
    at(game, B)
    assert (game["Dagna"]["slots"]["2"], game["Dagna"]["conditions"].count("concentrating")) == (2, 1)
    game.do("dice stealth Pim=5", "sneak Pim")
    assert game["Pim"]["stealth"] == 5 + game.encounter.named("Pim").sheet.stealth + 10
    game.do("pass 10 minutes")
    assert (at(game, A)["Pim"]["conditions"], game["Dagna"]["conditions"]) == ([], [])


@pytest.mark.parametrize("seed", range(6))
def test_what_is_shown_is_what_would_be_reopened_and_redo_mends_an_undo(adventurers, seed):
    table, dice = adventurers.table, Random(seed)
    for line in dice.choices([*SPELLS, *AROUND_THEM, *["elsewhere"] * 4], k=60):
        if line == "elsewhere":
            table.resume(A + B - table.encounter_id)
        elif table.run(line).ok:
            shown = table.encounter, table.campaign.party()
            if line not in ("undo", "cancel") and not table.encounter.pending:
                Game(table).do("undo", "redo")
            table.resume(table.encounter_id)
            assert (table.encounter, table.campaign.party()) == shown, line
