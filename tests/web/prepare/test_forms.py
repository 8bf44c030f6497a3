"""The routes behind the pages, without a browser."""

import pytest

from ambuscade.web.prepare.files import uploads

SCENE = """
name: Ford
creatures:
  - {name: Wren, side: party, hp: 20}
  - {base: Goblin, count: 2}
"""
WREN, GOBLIN = "/prepare/creature?id=1", "/prepare/creature?id=2"


def done(served, path, body=None):
    reply = served.post(path, body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def refused(served, path, body=None):
    before = served.table.encounter, served.table.campaign.party(), served.table.campaign.creatures()
    reply = served.post(path, body)
    assert reply.status_code == 422
    assert (served.table.encounter, served.table.campaign.party(), served.table.campaign.creatures()) == before
    return reply.json()["error"]


def uploaded(served, **files):
    for name, data in files.items():
        content = data.encode() if isinstance(data, str) else data
        assert served.post(f"/prepare/uploads/1?name={name}", content=content).status_code == 200
    return "/prepare/uploads/1"


def named(served, name):
    return served.table.encounter.named(name)


def test_it_is_all_for_the_gm_alone(serve):
    served = serve(SCENE)
    for path in (
        "",
        "/encounter",
        "/party",
        "/bestiary",
        "/dialog/creature?id=2",
        "/dialog/roll20",
        "/download/backup",
    ):
        assert [served.get(f"/prepare{path}", who).status_code for who in ("gm", "Wren", "tv")] == [200, 403, 403]
    for path in ("encounters", "creature?id=1", "options", "party/rest", "uploads/1?name=a", "uploads/1/restore"):
        assert served.post(f"/prepare/{path}", {}, "Wren").status_code == 403


def test_figures_that_follow_from_a_changed_one_move_with_it(serve):
    served = serve(SCENE)
    done(served, GOBLIN, {"name": "Goblin 1", "dex": "18", "initiative": "+2", "stealth": "+5", "ac": "", "all": True})
    sheet = named(served, "Goblin 2").sheet
    assert (sheet.initiative, sheet.stealth, sheet.skills["stealth"], sheet.ac) == (4, 5, 5, None)
    served.do("undo")
    assert named(served, "Goblin 2").sheet.dex == 14


def test_a_form_that_changes_nothing_makes_no_step(serve):
    served = serve(SCENE)
    form = {
        "name": "Goblin 1",
        "hp": "7",
        "stealth": "+6",
        "features": ["nimble-escape"],
        "asleep": "",
        "secret": False,
    }
    done(served, GOBLIN, form)
    assert not served.table.can_undo


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"hp": "lots", "secret": True}, "`lots` is not a whole number"),
        ({"name": "Wren", "hp": "9"}, "already somebody called Wren"),
        ({"name": " "}, "cannot be empty"),
        ({"has_actions": "", "action.0.name": "Bite", "action.0.damage": "a lot"}, "Bite: `a lot` is neither"),
        ({"has_actions": "", "action.0.damage": "1d6"}, "a name"),
    ],
)
def test_a_bad_form_changes_nothing(serve, form, reason):
    assert reason in refused(serve(SCENE), GOBLIN, form)


def test_a_pathfinder_attack_is_taken_as_it_is_printed(serve):
    served = serve(SCENE)
    typed = {"action.0.name": "Dagger", "action.0.attack": "+6/+1", "action.0.damage": "1d4+1/19–20/×3"}
    done(served, GOBLIN, {"has_actions": "", **typed})
    (dagger,) = named(served, "Goblin 1").sheet.actions
    assert (dagger.attack, dagger.iteratives, dagger.damage, dagger.threat) == (6, (1,), "1d4+1", (19, 3))


def test_a_form_keeps_what_it_does_not_show_of_an_action(serve):
    served = serve("creatures: [{base: Giant Spider}]")
    actions = named(served, "Giant Spider").sheet.actions
    index, bite = next((index, one) for index, one in enumerate(actions) if one.riders)
    done(served, WREN, {"has_actions": "", "action.0.name": "Fangs", "action.0.attack": "+9", "action.0.was": index})
    assert named(served, "Giant Spider").sheet.actions == (bite.model_copy(update={"name": "Fangs", "attack": 9}),)


def test_spells_slots_level_and_defences_are_edited(serve):
    served = serve(SCENE)
    spells = {"has_spells": "", "spell.0.name": "Fireball", "spell.1.name": "Misty Step", "spell.1.uses": "1/Day"}
    done(
        served, WREN, {**spells, "slot.3": "2", "slot.4": "", "level": "5", "spell_dc": "", "resistances": "fire, cold"}
    )
    sheet = served.table.campaign.member("Wren").sheet
    assert (sheet.spells, sheet.innate["Misty Step"].uses, sheet.slots) == (("Fireball",), "1/Day", {3: 2})
    assert (sheet.level, sheet.spell_dc, sheet.resistances) == (5, None, ("fire", "cold"))
    assert "write its uses as" in refused(served, WREN, spells | {"spell.1.uses": "twice"})


