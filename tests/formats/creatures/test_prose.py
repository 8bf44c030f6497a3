"""The reader, on sentences of our own in the books' manner."""

import pytest

from ambuscade.formats.importers.prose import action_in, completed
from ambuscade.model.action import Action

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) piercing damage"
SAVE = "Wisdom Saving Throw: DC 13, one creature within 30 feet. Failure: "


def figures(text, kind="action"):
    return Action.model_validate(action_in("Test", text, kind)).model_dump(mode="json", exclude_defaults=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{HIT} plus 2 (1d4) cold damage.", {"damage": "1d6+3+1d4", "damage_type": "piercing, cold"}),
        (f"{HIT}, or 7 (1d8 + 3) piercing damage with two hands.", {"summary": "Two-handed: 1d8+3 piercing"}),
        (
            f"{HIT}, and the target must make a DC 12 Con save, taking 2d6 acid damage, or half as much on a success.",
            {"riders": [{"save": "con", "dc": 12, "damage": "2d6 acid"}]},
        ),
        (
            f"{HIT}. If the target is a creature other than a plant, it must pass a DC 11 Strength save or fall prone.",
            {"save": "str", "dc": 11, "effects": [{"name": "prone", "spares": ["plant"]}]},
        ),
        (
            f"{HIT}. If the target is Small or smaller, it is grappled (escape DC 12).",
            {"effects": [{"name": "grappled", "escape_dc": 12, "up_to_size": "small"}]},
        ),
        (f"{HIT}. If the target is asleep, it is stunned.", {"effects": None}),
        (
            f"{SAVE}The target has the Charmed condition until the start of the siren's next turn.",
            {"reach": "range 30 ft", "targets": 1, "effects": [{"name": "charmed", "until": "source-start"}]},
        ),
        (f"{SAVE}7 (2d6) Psychic damage.", {"damage": "2d6", "on_save": "none"}),
        (
            "Each creature within 20 feet of the toad must succeed on a DC 10 Constitution saving throw or be deafened "
            "for 1 minute. It can repeat the saving throw at the end of each of its turns.",
            {"reach": "20 ft emanation", "effects": [{"name": "deafened", "rounds": "10", "repeat_save": "end"}]},
        ),
        ("The imp touches another creature, which regains 5 (2d4) hit points.", {"heal": "2d4", "reach": "touch"}),
    ],
)
def test_sentences_become_figures(text, expected):
    assert {field: figures(text).get(field) for field in expected} == expected


def test_a_trait_counts_only_where_the_rules_can_judge_its_condition():
    (modifier,) = figures("The ox has advantage on saving throws against being charmed.", "trait")["gives"]["modifiers"]
    assert modifier == {"on": ["save"], "against": ["charmed"], "advantage": True}
    assert "gives" not in figures("While it is raining, the ox has advantage on attack rolls.", "trait")


@pytest.mark.parametrize(
    ("text", "makes"),
    [
        ("The ox makes three attacks: two with its horns and one with its tail.", "2 Horn + Tail"),
        ("The ox makes two melee attacks or two ranged attacks.", "2 Horn/Tail | 2 Spit"),
        ("The ox makes two attacks, using Horn or Spit in any combination.", "2 Horn/Spit"),
        ("The ox makes three Horn attacks. It can replace one attack with a Tail attack.", "2 Horn + Horn/Tail"),
        (
            "The ox makes one Tail attack, and it can use Spellcasting to cast Bane (level 2 version).",
            "Tail + Bane (level 2)",
        ),
    ],
)
def test_a_multiattack_names_the_creatures_own_actions(text, makes):
    attacks = [action_in("Horn", HIT), action_in("Tail", HIT), action_in("Spit", HIT.replace("reach", "range"))]
    assert completed([action_in("Multiattack", text), *attacks])["actions"][0]["makes"] == makes
