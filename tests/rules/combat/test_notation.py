"""A stat block's short notation, read into values."""

import pytest

from ambuscade.model.action import Action
from ambuscade.model.damage import Defence
from ambuscade.model.reach import Area, Reach
from ambuscade.model.sheet import Sheet
from ambuscade.model.uses import Limit, Use


@pytest.mark.parametrize(
    ("damage", "types", "parts"),
    [
        ("2d10+8 piercing + 2d6 fire", "", [("2d10+8", "piercing"), ("2d6", "fire")]),
        ("2d10 + 8 Piercing damage plus d6 fire damage", "", [("2d10+8", "piercing"), ("d6", "fire")]),
        ("2d10+8+2d6", "piercing, fire", [("2d10+8", "piercing"), ("2d6", "fire")]),
        ("1d4+2+1", "piercing, fire", [("1d4+2", "piercing"), ("1", "fire")]),
        ("1d6+1d4", "fire", [("1d6+1d4", "fire")]),
        ("11 piercing + 6", "", [("11", "piercing"), ("6", "")]),
        ("1d8 - 1", "", [("1d8-1", "")]),
        ("2d6 lighting", "", [("2d6", "lightning")]),
        ("2 d6", "", []),
        ("see below", "", []),
    ],
)
def test_damage_comes_in_typed_parts(damage, types, parts):
    assert list(Action(name="Bite", damage=damage, damage_type=types).parts) == parts


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("", Reach(melee=5)),
        ("reach 5 ft or range 20/60 ft", Reach(5, 20, 60)),
        ("Range 80 ft./320 ft.", Reach(None, 80, 320)),
        ("range 150 ft, 20-foot-radius sphere", Reach(range=150, area=Area("sphere", 20))),
        ("90 ft line, 10 ft wide", Reach(area=Area("line", 90, 10))),
        ("as far as it can see", Reach()),
    ],
)
def test_reach(text, span):
    assert Action(name="Bite", attack=1, reach=text).span == span


def test_uses_and_routines():
    assert Action(name="A", uses="Recharge 5–6").limit == Limit(1, "recharge", 5)
    assert Action(name="A", uses="3/Day, or 4/Day in Lair").limit == Limit(3, "long-rest")
    assert Action(name="A", uses="Recharges after a Short or Long Rest").limit == Limit(1, "short-rest")
    assert Action(name="Multiattack", text="1 Bite + 2 Claw").routines == ((Use(("Bite",)), Use(("Claw",), 2)),)
    assert Action(name="A", makes="2 Sword +1/Bite (Wolf/Hybrid) | Fireball (level 4)").routines == (
        (Use(("Sword +1", "Bite (Wolf/Hybrid)"), 2),),
        (Use(("Fireball",), 1, 4),),
    )


def test_the_line_of_defences_means_the_same_as_the_lists():
    line = "Resistant: cold; piercing and slashing from nonmagical attacks not made with silvered weapons. "
    read = Sheet(name="Imp", defenses=line + "Immune: fire; poisoned", type="Tiny fiend")
    silver = [Defence(kind, nonmagical=True, unless=("silver",)) for kind in ("piercing", "slashing")]
    assert read.defences.resistances == (Defence("cold"), *silver)
    assert (read.defences.immunities[0], read.defences.conditions) == (Defence("fire"), ("poisoned",))
    assert read.size == "tiny"