def test_a_creature_is_put_in_a_group_and_taken_out(serve):
    served = serve(SCENE)
    done(served, GOBLIN, {"group": "Great Hall", "all": True})
    done(served, GOBLIN, {"group": ""})
    assert [named(served, name).group for name in ("Goblin 1", "Goblin 2")] == ["", "great-hall"]


def test_a_total_that_was_typed_does_not_move_with_dex(serve):
    served = serve(SCENE)
    done(served, WREN, {"stealth": "+7"})
    done(served, WREN, {"dex": "16", "stealth": "+7", "initiative": "+0"})
    assert (named(served, "Wren").sheet.stealth, named(served, "Wren").sheet.initiative) == (7, 3)


def test_a_change_to_a_homebrew_creature_asks_about_its_other_place(serve):
    served = serve(SCENE)
    done(served, "/prepare/creature?add=true", {"name": "Snik", "hp": "12"})
    assert "Only this encounter" in done(served, "/prepare/creature?id=4", {"hp": "20", "has_actions": ""})["dialog"]
    assert "This Snik differs" in served.get("/prepare/encounter").text
    done(served, "/prepare/own/match", {"name": "Snik", "figures": "encounter"})
    assert served.table.campaign.creature("Snik").hp == 20
    assert "Only later ones" in done(served, "/prepare/creature?name=Snik", {"hp": "25", "has_actions": ""})["dialog"]
    assert named(served, "Snik").hp == 20
    done(served, "/prepare/own/match", {"name": "Snik", "figures": "kept"})
    assert (named(served, "Snik").hp, "differs" in served.get("/prepare/encounter").text) == (25, False)


def test_a_new_encounter_has_the_rule_set_last_chosen_and_is_not_shown_to_the_players(serve):
    served = serve(SCENE)
    done(served, "/prepare/setting", {"rules": "dnd2024"})
    served.table.open_scene_text(b"name: One-shot\nrules: pf1")
    done(served, "/prepare/encounters")
    done(served, "/prepare/add?preparing=1", {"counts": {"Ogre": 1}})
    assert served.post("/api/commands?preparing=1", {"line": "damage Wren 2"}, "Wren").status_code == 403
    prepared = served.table.preparing.encounter
    assert (prepared.rules, bool(prepared.named("Ogre")), served.table.encounter.name) == ("dnd2024", True, "One-shot")
    assert "The players still see" in served.get("/prepare/encounter").text


@pytest.mark.parametrize(
    ("terms", "party", "hp"),
    [
        ({"newcomers": "join", "figures": "party"}, ["Wren", "Pip"], 20),
        ({"newcomers": "visit", "figures": "scene"}, ["Wren"], 9),
    ],
)
def test_a_scene_s_characters_wait_for_the_gm_s_word(serve, terms, party, hp):
    served = serve(SCENE)
    batch = uploaded(served, old="creatures: [{name: Wren, side: party, hp: 9}, {name: Pip, side: party}]")
    assert "Pip is not in your party" in done(served, f"{batch}/open")["dialog"]
    assert len(served.table.encounters()) == 1
    done(served, f"{batch}/open", terms)
    campaign = served.table.campaign
    assert ([member.name for member in campaign.party()], campaign.member("Wren").hp) == (party, 20)
    assert served.table.preparing.encounter.named("Wren").hp == hp


def test_only_a_backup_may_be_larger_than_other_uploads(serve, monkeypatch):
    served = serve(SCENE)
    backup = served.get("/prepare/download/backup").content
    monkeypatch.setattr(uploads, "BYTES", len(backup) // 2)
    assert served.post("/prepare/uploads/1?name=a", content=b"x" + backup).status_code == 413
    served.do("damage Wren 3")
    done(served, uploaded(served, backup=backup) + "/restore")
    assert named(served, "Wren").hp == 20


def test_a_sleeper_wakes_to_the_step_that_the_form_shows(serve):
    served = serve(SCENE, "set Goblin1 asleep natural")
    done(served, GOBLIN, {"asleep": "", "awareness": "unaware"})
    assert named(served, "Goblin 1").awareness == "unaware"
    done(served, GOBLIN, {"asleep": "magical", "awareness": "alert"})
    assert (named(served, "Goblin 1").asleep, named(served, "Goblin 1").watch.awareness) == ("magical", "alert")


def test_the_rules_hear_of_changes_in_mid_fight(serve):
    served = serve(SCENE, "start", "damage Wren 15")
    done(served, GOBLIN, {"features": ["lair-actions"]})
    done(served, "/prepare/creature?id=3", {"reserve": True})
    done(served, WREN, {"hp": "10"})
    assert set(served.table.encounter.places) == {"1", "2", "2:lair"}
    assert named(served, "Wren").hp == 1
    assert "cannot change in the middle" in refused(served, "/prepare/setting", {"rules": "pf1"})


def test_a_creature_made_from_another_is_added_and_kept(serve):
    served = serve(SCENE)
    done(served, "/prepare/creature?base=Wolf&add=true", {"name": "Wolf", "hp": "11"})
    assert (named(served, "Wolf").hp, served.table.campaign.creatures()) == (11, [])
    form = {"name": "Snik", "hp": "12", "count": "2", "side": "foes", "secret": True, "asleep": "", "lantern": "0"}
    done(served, "/prepare/creature?base=Goblin&add=true", form)
    assert (named(served, "Snik 2").sheet.stealth, named(served, "Snik 2").marks.secret) == (6, True)
    assert served.table.campaign.creature("Snik").hp == 12
    assert "already among your creatures" in refused(served, "/prepare/creature", form)


@pytest.mark.parametrize(("lines", "in_encounter"), [((), "Wrenna"), (("start",), "Wren")])
def test_the_party_page_reaches_an_encounter_only_before_its_fight(serve, lines, in_encounter):
    served = serve(SCENE, "damage Wren 5", *lines)
    done(served, "/prepare/creature?kept=party&name=Wren", {"name": "Wrenna", "hp": "30"})
    assert [(member.name, member.hp) for member in served.table.campaign.party()] == [("Wrenna", 25)]
    assert named(served, in_encounter).hp == (15 if lines else 25)
    if lines:
        assert "Nobody can rest in the middle" in refused(served, "/prepare/party/rest")
        served.do("end")
        assert named(served, "Wrenna").hp == 25
    done(served, "/prepare/party/rest")
    assert (served.table.campaign.member("Wrenna").hp, named(served, "Wrenna").hp) == (30, 30)


@pytest.mark.parametrize(("lines", "hp"), [((), 28), (("start",), 20)])
def test_a_level_up_makes_no_duplicate_and_spares_a_fight(serve, lines, hp):
    served = serve(SCENE, *lines)
    batch = uploaded(served, party="Name,HP\nwren,28\nBo,9\n")
    assert "Updated" in done(served, f"{batch}/preview", [])["html"]
    assert served.table.campaign.member("Wren").hp == 20
    done(served, f"{batch}/import", [])
    assert [member.hp for member in served.table.campaign.party()] == [28, 9]
    assert (named(served, "Wren").hp, bool(named(served, "Bo"))) == (hp, not lines)


def test_a_wrong_file_spoils_no_other(serve):
    served = serve(SCENE)
    batch = uploaded(served, sheet=b"%PDF-1.7", rats="Name,HP\nRat King,28\nRatling,2\n")
    assert "This is a PDF" in done(served, f"{batch}/preview", [])["html"]
    done(served, f"{batch}/import", [{}, {"side": "foes", "left_out": ["Ratling"]}])
    assert [sheet.name for sheet in served.table.campaign.creatures()] == ["Rat King"]
    assert served.get("/prepare/bestiary").text.split('data-id="')[1].startswith("Rat King")
    assert "no longer held" in refused(served, f"{batch}/import", [])


@pytest.mark.parametrize(
    ("query", "first"),
    [("words=wolves", "Wolf"), ("words=red+drag&challenge=10", "Young Red Dragon"), ("kind=undead", "Skeleton")],
)
def test_search(serve, query, first):
    assert serve(SCENE).get(f"/prepare/bestiary?{query}").text.split('"')[1] == first


def test_pathfinder_lists_the_perception_bonus(serve):
    served = serve(SCENE)
    assert 'name="passive_perception" value="9"' in served.get("/prepare/encounter").text
    done(served, "/prepare/setting", {"rules": "pf1"})
    assert 'name="perception" value="-1"' in served.get("/prepare/encounter").text


def test_options_without_an_encounter_are_the_campaigns(serve):
    served = serve()
    done(served, "/prepare/presets/forgiving")
    done(served, "/prepare/options", {"squad_size": "5", "facing": False})
    done(served, "/prepare/encounters")
    options = served.table.encounter.options
    assert (options.calm_after, options.squad_size, options.facing) == (3, 5, False)
    assert "whole number" in refused(served, "/prepare/options", {"facing": True, "earshot": "far"})


def test_a_saved_scene_is_known_by_its_content_and_opens_again(serve):
    served = serve(SCENE)
    saved = served.get("/prepare/download/scene")
    assert done(served, uploaded(served, download=saved.content) + "/open") == {"go": "/prepare/encounter"}
    assert [(one.name, one.creatures) for one in served.table.encounters()] == [("Ford", 3)] * 2


def test_a_scene_cannot_name_a_file_on_the_laptop(serve, tmp_path):
    served = serve(SCENE)
    (tmp_path / "camp.dd2vtt").write_text("{}", encoding="utf-8")
    batch = uploaded(served, scene=f"map: {{file: '{tmp_path / 'camp.dd2vtt'}'}}")
    assert "did not come with the scene" in refused(served, f"{batch}/open")


def test_a_backup_is_restored(serve, tmp_path):
    served = serve(SCENE, campaign=tmp_path / "game.db")
    batch = uploaded(served, backup=served.get("/prepare/download/backup").content)
    done(served, "/prepare/party/forget", {"name": "Wren"})
    assert not named(served, "Wren")
    assert done(served, f"{batch}/open") == {"kind": "backup"}
    done(served, f"{batch}/restore")
    assert "Wren" in served.get("/prepare/download/party").text
    assert named(served, "Wren")
